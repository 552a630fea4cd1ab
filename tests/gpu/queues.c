/* The three queues and waits between them, timers, and debug groups. */
#include "gpu/shaders/scale.h"

static grebe_commands *begin_on(grebe_queue_kind kind) {
    return grebe_begin(grebe_device_queue(device, kind));
}

static void work_passes_from_queue_to_queue_by_waits(void **state) {
    (void)state;
    grebe_memory local;
    assert_ok(grebe_malloc(device, 32, GREBE_MEMORY_DEVICE, &local));
    grebe_memory result = memory_with(NULL, sizeof(float));
    grebe_region texel = {texture_2d(GREBE_FORMAT_R32_FLOAT, 1, 1, 0)};

    grebe_commands *commands = begin_on(GREBE_QUEUE_COPY);
    grebe_copy_to_texture(commands, &texel, GREBE_ARGS(commands, float, 7), 0);
    grebe_point point = submit_to(GREBE_QUEUE_COPY, commands, (grebe_point){0});
    assert_int_equal(point.queue, GREBE_QUEUE_COPY);

    commands = begin_on(GREBE_QUEUE_COMPUTE);
    grebe_copy_from_texture(commands, local.gpu, 0, &texel);
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
    record_scale(commands, compute_pipeline(SCALE_SHADER),
                 (Scale){local.gpu, local.gpu + 16, 1, 6});
    point = submit_to(GREBE_QUEUE_COMPUTE, commands, point);

    /* A submit of no lists passes its waits on to those after it. */
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){.waits = &point, .wait_count = 1}, NULL));
    commands = begin_on(GREBE_QUEUE_MAIN);
    grebe_copy(commands, result.gpu, local.gpu + 16, sizeof(float));
    run(commands);
    assert_true(*(float *)result.cpu == 42);
    assert_ok(grebe_wait(device, point, 0));
}

static void waiting_for_idle_covers_every_queue(void **state) {
    (void)state;
    uint8_t *bytes[3];
    for (grebe_queue_kind kind = GREBE_QUEUE_MAIN; kind <= GREBE_QUEUE_COPY; kind++) {
        grebe_memory memory = memory_with(NULL, 1 << 20);
        bytes[kind] = (uint8_t *)memory.cpu + memory.size - 1;
        grebe_commands *commands = begin_on(kind);
        grebe_fill(commands, memory.gpu, (uint8_t)(kind + 1), memory.size);
        submit_to(kind, commands, (grebe_point){0});
    }
    assert_ok(grebe_wait_idle(device));
    assert_true(*bytes[0] == 1 && *bytes[1] == 2 && *bytes[2] == 3);
    assert_null(grebe_device_queue(device, GREBE_QUEUE_COPY + 1));
}

static void inline_scratch_moves_the_cursor_that_the_library_uses(void **state) {
    (void)state;
    if (UNDER_DEBUG_LAYER) /* which keeps the cursor empty */
        return;
    grebe_commands *commands = grebe_begin(queue);
    grebe_memory first = grebe_scratch(commands, 20);
    const grebe_scratch_cursor *cursor = (const grebe_scratch_cursor *)commands;
    assert_true(cursor->next == first.gpu + 32 && cursor->end > cursor->next + 32);
    assert_ptr_equal((uintptr_t)first.gpu + cursor->to_cpu, first.cpu);
    assert_int_equal(grebe_scratch_inline(commands, 1).gpu, first.gpu + 32);
    assert_int_equal(grebe_scratch(commands, 1).gpu, first.gpu + 48);
    assert_int_equal(grebe_scratch_typed(commands, 1, "Scale").gpu, first.gpu + 64);
    grebe_discard(commands);
}

#define assert_needs_a_better_queue(kind, ...)                                                     \
    do {                                                                                           \
        grebe_commands *commands = begin_on(kind);                                                 \
        __VA_ARGS__;                                                                               \
        assert_message("commands.queue");                                                          \
        grebe_discard(commands);                                                                   \
    } while (0)

static void a_queue_refuses_work_beyond_its_kind(void **state) {
    (void)state;
    grebe_texture color = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, GREBE_USAGE_TARGET);
    grebe_region depth = {texture_2d(GREBE_FORMAT_D16_UNORM, 1, 1, 0)};
    grebe_address address = memory_with(NULL, 16).gpu;
    assert_needs_a_better_queue(GREBE_QUEUE_COMPUTE,
                                grebe_begin_pass(commands, &(grebe_pass_desc){{{color}}}));
    assert_needs_a_better_queue(GREBE_QUEUE_COMPUTE, grebe_generate_mips(commands, color));
    assert_needs_a_better_queue(GREBE_QUEUE_COMPUTE,
                                grebe_copy_to_texture(commands, &depth, address, 0));
    assert_needs_a_better_queue(GREBE_QUEUE_COPY,
                                grebe_set_pipeline(commands, compute_pipeline(SCALE_SHADER)));
    assert_needs_a_better_queue(GREBE_QUEUE_COPY, grebe_begin_timer(commands, (grebe_timer){0}));
    grebe_submit_desc early = {.waits = &(grebe_point){1000, GREBE_QUEUE_COPY}, .wait_count = 1};
    assert_refused(grebe_submit(queue, &early, NULL), GREBE_ERROR_INVALID_ARGUMENT,
                   "point.not-submitted");
}

