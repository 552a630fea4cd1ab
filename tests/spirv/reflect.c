/* Reflecting SPIR-V. Layouts are written without names: {offset:type ...}size, with <limit where
 * the size is not stated; [count*stride element]; and *pointee. */
#include <grebe/layout.h>
#include <grebe/spirv.h>

#include "spirv/shaders.h"

#define ONE_THREAD "layout(local_size_x = 1) in;\n"
#define PUSH_ARGS "layout(push_constant) uniform Push { Args args; };\n"

static grebe_reflection *reflect(binary module) {
    captured messages;
    grebe_reflection *reflection;
    grebe_spirv_desc desc = {module.words, module.size, "test.spv", capture(&messages)};
    if (grebe_spirv_reflect(&desc, &reflection) != GREBE_OK)
        fail_msg("refused: %s", messages.text);
    return reflection;
}

static void print_layout(FILE *out, const grebe_type *type, int pointers_left) {
    char name[64];
    if (type->kind == GREBE_TYPE_STRUCT) {
        for (size_t i = 0; i < type->member_count; i++) {
            (void)fprintf(out, "%c%d:", i ? ' ' : '{', (int)type->members[i].offset);
            print_layout(out, type->members[i].layout, pointers_left);
        }
        (void)fprintf(out, "%s}%d", type->complete ? "" : " ?", (int)type->size);
        if (type->largest_size > type->size)
            (void)fprintf(out, "<%d", (int)type->largest_size);
    } else if (type->kind == GREBE_TYPE_ARRAY) {
        (void)fprintf(out, "[%d*%d ", (int)type->count, (int)type->stride);
        print_layout(out, type->element, pointers_left);
        (void)fputc(']', out);
    } else if (type->kind == GREBE_TYPE_POINTER) {
        (void)fputc('*', out);
        if (pointers_left > 0)
            print_layout(out, type->element, pointers_left - 1);
    } else {
        grebe_type_name(type, name, sizeof name);
        (void)fputs(name, out);
        if (type->kind == GREBE_TYPE_MATRIX)
            (void)fprintf(out, "%c%d", type->row_major ? 'r' : 'c', (int)type->stride);
    }
}

static void assert_layout(const grebe_type *type, const char *expected) {
    char text[2048] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(out);
    assert_non_null(type);
    print_layout(out, type, 2);
    assert_int_equal(fclose(out), 0);
    assert_string_equal(text, expected);
}

static size_t index_of(const grebe_reflection *reflection, const char *name) {
    for (size_t i = 0; i < reflection->struct_count; i++) {
        if (strcmp(reflection->structs[i]->name, name) == 0)
            return i;
    }
    fail_msg("no struct is named %s", name);
    return 0;
}

static const grebe_type *named(const grebe_reflection *reflection, const char *name) {
    return reflection->structs[index_of(reflection, name)];
}

/* Read off the decorations and the OpPtrAccessChain instructions that spirv-dis prints. */
static const struct {
    int module;
    const char *name, *layout;
} slang_structs[] = {
    {0, "GlobalParams", "{0:*[0*4 u32] 8:*[0*4 u32] 16:*{0:i32 4:i32}8}24<32"},
    {1, "Data", "{0:{0:i32}4 4:{0:i32 4:i32}8}12"},
    {1, "GlobalParams", "{0:*{0:{0:i32}4 4:{0:i32 4:i32}8}12}8<32"},
    {2, "Data", "{0:i32 8:*[0*4 i32] 16:i32}24<32"},
    {2, "RWStructuredBuffer", "{0:[0*4 i32]}0"},
    {3, "Data", "{0:i32 8:*[0*16 {0:i32 8:*[0*4 i32]}16] 16:i32}24<32"},
    {4, "Data", "{0:u32 4:[4*4 u32] 20:{0:u32 4:u32}8<12 32:*[0*4 u32]}40<64"},
    {5, "Data",
     "{0:u32 4:[4*4 u32] 20:u32 24:[4*4 u32] 40:*{0:u32 4:u32}8 48:*{0:u32 4:u32}8}56<64"},
    {6, "Registers", "{0:[4*16 vec4<f32>] 64:*[0*8 *[0*8 vec2<f32>]]}72<96"},
    {7, "Registers", "{0:*[0*8 *[0*8 vec2<f32>]] 8:f32}16<32"},
    {8, "PushConsts", "{0:*[4*16 vec4<f32>] 8:*[4*16 vec4<f32>]}16<32"},
    {9, "MatrixReference", "{0:[4*16 vec4<f32>] 64:u32 68:u32}72"},
    {10, "MatrixReference", "{0:[4*16 vec4<f32>] 64:u32 68:u32}72"},
    {10, "ModelData", "{0:vec4<f32> 16:vec4<f32>}32"},
    {11, "GeometryNode", "{0:*[0*16 vec4<f32>] 8:*[0*4 u32] 16:i32 20:i32}24"},
    {12, "BufferReferences", "{0:*[0*16 vec4<f32>] 8:*[0*4 u32]}16<32"},
};

