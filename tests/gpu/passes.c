/* What a pass draws to: mips, layers and slices, several targets, and several samples. */
#include "gpu/numbered.h"
#include "gpu/shaders/lookup.h"
#include "gpu/shaders/shape.h"
#include "targets.frag.h"

static const uint32_t red = RGBA(255, 0, 0, 255);

static grebe_texture multisampled(grebe_format format, uint32_t width, uint32_t height) {
    return texture_of((grebe_texture_desc){.format = format,
                                           .width = width,
                                           .height = height,
                                           .sample_count = 4,
                                           .usage = GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED});
}

static const struct {
    grebe_texture_shape shape;
    uint32_t mip, layer;
} parts[] = {
    {GREBE_SHAPE_2D, 2, 0}, {GREBE_SHAPE_2D_ARRAY, 1, 3}, {GREBE_SHAPE_3D, 0, 7},
    {GREBE_SHAPE_3D, 1, 2}, {GREBE_SHAPE_CUBE, 0, 5},     {GREBE_SHAPE_CUBE_ARRAY, 1, 8},
};

static grebe_region numbered_part(size_t i) {
    grebe_texture texture = numbered_texture(parts[i].shape, GREBE_USAGE_TARGET);
    grebe_vec3u size = size_of_mip(texture, parts[i].mip);
    return (grebe_region){texture, parts[i].mip, 0, 0, parts[i].layer, size.x, size.y, 1};
}

static void a_pass_draws_to_one_layer_of_one_mip_and_keeps_the_rest(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(parts); i++) {
        grebe_region part = numbered_part(i);
        grebe_pass_desc pass = {.colors = {{part.texture, .mip = part.mip, .layer = part.z,
                                            .load = GREBE_LOAD_KEEP, .store = GREBE_STORE_KEEP}}};
        grebe_commands *commands = begin_drawing(pass, flat_desc());
        paint(commands, rectangle(commands, 0, -1, 1, 1), 0, RED);
        end_drawing(commands);
        part.x = part.width /= 2;
        assert_only_changed(part, red);
    }
}

static void a_resolve_goes_to_one_layer_of_one_mip(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(parts); i++) {
        grebe_region part = numbered_part(i);
        run_empty_pass((grebe_pass_desc){
            .colors = {{multisampled(GREBE_FORMAT_RGBA8_UNORM, part.width, part.height),
                        .store = GREBE_STORE_DISCARD, .clear = {1, 0, 0, 1},
                        .resolve = part.texture, .resolve_mip = part.mip,
                        .resolve_layer = part.z}}});
        assert_only_changed(part, red);
    }
}

static void depth_and_stencil_load_apart_in_one_layer_of_one_mip(void **state) {
    (void)state;
    grebe_texture texture = texture_of((grebe_texture_desc){
        GREBE_SHAPE_2D_ARRAY, GREBE_FORMAT_D32_FLOAT_S8_UINT, 2, 1, 2, 2, 1, GREBE_USAGE_TARGET});
    const grebe_depth_target passes[] = {
        {texture, .mip = 1, .layer = 0, .clear = 0.25F, .stencil_clear = 1},
        {texture, .mip = 1, .layer = 1, .clear = 0.5F, .stencil_clear = 2},
        {texture, .mip = 1, .layer = 0, .load = GREBE_LOAD_KEEP, .stencil_clear = 3},
        {texture, .mip = 1, .layer = 1, .stencil_load = GREBE_LOAD_KEEP, .clear = 0.75F},
        {texture, .mip = 0, .layer = 1},
    };
    for (size_t i = 0; i < GB_COUNT(passes); i++)
        run_empty_pass((grebe_pass_desc){.depth = passes[i]});
    for (uint32_t layer = 0; layer < 2; layer++) {
        float depth = 0;
        uint8_t stencil = 0;
        grebe_region part = {texture, 1, .z = layer, .depth = 1};
        read_texels(part, &depth, sizeof depth);
        part.aspect = GREBE_ASPECT_STENCIL;
        read_texels(part, &stencil, 1);
        assert_true(depth == (layer ? 0.75F : 0.25F));
        assert_int_equal(stencil, layer ? 2 : 3);
    }
}

static uint32_t only_texel(grebe_texture texture) {
    uint32_t texel = 0;
    read_texels((grebe_region){texture}, &texel, sizeof texel);
    return texel;
}

