/* What a reflection says about structs, entry points, bindings and overrides. */
#include "wgsl/support.h"

static void declarations_may_come_in_any_order(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect_text(
        "struct Outer { @align(1 << shift) first: Row, @size(max(count, 3) * 8) last: Cell }"
        "alias Row = array<Cell, count>; const count = Settings(vec2(1, 5)).sizes.y;"
        "alias Cell = vec2f; struct Settings { sizes: vec2u } const shift = 5;");
    const grebe_type *outer = struct_named(reflection, "Outer");
    assert_int_equal(outer->members[0].layout->count, 5);
    assert_int_equal(outer->members[1].offset, 40);
    assert_int_equal(outer->members[1].size, 40);
    assert_int_equal(outer->alignment, 32);
    assert_int_equal(outer->size, 96);
    assert_string_equal(outer->module, "shader.wgsl");
    grebe_reflection_destroy(reflection);
}

static void a_declaration_hides_a_predeclared_name(void **state) {
    (void)state;
    grebe_reflection *reflection =
        reflect_text("struct S { a: vec3f, b: f32, c: array<u32, min> } alias f32 = vec2<u32>;"
                     "struct vec3f { x: i32 } const min = 3;"
                     "@vertex fn position() -> @builtin(position) vec4f {}");
    const grebe_type *type = struct_named(reflection, "S");
    assert_ptr_equal(type->members[0].layout, struct_named(reflection, "vec3f"));
    assert_int_equal(type->members[1].layout->rows, 2);
    assert_int_equal(type->size, 32);
    grebe_reflection_destroy(reflection);
}

static void a_struct_may_reach_itself_through_device_pointers(void **state) {
    (void)state;
    static const char *const parts[] = {
        "alias Nodes = array<Node>;",
        "alias Link = ptr<device, Node, read_write>;",
        "struct Node { key: f32, next: Link, list: ptr<device, Nodes>, up: ptr<device, Tree> }",
        "struct Tree { roots: array<Node, 2>, links: array<Link, 3> }",
    };
    for (size_t first = 0; first < 4; first++) {
        grebe_reflection *reflection = reflect_text(format_text(
            "enable grebe_bindless; %s%s%s%s @compute @workgroup_size(1) fn main(at: Link) {}",
            parts[first], parts[(first + 1) % 4], parts[(first + 2) % 4], parts[(first + 3) % 4]));
        const grebe_type *node = struct_named(reflection, "Node");
        const grebe_type *children = node->members[2].layout;
        assert_int_equal(node->size, 32);
        assert_ptr_equal(node->members[1].layout->element, node);
        assert_true(node->members[1].layout->writable && !children->writable);
        assert_ptr_equal(children->element->element, node);
        assert_int_equal(children->element->stride, 32);
        assert_int_equal(node->members[3].layout->element->size, 88);
        assert_ptr_equal(reflection->entry_points[0].root, node);
        grebe_reflection_destroy(reflection);
    }
}

static void members_stop_at_a_type_with_no_layout(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"vec3ff", "'vec3ff' is not declared; did you mean 'vec3f'?"},
        {"array<vec2<f64>, 2>", "'f64' is not declared"},
        {"atomic<u64>", "'u64' is not declared"},
        {"bool", "'bool' is not host-shareable"},
        {"Flags", "'Flags' holds 'vec2<bool>'"},
        {"texture_2d<f32>", "'texture_2d<f32>' is not host-shareable"},
        {"ptr<function, i32>", "'ptr<function, i32>' is not host-shareable"},
        {"array<u32, n>", "'array<u32, n>' is not host-shareable"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_reflection *reflection = reflect_text(
            format_text("struct S { a: f32, b: %s, c: f32 } struct Flags { on: vec2<bool> }"
                        "override n = 1; @group(0) @binding(0) var<uniform> s: S;",
                        cases[i][0]));
        const grebe_type *type = struct_named(reflection, "S");
        assert_false(type->complete);
        assert_int_equal(type->member_count, 1);
        assert_contains(type->problem, "member 'b'");
        assert_contains(type->problem, cases[i][1]);
        assert_ptr_equal(reflection->bindings[0].layout, type);
        grebe_reflection_destroy(reflection);
    }
}

static void an_undeclared_pointee_is_unknown(void **state) {
    (void)state;
    grebe_reflection *reflection =
        reflect_text("enable grebe_bindless; struct S { p: ptr<device, array<Elsewhere>> }");
    const grebe_type *pointee = reflection->structs[0]->members[0].layout->element;
    assert_int_equal(pointee->kind, GREBE_TYPE_UNKNOWN);
    assert_string_equal(pointee->name, "array<Elsewhere>");
    grebe_reflection_destroy(reflection);
}

static void nested_means_an_element_or_a_member_anywhere(void **state) {
    (void)state;
    static const struct {
        const char *use;
        bool nested;
    } cases[] = {
        {"@group(0) @binding(0) var<uniform> u: S;", false},
        {"struct T { p: ptr<device, S> }", false},
        {"fn f(s: S) { /* array<S> */ var t: my_array<S>; let less = x < S().a; }", false},
        {"struct T { flag: bool, s: S }", true},
        {"@group(0) @binding(0) var<storage> u: array<S>;", true},
        {"struct T { p: ptr<device, array<S>> }", true},
        {"alias A = S; fn f() { let p = bitcast<ptr<device, array < A >>>(x); }", true},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_reflection *reflection = reflect_text(
            format_text("enable grebe_bindless; struct S { a: f32 } %s", cases[i].use));
        assert_int_equal(struct_named(reflection, "S")->nested, cases[i].nested);
        grebe_reflection_destroy(reflection);
    }
}

