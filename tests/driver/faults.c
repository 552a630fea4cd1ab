/* Each fallible call of one program fails in turn. That must give an error, leak nothing, and leave
 * a device that works or, if it is lost, closes. */
#include "driver/profile.h"
#include "gpu/program.h"

/* Whether Grebe gets by without a call, or tries it again. */
static bool is_absorbed(const char *function, VkResult error) {
    return strstr("SetDebugUtilsObjectNameEXT DeviceWaitIdle", function) ||
           (error == VK_ERROR_OUT_OF_DEVICE_MEMORY &&
            strstr("CreateBuffer AllocateMemory BindBufferMemory MapMemory", function));
}

static void check_report(const char *function, VkResult error, grebe_result expected,
                         grebe_result result) {
    bool is_lost = error == VK_ERROR_DEVICE_LOST;
    if (is_absorbed(function, error)) {
        assert_true(result == GREBE_OK && messages.count == 0);
        return;
    }
    /* A submit that has reached the driver cannot fail for a look at how far the queue is. */
    bool may_pass = !is_lost && strstr("GetSemaphoreCounterValue GetQueryPoolResults", function);
    if ((result != expected && !(may_pass && result == GREBE_OK)) || messages.result != expected ||
        messages.count < 1 || (messages.count > 1 && !is_lost))
        fail_msg("after vk%s failed, the result is '%s' with %d messages, the last: %s", function,
                 grebe_result_name(result), messages.count, messages.text);
    assert_string_equal(messages.id, is_lost ? "device.lost" : "driver.failed");
}

/* Returns false once the program makes fewer than n calls. The validation layer is left out,
 * because it takes a failed submit for one that ran. */
static bool fail_call(uint32_t n, VkResult error, grebe_result expected) {
    driver_fail_call(n, error);
    grebe_result result = try_profile("discrete,non-coherent,queue-families",
                                      (grebe_device_desc){.validation = GREBE_VALIDATION_NONE,
                                                          .view_capacity = 16,
                                                          .cache_pipelines = true});
    if (result == GREBE_OK) {
        /* The loader goes on without a driver that fails it, or asks again. */
        bool failed_already = driver_failed_function();
        result = run_program();
        if (failed_already)
            assert_true(result == GREBE_OK && messages.count == 0);
        else if (driver_failed_function())
            check_report(driver_failed_function(), error, expected, result);
        if (driver_failed_function() && error != VK_ERROR_DEVICE_LOST)
            assert_ok(run_program());
        close_device(NULL);
        assert_true(error == VK_ERROR_DEVICE_LOST || count_recorded("wait-idle"));
    } else {
        assert_true(!device && messages.count == 1 && messages.result == result);
    }
    messages.count = 0;
    assert_int_equal(driver_live_objects(), 0);
    return driver_failed_function();
}

static void sweep(VkResult error, grebe_result expected, uint32_t least) {
    uint32_t count = 0;
    while (fail_call(count + 1, error, expected))
        count++;
    driver_fail_call(0, VK_SUCCESS);
    print_message("%u calls failed with '%s'\n", count, grebe_result_name(expected));
    assert_true(count >= least);
}

static void any_call_may_run_out_of_host_memory(void **state) {
    (void)state;
    sweep(VK_ERROR_OUT_OF_HOST_MEMORY, GREBE_ERROR_OUT_OF_HOST_MEMORY, 70);
}

static void any_call_may_run_out_of_device_memory(void **state) {
    (void)state;
    sweep(VK_ERROR_OUT_OF_DEVICE_MEMORY, GREBE_ERROR_OUT_OF_DEVICE_MEMORY, 70);
}

static void the_device_may_be_lost_at_any_submit_or_wait(void **state) {
    (void)state;
    sweep(VK_ERROR_DEVICE_LOST, GREBE_ERROR_DEVICE_LOST, 8);
}

/* The first submit needs scratch memory, for the texel of index 0. */
static void a_first_submit_with_no_memory_left_gives_one_message(void **state) {
    (void)state;
    open_profile("small-heaps");
    view_of(texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0), (grebe_view_desc){0});
    while (grebe_malloc(device, 1 << 16, GREBE_MEMORY_DEVICE, &(grebe_memory){0}) == GREBE_OK)
        continue;
    assert_message("memory.exhausted");
    assert_refused(submit(grebe_begin(queue), NULL), GREBE_ERROR_OUT_OF_DEVICE_MEMORY,
                   "memory.exhausted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(any_call_may_run_out_of_host_memory),
        GPU_TEST(any_call_may_run_out_of_device_memory),
        GPU_TEST(the_device_may_be_lost_at_any_submit_or_wait),
        GPU_TEST(a_first_submit_with_no_memory_left_gives_one_message),
    };
    return RUN_PROFILE_TESTS(tests);
}
