#include "gpu/shaders/sample.h"
#include "gpu/shaders/scale.h"

enum {
    SIZE = 4096
};

static uint64_t allocated(void) {
    return grebe_query_budget(device).allocated;
}

static void free_is_immediate_when_no_work_is_live(void **state) {
    (void)state;
    run(grebe_begin(queue));
    grebe_memory first = memory_with(NULL, SIZE);
    assert_ok(grebe_free(device, first.gpu));
    assert_int_equal(memory_with(NULL, SIZE).gpu == first.gpu, !UNDER_DEBUG_LAYER);
}

static void free_waits_for_a_list_that_is_open(void **state) {
    (void)state;
    grebe_memory source = memory_with(&(float){21}, sizeof(float));
    grebe_memory result = memory_with(NULL, sizeof(float));
    grebe_pipeline pipeline = compute_pipeline(SCALE_SHADER);
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, pipeline, (Scale){source.gpu, result.gpu, 1, 2});
    assert_ok(grebe_free(device, source.gpu));
    assert_ok(grebe_pipeline_destroy(device, pipeline));

    run(grebe_begin(queue)); /* newer work that finishes first changes nothing */
    for (int i = 0; i < 100; i++)
        assert_true(memory_with(NULL, sizeof(float)).gpu != source.gpu);
    uint64_t held = allocated();
    run(commands);
    assert_true(*(float *)result.cpu == 42);
    assert_true(allocated() < held);
}

static void free_waits_for_work_in_flight(void **state) {
    (void)state;
    enum {
        COUNT = 1 << 20,
        STEPS = 8
    };
    grebe_pipeline pipeline = compute_pipeline(SCALE_SHADER);
    grebe_memory work = memory_with(NULL, COUNT * sizeof(float));
    grebe_memory source = memory_with(&(float){5}, sizeof(float));
    grebe_memory result = memory_with(NULL, sizeof(float));
    grebe_commands *commands = grebe_begin(queue);
    for (int step = 0; step < STEPS; step++) {
        record_scale(commands, pipeline, (Scale){work.gpu, work.gpu, COUNT, 1});
        grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_ALL);
    }
    grebe_copy(commands, result.gpu, source.gpu, sizeof(float));
    grebe_point done;
    assert_ok(submit(commands, &done));

    assert_ok(grebe_free(device, source.gpu));
    grebe_result polled;
    do { /* whatever is handed out meanwhile gets zeroed */
        assert_ok(grebe_free(device, memory_with(NULL, sizeof(float)).gpu));
        polled = grebe_wait(device, done, 100000);
    } while (polled == GREBE_TIMEOUT);
    assert_ok(polled);
    assert_true(*(float *)result.cpu == 5);
}

static void a_list_begun_after_the_free_does_not_hold_it(void **state) {
    (void)state;
    grebe_memory memory = memory_with(NULL, SIZE);
    grebe_commands *before = grebe_begin(queue);
    uint64_t held = allocated();
    assert_ok(grebe_free(device, memory.gpu));
    grebe_commands *after = grebe_begin(queue);
    assert_int_equal(allocated(), held);
    grebe_discard(before);
    assert_true(allocated() <= held - SIZE);
    grebe_discard(after);
}

static void a_failed_submit_closes_its_lists_and_runs_none(void **state) {
    (void)state;
    grebe_memory memory = memory_with(NULL, SIZE);
    grebe_commands *lists[] = {grebe_begin(queue), grebe_begin(queue), grebe_begin(queue)};
    grebe_fill(lists[0], memory.gpu, 1, SIZE);
    grebe_dispatch(lists[1], 0, 1, 1, 1);
    grebe_copy(lists[1], 0, 0, 1); /* only the first error is reported */
    grebe_point done = {1};
    assert_refused(grebe_submit(queue, &(grebe_submit_desc){lists, 3}, &done),
                   GREBE_ERROR_INVALID_ARGUMENT, "commands.no-pipeline");
    assert_int_equal(done.value, 0);
    assert_ok(grebe_wait_idle(device));
    assert_int_equal(*(uint8_t *)memory.cpu, 0);

    uint64_t held = allocated();
    assert_ok(grebe_free(device, memory.gpu));
    assert_true(allocated() <= held - SIZE);
    assert_refused(submit(lists[2], NULL), GREBE_ERROR_INVALID_HANDLE, "commands.closed");
}

