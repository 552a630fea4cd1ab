/* The compiler's API, what its modules declare, and the generated root. */
#include <grebe/spirv.h>
#include <pthread.h>
#include <spirv/unified1/spirv.h>

#include "codegen/support.h"

#define MAIN "@compute @workgroup_size(1) fn main"

static const char several[] = "enable f16, subgroups;\n"
                              "@group(0) @binding(0) var picture: texture_2d<f32>;\n"
                              "@group(0) @binding(1) var<storage, read_write> out: f32;\n"
                              "@compute @workgroup_size(1) fn plain() { out = 1; }\n"
                              "@compute @workgroup_size(1) fn rich() {\n"
                              "    out = f32(subgroupAdd(f16(textureDimensions(picture).x)));\n"
                              "}\n";

static const captured *refuse(grebe_compile_desc desc, grebe_result result, const char *id) {
    static captured messages;
    desc.wgsl.log = capture(&messages);
    grebe_compiled *compiled = &(grebe_compiled){0};
    assert_int_equal(grebe_compile(&desc, &compiled), result);
    assert_null(compiled);
    assert_int_equal(messages.count, 1);
    assert_string_equal(messages.id, id);
    return &messages;
}

static void an_entry_point_alone_declares_only_what_it_uses(void **state) {
    (void)state;
    grebe_compiled *plain = compile_valid((grebe_compile_desc){{.source = several}, "plain"});
    assert_int_equal(count_instructions(plain, SpvOpCapability, -1), 3);
    assert_int_equal(count_instructions(plain, SpvOpEntryPoint, -1), 1);
    assert_memory_equal(plain->bindings_used, ((bool[]){false, true}), 2);
    grebe_compiled *all = compile_text(several);
    assert_int_equal(count_instructions(all, SpvOpCapability, SpvCapabilityFloat16), 1);
    assert_int_equal(count_instructions(all, SpvOpCapability, SpvCapabilityShaderNonUniform), 0);
    assert_int_equal(count_instructions(all, SpvOpEntryPoint, -1), 2);
    assert_memory_equal(all->bindings_used, ((bool[]){true, true}), 2);
    grebe_compiled_destroy(plain);
    grebe_compiled_destroy(all);
}

/* lavapipe would give the right picture without these. */
static void a_heap_index_is_marked_non_uniform_wherever_it_is_used(void **state) {
    (void)state;
    grebe_compiled *compiled = compile_text(
        "enable grebe_bindless;"
        "@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {"
        "    let picture = getResource<texture_2d<f32>>(i);"
        "    return textureSample(picture, getResource<sampler>(i), vec2f()); }");
    const uint32_t *words = compiled->code;
    size_t marked = 0;
    for (size_t at = 5; at < compiled->size / 4; at += words[at] >> 16)
        marked +=
            words[at] == (3 << 16 | SpvOpDecorate) && words[at + 2] == SpvDecorationNonUniform;
    assert_int_equal(marked, 2 + 2 + 1); /* the pointers, what they load, and the two combined */
    grebe_compiled_destroy(compiled);
}

static void line_information_holds_the_source_and_each_statement(void **state) {
    (void)state;
    grebe_compiled *compiled =
        compile_valid((grebe_compile_desc){{.source = several}, "rich", .line_info = true});
    const uint32_t *words = compiled->code;
    bool has_source = false, has_line = false;
    for (size_t at = 5; at < compiled->size / 4; at += words[at] >> 16) {
        if ((words[at] & 0xffff) == SpvOpSource)
            has_source = strcmp((const char *)&words[at + 4], several) == 0;
        has_line |= (words[at] & 0xffff) == SpvOpLine && words[at + 2] == 6 && words[at + 3] == 5;
    }
    assert_true(has_source && has_line);
    grebe_compiled_destroy(compiled);
}

static void the_root_is_ordered_by_group_binding_and_location(void **state) {
    (void)state;
    const char *source =
        "struct BoxBlur2Root { a: u32 } var<immediate> time: f32;"
        "@group(1) @binding(0) var<uniform> a: vec4f;"
        "@group(0) @binding(9) var a_size: sampler;"
        "@vertex fn one(@location(3) c: f32, @location(1) b: vec2f) -> @builtin(position) vec4f {"
        "    return a * c * b.x * time; }"
        "@vertex fn two(@location(1) b: vec2f, @location(3) c: u32) -> @builtin(position) vec4f {"
        "    return vec4f(b, b) * f32(c); }";
    grebe_compiled *compiled = compile_valid((grebe_compile_desc){{"a/3box-blur_2.wgsl", source}});
    const grebe_reflection *reflection = compiled->reflection;
    const grebe_type *root = reflection->entry_points[1].root;
    assert_ptr_equal(root, reflection->structs[reflection->struct_count - 1]);
    assert_string_equal(root->name, "BoxBlur2Root_");
    char names[512] = "";
    for (size_t i = 0, size = 0; i < root->member_count; i++)
        size += (size_t)snprintf(names + size, sizeof names - size, "%s ", root->members[i].name);
    assert_string_equal(names, "a_size a a_size_2 time b b_size b_stride b_step c c_size c_stride "
                               "c_step c_2 c_size_2 c_stride_2 c_step_2 ");
    assert_int_equal(reflection->bindings[0].root_member->offset, 8);
    grebe_compiled_destroy(compiled);
}

