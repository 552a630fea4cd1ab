/* Depth and stencil state beside a model on the CPU; bias, clamping and the depth range. */
#include <math.h>

#include "gpu/compare.h"
#include "gpu/shaders/shape.h"

/* Each column starts with its own stencil, and each row is drawn at its own depth. The upper half
 * has front faces and the lower half with back faces. */
enum {
    WIDTH = 8,
    HEIGHT = 6,
    REFERENCE = 0x35
};

#define FORMAT GREBE_FORMAT_D32_FLOAT_S8_UINT
#define FIRST_DEPTH 0.5F

typedef struct picture {
    uint32_t colors[HEIGHT][WIDTH];
    float depths[HEIGHT][WIDTH];
    uint8_t stencils[HEIGHT][WIDTH];
} picture;

static float drawn_depth(int y) {
    return (float)(y % 3 + 1) / 4;
}

static picture first_picture(void) {
    const uint8_t stencils[WIDTH] = {0,    REFERENCE - 1, REFERENCE, REFERENCE + 1,
                                     0x05, 0xc5,          0x3a,      255};
    picture first = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            first.depths[y][x] = FIRST_DEPTH;
        memcpy(first.stencils[y], stencils, sizeof stencils);
    }
    return first;
}

static uint8_t operate(grebe_stencil_op op, uint8_t stored, uint8_t reference) {
    const int results[] = {
        [GREBE_STENCIL_KEEP] = stored,
        [GREBE_STENCIL_ZERO] = 0,
        [GREBE_STENCIL_REPLACE] = reference,
        [GREBE_STENCIL_INCREMENT_CLAMP] = GB_MIN(stored + 1, 255),
        [GREBE_STENCIL_DECREMENT_CLAMP] = GB_MAX(stored - 1, 0),
        [GREBE_STENCIL_INVERT] = ~stored,
        [GREBE_STENCIL_INCREMENT_WRAP] = stored + 1,
        [GREBE_STENCIL_DECREMENT_WRAP] = stored - 1,
    };
    return (uint8_t)results[op];
}

static void draw_in_model(picture *model, const grebe_depth_stencil *state, int x, int y) {
    const grebe_stencil_face *face = y < HEIGHT / 2 ? &state->front : &state->back;
    uint8_t read = state->stencil_read_mask ? state->stencil_read_mask : 255;
    uint8_t write = state->stencil_write_mask ? state->stencil_write_mask : 255;
    uint8_t *stencil = &model->stencils[y][x];
    grebe_stencil_op op = face->on_pass;
    if (!passes(face->compare, state->stencil_reference & read, *stencil & read)) {
        op = face->on_fail;
    } else if (!passes(state->depth_compare, drawn_depth(y), model->depths[y][x])) {
        op = face->on_depth_fail;
    } else {
        model->colors[y][x] = RGBA(255, 0, 0, 255);
        if (state->depth_write)
            model->depths[y][x] = drawn_depth(y);
    }
    *stencil = (*stencil & ~write) | (operate(op, *stencil, state->stencil_reference) & write);
}

static grebe_graphics_desc with_depth(grebe_format format) {
    grebe_graphics_desc desc = flat_desc();
    desc.depth_format = format;
    return desc;
}

static void check_state(grebe_depth_stencil state) {
    picture expected = first_picture();
    grebe_region color = {texture_2d(GREBE_FORMAT_RGBA8_UNORM, WIDTH, HEIGHT, GREBE_USAGE_TARGET)};
    grebe_region depth = {texture_2d(FORMAT, WIDTH, HEIGHT, GREBE_USAGE_TARGET)};
    grebe_region stencil = {depth.texture, .aspect = GREBE_ASPECT_STENCIL};
    write_texels(stencil, expected.stencils, sizeof expected.stencils);

    grebe_pass_desc pass = {
        .colors = {{color.texture}},
        .depth = {depth.texture, .clear = FIRST_DEPTH, .stencil_load = GREBE_LOAD_KEEP}};
    grebe_commands *commands = begin_drawing(pass, with_depth(FORMAT));
    const grebe_stencil_face other = {GREBE_COMPARE_NEVER, GREBE_STENCIL_INVERT};
    grebe_set_depth_stencil(
        commands, &(grebe_depth_stencil){GREBE_COMPARE_NEVER, true, other, other, 1, 2, 4});
    grebe_set_depth_stencil(commands, &state); /* nothing of the one before may remain */
    for (int y = 0; y < HEIGHT; y++) {
        float right = y < HEIGHT / 2 ? 1 : -1;
        grebe_set_scissor(commands, 0, y, WIDTH, 1);
        paint(commands, rectangle(commands, -right, -1, right, 1), drawn_depth(y), RED);
    }
    end_drawing(commands);

    picture seen;
    read_texels(color, seen.colors, sizeof seen.colors);
    read_texels(depth, seen.depths, sizeof seen.depths);
    read_texels(stencil, seen.stencils, sizeof seen.stencils);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        draw_in_model(&expected, &state, i % WIDTH, i / WIDTH);
    assert_memory_equal(&seen, &expected, sizeof seen);
}

