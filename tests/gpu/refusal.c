/* Bad input gets an error that names its cause, and the device goes on working. */
#include "big_push.comp.h"
#include "bound_buffer.comp.h"
#include "constants.comp.h"
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"
#include "unwritten_input.frag.h"

static const grebe_result invalid = GREBE_ERROR_INVALID_ARGUMENT;

static grebe_result try_compute(grebe_shader shader) {
    grebe_pipeline pipeline = {1, 1};
    grebe_result result =
        grebe_compute_pipeline_create(device, &(grebe_compute_desc){shader, "trial"}, &pipeline);
    assert_true(pipeline.slot == 0 && pipeline.generation == 0);
    assert_contains(messages.text, "pipeline 'trial': ");
    return result;
}

static void every_truncated_module_is_refused(void **state) {
    (void)state;
    assert_refused(try_compute((grebe_shader){0}), invalid, "shader.empty");
    for (size_t size = 1; size < sizeof scale_comp; size++) {
        assert_int_equal(try_compute((grebe_shader){scale_comp, size}), GREBE_ERROR_INVALID_SHADER);
        assert_int_equal(messages.count, 1);
        messages.count = 0;
    }
}

static void a_shader_outside_the_abi_is_refused(void **state) {
    (void)state;
    const grebe_result refused = GREBE_ERROR_INVALID_SHADER;
    assert_refused(try_compute((grebe_shader){CODE(bound_buffer_comp)}), refused, "shader.binding");
    assert_contains(messages.text, "counters");
    assert_refused(try_compute((grebe_shader){CODE(big_push_comp)}), refused, "shader.push-block");

    assert_int_equal(try_compute((grebe_shader){CODE(scale_comp), .entry = "start"}),
                     GREBE_ERROR_NOT_FOUND);
    assert_contains(messages.text, "main");
    assert_int_equal(try_compute((grebe_shader){CODE(shape_vert)}), GREBE_ERROR_NOT_FOUND);

    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(unwritten_input_frag)};
    assert_int_equal(try_graphics(desc), refused);
    assert_contains(messages.text, "tint");
    messages.count = 0;
    desc = flat_desc();
    desc.colors[0].format = GREBE_FORMAT_R32_UINT;
    assert_refused(try_graphics(desc), refused, "pipeline.output-type");
    desc.colors[0].format = GREBE_FORMAT_NONE;
    assert_refused(try_graphics(desc), invalid, "pipeline.no-targets");
}

typedef struct Drifted {
    grebe_address src, dst;
    float factor;
    uint32_t count;
} Drifted;
GREBE_LAYOUT(Drifted, GREBE_POINTER(src, float), GREBE_POINTER(dst, float), factor, count);

typedef struct Swapped {
    grebe_address dst, src;
    uint32_t count;
    float factor;
} Swapped;
GREBE_LAYOUT(Swapped, GREBE_POINTER(dst, float), GREBE_POINTER(src, float), count, factor);

static void a_drifted_root_is_refused_with_the_table(void **state) {
    (void)state;
    const grebe_result mismatch = GREBE_ERROR_LAYOUT_MISMATCH;
    grebe_shader shader = {CODE(scale_comp), .root = GREBE_LAYOUT_OF(Drifted)};
    assert_int_equal(try_compute(shader), mismatch);
    assert_contains(messages.text, "16..20");
    assert_contains(messages.text, "count: u32");
    assert_contains(messages.text, "shifted");

    shader.root = GREBE_LAYOUT_OF(Swapped);
    compute_pipeline(shader);
    shader.check_mode = GREBE_CHECK_NAMES;
    assert_int_equal(try_compute(shader), mismatch);

    grebe_graphics_desc desc = flat_desc();
    desc.fragment.root = GREBE_LAYOUT_OF(Shape);
    assert_int_equal(try_graphics(desc), mismatch);
    assert_int_equal(messages.count, 3);
    messages.count = 0;
}

static grebe_result try_constant(grebe_constant constant) {
    return try_compute(
        (grebe_shader){CODE(constants_comp), .constants = &constant, .constant_count = 1});
}