static void slang_modules_reflect_with_and_without_names(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(slang_structs); i++) {
        binary module = load_slang_module(slang_modules[slang_structs[i].module]);
        grebe_reflection *whole = reflect(module);
        grebe_reflection *stripped = reflect(strip_names(module));
        size_t index = index_of(whole, slang_structs[i].name);
        assert_layout(whole->structs[index], slang_structs[i].layout);
        assert_int_equal(stripped->struct_count, whole->struct_count);
        assert_layout(stripped->structs[index], slang_structs[i].layout);
        assert_contains(stripped->structs[index]->name, "struct_");
        assert_string_equal(stripped->structs[index]->members[0].name, "");
        grebe_reflection_destroy(whole);
        grebe_reflection_destroy(stripped);
    }
}

static void slang_entry_points_and_bindings_are_listed(void **state) {
    (void)state;
    grebe_reflection *compute = reflect(load_slang_module("samples_update_vbo.comp"));
    assert_int_equal(compute->entry_points[0].stage, GREBE_STAGE_COMPUTE);
    assert_memory_equal(compute->entry_points[0].workgroup_size, ((uint32_t[]){8, 8, 1}), 12);
    assert_null(compute->entry_points[0].root);
    grebe_reflection_destroy(compute);

    grebe_reflection *fragment =
        reflect(load_slang_module("sascha_descriptorheapuntyped_cube.frag"));
    assert_ptr_equal(fragment->entry_points[0].root, named(fragment, "MatrixReference"));
    assert_int_equal(fragment->struct_count, 2);
    grebe_reflection_destroy(fragment);

    grebe_reflection *hit = reflect(load_slang_module("sascha_raytracinggltf_closesthit.rchit"));
    assert_int_equal(hit->entry_points[0].stage, GREBE_STAGE_OTHER);
    assert_int_equal(hit->binding_count, 2);
    assert_string_equal(hit->bindings[0].type_name, "array<GeometryNode>");
    assert_int_equal(hit->bindings[0].binding, 4);
    assert_false(hit->bindings[0].writable);
    assert_true(named(hit, "GeometryNode")->nested);
    grebe_reflection_destroy(hit);
}

static void assert_root(const char *declarations, const char *expected) {
    char source[2048];
    (void)snprintf(source, sizeof source, ONE_THREAD "%s\n" PUSH_ARGS "void main() {}",
                   declarations);
    grebe_reflection *reflection = reflect(compile_glsl("comp", source));
    assert_layout(reflection->entry_points[0].root, expected);
    grebe_reflection_destroy(reflection);
}

static void offsets_and_strides_are_the_modules_own(void **state) {
    (void)state;
#define MEMBERS                                                                                    \
    "buffer Args { float a; vec3 b; float c[2]; mat3 d; layout(row_major) mat2x3 e[2]; };"
    assert_root(
        "layout(buffer_reference, std140) " MEMBERS,
        "{0:f32 16:vec3<f32> 32:[2*16 f32] 64:mat3x3<f32>c16 112:[2*48 mat2x3<f32>r16]}208");
    assert_root("layout(buffer_reference, std430) " MEMBERS,
                "{0:f32 16:vec3<f32> 28:[2*4 f32] 48:mat3x3<f32>c16 96:[2*24 mat2x3<f32>r8]}144");
    assert_root(
        "layout(buffer_reference, scalar) " MEMBERS,
        "{0:f32 4:vec3<f32> 16:[2*4 f32] 24:mat3x3<f32>c12 60:[2*24 mat2x3<f32>r8]}108<112");
    assert_root(
        "layout(buffer_reference) buffer Args {\n"
        "  layout(offset = 16) float16_t late; layout(offset = 0) int8_t early; double d; };",
        "{0:i8 8:f64 16:f16}24<32");
}

static void blocks_that_only_wrap_are_seen_through(void **state) {
    (void)state;
    assert_root("struct Vertex { vec3 position; vec2 uv; };\n"
                "layout(buffer_reference) buffer Vertices { Vertex all[]; };\n"
                "layout(buffer_reference) buffer OneVertex { Vertex only; };\n"
                "layout(buffer_reference) buffer Counted { uint count; float values[]; };\n"
                "layout(buffer_reference) buffer Args { Vertices a; OneVertex b; Counted c; };",
                "{0:*[0*32 {0:vec3<f32> 16:vec2<f32>}32] 8:*{0:vec3<f32> 16:vec2<f32>}24<32 "
                "16:*{0:u32 4:[0*4 f32]}4}24<32");
}

