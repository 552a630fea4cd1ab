/* A small program that uses each kind of object and returns its first error, for sweeps of faults.
 */
#ifndef TESTS_GPU_PROGRAM_H
#define TESTS_GPU_PROGRAM_H

#include "base/log.h"
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"

typedef struct scene {
    grebe_memory upload, local, readback;
    grebe_texture target;
    grebe_pipeline compute, graphics;
    uint32_t view, sampler;
    grebe_timer timer;
} scene;

static inline grebe_result build(scene *all) {
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_UPLOAD, &all->upload));
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_DEVICE, &all->local));
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_READBACK, &all->readback));
    grebe_texture_desc target = {.format = GREBE_FORMAT_RGBA8_UNORM,
                                 2,
                                 2,
                                 .mip_count = 2,
                                 .usage = GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED,
                                 .name = "target"};
    GB_TRY(grebe_texture_create(device, &target, &all->target));
    GB_TRY(grebe_view_create(device, all->target, NULL, &all->view));
    GB_TRY(grebe_sampler_create(device, &(grebe_sampler_desc){.min_lod = 1}, &all->sampler));
    GB_TRY(
        grebe_compute_pipeline_create(device, &(grebe_compute_desc){SCALE_SHADER}, &all->compute));
    grebe_graphics_desc graphics = flat_desc();
    GB_TRY(grebe_graphics_pipeline_create(device, &graphics, &all->graphics));
    GB_TRY(grebe_pipeline_cache_save(device, NULL, &(size_t){0}));
    return grebe_timer_create(device, &all->timer);
}

static inline void record_frame(grebe_commands *commands, const scene *all) {
    grebe_begin_timer(commands, all->timer);
    record_scale(commands, all->compute, (Scale){all->local.gpu, all->readback.gpu, 1, 2});
    grebe_begin_pass(commands, &(grebe_pass_desc){{{all->target}}});
    grebe_set_pipeline(commands, all->graphics);
    paint(commands, whole_target(commands), 0, GREEN);
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_COPY);
    grebe_generate_mips(commands, all->target);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_copy_from_texture(commands, all->readback.gpu + 4, 0, &(grebe_region){all->target, 1});
    grebe_end_timer(commands, all->timer);
}

static inline grebe_result draw(const scene *all) {
    grebe_queue *copies = grebe_device_queue(device, GREBE_QUEUE_COPY);
    grebe_point point;
    *(float *)all->upload.cpu = 21;
    memset(all->readback.cpu, 0, all->readback.size);
    grebe_commands *commands = grebe_begin(copies);
    if (!commands)
        return messages.result;
    grebe_copy(commands, all->local.gpu, all->upload.gpu, sizeof(float));
    GB_TRY(grebe_submit(copies, &(grebe_submit_desc){&commands, 1}, &point));

    commands = grebe_begin(queue);
    if (!commands)
        return messages.result;
    record_frame(commands, all);
    grebe_point done;
    GB_TRY(grebe_submit(queue, &(grebe_submit_desc){&commands, 1, &point, 1}, &done));
    GB_TRY(grebe_wait(device, done, GREBE_FOREVER));
    GB_TRY(grebe_timer_read(device, all->timer, &(uint64_t){0}));
    assert_true(*(float *)all->readback.cpu == 42);
    assert_int_equal(((uint32_t *)all->readback.cpu)[1], RGBA(0, 255, 0, 255));
    return GREBE_OK;
}

/* What was not created is null, which destroying ignores. */
static inline grebe_result run_program(void) {
    scene all = {0};
    grebe_result result = build(&all);
    if (result == GREBE_OK)
        result = draw(&all);
    assert_ok(grebe_free(device, all.upload.gpu));
    assert_ok(grebe_free(device, all.local.gpu));
    assert_ok(grebe_free(device, all.readback.gpu));
    assert_ok(grebe_view_destroy(device, all.view));
    assert_ok(grebe_texture_destroy(device, all.target));
    assert_ok(grebe_sampler_destroy(device, all.sampler));
    assert_ok(grebe_pipeline_destroy(device, all.compute));
    assert_ok(grebe_pipeline_destroy(device, all.graphics));
    assert_ok(grebe_timer_destroy(device, all.timer));
    return result;
}

#endif
