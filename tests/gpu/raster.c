/* Which pixels a draw covers: topologies, culling, wireframes, the viewport and the scissor. */
#include <math.h>

#include "gpu/shaders/shape.h"

/* The clip-space position of a point given in pixels of the 4x4 canvas. */
#define AT(x, y)                                                                                   \
    { (float)(x) / 2 - 1, 1 - (float)(y) / 2 }

enum {
    RESTART = -1
};

/* clang-format off */
/* Lines start and end outside the canvas, so that no rule about their ends matters. */
static const struct {
    grebe_topology topology;
    grebe_vec2f points[8];
    uint32_t count;
    int indices[9];
    const char *picture;
} drawings[] = {
    {GREBE_TOPOLOGY_TRIANGLES, {AT(0, 0), AT(2.2, 0), AT(0, 2.2), AT(4, 4), AT(2.8, 4), AT(4, 2.8)},
     6, {0, 1, 2, 3, 4, 5}, "rr.. r... .... ...r"},
    {GREBE_TOPOLOGY_TRIANGLE_STRIP, {AT(0, 0), AT(0, 1), AT(3, 0), AT(3, 1), AT(1, 3), AT(1, 4),
     AT(4, 3), AT(4, 4)}, 9, {0, 1, 2, 3, RESTART, 4, 5, 6, 7}, "rrr. .... .... .rrr"},
    {GREBE_TOPOLOGY_LINES, {AT(-1, 0.5), AT(5, 0.5), AT(1.5, 5), AT(1.5, -1)},
     4, {0, 1, 2, 3}, "rrrr .r.. .r.. .r.."},
    {GREBE_TOPOLOGY_LINE_STRIP, {AT(-1, 0.5), AT(5, 0.5), AT(5, 2.5), AT(-1, 2.5), AT(2.5, -1),
     AT(2.5, 5)}, 7, {0, 1, 2, 3, RESTART, 4, 5}, "rrrr ..r. rrrr ..r."},
    {GREBE_TOPOLOGY_POINTS, {AT(0.5, 0.5), AT(3.5, 1.5), AT(1.5, 3.5)},
     3, {0, 1, 2}, "r... ...r .... .r.."},
};
/* clang-format on */

static void each_topology_joins_its_vertices_with_either_size_of_index(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(drawings) * 2; i++) {
        grebe_graphics_desc desc = flat_desc();
        desc.topology = drawings[i / 2].topology;
        canvas drawn = begin_canvas(desc);
        grebe_commands *commands = drawn.commands;
        grebe_memory room = grebe_scratch(commands, sizeof drawings[0].indices);
        grebe_indices indices = {.address = room.gpu,
                                 .count = drawings[i / 2].count,
                                 .format = i % 2 ? GREBE_INDEX_U16 : GREBE_INDEX_U32};
        for (uint32_t at = 0; at < indices.count; at++) {
            if (indices.format == GREBE_INDEX_U16)
                ((uint16_t *)room.cpu)[at] = (uint16_t)drawings[i / 2].indices[at];
            else
                ((uint32_t *)room.cpu)[at] = (uint32_t)drawings[i / 2].indices[at];
        }
        grebe_address points =
            grebe_scratch_copy(commands, drawings[i / 2].points, sizeof drawings[0].points);
        grebe_draw_indexed(commands, GREBE_ARGS(commands, Shape, points),
                           GREBE_ARGS(commands, Paint, RED), indices, 1, 0, 0);
        assert_true(ends_as(drawn, drawings[i / 2].picture));
    }
}

static void a_wireframe_draws_only_edges(void **state) {
    (void)state;
    grebe_graphics_desc desc = flat_desc();
    desc.wireframe = true;
    if (!CAN(wireframe)) {
        assert_lacks(try_graphics(desc), "wireframe");
        return;
    }
    const grebe_vec2f corners[] = {AT(0.5, 0.5), AT(0.5, 20), AT(20, 0.5)};
    canvas drawn = begin_canvas(desc);
    grebe_commands *commands = drawn.commands;
    grebe_set_scissor(commands, 0, 1, 4, 3);
    grebe_draw(commands,
               GREBE_ARGS(commands, Shape, grebe_scratch_copy(commands, corners, sizeof corners)),
               GREBE_ARGS(commands, Paint, RED), 3, 1, 0, 0);
    assert_true(ends_as(drawn, ".... r... r... r..."));
}

static void culling_drops_the_faces_that_wind_its_way(void **state) {
    (void)state;
    static const struct {
        grebe_cull cull;
        grebe_winding front;
        const char *picture;
    } cases[] = {
        {GREBE_CULL_NONE, GREBE_WINDING_CLOCKWISE, "rrgg"},
        {GREBE_CULL_BACK, GREBE_WINDING_COUNTER_CLOCKWISE, "rr.."},
        {GREBE_CULL_BACK, GREBE_WINDING_CLOCKWISE, "..gg"},
        {GREBE_CULL_FRONT, GREBE_WINDING_COUNTER_CLOCKWISE, "..gg"},
        {GREBE_CULL_FRONT, GREBE_WINDING_CLOCKWISE, "rr.."},
    };
    for (size_t i = 0; i < GB_COUNT(cases) * GB_COUNT(cases); i++) {
        size_t earlier = i / GB_COUNT(cases);
        size_t later = i % GB_COUNT(cases);
        canvas drawn = begin_canvas(flat_desc());
        grebe_set_cull(drawn.commands, cases[earlier].cull, cases[earlier].front);
        grebe_set_cull(drawn.commands, cases[later].cull, cases[later].front);
        paint(drawn.commands, rectangle(drawn.commands, -1, -1, 0, 1), 0, RED);
        paint(drawn.commands, rectangle(drawn.commands, 1, -1, 0, 1), 0, GREEN); /* clockwise */
        assert_true(ends_as(drawn, cases[later].picture));
    }
}

