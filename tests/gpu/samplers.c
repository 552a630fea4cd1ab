/* Each field of a sampler changes what a shader reads. */
#include <math.h>

#include "gpu/compare.h"
#include "gpu/shaders/lookup.h"

#define NEAREST GREBE_FILTER_NEAREST

/* A view of an R16_FLOAT texture, given the texels of each mip. */
static uint32_t view_of_values(grebe_texture_desc desc, const float (*mips)[16]) {
    desc.format = GREBE_FORMAT_R16_FLOAT;
    grebe_texture texture = texture_of(desc);
    for (uint32_t mip = 0; mip < GB_MAX(desc.mip_count, 1); mip++) {
        grebe_half texels[16];
        for (size_t i = 0; i < GB_COUNT(texels); i++)
            texels[i] = grebe_half_from_float(mips[mip][i]);
        write_texels((grebe_region){texture, mip}, texels, sizeof texels);
    }
    return view_of(texture, (grebe_view_desc){0});
}

static grebe_vec4f sample_with(grebe_sampler_desc desc, unsigned method, Lookup lookup) {
    lookup.sampler_index = sampler_of(desc);
    grebe_vec4f color = look_up(method, lookup);
    assert_ok(grebe_sampler_destroy(device, lookup.sampler_index));
    return color;
}

static bool is_refused_for_want_of_a_capability(grebe_sampler_desc desc) {
    if ((!desc.reduction || CAN(sampler_min_max)) && (desc.lod_bias == 0 || CAN(sampler_lod_bias)))
        return false;
    uint32_t index = 0;
    assert_refused(grebe_sampler_create(device, &desc, &index), GREBE_ERROR_UNSUPPORTED,
                   "device.capability");
    return true;
}

static void filters_and_levels_of_detail_pick_and_mix_texels(void **state) {
    (void)state;
    /* At u = 7/16, mip 0 is 3/4 of 20 and 1/4 of 40, and mip 1 is 5/8 of 100 and 3/8 of 180. */
    const float mips[][16] = {{0, 20, 40, 0}, {100, 180}, {300}};
    static const struct {
        grebe_sampler_desc desc;
        float lod, expected;
    } cases[] = {
        {{.mag_filter = GREBE_FILTER_LINEAR}, 0, 25},
        {{.mag_filter = NEAREST}, 0, 20},
        {{.mag_filter = NEAREST}, 1, 130},
        {{.min_filter = NEAREST}, 0, 25},
        {{.min_filter = NEAREST}, 1, 100},
        {{.mip_filter = GREBE_FILTER_LINEAR}, 1.5F, 215},
        {{.mip_filter = NEAREST}, 1.25F, 130},
        {{.min_lod = 1}, 0, 130},
        {{.min_lod = 2000}, 0, 300},
        {{.max_lod = 1}, 2, 130},
        {{.max_lod = 0}, 2, 300},
        {{.lod_bias = 1}, 1, 300},
        {{.lod_bias = -1}, 2, 130},
        {{.reduction = GREBE_REDUCTION_AVERAGE}, 1, 130},
        {{.reduction = GREBE_REDUCTION_MIN}, 1, 100},
        {{.reduction = GREBE_REDUCTION_MAX, .mip_filter = NEAREST}, 1, 180},
    };
    uint32_t view =
        view_of_values((grebe_texture_desc){.width = 4, .height = 1, .mip_count = 3}, mips);
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        if (is_refused_for_want_of_a_capability(cases[i].desc))
            continue;
        Lookup lookup = {{7 / 16.0F, 0.5F}, .lod = cases[i].lod, .view = view};
        float seen = sample_with(cases[i].desc, GREBE_SHAPE_2D, lookup).x;
        if (fabsf(seen - cases[i].expected) > 1)
            fail_msg("row %zu gives %g, not %g", i, seen, cases[i].expected);
    }
}

static void each_axis_wraps_in_its_own_way(void **state) {
    (void)state;
    /* Texel 5 of 4 is texel 1 again, texel 2 in a mirror, the last one, or none. */
    const float line[][16] = {{10, 11, 12, 13}};
    const float expected[] = {[GREBE_WRAP_REPEAT] = 11,
                              [GREBE_WRAP_MIRROR] = 12,
                              [GREBE_WRAP_CLAMP] = 13,
                              [GREBE_WRAP_BORDER] = 0};
    for (int axis = 0; axis < 3; axis++) {
        uint32_t size[3] = {1, 1, 1};
        float at[3] = {0.5F, 0.5F, 0.5F};
        size[axis] = 4;
        at[axis] = 5.5F / 4;
        grebe_texture_desc texture = {GREBE_SHAPE_3D, 0, size[0], size[1], size[2]};
        Lookup lookup = {{at[0], at[1], at[2]}, .view = view_of_values(texture, line)};
        for (grebe_wrap wrap = GREBE_WRAP_REPEAT; wrap <= GREBE_WRAP_BORDER; wrap++) {
            grebe_sampler_desc desc = {
                .wrap_u = wrap, .wrap_v = (wrap + 1) % 4, .wrap_w = (wrap + 2) % 4};
            assert_float_equal(sample_with(desc, GREBE_SHAPE_3D, lookup).x,
                               expected[(wrap + axis) % 4], 0.1);
        }
    }
}

