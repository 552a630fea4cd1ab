/* The allocator, the address map and deferred release together, against a plain model: memory is
 * held from its allocation until every list that was open when it was freed has ended. */
#include "gpu/fixture.h"

enum {
    HELD = 200,
    LISTS = 6,
    STEPS = 12000,
};

typedef struct held {
    grebe_memory memory; /* zero if the place is empty */
    bool is_freed;
    uint32_t waits_for; /* a bit for each open list */
    uint8_t mark;       /* its first and last byte */
} held;

typedef struct model {
    uint64_t random;
    held all[HELD];
    grebe_commands *lists[LISTS];
    uint32_t open;
    int deferred_count;
} model;

static void check_bytes(const held *one) {
    const uint8_t *bytes = one->memory.cpu;
    uint64_t last = one->memory.size - 1;
    assert_ptr_equal(grebe_host_pointer(device, one->memory.gpu), bytes);
    assert_ptr_equal(grebe_host_pointer(device, one->memory.gpu + last),
                     bytes ? bytes + last : NULL);
    assert_true(!bytes || (bytes[0] == one->mark && bytes[last] == one->mark));
}

static void allocate(model *state, held *place) {
    uint32_t bits = random_below(&state->random, 100) ? random_below(&state->random, 19) : 23;
    uint64_t size = 1 + random_below(&state->random, 1U << bits);
    uint64_t alignment = 1U << (bits % 3 ? 4 : random_below(&state->random, 19));
    grebe_memory_kind kind = random_below(&state->random, 3);
    grebe_memory memory;
    assert_ok(grebe_malloc_aligned(device, size, alignment, kind, &memory));
    assert_true(memory.gpu % alignment == 0 && memory.size == size);
    assert_true((memory.cpu == NULL) == (kind == GREBE_MEMORY_DEVICE));
    for (const held *other = state->all; other < state->all + HELD; other++)
        assert_true(memory.gpu >= other->memory.gpu + other->memory.size ||
                    other->memory.gpu >= memory.gpu + size);
    *place = (held){memory, .mark = (uint8_t)random_next(&state->random)};
    if (memory.cpu)
        ((uint8_t *)memory.cpu)[0] = ((uint8_t *)memory.cpu)[size - 1] = place->mark;
}

static void change_memory(model *state) {
    held *one = &state->all[random_below(&state->random, HELD)];
    if (!one->memory.gpu) {
        allocate(state, one);
        return;
    }
    check_bytes(one);
    if (one->is_freed)
        return;
    assert_ok(grebe_free(device, one->memory.gpu));
    one->is_freed = true;
    one->waits_for = state->open;
    state->deferred_count += state->open != 0;
    if (!one->waits_for)
        *one = (held){0};
}

/* A list that is submitted first changes the mark of something that it keeps from being reused. */
static void end_list(model *state, uint32_t number) {
    grebe_commands *commands = state->lists[number];
    held *one = &state->all[random_below(&state->random, HELD)];
    if (one->memory.cpu && (!one->is_freed || one->waits_for >> number & 1)) {
        grebe_fill(commands, one->memory.gpu, ++one->mark, one->memory.size);
        assert_ok(
            grebe_wait(device, submit_to(number % 3, commands, (grebe_point){0}), GREBE_FOREVER));
        if (!one->is_freed || one->waits_for != 1U << number)
            check_bytes(one);
    } else {
        grebe_discard(commands);
    }
    for (one = state->all; one < state->all + HELD; one++) {
        one->waits_for &= ~(1U << number);
        if (one->is_freed && !one->waits_for)
            *one = (held){0};
    }
}

static void change_lists(model *state) {
    uint32_t number = random_below(&state->random, LISTS);
    if (state->open >> number & 1)
        end_list(state, number);
    else
        state->lists[number] = grebe_begin(grebe_device_queue(device, number % 3));
    state->open ^= 1U << number;
}

/* Too little means that something was released early, and too much that it was kept. A list keeps
 * at most one chunk of scratch, for the ragged end of a fill. */
static void check_budget(const model *state) {
    uint64_t least = 0;
    uint64_t most = (uint64_t)LISTS * (64 << 10);
    for (const held *one = state->all; one < state->all + HELD; one++) {
        least += one->memory.size;
        most += one->memory.size + GB_MIN(one->memory.size, 128 << 10) / 32 + 32;
    }
    assert_uint_in_range(grebe_query_budget(device).allocated, least, most);
}

static void run_model(uint64_t seed, uint32_t debug) {
    assert_ok(grebe_device_create(&(grebe_device_desc){fixture_log(), .debug = debug}, &device));
    model state = {seed};
    for (int step = 0; step < STEPS; step++) {
        if (random_below(&state.random, 8))
            change_memory(&state);
        else
            change_lists(&state);
        check_budget(&state);
    }
    assert_true(state.deferred_count > STEPS / 10);
    close_device(NULL);
}

static void memory_is_held_exactly_as_long_as_a_list_may_use_it(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++)
        run_model(seed, GREBE_DEBUG_NONE);
}

static void the_debug_layer_keeps_the_same_promises_and_raises_no_alarm(void **state) {
    (void)state;
    run_model(4, GREBE_DEBUG_CHECKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(memory_is_held_exactly_as_long_as_a_list_may_use_it),
        GPU_TEST(the_debug_layer_keeps_the_same_promises_and_raises_no_alarm),
    };
    return finish_gpu_tests(RUN_TESTS(tests, NULL, close_device));
}
