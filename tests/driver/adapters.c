/* Finding, choosing and refusing adapters, and what a device says of itself. */
#include "at_offset.frag.h"
#include "driver/profile.h"
#include "far_output.vert.h"
#include "gpu/frames.h"
#include "gpu/shaders/shape.h"

static const char *program;

#define SEVERAL "virtual+discrete,incapable+integrated++discrete"

static void every_adapter_is_listed_with_its_kind(void **state) {
    (void)state;
    open_profile(SEVERAL);
    grebe_adapter adapters[8];
    uint32_t count = 0;
    assert_ok(grebe_list_adapters(NULL, adapters, 2, &count));
    assert_int_equal(count, 2);
    assert_ok(grebe_list_adapters(NULL, adapters, GB_COUNT(adapters), &count));
    assert_int_equal(count, 5);
    const char *const names[] = {[GREBE_ADAPTER_OTHER] = "Virtual Test GPU",
                                 [GREBE_ADAPTER_DISCRETE] = "Discrete Test GPU",
                                 [GREBE_ADAPTER_INTEGRATED] = "Integrated Test GPU",
                                 [GREBE_ADAPTER_SOFTWARE] = "Software Test GPU"};
    for (uint32_t i = 0; i < count; i++) {
        assert_string_equal(adapters[i].name, names[adapters[i].kind]);
        assert_contains(adapters[i].driver, "llvmpipe Mesa");
        char place[16];
        (void)snprintf(place, sizeof place, "#%u", i);
        grebe_result result = try_profile(SEVERAL, (grebe_device_desc){.adapter = place});
        if (adapters[i].missing[0])
            assert_refused(result, GREBE_ERROR_UNSUPPORTED, "device.none-capable");
        else
            assert_int_equal(grebe_query_device(device)->adapter.kind, adapters[i].kind);
    }
}

static void the_descriptor_chooses_before_the_environment(void **state) {
    (void)state;
    const struct {
        grebe_device_desc desc;
        const char *environment;
        grebe_adapter_kind expected;
    } cases[] = {
        {{.prefer_low_power = true}, "", GREBE_ADAPTER_INTEGRATED},
        {{.adapter = NULL}, "SOFTWARE", GREBE_ADAPTER_SOFTWARE},
        {{.adapter = "virtual test"}, "software", GREBE_ADAPTER_OTHER},
        {{.prefer_low_power = false}, "", GREBE_ADAPTER_DISCRETE},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        setenv("GREBE_ADAPTER", cases[i].environment, true);
        assert_ok(try_profile(SEVERAL, cases[i].desc));
        assert_int_equal(grebe_query_device(device)->adapter.kind, cases[i].expected);
    }
}

static void each_incapable_adapter_is_named_with_what_it_lacks(void **state) {
    (void)state;
    assert_refused(
        try_profile("discrete,incapable+integrated,vulkan-1.2+no-graphics", (grebe_device_desc){0}),
        GREBE_ERROR_UNSUPPORTED, "device.none-capable");
    assert_contains(messages.text,
                    "Discrete Test GPU lacks bufferDeviceAddress, multiDrawIndirect");
    assert_contains(messages.text, "Integrated Test GPU lacks Vulkan 1.3");
    assert_contains(messages.text, "Software Test GPU lacks a queue for graphics and compute");
    assert_int_equal(driver_live_objects(), 0);
}

/* Tries to open a device while a variable has another value. */
static grebe_result try_with(const char *variable, const char *value, const char *profile,
                             grebe_validation validation) {
    const char *old = getenv(variable);
    char saved[4096];
    (void)snprintf(saved, sizeof saved, "%s", old ? old : "");
    setenv(variable, value, true);
    grebe_result result = try_profile(profile, (grebe_device_desc){.validation = validation});
    setenv(variable, saved, true);
    return result;
}