/* Returns null, after checking the refusal, if the device has no timers. */
static grebe_timer timer_if_allowed(void) {
    grebe_timer timer = {1, 1};
    if (CAN(timers))
        assert_ok(grebe_timer_create(device, &timer));
    else
        assert_lacks(grebe_timer_create(device, &timer), "timers");
    return timer;
}

static void a_timer_around_another_measures_no_less(void **state) {
    (void)state;
    grebe_memory work = memory_with(NULL, 1 << 16);
    for (grebe_queue_kind kind = GREBE_QUEUE_MAIN; kind <= GREBE_QUEUE_COMPUTE; kind++) {
        grebe_timer outer = timer_if_allowed();
        grebe_timer inner = timer_if_allowed();
        if (!outer.generation)
            return;
        grebe_commands *commands = begin_on(kind);
        grebe_begin_timer(commands, outer);
        grebe_begin_timer(commands, inner);
        record_scale(commands, compute_pipeline(SCALE_SHADER),
                     (Scale){work.gpu, work.gpu, 1 << 14});
        grebe_end_timer(commands, inner);
        grebe_end_timer(commands, outer);
        uint64_t times[2] = {1, 1};
        assert_int_equal(grebe_timer_read(device, inner, &times[0]), GREBE_TIMEOUT);
        assert_int_equal(times[0], 0);
        assert_ok(grebe_wait(device, submit_to(kind, commands, (grebe_point){0}), GREBE_FOREVER));
        assert_ok(grebe_timer_read(device, inner, &times[0]));
        assert_ok(grebe_timer_read(device, outer, &times[1]));
        assert_true(times[0] > 0 && times[0] <= times[1]);
        assert_ok(grebe_timer_destroy(device, inner));
        assert_refused(grebe_timer_read(device, inner, &times[0]), GREBE_ERROR_INVALID_HANDLE,
                       "handle.stale");
    }
}

static void measure_nothing(grebe_commands *commands, grebe_timer timer, int times) {
    for (int i = 0; i < times; i++) {
        grebe_begin_timer(commands, timer);
        grebe_end_timer(commands, timer);
    }
}

static void a_timer_serves_many_lists_and_may_be_destroyed_in_them(void **state) {
    (void)state;
    grebe_timer timer = timer_if_allowed();
    if (!timer.generation)
        return;
    grebe_commands *commands = grebe_begin(queue);
    measure_nothing(commands, timer, 1);
    grebe_discard(commands);
    assert_int_equal(grebe_timer_read(device, timer, &(uint64_t){0}), GREBE_TIMEOUT);
    for (int frame = 0; frame < 8; frame++) {
        commands = grebe_begin(queue);
        measure_nothing(commands, timer, 64);
        if (frame == 7)
            assert_ok(grebe_timer_destroy(device, timer));
        assert_ok(submit(commands, NULL));
    }
}

static void a_misused_timer_fails_its_list(void **state) {
    (void)state;
    grebe_timer timer = timer_if_allowed();
    if (!timer.generation)
        return;
    assert_list_fails("timer.not-ended", grebe_begin_timer(commands, timer));
    assert_list_fails("timer.not-begun", grebe_end_timer(commands, timer));
    assert_list_fails("timer.not-begun", measure_nothing(commands, timer, 1),
                      grebe_end_timer(commands, timer));
    assert_list_fails("timer.begun-twice", grebe_begin_timer(commands, timer),
                      grebe_begin_timer(commands, timer));
    assert_list_fails("timer.too-many", measure_nothing(commands, timer, 65));
    assert_list_fails("handle.null", grebe_begin_timer(commands, (grebe_timer){0}));
}

static void groups_must_nest_inside_or_around_a_pass(void **state) {
    (void)state;
    grebe_pass_desc pass = {{{texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, GREBE_USAGE_TARGET)}}};
    assert_list_fails("group.not-pushed", grebe_pop_group(commands));
    assert_list_fails("group.not-popped", grebe_push_group(commands, "left open"));
    assert_list_fails("group.not-pushed", grebe_push_group(commands, "outside"),
                      grebe_begin_pass(commands, &pass), grebe_pop_group(commands));
    assert_list_fails("group.not-popped", grebe_begin_pass(commands, &pass),
                      grebe_push_group(commands, "inside"), grebe_end_pass(commands));
    assert_list_fails("argument.null", grebe_push_group(commands, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(work_passes_from_queue_to_queue_by_waits),
        GPU_TEST(waiting_for_idle_covers_every_queue),
        GPU_TEST(inline_scratch_moves_the_cursor_that_the_library_uses),
        GPU_TEST(a_queue_refuses_work_beyond_its_kind),
        GPU_TEST(a_timer_around_another_measures_no_less),
        GPU_TEST(a_timer_serves_many_lists_and_may_be_destroyed_in_them),
        GPU_TEST(a_misused_timer_fails_its_list),
        GPU_TEST(groups_must_nest_inside_or_around_a_pass),
    };
    return RUN_GPU_TESTS(tests);
}
