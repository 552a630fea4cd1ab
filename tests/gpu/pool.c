/* The suballocator, the address map and the choice of adapter, which need no GPU. */
#include "support/test.h"

#include "gpu/adapter.h"
#include "gpu/address_map.h"
#include "gpu/handles.h"
#include "gpu/pool.h"

enum {
    BASE = 1 << 20,
    GRANULES = 1 << 14,
    SIZE = GRANULES * GB_POOL_GRANULE
};

static gb_span *take(gb_pool *pool, uint64_t size, uint64_t alignment) {
    gb_span *parked = gb_pool_unpark(pool, size, alignment);
    if (parked)
        return parked;
    assert_true(gb_pool_reserve(pool));
    if (!gb_pool_find(pool, size, alignment))
        gb_pool_unpark_all(pool);
    gb_span *room = gb_pool_find(pool, size, alignment);
    return room ? gb_pool_take(pool, room, size, alignment) : NULL;
}

static void mark(bool *taken, const gb_span *span, bool value) {
    assert_true(span->address >= BASE && span->address + span->size <= BASE + SIZE);
    for (uint64_t at = span->address; at < span->address + span->size; at += GB_POOL_GRANULE) {
        assert_true(taken[(at - BASE) / GB_POOL_GRANULE] != value);
        taken[(at - BASE) / GB_POOL_GRANULE] = value;
    }
}

static uint64_t longest_hole(const bool *taken) {
    uint64_t longest = 0;
    for (uint64_t i = 0, run = 0; i < GRANULES; i++) {
        run = taken[i] ? 0 : run + GB_POOL_GRANULE;
        longest = GB_MAX(longest, run);
    }
    return longest;
}

static void spans_never_overlap_and_always_coalesce(void **state) {
    (void)state;
    static gb_pool pool;
    static bool taken[GRANULES];
    gb_span *live[300] = {0};
    uint64_t random = 1;
    int refusals = 0;
    assert_true(gb_pool_reserve(&pool));
    gb_pool_add(&pool, NULL, BASE, SIZE);
    for (int step = 0; step < 50000; step++) {
        gb_span **slot = &live[random_below(&random, GB_COUNT(live))];
        if (*slot) {
            mark(taken, *slot, false);
            if (step % 2 || !gb_pool_park(&pool, *slot))
                gb_pool_give(&pool, *slot);
            *slot = NULL;
            continue;
        }
        uint64_t size = gb_pool_round(1 + random_below(&random, 32U << random_below(&random, 10)));
        uint64_t alignment = 16U << random_below(&random, 6);
        *slot = take(&pool, size, alignment);
        if (*slot) {
            assert_int_equal((*slot)->size, size);
            assert_int_equal((*slot)->address % alignment, 0);
            mark(taken, *slot, true);
        } else { /* only if no hole is clearly large enough */
            assert_true(longest_hole(taken) < (size + alignment) * 17 / 16);
            refusals++;
        }
    }
    assert_true(refusals > 0);
    for (size_t i = 0; i < GB_COUNT(live); i++)
        if (live[i])
            gb_pool_give(&pool, live[i]);
    gb_span *whole = take(&pool, SIZE, 16);
    assert_non_null(whole);
    gb_pool_finish(&pool);
}

static void rounding_wastes_little_and_gives_each_bin_one_size(void **state) {
    (void)state;
    uint64_t sizes[GB_POOL_PARKING_BINS] = {0};
    for (uint64_t size = 1; size <= GB_POOL_LARGEST_PARKED; size++) {
        uint64_t rounded = gb_pool_round(size);
        unsigned bin = gb_pool_bin(rounded);
        assert_true(rounded >= size && rounded - size < GB_MAX(GB_POOL_GRANULE, size / 32 + 1));
        assert_true(bin < GB_POOL_PARKING_BINS && (!sizes[bin] || sizes[bin] == rounded));
        sizes[bin] = rounded;
    }
}

