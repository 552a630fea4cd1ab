/* Dispatches and draws whose arguments are in GPU memory. */
#include "gpu/shaders/shape.h"
#include "groups.comp.h"
#include "plan.comp.h"
#include "plan_drifted.comp.h"

/* A canvas on which a point's vertex index is its column, and its instance index its row. */
typedef struct plotter {
    canvas drawn;
    grebe_address shape, paint;
} plotter;

static plotter begin_plotting(void) {
    const grebe_vec2f columns[] = {
        {-0.75F, 0.75F}, {-0.25F, 0.75F}, {0.25F, 0.75F}, {0.75F, 0.75F}};
    grebe_graphics_desc desc = flat_desc();
    desc.topology = GREBE_TOPOLOGY_POINTS;
    canvas drawn = begin_canvas(desc);
    grebe_address points = grebe_scratch_copy(drawn.commands, columns, sizeof columns);
    return (plotter){drawn, GREBE_ARGS(drawn.commands, Shape, points, {0, -0.5F}),
                     GREBE_ARGS(drawn.commands, Paint, RED)};
}

/* Both lists make the same three shapes. */
static const grebe_draw_args draws[] = {
    {.vertex_count = 3, .instance_count = 1, .first_vertex = 1, .first_instance = 0},
    {1, 2, 0, 1},
    {2, 1, 2, 3},
};
static const uint32_t index_list[] = {5, 3, 4, 0, 1};
static const grebe_draw_indexed_args indexed_draws[] = {
    {.index_count = 3, .instance_count = 1, .first_index = 0, .base_vertex = -2},
    {1, 2, 3, 0, 1},
    {2, 1, 3, 2, 3},
};
static const char *const pictures[] = {".... .... .... ....", ".rrr .... .... ....",
                                       ".rrr r... r... ....", ".rrr r... r... ..rr"};

enum {
    NO_COUNT = -1
};

/* Lays out the three draws 4 bytes into new memory, with `gap` bytes of ones after each. */
static grebe_address spread(const void *args, size_t size, size_t gap) {
    grebe_memory memory = memory_with(NULL, 4 + 3 * (size + gap));
    memset(memory.cpu, 1, memory.size);
    for (size_t i = 0; i < 3; i++)
        memcpy((char *)memory.cpu + 4 + i * (size + gap), (const char *)args + i * size, size);
    return memory.gpu + 4;
}

static grebe_indices indices_in(grebe_commands *commands, grebe_index_format format) {
    uint16_t narrow[GB_COUNT(index_list) + 1] = {0};
    for (size_t i = 0; i < GB_COUNT(index_list); i++)
        narrow[i + 1] = (uint16_t)index_list[i];
    return (grebe_indices){format == GREBE_INDEX_U16
                               ? grebe_scratch_copy(commands, narrow, sizeof narrow) + 2
                               : grebe_scratch_copy(commands, index_list, sizeof index_list),
                           GB_COUNT(index_list), format};
}

static void check_draws(bool is_indexed, uint32_t gap, uint32_t count, int count_in_memory) {
    uint32_t size = is_indexed ? sizeof indexed_draws[0] : sizeof draws[0];
    grebe_indirect indirect = {
        .args = spread(is_indexed ? (const void *)indexed_draws : draws, size, gap),
        .count = count,
        .stride = gap ? size + gap : 0};
    if (count_in_memory != NO_COUNT)
        indirect.count_address = memory_with((const int[]){99, count_in_memory}, 8).gpu + 4;
    plotter plot = begin_plotting();
    grebe_commands *commands = plot.drawn.commands;
    if (is_indexed)
        grebe_draw_indexed_indirect(commands, plot.shape, plot.paint,
                                    indices_in(commands, gap ? GREBE_INDEX_U16 : GREBE_INDEX_U32),
                                    &indirect);
    else
        grebe_draw_indirect(commands, plot.shape, plot.paint, &indirect);
    if (indirect.count_address && !CAN(draw_count))
        assert_lacks(submit(commands, NULL), "draw_count");
    else
        assert_true(ends_as(plot.drawn, pictures[GB_MIN(count, (uint32_t)count_in_memory)]));
}

