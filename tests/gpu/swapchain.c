/* Swapchains on a headless surface. */
#include "gpu/frames.h"

#define HEADLESS .window = {GREBE_WINDOW_HEADLESS}
#define DEFAULTS ((grebe_swapchain_desc){0})

static grebe_swapchain_desc query(grebe_swapchain swapchain) {
    grebe_swapchain_desc desc;
    assert_ok(grebe_query_swapchain(device, swapchain, &desc));
    return desc;
}

static void draw_and_check(grebe_swapchain swapchain, grebe_frame frame, uint32_t color) {
    assert_ok(submit(begin_clearing(frame.texture, color), NULL));
    assert_int_equal(last_pixel(frame), color);
    assert_ok(grebe_present(device, swapchain, NULL, NULL));
}

static void a_frame_is_a_texture_from_acquire_to_present(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain((grebe_swapchain_desc){.name = "main"});
    for (int i = 0; i < 12; i++) {
        grebe_frame frame = acquire(swapchain, 20, 10);
        grebe_texture_desc desc;
        assert_ok(grebe_query_texture(device, frame.texture, &desc));
        assert_true(desc.width == 20 && desc.height == 10 && desc.usage == GREBE_USAGE_TARGET);
        assert_int_equal(desc.format, GREBE_FORMAT_BGRA8_SRGB);
        assert_string_equal(desc.name, "main");
        draw_and_check(swapchain, frame, BLUE << i % 3 * 8);
        assert_refused(grebe_query_texture(device, frame.texture, &desc),
                       GREBE_ERROR_INVALID_HANDLE, "handle.stale");
    }
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void only_an_srgb_format_encodes(void **state) {
    (void)state;
    const grebe_format formats[] = {GREBE_FORMAT_NONE, GREBE_FORMAT_BGRA8_UNORM};
    const uint32_t stored[] = {0xbc, 0x80};
    for (size_t i = 0; i < GB_COUNT(formats); i++) {
        grebe_swapchain swapchain =
            headless_swapchain((grebe_swapchain_desc){.format = formats[i]});
        grebe_frame frame = acquire(swapchain, 4, 4);
        run(begin_clearing(frame.texture, 0x000080));
        assert_int_equal(last_pixel(frame), stored[i]);
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void a_frame_takes_a_resolve_and_a_copy(void **state) {
    (void)state;
    grebe_texture_desc desc = {.format = GREBE_FORMAT_BGRA8_SRGB,
                               .width = 2,
                               .height = 1,
                               .sample_count = 4,
                               .usage = GREBE_USAGE_TARGET};
    grebe_texture samples;
    assert_ok(grebe_texture_create(device, &desc, &samples));
    grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
    grebe_frame frame = acquire(swapchain, 2, 1);
    grebe_pass_desc pass = {{cleared_to(samples, GREEN)}};
    pass.colors[0].resolve = frame.texture;
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_pass(commands, &pass);
    grebe_end_pass(commands);
    run(commands);
    write_texels((grebe_region){frame.texture, .width = 1}, &(uint32_t){UINT32_MAX}, 4);
    assert_picture((grebe_region){frame.texture}, "wg");
    assert_ok(grebe_present(device, swapchain, NULL, NULL));
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    assert_ok(grebe_texture_destroy(device, samples));
}

static void lists_use_a_frame_in_the_order_that_they_are_submitted(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
    grebe_memory seen = memory_with(NULL, sizeof(uint32_t));
    for (int clears_last = 0; clears_last < 2; clears_last++) {
        grebe_frame frame = acquire(swapchain, 1, 1);
        grebe_region all = {frame.texture};
        grebe_commands *lists[2];
        lists[clears_last] = begin_clearing(frame.texture, RED);
        grebe_commands *other = lists[!clears_last] = grebe_begin(queue);
        grebe_barrier(other, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
        grebe_copy_to_texture(other, &all, GREBE_ARGS(other, uint32_t, GREEN), 0);
        for (int i = 0; i < 2; i++) {
            grebe_barrier(lists[i], GREBE_SYNC_ALL, GREBE_SYNC_ALL);
            grebe_begin_pass(lists[i],
                             &(grebe_pass_desc){{{frame.texture, .load = GREBE_LOAD_KEEP}}});
            grebe_end_pass(lists[i]);
            grebe_barrier(lists[i], GREBE_SYNC_ALL, GREBE_SYNC_ALL);
        }
        grebe_copy_from_texture(lists[1], seen.gpu, 0, &all);
        assert_ok(grebe_present(device, swapchain, &(grebe_submit_desc){lists, 2}, NULL));
        assert_ok(grebe_wait_idle(device));
        assert_int_equal(*(uint32_t *)seen.cpu & ANY_COLOR, clears_last ? RED : GREEN);
    }
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void acquire_reports_each_resize_once_and_minimising(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
    for (uint32_t i = 0; i < 30; i++) {
        uint32_t step = i / 3;
        grebe_frame frame;
        if (i % 3 == 2) {
            assert_ok(grebe_acquire(device, swapchain, step % 2 * 9, !(step % 2) * 9, &frame));
            assert_true(frame.hidden && !frame.texture.generation && !frame.resized);
            assert_refused(grebe_present(device, swapchain, NULL, NULL),
                           GREBE_ERROR_INVALID_ARGUMENT, "present.no-frame");
        }
        frame = acquire(swapchain, 1 + step / 2 * 7, 1 + (step + 1) / 2 * 5);
        assert_int_equal(frame.resized, i % 3 == 0);
        assert_ok(present(swapchain, begin_clearing(frame.texture, RED)));
    }
    draw_and_check(swapchain, acquire(swapchain, 64, 3), GREEN);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void frames_take_turns_and_wait_for_the_last_of_their_turn(void **state) {
    (void)state;
    for (uint32_t limit = 1; limit <= GREBE_MAX_FRAMES_IN_FLIGHT; limit++) {
        grebe_swapchain swapchain =
            headless_swapchain((grebe_swapchain_desc){.frames_in_flight = limit});
        grebe_point done[GREBE_MAX_FRAMES_IN_FLIGHT] = {0};
        for (uint32_t i = 0; i < 12; i++) {
            grebe_frame frame = acquire(swapchain, 1024, 1024);
            assert_int_equal(frame.index, i % limit);
            assert_ok(grebe_wait(device, done[frame.index], 0));
            grebe_commands *commands = begin_clearing(frame.texture, RED);
            assert_ok(grebe_present(device, swapchain, &(grebe_submit_desc){&commands, 1},
                                    &done[frame.index]));
            assert_true(done[frame.index].value > 0);
        }
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void every_present_mode_gives_one_that_is_no_faster(void **state) {
    (void)state;
    for (grebe_present_mode mode = 0; mode <= GREBE_PRESENT_IMMEDIATE; mode++) {
        grebe_swapchain swapchain =
            headless_swapchain((grebe_swapchain_desc){.present_mode = mode});
        assert_true(query(swapchain).present_mode <= mode);
        assert_int_equal(query(swapchain).frames_in_flight, 2);
        for (int i = 0; i < 6; i++)
            draw_and_check(swapchain, acquire(swapchain, 8, 8), GREEN);
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void one_list_draws_to_as_many_swapchains_as_a_device_has(void **state) {
    (void)state;
    grebe_swapchain all[GREBE_MAX_SWAPCHAINS + 1];
    grebe_frame frames[GREBE_MAX_SWAPCHAINS];
    grebe_commands *commands = grebe_begin(queue);
    for (uint32_t i = 0; i < GB_COUNT(frames); i++) {
        all[i] = headless_swapchain((grebe_swapchain_desc){.format = GREBE_FORMAT_BGRA8_UNORM});
        frames[i] = acquire(all[i], 1 + i, 2);
        grebe_begin_pass(commands, &(grebe_pass_desc){{cleared_to(frames[i].texture, i)}});
        grebe_end_pass(commands);
    }
    assert_refused(
        grebe_swapchain_create(device, &(grebe_swapchain_desc){HEADLESS}, &all[GB_COUNT(frames)]),
        GREBE_ERROR_LIMIT, "swapchain.too-many");
    assert_ok(present(all[0], commands));
    for (uint32_t i = 1; i < GB_COUNT(frames); i++) {
        assert_int_equal(last_pixel(frames[i]), i);
        assert_ok(grebe_present(device, all[i], NULL, NULL));
    }
    for (size_t i = 0; i < GB_COUNT(all); i++)
        assert_ok(grebe_swapchain_destroy(device, all[i]));
}

static void frames_may_be_left_undrawn_or_unpresented(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 8; round++) {
        grebe_swapchain swapchain = headless_swapchain(
            (grebe_swapchain_desc){.frames_in_flight = 1 + random_below(&seed, 3)});
        grebe_frame frame = {0};
        for (int i = 0; i < 40; i++) {
            grebe_texture last = frame.texture;
            if (random_below(&seed, 6) == 0)
                assert_ok(grebe_acquire(device, swapchain, 0, 0, &frame));
            frame = acquire(swapchain, random_below(&seed, 5) ? 8 : 9, 8);
            assert_memory_not_equal(&last, &frame.texture, sizeof last);
            if (random_below(&seed, 2))
                assert_ok(submit(begin_clearing(frame.texture, RED), NULL));
            if (random_below(&seed, 2))
                assert_ok(grebe_present(device, swapchain, NULL, NULL));
        }
        if (round % 2)
            draw_and_check(swapchain, acquire(swapchain, 8, 8), BLUE);
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void a_list_that_outlives_its_frame_is_refused(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
    grebe_commands *late[3];
    for (uint32_t i = 0; i < GB_COUNT(late); i++) {
        grebe_frame frame = acquire(swapchain, 8 + i, 8);
        late[i] = grebe_begin(queue);
        grebe_begin_pass(late[i], &(grebe_pass_desc){{cleared_to(frame.texture, RED)}});
        if (i == 0)
            assert_ok(grebe_present(device, swapchain, NULL, NULL));
    }
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    for (size_t i = 0; i < GB_COUNT(late); i++) {
        grebe_end_pass(late[i]);
        assert_refused(submit(late[i], NULL), GREBE_ERROR_INVALID_HANDLE, "frame.over");
    }
}

static void a_failed_present_closes_its_lists_and_keeps_the_frame(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
    grebe_commands *commands = grebe_begin(queue);
    assert_refused(present(swapchain, commands), GREBE_ERROR_INVALID_ARGUMENT, "present.no-frame");
    assert_refused(submit(commands, NULL), GREBE_ERROR_INVALID_HANDLE, "commands.closed");

    grebe_frame frame = acquire(swapchain, 8, 8);
    commands = begin_clearing(frame.texture, RED);
    grebe_end_pass(commands);
    assert_refused(present(swapchain, commands), GREBE_ERROR_INVALID_ARGUMENT,
                   "commands.outside-pass");
    draw_and_check(swapchain, frame, GREEN);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    assert_refused(grebe_acquire(device, swapchain, 8, 8, &frame), GREBE_ERROR_INVALID_HANDLE,
                   "handle.stale");
    assert_refused(grebe_swapchain_destroy(device, swapchain), GREBE_ERROR_INVALID_HANDLE,
                   "handle.stale");
}

static grebe_result copy_from(grebe_frame frame, grebe_queue_kind kind) {
    grebe_queue *other = grebe_device_queue(device, kind);
    grebe_commands *commands = grebe_begin(other);
    grebe_copy_from_texture(commands, grebe_scratch(commands, 4).gpu, 0,
                            &(grebe_region){frame.texture});
    return grebe_submit(other, &(grebe_submit_desc){&commands, 1}, NULL);
}

static void a_frame_is_refused_for_what_it_cannot_do(void **state) {
    (void)state;
    grebe_swapchain swapchain = headless_swapchain((grebe_swapchain_desc){.target_only = true});
    grebe_frame frame = acquire(swapchain, 1, 1);
    uint32_t view = 0;
    const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;
    assert_refused(copy_from(frame, GREBE_QUEUE_MAIN), invalid, "frame.target-only");
    assert_refused(copy_from(frame, GREBE_QUEUE_COPY), invalid, "commands.queue");
    assert_refused(grebe_view_create(device, frame.texture, NULL, &view), invalid, "view.usage");
    assert_refused(grebe_texture_destroy(device, frame.texture), invalid, "frame.destroyed");
    assert_ok(present(swapchain, begin_clearing(frame.texture, RED)));
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void bad_descriptors_are_refused(void **state) {
    (void)state;
    const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;
    const struct {
        grebe_swapchain_desc desc;
        grebe_result result;
        const char *id;
    } cases[] = {
        {{.name = "no window"}, invalid, "swapchain.window"},
        {{{GREBE_WINDOW_METAL + 1, NULL, 1}}, invalid, "swapchain.window"},
        {{{GREBE_WINDOW_XLIB, NULL, 1}}, invalid, "swapchain.window"},
        {{{GREBE_WINDOW_METAL}}, invalid, "swapchain.window"},
        {{{GREBE_WINDOW_WIN32, NULL, 1}}, GREBE_ERROR_UNSUPPORTED, "swapchain.window-system"},
        {{HEADLESS, .present_mode = 3}, invalid, "swapchain.present-mode"},
        {{HEADLESS, .frames_in_flight = 4}, invalid, "swapchain.frames-in-flight"},
        {{HEADLESS, .format = GREBE_FORMAT_COUNT}, invalid, "swapchain.format"},
        {{HEADLESS, .format = GREBE_FORMAT_D32_FLOAT}, GREBE_ERROR_UNSUPPORTED, "swapchain.format"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_swapchain swapchain = {1, 1};
        assert_refused(grebe_swapchain_create(device, &cases[i].desc, &swapchain), cases[i].result,
                       cases[i].id);
        assert_int_equal(swapchain.generation, 0);
    }
    assert_contains(messages.text, "BGRA8_SRGB");
}

/* The layer reports an object that leaks or is destroyed while in use. */
static void the_device_destroys_swapchains_in_any_state(void **state) {
    (void)state;
    for (int stage = 0; stage < 5; stage++) {
        grebe_swapchain swapchain = headless_swapchain(DEFAULTS);
        grebe_frame frame = stage > 0 ? acquire(swapchain, 512, 512) : (grebe_frame){0};
        grebe_commands *commands = stage > 1 ? begin_clearing(frame.texture, RED) : NULL;
        if (stage == 3)
            assert_ok(present(swapchain, commands));
        if (stage == 4)
            assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
    close_device(state);
    assert_int_equal(open_device(state), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_frame_is_a_texture_from_acquire_to_present),
        GPU_TEST(only_an_srgb_format_encodes),
        GPU_TEST(a_frame_takes_a_resolve_and_a_copy),
        GPU_TEST(lists_use_a_frame_in_the_order_that_they_are_submitted),
        GPU_TEST(acquire_reports_each_resize_once_and_minimising),
        GPU_TEST(frames_take_turns_and_wait_for_the_last_of_their_turn),
        GPU_TEST(every_present_mode_gives_one_that_is_no_faster),
        GPU_TEST(frames_may_be_left_undrawn_or_unpresented),
        GPU_TEST(a_list_that_outlives_its_frame_is_refused),
        GPU_TEST(one_list_draws_to_as_many_swapchains_as_a_device_has),
        GPU_TEST(a_failed_present_closes_its_lists_and_keeps_the_frame),
        GPU_TEST(a_frame_is_refused_for_what_it_cannot_do),
        GPU_TEST(bad_descriptors_are_refused),
        GPU_TEST(the_device_destroys_swapchains_in_any_state),
    };
    return RUN_GPU_TESTS(tests);
}
