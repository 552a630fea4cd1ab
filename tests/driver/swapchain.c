/* Swapchains when the window system or the driver misbehaves. The window system's answers are
 * changed in the swapchain's own table of functions. */
#include "gpu/vulkan/swapchain.h"

#include "driver/driver.h"
#include "gpu/frames.h"

static gb_vk_window_functions real;

static struct {
    VkResult acquired, presented;
    int times; /* how many more calls give that answer */
    int builds;
    VkExtent2D extent; /* the surface's own, if `has_extent` */
    bool has_extent;
} plan;

static VkResult fake_acquire(VkDevice owner, VkSwapchainKHR swapchain, uint64_t timeout,
                             VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    if (plan.acquired && plan.times-- > 0)
        return plan.acquired;
    return real.AcquireNextImageKHR(owner, swapchain, timeout, semaphore, fence, index);
}

static VkResult fake_present(VkQueue to, const VkPresentInfoKHR *info) {
    VkResult result = real.QueuePresentKHR(to, info);
    return plan.presented && plan.times-- > 0 ? plan.presented : result;
}

static VkResult count_build(VkDevice owner, const VkSwapchainCreateInfoKHR *info,
                            const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain) {
    plan.builds++;
    return real.CreateSwapchainKHR(owner, info, allocator, swapchain);
}

static VkResult fake_capabilities(VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                  VkSurfaceCapabilitiesKHR *capabilities) {
    VkResult result = real.GetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, surface, capabilities);
    if (plan.has_extent)
        capabilities->currentExtent = plan.extent;
    return result;
}

static grebe_swapchain faked_swapchain(void) {
    grebe_swapchain swapchain = headless_swapchain((grebe_swapchain_desc){0});
    gb_vk_swapchain *native = GB_LOOK_UP(device, swapchain, GB_KIND_SWAPCHAIN);
    assert_non_null(native);
    real = native->call;
    native->call.AcquireNextImageKHR = fake_acquire;
    native->call.QueuePresentKHR = fake_present;
    native->call.CreateSwapchainKHR = count_build;
    native->call.GetPhysicalDeviceSurfaceCapabilitiesKHR = fake_capabilities;
    memset(&plan, 0, sizeof plan);
    return swapchain;
}

static void show_frames(grebe_swapchain swapchain, int count) {
    for (int i = 0; i < count; i++)
        assert_ok(present(swapchain, begin_clearing(acquire(swapchain, 8, 8).texture, RED)));
}

static bool is_hidden(grebe_swapchain swapchain) {
    grebe_frame frame;
    assert_ok(grebe_acquire(device, swapchain, 8, 8, &frame));
    return frame.hidden;
}