/* The shader writes targets 0, 1 and 3. */
static void each_target_gets_its_own_output_or_keeps_its_contents(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    const grebe_format formats[GREBE_MAX_COLOR_TARGETS] = {
        GREBE_FORMAT_RGBA8_SRGB, GREBE_FORMAT_R32_SINT, rgba, GREBE_FORMAT_R32_UINT, [7] = rgba};
    const uint32_t expected[GREBE_MAX_COLOR_TARGETS] = {RGBA(255, 0, 137, 255), (uint32_t)-7, red,
                                                        4000000000, [7] = red};
    uint32_t count = grebe_query_device(device)->limits.color_targets;
    grebe_graphics_desc desc = {flat_desc().vertex, {CODE(targets_frag)}};
    grebe_pass_desc pass = {0};
    for (uint32_t i = 0; i < count; i++) {
        desc.colors[i].format = formats[i];
        if (formats[i])
            pass.colors[i] = (grebe_color_target){texture_2d(formats[i], 1, 1, GREBE_USAGE_TARGET),
                                                  .clear = {1, 0, 0, 1}};
    }
    grebe_commands *commands = begin_drawing(pass, desc);
    paint(commands, whole_target(commands), 0, (grebe_vec4f){1, 0, 0.25F, 1});
    end_drawing(commands);
    for (uint32_t i = 0; i < count; i++)
        if (formats[i])
            assert_int_equal(only_texel(pass.colors[i].texture), expected[i]);
}

/* Paints one pixel of four samples, with a depth target, and returns how many samples became red.
 * A shader counts them in a copy of the target, and the resolved pixel must agree. */
static int red_samples(bool alpha_to_coverage, float right, float alpha) {
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    grebe_graphics_desc desc = flat_desc();
    desc.sample_count = 4;
    desc.depth_format = GREBE_FORMAT_D16_UNORM;
    desc.alpha_to_coverage = alpha_to_coverage;
    grebe_pass_desc pass = {
        .colors = {{multisampled(rgba, 1, 1),
                    .resolve = texture_2d(rgba, 1, 1, GREBE_USAGE_TARGET)}},
        .depth = {multisampled(desc.depth_format, 1, 1), .store = GREBE_STORE_DISCARD}};
    grebe_region copy = {multisampled(rgba, 1, 1)};
    grebe_commands *commands = begin_drawing(pass, desc);
    paint(commands, rectangle(commands, -1, -1, right, 1), 0, (grebe_vec4f){1, 0, 0, alpha});
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_COPY);
    grebe_copy_texture(commands, &copy, &(grebe_region){pass.colors[0].texture});
    run(commands);

    int count = 0;
    uint32_t view = view_of(copy.texture, (grebe_view_desc){0});
    for (int sample = 0; sample < 4; sample++)
        count += look_up(FETCH_SAMPLE, (Lookup){{0, 0, (float)sample}, .view = view}).x == 1;
    assert_true(abs((int)(only_texel(pass.colors[0].resolve) & 255) - count * 255 / 4) <= 1);
    return count;
}

static void an_edge_covers_some_samples_and_the_resolve_averages_them(void **state) {
    (void)state;
    for (int quarters = 1; quarters <= 4; quarters++)
        assert_int_equal(red_samples(false, (float)quarters / 2 - 1, 0), quarters);
}

static void alpha_to_coverage_turns_alpha_into_samples(void **state) {
    (void)state;
    assert_int_equal(red_samples(true, 1, 0), 0);
    assert_true(abs(red_samples(true, 1, 0.5F) - 2) <= 1);
    assert_int_equal(red_samples(true, 1, 1), 4);
}

