/* Every blend factor, operation and channel mask, beside the equation worked out on the CPU. */
#include "gpu/shaders/shape.h"
#include "two_sources.frag.h"

enum {
    ALPHA = 3,
    FACTOR_COUNT = GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA + 1
};

static const float source[4] = {0.875F, 0.3125F, 0.625F, 0.4375F};
static const float destination[4] = {0.25F, 0.9375F, 0.375F, 0.8125F};
static const float constant[4] = {0.0625F, 0.75F, 0.15625F, 0.71875F};

static float factor_of(grebe_blend_factor factor, int channel, float by_default) {
    const float factors[FACTOR_COUNT] = {
        [GREBE_FACTOR_DEFAULT] = by_default,
        [GREBE_FACTOR_ZERO] = 0,
        [GREBE_FACTOR_ONE] = 1,
        [GREBE_FACTOR_SRC_COLOR] = source[channel],
        [GREBE_FACTOR_ONE_MINUS_SRC_COLOR] = 1 - source[channel],
        [GREBE_FACTOR_SRC_ALPHA] = source[ALPHA],
        [GREBE_FACTOR_ONE_MINUS_SRC_ALPHA] = 1 - source[ALPHA],
        [GREBE_FACTOR_DST_COLOR] = destination[channel],
        [GREBE_FACTOR_ONE_MINUS_DST_COLOR] = 1 - destination[channel],
        [GREBE_FACTOR_DST_ALPHA] = destination[ALPHA],
        [GREBE_FACTOR_ONE_MINUS_DST_ALPHA] = 1 - destination[ALPHA],
        [GREBE_FACTOR_SRC_ALPHA_SATURATED] =
            channel == ALPHA ? 1 : GB_MIN(source[ALPHA], 1 - destination[ALPHA]),
        [GREBE_FACTOR_CONSTANT] = constant[channel],
        [GREBE_FACTOR_ONE_MINUS_CONSTANT] = 1 - constant[channel],
        [GREBE_FACTOR_SRC1_COLOR] = source[ALPHA - channel],
        [GREBE_FACTOR_ONE_MINUS_SRC1_COLOR] = 1 - source[ALPHA - channel],
        [GREBE_FACTOR_SRC1_ALPHA] = source[0],
        [GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA] = 1 - source[0],
    };
    return factors[factor];
}

static float blended(const grebe_color_state *color, int channel) {
    const uint32_t bits[] = {GREBE_CHANNEL_RED, GREBE_CHANNEL_GREEN, GREBE_CHANNEL_BLUE,
                             GREBE_CHANNEL_ALPHA};
    grebe_blend blend = channel == ALPHA ? color->alpha_blend : color->color_blend;
    float new_part = source[channel] * factor_of(blend.src, channel, 1);
    float old_part = destination[channel] * factor_of(blend.dst, channel, 0);
    const float results[] = {
        [GREBE_BLEND_ADD] = new_part + old_part,
        [GREBE_BLEND_SUBTRACT] = new_part - old_part,
        [GREBE_BLEND_REVERSE_SUBTRACT] = old_part - new_part,
        [GREBE_BLEND_MIN] = GB_MIN(source[channel], destination[channel]),
        [GREBE_BLEND_MAX] = GB_MAX(source[channel], destination[channel]),
    };
    return color->keep_channels & bits[channel] ? destination[channel] : results[blend.op];
}

static bool has_second_source(grebe_blend blend) {
    return blend.src >= GREBE_FACTOR_SRC1_COLOR || blend.dst >= GREBE_FACTOR_SRC1_COLOR;
}

/* The target holds floats, so that nothing is clamped. */
static void check_blend(grebe_color_state color) {
    grebe_graphics_desc desc = flat_desc();
    desc.colors[0] = color;
    desc.colors[0].format = GREBE_FORMAT_RGBA16_FLOAT;
    if (has_second_source(color.color_blend) || has_second_source(color.alpha_blend)) {
        desc.fragment = (grebe_shader){CODE(two_sources_frag)};
        if (!CAN(dual_source_blend)) {
            assert_lacks(try_graphics(desc), "dual_source_blend");
            return;
        }
    }
    grebe_texture target = texture_2d(GREBE_FORMAT_RGBA16_FLOAT, 1, 1, GREBE_USAGE_TARGET);
    const float *old = destination;
    grebe_commands *commands = begin_drawing(
        (grebe_pass_desc){.colors = {{target, .clear = {old[0], old[1], old[2], old[3]}}}}, desc);
    grebe_set_blend_constant(commands, constant[0], constant[1], constant[2], constant[3]);
    paint(commands, whole_target(commands), 0,
          (grebe_vec4f){source[0], source[1], source[2], source[3]});
    end_drawing(commands);

    grebe_half seen[4];
    read_texels((grebe_region){target}, seen, sizeof seen);
    for (int channel = 0; channel < 4; channel++)
        assert_float_equal(grebe_half_to_float(seen[channel]), blended(&color, channel), 0.003);
}

