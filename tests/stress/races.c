/* Eight threads create, record, submit, wait and free on one device. `make test-tsan` runs this
 * under ThreadSanitizer. */
#include <pthread.h>
#include <stdatomic.h>

#include "base/log.h"
#include "gpu/shaders/sample.h"
#include "gpu/shaders/scale.h"

enum {
    THREADS = 8,
    ROUNDS = 150
};

static grebe_pipeline scale, sampling;
static grebe_texture shared_target;
static grebe_timer shared_timer;
static atomic_int failures; /* cmocka's assertions belong to the main thread */

static grebe_result finish(grebe_queue *own, grebe_commands *commands, bool waits) {
    grebe_point done;
    GB_TRY(grebe_submit(own, &(grebe_submit_desc){&commands, 1}, &done));
    return waits ? grebe_wait(device, done, GREBE_FOREVER) : GREBE_OK;
}

/* Some sizes need a block of their own, so the address map changes while others read it. */
static grebe_result compute(uint64_t *random, grebe_memory result) {
    grebe_queue *own = grebe_device_queue(device, random_below(random, 2));
    float value = (float)random_below(random, 1000);
    grebe_memory middle;
    GB_TRY(grebe_malloc(device, 4U << random_below(random, 22), GREBE_MEMORY_DEVICE, &middle));
    GB_TRY(grebe_name_memory(device, middle.gpu, "middle"));
    grebe_commands *commands = grebe_begin(own);
    grebe_begin_timer(commands, shared_timer);
    grebe_copy(commands, middle.gpu, grebe_scratch_copy(commands, &value, 4), 4);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COMPUTE);
    record_scale(commands, scale, (Scale){middle.gpu, result.gpu, 1, 2});
    grebe_end_timer(commands, shared_timer);
    GB_TRY(grebe_free(device, middle.gpu));
    GB_TRY(finish(own, commands, true));
    failures += *(float *)grebe_host_pointer(device, result.gpu) != 2 * value;
    return grebe_timer_read(device, shared_timer, &(uint64_t){0});
}

static grebe_result sample_a_new_texture(uint64_t *random, grebe_memory result) {
    grebe_texture_desc desc = {GREBE_SHAPE_2D, GREBE_FORMAT_RGBA8_UNORM, 1, 1};
    grebe_sampler_desc sampler = {.min_lod = (float)random_below(random, 3)};
    uint32_t color = (uint32_t)random_next(random);
    grebe_region region = {0};
    Probe probe = {0};
    GB_TRY(grebe_texture_create(device, &desc, &region.texture));
    GB_TRY(grebe_view_create(device, region.texture, NULL, &probe.view));
    GB_TRY(grebe_sampler_create(device, &sampler, &probe.sampler_index));
    *(Probe *)result.cpu = probe;
    grebe_commands *commands = grebe_begin(queue);
    grebe_copy_to_texture(commands, &region, grebe_scratch_copy(commands, &color, 4), 0);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COMPUTE);
    grebe_set_pipeline(commands, sampling);
    grebe_dispatch(commands, result.gpu, 1, 1, 1);
    GB_TRY(grebe_texture_destroy(device, region.texture));
    GB_TRY(grebe_sampler_destroy(device, probe.sampler_index));
    GB_TRY(finish(queue, commands, true));
    failures += ((Probe *)result.cpu)->color != color;
    return GREBE_OK;
}

/* A layer's view is made by the first pass that needs it. */
static grebe_result clear_a_shared_layer(uint64_t *random, grebe_memory result) {
    (void)result;
    grebe_commands *commands = grebe_begin(queue);
    grebe_pass_desc pass = {.colors = {{shared_target, .layer = random_below(random, 64)}}};
    grebe_begin_pass(commands, &pass);
    grebe_end_pass(commands);
    return finish(queue, commands, false);
}

static grebe_result discard_a_list(uint64_t *random, grebe_memory result) {
    grebe_pipeline pipeline = scale;
    bool has_own = random_below(random, 16) == 0;
    if (has_own)
        GB_TRY(
            grebe_compute_pipeline_create(device, &(grebe_compute_desc){SCALE_SHADER}, &pipeline));
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, pipeline, (Scale){result.gpu, result.gpu});
    failures += !grebe_scratch(commands, 1U << random_below(random, 23)).cpu;
    if (has_own)
        GB_TRY(grebe_pipeline_destroy(device, pipeline));
    grebe_discard(commands);
    failures += grebe_query_budget(device).allocated == 0;
    return GREBE_OK;
}

static void *work(void *seed) {
    static grebe_result (*const jobs[])(uint64_t *, grebe_memory) = {
        compute, sample_a_new_texture, clear_a_shared_layer, discard_a_list};
    grebe_memory result;
    failures += grebe_malloc(device, sizeof(Probe), GREBE_MEMORY_READBACK, &result) != GREBE_OK;
    for (int round = 0; round < ROUNDS && !failures; round++)
        failures += jobs[random_below(seed, GB_COUNT(jobs))](seed, result) != GREBE_OK;
    failures += grebe_free(device, result.gpu) != GREBE_OK;
    return NULL;
}

static void run_threads(uint32_t debug) {
    grebe_device_desc desc = {fixture_log(), .validation = GREBE_VALIDATION_NONE, .debug = debug};
    assert_ok(grebe_device_create(&desc, &device));
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    scale = compute_pipeline(SCALE_SHADER);
    sampling = compute_pipeline((grebe_shader){CODE(sample_comp)});
    shared_target = texture_of((grebe_texture_desc){GREBE_SHAPE_2D_ARRAY, GREBE_FORMAT_R8_UNORM, 1,
                                                    1, 64, .usage = GREBE_USAGE_TARGET});
    assert_ok(grebe_timer_create(device, &shared_timer));

    pthread_t threads[THREADS];
    uint64_t seeds[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        seeds[i] = i + 1;
        assert_int_equal(pthread_create(&threads[i], NULL, work, &seeds[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    close_device(NULL);
    assert_int_equal(failures, 0);
}

static void threads_share_a_device(void **state) {
    (void)state;
    run_threads(GREBE_DEBUG_NONE);
}

static void threads_share_the_debug_layer(void **state) {
    (void)state;
    run_threads(GREBE_DEBUG_CHECKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(threads_share_a_device),
                                       GPU_TEST(threads_share_the_debug_layer)};
    return finish_gpu_tests(RUN_TESTS(tests, NULL, close_device));
}
