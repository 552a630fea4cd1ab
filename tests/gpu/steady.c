/* A headless program that never waits or presents must not grow. */
#include <malloc.h>

#include "gpu/shaders/scale.h"

#ifdef __SANITIZE_ADDRESS__
enum {
    SUBMITS = 5000
};
size_t __sanitizer_get_current_allocated_bytes(void);
#define heap_bytes __sanitizer_get_current_allocated_bytes
#else
enum {
    SUBMITS = 100000
};
static size_t heap_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}
#endif

/* Each submit doubles or halves a value through memory that it frees at once. */
static void submit_many(grebe_pipeline pipeline, grebe_address value, int count) {
    for (int i = 0; i < count; i++) {
        grebe_memory middle;
        assert_ok(grebe_malloc(device, 256 + i % 4096, GREBE_MEMORY_DEVICE, &middle));
        grebe_commands *commands = grebe_begin(queue);
        record_scale(commands, pipeline, (Scale){value, middle.gpu, 1, i % 2 ? 0.5F : 2});
        grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_COPY);
        grebe_copy(commands, value, middle.gpu, sizeof(float));
        assert_ok(grebe_free(device, middle.gpu));
        assert_ok(submit(commands, NULL));
    }
}

/* Makes more lists than can be in flight, so that how many exist does not depend on timing. */
static void warm_lists(void) {
    grebe_commands *lists[80];
    for (size_t i = 0; i < GB_COUNT(lists); i++) {
        lists[i] = grebe_begin(queue);
        assert_non_null(grebe_scratch(lists[i], 16).cpu);
    }
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){lists, GB_COUNT(lists)}, NULL));
}

static void memory_stays_flat_over_many_submits(void **state) {
    (void)state;
    grebe_pipeline pipeline = compute_pipeline(SCALE_SHADER);
    grebe_memory value = memory_with(&(float){3}, sizeof(float));
    warm_lists();
    submit_many(pipeline, value.gpu, 2000);
    assert_ok(grebe_wait_idle(device));
    size_t heap_before = heap_bytes();
    grebe_budget before = grebe_query_budget(device);

    submit_many(pipeline, value.gpu, SUBMITS + 1);
    size_t heap_after = heap_bytes();
    assert_ok(grebe_wait_idle(device));
    grebe_budget after = grebe_query_budget(device);
    print_message("%d submits: heap %zu -> %zu bytes, GPU blocks %llu -> %llu bytes\n", SUBMITS,
                  heap_before, heap_after, (unsigned long long)before.reserved,
                  (unsigned long long)after.reserved);
    assert_true(*(float *)value.cpu == 6);
    assert_int_equal(after.reserved, before.reserved);
    assert_int_equal(after.allocated, before.allocated);
    assert_true(heap_after < heap_before + (1 << 20));
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(memory_stays_flat_over_many_submits)};
    return RUN_GPU_TESTS(tests);
}