static void an_impossible_pass_fails_its_list(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    grebe_texture color = texture_2d(rgba, 4, 4, GREBE_USAGE_TARGET);
    grebe_texture other = texture_2d(GREBE_FORMAT_R8_UNORM, 4, 4, GREBE_USAGE_TARGET);
    grebe_texture depth = texture_2d(GREBE_FORMAT_D16_UNORM, 4, 4, GREBE_USAGE_TARGET);
    grebe_texture volume = numbered_texture(GREBE_SHAPE_3D, GREBE_USAGE_TARGET);
    grebe_texture samples = multisampled(rgba, 4, 4);
    const struct {
        grebe_pass_desc pass;
        const char *id;
    } cases[] = {
        {{.colors = {{depth}}}, "pass.format"},
        {{.depth = {color}}, "pass.format"},
        {{.colors = {{color, .mip = 1}}}, "pass.range"},
        {{.colors = {{volume, .mip = 1, .layer = 4}}}, "pass.range"},
        {{.colors = {{samples}}, .depth = {depth}}, "pass.samples"},
        {{.colors = {{color, .load = GREBE_LOAD_DISCARD + 1}}}, "pass.enum"},
        {{.depth = {depth, .stencil_store = GREBE_STORE_DISCARD + 1}}, "pass.enum"},
        {{.depth = {depth, .clear = 2}}, "pass.clear-depth"},
        {{.colors = {{color}, {other}, {color}}}, "pass.repeated"},
        {{.colors = {{samples, .resolve = color}, {multisampled(rgba, 4, 4), .resolve = color}}},
         "pass.repeated"},
        {{.colors = {{samples, .resolve = other}}}, "pass.resolve"},
        {{.colors = {{color, .resolve = color}}}, "pass.resolve"},
        {{.colors = {{.resolve = color}}}, "handle.null"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++)
        assert_list_fails(cases[i].id, grebe_begin_pass(commands, &cases[i].pass));

    grebe_pipeline flat = graphics_pipeline(flat_desc());
    assert_list_fails("pipeline.pass-formats",
                      grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{samples}}}),
                      grebe_set_pipeline(commands, flat));
    assert_contains(messages.text, "made for 1 samples, but the pass has 4");
    assert_list_fails("pipeline.pass-formats",
                      grebe_begin_pass(commands, &(grebe_pass_desc){{{color}}, {depth}}),
                      grebe_set_pipeline(commands, flat));
    assert_contains(messages.text, "as depth target, but the pass has D16_UNORM");
}

static void an_impossible_target_is_refused(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    const uint32_t target = GREBE_USAGE_TARGET;
    const struct {
        grebe_texture_desc desc;
        const char *id;
    } textures[] = {
        {{0, rgba, 4, 4, .sample_count = 4}, "texture.sample-count"},
        {{0, rgba, 4, 4, .mip_count = 2, .sample_count = 4, target}, "texture.sample-count"},
        {{0, rgba, 4, 4, .sample_count = 5, target}, "texture.sample-count"},
        {{0, rgba, 4, 4, .sample_count = 128, target}, "texture.sample-count"},
        {{GREBE_SHAPE_1D, rgba, 4, .usage = target}, "texture.shape"},
        {{GREBE_SHAPE_3D, GREBE_FORMAT_D16_UNORM, 4, 4}, "texture.shape"},
        {{GREBE_SHAPE_CUBE, rgba, 4, 2}, "texture.shape"},
        {{GREBE_SHAPE_CUBE_ARRAY, rgba, 4, 4, 7}, "texture.shape"},
    };
    for (size_t i = 0; i < GB_COUNT(textures); i++) {
        assert_true(grebe_texture_create(device, &textures[i].desc, &(grebe_texture){0}));
        assert_message(textures[i].id);
    }
    const struct {
        grebe_graphics_desc desc;
        const char *id;
    } pipelines[] = {
        {{.colors = {{GREBE_FORMAT_D16_UNORM}}}, "pipeline.format"},
        {{.colors = {{GREBE_FORMAT_BC1_UNORM}}}, "pipeline.format"},
        {{.depth_format = GREBE_FORMAT_COUNT}, "pipeline.format"},
        {{.colors = {{rgba}}, .sample_count = 256}, "pipeline.format"},
        {{.colors = {{rgba}}, .sample_count = 3}, "pipeline.sample-count"},
        {{.colors = {{rgba}}, .topology = GREBE_TOPOLOGY_POINTS + 1}, "pipeline.enum"},
        {{flat_desc().vertex, .colors = {{rgba}}, .alpha_to_coverage = true},
         "pipeline.alpha-to-coverage"},
    };
    for (size_t i = 0; i < GB_COUNT(pipelines); i++) {
        assert_true(try_graphics(pipelines[i].desc) != GREBE_OK);
        assert_message(pipelines[i].id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_pass_draws_to_one_layer_of_one_mip_and_keeps_the_rest),
        GPU_TEST(a_resolve_goes_to_one_layer_of_one_mip),
        GPU_TEST(depth_and_stencil_load_apart_in_one_layer_of_one_mip),
        GPU_TEST(each_target_gets_its_own_output_or_keeps_its_contents),
        GPU_TEST(an_edge_covers_some_samples_and_the_resolve_averages_them),
        GPU_TEST(alpha_to_coverage_turns_alpha_into_samples),
        GPU_TEST(an_impossible_pass_fails_its_list),
        GPU_TEST(an_impossible_target_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
