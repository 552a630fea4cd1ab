/* Memory on a discrete GPU: where each kind goes, running out, and caches. */
#include "driver/profile.h"
#include "gpu/shaders/scale.h"

enum {
    MIB = 1 << 20
};

static grebe_memory allocate(uint64_t size, grebe_memory_kind kind) {
    grebe_memory memory;
    assert_ok(grebe_malloc(device, size, kind, &memory));
    return memory;
}

static void each_kind_goes_to_its_type_of_memory(void **state) {
    (void)state;
    for (int is_mappable = 0; is_mappable < 2; is_mappable++) {
        open_profile(is_mappable ? "discrete,mappable" : "discrete");
        allocate(1, GREBE_MEMORY_UPLOAD);
        allocate(1, GREBE_MEMORY_DEVICE);
        allocate(1, GREBE_MEMORY_READBACK);
        texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0);
        const char *line = driver_record();
        const int types[] = {is_mappable ? DRIVER_MAPPABLE_TYPE : DRIVER_UNCACHED_TYPE,
                             DRIVER_DEVICE_TYPE, DRIVER_CACHED_TYPE, DRIVER_DEVICE_TYPE};
        for (size_t i = 0; i < GB_COUNT(types); i++) {
            line = strstr(line, "allocate type=");
            assert_non_null(line);
            line += strlen("allocate type=");
            assert_int_equal(*line - '0', types[i]);
        }
    }
}

static void uploads_move_to_system_memory_before_mappable_memory_is_full(void **state) {
    (void)state;
    /* The driver's own budget is three quarters of a heap; without one, Grebe takes four fifths. */
    for (int has_budget = 0; has_budget < 2; has_budget++) {
        open_profile(has_budget ? "discrete,mappable,small-heaps"
                                : "discrete,mappable,small-heaps,no-options");
        for (int i = 0; i < 24; i++)
            allocate(MIB, GREBE_MEMORY_UPLOAD);
        assert_recorded("allocate type=%d", DRIVER_UNCACHED_TYPE);
        grebe_budget budget = grebe_query_budget(device);
        assert_int_equal(budget.device_used, 12 * MIB);
        assert_int_equal(budget.device_budget,
                         has_budget ? (DRIVER_SMALL_HEAP + DRIVER_MAPPABLE_HEAP) / 4 * 3
                                    : DRIVER_SMALL_HEAP / 5 * 4 + DRIVER_MAPPABLE_HEAP / 5 * 4);
    }
}

static void a_heap_is_used_nearly_to_its_end_and_again_after_that(void **state) {
    (void)state;
    open_profile("discrete,small-heaps,strict-alignment");
    const grebe_result full = GREBE_ERROR_OUT_OF_DEVICE_MEMORY;
    const grebe_texture_desc large = {.format = GREBE_FORMAT_RGBA8_UNORM, 2048, 4096};
    grebe_memory held[DRIVER_SMALL_HEAP / (MIB / 8)];
    size_t count = 0;
    while (grebe_malloc(device, MIB / 8, GREBE_MEMORY_DEVICE, &held[count]) == GREBE_OK)
        count++;
    assert_int_equal(messages.result, full);
    assert_message("memory.exhausted");
    assert_true(count > GB_COUNT(held) * 9 / 10);
    assert_refused(grebe_texture_create(device, &large, &(grebe_texture){0}), full,
                   "memory.exhausted");

    /* What work in flight still holds is waited for, and empty blocks go to another class. */
    grebe_commands *commands = grebe_begin(queue);
    for (size_t i = 0; i < count; i++) {
        grebe_fill(commands, held[i].gpu, 1, held[i].size);
        assert_ok(grebe_free(device, held[i].gpu));
    }
    assert_ok(submit(commands, NULL));
    assert_ok(grebe_texture_destroy(device, texture_of(large)));
    allocate(DRIVER_SMALL_HEAP - MIB, GREBE_MEMORY_DEVICE);
    assert_refused(grebe_malloc(device, DRIVER_SMALL_HEAP, GREBE_MEMORY_DEVICE, held),
                   GREBE_ERROR_LIMIT, "malloc.too-large");
}

static void more_objects_fit_than_the_driver_has_allocations(void **state) {
    (void)state;
    open_profile("discrete,few-allocations");
    for (int i = 0; i < 5000; i++) {
        allocate(16 << 10, GREBE_MEMORY_DEVICE);
        texture_2d(GREBE_FORMAT_R8_UNORM, 16, 16, 0);
    }
    assert_true(count_recorded("allocate type=1") < 20);
}

static void host_pointers_are_not_gpu_addresses(void **state) {
    (void)state;
    open_profile("distinct-addresses");
    grebe_memory memory = memory_with(&(float){4}, sizeof(float));
    grebe_commands *commands = grebe_begin(queue);
    grebe_memory scratch = grebe_scratch(commands, 4);
    assert_true((uintptr_t)memory.cpu != memory.gpu && (uintptr_t)scratch.cpu != scratch.gpu);
    record_scale(commands, compute_pipeline(SCALE_SHADER), (Scale){memory.gpu, memory.gpu, 1, 3});
    run(commands);
    assert_true(*(float *)grebe_host_pointer(device, memory.gpu) == 12);
    assert_list_fails("address.not-allocated", grebe_fill(commands, (uintptr_t)memory.cpu, 0, 4));
}

static void a_cache_that_is_not_coherent_loses_nobodys_writes(void **state) {
    (void)state;
    open_profile("discrete,non-coherent,strict-alignment");
    grebe_memory computed = memory_with(&(float){4}, sizeof(float));
    grebe_memory beside = memory_with(NULL, sizeof(float));
    assert_true(computed.gpu / 256 != beside.gpu / 256);
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, compute_pipeline(SCALE_SHADER),
                 (Scale){computed.gpu, computed.gpu, 1, 3});
    grebe_point done;
    assert_ok(submit(commands, &done));
    assert_int_equal(count_recorded("invalidate"), 0);
    *(float *)beside.cpu = 5;
    assert_true(*(float *)computed.cpu == 4);
    assert_ok(grebe_wait(device, done, GREBE_FOREVER));
    assert_true(*(float *)computed.cpu == 12 && *(float *)beside.cpu == 5);
}

static void coherent_memory_is_never_flushed(void **state) {
    (void)state;
    open_profile("discrete");
    memory_with(NULL, 4);
    run(grebe_begin(queue));
    assert_int_equal(count_recorded("flush") + count_recorded("invalidate"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_kind_goes_to_its_type_of_memory),
        GPU_TEST(uploads_move_to_system_memory_before_mappable_memory_is_full),
        GPU_TEST(a_heap_is_used_nearly_to_its_end_and_again_after_that),
        GPU_TEST(more_objects_fit_than_the_driver_has_allocations),
        GPU_TEST(host_pointers_are_not_gpu_addresses),
        GPU_TEST(a_cache_that_is_not_coherent_loses_nobodys_writes),
        GPU_TEST(coherent_memory_is_never_flushed),
    };
    return RUN_PROFILE_TESTS(tests);
}
