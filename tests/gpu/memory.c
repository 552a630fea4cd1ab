#include "gpu/fixture.h"

static grebe_memory allocate(uint64_t size, grebe_memory_kind kind) {
    grebe_memory memory;
    assert_ok(grebe_malloc(device, size, kind, &memory));
    assert_int_equal(memory.size, size);
    assert_int_equal(memory.gpu % 16, 0);
    return memory;
}

static void bytes_travel_through_all_three_kinds(void **state) {
    (void)state;
    const uint64_t sizes[] = {1, 1001, (9 << 20) + 3};
    uint64_t random = 2;
    for (size_t i = 0; i < GB_COUNT(sizes); i++) {
        uint64_t size = sizes[i];
        grebe_memory upload = allocate(size, GREBE_MEMORY_UPLOAD);
        grebe_memory local = allocate(size, GREBE_MEMORY_DEVICE);
        grebe_memory readback = allocate(size, GREBE_MEMORY_READBACK);
        assert_null(local.cpu);
        uint8_t *bytes = test_malloc(size);
        for (uint64_t at = 0; at < size; at++)
            bytes[at] = (uint8_t)random_next(&random);
        memcpy(upload.cpu, bytes, size);

        grebe_commands *commands = grebe_begin(queue);
        grebe_copy(commands, local.gpu, upload.gpu, size);
        grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
        grebe_copy(commands, readback.gpu, local.gpu, size);
        run(commands);
        assert_true(memcmp(readback.cpu, bytes, size) == 0);
        test_free(bytes);
        assert_ok(grebe_free(device, upload.gpu));
        assert_ok(grebe_free(device, local.gpu));
        assert_ok(grebe_free(device, readback.gpu));
    }
}

static void fill_and_copy_touch_exactly_their_bytes(void **state) {
    (void)state;
    for (uint32_t start = 0; start < 5; start++) {
        for (uint32_t size = 0; size < 11; size++) {
            uint8_t expected[48] = {0};
            memset(expected + start, 0xab, size);
            memset(expected + 23, 0xab, size);
            grebe_memory memory = memory_with(NULL, sizeof expected);
            grebe_commands *commands = grebe_begin(queue);
            grebe_fill(commands, memory.gpu + start, 0xab, size);
            grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
            grebe_copy(commands, memory.gpu + 23, memory.gpu + start, size);
            run(commands);
            assert_memory_equal(memory.cpu, expected, sizeof expected);
            assert_ok(grebe_free(device, memory.gpu));
        }
    }
}

static void interior_addresses_map_to_host_pointers(void **state) {
    (void)state;
    grebe_memory upload = allocate(5 << 20, GREBE_MEMORY_UPLOAD);
    grebe_memory local = allocate(100, GREBE_MEMORY_DEVICE);
    for (uint64_t offset = 0; offset < upload.size; offset += 65521)
        assert_ptr_equal(grebe_host_pointer(device, upload.gpu + offset),
                         (char *)upload.cpu + offset);
    assert_ptr_equal(grebe_host_pointer(device, upload.gpu + upload.size - 1),
                     (char *)upload.cpu + upload.size - 1);
    assert_null(grebe_host_pointer(device, local.gpu + 5));
    assert_null(grebe_host_pointer(device, 0));
    assert_null(grebe_host_pointer(device, UINT64_MAX));
    assert_ok(grebe_free(device, upload.gpu));
    assert_ok(grebe_free(device, local.gpu));
}

static void any_power_of_two_alignment_is_met(void **state) {
    (void)state;
    for (uint64_t alignment = 1; alignment <= 16 << 20; alignment *= 2) {
        grebe_memory before = allocate(24, GREBE_MEMORY_UPLOAD);
        grebe_memory memory;
        assert_ok(grebe_malloc_aligned(device, 5000, alignment, GREBE_MEMORY_UPLOAD, &memory));
        assert_int_equal(memory.gpu % alignment, 0);
        assert_ptr_equal(grebe_host_pointer(device, memory.gpu + 4999), (char *)memory.cpu + 4999);
        assert_ok(grebe_free(device, memory.gpu));
        assert_ok(grebe_free(device, before.gpu));
    }
}

