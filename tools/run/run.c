/* Choosing the entry point, running it and saving what it made. */
#include "run/run.h"

#include <string.h>

static const char whole_picture[] =
    "struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }\n"
    "@vertex fn main(@builtin(vertex_index) index: u32) -> Corner {\n"
    "    let uv = vec2f(vec2u(index & 1, index >> 1)) * 2;\n"
    "    return Corner(vec4f(uv * vec2f(2, -2) + vec2f(-1, 1), 0, 1), uv);\n"
    "}\n";

static bool choose_entry(job *work, const char *path) {
    const char *wanted = work->given->options[OPTION_ENTRY];
    bool draws = work->given->options[OPTION_IMAGE] != NULL;
    grebe_stage stage = draws ? GREBE_STAGE_FRAGMENT : GREBE_STAGE_COMPUTE;
    const char *list = "";
    size_t matches = 0;
    for (size_t i = 0; i < work->reflection->entry_point_count; i++) {
        const grebe_entry_point *entry = &work->reflection->entry_points[i];
        if (i < MOST_LISTED)
            list = pool_format(work->memory, "%s%s'%s' (%s)", list, i ? ", " : "", entry->name,
                               grebe_stage_name(entry->stage));
        if (entry->stage == stage && (!wanted || strcmp(entry->name, wanted) == 0)) {
            work->entry = entry;
            matches++;
        }
    }
    if (matches > 1)
        return REFUSE("'%s' has several %s entry points; choose one with --entry: %s", path,
                      grebe_stage_name(stage), list);
    if (matches == 0)
        return REFUSE("'%s' has no %s entry point%s; it has %s%s", path, grebe_stage_name(stage),
                      wanted ? pool_format(work->memory, " named '%s'", wanted) : "",
                      *list ? list : "none", draws ? "" : ". A fragment shader needs --image");
    return true;
}

static bool create_pipeline(job *work, const void *code, size_t size, grebe_pipeline *pipeline) {
    grebe_shader shader = {code, size, .entry = work->entry->name, .constants = work->constants,
                           .constant_count = work->constant_count};
    if (work->entry->stage == GREBE_STAGE_COMPUTE)
        return grebe_compute_pipeline_create(work->device, &(grebe_compute_desc){shader},
                                             pipeline) == GREBE_OK;
    grebe_graphics_desc desc = {.fragment = shader, .colors = {{GREBE_FORMAT_RGBA8_UNORM}}};
    return grebe_wgsl_graphics_pipeline_create(work->device,
                                               &(grebe_wgsl_desc){.source = whole_picture}, &desc,
                                               pipeline) == GREBE_OK;
}

static bool record(job *work, grebe_pipeline pipeline, variable *picture) {
    grebe_commands *commands = work->commands;
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
    if (work->entry->stage == GREBE_STAGE_COMPUTE) {
        grebe_set_pipeline(commands, pipeline);
        grebe_dispatch(commands, work->root.gpu, work->groups[0], work->groups[1], work->groups[2]);
    } else {
        if (!create_picture(work, NULL, GREBE_USAGE_TARGET, &picture->texture))
            return false;
        grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{picture->texture}}});
        grebe_set_pipeline(commands, pipeline);
        grebe_draw(commands, 0, work->root.gpu, 3, 1, 0, 0);
        grebe_end_pass(commands);
    }
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
    return true;
}

static bool run_commands(job *work, variable *const *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (outputs[i]->texture.slot &&
            !read_picture(work, outputs[i]->texture, &outputs[i]->bytes))
            return false;
    }
    grebe_point done;
    return grebe_submit(grebe_device_queue(work->device, GREBE_QUEUE_MAIN),
                        &(grebe_submit_desc){&work->commands, 1}, &done) == GREBE_OK &&
           grebe_wait(work->device, done, GREBE_FOREVER) == GREBE_OK;
}

static bool save(job *work, const variable *output) {
    const char *path = output->saved_as->value;
    if (output->texture.slot)
        return save_picture(work, output->texture, output->bytes, path);
    return write_file(work->memory, path, output->bytes, output->size) == EXIT_DONE;
}

static bool run_on_device(job *work, const void *code, size_t size) {
    variable picture = {.saved_as = &(setting){.value = work->given->options[OPTION_IMAGE]}};
    variable **outputs = NEW(work->memory, variable *, work->variable_count + 1);
    size_t count = 0;
    for (size_t i = 0; i <= work->variable_count; i++) {
        variable *item = i < work->variable_count ? &work->variables[i] : &picture;
        if (!item->saved_as || !item->saved_as->value)
            continue;
        if (is_a_shader(item->saved_as->value, work->reflection))
            return REFUSE("'%s' is one of the shaders; name another file", item->saved_as->value);
        outputs[count++] = item;
    }
    grebe_pipeline pipeline;
    if (grebe_device_create(NULL, &work->device) != GREBE_OK ||
        !create_pipeline(work, code, size, &pipeline))
        return false;
    work->commands = grebe_begin(grebe_device_queue(work->device, GREBE_QUEUE_MAIN));
    bool done = fill_variables(work) && record(work, pipeline, &picture) &&
                run_commands(work, outputs, count);
    for (size_t i = 0; done && i < count; i++)
        done = save(work, outputs[i]);
    return done;
}

static bool run_entry(job *work, shader_file file) {
    grebe_compiled *compiled = NULL;
    if (!file.is_spirv) {
        grebe_compile_desc desc = {describe_wgsl(work->given, file), work->entry->name};
        if (grebe_compile(&desc, &compiled) != GREBE_OK)
            return false;
        work->is_wgsl = true;
        work->bindings_used = compiled->bindings_used;
    }
    bool done =
        plan_variables(work) && (compiled ? run_on_device(work, compiled->code, compiled->size)
                                          : run_on_device(work, file.bytes, file.size));
    grebe_device_destroy(work->device);
    grebe_compiled_destroy(compiled);
    return done;
}

exit_code run_shader(job *work) {
    shader_file file = read_shader(work->given, work->given->files[0]);
    grebe_reflection *reflection = reflect_shader(work->given, file);
    work->reflection = reflection;
    bool done = reflection && choose_entry(work, file.path) && run_entry(work, file);
    grebe_reflection_destroy(reflection);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
