/* From WGSL to a pipeline. Each stage gets a module of its own, so that it asks the device for no
 * more than it uses. */
#include <grebe/compile.h>

#include "codegen/compile.h"
#include "gpu/device.h"

typedef struct creation {
    grebe_device *device;
    const grebe_wgsl_desc *wgsl;
    grebe_compute_desc compute;
    grebe_graphics_desc graphics;
    grebe_pipeline *pipeline;
} creation;

static void take_code(grebe_shader *shader, const gb_module_request *request) {
    shader->code = request->code;
    shader->size = request->size;
    shader->format = GREBE_CODE_SPIRV;
}

static grebe_result create_compute(gb_arena *arena, void *context) {
    creation *job = context;
    grebe_shader *shader = &job->compute.shader;
    if (shader->code)
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument",
                 "the shader has both WGSL and `code`; leave out one of them");
    gb_module_request request = {shader->entry, GREBE_STAGE_COMPUTE};
    gb_compile(arena, job->wgsl, &request, 1, NULL);
    take_code(shader, &request);
    return grebe_compute_pipeline_create(job->device, &job->compute, job->pipeline);
}

static bool has_fragment_stage(const grebe_graphics_desc *desc) {
    bool has_color = false;
    for (size_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++)
        has_color |= desc->colors[i].format != GREBE_FORMAT_NONE;
    return has_color || desc->fragment.entry;
}

static grebe_result create_graphics(gb_arena *arena, void *context) {
    creation *job = context;
    grebe_graphics_desc *desc = &job->graphics;
    gb_module_request requests[2];
    size_t count = 0;
    if (!desc->vertex.code)
        requests[count++] = (gb_module_request){desc->vertex.entry, GREBE_STAGE_VERTEX};
    if (!desc->fragment.code && has_fragment_stage(desc))
        requests[count++] = (gb_module_request){desc->fragment.entry, GREBE_STAGE_FRAGMENT};
    gb_compile(arena, job->wgsl, requests, count, NULL);
    for (size_t i = 0; i < count; i++)
        take_code(requests[i].stage == GREBE_STAGE_VERTEX ? &desc->vertex : &desc->fragment,
                  &requests[i]);
    return grebe_graphics_pipeline_create(job->device, desc, job->pipeline);
}

static grebe_result create(creation *job, gb_arena_task *task) {
    return gb_with_arena(job->wgsl->log ? job->wgsl->log : &job->device->log, task, job);
}

grebe_result grebe_wgsl_compute_pipeline_create(grebe_device *device, const grebe_wgsl_desc *wgsl,
                                                const grebe_compute_desc *desc,
                                                grebe_pipeline *pipeline) {
    if (pipeline)
        *pipeline = (grebe_pipeline){0};
    if (!device || !wgsl || !pipeline)
        return GB_NULL_ARGUMENT(device);
    creation job = {device, wgsl, .pipeline = pipeline};
    if (desc)
        job.compute = *desc;
    return create(&job, create_compute);
}

grebe_result grebe_wgsl_graphics_pipeline_create(grebe_device *device, const grebe_wgsl_desc *wgsl,
                                                 const grebe_graphics_desc *desc,
                                                 grebe_pipeline *pipeline) {
    if (pipeline)
        *pipeline = (grebe_pipeline){0};
    if (!device || !wgsl || !desc || !pipeline)
        return GB_NULL_ARGUMENT(device);
    return create(&(creation){device, wgsl, .graphics = *desc, .pipeline = pipeline},
                  create_graphics);
}
