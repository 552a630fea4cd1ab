/* Ordinary shaders on a GPU: their generated root, and what keeps them in bounds. */
#include "codegen/device.h"
#include "quads.wgsl.h"

#define OUT "@group(0) @binding(0) var<storage, read_write> out: array<u32>;"
#define MAIN "@compute @workgroup_size(1) fn main() "

static QuadsRoot two_quads(void) {
    const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    const float instances[] = {-1, 0, 1, 0, 1, /**/ 0, -1, 0, 1, 1};
    uint32_t texels[16];
    memset(texels, 0xff, sizeof texels);
    texels[0] = 0;
    grebe_address interleaved = memory_with(instances, sizeof instances).gpu;
    return (QuadsRoot){
        .view = memory_with(&(View){.scale = {1, 0.5f}, .tint = {1, 1, 0, 1}}, sizeof(View)).gpu,
        .view_size = sizeof(View),
        .picture = view_with(texels, 4, 4),
        .filtering = sampler_of((grebe_sampler_desc){GREBE_FILTER_NEAREST, GREBE_FILTER_NEAREST}),
        .corner = memory_with(corners, sizeof corners).gpu,
        .corner_size = sizeof corners,
        .shift = interleaved,
        .shift_size = sizeof instances,
        .shift_stride = 20,
        .shift_step = 1,
        .color = interleaved + 8,
        .color_size = sizeof instances - 8,
        .color_stride = 20,
        .color_step = 1,
    };
}

static grebe_pipeline quad_pipeline(void) {
    grebe_shader shader = {CODE(quads_wgsl), .root = GREBE_LAYOUT_OF(QuadsRoot)};
    grebe_graphics_desc desc = {
        shader, shader, {{GREBE_FORMAT_RGBA8_UNORM}}, .topology = GREBE_TOPOLOGY_TRIANGLE_STRIP};
    grebe_pipeline pipeline;
    assert_ok(grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

static void vertex_inputs_uniforms_and_textures_draw_the_right_pixels(void **state) {
    (void)state;
    QuadsRoot root = two_quads();
    grebe_pipeline pipeline = quad_pipeline();
    assert_picture(draw(pipeline, &root, sizeof root, 4, 2), ".... rr.. .... ..gg");
    View *view = grebe_host_pointer(device, root.view);
    view->scale.y = 1;
    assert_picture(draw(pipeline, &root, sizeof root, 4, 2), ".r.. rr.. ..gg ..gg");
}

static void a_short_vertex_input_repeats_and_an_empty_one_draws_nothing(void **state) {
    (void)state;
    QuadsRoot root = two_quads();
    grebe_pipeline pipeline = quad_pipeline();
    root.color_size = 12;
    assert_picture(draw(pipeline, &root, sizeof root, 4, 2), ".... rr.. .... ..rr");
    if (UNDER_DEBUG_LAYER) /* which refuses an empty input */
        return;
    root.color = root.color_size = 0;
    assert_picture(draw(pipeline, &root, sizeof root, 4, 2), ".... .... .... ....");
}

static void indices_are_clamped_to_the_bound_size(void **state) {
    (void)state;
    const char *source =
        "struct List { length: u32, items: array<vec2u> }"
        "@group(0) @binding(0) var<storage, read_write> list: List;"
        "fn put(items: ptr<storage, array<vec2u>, read_write>, at: i32) { items[at][at] = 9; }" MAIN
        "{ list.length = arrayLength(&list.items); put(&list.items, -1);"
        "       list.items[1000].x = array(3u, 4u)[list.length]; }";
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, (grebe_shader){0}, &pipeline));
    grebe_memory memory = memory_with(NULL, 40);
    dispatch(pipeline, &(bound_buffer){memory.gpu, 31}, sizeof(bound_buffer), 1);
    assert_words(memory, 2, 0, 0, 0, 4, 9, 0, 0, 0, 0);
}

static void with_a_buffer_that_is_empty_or_too_small_nothing_runs(void **state) {
    (void)state;
    const char *source = OUT "@group(0) @binding(1) var<uniform> given: vec4u;"
                             "@group(0) @binding(2) var<storage> unused: array<u32>;" MAIN
                             "{ out[0] = given.w + 1; }";
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, (grebe_shader){0}, &pipeline));
    grebe_memory out = memory_with(NULL, 4), given = memory_with((uint32_t[]){0, 0, 0, 6}, 16);
    const bound_buffer unsound[][3] = {{BOUND(out), {given.gpu, 15}},
                                       {BOUND(out)},
                                       {{out.gpu, 3}, BOUND(given)},
                                       {{0}, BOUND(given)}};
    /* The debug layer refuses these. */
    for (size_t i = 0; !UNDER_DEBUG_LAYER && i < GB_COUNT(unsound); i++)
        dispatch(pipeline, unsound[i], sizeof unsound[i], 1);
    assert_words(out, 0);
    dispatch(pipeline, (bound_buffer[3]){BOUND(out), BOUND(given)}, sizeof unsound[0], 1);
    assert_words(out, 7);
}