static void an_array_of_draws_is_read_at_its_stride_up_to_its_count(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 4; variant++)
        for (uint32_t count = 0; count <= 3; count++)
            check_draws(variant & 1, variant & 2 ? 12 : 0, count, NO_COUNT);
}

static void a_count_in_memory_is_obeyed_up_to_the_maximum(void **state) {
    (void)state;
    for (uint32_t variant = 0; variant < 4; variant++) {
        check_draws(variant & 1, variant & 2 ? 12 : 0, 3, 0);
        check_draws(variant & 1, variant & 2 ? 12 : 0, 3, 2);
        check_draws(variant & 1, variant & 2 ? 12 : 0, 3, 3);
        check_draws(variant & 1, variant & 2 ? 12 : 0, 2, 3);
    }
}

static void direct_and_indirect_draws_each_find_their_own_indices(void **state) {
    (void)state;
    plotter plot = begin_plotting();
    grebe_commands *commands = plot.drawn.commands;
    grebe_address list = grebe_scratch_copy(commands, (const uint32_t[]){3, 2, 1, 0}, 16);
    const uint32_t places[] = {2, 1, 0, 3};
    for (uint32_t row = 0; row < 4; row++) {
        grebe_indices one = {list + 4 * places[row], 1};
        grebe_indirect indirect = {GREBE_ARGS(commands, grebe_draw_indexed_args, 1, 1, 0, 0, row),
                                   1};
        if (row % 2)
            grebe_draw_indexed_indirect(commands, plot.shape, plot.paint, one, &indirect);
        else
            grebe_draw_indexed(commands, plot.shape, plot.paint, one, 1, 0, row);
    }
    assert_true(ends_as(plot.drawn, ".r.. ..r. ...r r..."));
}

typedef struct Plan {
    grebe_address dispatches, draws, indexed_draws;
} Plan;
GREBE_LAYOUT(Plan, GREBE_POINTER(dispatches, grebe_dispatch_args),
             GREBE_POINTER(draws, grebe_draw_args),
             GREBE_POINTER(indexed_draws, grebe_draw_indexed_args));

static void arguments_that_a_checked_shader_wrote_drive_the_gpu(void **state) {
    (void)state;
    grebe_memory memory;
    assert_ok(grebe_malloc(device, 96, GREBE_MEMORY_DEVICE, &memory));
    Plan plan = {memory.gpu, memory.gpu + 32, memory.gpu + 64};
    grebe_memory direct = memory_with(NULL, 16);
    grebe_memory indirect = memory_with(NULL, 16);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(
        commands, compute_pipeline((grebe_shader){CODE(plan_comp), .root = GREBE_LAYOUT_OF(Plan),
                                                  .check_mode = GREBE_CHECK_NAMES}));
    grebe_dispatch(commands, grebe_scratch_copy(commands, &plan, sizeof plan), 1, 1, 1);
    grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_INDIRECT);
    grebe_set_pipeline(commands, compute_pipeline((grebe_shader){CODE(groups_comp)}));
    grebe_dispatch_indirect(commands, indirect.gpu, plan.dispatches);
    grebe_dispatch(commands, direct.gpu, 5, 1, 3);
    grebe_dispatch_indirect(commands, direct.gpu,
                            GREBE_ARGS(commands, grebe_dispatch_args, .x = 7, .y = 0, .z = 7));
    run(commands);
    assert_memory_equal(indirect.cpu, ((const uint32_t[]){2, 3, 4, 24}), 16);
    assert_memory_equal(direct.cpu, ((const uint32_t[]){5, 1, 3, 15}), 16);

    plotter plot = begin_plotting();
    commands = plot.drawn.commands;
    grebe_draw_indirect(commands, plot.shape, plot.paint, &(grebe_indirect){plan.draws, 1});
    grebe_draw_indexed_indirect(commands, plot.shape, plot.paint,
                                (grebe_indices){GREBE_ARGS(commands, uint32_t, 2), 1},
                                &(grebe_indirect){plan.indexed_draws, 1});
    assert_true(ends_as(plot.drawn, ".rr. .... ...r ...r"));
}

