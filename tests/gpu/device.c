#include "gpu/shaders/sample.h"
#include "gpu/shaders/scale.h"

static void the_chosen_adapter_is_among_those_listed(void **state) {
    (void)state;
    grebe_adapter adapters[16];
    uint32_t count = 0;
    assert_ok(grebe_list_adapters(NULL, adapters, GB_COUNT(adapters), &count));
    const grebe_adapter *chosen = &grebe_query_device(device)->adapter;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found += memcmp(&adapters[i], chosen, sizeof *chosen) == 0;
    assert_true(found > 0);
    assert_string_equal(chosen->missing, "");
}

static void limits_reach_what_vulkan_guarantees(void **state) {
    (void)state;
    const grebe_limits *limits = &grebe_query_device(device)->limits;
    assert_true(limits->allocation_size > 1000 << 20);
    assert_true(limits->texture_size >= 4096 && limits->texture_size_3d >= 256);
    assert_true(limits->texture_layers >= 256 && limits->color_targets >= 4);
    assert_true(limits->workgroup_invocations >= 128 && limits->workgroup_memory >= 16384);
    assert_true(limits->workgroup_count[2] >= 65535 && limits->workgroup_size[2] >= 64);
    assert_int_equal(limits->view_capacity, 65536);
    assert_int_equal(limits->sampler_capacity, 1024);
}

static void an_impossible_device_is_refused_with_the_cause(void **state) {
    (void)state;
    grebe_device *other = device;
    grebe_device_desc desc = {.log = fixture_log(), .adapter = "no such card"};
    assert_refused(grebe_device_create(&desc, &other), GREBE_ERROR_UNSUPPORTED,
                   "device.none-capable");
    assert_contains(messages.text, grebe_query_device(device)->adapter.name);
    assert_null(other);
    desc = (grebe_device_desc){.log = fixture_log(), .view_capacity = UINT32_MAX};
    assert_refused(grebe_device_create(&desc, &other), GREBE_ERROR_LIMIT, "device.heap-capacity");
}

static void two_devices_work_side_by_side(void **state) {
    grebe_device *first = device;
    grebe_pipeline foreign = compute_pipeline(SCALE_SHADER);
    assert_int_equal(open_device(state), 0);

    grebe_pipeline own = compute_pipeline(SCALE_SHADER);
    assert_refused(grebe_pipeline_destroy(device, foreign), GREBE_ERROR_INVALID_HANDLE,
                   "handle.stale");
    grebe_memory memory = memory_with(&(float){3}, sizeof(float));
    assert_true(grebe_host_pointer(first, memory.gpu) != memory.cpu);
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, own, (Scale){memory.gpu, memory.gpu, 1, 2});
    run(commands);
    assert_true(*(float *)memory.cpu == 6);

    close_device(state);
    device = first;
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    assert_ok(grebe_pipeline_destroy(device, foreign));
}

static void a_device_closes_cleanly_in_mid_use(void **state) {
    grebe_device *first = device;
    assert_int_equal(open_device(state), 0);
    uint32_t index = 0;
    grebe_texture target =
        texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED);
    assert_ok(grebe_view_create(device, target, NULL, &index));
    assert_ok(grebe_sampler_create(device, &(grebe_sampler_desc){.min_lod = 1}, &index));
    grebe_memory memory = memory_with(NULL, 1 << 20);
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, compute_pipeline(SCALE_SHADER),
                 (Scale){memory.gpu, memory.gpu, 1 << 18, 2});
    assert_ok(submit(commands, NULL));
    assert_ok(grebe_free(device, memory.gpu));
    grebe_begin_pass(grebe_begin(queue), &(grebe_pass_desc){.colors = {{target}}});

    close_device(state);
    assert_int_equal(messages.count, 0);
    device = first;
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
}

static void provoke_core_validation(void) {
    grebe_memory memory = memory_with(NULL, 256);
    grebe_commands *commands = grebe_begin(queue);
    grebe_fill(commands, memory.gpu, 1, 64);
    grebe_copy(commands, memory.gpu + 128, memory.gpu, 64);
    grebe_discard(commands);
    assert_message("validation.SYNC-HAZARD-READ-AFTER-WRITE");
}

static void provoke_gpu_validation(void) {
    if (grebe_query_device(device)->adapter.kind != GREBE_ADAPTER_SOFTWARE)
        skip(); /* a wild pointer is not worth risking on real hardware */
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, compute_pipeline(SCALE_SHADER),
                 (Scale){memory_with(NULL, 4).gpu, 0x1230, 1, 1});
    run(commands);
    assert_contains(messages.text, "0x1230");
    messages.count = 0;

    Probe probe = {0};
    grebe_texture integers = texture_2d(GREBE_FORMAT_R32_UINT, 1, 1, 0);
    assert_ok(grebe_view_create(device, integers, NULL, &probe.view));
    sample(probe);
    assert_contains(messages.id, "validation.VUID-");
    messages.count = 0;
}

/* If the layer were missing or mute, every other test's silence would mean nothing. */
static void validation_reports_real_mistakes(void **state) {
    (void)state;
    const char *mode = getenv("GREBE_VALIDATION");
    if (!mode && UNDER_DEBUG_LAYER)
        return;
    assert_non_null(mode);
    if (strcmp(mode, "gpu") == 0)
        provoke_gpu_validation();
    else
        provoke_core_validation();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_chosen_adapter_is_among_those_listed),
        GPU_TEST(limits_reach_what_vulkan_guarantees),
        GPU_TEST(an_impossible_device_is_refused_with_the_cause),
        GPU_TEST(two_devices_work_side_by_side),
        GPU_TEST(a_device_closes_cleanly_in_mid_use),
        GPU_TEST(validation_reports_real_mistakes),
    };
    return RUN_GPU_TESTS(tests);
}