static void the_border_has_its_color(void **state) {
    (void)state;
    const grebe_vec4f expected[] = {[GREBE_BORDER_TRANSPARENT] = {0, 0, 0, 0},
                                    [GREBE_BORDER_BLACK] = {0, 0, 0, 1},
                                    [GREBE_BORDER_WHITE] = {1, 1, 1, 1}};
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, 0);
    write_texels((grebe_region){texture}, &(uint32_t){0x80808080}, 4);
    Lookup lookup = {{0.5F, 3}, .view = view_of(texture, (grebe_view_desc){0})};
    for (grebe_border border = 0; border <= GREBE_BORDER_WHITE; border++) {
        grebe_sampler_desc desc = {.wrap_v = GREBE_WRAP_BORDER, .border = border};
        assert_true(is_near(sample_with(desc, GREBE_SHAPE_2D, lookup), expected[border], 0));
    }
}

static void a_comparison_tests_each_texel_and_then_filters(void **state) {
    (void)state;
    const float depths[] = {0.5F, 1};
    grebe_texture texture = texture_2d(GREBE_FORMAT_D32_FLOAT, 2, 1, 0);
    write_texels((grebe_region){texture}, depths, sizeof depths);
    uint32_t view = view_of(texture, (grebe_view_desc){.aspect = GREBE_ASPECT_DEPTH});
    for (grebe_compare compare = GREBE_COMPARE_NEVER; compare <= GREBE_COMPARE_ALWAYS; compare++) {
        for (int quarters = 1; quarters <= 3; quarters++) {
            float reference = (float)quarters / 4;
            Lookup lookup = {{0.375F, 0.5F, reference}, .view = view};
            assert_float_equal(
                sample_with((grebe_sampler_desc){.compare = compare}, BY_COMPARISON, lookup).x,
                0.75 * passes(compare, reference, depths[0]) +
                    0.25 * passes(compare, reference, depths[1]),
                0.01);
        }
    }
}

static void anisotropy_keeps_a_slanted_surface_sharp(void **state) {
    (void)state;
    const float mips[][16] = {{0}, {1, 1, 1, 1}, {2}}; /* each holds its own number */
    uint32_t view =
        view_of_values((grebe_texture_desc){.width = 4, .height = 4, .mip_count = 3}, mips);
    Lookup lookup = {{0.5F, 0.5F}, .gradients = {1, 0, 0, 0.25F}, .view = view};
    assert_float_equal(sample_with((grebe_sampler_desc){0}, BY_GRADIENTS, lookup).x, 2, 0.1);
    float sharp = sample_with((grebe_sampler_desc){.anisotropy = 1000}, BY_GRADIENTS, lookup).x;
    assert_float_equal(sharp, grebe_query_device(device)->limits.anisotropy > 1 ? 0 : 2, 0.5);
}

static void many_samplers_are_each_found_again_until_they_are_destroyed(void **state) {
    (void)state;
    uint32_t indices[900];
    for (uint32_t i = 0; i < GB_COUNT(indices); i++)
        indices[i] = sampler_of((grebe_sampler_desc){.max_lod = (float)(i + 1)});
    for (uint32_t i = 0; i < GB_COUNT(indices); i += 2)
        assert_ok(grebe_sampler_destroy(device, indices[i]));
    for (uint32_t i = 0; i < GB_COUNT(indices); i++) {
        uint32_t again = sampler_of((grebe_sampler_desc){.max_lod = (float)(i + 1)});
        assert_ok(grebe_sampler_destroy(device, again));
        if (i % 2)
            assert_int_equal(again, indices[i]);
        else
            assert_refused(grebe_sampler_destroy(device, again), GREBE_ERROR_INVALID_HANDLE,
                           "heap.not-live");
    }
}

static void an_impossible_sampler_is_refused(void **state) {
    (void)state;
    static const struct {
        grebe_sampler_desc desc;
        const char *id;
    } cases[] = {
        {{.mip_filter = NEAREST + 1}, "sampler.enum"},
        {{.wrap_w = GREBE_WRAP_BORDER + 1}, "sampler.enum"},
        {{.border = GREBE_BORDER_WHITE + 1}, "sampler.enum"},
        {{.compare = GREBE_COMPARE_ALWAYS + 1}, "sampler.enum"},
        {{.reduction = GREBE_REDUCTION_MAX + 1}, "sampler.enum"},
        {{.min_lod = 2, .max_lod = 1}, "sampler.lod"},
        {{.min_lod = -1}, "sampler.lod"},
        {{.max_lod = NAN}, "sampler.lod"},
        {{.lod_bias = INFINITY}, "sampler.lod"},
        {{.compare = GREBE_COMPARE_LESS, .reduction = GREBE_REDUCTION_MIN}, "sampler.reduction"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        uint32_t index = 1;
        assert_refused(grebe_sampler_create(device, &cases[i].desc, &index),
                       GREBE_ERROR_INVALID_ARGUMENT, cases[i].id);
        assert_int_equal(index, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(filters_and_levels_of_detail_pick_and_mix_texels),
        GPU_TEST(each_axis_wraps_in_its_own_way),
        GPU_TEST(the_border_has_its_color),
        GPU_TEST(a_comparison_tests_each_texel_and_then_filters),
        GPU_TEST(anisotropy_keeps_a_slanted_surface_sharp),
        GPU_TEST(many_samplers_are_each_found_again_until_they_are_destroyed),
        GPU_TEST(an_impossible_sampler_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
