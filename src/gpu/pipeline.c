/* Creating pipelines. The work is done in an arena, so a check fails by throwing. */
#include "gpu/pipeline.h"

#include "gpu/backend.h"
#include "gpu/shader.h"

typedef struct creation {
    grebe_device *device;
    const char *name;
    const grebe_compute_desc *compute;
    const grebe_graphics_desc *graphics;
    gb_pipeline *pipeline;
} creation;

#define THROW_INVALID(id, ...) gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, id, __VA_ARGS__)
#define THROW_UNSUPPORTED(id, ...) gb_throw(arena, GREBE_ERROR_UNSUPPORTED, id, __VA_ARGS__)
#define NEED_CAPABILITY(condition, what, capability)                                               \
    do {                                                                                           \
        if ((condition) && !device->info.capabilities.capability)                                  \
            THROW_UNSUPPORTED("device.capability", GB_LACKS_TEXT(capability), what);               \
    } while (0)

static bool is_valid_blend(grebe_blend blend) {
    return !GB_BEYOND(blend.src, GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           !GB_BEYOND(blend.dst, GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           !GB_BEYOND(blend.op, GREBE_BLEND_MAX);
}

static bool is_dual_source(const grebe_color_state *color) {
    return GB_MAX(GB_MAX(color->color_blend.src, color->color_blend.dst),
                  GB_MAX(color->alpha_blend.src, color->alpha_blend.dst)) >=
           GREBE_FACTOR_SRC1_COLOR;
}

static grebe_format_info check_target(const grebe_device *device, gb_arena *arena,
                                      const grebe_graphics_desc *desc, grebe_format format,
                                      gb_holds holds) {
    const char *role = holds == GB_HOLDS_COLOR ? "colour" : "depth";
    if (!gb_is_format(format) || !(gb_formats[format].holds & holds))
        THROW_INVALID("pipeline.format", "%s is not a %s format",
                      gb_is_format(format) ? gb_formats[format].name : "the value given", role);
    grebe_format_info info = grebe_query_format(device, format);
    if (!(info.sample_counts & desc->sample_count))
        THROW_UNSUPPORTED("pipeline.format", "this device has no %s targets of %s with %u samples",
                          role, info.name, desc->sample_count);
    return info;
}

static void check_color(const grebe_device *device, gb_arena *arena,
                        const grebe_graphics_desc *desc, uint32_t place) {
    const grebe_color_state *color = &desc->colors[place];
    if (place >= device->info.limits.color_targets)
        gb_throw(arena, GREBE_ERROR_LIMIT, "pipeline.color-count",
                 "this device has only %u colour targets", device->info.limits.color_targets);
    grebe_format_info format = check_target(device, arena, desc, color->format, GB_HOLDS_COLOR);
    if (!is_valid_blend(color->color_blend) || !is_valid_blend(color->alpha_blend) ||
        color->keep_channels > GREBE_CHANNEL_ALL)
        THROW_INVALID("pipeline.enum", "colour target %u has a value that its enum lacks", place);
    if ((gb_blends(color->color_blend) || gb_blends(color->alpha_blend)) && !format.blendable)
        THROW_UNSUPPORTED("pipeline.blend", "this device cannot blend %s", format.name);
    NEED_CAPABILITY(is_dual_source(color), "a SRC1 blend factor", dual_source_blend);
    if (place > 0 && (is_dual_source(color) || is_dual_source(&desc->colors[0])))
        THROW_INVALID("pipeline.blend", "a SRC1 blend factor allows only colour target 0");
}

static void check_state(const grebe_device *device, gb_arena *arena,
                        const grebe_graphics_desc *desc) {
    if (GB_BEYOND(desc->topology, GREBE_TOPOLOGY_POINTS))
        THROW_INVALID("pipeline.enum", "%d is not a grebe_topology", desc->topology);
    if (!gb_is_power_of_two(desc->sample_count))
        THROW_INVALID("pipeline.sample-count", "the sample count %u is not a power of two",
                      desc->sample_count);
    NEED_CAPABILITY(desc->depth_clamp, "clamping depth", depth_clamp);
    NEED_CAPABILITY(desc->wireframe, "a wireframe", wireframe);
    bool has_target = desc->depth_format;
    if (has_target)
        check_target(device, arena, desc, desc->depth_format, GB_HOLDS_DEPTH_STENCIL);
    for (uint32_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++) {
        if (desc->colors[i].format) {
            check_color(device, arena, desc, i);
            has_target = true;
        }
    }
    if (!has_target)
        THROW_INVALID("pipeline.no-targets", "it needs the format of a colour or a depth target");
}

/* A target that the fragment stage does not write keeps its contents, which would otherwise be
 * undefined. */
static void match_outputs(gb_arena *arena, grebe_graphics_desc *desc,
                          const gb_spirv_stage *fragment) {
    static const struct {
        gb_holds holds;
        const char *name;
    } classes[] = {
        [GB_NUMBER_FLOAT] = {GB_HOLDS_FLOAT, "floats"},
        [GB_NUMBER_SINT] = {GB_HOLDS_SINT, "signed integers"},
        [GB_NUMBER_UINT] = {GB_HOLDS_UINT, "unsigned integers"},
    };
    for (uint32_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++) {
        grebe_color_state *color = &desc->colors[i];
        gb_number_class output = fragment ? fragment->color_outputs[i] : GB_NUMBER_NONE;
        if (output != GB_NUMBER_NONE && i > 0 && desc->colors[0].format &&
            is_dual_source(&desc->colors[0]))
            THROW_INVALID("pipeline.blend",
                          "with a SRC1 blend factor, the fragment shader cannot write location %u",
                          i);
        if (output == GB_NUMBER_NONE)
            color->keep_channels = GREBE_CHANNEL_ALL;
        else if (color->format && gb_formats[color->format].holds != classes[output].holds)
            gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "pipeline.output-type",
                     "the fragment shader writes %s to location %u, but that target is %s",
                     classes[output].name, i, gb_formats[color->format].name);
    }
    if (desc->alpha_to_coverage && (!fragment || fragment->color_outputs[0] != GB_NUMBER_FLOAT))
        THROW_INVALID("pipeline.alpha-to-coverage",
                      "alpha to coverage needs a fragment shader that writes floats to location 0");
}

static grebe_result create_graphics(gb_arena *arena, void *context) {
    creation *job = context;
    grebe_graphics_desc desc = *job->graphics;
    desc.sample_count = GB_MAX(desc.sample_count, 1);
    check_state(job->device, arena, &desc);

    gb_spirv_stage vertex = gb_prepare_shader(job->device, arena, &desc.vertex, GREBE_STAGE_VERTEX);
    gb_spirv_stage *fragment = NULL;
    if (desc.fragment.code || desc.fragment.size) {
        fragment = GB_NEW(arena, gb_spirv_stage);
        *fragment = gb_prepare_shader(job->device, arena, &desc.fragment, GREBE_STAGE_FRAGMENT);
        gb_spirv_link_stages(arena, &vertex, fragment);
    }
    match_outputs(arena, &desc, fragment);
    GB_TRY(gb_backend_graphics_pipeline_create(job->device, arena, &desc, &vertex, fragment,
                                               &job->pipeline));

    gb_pipeline *pipeline = job->pipeline;
    pipeline->is_graphics = true;
    pipeline->uses_heap = vertex.uses_heap || (fragment && fragment->uses_heap);
    for (uint32_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++)
        pipeline->formats.colors[i] = (uint8_t)desc.colors[i].format;
    pipeline->formats.depth = (uint8_t)desc.depth_format;
    pipeline->formats.sample_count = (uint8_t)desc.sample_count;
    return GREBE_OK;
}

static grebe_result create_compute(gb_arena *arena, void *context) {
    creation *job = context;
    gb_spirv_stage shader =
        gb_prepare_shader(job->device, arena, &job->compute->shader, GREBE_STAGE_COMPUTE);
    GB_TRY(
        gb_backend_compute_pipeline_create(job->device, arena, &shader, job->name, &job->pipeline));
    job->pipeline->uses_heap = shader.uses_heap;
    return GREBE_OK;
}

/* Passes a message on to the device's log, saying which pipeline it is about. */
static void name_message(const grebe_message *message, void *user) {
    const creation *job = user;
    gb_log_error(&job->device->log, message->result, message->id, "pipeline '%s': %s", job->name,
                 message->text);
}

static grebe_result trace(const creation *job) {
    const gb_debug_hooks *debug = job->device->debug;
    if (!debug)
        return GREBE_OK;
    if (job->compute)
        return debug->trace_pipeline(job->device, job->pipeline, &job->compute->shader, NULL);
    return debug->trace_pipeline(job->device, job->pipeline, &job->graphics->vertex,
                                 &job->graphics->fragment);
}

/* Releases the pipeline instead, if `result` is an error. */
static grebe_result publish_locked(grebe_device *device, gb_pipeline *pipeline, grebe_result result,
                                   grebe_pipeline *handle) {
    if (result == GREBE_OK && pipeline->uses_heap)
        result = gb_heap_start_locked(device);
    if (result != GREBE_OK) {
        gb_release_locked(device, &pipeline->object.retiree, GB_KIND_PIPELINE);
        return result;
    }
    GB_TRY(gb_publish_locked(device, &pipeline->object));
    *handle = (grebe_pipeline){pipeline->object.slot, pipeline->object.generation};
    return GREBE_OK;
}

static grebe_result create(creation job, gb_arena_task *task, grebe_pipeline *handle) {
    grebe_device *device = job.device;
    const grebe_log naming = {name_message, &job};
    GB_TRY(gb_with_arena(job.name ? &naming : &device->log, task, &job));
    gb_object_init(&job.pipeline->object, GB_KIND_PIPELINE, job.name);
    grebe_result result = trace(&job);
    gb_lock(&device->lock);
    result = publish_locked(device, job.pipeline, result, handle);
    gb_unlock(&device->lock);
    return result;
}

grebe_result grebe_compute_pipeline_create(grebe_device *device, const grebe_compute_desc *desc,
                                           grebe_pipeline *pipeline) {
    if (pipeline)
        *pipeline = (grebe_pipeline){0};
    if (!device || !desc || !pipeline)
        return GB_NULL_ARGUMENT(device);
    return create((creation){device, desc->name, .compute = desc}, create_compute, pipeline);
}

grebe_result grebe_graphics_pipeline_create(grebe_device *device, const grebe_graphics_desc *desc,
                                            grebe_pipeline *pipeline) {
    if (pipeline)
        *pipeline = (grebe_pipeline){0};
    if (!device || !desc || !pipeline)
        return GB_NULL_ARGUMENT(device);
    return create((creation){device, desc->name, .graphics = desc}, create_graphics, pipeline);
}

grebe_result grebe_pipeline_destroy(grebe_device *device, grebe_pipeline pipeline) {
    return gb_destroy_handle(device, pipeline.slot, pipeline.generation, GB_KIND_PIPELINE);
}