static void many_allocations_keep_their_bytes_and_give_memory_back(void **state) {
    (void)state;
    enum {
        COUNT = 20000
    };
    static grebe_memory live[COUNT];
    uint64_t random = 3;
    grebe_budget before = grebe_query_budget(device);
    for (int step = 0; step < 3 * COUNT; step++) {
        uint32_t i = step < COUNT ? (uint32_t)step : random_below(&random, COUNT);
        assert_ok(grebe_free(device, live[i].gpu));
        live[i] = allocate(1 + random_below(&random, 8000), GREBE_MEMORY_READBACK);
        memset(live[i].cpu, (int)(i % 251), live[i].size);
    }
    grebe_budget full = grebe_query_budget(device);
    uint64_t total = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint8_t *bytes = live[i].cpu;
        assert_true(bytes[0] == i % 251 && bytes[live[i].size - 1] == i % 251);
        total += live[i].size;
        assert_ok(grebe_free(device, live[i].gpu));
    }
    assert_true(full.allocated - before.allocated >= total);
    assert_true(full.reserved - before.reserved < total * 7 / 4);
    assert_true(full.device_budget > 0);
    grebe_budget after = grebe_query_budget(device);
    assert_int_equal(after.allocated, before.allocated);
    assert_true(UNDER_DEBUG_LAYER || after.reserved - before.reserved < total / 2);
}

static void scratch_of_any_size_holds_its_bytes_until_the_list_has_run(void **state) {
    (void)state;
    const uint32_t sizes[] = {1, 65535, 3, 70000, 4 << 20, 100, (4 << 20) + 1, 16, 300000};
    grebe_memory ends = memory_with(NULL, GB_COUNT(sizes));
    for (int use = 1; use <= 3; use++) {
        grebe_commands *commands = grebe_begin(queue);
        assert_true(grebe_scratch(commands, 0).gpu != 0);
        for (size_t i = 0; i < GB_COUNT(sizes); i++) {
            grebe_memory scratch = grebe_scratch(commands, sizes[(i * use) % GB_COUNT(sizes)]);
            assert_int_equal(scratch.gpu % 16, 0);
            assert_ptr_equal(grebe_host_pointer(device, scratch.gpu), scratch.cpu);
            memset(scratch.cpu, use * 16 + (int)i, scratch.size);
            grebe_copy(commands, ends.gpu + i, scratch.gpu + scratch.size - 1, 1);
        }
        run(commands);
        for (size_t i = 0; i < GB_COUNT(sizes); i++)
            assert_int_equal(((uint8_t *)ends.cpu)[i], use * 16 + i);
    }
}

static void bad_requests_name_their_cause(void **state) {
    (void)state;
    const grebe_memory_kind kind = GREBE_MEMORY_UPLOAD;
    const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;
    grebe_memory memory = {1, &memory, 1};
    assert_refused(grebe_malloc(device, 0, kind, &memory), invalid, "malloc.zero-size");
    assert_true(!memory.gpu && !memory.cpu && !memory.size);
    assert_refused(grebe_malloc(device, UINT64_MAX, kind, &memory), GREBE_ERROR_LIMIT,
                   "malloc.too-large");
    assert_refused(grebe_malloc(device, 1ULL << 50, kind, &memory), GREBE_ERROR_LIMIT,
                   "malloc.too-large");
    assert_refused(grebe_malloc_aligned(device, 1, 1ULL << 63, kind, &memory), GREBE_ERROR_LIMIT,
                   "malloc.too-large");
    assert_refused(grebe_malloc_aligned(device, 1, 48, kind, &memory), invalid, "malloc.alignment");
    assert_refused(grebe_malloc(device, 1, (grebe_memory_kind)3, &memory), invalid, "malloc.kind");
    assert_refused(grebe_malloc(device, 1, kind, NULL), invalid, "argument.null");

    memory = allocate(64, kind);
    assert_refused(grebe_free(device, memory.gpu + 16), invalid, "free.not-allocated");
    assert_ok(grebe_free(device, memory.gpu));
    assert_refused(grebe_free(device, memory.gpu), invalid,
                   UNDER_DEBUG_LAYER ? "free.twice" : "free.not-allocated");

    grebe_commands *commands = grebe_begin(queue);
    assert_null(grebe_scratch(commands, UINT64_MAX).cpu);
    assert_refused(submit(commands, NULL), GREBE_ERROR_LIMIT, "scratch.too-large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(bytes_travel_through_all_three_kinds),
        GPU_TEST(fill_and_copy_touch_exactly_their_bytes),
        GPU_TEST(interior_addresses_map_to_host_pointers),
        GPU_TEST(any_power_of_two_alignment_is_met),
        GPU_TEST(many_allocations_keep_their_bytes_and_give_memory_back),
        GPU_TEST(scratch_of_any_size_holds_its_bytes_until_the_list_has_run),
        GPU_TEST(bad_requests_name_their_cause),
    };
    return RUN_GPU_TESTS(tests);
}