static void stale_images_are_rebuilt_once_with_or_without_present_fences(void **state) {
    (void)state;
    const VkResult answers[][2] = {
        {VK_ERROR_OUT_OF_DATE_KHR, 0}, {0, VK_ERROR_OUT_OF_DATE_KHR}, {0, VK_SUBOPTIMAL_KHR}};
    assert_true(gb_vk_device_of(device)->has_present_fences);
    for (size_t i = 0; i < 2 * GB_COUNT(answers); i++) {
        gb_vk_device_of(device)->has_present_fences = i % 2;
        grebe_swapchain swapchain = faked_swapchain();
        show_frames(swapchain, 6);
        plan.acquired = answers[i / 2][0];
        plan.presented = answers[i / 2][1];
        plan.times = 1;
        show_frames(swapchain, 6);
        assert_int_equal(plan.builds, 2);
        assert_false(acquire(swapchain, 8, 8).resized);
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void images_that_are_always_suboptimal_are_kept_until_the_size_changes(void **state) {
    (void)state;
    grebe_swapchain swapchain = faked_swapchain();
    plan.presented = VK_SUBOPTIMAL_KHR;
    plan.times = INT32_MAX;
    show_frames(swapchain, 6);
    assert_int_equal(plan.builds, 1);
    plan.has_extent = true;
    plan.extent = (VkExtent2D){5, 6};
    grebe_frame frame;
    assert_ok(grebe_acquire(device, swapchain, 8, 8, &frame));
    assert_true(frame.resized && frame.width == 5 && frame.height == 6);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void a_window_that_gives_no_image_is_hidden_until_it_does(void **state) {
    (void)state;
    grebe_swapchain swapchain = faked_swapchain();
    plan.has_extent = true; /* 0x0, as Win32 has it while minimised */
    assert_true(is_hidden(swapchain));
    plan.has_extent = false;
    const VkResult answers[] = {VK_TIMEOUT, VK_ERROR_OUT_OF_DATE_KHR};
    for (size_t i = 0; i < GB_COUNT(answers); i++) {
        plan.acquired = answers[i];
        plan.times = INT32_MAX;
        assert_true(is_hidden(swapchain));
        plan.times = 0;
        show_frames(swapchain, 3);
    }
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

static void a_lost_surface_stays_lost_and_spares_the_device(void **state) {
    (void)state;
    const grebe_result lost = GREBE_ERROR_WINDOW_LOST;
    for (int at_present = 0; at_present < 2; at_present++) {
        grebe_swapchain swapchain = faked_swapchain();
        show_frames(swapchain, 3);
        *(at_present ? &plan.presented : &plan.acquired) = VK_ERROR_SURFACE_LOST_KHR;
        plan.times = 1;
        grebe_frame frame;
        if (at_present) {
            frame = acquire(swapchain, 8, 8);
            assert_refused(grebe_present(device, swapchain, NULL, NULL), lost, "swapchain.lost");
        }
        for (int i = 0; i < 2; i++)
            assert_refused(grebe_acquire(device, swapchain, 8, 8, &frame), lost, "swapchain.lost");
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
}

static void a_device_without_the_capability_refuses_a_swapchain(void **state) {
    (void)state;
    grebe_swapchain swapchain;
    device->info.capabilities.swapchains = false;
    grebe_result result = grebe_swapchain_create(
        device, &(grebe_swapchain_desc){{GREBE_WINDOW_HEADLESS}}, &swapchain);
    device->info.capabilities.swapchains = true;
    assert_refused(result, GREBE_ERROR_UNSUPPORTED, "device.capability");
}

/* Draws, resizes and drops frames, carrying on after any error. */
static void use_regardless(grebe_swapchain swapchain) {
    for (uint32_t i = 0; i < 5; i++) {
        grebe_frame frame;
        if (grebe_acquire(device, swapchain, 8 + i / 3, 8, &frame) == GREBE_OK && i % 2)
            (void)present(swapchain, begin_clearing(frame.texture, RED));
    }
}

/* The validation layer takes a failed submit for one that ran, so this goes without it. */
static void any_call_may_run_out_of_memory(void **state) {
    close_device(state);
    grebe_device_desc quiet = {fixture_log(), .validation = GREBE_VALIDATION_NONE};
    assert_ok(grebe_device_create(&quiet, &device));
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    uint32_t failures = 0;
    for (bool has_failed = true; has_failed; failures += has_failed) {
        grebe_swapchain swapchain;
        driver_fail_call(failures + 1, VK_ERROR_OUT_OF_HOST_MEMORY);
        grebe_swapchain_desc desc = {{GREBE_WINDOW_HEADLESS}};
        if (grebe_swapchain_create(device, &desc, &swapchain) == GREBE_OK)
            use_regardless(swapchain);
        if (swapchain.generation && driver_failed_function())
            show_frames(swapchain, 2);
        assert_ok(grebe_swapchain_destroy(device, swapchain));
        has_failed = driver_failed_function() != NULL;
        driver_fail_call(0, VK_SUCCESS);
        assert_true(!messages.count || messages.result == GREBE_ERROR_OUT_OF_HOST_MEMORY ||
                    strcmp(messages.id, "submit.null-list") == 0);
        messages.count = 0;
    }
    assert_true(failures > 40);
    close_device(state);
    assert_int_equal(driver_live_objects(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(stale_images_are_rebuilt_once_with_or_without_present_fences),
        GPU_TEST(images_that_are_always_suboptimal_are_kept_until_the_size_changes),
        GPU_TEST(a_window_that_gives_no_image_is_hidden_until_it_does),
        GPU_TEST(a_lost_surface_stays_lost_and_spares_the_device),
        GPU_TEST(a_device_without_the_capability_refuses_a_swapchain),
        GPU_TEST(any_call_may_run_out_of_memory),
    };
    return RUN_GPU_TESTS(tests);
}
