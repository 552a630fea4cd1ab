/* What the walk from a root finds, and what it must leave alone. */
#include <grebe/compile.h>

#include "color_at_0.frag.h"
#include "gpu/shaders/shape.h"
#include "link.comp.h"
#include "list.comp.h"
#include "scene.comp.h"
#include "textured.frag.h"

typedef struct Material {
    uint32_t albedo, roughness;
} Material;

typedef struct Scene {
    struct {
        grebe_address vertices;
        uint32_t count, sky;
    } mesh;
    grebe_address materials, unused;
    uint32_t material_count, either, is_3d;
    float sum;
} Scene;

typedef struct Node {
    grebe_address next;
    uint32_t value, is_last;
} Node;

static grebe_pipeline scene_pipeline;

static grebe_address freed(const char *name) {
    grebe_address address = memory_with(NULL, 64).gpu;
    assert_ok(grebe_name_memory(device, address, name));
    assert_ok(grebe_free(device, address));
    return address;
}

static uint32_t view_shaped(grebe_texture_shape shape) {
    grebe_texture_desc desc = {shape, GREBE_FORMAT_R8_UNORM, 1, 1, .name = "probe"};
    return view_of(texture_of(desc), (grebe_view_desc){0});
}

static Scene sound_scene(void) {
    if (!scene_pipeline.generation)
        scene_pipeline = compute_pipeline((grebe_shader){CODE(scene_comp)});
    return (Scene){.mesh = {memory_with(&(float){2}, 4).gpu, 1},
                   .materials = memory_with(NULL, sizeof(Material)).gpu};
}

static void dispatch(grebe_commands *commands, grebe_pipeline pipeline, grebe_address root,
                     uint32_t groups) {
    grebe_set_pipeline(commands, pipeline);
    grebe_dispatch(commands, root, groups, 1, 1);
}

static void record_scene(grebe_commands *commands, Scene scene) {
    dispatch(commands, scene_pipeline, grebe_scratch_copy(commands, &scene, sizeof scene), 0);
}

static void check_scene(Scene scene) {
    grebe_commands *commands = grebe_begin(queue);
    record_scene(commands, scene);
    run(commands);
}

static void a_dangling_pointer_is_named_by_its_path(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.mesh.vertices = freed("terrain");
    assert_list_fails("address.freed", record_scene(commands, scene));
    assert_contains(messages.text,
                    "args.mesh.vertices points into memory that was freed: \"terrain\"");
}

static void an_index_is_followed_through_copies_calls_and_arrays(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.mesh.sky = view_shaped(GREBE_SHAPE_2D);
    assert_list_fails("heap.wrong-type", record_scene(commands, scene));
    assert_contains(messages.text, "args.mesh.sky is view");

    scene = sound_scene();
    scene.materials = memory_with(&(Material){view_shaped(GREBE_SHAPE_3D)}, sizeof(Material)).gpu;
    assert_list_fails("heap.wrong-type", record_scene(commands, scene));
    assert_contains(messages.text, "args.materials.at[0].albedo is view");
}

static void what_the_shader_does_not_follow_is_left_alone(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.unused = freed("unused");
    scene.material_count = 9999; /* it shares a variable with an index */
    scene.materials = memory_with(&(Material){0, 9999}, sizeof(Material)).gpu;
    check_scene(scene);
}

static void null_pointers_and_indices_that_mean_none_pass(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.mesh.vertices = scene.materials = 0;
    scene.mesh.sky = UINT32_MAX;
    check_scene(scene);
}

static void an_empty_array_may_start_at_the_end_of_an_allocation(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.materials = memory_with(NULL, 64).gpu + 64;
    (void)freed("neighbour");
    check_scene(scene);
}

static void an_index_that_is_read_in_two_ways_may_suit_either(void **state) {
    (void)state;
    Scene scene = sound_scene();
    scene.either = view_shaped(GREBE_SHAPE_2D);
    check_scene(scene);
    scene.either = view_shaped(GREBE_SHAPE_3D);
    check_scene(scene);
    scene.either = view_shaped(GREBE_SHAPE_CUBE);
    assert_list_fails("heap.wrong-type", record_scene(commands, scene));
}

static void a_later_element_gets_one_warning_since_the_shader_may_stop_short(void **state) {
    (void)state;
    Scene scene = sound_scene();
    const Material materials[] = {{0}, {0}, {view_shaped(GREBE_SHAPE_CUBE)}};
    scene.materials = memory_with(materials, sizeof materials).gpu;
    check_scene(scene);
    assert_message("heap.wrong-type");
    assert_contains(messages.text, "args.materials.at[2].albedo, if the shader reads that far, is");
    check_scene(scene);
}