static void a_portability_driver_is_found_and_its_gaps_are_refused(void **state) {
    (void)state;
    char manifest[4096];
    (void)snprintf(manifest, sizeof manifest, "%.*s/driver/portability.json",
                   (int)(strrchr(program, '/') - program), program);
    assert_ok(try_with("VK_DRIVER_FILES", manifest, "portability,plain-views", 0));
    assert_recorded("extension VK_KHR_portability_subset");
    assert_false(CAN(sampler_lod_bias));

    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    grebe_texture_desc volume = {GREBE_SHAPE_3D, rgba, 2, 2, 2, .usage = GREBE_USAGE_TARGET};
    assert_refused(grebe_texture_create(device, &volume, &(grebe_texture){0}),
                   GREBE_ERROR_UNSUPPORTED, "texture.unsupported");
    grebe_texture texture = texture_2d(rgba, 1, 1, GREBE_USAGE_REINTERPRET);
    view_of(texture, (grebe_view_desc){.format = GREBE_FORMAT_BGRA8_SRGB});
    assert_refused(grebe_view_create(device, texture,
                                     &(grebe_view_desc){.format = GREBE_FORMAT_R32_UINT},
                                     &(uint32_t){0}),
                   GREBE_ERROR_UNSUPPORTED, "view.format");

    grebe_sampler_desc comparison = {.compare = GREBE_COMPARE_LESS};
    assert_refused(grebe_sampler_create(device, &comparison, &(uint32_t){0}),
                   GREBE_ERROR_UNSUPPORTED, "sampler.compare");
    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(at_offset_frag)};
    assert_refused(try_graphics(desc), GREBE_ERROR_UNSUPPORTED, "shader.capability");
}

/* Only a process that starts with a broken loader on its path cannot load Vulkan. */
static int create_device_and_print_refusal(void) {
    grebe_result result =
        grebe_device_create_unchecked(&(grebe_device_desc){.log = fixture_log()}, &device);
    puts(messages.id);
    return result != GREBE_ERROR_UNSUPPORTED;
}

static void each_missing_part_of_vulkan_is_named(void **state) {
    (void)state;
    const grebe_result unsupported = GREBE_ERROR_UNSUPPORTED;
    const char *empty = scratch_folder();
    assert_refused(try_with("VK_DRIVER_FILES", empty, "", 0), unsupported, "device.no-driver");
    assert_refused(try_with("VK_LAYER_PATH", empty, "", GREBE_VALIDATION_CORE), unsupported,
                   "device.no-validation");
    assert_ok(try_with("VK_LAYER_PATH", empty, "", GREBE_VALIDATION_NONE));

    char *printed = NULL;
    assert_int_equal(run_shell(&printed, ": >'%s/libvulkan.so.1'; LD_LIBRARY_PATH='%s' '%s' alone",
                               empty, empty, program),
                     0);
    assert_contains(printed, "device.no-loader");
    free(printed);
}

static bool reports_a_missing_barrier(void) {
    grebe_address address = memory_with(NULL, 256).gpu;
    grebe_commands *commands = grebe_begin(queue);
    grebe_fill(commands, address, 1, 64);
    grebe_fill(commands, address, 2, 64);
    grebe_discard(commands);
    bool reported = messages.count > 0;
    messages.count = 0;
    return reported;
}

static void validation_is_as_the_descriptor_or_else_the_environment_says(void **state) {
    (void)state;
    static const struct {
        grebe_validation validation;
        const char *environment;
        bool checks_barriers;
    } cases[] = {
        {GREBE_VALIDATION_DEFAULT, "core", true}, {GREBE_VALIDATION_DEFAULT, "none", false},
        {GREBE_VALIDATION_NONE, "core", false},   {GREBE_VALIDATION_CORE, "", true},
        {GREBE_VALIDATION_GPU, "core", false},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_ok(try_with("GREBE_VALIDATION", cases[i].environment, "", cases[i].validation));
        assert_int_equal(reports_a_missing_barrier(), cases[i].checks_barriers);
        /* GPU-assisted validation has buffers of its own. */
        assert_int_equal(count_recorded("buffer families=1") > 1,
                         cases[i].validation == GREBE_VALIDATION_GPU);
    }
    const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;
    assert_refused(try_with("GREBE_VALIDATION", "yes", "", 0), invalid, "device.validation");
    assert_refused(try_with("GREBE_VALIDATION", "", "", GREBE_VALIDATION_GPU + 1), invalid,
                   "device.validation");
}