static void cycles_end_at_a_struct(void **state) {
    (void)state;
    assert_root("layout(buffer_reference) buffer Args;\n"
                "layout(buffer_reference) buffer Args { Args next; int value; };",
                "{0:*{0:*{0:* 8:i32}16<32 8:i32}16<32 8:i32}16<32");
    assert_root("layout(buffer_reference) buffer Args;\n"
                "layout(buffer_reference) buffer Args { Args children[]; };",
                "{0:[0*8 *{0:[0*8 *{0:[0*8 *]}0]}0]}0");
}

static void a_length_computed_from_constants_leaves_a_struct_incomplete(void **state) {
    (void)state;
    assert_root("layout(constant_id = 0) const int n = 3;\n"
                "layout(buffer_reference) buffer Args { float a[n]; float b[n * 2]; };",
                "{0:[3*4 f32] ?}12");
}

static void namesakes_that_differ_lose_the_bare_name(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect(compile_glsl(
        "comp", ONE_THREAD "struct Same { vec4 a, b; }; struct Light { float a; vec3 b; };\n"
                           "layout(binding = 0, std430) buffer A { Same same; Light light; } a;\n"
                           "layout(binding = 1, scalar) buffer B { Same same; Light light; } b;\n"
                           "layout(binding = 2) uniform C { Same only; } c;\n"
                           "void main() { Light local = a.light; b.light = local; }"));
    assert_layout(named(reflection, "Same"), "{0:vec4<f32> 16:vec4<f32>}32");
    assert_layout(named(reflection, "Light_1"), "{0:f32 16:vec3<f32>}28<32");
    assert_layout(named(reflection, "Light_2"), "{0:f32 4:vec3<f32>}16");
    for (size_t i = 0; i < reflection->struct_count; i++)
        assert_string_not_equal(reflection->structs[i]->name, "Light");
    assert_true(named(reflection, "Light_1")->nested);
    assert_false(reflection->bindings[2].layout->nested);
    grebe_reflection_destroy(reflection);
}

static void bindings_and_constants_are_described(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect(
        compile_glsl("comp", "layout(local_size_x_id = 9, local_size_x = 16) in;\n"
                             "layout(binding = 0) uniform sampler samplers[4];\n"
                             "layout(set = 1, binding = 2) uniform utexture2DArray layers;\n"
                             "layout(binding = 3, rg16f) uniform image3D volume;\n"
                             "layout(binding = 4) readonly buffer Input { float values[]; };\n"
                             "layout(constant_id = 1) const int bias = -3;\n"
                             "layout(constant_id = 2) const float gain = 0.5;\n"
                             "layout(constant_id = 3) const bool fog = true;\n"
                             "void main() {}"));
    char text[1024] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(out);
    for (size_t i = 0; i < reflection->binding_count; i++) {
        const grebe_binding *binding = &reflection->bindings[i];
        (void)fprintf(out, "%u.%u %s %s%s\n", binding->group, binding->binding, binding->name,
                      binding->type_name, binding->writable ? " written" : "");
    }
    for (size_t i = 0; i < reflection->override_count; i++) {
        const grebe_override *constant = &reflection->overrides[i];
        (void)fprintf(out, "%u %s %s %g\n", constant->id, constant->name, constant->type_name,
                      constant->default_value);
    }
    assert_int_equal(fclose(out), 0);
    assert_contains(text, "0.0 samplers binding_array<sampler, 4>\n"
                          "1.2 layers texture_2d_array<u32>\n"
                          "0.3 volume texture_storage_3d<rg16float, read_write> written\n"
                          "0.4 Input array<f32>\n");
    assert_contains(text, "1 bias i32 -3\n2 gain f32 0.5\n3 fog bool 1\n");
    assert_contains(text, "9 constant_9 u32 16\n");
    assert_int_equal(reflection->entry_points[0].workgroup_size[0], 16);
    grebe_reflection_destroy(reflection);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slang_modules_reflect_with_and_without_names),
        cmocka_unit_test(slang_entry_points_and_bindings_are_listed),
        cmocka_unit_test(offsets_and_strides_are_the_modules_own),
        cmocka_unit_test(blocks_that_only_wrap_are_seen_through),
        cmocka_unit_test(cycles_end_at_a_struct),
        cmocka_unit_test(a_length_computed_from_constants_leaves_a_struct_incomplete),
        cmocka_unit_test(namesakes_that_differ_lose_the_bare_name),
        cmocka_unit_test(bindings_and_constants_are_described),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
