/* Reads jobs from standard input, a line of JSON each, and answers each with a line. Any message
 * from the compiler, the device or its validation layer fails the job. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner.h"

/* The validation layer may report from another thread. */
static json_t *_Atomic first_message;

static void keep_message(const grebe_message *message, void *user) {
    (void)user;
    /* Some cases have unreachable code on purpose. */
    if (message->severity == GREBE_SEVERITY_WARNING && message->location.line)
        return;
    json_t *none = NULL;
    json_t *text = json_sprintf("%s at %u:%u: %s", message->id, message->location.line,
                                message->location.column, message->text);
    if (!atomic_compare_exchange_strong(&first_message, &none, text))
        json_decref(text);
}

static const grebe_log message_log = {keep_message};

/* As in WebGPU, an override that has an id is given by that number. Those in the cases are f32. */
static grebe_constant *read_constants(json_t *given) {
    grebe_constant *constants = calloc(json_object_size(given) + 1, sizeof *constants);
    grebe_constant *next = constants;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(given, key, value) {
        char *end = NULL;
        uint32_t id = (uint32_t)strtoul(key, &end, 10);
        *next++ =
            (grebe_constant){id, GREBE_CONSTANT_F32, json_number_value(value), *end ? key : NULL};
    }
    return constants;
}

static grebe_pipeline record_dispatch(const job *work, const json_t *step, grebe_shader shader) {
    grebe_pipeline pipeline;
    shader.entry = text_at(step, "compute");
    if (grebe_compute_pipeline_create(work->device, &(grebe_compute_desc){shader}, &pipeline))
        return pipeline;
    grebe_set_pipeline(work->commands, pipeline);
    grebe_dispatch(work->commands, work->root.gpu, element_at(step, "groups", 0),
                   element_at(step, "groups", 1), element_at(step, "groups", 2));
    return pipeline;
}

static const resource *find_resource(const job *work, const char *name) {
    for (size_t i = 0; name && i < work->resource_count; i++)
        if (strcmp(work->resources[i].name, name) == 0)
            return &work->resources[i];
    return NULL;
}

static grebe_pipeline record_draw(const job *work, const json_t *step, grebe_shader shader) {
    static const char *const topologies[] = {"triangle-list", "triangle-strip", "line-list",
                                             "line-strip",    "point-list",     NULL};
    grebe_graphics_desc desc = {shader, shader,
                                .topology = choice_at(step, "topology", topologies)};
    desc.vertex.entry = text_at(step, "vertex");
    desc.fragment.entry = text_at(step, "fragment");
    grebe_blend blend = {0};
    if (flag_at(step, "dualSource"))
        blend = (grebe_blend){GREBE_FACTOR_SRC1_COLOR, GREBE_FACTOR_ONE_MINUS_SRC1_COLOR};

    grebe_pass_desc pass = {0};
    const json_t *colors = json_object_get(step, "colors");
    for (size_t i = 0; i < json_array_size(colors); i++) {
        const resource *color = find_resource(work, json_string_value(json_array_get(colors, i)));
        pass.colors[i].texture = color->texture;
        desc.colors[i] = (grebe_color_state){color->texture_desc.format, blend, blend};
        desc.sample_count = color->texture_desc.sample_count;
    }
    const resource *depth = find_resource(work, text_at(step, "depth"));
    if (depth) {
        pass.depth = (grebe_depth_target){depth->texture, .clear = 0.5f};
        desc.depth_format = depth->texture_desc.format;
        desc.sample_count = depth->texture_desc.sample_count;
    }

    grebe_pipeline pipeline;
    if (grebe_graphics_pipeline_create(work->device, &desc, &pipeline))
        return pipeline;
    grebe_begin_pass(work->commands, &pass);
    grebe_set_pipeline(work->commands, pipeline);
    if (depth)
        grebe_set_depth_stencil(work->commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS, true});
    grebe_draw(work->commands, work->root.gpu, work->root.gpu, number_at(step, "vertices"),
               number_at(step, "instances"), number_at(step, "firstVertex"),
               number_at(step, "firstInstance"));
    grebe_end_pass(work->commands);
    return pipeline;
}

static void record_steps(const job *work, const json_t *request, const grebe_compiled *compiled) {
    json_t *given = json_object_get(request, "constants");
    grebe_constant *constants = read_constants(given);
    grebe_shader shader = {compiled->code, compiled->size, .constants = constants,
                           .constant_count = (uint32_t)json_object_size(given)};
    const json_t *steps = json_object_get(request, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        grebe_barrier(work->commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
        grebe_pipeline pipeline = text_at(step, "compute") ? record_dispatch(work, step, shader)
                                                           : record_draw(work, step, shader);
        grebe_pipeline_destroy(work->device, pipeline);
    }
    grebe_barrier(work->commands, GREBE_SYNC_ALL, GREBE_SYNC_COPY);
    free(constants);
}

static json_t *words_of(grebe_memory memory) {
    json_t *words = json_array();
    for (size_t i = 0; i < memory.size / sizeof(uint32_t); i++)
        json_array_append_new(words, json_integer(((const uint32_t *)memory.cpu)[i]));
    return words;
}

/* Adds the words of each saved resource to `saved`. */
static void execute(grebe_device *device, const json_t *request, const grebe_compiled *compiled,
                    json_t *saved) {
    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    job work = {device, grebe_begin(queue), compiled->reflection->entry_points[0].root};
    if (work.root_type)
        work.root = grebe_scratch(work.commands, work.root_type->size);
    const json_t *resources = json_object_get(request, "resources");
    for (size_t i = 0; i < json_array_size(resources) && i < MAX_RESOURCES; i++)
        resource_create(&work, json_array_get(resources, i));
    record_steps(&work, request, compiled);
    for (size_t i = 0; i < work.resource_count; i++)
        resource_save(&work, &work.resources[i]);

    grebe_point done;
    grebe_submit(queue, &(grebe_submit_desc){&work.commands, 1}, &done);
    grebe_wait(device, done, GREBE_FOREVER);
    for (size_t i = 0; i < work.resource_count; i++) {
        const resource *item = &work.resources[i];
        if (flag_at(item->description, "saved"))
            json_object_set_new(saved, item->name, words_of(item->memory));
        resource_destroy(&work, item);
    }
}

static json_t *answer(grebe_device *device, const json_t *request) {
    json_t *saved = json_object();
    grebe_compile_desc desc = {{.source = text_at(request, "source"), .log = &message_log}};
    grebe_compiled *compiled = NULL;
    if (!grebe_compile(&desc, &compiled))
        execute(device, request, compiled, saved);
    grebe_compiled_destroy(compiled);
    return json_pack("{so so*}", "saved", saved, "error", atomic_exchange(&first_message, NULL));
}

int main(void) {
    grebe_device *device = NULL;
    grebe_device_create(&(grebe_device_desc){message_log}, &device);
    char *line = NULL;
    size_t capacity = 0;
    while (device && getline(&line, &capacity, stdin) > 0) {
        json_t *request = json_loads(line, 0, NULL);
        json_t *reply = answer(device, request);
        json_dumpf(reply, stdout, JSON_COMPACT);
        putchar('\n');
        (void)fflush(stdout);
        json_decref(reply);
        json_decref(request);
    }
    free(line);
    grebe_device_destroy(device);
    if (first_message)
        (void)fprintf(stderr, "%s\n", json_string_value(first_message));
    return first_message != NULL;
}
