#include "constants.comp.h"
#include "gpu/shaders/scale.h"
#include "list.comp.h"

enum {
    COUNT = 1000
};

static grebe_memory counting_floats(void) {
    float values[COUNT + 1];
    for (int i = 0; i <= COUNT; i++)
        values[i] = (float)i;
    return memory_with(values, sizeof values);
}

static void assert_scaled(grebe_memory memory, float factor) {
    const float *values = memory.cpu;
    for (int i = 0; i < COUNT; i++)
        assert_true(values[i] == (float)i * factor);
    assert_true(values[COUNT] == COUNT);
}

static void a_dispatch_reads_and_writes_through_its_root(void **state) {
    (void)state;
    grebe_memory src = counting_floats();
    grebe_memory dst = counting_floats();
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, compute_pipeline(SCALE_SHADER));
    grebe_dispatch(commands, GREBE_ARGS(commands, Scale, src.gpu, dst.gpu, COUNT, 2.5F),
                   (COUNT + 63) / 64, 1, 1);
    run(commands);
    assert_scaled(src, 1);
    assert_scaled(dst, 2.5F);
}

static void barriers_chain_dispatches_across_the_lists_of_a_submit(void **state) {
    (void)state;
    grebe_memory memory = counting_floats();
    grebe_pipeline pipeline = compute_pipeline(SCALE_SHADER);
    grebe_commands *lists[3];
    for (size_t i = 0; i < GB_COUNT(lists); i++) {
        lists[i] = grebe_begin(queue);
        for (int step = 0; step < 2; step++) {
            grebe_barrier(lists[i], GREBE_SYNC_COMPUTE, GREBE_SYNC_COMPUTE);
            record_scale(lists[i], pipeline, (Scale){memory.gpu, memory.gpu, COUNT, 2});
        }
    }
    grebe_point done;
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){lists, GB_COUNT(lists)}, &done));
    assert_ok(grebe_wait(device, done, GREBE_FOREVER));
    assert_scaled(memory, 64);
}

static void a_submit_sees_the_one_before_with_no_barrier(void **state) {
    (void)state;
    grebe_memory memory = memory_with(NULL, 32);
    grebe_point first;
    grebe_point second;
    grebe_commands *commands = grebe_begin(queue);
    grebe_fill(commands, memory.gpu, 7, 16);
    assert_ok(submit(commands, &first));
    commands = grebe_begin(queue);
    grebe_copy(commands, memory.gpu + 16, memory.gpu, 16);
    assert_ok(submit(commands, &second));
    assert_int_equal(second.value, first.value + 1);
    assert_ok(grebe_wait(device, second, GREBE_FOREVER));
    assert_ok(grebe_wait(device, first, 0));
    assert_int_equal(((uint8_t *)memory.cpu)[31], 7);
}

static void a_discarded_list_does_nothing(void **state) {
    (void)state;
    grebe_memory memory = counting_floats();
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, compute_pipeline(SCALE_SHADER),
                 (Scale){memory.gpu, memory.gpu, COUNT, 2});
    grebe_discard(commands);
    run(grebe_begin(queue));
    assert_scaled(memory, 1);
}

typedef struct Node {
    grebe_address next;
    uint32_t value, is_last;
} Node;
GREBE_LAYOUT(Node, GREBE_POINTER(next, Node), value, is_last);

typedef struct Walk {
    grebe_address first;
    uint32_t sum, steps;
} Walk;
GREBE_LAYOUT(Walk, GREBE_POINTER(first, Node), sum, steps);

static void a_shader_walks_a_list_of_separate_allocations(void **state) {
    (void)state;
    grebe_memory node = memory_with(NULL, sizeof(Node));
    *(Node *)node.cpu = (Node){.next = node.gpu, .is_last = 1};
    for (uint32_t value = 1; value <= 100; value++)
        node = memory_with(&(Node){node.gpu, value}, sizeof(Node));
    grebe_memory walk = memory_with(&(Walk){node.gpu}, sizeof(Walk));
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(
        commands, compute_pipeline((grebe_shader){CODE(list_comp), .root = GREBE_LAYOUT_OF(Walk)}));
    grebe_dispatch(commands, walk.gpu, 1, 1, 1);
    run(commands);
    assert_int_equal(((Walk *)walk.cpu)->sum, 5050);
    assert_int_equal(((Walk *)walk.cpu)->steps, 100);
}

typedef struct Constants {
    uint32_t whole;
    int32_t signed_whole;
    float fraction;
    uint32_t flag, invocations;
} Constants;

static void assert_constants(const grebe_constant *constants, uint32_t count, Constants expected) {
    grebe_memory result = memory_with(NULL, sizeof expected);
    grebe_shader shader = {CODE(constants_comp), .constants = constants, .constant_count = count};
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, compute_pipeline(shader));
    grebe_dispatch(commands, result.gpu, 2, 3, 5);
    run(commands);
    assert_memory_equal(result.cpu, &expected, sizeof expected);
}

static void constants_replace_the_defaults_and_size_the_workgroup(void **state) {
    (void)state;
    const grebe_constant constants[] = {
        {1, GREBE_CONSTANT_U32, UINT32_MAX}, {2, GREBE_CONSTANT_I32, -5},
        {3, GREBE_CONSTANT_F32, 0.25},       {4, GREBE_CONSTANT_BOOL, true},
        {9, GREBE_CONSTANT_U32, 7},
    };
    assert_constants(NULL, 0, (Constants){1, 2, 3, 0, 30});
    assert_constants(constants, GB_COUNT(constants), (Constants){UINT32_MAX, -5, 0.25F, 1, 210});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_dispatch_reads_and_writes_through_its_root),
        GPU_TEST(barriers_chain_dispatches_across_the_lists_of_a_submit),
        GPU_TEST(a_submit_sees_the_one_before_with_no_barrier),
        GPU_TEST(a_discarded_list_does_nothing),
        GPU_TEST(a_shader_walks_a_list_of_separate_allocations),
        GPU_TEST(constants_replace_the_defaults_and_size_the_workgroup),
    };
    return RUN_GPU_TESTS(tests);
}