static void each_depth_comparison_passes_its_pixels(void **state) {
    (void)state;
    for (grebe_compare compare = 0; compare <= GREBE_COMPARE_ALWAYS; compare++)
        check_state((grebe_depth_stencil){.depth_compare = compare, .depth_write = true});
    check_state((grebe_depth_stencil){.depth_compare = GREBE_COMPARE_LESS});
    check_state((grebe_depth_stencil){0});
}

static void each_stencil_comparison_passes_its_pixels_on_each_face(void **state) {
    (void)state;
    for (grebe_compare compare = 0; compare <= GREBE_COMPARE_ALWAYS; compare++)
        check_state((grebe_depth_stencil){.front.compare = compare,
                                          .back.compare = (compare + 1) % 9,
                                          .stencil_reference = REFERENCE});
}

/* Between them, the two faces take both 0 and 255 to each of the three outcomes. */
static void each_stencil_operation_works_on_each_outcome(void **state) {
    (void)state;
    for (grebe_stencil_op op = 0; op <= GREBE_STENCIL_DECREMENT_WRAP; op++)
        check_state((grebe_depth_stencil){
            .depth_compare = GREBE_COMPARE_LESS,
            .front = {GREBE_COMPARE_LESS, .on_fail = op, .on_depth_fail = (op + 1) % 8,
                      .on_pass = (op + 2) % 8},
            .back = {GREBE_COMPARE_GREATER_EQUAL, (op + 3) % 8, (op + 4) % 8, (op + 5) % 8},
            .stencil_reference = REFERENCE});
    check_state(
        (grebe_depth_stencil){.back.on_pass = GREBE_STENCIL_REPLACE, .stencil_reference = 9});
}

static void the_masks_limit_what_is_compared_and_written(void **state) {
    (void)state;
    const grebe_stencil_face face = {GREBE_COMPARE_EQUAL, .on_pass = GREBE_STENCIL_INVERT};
    grebe_depth_stencil masked = {.front = face, .back = face, .stencil_reference = REFERENCE};
    masked.stencil_read_mask = 0x0f;
    check_state(masked);
    masked.stencil_write_mask = 0x3c;
    check_state(masked);
}

/* A list inside a pass with only a depth target, of one pixel that is cleared to 1/8. */
static canvas begin_depth_only(grebe_format format, bool depth_clamp) {
    grebe_graphics_desc desc = {flat_desc().vertex, .depth_format = format,
                                .depth_clamp = depth_clamp};
    grebe_texture target = texture_2d(format, 1, 1, GREBE_USAGE_TARGET);
    grebe_commands *commands =
        begin_drawing((grebe_pass_desc){.depth = {target, .clear = 0.125F}}, desc);
    grebe_set_depth_stencil(commands, &(grebe_depth_stencil){.depth_write = true});
    return (canvas){commands, {target}};
}

static float depth_after(canvas drawn) {
    end_drawing(drawn.commands);
    float depth = 0;
    read_texels(drawn.region, &depth, sizeof depth);
    return depth;
}

static void the_viewport_maps_depth_to_its_range(void **state) {
    (void)state;
    canvas drawn = begin_depth_only(GREBE_FORMAT_D32_FLOAT, false);
    grebe_set_viewport(drawn.commands, 0, 0, 1, 1, 0.75F, 0.25F);
    paint(drawn.commands, whole_target(drawn.commands), 0.25F, RED);
    assert_float_equal(depth_after(drawn), 0.625, 0.0001);
}

