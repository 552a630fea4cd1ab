/* What no picture from lavapipe shows, as it reaches the driver. */
#include "driver/profile.h"
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"

#define STAGE(name) ((unsigned long long)VK_PIPELINE_STAGE_2_##name##_BIT)

static void assert_barrier(unsigned long long before, unsigned long long after) {
    assert_recorded(
        "barrier stages=%llx>%llx access=%llx>%llx", before, after,
        (unsigned long long)VK_ACCESS_2_MEMORY_WRITE_BIT,
        (unsigned long long)(VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT));
}

static unsigned long long stages_of(uint32_t bits) {
    return (bits & GREBE_SYNC_COPY ? STAGE(ALL_TRANSFER) : 0) |
           (bits & GREBE_SYNC_COMPUTE ? STAGE(COMPUTE_SHADER) : 0) |
           (bits & GREBE_SYNC_INDIRECT ? STAGE(DRAW_INDIRECT) : 0) |
           (bits & GREBE_SYNC_VERTEX ? STAGE(INDEX_INPUT) | STAGE(VERTEX_SHADER) : 0) |
           (bits & GREBE_SYNC_FRAGMENT
                ? STAGE(EARLY_FRAGMENT_TESTS) | STAGE(FRAGMENT_SHADER) |
                      STAGE(LATE_FRAGMENT_TESTS) | STAGE(COLOR_ATTACHMENT_OUTPUT)
                : 0);
}

static void a_barrier_has_those_of_its_stages_that_its_queue_has(void **state) {
    (void)state;
    open_profile("queue-families");
    const uint32_t has[] = {[GREBE_QUEUE_MAIN] = GREBE_SYNC_ALL,
                            [GREBE_QUEUE_COMPUTE] =
                                GREBE_SYNC_COPY | GREBE_SYNC_COMPUTE | GREBE_SYNC_INDIRECT,
                            [GREBE_QUEUE_COPY] = GREBE_SYNC_COPY};
    for (grebe_queue_kind kind = GREBE_QUEUE_MAIN; kind <= GREBE_QUEUE_COPY; kind++) {
        grebe_commands *commands = grebe_begin(grebe_device_queue(device, kind));
        for (uint32_t before = 1; before <= GREBE_SYNC_ALL; before++) {
            for (uint32_t after = 1; after <= GREBE_SYNC_ALL; after++) {
                driver_start_record();
                grebe_barrier(commands, before, after);
                if ((before & has[kind]) && (after & has[kind]))
                    assert_barrier(stages_of(before & has[kind]), stages_of(after & has[kind]));
                else
                    assert_string_equal(driver_record(), "");
            }
        }
        submit_to(kind, commands, (grebe_point){0});
        assert_barrier(STAGE(ALL_COMMANDS), STAGE(ALL_COMMANDS) | STAGE(HOST));
    }
}

static void each_queue_has_the_narrowest_family_that_can_do_its_work(void **state) {
    (void)state;
    static const struct {
        const char *profile;
        int families[3], count;
    } cases[] = {
        {"", {0, 0, 0}, 1},
        {"queue-families", {0, DRIVER_COMPUTE_FAMILY, DRIVER_COPY_FAMILY}, 3},
        {"queue-families,coarse-copies", {0, DRIVER_COMPUTE_FAMILY, DRIVER_COMPUTE_FAMILY}, 2},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        open_profile(cases[i].profile);
        for (grebe_queue_kind kind = GREBE_QUEUE_MAIN; kind <= GREBE_QUEUE_COPY; kind++) {
            driver_start_record();
            submit_to(kind, grebe_begin(grebe_device_queue(device, kind)), (grebe_point){0});
            assert_recorded("submit family=%d lists=1", cases[i].families[kind]);
        }
        memory_with(NULL, 1);
        texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0);
        assert_recorded("buffer families=%d", cases[i].count);
        assert_recorded("image families=%d", cases[i].count);
    }
}

static void a_submit_waits_for_the_latest_point_of_each_other_queue(void **state) {
    (void)state;
    open_profile("queue-families");
    grebe_point points[6];
    for (int i = 0; i < 6; i++) {
        grebe_queue_kind kind = (grebe_queue_kind)(i < 3 ? GREBE_QUEUE_COPY : i < 5);
        assert_ok(grebe_submit(grebe_device_queue(device, kind), &(grebe_submit_desc){0},
                               &points[5 - i]));
    }
    driver_start_record();
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){.waits = points, .wait_count = 6}, NULL));
    assert_string_equal(driver_record(), "\nwait value=2\nwait value=3\nsubmit family=0 lists=0");
    grebe_result waited = grebe_wait(device, points[3], 123456789);
    assert_true(waited == GREBE_OK || waited == GREBE_TIMEOUT);
    assert_recorded("host-wait value=3 timeout=123456789");
}

