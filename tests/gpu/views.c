/* Textures of every shape, and views of their mips, layers, aspects and bytes. */
#include "gpu/numbered.h"
#include "gpu/shaders/lookup.h"
#include "gpu/shaders/store.h"

static void a_texture_reports_its_defaults(void **state) {
    (void)state;
    static const uint32_t expected[][3] = {
        /* height, depth and mips */
        [GREBE_SHAPE_DEFAULT] = {4, 1, 2},    [GREBE_SHAPE_1D] = {1, 1, 1},
        [GREBE_SHAPE_2D] = {6, 1, 3},         [GREBE_SHAPE_2D_ARRAY] = {4, 5, 4},
        [GREBE_SHAPE_3D] = {6, 8, 4},         [GREBE_SHAPE_CUBE] = {8, 6, 2},
        [GREBE_SHAPE_CUBE_ARRAY] = {8, 12, 2}};
    for (grebe_texture_shape shape = 0; shape <= GREBE_SHAPE_CUBE_ARRAY; shape++) {
        grebe_texture_desc desc = desc_of(numbered_texture(shape, 0));
        assert_int_equal(desc.shape, shape ? shape : GREBE_SHAPE_2D);
        assert_memory_equal(((uint32_t[]){desc.height, desc.depth, desc.mip_count}),
                            expected[shape], sizeof expected[shape]);
        assert_true(desc.sample_count == 1 && desc.usage == GREBE_USAGE_SAMPLED);
    }
}

static void a_long_name_is_cut_between_characters(void **state) {
    (void)state;
    char name[101] = "";
    for (size_t i = 0; i < 100; i += 2)
        memcpy(name + i, (const char[]){'\xc3', '\xa9'}, 2);
    grebe_texture texture = texture_of((grebe_texture_desc){
        .format = GREBE_FORMAT_R8_UNORM, .width = 1, .height = 1, .name = name});
    name[62] = '\0';
    assert_string_equal(desc_of(texture).name, name);
}

/* clang-format off */
static const struct {
    grebe_texture_shape shape;
    grebe_view_desc view;
    grebe_vec4f at;
    float lod;
    grebe_vec4f texel; /* its x, y, z and mip */
} lookups[] = {
    {GREBE_SHAPE_1D, {0}, {0.7F}, 0, {5, 0, 0, 0}},
    {GREBE_SHAPE_2D, {0}, {0.7F, 0.4F}, 1, {2, 1, 0, 1}},
    {GREBE_SHAPE_2D, {.mip = 1}, {0.7F, 0.4F}, 9, {1, 0, 0, 2}},
    {GREBE_SHAPE_2D, {.mip_count = 2}, {0.7F, 0.4F}, 9, {2, 1, 0, 1}},
    {GREBE_SHAPE_2D, {.shape = GREBE_SHAPE_2D_ARRAY}, {0.7F, 0.4F, 3}, 0, {5, 2, 0, 0}},
    {GREBE_SHAPE_2D_ARRAY, {0}, {0.7F, 0.4F, 3}, 0, {5, 1, 3, 0}},
    {GREBE_SHAPE_2D_ARRAY, {.layer = 2}, {0.7F, 0.4F, 1}, 1, {2, 0, 3, 1}},
    {GREBE_SHAPE_2D_ARRAY, {.layer = 2}, {0.7F, 0.4F, 9}, 0, {5, 1, 4, 0}},
    {GREBE_SHAPE_2D_ARRAY, {.layer = 1, .layer_count = 2}, {0.7F, 0.4F, 9}, 0, {5, 1, 2, 0}},
    {GREBE_SHAPE_2D_ARRAY, {GREBE_SHAPE_2D, .mip = 1, .layer = 4}, {0.7F, 0.9F}, 0, {2, 1, 4, 1}},
    {GREBE_SHAPE_3D, {0}, {0.7F, 0.1F, 0.9F}, 0, {2, 0, 7, 0}},
    {GREBE_SHAPE_3D, {.mip = 1}, {0.7F, 0.9F, 0.6F}, 0, {1, 2, 2, 1}},
    /* The faces are +X, -X, +Y, -Y, +Z and -Z. */
    {GREBE_SHAPE_CUBE, {0}, {1, 0.6F, 0.3F}, 0, {2, 1, 0, 0}},
    {GREBE_SHAPE_CUBE, {0}, {-1, 0.6F, 0.3F}, 0, {5, 1, 1, 0}},
    {GREBE_SHAPE_CUBE, {0}, {0.6F, 1, 0.3F}, 0, {6, 5, 2, 0}},
    {GREBE_SHAPE_CUBE, {0}, {0.6F, -1, 0.3F}, 0, {6, 2, 3, 0}},
    {GREBE_SHAPE_CUBE, {0}, {0.6F, 0.3F, 1}, 0, {6, 2, 4, 0}},
    {GREBE_SHAPE_CUBE, {0}, {0.6F, 0.3F, -1}, 1, {0, 1, 5, 1}},
    {GREBE_SHAPE_CUBE, {GREBE_SHAPE_2D, .layer = 3}, {0.7F, 0.4F}, 0, {5, 3, 3, 0}},
    {GREBE_SHAPE_CUBE, {GREBE_SHAPE_2D_ARRAY}, {0.7F, 0.4F, 9}, 0, {5, 3, 5, 0}},
    {GREBE_SHAPE_CUBE_ARRAY, {0}, {-1, 0.6F, 0.3F, 1}, 0, {5, 1, 7, 0}},
    {GREBE_SHAPE_CUBE_ARRAY, {.layer = 2}, {-1, 0.6F, 0.3F, 1}, 0, {5, 1, 3, 0}},
    {GREBE_SHAPE_CUBE_ARRAY, {GREBE_SHAPE_CUBE, .layer = 6}, {0.6F, 1, 0.3F}, 0, {6, 5, 8, 0}},
};
/* clang-format on */

