#include "kernel.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 61
};

typedef struct side {
    const kernel *work;
    grebe_pipeline pipeline;
    grebe_timer timer;
    grebe_memory readback;
} side;

static bool is_software(const grebe_device *device) {
    return grebe_query_device(device)->adapter.kind == GREBE_ADAPTER_SOFTWARE;
}

uint32_t kernel_scale(const grebe_device *device) {
    return is_software(device) ? 1 : 8;
}

grebe_address kernel_upload(grebe_device *device, const void *bytes, size_t size) {
    grebe_address copy = ours_malloc(device, size, GREBE_MEMORY_DEVICE).gpu;
    grebe_commands *commands = ours_begin(device);
    grebe_copy(commands, copy, grebe_scratch_copy(commands, bytes, size), size);
    ours_run(device, commands);
    return copy;
}

uint32_t kernel_noise_texture(grebe_device *device, uint32_t size) {
    grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_UNORM, .width = size, .height = size};
    grebe_texture texture;
    uint32_t view = 0;
    BENCH_CHECK(!grebe_texture_create(device, &desc, &texture));
    BENCH_CHECK(!grebe_view_create(device, texture, NULL, &view));
    grebe_commands *commands = ours_begin(device);
    grebe_memory texels = grebe_scratch(commands, (uint64_t)size * size * sizeof(uint32_t));
    uint64_t seed = 1;
    for (size_t i = 0; i < texels.size / sizeof(uint32_t); i++)
        ((uint32_t *)texels.cpu)[i] = bench_random(&seed, UINT32_MAX);
    grebe_copy_to_texture(commands, &(grebe_region){texture}, texels.gpu, 0);
    ours_run(device, commands);
    return view;
}

static void record(const side *variant, grebe_commands *commands) {
    const kernel *work = variant->work;
    if (!work->indices.count) {
        grebe_set_pipeline(commands, variant->pipeline);
        grebe_dispatch(commands, work->root, work->groups[0], work->groups[1], 1);
        return;
    }
    grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{work->target}}});
    grebe_set_pipeline(commands, variant->pipeline);
    grebe_draw_indexed(commands, work->root, work->root, work->indices, 1, 0, 0);
    grebe_end_pass(commands);
}

/* A software adapter's work is this process's CPU time, which other programs disturb less than they
 * do a timer. */
static double time_once(const side *variant) {
    grebe_device *device = variant->work->device;
    grebe_commands *commands = ours_begin(device);
    grebe_begin_timer(commands, variant->timer);
    record(variant, commands);
    grebe_end_timer(commands, variant->timer);
    double start = bench_process_ns();
    ours_run(device, commands);
    double spent = bench_process_ns() - start;
    uint64_t timed = 0;
    BENCH_CHECK(!grebe_timer_read(device, variant->timer, &timed));
    return is_software(device) ? spent : (double)timed;
}

static double run_round(void *state) {
    const side *variant = state;
    const kernel *work = variant->work;
    grebe_commands *commands = ours_begin(work->device);
    grebe_fill(commands, work->result.gpu, 0, work->result.size);
    ours_run(work->device, commands);

    double nanoseconds = time_once(variant);

    commands = ours_begin(work->device);
    if (work->indices.count)
        grebe_copy_from_texture(commands, variant->readback.gpu, 0, &(grebe_region){work->target});
    else
        grebe_copy(commands, variant->readback.gpu, work->result.gpu, work->result.size);
    ours_run(work->device, commands);
    return nanoseconds / 1e3;
}

static void check_results(const char *row, const kernel *work, const float *ours,
                          const float *theirs) {
    size_t count = work->result.size / sizeof(float);
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(ours[i] - theirs[i]) <= work->tolerance))
            bench_fail("%s: result %zu is %g, but %g from glslang", row, i, ours[i], theirs[i]);
        written += ours[i] != 0;
    }
    BENCH_CHECK(written > count / 2);
}

void kernel_compare(const char *row, const kernel *work) {
    side sides[] = {{work, work->ours}, {work, work->theirs}};
    for (size_t i = 0; i < BENCH_COUNT(sides); i++) {
        BENCH_CHECK(!grebe_timer_create(work->device, &sides[i].timer));
        sides[i].readback = ours_malloc(work->device, work->result.size, GREBE_MEMORY_READBACK);
        run_round(&sides[i]);
    }
    check_results(row, work, sides[0].readback.cpu, sides[1].readback.cpu);
    const bench_variant variants[] = {{"grebe", run_round, &sides[0]},
                                      {"glslang", run_round, &sides[1]}};
    bench_compare(row, "us", ROUNDS, variants, BENCH_COUNT(variants));
    check_results(row, work, sides[0].readback.cpu, sides[1].readback.cpu);
    grebe_device_destroy(work->device);
}
