/* Limits that the specification lets differ, though on most GPUs they are equal or out of reach. */
#include "driver/profile.h"
#include "gpu/shaders/shape.h"
#include "subgroup.frag.h"
#include "targets.frag.h"

static void the_default_heap_shrinks_to_fit_one_set(void **state) {
    (void)state;
    open_profile("uneven-limits");
    const grebe_limits *limits = &grebe_query_device(device)->limits;
    assert_int_equal(limits->view_capacity, 8192);
    assert_int_equal(view_of(texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0), (grebe_view_desc){0}), 1);
    assert_refused(
        try_profile("uneven-limits", (grebe_device_desc){.view_capacity = DRIVER_LARGEST_SET / 2}),
        GREBE_ERROR_LIMIT, "device.heap-capacity");
}

static void no_more_blocks_are_asked_for_than_the_driver_allows(void **state) {
    (void)state;
    open_profile("uneven-limits");
    grebe_memory memory;
    for (int i = 0; i < DRIVER_ALLOCATIONS; i++)
        assert_ok(grebe_malloc(device, (uint64_t)(8 + 16 * i) << 20, GREBE_MEMORY_DEVICE, &memory));
    assert_refused(grebe_malloc(device, 1, GREBE_MEMORY_UPLOAD, &(grebe_memory){0}),
                   GREBE_ERROR_OUT_OF_DEVICE_MEMORY, "memory.exhausted");
    assert_ok(grebe_free(device, memory.gpu));
    assert_ok(grebe_malloc(device, 1, GREBE_MEMORY_UPLOAD, &memory));
}

static void each_limit_is_the_least_of_those_that_bear_on_it(void **state) {
    (void)state;
    open_profile("uneven-limits");
    const grebe_limits *limits = &grebe_query_device(device)->limits;
    assert_int_equal(limits->color_targets, 4);
    assert_int_equal(limits->texture_size_3d, 1024);
}

static void subgroup_operations_need_a_stage_that_has_them(void **state) {
    (void)state;
    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(subgroup_frag)};
    open_profile("discrete");
    assert_ok(try_graphics(desc));
    open_profile("uneven-limits");
    assert_refused(try_graphics(desc), GREBE_ERROR_UNSUPPORTED, "shader.capability");
}

static void two_blend_sources_allow_only_the_first_output(void **state) {
    (void)state;
    open_profile("discrete");
    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(targets_frag)};
    desc.colors[0].color_blend.dst = GREBE_FACTOR_SRC1_COLOR;
    assert_refused(try_graphics(desc), GREBE_ERROR_INVALID_ARGUMENT, "pipeline.blend");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_default_heap_shrinks_to_fit_one_set),
        GPU_TEST(no_more_blocks_are_asked_for_than_the_driver_allows),
        GPU_TEST(each_limit_is_the_least_of_those_that_bear_on_it),
        GPU_TEST(subgroup_operations_need_a_stage_that_has_them),
        GPU_TEST(two_blend_sources_allow_only_the_first_output),
    };
    return RUN_PROFILE_TESTS(tests);
}