static void a_view_shows_its_own_mips_and_layers_in_its_shape(void **state) {
    (void)state;
    const grebe_filter nearest = GREBE_FILTER_NEAREST;
    uint32_t sampler = sampler_of((grebe_sampler_desc){nearest, nearest, nearest});
    for (size_t i = 0; i < GB_COUNT(lookups); i++) {
        uint32_t view = view_of(numbered_texture(lookups[i].shape, 0), lookups[i].view);
        grebe_vec4f seen = look_up(
            lookups[i].view.shape ? lookups[i].view.shape : lookups[i].shape,
            (Lookup){lookups[i].at, .lod = lookups[i].lod, .view = view, .sampler_index = sampler});
        seen = (grebe_vec4f){seen.x * 255, seen.y * 255, seen.z * 255, seen.w * 255};
        if (!is_near(seen, lookups[i].texel, 0.1F))
            fail_msg("in row %zu", i);
    }
}

static void a_store_reaches_one_texel_of_the_views_first_mip(void **state) {
    (void)state;
    static const struct {
        grebe_texture_shape shape;
        grebe_view_desc view;
        grebe_vec3i at;
    } cases[] = {
        {GREBE_SHAPE_1D, {0}, {5}},
        {GREBE_SHAPE_2D, {.mip = 1}, {3, 2}},
        {GREBE_SHAPE_2D_ARRAY, {.layer = 1}, {7, 1, 2}},
        {GREBE_SHAPE_2D_ARRAY, {GREBE_SHAPE_2D, .mip = 2, .layer = 4}, {1, 0}},
        {GREBE_SHAPE_3D, {.mip = 1}, {1, 2, 3}},
        {GREBE_SHAPE_CUBE, {0}, {6, 2, 4}},
        {GREBE_SHAPE_CUBE_ARRAY, {.mip = 1}, {3, 1, 10}},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_texture texture = numbered_texture(cases[i].shape, GREBE_USAGE_STORAGE);
        grebe_view_desc view = cases[i].view;
        grebe_vec3i at = cases[i].at;
        store(view.shape ? view.shape : cases[i].shape, view_of(texture, view), at,
              (const float[]){1, 0, 1, 1});
        assert_only_changed(
            (grebe_region){texture, view.mip, at.x, at.y, at.z + view.layer, 1, 1, 1},
            RGBA(255, 0, 255, 255));
    }
}