/* Each follows only one of the three pointers. */
typedef Plan DispatchPlan, DrawPlan, IndexedPlan;
GREBE_LAYOUT(DispatchPlan, GREBE_POINTER(dispatches, grebe_dispatch_args), GREBE_OPAQUE(draws),
             GREBE_OPAQUE(indexed_draws));
GREBE_LAYOUT(DrawPlan, GREBE_OPAQUE(dispatches), GREBE_POINTER(draws, grebe_draw_args),
             GREBE_OPAQUE(indexed_draws));
GREBE_LAYOUT(IndexedPlan, GREBE_OPAQUE(dispatches), GREBE_OPAQUE(draws),
             GREBE_POINTER(indexed_draws, grebe_draw_indexed_args));

static void a_shader_whose_arguments_have_drifted_is_refused(void **state) {
    (void)state;
    const struct {
        const grebe_layout *root;
        grebe_check_mode mode;
        const char *named;
    } cases[] = {
        {GREBE_LAYOUT_OF(DispatchPlan), GREBE_CHECK_LAYOUT, "grebe_dispatch_args"},
        {GREBE_LAYOUT_OF(DrawPlan), GREBE_CHECK_NAMES, "first_vertex"},
        {GREBE_LAYOUT_OF(IndexedPlan), GREBE_CHECK_LAYOUT, "base_vertex"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_shader shader = {CODE(plan_drifted_comp), .root = cases[i].root,
                               .check_mode = cases[i].mode};
        assert_int_equal(try_shader(shader), GREBE_ERROR_LAYOUT_MISMATCH);
        assert_contains(messages.text, cases[i].named);
        messages.count = 0;
    }
}

static void impossible_arguments_fail_their_list(void **state) {
    (void)state;
    grebe_address args = memory_with(NULL, 256).gpu;
    const struct {
        grebe_indirect draws;
        grebe_index_format format;
        const char *id;
    } cases[] = {
        {{args, 1, .stride = sizeof(grebe_draw_args)}, 0, "indirect.stride"},
        {{args, 1, .stride = 22}, 0, "indirect.stride"},
        {{args + 2, 1}, 0, "address.misaligned"},
        {{args, 60000, .stride = 1 << 20}, 0, OVERRUN_ID},
        {{args, 1, .count_address = 4},
         0,
         CAN(draw_count) ? "address.not-allocated" : "device.capability"},
        {{args, 1}, GREBE_INDEX_U16 + 1, "draw.index-format"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_commands *commands = begin_plotting().drawn.commands;
        grebe_draw_indexed_indirect(commands, 0, 0, (grebe_indices){args, 1, cases[i].format},
                                    &cases[i].draws);
        assert_true(submit(commands, NULL) != GREBE_OK);
        assert_message(cases[i].id);
    }
    assert_list_fails(
        "address.misaligned",
        grebe_set_pipeline(commands, compute_pipeline((grebe_shader){CODE(groups_comp)})),
        grebe_dispatch_indirect(commands, 0, args + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_array_of_draws_is_read_at_its_stride_up_to_its_count),
        GPU_TEST(a_count_in_memory_is_obeyed_up_to_the_maximum),
        GPU_TEST(direct_and_indirect_draws_each_find_their_own_indices),
        GPU_TEST(arguments_that_a_checked_shader_wrote_drive_the_gpu),
        GPU_TEST(a_shader_whose_arguments_have_drifted_is_refused),
        GPU_TEST(impossible_arguments_fail_their_list),
    };
    return RUN_GPU_TESTS(tests);
}
