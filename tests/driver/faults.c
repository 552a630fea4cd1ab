/* Each fallible call of one program fails in turn. That must give an error, leak nothing, and leave
 * a device that works or, if it is lost, closes. */
#include "base/log.h"
#include "driver/profile.h"
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"

typedef struct scene {
    grebe_memory upload, local, readback;
    grebe_texture target;
    grebe_pipeline compute, graphics;
    uint32_t view, sampler;
    grebe_timer timer;
} scene;

static grebe_result build(scene *all) {
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_UPLOAD, &all->upload));
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_DEVICE, &all->local));
    GB_TRY(grebe_malloc(device, 16, GREBE_MEMORY_READBACK, &all->readback));
    grebe_texture_desc target = {.format = GREBE_FORMAT_RGBA8_UNORM,
                                 2,
                                 2,
                                 .mip_count = 2,
                                 .usage = GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED,
                                 .name = "target"};
    GB_TRY(grebe_texture_create(device, &target, &all->target));
    GB_TRY(grebe_view_create(device, all->target, NULL, &all->view));
    GB_TRY(grebe_sampler_create(device, &(grebe_sampler_desc){.min_lod = 1}, &all->sampler));
    GB_TRY(
        grebe_compute_pipeline_create(device, &(grebe_compute_desc){SCALE_SHADER}, &all->compute));
    grebe_graphics_desc graphics = flat_desc();
    GB_TRY(grebe_graphics_pipeline_create(device, &graphics, &all->graphics));
    GB_TRY(grebe_pipeline_cache_save(device, NULL, &(size_t){0}));
    return grebe_timer_create(device, &all->timer);
}

static void record_frame(grebe_commands *commands, const scene *all) {
    grebe_begin_timer(commands, all->timer);
    record_scale(commands, all->compute, (Scale){all->local.gpu, all->readback.gpu, 1, 2});
    grebe_begin_pass(commands, &(grebe_pass_desc){{{all->target}}});
    grebe_set_pipeline(commands, all->graphics);
    paint(commands, whole_target(commands), 0, GREEN);
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_COPY);
    grebe_generate_mips(commands, all->target);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_copy_from_texture(commands, all->readback.gpu + 4, 0, &(grebe_region){all->target, 1});
    grebe_end_timer(commands, all->timer);
}

static grebe_result draw(const scene *all) {
    grebe_queue *copies = grebe_device_queue(device, GREBE_QUEUE_COPY);
    grebe_point point;
    *(float *)all->upload.cpu = 21;
    memset(all->readback.cpu, 0, all->readback.size);
    grebe_commands *commands = grebe_begin(copies);
    if (!commands)
        return messages.result;
    grebe_copy(commands, all->local.gpu, all->upload.gpu, sizeof(float));
    GB_TRY(grebe_submit(copies, &(grebe_submit_desc){&commands, 1}, &point));

    commands = grebe_begin(queue);
    if (!commands)
        return messages.result;
    record_frame(commands, all);
    grebe_point done;
    GB_TRY(grebe_submit(queue, &(grebe_submit_desc){&commands, 1, &point, 1}, &done));
    GB_TRY(grebe_wait(device, done, GREBE_FOREVER));
    GB_TRY(grebe_timer_read(device, all->timer, &(uint64_t){0}));
    assert_true(*(float *)all->readback.cpu == 42);
    assert_int_equal(((uint32_t *)all->readback.cpu)[1], RGBA(0, 255, 0, 255));
    return GREBE_OK;
}

/* What was not created is null, which destroying ignores. */
static grebe_result run_program(void) {
    scene all = {0};
    grebe_result result = build(&all);
    if (result == GREBE_OK)
        result = draw(&all);
    assert_ok(grebe_free(device, all.upload.gpu));
    assert_ok(grebe_free(device, all.local.gpu));
    assert_ok(grebe_free(device, all.readback.gpu));
    assert_ok(grebe_view_destroy(device, all.view));
    assert_ok(grebe_texture_destroy(device, all.target));
    assert_ok(grebe_sampler_destroy(device, all.sampler));
    assert_ok(grebe_pipeline_destroy(device, all.compute));
    assert_ok(grebe_pipeline_destroy(device, all.graphics));
    assert_ok(grebe_timer_destroy(device, all.timer));
    return result;
}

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
    grebe_result result = try_profile(
        "discrete,non-coherent,queue-families",
        (grebe_device_desc){.validation = GREBE_VALIDATION_NONE, .cache_pipelines = true});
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