static void the_viewport_places_clip_space(void **state) {
    (void)state;
    canvas drawn = begin_canvas(flat_desc());
    grebe_commands *commands = drawn.commands;
    grebe_address top_left = rectangle(commands, -1, 0, 0, 1);
    grebe_set_viewport(commands, 2, 1, 2, 4, 0, 1);
    paint(commands, top_left, 0, RED);
    grebe_set_viewport(commands, -2, 3, 8, 2, 0, 1);
    paint(commands, top_left, 0, GREEN);
    assert_true(ends_as(drawn, ".... ..r. ..r. gg.."));
}

static void a_pass_of_another_size_gets_its_own_viewport_and_scissor(void **state) {
    (void)state;
    grebe_region large = {texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, GREBE_USAGE_TARGET)};
    for (uint32_t i = 0; i < 2; i++) {
        grebe_texture small =
            texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4 >> i, 2 << i, GREBE_USAGE_TARGET);
        grebe_commands *commands = begin_drawing((grebe_pass_desc){{{small}}}, flat_desc());
        begin_next_pass(commands, (grebe_pass_desc){{{large.texture}}}, flat_desc());
        paint(commands, rectangle(commands, 0, -1, 1, 0), 0, RED);
        assert_true(ends_as((canvas){commands, large}, ".... .... ..rr ..rr"));
    }
}

static void a_pass_of_the_same_size_forgets_the_viewport_and_scissor(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        canvas drawn = begin_canvas(flat_desc());
        if (i)
            grebe_set_viewport(drawn.commands, 0, 0, 1, 1, 0, 1);
        else
            grebe_set_scissor(drawn.commands, 0, 0, 1, 1);
        begin_next_pass(drawn.commands, (grebe_pass_desc){{{drawn.region.texture}}}, flat_desc());
        paint(drawn.commands, whole_target(drawn.commands), 0, RED);
        assert_true(ends_as(drawn, "rrrr rrrr rrrr rrrr"));
    }
}

static void the_scissor_is_cut_to_the_target(void **state) {
    (void)state;
    static const struct {
        int32_t x, y;
        uint32_t width, height;
        const char *picture;
    } cases[] = {
        {2, 1, 1, 2, ".... ..r. ..r. ...."},
        {-3, 3, 5, 100, ".... .... .... rr.."},
        {INT32_MIN, INT32_MIN, UINT32_MAX, (1U << 31) + 1, "rrrr .... .... ...."},
        {INT32_MAX, 0, UINT32_MAX, 4, ".... .... .... ...."},
        {1, 1, 0, 2, ".... .... .... ...."},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        canvas drawn = begin_canvas(flat_desc());
        grebe_set_scissor(drawn.commands, cases[i].x, cases[i].y, cases[i].width, cases[i].height);
        paint(drawn.commands, whole_target(drawn.commands), 0, RED);
        assert_true(ends_as(drawn, cases[i].picture));
    }
}

#define assert_pass_fails(id, ...)                                                                 \
    assert_list_fails(id, grebe_begin_pass(commands, &pass), __VA_ARGS__)

static void impossible_state_fails_its_list(void **state) {
    (void)state;
    grebe_pass_desc pass = {
        .depth = {texture_2d(GREBE_FORMAT_D16_UNORM, 4, 4, GREBE_USAGE_TARGET)}};
    assert_pass_fails("viewport.size", grebe_set_viewport(commands, 0, 0, 0, 4, 0, 1));
    assert_pass_fails("viewport.size", grebe_set_viewport(commands, 0, NAN, 4, 4, 0, 1));
    assert_pass_fails("viewport.size", grebe_set_viewport(commands, 1e9F, 0, 4, 4, 0, 1));
    assert_pass_fails("viewport.depth", grebe_set_viewport(commands, 0, 0, 4, 4, -1, 1));
    assert_pass_fails("viewport.depth", grebe_set_viewport(commands, 0, 0, 4, 4, 0, NAN));
    assert_pass_fails("state.enum", grebe_set_cull(commands, GREBE_CULL_FRONT + 1, 0));
    assert_pass_fails("state.enum", grebe_set_cull(commands, 0, GREBE_WINDING_CLOCKWISE + 1));
    assert_pass_fails("argument.null", grebe_set_depth_stencil(commands, NULL));
    static const struct {
        grebe_depth_stencil state;
        const char *id;
    } cases[] = {
        {{.depth_compare = GREBE_COMPARE_ALWAYS + 1}, "state.enum"},
        {{.front.compare = GREBE_COMPARE_ALWAYS + 1}, "state.enum"},
        {{.back.on_pass = GREBE_STENCIL_DECREMENT_WRAP + 1}, "state.enum"},
        {{.back.on_pass = GREBE_STENCIL_ZERO}, "state.no-stencil"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++)
        assert_pass_fails(cases[i].id, grebe_set_depth_stencil(commands, &cases[i].state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_topology_joins_its_vertices_with_either_size_of_index),
        GPU_TEST(a_wireframe_draws_only_edges),
        GPU_TEST(culling_drops_the_faces_that_wind_its_way),
        GPU_TEST(the_viewport_places_clip_space),
        GPU_TEST(a_pass_of_another_size_gets_its_own_viewport_and_scissor),
        GPU_TEST(a_pass_of_the_same_size_forgets_the_viewport_and_scissor),
        GPU_TEST(the_scissor_is_cut_to_the_target),
        GPU_TEST(impossible_state_fails_its_list),
    };
    return RUN_GPU_TESTS(tests);
}
