/* Device pointers and the heap, on a GPU. */
#include "codegen/device.h"
#include "tree.wgsl.h"

/* Returns a node with `depth` levels of three children under it, numbered from `*next`. */
static grebe_address grow_tree(unsigned depth, uint32_t *next) {
    grebe_address children[3] = {0};
    Node node = {.value = ++*next, .child_count = depth ? 3 : 0};
    for (uint32_t i = 0; i < node.child_count; i++)
        children[i] = grow_tree(depth - 1, next);
    /* lavapipe may load from an array that a loop of no trips never reaches. */
    node.children = memory_with(children, sizeof children).gpu;
    return memory_with(&node, sizeof node).gpu;
}

static void a_recursive_tree_is_summed_with_atomics_through_pointers(void **state) {
    (void)state;
    uint32_t count = 0;
    grebe_memory totals = memory_with(NULL, sizeof(Totals));
    Walk walk = {.top = grow_tree(3, &count), .totals = totals.gpu};
    grebe_shader shader = {CODE(tree_wgsl), .root = GREBE_LAYOUT_OF(Walk),
                           .check_mode = GREBE_CHECK_NAMES};
    dispatch(compute_pipeline(shader), &walk, sizeof walk, 4);
    assert_words(totals, 64 * (count * (count + 1) / 2), count + 63, 7, (uint32_t)-1);
}

static void a_header_from_an_older_shader_is_refused(void **state) {
    (void)state;
    const char *edited = "enable grebe_bindless;"
                         "struct Node { child_count: u32, value: f32, children: vec2u }"
                         "struct Walk { top: ptr<device, Node>, totals: ptr<device, vec4u> }"
                         "@compute @workgroup_size(1) fn main(walk: ptr<device, Walk>) {}";
    grebe_pipeline pipeline;
    assert_refused(try_wgsl(edited, (grebe_shader){.root = GREBE_LAYOUT_OF(Walk)}, &pipeline),
                   GREBE_ERROR_LAYOUT_MISMATCH, "layout.mismatch");
    assert_contains(messages.text, "value: f32");
}

static void pointers_compare_cast_alias_and_live_in_composites(void **state) {
    (void)state;
    const char *source =
        "enable grebe_bindless;"
        "alias Word = ptr<device, u32, read_write>;"
        "struct Pair { words: array<Word, 2>, tag: u32 }"
        "struct Root { out: ptr<device, array<u32>, read_write>, pair: ptr<device, Pair, "
        "read_write> }"
        "var<private> nothing: Word;"
        "fn column(m: ptr<device, mat2x2f, read_write>) -> ptr<device, vec2f, read_write> {"
        "    return &m[1]; }"
        "@compute @workgroup_size(1) fn main(root: ptr<device, Root>) {"
        "    let out = root.out;"
        "    *root.pair = Pair(array(&out[0], &out[1]), 5);"
        "    let copy = *root.pair;"
        "    for (var i = 0; i < 2; i++) { *copy.words[i] = copy.tag + u32(i); }"
        "    out[2] = u32(copy.words[1] == &out[1]) + 2 * u32(copy.words[0] != &out[1])"
        "           + 4 * u32(nothing == Word()) + 8 * u32(nothing == &out[0]);"
        "    let seen = bitcast<ptr<device, u32>>(bitcast<vec2u>(out) + vec2u(4, 0));"
        "    let before = *seen; out[1] += 10; out[3] = *seen - before;"
        "    *column(bitcast<ptr<device, mat2x2f, read_write>>(&out[4])) = vec2f(1, 2);"
        "}";
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, (grebe_shader){0}, &pipeline));
    grebe_memory out = memory_with(NULL, 32), pair = memory_with(NULL, 24);
    dispatch(pipeline, (grebe_address[]){out.gpu, pair.gpu}, 16, 1);
    assert_words(out, 5, 16, 7, 10, 0, 0, 0x3f800000, 0x40000000);
    assert_memory_equal(pair.cpu, ((grebe_address[]){out.gpu, out.gpu + 4, 5}), 24);
}

static void each_pixel_may_take_another_texture(void **state) {
    (void)state;
    const char *source =
        "enable grebe_bindless;" WHOLE_TARGET "fn look(picture: texture_2d<f32>) -> vec4f {"
        "    return textureSample(picture, getResource<sampler>(0), vec2f(0.5)); }"
        "@fragment fn paint(views: ptr<device, array<u32, 3>>, @builtin(position) at: vec4f)"
        "    -> @location(0) vec4f {"
        "    return look(getResource<texture_2d<f32>>(views[u32(at.x + at.y - 1) % 3])); }";
    const uint32_t colors[] = {RGBA(255, 0, 0, 255), RGBA(0, 255, 0, 255), RGBA(0, 0, 255, 255)};
    uint32_t views[3];
    for (size_t i = 0; i < 3; i++)
        views[i] = view_with(&colors[i], 1, 1);
    grebe_pipeline pipeline;
    assert_ok(grebe_wgsl_graphics_pipeline_create(
        device, &(grebe_wgsl_desc){.source = source},
        &(grebe_graphics_desc){.colors = {{GREBE_FORMAT_RGBA8_UNORM}}}, &pipeline));
    assert_picture(draw(pipeline, views, sizeof views, 3, 1), "rgbr gbrg brgb rgbr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_recursive_tree_is_summed_with_atomics_through_pointers),
        GPU_TEST(a_header_from_an_older_shader_is_refused),
        GPU_TEST(pointers_compare_cast_alias_and_live_in_composites),
        GPU_TEST(each_pixel_may_take_another_texture),
    };
    return RUN_GPU_TESTS(tests);
}