static void capabilities_follow_the_drivers_features(void **state) {
    (void)state;
    for (int has = 0; has < 2; has++) {
        open_profile(has ? "" : "no-options");
        const grebe_capabilities *can = &grebe_query_device(device)->capabilities;
        const bool all[] = {can->draw_count,        can->timers,
                            can->depth_clamp,       can->wireframe,
                            can->dual_source_blend, can->sampler_min_max,
                            can->shader_f16,        can->shader_f64,
                            can->shader_i64,        can->shader_atomics_64,
                            can->shader_subgroups};
        for (size_t i = 0; i < GB_COUNT(all); i++)
            assert_int_equal(all[i], has);
        assert_true(can->sampler_lod_bias && can->swapchains);
    }
    open_profile("no-draw-count");
    assert_true(!CAN(draw_count) && CAN(timers));
}

static void low_limits_are_reported_and_enforced(void **state) {
    (void)state;
    open_profile("low-limits");
    const grebe_limits *limits = &grebe_query_device(device)->limits;
    assert_true(limits->texture_size == 4096 && limits->texture_size_3d == 256);
    assert_true(limits->texture_layers == 256 && limits->color_targets == 4);
    assert_true(limits->workgroup_invocations == 128 && limits->workgroup_memory == 16384);
    assert_true(limits->indirect_draws == 65535 && limits->subgroup_size == 4);

    grebe_graphics_desc desc = flat_desc();
    desc.colors[4] = desc.colors[0];
    assert_refused(try_graphics(desc), GREBE_ERROR_LIMIT, "pipeline.color-count");
    desc = (grebe_graphics_desc){{CODE(far_output_vert)}, .depth_format = GREBE_FORMAT_D16_UNORM};
    assert_refused(try_graphics(desc), GREBE_ERROR_LIMIT, "shader.varyings");
    grebe_pass_desc pass = {
        .colors[4] = {texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, GREBE_USAGE_TARGET)}};
    assert_list_fails("pass.color-count", grebe_begin_pass(commands, &pass));
    grebe_commands *commands = begin_canvas(flat_desc()).commands;
    grebe_draw_indirect(commands, 0, 0, &(grebe_indirect){.count = 65536});
    assert_refused(submit(commands, NULL), GREBE_ERROR_LIMIT, "indirect.too-many");
    assert_refused(grebe_acquire(device, headless_swapchain((grebe_swapchain_desc){0}), 4097, 8,
                                 &(grebe_frame){0}),
                   GREBE_ERROR_LIMIT, "swapchain.too-large");
}

static void a_window_that_cannot_be_drawn_to_is_refused(void **state) {
    (void)state;
    open_profile("no-presenting");
    assert_refused(grebe_swapchain_create(device, &(grebe_swapchain_desc){{GREBE_WINDOW_HEADLESS}},
                                          &(grebe_swapchain){0}),
                   GREBE_ERROR_UNSUPPORTED, "swapchain.adapter");
    open_profile("busy-windows");
    assert_refused(grebe_acquire(device, headless_swapchain((grebe_swapchain_desc){0}), 8, 8,
                                 &(grebe_frame){0}),
                   GREBE_ERROR_UNSUPPORTED, "swapchain.window-in-use");
}

int main(int argc, char **argv) {
    if (argc > 1)
        return create_device_and_print_refusal();
    program = argv[0];
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_adapter_is_listed_with_its_kind),
        GPU_TEST(the_descriptor_chooses_before_the_environment),
        GPU_TEST(each_incapable_adapter_is_named_with_what_it_lacks),
        GPU_TEST(a_portability_driver_is_found_and_its_gaps_are_refused),
        GPU_TEST(each_missing_part_of_vulkan_is_named),
        GPU_TEST(validation_is_as_the_descriptor_or_else_the_environment_says),
        GPU_TEST(capabilities_follow_the_drivers_features),
        GPU_TEST(low_limits_are_reported_and_enforced),
        GPU_TEST(a_window_that_cannot_be_drawn_to_is_refused),
    };
    return RUN_PROFILE_TESTS(tests);
}