static void function_bodies_need_not_compile(void **state) {
    (void)state;
    grebe_reflection *reflection =
        reflect_text("@fragment fn a() { #if $ 09x { /* } /* } */ } */ } // }\n 1 / 2 }\n"
                     "struct After { x: f32 }");
    assert_int_equal(reflection->entry_points[0].stage, GREBE_STAGE_FRAGMENT);
    assert_int_equal(struct_named(reflection, "After")->size, 4);
    grebe_reflection_destroy(reflection);
}

static void overrides_and_workgroup_sizes_take_defaults(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect_text(
        "@id(3 + 4) override width = 8u; override height = width / 2; override unset: f32;"
        "override scaled = unset * 2; override zero = 0; override ratio = 1 / zero;"
        "override guarded = zero != 0 && 1 / zero > 0;"
        "@compute @workgroup_size(width, vec2(height, 1).x) fn known() {}"
        "@compute @workgroup_size(4, u32(scaled)) fn unknown() {}"
        "@compute @workgroup_size(zero) fn invalid() {}");
    const grebe_override *overrides = reflection->overrides;
    assert_int_equal(reflection->override_count, 7);
    assert_true(overrides[0].has_id && overrides[0].id == 7 && !overrides[1].has_id);
    assert_string_equal(overrides[1].type_name, "u32");
    assert_true(overrides[1].has_default && overrides[1].default_value == 4);
    assert_false(overrides[2].has_default || overrides[3].has_default || overrides[5].has_default);
    assert_true(overrides[6].has_default && overrides[6].default_value == 0);
    static const uint32_t sizes[3][3] = {{8, 4, 1}};
    for (size_t i = 0; i < 3; i++)
        assert_memory_equal(reflection->entry_points[i].workgroup_size, sizes[i], sizeof sizes[i]);
    grebe_reflection_destroy(reflection);
}

static void bindings_have_their_kind_access_and_type(void **state) {
    (void)state;
    static const struct {
        const char *space, *type_name;
        grebe_binding_kind kind;
        bool writable;
    } cases[] = {
        {"<uniform>", "mat4x3<f32>", GREBE_BINDING_UNIFORM, false},
        {"<storage>", "array<vec2<u32>, 4>", GREBE_BINDING_STORAGE, false},
        {"<storage, read_write>", "array<atomic<i32>>", GREBE_BINDING_STORAGE, true},
        {"<storage>", "buffer", GREBE_BINDING_STORAGE, false},
        {"<uniform>", "buffer<64>", GREBE_BINDING_UNIFORM, false},
        {"", "texture_cube_array<i32>", GREBE_BINDING_TEXTURE, false},
        {"", "texture_depth_2d", GREBE_BINDING_TEXTURE, false},
        {"", "texture_external", GREBE_BINDING_TEXTURE, false},
        {"", "texture_storage_3d<r32uint, read>", GREBE_BINDING_STORAGE_TEXTURE, false},
        {"", "texture_storage_2d<rgba8unorm, write>", GREBE_BINDING_STORAGE_TEXTURE, true},
        {"", "sampler_comparison", GREBE_BINDING_SAMPLER, false},
        {"", "acceleration_structure", GREBE_BINDING_OTHER, false},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_reflection *reflection = reflect_text(
            format_text("var<private> other = 1; @binding(2 * 3) @group(1u) var%s item: %s;",
                        cases[i].space, cases[i].type_name));
        const grebe_binding *binding = reflection->bindings;
        assert_int_equal(reflection->binding_count, 1);
        assert_string_equal(binding->name, "item");
        assert_string_equal(binding->type_name, cases[i].type_name);
        assert_true(binding->group == 1 && binding->binding == 6);
        assert_int_equal(binding->kind, cases[i].kind);
        assert_int_equal(binding->writable, cases[i].writable);
        assert_int_equal(binding->layout != NULL, cases[i].space[0] != 0);
        grebe_reflection_destroy(reflection);
    }
}

static void a_description_must_name_a_shader(void **state) {
    (void)state;
    refuse_desc((grebe_wgsl_desc){0}, "wgsl.invalid-argument");
    refuse_desc((grebe_wgsl_desc){.source = "", .package_count = 1}, "wgsl.invalid-argument");
    const captured *message =
        refuse_desc((grebe_wgsl_desc){.path = "no/such.wgsl"}, "wgsl.cannot-read");
    assert_int_equal(message->result, GREBE_ERROR_NOT_FOUND);
    assert_contains(message->text, "no/such.wgsl");
    refuse_desc((grebe_wgsl_desc){.path = scratch_folder()}, "wgsl.cannot-read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_may_come_in_any_order),
        cmocka_unit_test(a_declaration_hides_a_predeclared_name),
        cmocka_unit_test(a_struct_may_reach_itself_through_device_pointers),
        cmocka_unit_test(members_stop_at_a_type_with_no_layout),
        cmocka_unit_test(an_undeclared_pointee_is_unknown),
        cmocka_unit_test(nested_means_an_element_or_a_member_anywhere),
        cmocka_unit_test(function_bodies_need_not_compile),
        cmocka_unit_test(overrides_and_workgroup_sizes_take_defaults),
        cmocka_unit_test(bindings_have_their_kind_access_and_type),
        cmocka_unit_test(a_description_must_name_a_shader),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