static void stores_leave_padding_alone(void **state) {
    (void)state;
    const char *source =
        "struct Inner { @size(8) a: u32, b: u32 }"
        "struct Outer { rows: array<vec3u, 2>, m: mat2x3f, inner: Inner }"
        "@group(0) @binding(0) var<storage, read_write> outer: Outer;" MAIN "{ outer = Outer(); }";
    const uint32_t x = UINT32_MAX;
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, (grebe_shader){0}, &pipeline));
    grebe_memory memory = memory_with(NULL, 80);
    memset(memory.cpu, 0xff, 80);
    dispatch(pipeline, &(bound_buffer)BOUND(memory), sizeof(bound_buffer), 1);
    assert_words(memory, 0, 0, 0, x, 0, 0, 0, x, 0, 0, 0, x, 0, 0, 0, x, 0, x, 0, x);
}

static void pointers_into_variables_reach_their_own_parts(void **state) {
    (void)state;
    const char *source = OUT
        "struct Two { a: array<u32, 3>, b: array<u32, 3> }"
        "var<workgroup> group: Two; var<workgroup> counters: array<atomic<u32>, 2>;"
        "fn bump(p: ptr<function, u32>) { *p += 1; }"
        "fn both(p: ptr<function, array<u32, 3>>, i: i32) { bump(&p[i]); bump(&p[0]); }"
        "fn put(p: ptr<workgroup, u32>, value: u32) { *p = value; }"
        "fn count(p: ptr<workgroup, atomic<u32>>) { atomicAdd(p, 1); }"
        "@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {"
        "    var two: Two; var one = 4u;"
        "    both(&two.a, 1); both(&two.b, 7); both(&two.b, 2); bump(&one);"
        "    put(&group.b[i], two.b[i] * 10 + two.a[i]); count(&counters[i]);"
        "    workgroupBarrier();"
        "    out[i] = group.b[2 - i] + group.a[i] + 100 * one + 1000 * atomicLoad(&counters[1]); }";
    assert_words(run_on_zeros(source, (grebe_shader){0}, 12), 2520, 2501, 2521);
}

static void buffer_views_and_immediates_come_through_the_root(void **state) {
    (void)state;
    const char *source =
        "@group(0) @binding(0) var<storage, read_write> bytes: buffer; var<immediate> start: u32;"
        "fn fill(p: ptr<storage, buffer, read_write>) {"
        "    let words = bufferArrayView<array<u32>>(p, start, 8);"
        "    words[0] = arrayLength(words); words[start] = bufferLength(p);"
        "    *bufferView<vec2u>(p, start * 100) = vec2u(7, 8); }" MAIN "{ fill(&bytes); }";
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, (grebe_shader){0}, &pipeline));
    grebe_memory memory = memory_with(NULL, 32);
    uint32_t root[4] = {0, 0, 28, 5};
    memcpy(root, &memory.gpu, sizeof memory.gpu);
    dispatch(pipeline, root, sizeof root, 1);
    assert_words(memory, 0, 2, 28, 0, 7, 8, 0, 0);
}

static void the_second_source_of_a_blend_reaches_it(void **state) {
    (void)state;
    if (!CAN(dual_source_blend))
        skip(); /* the blend tests see the refusal */
    const char *source =
        "enable dual_source_blending;" WHOLE_TARGET
        "struct Sources { @location(0) @blend_src(0) color: vec4f,"
        "                 @location(0) @blend_src(1) mask: vec4f }"
        "@fragment fn paint() -> Sources { return Sources(vec4f(1), vec4f(0, 0, 1, 1)); }";
    grebe_graphics_desc desc = {.colors = {{GREBE_FORMAT_RGBA8_UNORM, {GREBE_FACTOR_SRC1_COLOR}}}};
    grebe_pipeline pipeline;
    assert_ok(grebe_wgsl_graphics_pipeline_create(device, &(grebe_wgsl_desc){.source = source},
                                                  &desc, &pipeline));
    assert_picture(draw(pipeline, "", 1, 3, 1), "bbbb bbbb bbbb bbbb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(vertex_inputs_uniforms_and_textures_draw_the_right_pixels),
        GPU_TEST(a_short_vertex_input_repeats_and_an_empty_one_draws_nothing),
        GPU_TEST(indices_are_clamped_to_the_bound_size),
        GPU_TEST(with_a_buffer_that_is_empty_or_too_small_nothing_runs),
        GPU_TEST(stores_leave_padding_alone),
        GPU_TEST(pointers_into_variables_reach_their_own_parts),
        GPU_TEST(buffer_views_and_immediates_come_through_the_root),
        GPU_TEST(the_second_source_of_a_blend_reaches_it),
    };
    return RUN_GPU_TESTS(tests);
}