static void a_constant_must_fit_the_shader(void **state) {
    (void)state;
    assert_refused(try_constant((grebe_constant){5}), GREBE_ERROR_NOT_FOUND, "constant.not-found");
    assert_refused(try_constant((grebe_constant){3, GREBE_CONSTANT_I32}), invalid, "constant.type");
    assert_refused(try_constant((grebe_constant){1, .value = -1}), invalid, "constant.value");
    assert_refused(try_constant((grebe_constant){1, .value = 0.5}), invalid, "constant.value");
    assert_refused(try_constant((grebe_constant){9, .value = 1 << 20}), GREBE_ERROR_LIMIT,
                   "shader.workgroup-size");
}

static void an_impossible_texture_is_refused(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    const struct {
        grebe_texture_desc desc;
        const char *id;
    } cases[] = {
        {{.format = rgba, .width = 4}, "texture.zero-size"},
        {{.format = rgba, .height = 4, .mip_count = GREBE_ALL_MIPS}, "texture.zero-size"},
        {{.format = rgba, .width = UINT32_MAX, .height = 4}, "texture.too-large"},
        {{.width = 4, .height = 4}, "texture.format"},
        {{.format = GREBE_FORMAT_COUNT, .width = 4, .height = 4}, "texture.format"},
        {{.format = rgba, .width = 4, .height = 4, .mip_count = 4}, "texture.mip-count"},
        {{.format = rgba, .width = 4, .height = 4, .depth = 2}, "texture.shape"},
        {{.format = rgba, .width = 4, .height = 4, .usage = 256}, "texture.usage"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_texture texture = {1, 1};
        assert_true(grebe_texture_create(device, &cases[i].desc, &texture) != GREBE_OK);
        assert_message(cases[i].id);
        assert_int_equal(texture.generation, 0);
    }
}

static void a_command_in_the_wrong_state_fails_its_list(void **state) {
    (void)state;
    grebe_pass_desc pass = {
        .colors = {{texture_2d(GREBE_FORMAT_R8_UNORM, 4, 4, GREBE_USAGE_TARGET)}}};
    grebe_pipeline compute = compute_pipeline(SCALE_SHADER);
    grebe_pipeline graphics = graphics_pipeline(flat_desc());
    assert_list_fails("commands.outside-pass", grebe_draw(commands, 0, 0, 3, 1, 0, 0));
    assert_list_fails("commands.outside-pass", grebe_end_pass(commands));
    assert_list_fails("pipeline.stage", grebe_set_pipeline(commands, graphics));
    assert_list_fails("handle.null", grebe_set_pipeline(commands, (grebe_pipeline){0}));
    assert_list_fails("pass.not-ended", grebe_begin_pass(commands, &pass));
    assert_list_fails("commands.no-pipeline", grebe_begin_pass(commands, &pass),
                      grebe_draw_indexed(commands, 0, 0, (grebe_indices){0}, 1, 0, 0));
    assert_list_fails("commands.inside-pass", grebe_begin_pass(commands, &pass),
                      grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL));
    assert_list_fails("pipeline.stage", grebe_begin_pass(commands, &pass),
                      grebe_set_pipeline(commands, compute));
    assert_list_fails("pipeline.pass-formats", grebe_begin_pass(commands, &pass),
                      grebe_set_pipeline(commands, graphics));
    assert_contains(messages.text, "RGBA8_UNORM as colour target 0, but the pass has R8_UNORM");
    assert_list_fails(
        "state.no-depth", grebe_begin_pass(commands, &pass),
        grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS}));
}