static void each_factor_works_in_each_of_the_four_places(void **state) {
    (void)state;
    for (int i = 0; i < FACTOR_COUNT; i++)
        check_blend((grebe_color_state){
            .color_blend = {.src = i, .dst = (i + 1) % FACTOR_COUNT, .op = i % 3},
            .alpha_blend = {(i + 2) % FACTOR_COUNT, (i + 3) % FACTOR_COUNT, (i + 1) % 3}});
}

static void an_operation_blends_with_the_default_factors(void **state) {
    (void)state;
    check_blend((grebe_color_state){0});
    check_blend((grebe_color_state){.color_blend.op = GREBE_BLEND_REVERSE_SUBTRACT});
    check_blend((grebe_color_state){.alpha_blend.op = GREBE_BLEND_MAX});
}

static void min_and_max_ignore_the_factors(void **state) {
    (void)state;
    const grebe_blend least = {GREBE_FACTOR_ZERO, GREBE_FACTOR_SRC_COLOR, GREBE_BLEND_MIN};
    const grebe_blend most = {GREBE_FACTOR_DST_ALPHA, GREBE_FACTOR_ZERO, GREBE_BLEND_MAX};
    check_blend((grebe_color_state){.color_blend = least, .alpha_blend = most});
    check_blend((grebe_color_state){.color_blend = most, .alpha_blend = least});
}

static void kept_channels_stay_as_they_are(void **state) {
    (void)state;
    check_blend((grebe_color_state){.keep_channels = GREBE_CHANNEL_RED | GREBE_CHANNEL_GREEN});
    check_blend((grebe_color_state){.keep_channels = GREBE_CHANNEL_RED | GREBE_CHANNEL_BLUE});
    check_blend((grebe_color_state){.keep_channels = GREBE_CHANNEL_ALL});
}

static void a_pass_begins_with_a_blend_constant_of_zero(void **state) {
    (void)state;
    grebe_graphics_desc desc = flat_desc();
    desc.colors[0].color_blend.src = GREBE_FACTOR_ONE_MINUS_CONSTANT;
    canvas drawn = begin_canvas(desc);
    grebe_set_blend_constant(drawn.commands, 1, 1, 1, 1);
    paint(drawn.commands, whole_target(drawn.commands), 0, RED);
    begin_next_pass(drawn.commands,
                    (grebe_pass_desc){.colors = {{drawn.region.texture, .load = GREBE_LOAD_KEEP}}},
                    desc);
    paint(drawn.commands, rectangle(drawn.commands, -1, 0, 1, 1), 0, RED);
    assert_true(ends_as(drawn, "rrrr rrrr kkkk kkkk"));
}

static void an_impossible_blend_is_refused(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    const struct {
        grebe_color_state color;
        const char *id;
    } cases[] = {
        {{rgba, .color_blend.src = (grebe_blend_factor)FACTOR_COUNT}, "pipeline.enum"},
        {{rgba, .alpha_blend.op = GREBE_BLEND_MAX + 1}, "pipeline.enum"},
        {{rgba, .keep_channels = GREBE_CHANNEL_ALL + 1}, "pipeline.enum"},
        {{GREBE_FORMAT_R32_UINT, .color_blend.dst = GREBE_FACTOR_ONE}, "pipeline.blend"},
        {{rgba, .color_blend.dst = GREBE_FACTOR_SRC1_ALPHA},
         CAN(dual_source_blend) ? "pipeline.blend" : "device.capability"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_graphics_desc desc = flat_desc();
        desc.colors[1] = cases[i].color;
        assert_true(try_graphics(desc) != GREBE_OK);
        assert_message(cases[i].id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_factor_works_in_each_of_the_four_places),
        GPU_TEST(an_operation_blends_with_the_default_factors),
        GPU_TEST(min_and_max_ignore_the_factors),
        GPU_TEST(kept_channels_stay_as_they_are),
        GPU_TEST(a_pass_begins_with_a_blend_constant_of_zero),
        GPU_TEST(an_impossible_blend_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
