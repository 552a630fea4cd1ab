#include "color_at_0.frag.h"
#include "color_both.frag.h"
#include "gpu/shaders/shape.h"
#include "textured.frag.h"

static void clip_space_has_y_up(void **state) {
    (void)state;
    canvas drawn = begin_canvas(flat_desc());
    paint(drawn.commands, rectangle(drawn.commands, -1, 0.5F, 0, 1), 0, RED);
    paint(drawn.commands, rectangle(drawn.commands, 0.5F, -1, 1, 0), 0, GREEN);
    assert_true(ends_as(drawn, "rr.. .... ...g ...g"));
}

static void the_fragment_root_is_found_wherever_the_abi_allows(void **state) {
    (void)state;
    const grebe_shader shaders[] = {{CODE(color_at_0_frag)}, {CODE(color_both_frag)}};
    for (size_t i = 0; i < GB_COUNT(shaders); i++) {
        grebe_graphics_desc desc = flat_desc();
        desc.fragment = shaders[i];
        desc.fragment.root = GREBE_LAYOUT_OF(Paint);
        canvas drawn = begin_canvas(desc);
        paint(drawn.commands, rectangle(drawn.commands, -1, -1, 0, 1), 0, BLUE);
        paint(drawn.commands, rectangle(drawn.commands, 0, 0, 1, 1), 0, GREEN);
        assert_true(ends_as(drawn, "bbgg bbgg bb.. bb.."));
    }
}

static void vertices_and_instances_count_from_their_firsts(void **state) {
    (void)state;
    canvas drawn = begin_canvas(flat_desc());
    grebe_commands *commands = drawn.commands;
    grebe_address points = rectangle(commands, -1, 0.5F, -0.5F, 1);
    grebe_address diagonal = GREBE_ARGS(commands, Shape, points, {0.5F, -0.5F});
    grebe_draw(commands, diagonal, GREBE_ARGS(commands, Paint, RED), 6, 2, 0, 1);
    grebe_draw(commands, diagonal, GREBE_ARGS(commands, Paint, BLUE), 6, 0, 0, 0);
    grebe_memory shifted = memory_with(NULL, 9 * sizeof(grebe_vec2f));
    memcpy((grebe_vec2f *)shifted.cpu + 3, grebe_host_pointer(device, points),
           6 * sizeof(grebe_vec2f));
    grebe_address earlier = GREBE_ARGS(commands, Shape, shifted.gpu);
    grebe_draw(commands, earlier, GREBE_ARGS(commands, Paint, GREEN), 6, 1, 3, 0);
    assert_true(ends_as(drawn, "g... .r.. ..r. ...."));
}

static void indices_come_from_any_address_in_either_size(void **state) {
    (void)state;
    /* Two rows of points; a quad's corners are n, n + 1, n + 5 and n + 6. */
    grebe_vec2f points[10];
    for (int i = 0; i < 10; i++)
        points[i] = (grebe_vec2f){(float)(i % 5) / 2 - 1, i < 5 ? 0.5F : 1};
    grebe_memory wide = memory_with((const uint32_t[]){9, 0, 1, 5, 5, 1, 6}, 28);
    const uint16_t narrow[] = {9, 1, 2, 6, 6, 2, 7};

    canvas drawn = begin_canvas(flat_desc());
    grebe_commands *commands = drawn.commands;
    grebe_address shape = GREBE_ARGS(
        commands, Shape, grebe_scratch_copy(commands, points, sizeof points), {0, -0.5F});
    grebe_indices first = {wide.gpu + 4, 6};
    grebe_indices second = {grebe_scratch_copy(commands, narrow, sizeof narrow) + 2, 6,
                            GREBE_INDEX_U16};
    grebe_draw_indexed(commands, shape, GREBE_ARGS(commands, Paint, RED), first, 1, 0, 0);
    grebe_draw_indexed(commands, shape, GREBE_ARGS(commands, Paint, BLUE), first, 2, 3, 2);
    grebe_draw_indexed(commands, shape, GREBE_ARGS(commands, Paint, GREEN), second, 2, 0, 0);
    grebe_draw_indexed(commands, shape, GREBE_ARGS(commands, Paint, RED), second, 1, -1, 3);
    grebe_draw_indexed(commands, shape, GREBE_ARGS(commands, Paint, RED), first, 1, 2, 1);
    assert_true(ends_as(drawn, "rg.. .gr. ...b r..b"));
}

