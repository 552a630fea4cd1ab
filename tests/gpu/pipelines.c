/* What a shader's descriptor adds to its code, and shaders that ask more than the device has. */
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"
#include "half_constant.comp.h"
#include "tile.comp.h"
#include "viewports.vert.h"

static void a_half_constant_is_rounded_to_16_bits(void **state) {
    (void)state;
    grebe_constant amount = {.id = 6, .kind = GREBE_CONSTANT_F16, .value = 0.1};
    grebe_shader shader = {CODE(half_constant_comp), .format = GREBE_CODE_SPIRV, .entry = "main",
                           .constants = &amount, .constant_count = 1};
    if (!CAN(shader_f16)) {
        assert_refused(try_shader(shader), GREBE_ERROR_UNSUPPORTED, "shader.capability");
        assert_contains(messages.text, "shaderFloat16");
        return;
    }
    grebe_memory result = memory_with(&(float){2}, sizeof(float));
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, compute_pipeline(shader));
    grebe_dispatch(commands, result.gpu, 1, 1, 1);
    run(commands);
    assert_true(*(float *)result.cpu == 1638 / 8192.0F);
    amount.value = 70000;
    assert_refused(try_shader(shader), GREBE_ERROR_INVALID_ARGUMENT, "constant.value");
}

static void workgroup_memory_goes_up_to_the_limit(void **state) {
    (void)state;
    uint32_t most = grebe_query_device(device)->limits.workgroup_memory / 4;
    grebe_constant words = {.value = most};
    grebe_shader shader = {CODE(tile_comp), .constants = &words, .constant_count = 1};
    assert_ok(try_shader(shader));
    words.value++;
    assert_refused(try_shader(shader), GREBE_ERROR_LIMIT, "shader.workgroup-memory");
}

static void a_shader_that_grebe_cannot_run_or_check_is_refused(void **state) {
    (void)state;
    assert_refused(try_shader((grebe_shader){CODE(scale_comp), .format = 99}),
                   GREBE_ERROR_UNSUPPORTED, "shader.format");
    grebe_layout unchecked = *GREBE_LAYOUT_OF(Scale);
    unchecked.check_root = NULL;
    assert_refused(try_shader((grebe_shader){CODE(scale_comp), .root = &unchecked}),
                   GREBE_ERROR_CANNOT_CHECK, "shader.no-checker");
    assert_refused(try_graphics((grebe_graphics_desc){.vertex = {CODE(viewports_vert)},
                                                      .depth_format = GREBE_FORMAT_D16_UNORM}),
                   GREBE_ERROR_UNSUPPORTED, "shader.capability");
}

static void a_device_that_keeps_no_cache_cannot_save_one(void **state) {
    (void)state;
    size_t size = 1;
    assert_refused(grebe_pipeline_cache_save(device, NULL, &size), GREBE_ERROR_INVALID_ARGUMENT,
                   "cache.not-kept");
    assert_int_equal(size, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_half_constant_is_rounded_to_16_bits),
        GPU_TEST(workgroup_memory_goes_up_to_the_limit),
        GPU_TEST(a_shader_that_grebe_cannot_run_or_check_is_refused),
        GPU_TEST(a_device_that_keeps_no_cache_cannot_save_one),
    };
    return RUN_GPU_TESTS(tests);
}