static void a_destroyed_texture_serves_open_work_and_then_reads_as_index_0(void **state) {
    (void)state;
    const uint32_t red = RGBA(255, 0, 0, 255);
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0);
    write_texels((grebe_region){texture}, &red, sizeof red);
    Probe probe = {0};
    assert_ok(grebe_view_create(device, texture, NULL, &probe.view));
    assert_ok(
        grebe_sampler_create(device, &(grebe_sampler_desc){.min_lod = 1}, &probe.sampler_index));

    grebe_commands *commands = grebe_begin(queue);
    const uint32_t *color = record_sample(commands, probe);
    assert_ok(grebe_texture_destroy(device, texture));
    assert_ok(grebe_sampler_destroy(device, probe.sampler_index));
    uint32_t other = 0;
    assert_ok(
        grebe_view_create(device, texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0), NULL, &other));
    assert_true(other != probe.view);
    run(commands);
    assert_int_equal(*color, red);
    if (!UNDER_DEBUG_LAYER) /* which refuses a dead index */
        assert_int_equal(sample(probe), RGBA(255, 255, 255, 255));
    assert_refused(grebe_view_destroy(device, probe.view), GREBE_ERROR_INVALID_HANDLE,
                   "heap.not-live");
}

static void a_texture_destroyed_before_any_submit_is_forgotten(void **state) {
    (void)state;
    uint64_t before = allocated();
    grebe_texture textures[3];
    for (size_t i = 0; i < GB_COUNT(textures); i++)
        textures[i] = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 64, 64, 0);
    assert_ok(grebe_texture_destroy(device, textures[1]));
    assert_ok(grebe_texture_destroy(device, textures[2]));
    grebe_commands *commands = grebe_begin(queue);
    assert_ok(grebe_texture_destroy(device, textures[0]));
    run(commands);
    assert_true(allocated() <= before);
}

static void a_stale_handle_stays_stale_when_its_slot_is_reused(void **state) {
    (void)state;
    grebe_texture stale = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0);
    assert_ok(grebe_texture_destroy(device, stale));
    grebe_texture fresh = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0);
    assert_int_equal(fresh.slot, stale.slot);
    const grebe_result invalid = GREBE_ERROR_INVALID_HANDLE;
    uint32_t view = 0;
    assert_refused(grebe_texture_destroy(device, stale), invalid, "handle.stale");
    assert_refused(grebe_view_create(device, stale, NULL, &view), invalid, "handle.stale");
    assert_refused(grebe_view_create(device, (grebe_texture){0}, NULL, &view), invalid,
                   "handle.null");
    assert_refused(grebe_texture_destroy(device, (grebe_texture){UINT32_MAX, 1}), invalid,
                   "handle.stale");
    assert_refused(grebe_pipeline_destroy(device, (grebe_pipeline){fresh.slot, fresh.generation}),
                   invalid, "handle.stale");
    grebe_commands *commands = grebe_begin(queue);
    grebe_generate_mips(commands, stale);
    assert_refused(submit(commands, NULL), invalid, "handle.stale");
    assert_ok(grebe_texture_destroy(device, fresh));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(free_is_immediate_when_no_work_is_live),
        GPU_TEST(free_waits_for_a_list_that_is_open),
        GPU_TEST(free_waits_for_work_in_flight),
        GPU_TEST(a_list_begun_after_the_free_does_not_hold_it),
        GPU_TEST(a_failed_submit_closes_its_lists_and_runs_none),
        GPU_TEST(a_destroyed_texture_serves_open_work_and_then_reads_as_index_0),
        GPU_TEST(a_texture_destroyed_before_any_submit_is_forgotten),
        GPU_TEST(a_stale_handle_stays_stale_when_its_slot_is_reused),
    };
    return RUN_GPU_TESTS(tests);
}