static void depth_clamp_keeps_what_would_be_clipped(void **state) {
    (void)state;
    canvas drawn = begin_depth_only(GREBE_FORMAT_D32_FLOAT, false);
    paint(drawn.commands, whole_target(drawn.commands), 1.5F, RED);
    assert_true(depth_after(drawn) == 0.125F);
    if (!CAN(depth_clamp)) {
        grebe_graphics_desc desc = flat_desc();
        desc.depth_clamp = true;
        assert_lacks(try_graphics(desc), "depth_clamp");
        return;
    }
    drawn = begin_depth_only(GREBE_FORMAT_D32_FLOAT, true);
    paint(drawn.commands, whole_target(drawn.commands), 1.5F, RED);
    assert_true(depth_after(drawn) == 1);
}

static void bias_adds_steps_and_slope_up_to_its_clamp(void **state) {
    (void)state;
    /* Depth runs from 0.5 to 0.75 across the pixel, where a float's step is 2 to the -24. */
    static const struct {
        float constant, slope, clamp, expected;
    } cases[] = {
        {0, 0, 0, 0.625F},     {1 << 20, 0, 0, 0.6875F},
        {0, 1, 0, 0.875F},     {-(1 << 20), 0.5F, 0, 0.6875F},
        {0, 1, 0.125F, 0.75F}, {0, -1, -0.125F, 0.5F},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        canvas drawn = begin_depth_only(GREBE_FORMAT_D32_FLOAT, false);
        grebe_commands *commands = drawn.commands;
        grebe_set_depth_bias(commands, 99, 99, 0);
        grebe_set_depth_bias(commands, cases[i].constant, cases[i].slope, cases[i].clamp);
        if (cases[i].clamp != 0 && !CAN(depth_clamp)) {
            assert_lacks(submit(commands, NULL), "depth_clamp");
            continue;
        }
        grebe_draw(
            commands,
            GREBE_ARGS(commands, Shape, whole_target(commands), .depth = 0.625F, .tilt = 0.125F), 0,
            6, 1, 0, 0);
        /* Vulkan lets the step be up to twice as large. */
        float slack = fabsf(cases[i].constant) / (1 << 24);
        float excess =
            (depth_after(drawn) - cases[i].expected) * (cases[i].constant < 0 ? -1.0F : 1.0F);
        if (excess < -0.001F || excess > slack + 0.001F)
            fail_msg("row %zu is off by %g", i, excess);
    }
}

static void a_pass_begins_with_no_tests_and_no_bias(void **state) {
    (void)state;
    grebe_graphics_desc desc = with_depth(FORMAT);
    canvas drawn = begin_canvas(desc);
    grebe_commands *commands = drawn.commands;
    grebe_set_depth_stencil(
        commands, &(grebe_depth_stencil){GREBE_COMPARE_NEVER, .front = {GREBE_COMPARE_NEVER}});
    grebe_set_depth_bias(commands, 1 << 20, 0, 0);
    grebe_pass_desc pass = {.colors = {{drawn.region.texture}},
                            .depth = {texture_2d(FORMAT, 4, 4, GREBE_USAGE_TARGET), .clear = 0.5F}};
    begin_next_pass(commands, pass, desc);
    paint(commands, rectangle(commands, -1, 0, 1, 1), 0.75F, RED);
    grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_EQUAL});
    paint(commands, rectangle(commands, 0, -1, 1, 1), 0.5F, GREEN);
    assert_true(ends_as(drawn, "rrgg rrgg ..gg ..gg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_depth_comparison_passes_its_pixels),
        GPU_TEST(each_stencil_comparison_passes_its_pixels_on_each_face),
        GPU_TEST(each_stencil_operation_works_on_each_outcome),
        GPU_TEST(the_masks_limit_what_is_compared_and_written),
        GPU_TEST(the_viewport_maps_depth_to_its_range),
        GPU_TEST(depth_clamp_keeps_what_would_be_clipped),
        GPU_TEST(bias_adds_steps_and_slope_up_to_its_clamp),
        GPU_TEST(a_pass_begins_with_no_tests_and_no_bias),
    };
    return RUN_GPU_TESTS(tests);
}