static void a_command_with_a_bad_argument_fails_its_list(void **state) {
    (void)state;
    grebe_address address = memory_with(NULL, 256).gpu;
    grebe_texture plain = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, 0);
    grebe_pass_desc pass = {
        .colors = {{texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, GREBE_USAGE_TARGET)}}};
    grebe_pipeline graphics = graphics_pipeline(flat_desc());
    assert_list_fails("address.not-allocated", grebe_fill(commands, 16, 0, 4));
    assert_list_fails(OVERRUN_ID, grebe_fill(commands, address, 0, UINT64_MAX));
    assert_list_fails("copy.overlap", grebe_copy(commands, address + 7, address, 8));
    assert_list_fails("barrier.stages", grebe_barrier(commands, 0, GREBE_SYNC_ALL));
    assert_list_fails("region.mip",
                      grebe_copy_to_texture(commands, &(grebe_region){plain, 1}, address, 0));
    assert_list_fails(
        "region.bounds",
        grebe_copy_to_texture(commands, &(grebe_region){plain, .x = 3, .width = 2}, address, 0));
    assert_list_fails("copy.row-pitch",
                      grebe_copy_to_texture(commands, &(grebe_region){plain}, address, 12));
    assert_list_fails("dispatch.too-large",
                      grebe_set_pipeline(commands, compute_pipeline(SCALE_SHADER)),
                      grebe_dispatch(commands, address, 1, UINT32_MAX, 1));
    assert_list_fails("pass.no-targets", grebe_begin_pass(commands, &(grebe_pass_desc){0}));
    assert_list_fails("pass.usage",
                      grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{plain}}}));
    assert_list_fails("address.misaligned", grebe_begin_pass(commands, &pass),
                      grebe_set_pipeline(commands, graphics),
                      grebe_draw_indexed(commands, 0, 0, (grebe_indices){address, 3}, 1, 0, 0),
                      grebe_draw_indexed(commands, 0, 0, (grebe_indices){address + 2, 3}, 1, 0, 0));
    assert_list_fails(
        OVERRUN_ID, grebe_begin_pass(commands, &pass), grebe_set_pipeline(commands, graphics),
        grebe_draw_indexed(commands, 0, 0, (grebe_indices){address, UINT32_MAX}, 1, 0, 0));
    pass.depth.texture = texture_2d(GREBE_FORMAT_D32_FLOAT, 8, 4, GREBE_USAGE_TARGET);
    assert_list_fails("pass.size", grebe_begin_pass(commands, &pass));
}

static void a_bad_submit_or_wait_is_refused(void **state) {
    (void)state;
    grebe_draw(NULL, 0, 0, 3, 1, 0, 0);
    assert_refused(submit(NULL, NULL), invalid, "submit.null-list");
    grebe_commands *commands = grebe_begin(queue);
    assert_refused(grebe_submit(queue,
                                &(grebe_submit_desc){(grebe_commands *[]){commands, commands}, 2},
                                NULL),
                   GREBE_ERROR_INVALID_HANDLE, "commands.closed");
    assert_null(grebe_scratch(commands, 4).cpu);
    assert_message("commands.closed");
    assert_refused(submit(grebe_begin(grebe_device_queue(device, GREBE_QUEUE_COPY)), NULL), invalid,
                   "submit.queue");
    assert_refused(grebe_wait(device, (grebe_point){1ULL << 40}, GREBE_FOREVER), invalid,
                   "point.not-submitted");
}

static void the_device_still_works_after_all_that(void **state) {
    (void)state;
    grebe_memory memory = memory_with(&(float){4}, sizeof(float));
    grebe_commands *commands = grebe_begin(queue);
    record_scale(commands, compute_pipeline(SCALE_SHADER), (Scale){memory.gpu, memory.gpu, 1, 3});
    run(commands);
    assert_true(*(float *)memory.cpu == 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_truncated_module_is_refused),
        GPU_TEST(a_shader_outside_the_abi_is_refused),
        GPU_TEST(a_drifted_root_is_refused_with_the_table),
        GPU_TEST(a_constant_must_fit_the_shader),
        GPU_TEST(an_impossible_texture_is_refused),
        GPU_TEST(a_command_in_the_wrong_state_fails_its_list),
        GPU_TEST(a_command_with_a_bad_argument_fails_its_list),
        GPU_TEST(a_bad_submit_or_wait_is_refused),
        GPU_TEST(the_device_still_works_after_all_that),
    };
    return RUN_GPU_TESTS(tests);
}