static void one_index_loads_stores_and_samples_in_another_format(void **state) {
    (void)state;
    grebe_texture texture = numbered_texture(
        GREBE_SHAPE_2D, GREBE_USAGE_SAMPLED | GREBE_USAGE_STORAGE | GREBE_USAGE_REINTERPRET);
    uint32_t view = view_of(texture, (grebe_view_desc){.format = GREBE_FORMAT_R32_UINT});
    store(ADD_TO_R32_UINT, view, (grebe_vec3i){3, 2}, (const uint32_t[4]){RGBA(10, 20, 128, 40)});
    const uint32_t sum = RGBA(13, 22, 128, 40);
    assert_only_changed((grebe_region){texture, 0, 3, 2, 0, 1, 1, 1}, sum);
    assert_int_equal(look_up_bits(FETCH_UINT, (Lookup){{3, 2}, .view = view}).x, sum);

    /* Devices have no sRGB storage, which leaves such a view for sampling alone. */
    view = view_of(texture, (grebe_view_desc){.format = GREBE_FORMAT_RGBA8_SRGB});
    assert_true(is_near(look_up(FETCH_FLOAT, (Lookup){{3, 2}, .view = view}),
                        (grebe_vec4f){0.004F, 0.008F, 0.216F, 40 / 255.0F}, 0.002F));
}

static void a_store_to_index_0_does_not_change_what_is_sampled_there(void **state) {
    (void)state;
    store(GREBE_SHAPE_2D, 0, (grebe_vec3i){0}, (const float[4]){0});
    assert_true(is_near(look_up(GREBE_SHAPE_2D, (Lookup){0}), (grebe_vec4f){1, 1, 1, 1}, 0));
}

static void an_impossible_view_is_refused(void **state) {
    (void)state;
    static const struct {
        grebe_texture_shape shape;
        uint32_t usage;
        grebe_view_desc view;
        const char *id;
    } cases[] = {
        {GREBE_SHAPE_2D, 0, {.mip = 3}, "view.mips"},
        {GREBE_SHAPE_2D, 0, {.mip = 1, .mip_count = UINT32_MAX}, "view.mips"},
        {GREBE_SHAPE_2D_ARRAY, 0, {.layer = 6}, "view.layers"},
        {GREBE_SHAPE_3D, 0, {.layer = 1}, "view.layers"},
        {GREBE_SHAPE_CUBE_ARRAY, 0, {.layer = 7}, "view.layers"},
        {GREBE_SHAPE_3D, 0, {GREBE_SHAPE_2D}, "view.shape"},
        {GREBE_SHAPE_2D, 0, {GREBE_SHAPE_CUBE_ARRAY + 1}, "view.shape"},
        {GREBE_SHAPE_2D_ARRAY, 0, {GREBE_SHAPE_2D, .layer_count = 2}, "view.shape"},
        {GREBE_SHAPE_CUBE_ARRAY, 0, {.layer_count = 7}, "view.shape"},
        {GREBE_SHAPE_2D, 0, {.aspect = GREBE_ASPECT_DEPTH}, "view.aspect"},
        {GREBE_SHAPE_2D, GREBE_USAGE_TARGET, {0}, "view.usage"},
        {GREBE_SHAPE_2D, 0, {.format = GREBE_FORMAT_RGBA8_SRGB}, "view.format"},
        {GREBE_SHAPE_2D, GREBE_USAGE_REINTERPRET, {.format = GREBE_FORMAT_R8_UINT}, "view.format"},
        {GREBE_SHAPE_2D,
         GREBE_USAGE_REINTERPRET,
         {.format = GREBE_FORMAT_D32_FLOAT},
         "view.format"},
        {GREBE_SHAPE_2D, GREBE_USAGE_REINTERPRET, {.format = GREBE_FORMAT_COUNT}, "view.format"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        uint32_t view = 1;
        grebe_texture texture = numbered_texture(cases[i].shape, cases[i].usage);
        assert_refused(grebe_view_create(device, texture, &cases[i].view, &view),
                       GREBE_ERROR_INVALID_ARGUMENT, cases[i].id);
        assert_int_equal(view, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_texture_reports_its_defaults),
        GPU_TEST(a_long_name_is_cut_between_characters),
        GPU_TEST(a_view_shows_its_own_mips_and_layers_in_its_shape),
        GPU_TEST(a_store_reaches_one_texel_of_the_views_first_mip),
        GPU_TEST(one_index_loads_stores_and_samples_in_another_format),
        GPU_TEST(a_store_to_index_0_does_not_change_what_is_sampled_there),
        GPU_TEST(an_impossible_view_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