static void every_queue_waits_for_a_new_textures_one_transition(void **state) {
    (void)state;
    open_profile("queue-families");
    texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0);
    assert_ok(
        grebe_submit(grebe_device_queue(device, GREBE_QUEUE_COPY), &(grebe_submit_desc){0}, NULL));
    assert_recorded("layout %d>%d", VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    driver_start_record();
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){0}, NULL));
    assert_string_equal(driver_record(), "\nwait value=1\nsubmit family=0 lists=0");
}

static void each_load_and_store_reaches_its_own_target(void **state) {
    (void)state;
    open_profile("");
    const int loads[] = {[GREBE_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
                         [GREBE_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
                         [GREBE_LOAD_DISCARD] = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    const int stores[] = {[GREBE_STORE_KEEP] = VK_ATTACHMENT_STORE_OP_STORE,
                          [GREBE_STORE_DISCARD] = VK_ATTACHMENT_STORE_OP_DONT_CARE};
    grebe_texture color = texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, GREBE_USAGE_TARGET);
    grebe_texture depth = texture_2d(GREBE_FORMAT_D32_FLOAT_S8_UINT, 1, 1, GREBE_USAGE_TARGET);
    for (int i = 0; i < 8; i++) {
        driver_start_record();
        run_empty_pass(
            (grebe_pass_desc){.colors = {{color, .load = i % 3, .store = i & 1}},
                              .depth = {depth, .load = (i + 1) % 3, .stencil_load = (i + 2) % 3,
                                        .store = i >> 1 & 1, .stencil_store = i >> 2}});
        assert_recorded("color load=%d store=%d\ndepth load=%d store=%d\nstencil load=%d store=%d",
                        loads[i % 3], stores[i & 1], loads[(i + 1) % 3], stores[i >> 1 & 1],
                        loads[(i + 2) % 3], stores[i >> 2]);
    }
}

static void names_and_groups_reach_the_driver(void **state) {
    (void)state;
    open_profile("");
    grebe_texture target = texture_of((grebe_texture_desc){
        .format = GREBE_FORMAT_R8_UNORM, 1, 1, .usage = GREBE_USAGE_TARGET, .name = "shadow map"});
    assert_recorded("name type=%d 'shadow map'", VK_OBJECT_TYPE_IMAGE);
    grebe_compute_desc compute = {SCALE_SHADER, .name = "culling"};
    assert_ok(grebe_compute_pipeline_create(device, &compute, &(grebe_pipeline){0}));
    assert_recorded("name type=%d 'culling'", VK_OBJECT_TYPE_PIPELINE);
    grebe_graphics_desc graphics = flat_desc();
    graphics.name = "sky";
    graphics_pipeline(graphics);
    assert_recorded("name type=%d 'sky'", VK_OBJECT_TYPE_PIPELINE);

    grebe_commands *commands = grebe_begin(queue);
    grebe_push_group(commands, "frame");
    grebe_begin_pass(commands, &(grebe_pass_desc){{{target}}});
    grebe_push_group(commands, "100% opaque");
    grebe_pop_group(commands);
    grebe_end_pass(commands);
    grebe_pop_group(commands);
    run(commands);
    assert_recorded("begin-label 'frame'\ncolor load=1 store=0\nbegin-label '100%% opaque'\n"
                    "end-label\nend-label");
}

static void a_sampler_is_held_to_the_devices_limits(void **state) {
    (void)state;
    open_profile("low-limits");
    sampler_of((grebe_sampler_desc){.anisotropy = 4, .lod_bias = 0.5F});
    assert_recorded("sampler anisotropy=4 bias=0.5");
    sampler_of((grebe_sampler_desc){.anisotropy = 1000, .lod_bias = -9});
    assert_recorded("sampler anisotropy=16 bias=-2");
    open_profile("no-options");
    sampler_of((grebe_sampler_desc){.anisotropy = 4, .lod_bias = 1});
    assert_recorded("sampler anisotropy=0 bias=1");
}

/* Grebe asks in its own order, and from BC7 on that is Vulkan's. */
static void the_driver_is_asked_about_the_formats_that_lavapipe_lacks(void **state) {
    (void)state;
    assert_ok(try_profile("", (grebe_device_desc){.validation = GREBE_VALIDATION_NONE}));
    const char *rest = driver_record();
    assert_int_equal(GREBE_FORMAT_COUNT - 1 - GREBE_FORMAT_ETC2_RGB8_UNORM,
                     VK_FORMAT_ASTC_12x12_SRGB_BLOCK - VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK);
    for (int format = VK_FORMAT_BC7_SRGB_BLOCK; format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK;
         format++) {
        char line[32];
        (void)snprintf(line, sizeof line, "\nquery-format %d\n", format);
        rest = strstr(rest, line);
        assert_non_null(rest);
    }
}

static void a_timer_turns_ticks_that_wrap_into_nanoseconds(void **state) {
    (void)state;
    open_profile("narrow-clock");
    grebe_timer timers[2];
    assert_ok(grebe_timer_create(device, &timers[0]));
    assert_ok(grebe_timer_create(device, &timers[1]));
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_timer(commands, timers[0]);
    grebe_begin_timer(commands, timers[1]);
    grebe_end_timer(commands, timers[0]);
    grebe_end_timer(commands, timers[1]);
    grebe_begin_timer(commands, timers[1]);
    grebe_end_timer(commands, timers[1]);
    run(commands);
    assert_recorded("timestamp 0\ntimestamp 2\ntimestamp 1\ntimestamp 3\ntimestamp 4\ntimestamp 5");
    const float ticks[] = {1000, 25000 - 16000};
    for (int i = 0; i < 2; i++) {
        uint64_t nanoseconds = 0;
        assert_ok(grebe_timer_read(device, timers[i], &nanoseconds));
        assert_true((float)nanoseconds == ticks[i] * DRIVER_TICK_NANOSECONDS);
    }
}

/* Returns whether the driver got any of the saved bytes. */
static bool reloads(const char *profile, const void *saved, size_t size) {
    assert_ok(try_profile(profile, (grebe_device_desc){.pipeline_cache = saved,
                                                       .pipeline_cache_size = size,
                                                       .validation = GREBE_VALIDATION_NONE}));
    assert_contains(driver_record(), "cache bytes=");
    return !count_recorded("cache bytes=0");
}

static void a_saved_cache_is_reloaded_unless_it_is_stale_or_damaged(void **state) {
    (void)state;
    open_profile("");
    compute_pipeline(SCALE_SHADER);
    assert_recorded("pipeline cached=0");
    assert_ok(try_profile("", (grebe_device_desc){.cache_pipelines = true}));
    compute_pipeline(SCALE_SHADER);
    graphics_pipeline(flat_desc());
    assert_int_equal(count_recorded("pipeline cached=1"), 2);

    static uint8_t buffer[1 << 20];
    uint8_t *saved = buffer + 1; /* a file's bytes need not be aligned */
    size_t size = 0;
    assert_ok(grebe_pipeline_cache_save(device, NULL, &size));
    assert_true(size < sizeof buffer - 2);
    for (size_t room = 0; room <= size;
         room += room < size ? GB_MIN(size - room, 1 + size / 16) : 1) {
        size_t written = room;
        assert_ok(grebe_pipeline_cache_save(device, saved, &written));
        assert_true(written <= room && saved[room] == 0 && (written == size) == (room == size));
    }
    assert_true(reloads("", saved, size));
    compute_pipeline(SCALE_SHADER);
    assert_recorded("pipeline cached=1");
    assert_false(reloads("newer-driver", saved, size));
    assert_false(reloads("", saved, size - 1));
    assert_false(reloads("", saved, size + 1));
    assert_false(reloads("", saved, 3));
    for (size_t at = 0; at < size; at += size / 7) {
        saved[at] ^= 1;
        assert_false(reloads("", saved, size));
        saved[at] ^= 1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_barrier_has_those_of_its_stages_that_its_queue_has),
        GPU_TEST(each_queue_has_the_narrowest_family_that_can_do_its_work),
        GPU_TEST(a_submit_waits_for_the_latest_point_of_each_other_queue),
        GPU_TEST(every_queue_waits_for_a_new_textures_one_transition),
        GPU_TEST(each_load_and_store_reaches_its_own_target),
        GPU_TEST(names_and_groups_reach_the_driver),
        GPU_TEST(a_sampler_is_held_to_the_devices_limits),
        GPU_TEST(the_driver_is_asked_about_the_formats_that_lavapipe_lacks),
        GPU_TEST(a_timer_turns_ticks_that_wrap_into_nanoseconds),
        GPU_TEST(a_saved_cache_is_reloaded_unless_it_is_stale_or_damaged),
    };
    return RUN_PROFILE_TESTS(tests);
}
