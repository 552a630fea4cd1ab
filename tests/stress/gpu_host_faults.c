/* Running out of host memory anywhere in the GPU layer, with the debug layer off and on. */
#include <grebe/window.h>

#include "gpu/program.h"
#include "stress/failing_memory.h"

static uint32_t debug_bits;

static grebe_result open_own_device(void) {
    grebe_device_desc desc = {fixture_log(),         .validation = GREBE_VALIDATION_NONE,
                              .debug = debug_bits,   .view_capacity = 4,
                              .sampler_capacity = 4, .cache_pipelines = true};
    GB_TRY(grebe_device_create(&desc, &device));
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    return GREBE_OK;
}

static grebe_result present_twice(grebe_swapchain swapchain) {
    for (uint32_t size = 4; size <= 8; size += 4) {
        grebe_frame frame;
        GB_TRY(grebe_acquire(device, swapchain, size, size, &frame));
        GB_TRY(grebe_present(device, swapchain, NULL, NULL));
    }
    return GREBE_OK;
}

static grebe_result use_everything(void) {
    GB_TRY(run_program());
    grebe_swapchain swapchain;
    GB_TRY(grebe_swapchain_create(
        device, &(grebe_swapchain_desc){.window = {GREBE_WINDOW_HEADLESS}}, &swapchain));
    grebe_result result = present_twice(swapchain);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    return result;
}

static grebe_result open_and_use(void) {
    GB_TRY(open_own_device());
    return use_everything();
}

static void use_again(void) {
#ifdef __SANITIZE_ADDRESS__ /* under which the driver takes too long to compile the shaders again  \
                             */
    const uint32_t green = RGBA(0, 255, 0, 255);
    grebe_region region = {texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0)};
    view_of(region.texture, (grebe_view_desc){0});
    write_texels(region, &green, sizeof green);
    assert_picture(region, "g");
    assert_ok(grebe_texture_destroy(device, region.texture));
#else
    assert_ok(use_everything());
#endif
}

static void use_again_and_close(void) {
    if (device)
        use_again();
    close_device(NULL);
    assert_int_equal(messages.count, 0);
}

static void any_allocation_may_fail_and_the_device_still_works(void **state) {
    (void)state;
    debug_bits = GREBE_DEBUG_NONE;
    sweep_allocations(
        (sweep){"GPU layer", open_and_use, GREBE_OK, &messages, false, 40, use_again_and_close});
    debug_bits = GREBE_DEBUG_LEAKS;
    sweep_allocations((sweep){"GPU layer with the debug layer", open_and_use, GREBE_OK, &messages,
                              false, 60, use_again_and_close});
}

static grebe_result create_a_pipeline(void) {
    grebe_graphics_desc desc = flat_desc();
    grebe_pipeline pipeline;
    desc.vertex.root = desc.fragment.root = NULL; /* the check of a root has a sweep of its own */
    desc.name = "flat";
    GB_TRY(grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return grebe_pipeline_destroy(device, pipeline);
}

static void a_pipeline_may_fail_at_any_step_of_reading_or_tracing_its_shaders(void **state) {
    (void)state;
    debug_bits = GREBE_DEBUG_LEAKS;
    assert_ok(open_own_device());
    assert_ok(create_a_pipeline());
    sweep_allocations((sweep){"pipeline", create_a_pipeline, GREBE_OK, &messages, true, 100});
    assert_ok(run_program());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(any_allocation_may_fail_and_the_device_still_works),
        GPU_TEST(a_pipeline_may_fail_at_any_step_of_reading_or_tracing_its_shaders),
    };
    return finish_gpu_tests(RUN_TESTS(tests, NULL, close_device));
}