static void other_data_after_an_array_ends_it(void **state) {
    (void)state;
    scene_pipeline.generation = 0;
    Scene scene = sound_scene();
    const Material materials[] = {{0}, {0x3f800000}, {view_shaped(GREBE_SHAPE_CUBE)}};
    scene.materials = memory_with(materials, sizeof materials).gpu;
    check_scene(scene);
}

static void memory_that_the_cpu_never_wrote_is_not_read(void **state) {
    (void)state;
    (void)sound_scene();
    for (grebe_memory_kind kind = GREBE_MEMORY_UPLOAD; kind <= GREBE_MEMORY_READBACK; kind++) {
        grebe_memory root;
        assert_ok(grebe_malloc(device, sizeof(Scene), kind, &root));
        grebe_commands *commands = grebe_begin(queue);
        dispatch(commands, scene_pipeline, root.gpu, 0);
        run(commands);
    }
}

static void a_pointer_that_the_gpu_replaces_is_not_read(void **state) {
    (void)state;
    grebe_pipeline link = compute_pipeline((grebe_shader){CODE(link_comp)});
    for (int by_shader = 0; by_shader < 2; by_shader++) {
        Scene scene = sound_scene();
        grebe_address vertices = scene.mesh.vertices;
        scene.mesh.vertices = freed("old");
        grebe_memory root = memory_with(&scene, sizeof scene);
        grebe_commands *commands = grebe_begin(queue);
        grebe_address pair = grebe_scratch_copy(commands, (uint64_t[]){root.gpu, vertices}, 16);
        if (by_shader)
            dispatch(commands, link, pair, 1);
        else
            grebe_copy(commands, root.gpu, pair + 8, 8);
        grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
        dispatch(commands, scene_pipeline, root.gpu, 1);
        run(commands);
        assert_true(((Scene *)root.cpu)->sum == 4); /* the vertex, and two white texels */
    }
}

static void an_address_that_is_cast_to_a_pointer_is_followed(void **state) {
    (void)state;
    const uint64_t pair[2] = {freed("slot")};
    assert_list_fails("address.freed",
                      dispatch(commands, compute_pipeline((grebe_shader){CODE(link_comp)}),
                               memory_with(pair, sizeof pair).gpu, 0));
}

/* Checks a list of `count` nodes, whose last leads to `end`, or with 0 back to the first. */
static void check_list(size_t count, grebe_address end) {
    grebe_memory memory = memory_with(NULL, count * sizeof(Node));
    Node *nodes = memory.cpu;
    for (size_t i = 0; i < count; i++)
        nodes[i].next = memory.gpu + (i + 1) * sizeof(Node);
    nodes[count - 1].next = end ? end : memory.gpu;
    grebe_commands *commands = grebe_begin(queue);
    dispatch(commands, compute_pipeline((grebe_shader){CODE(list_comp)}),
             GREBE_ARGS(commands, Node, memory.gpu), 0);
    run(commands);
}

static void lists_are_followed_and_cycles_and_long_ones_end(void **state) {
    (void)state;
    check_list(3, freed("tail"));
    assert_message("address.freed");
    assert_contains(messages.text, "walk.first.next.next.next, if the shader reads that far,");
    check_list(3, 0);
    check_list(1000000, 0);
}

static void assert_draw_fails(grebe_shader fragment, const void *root, const char *text) {
    grebe_graphics_desc desc = flat_desc();
    desc.fragment = fragment;
    grebe_address address = root ? memory_with(root, 16).gpu : freed("paint");
    canvas drawn = begin_canvas(desc);
    grebe_address zeros = memory_with((uint64_t[8]){0}, 64).gpu;
    grebe_draw(drawn.commands, zeros, zeros, 0, 0, 0, 0);
    grebe_draw(drawn.commands, zeros, address, 0, 0, 0, 0);
    grebe_end_pass(drawn.commands);
    assert_int_equal(submit(drawn.commands, NULL), GREBE_ERROR_INVALID_ARGUMENT);
    assert_contains(messages.text, "draw 2 of the list");
    assert_contains(messages.text, text);
    messages.count = 0;
}

static void a_fragment_root_is_walked_wherever_its_block_puts_it(void **state) {
    (void)state;
    assert_draw_fails((grebe_shader){CODE(color_at_0_frag)}, NULL, "\"paint\"");
    assert_draw_fails((grebe_shader){CODE(textured_frag)}, (uint32_t[4]){999},
                      "args.views[0] is view 999");
}

static grebe_pipeline wgsl_pipeline(const char *source) {
    grebe_pipeline pipeline;
    assert_ok(grebe_wgsl_compute_pipeline_create(device, &(grebe_wgsl_desc){.source = source}, NULL,
                                                 &pipeline));
    return pipeline;
}