static void pointees_of_every_kind_reflect_as_they_are_written(void **state) {
    (void)state;
    grebe_compiled *compiled = compile_text(
        "enable grebe_bindless; alias Link = ptr<device, Root>;"
        "struct Fixed { a: array<f32, 3> } struct Open { a: array<Root> } struct Box { to: Link }"
        "struct Wide { @align(64) @size(100) a: u32 } override given: f32; override made = given;"
        "struct Root { m: ptr<device, mat3x3f>, ms: ptr<device, array<array<mat2x3f, 2>>>,"
        "    roots: ptr<device, array<Root, 2>>, deep: ptr<device, Link>, links: array<Link, 2>,"
        "    a: ptr<device, Fixed>, b: ptr<device, Open>, c: Box, d: ptr<device, Wide> }" MAIN
        "(root: ptr<device, Root, read_write>) { *root = (*root.deep).b.a[1]; }");
    grebe_reflection *reflection;
    assert_int_equal(
        grebe_spirv_reflect(&(grebe_spirv_desc){compiled->code, compiled->size}, &reflection),
        GREBE_OK);
    const grebe_type *wgsl = compiled->reflection->entry_points[0].root;
    const grebe_type *spirv = reflection->entry_points[0].root;
    for (size_t i = 0; i < wgsl->member_count; i++) {
        const grebe_type *a = wgsl->members[i].layout, *b = spirv->members[i].layout;
        for (; a; a = a->element, b = b->element) {
            assert_int_equal(a->kind, b->kind);
            assert_int_equal(a->size, b->size);
        }
    }
    assert_int_equal(reflection->struct_count, 5);
    assert_int_equal(reflection->override_count, 2);
    assert_false(reflection->overrides[0].has_default);
    grebe_reflection_destroy(reflection);
    grebe_compiled_destroy(compiled);
}

static void what_cannot_be_compiled_is_refused_with_its_place(void **state) {
    (void)state;
    static const struct {
        const char *source;
        grebe_result result;
        const char *id;
    } cases[] = {
        {"enable grebe_bindless; @group(0) @binding(0) var<uniform> u: f32;" MAIN
         "(\np: ptr<device, f32, read_write>) { *p = u; }",
         GREBE_ERROR_INVALID_SHADER, "wgsl.second-root"},
        {"enable grebe_bindless; @vertex fn main(@location(0) a: vec4f,\np: ptr<device, f32>)"
         "-> @builtin(position) vec4f { return a; }",
         GREBE_ERROR_INVALID_SHADER, "wgsl.second-root"},
        {"\nvar<workgroup> b: buffer<16>;" MAIN "() { _ = bufferLength(&b); }",
         GREBE_ERROR_UNSUPPORTED, "wgsl.unsupported"},
        {"enable subgroups, subgroup_size_control;\n@subgroup_size(8) @compute @workgroup_size(8) "
         "fn main() {}",
         GREBE_ERROR_UNSUPPORTED, "wgsl.unsupported"},
        {"enable grebe_bindless;\nstruct S { a: array<vec4f, 0x10000000> }" MAIN
         "(p: ptr<device, S>) {}",
         GREBE_ERROR_LIMIT, "wgsl.type-too-large"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_compile_desc desc = {{.source = cases[i].source}};
        assert_int_equal(refuse(desc, cases[i].result, cases[i].id)->line, 2);
    }
    refuse((grebe_compile_desc){{.source = "fn f() {}"}}, GREBE_ERROR_NOT_FOUND,
           "shader.entry-missing");
    const captured *missing = refuse((grebe_compile_desc){{.source = several}, "poor"},
                                     GREBE_ERROR_NOT_FOUND, "shader.entry-missing");
    assert_contains(missing->text, "'plain' (compute), 'rich' (compute)");
    refuse((grebe_compile_desc){0}, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument");
}

static void *compile_often(void *expected_code) {
    const grebe_compiled *expected = expected_code;
    bool same = true;
    for (int i = 0; i < 200 && same; i++) {
        grebe_compiled *compiled;
        same = grebe_compile(&(grebe_compile_desc){{.source = several}}, &compiled) == GREBE_OK &&
               compiled->size == expected->size &&
               !memcmp(compiled->code, expected->code, expected->size);
        grebe_compiled_destroy(compiled);
    }
    return same ? expected_code : NULL;
}

static void threads_compile_at_once_to_the_same_bytes(void **state) {
    (void)state;
    grebe_compiled *expected = compile_text(several);
    pthread_t threads[4];
    for (size_t i = 0; i < GB_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compile_often, expected), 0);
    for (size_t i = 0; i < GB_COUNT(threads); i++) {
        void *result;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
    grebe_compiled_destroy(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_point_alone_declares_only_what_it_uses),
        cmocka_unit_test(a_heap_index_is_marked_non_uniform_wherever_it_is_used),
        cmocka_unit_test(line_information_holds_the_source_and_each_statement),
        cmocka_unit_test(the_root_is_ordered_by_group_binding_and_location),
        cmocka_unit_test(pointees_of_every_kind_reflect_as_they_are_written),
        cmocka_unit_test(what_cannot_be_compiled_is_refused_with_its_place),
        cmocka_unit_test(threads_compile_at_once_to_the_same_bytes),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