static void the_address_map_covers_all_64_bits(void **state) {
    (void)state;
    static gb_address_map map;
    const uint64_t starts[] = {GB_PAGE_SIZE, (1ULL << 28) - GB_PAGE_SIZE,
                               (1ULL << 40) - GB_PAGE_SIZE, (1ULL << 52) - GB_PAGE_SIZE,
                               0ULL - 4 * GB_PAGE_SIZE};
    const uint64_t size = 2 * GB_PAGE_SIZE + 100;
    char blocks[GB_COUNT(starts)];
    for (size_t i = 0; i < GB_COUNT(starts); i++)
        assert_true(gb_address_map_set(&map, starts[i], starts[i] + size, (void *)&blocks[i]));
    for (size_t i = 0; i < GB_COUNT(starts); i++) {
        assert_null(gb_address_map_get(&map, starts[i] - 1));
        assert_ptr_equal(gb_address_map_get(&map, starts[i]), &blocks[i]);
        assert_ptr_equal(gb_address_map_get(&map, starts[i] + size - 1), &blocks[i]);
        assert_null(gb_address_map_get(&map, starts[i] + 3 * GB_PAGE_SIZE));
        assert_true(gb_address_map_set(&map, starts[i], starts[i] + size, NULL));
        assert_null(gb_address_map_get(&map, starts[i] + size - 1));
    }
    gb_address_map_finish(&map);
}

static void the_table_of_handles_says_when_it_is_full(void **state) {
    (void)state;
    static gb_handles handles;
    captured messages;
    const grebe_log *log = capture(&messages);
    gb_object object = {0};
    while (gb_handles_add(&handles, log, &object) == GREBE_OK)
        continue;
    assert_string_equal(messages.id, "handle.limit");
    assert_int_equal(object.slot + 1, GB_SLOT_PAGES * GB_SLOTS_PER_PAGE);
    gb_handles_recycle(&handles, &object);
    assert_int_equal(gb_handles_add(&handles, log, &object), GREBE_OK);
    gb_handles_finish(&handles);
}

static const grebe_adapter adapters[] = {
    {"Soft", "", GREBE_ADAPTER_SOFTWARE, ""},
    {"Old Card", "", GREBE_ADAPTER_DISCRETE, "bufferDeviceAddress"},
    {"Built In", "", GREBE_ADAPTER_INTEGRATED, ""},
    {"New Card", "", GREBE_ADAPTER_DISCRETE, ""},
};

static uint32_t choose(grebe_device_desc desc, uint32_t count) {
    uint32_t chosen = UINT32_MAX;
    assert_int_equal(gb_choose_adapter(&desc, adapters, count, &chosen), GREBE_OK);
    return chosen;
}

static void the_fastest_capable_adapter_is_chosen(void **state) {
    (void)state;
    assert_int_equal(choose((grebe_device_desc){0}, 4), 3);
    assert_int_equal(choose((grebe_device_desc){0}, 3), 2);
    assert_int_equal(choose((grebe_device_desc){0}, 2), 0);
    assert_int_equal(choose((grebe_device_desc){.prefer_low_power = true}, 4), 2);
    assert_int_equal(choose((grebe_device_desc){.adapter = "t in"}, 4), 2);
    assert_int_equal(choose((grebe_device_desc){.adapter = "#0"}, 4), 0);
}

static void a_refused_adapter_is_named_with_what_it_lacks(void **state) {
    (void)state;
    captured messages;
    grebe_device_desc desc = {.log = *capture(&messages), .adapter = "old"};
    uint32_t chosen = 0;
    assert_int_equal(gb_choose_adapter(&desc, adapters, 4, &chosen), GREBE_ERROR_UNSUPPORTED);
    assert_contains(messages.text, "#1 Old Card lacks bufferDeviceAddress");
    assert_contains(messages.text, "#3 New Card does not match 'old'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_never_overlap_and_always_coalesce),
        cmocka_unit_test(rounding_wastes_little_and_gives_each_bin_one_size),
        cmocka_unit_test(the_address_map_covers_all_64_bits),
        cmocka_unit_test(the_table_of_handles_says_when_it_is_full),
        cmocka_unit_test(the_fastest_capable_adapter_is_chosen),
        cmocka_unit_test(a_refused_adapter_is_named_with_what_it_lacks),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