static void wgsl_pointers_and_indices_are_followed(void **state) {
    (void)state;
    grebe_pipeline pipeline = wgsl_pipeline(
        "enable grebe_bindless;\n"
        "struct Mesh { vertices: ptr<device, array<f32>>, sky: u32, image: u32 }\n"
        "struct Scene { mesh: Mesh }\n"
        "fn sky(mesh: Mesh) -> vec4f {\n"
        "    var view = mesh.sky;\n"
        "    let cube = getResource<texture_cube<f32>>(view);\n"
        "    return textureSampleLevel(cube, getResource<sampler>(0), vec3f(1), 0);\n"
        "}\n"
        "@compute @workgroup_size(1) fn main(args: ptr<device, Scene>) {\n"
        "    let image = getResource<texture_storage_2d<rgba8unorm, write>>(args.mesh.image);\n"
        "    textureStore(image, vec2u(), sky(args.mesh) * args.mesh.vertices[1]);\n"
        "}\n");
    const grebe_view_desc whole = {0};
    uint32_t rgba = view_of(texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, GREBE_USAGE_STORAGE), whole);
    uint32_t red = view_of(texture_2d(GREBE_FORMAT_R32_FLOAT, 1, 1, GREBE_USAGE_STORAGE), whole);
    const struct {
        Node mesh;
        const char *id, *text;
    } cases[] = {
        {{freed("terrain")}, "address.freed", "args.mesh.vertices points into memory that was"},
        {{0, view_shaped(GREBE_SHAPE_2D)}, "heap.wrong-type", "args.mesh.sky is view"},
        {{0, 0, red}, "heap.wrong-type", "in R32_FLOAT, but the shader has it as rgba8unorm"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_list_fails(cases[i].id,
                          dispatch(commands, pipeline, memory_with(&cases[i].mesh, 16).gpu, 0));
        assert_contains(messages.text, cases[i].text);
    }
    grebe_commands *commands = grebe_begin(queue);
    dispatch(commands, pipeline, GREBE_ARGS(commands, Node, 0, view_shaped(GREBE_SHAPE_CUBE), rgba),
             0);
    run(commands);
}

static void the_bindings_of_ordinary_wgsl_are_followed(void **state) {
    (void)state;
    grebe_pipeline pipeline = wgsl_pipeline(
        "@group(0) @binding(0) var volume: texture_3d<f32>;\n"
        "@group(0) @binding(1) var<storage, read_write> sums: array<f32>;\n"
        "@compute @workgroup_size(1) fn main() { sums[3] = textureLoad(volume, vec3u(), 0).x; }\n");
    const uint64_t roots[][4] = {{0, freed("sums"), 4},
                                 {view_shaped(GREBE_SHAPE_2D), memory_with(NULL, 4).gpu, 4}};
    assert_list_fails("address.freed",
                      dispatch(commands, pipeline, memory_with(roots[0], 32).gpu, 0));
    assert_contains(messages.text, ".sums");
    assert_list_fails("heap.wrong-type",
                      dispatch(commands, pipeline, memory_with(roots[1], 32).gpu, 0));
    assert_contains(messages.text, ".volume is view");
}

typedef struct MeshRoot {
    grebe_address tint;
    uint32_t tint_size;
    grebe_address unused;
    uint32_t unused_size;
    grebe_address corner;
    uint32_t corner_size, corner_stride, corner_step;
} MeshRoot;

static grebe_result draw_wgsl(const char *source, grebe_address vertex_root,
                              grebe_address fragment_root, grebe_address pixel) {
    grebe_graphics_desc desc = {.colors = {{GREBE_FORMAT_RGBA8_UNORM}}};
    grebe_pipeline pipeline;
    assert_ok(grebe_wgsl_graphics_pipeline_create(device, &(grebe_wgsl_desc){.source = source},
                                                  &desc, &pipeline));
    grebe_texture target = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, GREBE_USAGE_TARGET);
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{target}}});
    grebe_set_pipeline(commands, pipeline);
    grebe_draw(commands, vertex_root, fragment_root, 3, 1, 0, 0);
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
    grebe_copy_from_texture(commands, pixel, 0, &(grebe_region){target});
    grebe_result result = submit(commands, NULL);
    assert_ok(grebe_wait_idle(device));
    return result;
}