static void the_nearer_surface_wins(void **state) {
    (void)state;
    grebe_graphics_desc desc = flat_desc();
    desc.depth_format = GREBE_FORMAT_D32_FLOAT;
    canvas drawn = begin_canvas(desc);
    grebe_commands *commands = drawn.commands;
    grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS, true});
    paint(commands, rectangle(commands, -1, -1, 0, 1), 0.5F, RED);
    paint(commands, rectangle(commands, -1, 0, 1, 1), 0.75F, GREEN);
    paint(commands, rectangle(commands, -1, -1, 1, -0.5F), 0.25F, BLUE);
    paint(commands, rectangle(commands, -1, -1, 1, 1), -0.25F, GREEN); /* before the near plane */
    assert_true(ends_as(drawn, "rrgg rrgg rr.. bbbb"));
}

static void each_pass_resets_the_dynamic_state(void **state) {
    (void)state;
    canvas drawn = begin_canvas(flat_desc());
    grebe_commands *commands = drawn.commands;
    grebe_address whole = rectangle(commands, -1, -1, 1, 1);
    grebe_set_viewport(commands, 1, 0, 3, 2, 0, 1);
    grebe_set_scissor(commands, -5, -5, 8, UINT32_MAX);
    grebe_set_cull(commands, GREBE_CULL_BACK, GREBE_WINDING_COUNTER_CLOCKWISE);
    paint(commands, whole, 0, RED);
    grebe_set_cull(commands, GREBE_CULL_FRONT, GREBE_WINDING_COUNTER_CLOCKWISE);
    paint(commands, whole, 0, BLUE);
    grebe_end_pass(commands);

    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
    grebe_begin_pass(
        commands, &(grebe_pass_desc){.colors = {{drawn.region.texture, .load = GREBE_LOAD_KEEP}}});
    grebe_set_pipeline(commands, graphics_pipeline(flat_desc()));
    paint(commands, rectangle(commands, -1, -1, 1, -0.5F), 0, GREEN);
    assert_true(ends_as(drawn, ".rr. .rr. .... gggg"));
}

static void neighbouring_pixels_sample_different_views(void **state) {
    (void)state;
    const uint32_t texels[2][2] = {{RGBA(255, 0, 0, 255), RGBA(0, 255, 0, 255)},
                                   {RGBA(0, 0, 255, 255), RGBA(255, 255, 0, 255)}};
    uint32_t args[3];
    for (int i = 0; i < 2; i++) {
        grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 2, 0);
        write_texels((grebe_region){texture}, texels[i], sizeof texels[i]);
        assert_ok(grebe_view_create(device, texture, NULL, &args[i]));
    }
    grebe_sampler_desc nearest = {GREBE_FILTER_NEAREST, GREBE_FILTER_NEAREST};
    assert_ok(grebe_sampler_create(device, &nearest, &args[2]));

    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(textured_frag)};
    canvas drawn = begin_canvas(desc);
    grebe_commands *commands = drawn.commands;
    grebe_draw(commands, GREBE_ARGS(commands, Shape, rectangle(commands, -1, -1, 1, 1)),
               grebe_scratch_copy(commands, args, sizeof args), 6, 1, 0, 0);
    assert_true(ends_as(drawn, "rbrb rbrb gygy gygy"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(clip_space_has_y_up),
        GPU_TEST(the_fragment_root_is_found_wherever_the_abi_allows),
        GPU_TEST(vertices_and_instances_count_from_their_firsts),
        GPU_TEST(indices_come_from_any_address_in_either_size),
        GPU_TEST(the_nearer_surface_wins),
        GPU_TEST(each_pass_resets_the_dynamic_state),
        GPU_TEST(neighbouring_pixels_sample_different_views),
    };
    return RUN_GPU_TESTS(tests);
}