static void the_size_of_each_buffer_and_vertex_input_in_use_is_checked(void **state) {
    (void)state;
    const char *source =
        "@group(0) @binding(0) var<uniform> tint: vec4f;\n"
        "@group(0) @binding(1) var<uniform> unused: vec4f;\n"
        "@vertex fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {\n"
        "    return vec4f(corner, 0, 1);\n"
        "}\n"
        "@fragment fn paint() -> @location(0) vec4f { return tint; }\n";
    grebe_address tint = memory_with((float[]){1, 0, 0, 1}, 16).gpu;
    grebe_address corners = memory_with((float[]){-1, -1, 3, -1, -1, 3}, 24).gpu;
    grebe_memory pixel = memory_with(NULL, 4);
    const struct {
        MeshRoot root;
        const char *id, *text;
    } cases[] = {
        {{tint, 0, 0, 0, corners, 24}, "binding.too-small", "root.tint_size is 0, and"},
        {{tint, 15, 0, 0, corners, 24}, "binding.too-small", "fewer than 16 bytes"},
        {{tint, 16, 0, 0, corners, 7}, "binding.too-small", "root.corner_size is 7, and"},
        {{tint, 17, 0, 0, corners, 24}, "address.overrun", "root.tint_size needs 17 bytes"},
        {{tint, 16, 0, 0, corners + 4, 24}, "address.overrun", "root.corner_size needs 24 bytes"},
        {{0, 16, 0, 0, corners, 24}, "address.not-allocated", "root.tint is 0x0"},
        {{tint, 16, 0, 0, freed("mesh"), 24}, "address.freed", "root.corner points into"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_address root = memory_with(&cases[i].root, sizeof(MeshRoot)).gpu;
        assert_refused(draw_wgsl(source, root, root, pixel.gpu), GREBE_ERROR_INVALID_ARGUMENT,
                       cases[i].id);
        assert_contains(messages.text, cases[i].text);
    }
    grebe_address root =
        memory_with(&(MeshRoot){tint, 16, 0, 0, corners, 24}, sizeof(MeshRoot)).gpu;
    assert_refused(draw_wgsl(source, root, 0, pixel.gpu), GREBE_ERROR_INVALID_ARGUMENT,
                   "root.null");
    assert_ok(draw_wgsl(source, root, root, pixel.gpu));
    assert_int_equal(*(uint32_t *)pixel.cpu, 0xff0000ff);
}

static void the_manuals_example_of_device_pointers_draws(void **state) {
    (void)state;
    char *manual = read_whole_file("docs/wgsl.md", NULL);
    const char *example = strstr(manual, "enable grebe_bindless;\n\nstruct Layer");
    assert_non_null(example);
    char source[2048];
    (void)snprintf(source, sizeof source,
                   "%.*s"
                   "struct Corner { @builtin(position) at: vec4f,\n"
                   "                @location(0) @interpolate(flat) id: u32 }\n"
                   "@vertex fn place(@builtin(vertex_index) i: u32) -> Corner {\n"
                   "    return Corner(vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1), 0);\n"
                   "}\n",
                   (int)strcspn(example, "`"), example);
    free(manual);
    const float layers[2][8] = {{1, 0, 0, 1}, {0, 1, 0, 0}};
    const uint32_t colors[] = {0, 0xff0000ff, 0xff00ffff};
    grebe_memory pixel = memory_with(NULL, 4);
    for (size_t count = 0; count < GB_COUNT(colors); count++) {
        const uint64_t draw[] = {memory_with(layers, sizeof layers).gpu,
                                 memory_with((float[2]){0}, 8).gpu, count};
        assert_ok(draw_wgsl(source, 0, memory_with(draw, sizeof draw).gpu, pixel.gpu));
        assert_int_equal(*(uint32_t *)pixel.cpu, colors[count]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_dangling_pointer_is_named_by_its_path),
        GPU_TEST(an_index_is_followed_through_copies_calls_and_arrays),
        GPU_TEST(what_the_shader_does_not_follow_is_left_alone),
        GPU_TEST(null_pointers_and_indices_that_mean_none_pass),
        GPU_TEST(an_empty_array_may_start_at_the_end_of_an_allocation),
        GPU_TEST(an_index_that_is_read_in_two_ways_may_suit_either),
        GPU_TEST(a_later_element_gets_one_warning_since_the_shader_may_stop_short),
        GPU_TEST(other_data_after_an_array_ends_it),
        GPU_TEST(memory_that_the_cpu_never_wrote_is_not_read),
        GPU_TEST(a_pointer_that_the_gpu_replaces_is_not_read),
        GPU_TEST(an_address_that_is_cast_to_a_pointer_is_followed),
        GPU_TEST(lists_are_followed_and_cycles_and_long_ones_end),
        GPU_TEST(a_fragment_root_is_walked_wherever_its_block_puts_it),
        GPU_TEST(wgsl_pointers_and_indices_are_followed),
        GPU_TEST(the_bindings_of_ordinary_wgsl_are_followed),
        GPU_TEST(the_size_of_each_buffer_and_vertex_input_in_use_is_checked),
        GPU_TEST(the_manuals_example_of_device_pointers_draws),
    };
    return RUN_GPU_TESTS(tests);
}
