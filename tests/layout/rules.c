/* Each part of the layout rule, through run-time schemas. */
#include "layout/support.h"

static void unsound_schemas_are_bad_input(void **state) {
    (void)state;
    const char *wgsl = "struct P { a: vec4f }";
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "vec4f", 4, 16}));
    assert_string_equal(said.id, "schema.out-of-bounds");
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "vec4f", UINT64_MAX - 7, 16}));
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"b", "f32", 12, 4}, {"a", "vec4f", 0, 16}));
    assert_said("'P.b' at offset 12 overlaps 'a'");
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "vec4f", 0, 12}));
    assert_string_equal(said.id, "schema.field-size");
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "array<f32, 3>", 0, 16}));
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "array<vec4f, 2>", 0, 16}));
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "P", 0, 16}));
    assert_string_equal(said.id, "schema.recursive");
    assert_bytes(BAD_SCHEMA, wgsl, FIELDS(16, {"a", "array<f32>", 0, 0}, {"b", "f32", 4, 4}));
}

static void a_field_is_larger_than_its_type_only_under_size_or_as_a_vec3(void **state) {
    (void)state;
    assert_bytes(MATCH, "struct P { @size(8) a: f32 }", FIELDS(8, {"a", "f32", 0, 8}));
    assert_bytes(MATCH, "struct P { a: vec3f }", FIELDS(16, {"a", "vec3f", 0, 16}));
    assert_bytes(BAD_SCHEMA, "struct P { a: f32, b: vec2f }",
                 FIELDS(16, {"a", "f32", 0, 8}, {"b", "vec2f", 8, 8}));
    assert_bytes(MISMATCH, "struct P { a: vec3f, b: f32 }", FIELDS(16, {"a", "vec3f", 0, 16}));
}

static void malformed_type_text_is_refused(void **state) {
    (void)state;
    const char *texts[] = {"",
                           "bool",
                           "vec5f",
                           "vec4",
                           "vec4<",
                           "vec4f>",
                           "mat4x4q",
                           "array<f32,0>",
                           "array<f32",
                           "array<f32,-4>",
                           "array<f32,N>",
                           "array<array<f32>,2>",
                           "ptr<f32>",
                           "Light",
                           "atomic",
                           "ptr<device,f32,write>",
                           "f32 f32",
                           NULL,
                           "array<vec4f,99999999999999999999>"};
    for (size_t i = 0; i < GB_COUNT(texts); i++) {
        assert_bytes(BAD_SCHEMA, "struct P { a: vec4f } struct Light { a: vec4f }",
                     FIELDS(16, {"a", texts[i], 0, 16}));
        assert_string_equal(said.id, "schema.bad-type");
    }
    assert_bytes(MATCH, "struct P { a: vec4f }",
                 FIELDS(16, {"a", " array < vec2<f32 , > , 0x2u, > ", 0, 16}));
}

static void an_arrays_stride_is_its_size_over_its_count(void **state) {
    (void)state;
    const char *wgsl = "struct P { a: array<vec3f, 2> }";
    assert_bytes(MATCH, wgsl, FIELDS(32, {"a", "array<vec3f, 2>", 0, 32}));
    assert_bytes(MISMATCH, wgsl, FIELDS(32, {"a", "array<vec3f, 2>", 0, 24}));
    assert_bytes(MISMATCH, "struct P { a: mat3x3f }", FIELDS(48, {"a", "mat3x3f", 0, 36}));
}

static void every_scalar_needs_one_of_its_type(void **state) {
    (void)state;
    assert_bytes(MATCH, "struct P { a: atomic<u32>, b: i32 }",
                 FIELDS(8, {"b", "atomic<i32>", 4, 4}, {"a", "u32", 0, 4}));
    assert_bytes(MISMATCH, "struct P { a: u32 }", FIELDS(4, {"a", "i32", 0, 4}));
    assert_said("WRONG TYPE (byte 0 of the u32: u32 in the shader, i32 in the schema)");
    assert_bytes(MISMATCH, "struct P { a: vec2h }", FIELDS(4, {"a", "f32", 0, 4}));
    assert_bytes(MISMATCH, "struct P { a: vec3f }", FIELDS(16, {"a", "vec2f", 0, 8}));
    assert_said("MISSING (byte 8 of the vec3f: in no field)");
    assert_bytes(MISMATCH, "struct P { a: f32, b: vec2f }",
                 FIELDS(16, {"a", "f32", 0, 4}, {"b", "array<f32, 2>", 6, 8}));
}

static void fields_subdivide_members_but_do_not_straddle_them(void **state) {
    (void)state;
    const char *nested = "struct In { a: vec3f, b: f32, c: vec4f } struct P { i: In }";
    assert_bytes(MATCH, "struct P { m: mat4x4f }", FIELDS(64, {"m", "array<f32, 16>", 0, 64}));
    assert_bytes(MATCH, nested,
                 FIELDS(32, {"a", "vec3f", 0, 12}, {"b", "f32", 12, 4}, {"c", "vec4f", 16, 16}));
    assert_bytes(MISMATCH, nested, FIELDS(32, {"ab", "vec4f", 0, 16}, {"c", "vec4f", 16, 16}));
    assert_said("in P.i: struct 'In'");
    assert_said("STRADDLES ('ab' also covers 'b')");
    assert_bytes(MISMATCH, "struct P { a: f32, b: f32 }", FIELDS(8, {"ab", "array<f32, 2>", 0, 8}));
}

static void a_whole_vector_or_matrix_has_the_members_type(void **state) {
    (void)state;
    assert_bytes(MISMATCH, "struct P { m: mat2x2f }", FIELDS(16, {"m", "vec4f", 0, 16}));
    assert_bytes(MISMATCH, "struct P { m: array<f32, 4> }", FIELDS(16, {"m", "vec4f", 0, 16}));
    assert_bytes(MISMATCH, "struct P { m: mat4x2f }", FIELDS(32, {"m", "mat2x4f", 0, 32}));
    assert_bytes(MISMATCH, "struct P { m: mat3x3f }", FIELDS(48, {"m", "mat3x4f", 0, 48}));
    assert_bytes(MATCH, "struct P { m: array<vec3f, 4> }", FIELDS(64, {"m", "mat4x3f", 0, 64}));
    assert_bytes(MATCH, "struct P { m: mat4x3f }", FIELDS(64, {"m", "array<vec3f, 4>", 0, 64}));
    assert_bytes(MATCH, "struct M { data: array<vec4f, 4> } struct P { m: M }",
                 FIELDS(64, {"m", "mat4x4f", 0, 64}));
}

static void only_marked_fields_lie_in_padding(void **state) {
    (void)state;
    const char *gap = "struct P { a: vec3f }", *spare = "struct P { a: vec2f, _pad: f32 }";
    assert_bytes(MATCH, gap, FIELDS(16, {"a", "vec3f", 0, 12}, {"x", "u32", 12, 4, true}));
    assert_bytes(MISMATCH, gap, FIELDS(16, {"a", "vec3f", 0, 12}, {"x", "u32", 12, 4}));
    assert_said("EXTRA");
    assert_bytes(MISMATCH, gap, FIELDS(16, {"a", "vec4f", 0, 16}));
    assert_said("'a' reaches into padding");
    assert_bytes(MISMATCH, gap, FIELDS(16, {"a", "vec3f", 0, 12, true}));
    assert_said("MISSING (marked as padding)");
    assert_names(MATCH, spare, FIELDS(16, {"a", "vec2f", 0, 8}, {"x", "array<u8, 8>", 8, 8, true}));
    assert_bytes(MISMATCH, spare, FIELDS(16, {"a", "vec2f", 0, 8}));
}

static void padding_names_are_told_from_data(void **state) {
    (void)state;
    const char *padding[] = {"pad", "_pad", "pad0", "pad_1", "__padding", "Padding2", "_pad_end"};
    const char *data[] = {"paddle", "_paddle", "pad_left", "padding_top", "keypad", "_", "", NULL};
    for (size_t i = 0; i < GB_COUNT(padding); i++)
        assert_true(grebe_is_padding_name(padding[i]));
    for (size_t i = 0; i < GB_COUNT(data); i++)
        assert_false(grebe_is_padding_name(data[i]));
}

static void padding_inside_an_array_may_be_covered_but_not_by_a_deleted_member(void **state) {
    (void)state;
    const char *wgsl = "struct L { p: vec3f } struct P { l: array<L, 2> }";
    assert_bytes(MATCH, "struct P { a: array<vec3f, 2> }",
                 FIELDS(32, {"a", "array<vec4f, 2>", 0, 32}));
    assert_bytes(MATCH, wgsl, FIELDS(32, {"l", "array<f32, 8>", 0, 32}));
    grebe_schema_struct lamp = STRUCT("Lamp", 16, {"p", "vec3f", 0, 12}, {"gone", "f32", 12, 4});
    assert_bytes(MISMATCH, wgsl, SCHEMA(STRUCT("P", 32, {"l", "array<Lamp, 2>", 0, 32}), lamp));
    assert_said("differs inside");
    assert_said("in P.l[]: struct 'L'");
    assert_bytes(MISMATCH, wgsl,
                 SCHEMA(STRUCT("P", 32, {"x", "Lamp", 0, 16}, {"y", "Lamp", 16, 16}), lamp));
}

static void only_a_struct_that_is_never_nested_may_be_rounded_up(void **state) {
    (void)state;
    assert_bytes(MATCH, "struct P { a: f32 }", FIELDS(16, {"a", "f32", 0, 4}));
    assert_bytes(MISMATCH, "struct P { a: f32 }", FIELDS(8, {"a", "f32", 0, 4}));
    assert_said("WRONG SIZE (size 4; schema: 8)");
    assert_bytes(MISMATCH, "struct P { a: vec3f }", FIELDS(12, {"a", "vec3f", 0, 12}));
    assert_bytes(MISMATCH, "struct P { a: f32 } struct Q { p: P }", FIELDS(16, {"a", "f32", 0, 4}));
    assert_said("cannot be rounded up");
}

static void a_tail_needs_the_same_offset_stride_and_element(void **state) {
    (void)state;
    const char *wgsl = "struct P { n: u32, v: array<vec3f> }";
    assert_names(MATCH, wgsl, FIELDS(0, {"n", "u32", 0, 4}, {"v", "array<vec3f>", 16, 0}));
    assert_bytes(MATCH, wgsl, FIELDS(80, {"n", "u32", 0, 4}, {"v", "array<vec3f, 4>", 16, 64}));
    assert_bytes(MISMATCH, wgsl, FIELDS(0, {"n", "u32", 0, 4}, {"v", "array<vec3f>", 4, 0}));
    assert_said("shifted (schema: 4)");
    assert_bytes(MISMATCH, wgsl,
                 FIELDS(0, {"n", "u32", 0, 4}, {"v", "array<vec3f>", 16, .stride = 12}));
    assert_said("stride 16; schema: 12");
    assert_bytes(MISMATCH, wgsl, FIELDS(0, {"n", "u32", 0, 4}, {"v", "array<vec3u>", 16, 0}));
    assert_bytes(MISMATCH, wgsl, FIELDS(16, {"n", "u32", 0, 4}));
    assert_bytes(MISMATCH, "struct P { v: array<f32, 4> }", FIELDS(16, {"v", "array<f32>", 0, 0}));
}

static void a_pointer_to_one_matches_a_pointer_to_an_array_of_that_stride(void **state) {
    (void)state;
    const char *wgsl = "struct P { p: ptr<device, array<vec3f>> }";
    assert_bytes(MATCH, wgsl, FIELDS(8, {"p", "ptr<device, array<vec3f>, read_write>", 0, 8}));
    assert_bytes(MATCH, wgsl, FIELDS(8, {"p", "ptr<device, vec4f>", 0, 8}));
    assert_bytes(MISMATCH, wgsl, FIELDS(8, {"p", "ptr<device, vec3f>", 0, 8}));
    assert_said("stride 16; schema: 12");
    assert_bytes(MISMATCH, wgsl, FIELDS(8, {"p", "ptr<device, vec4u>", 0, 8}));
    assert_bytes(MATCH, wgsl, FIELDS(8, {"p", "u64", 0, 8}));
    assert_bytes(MISMATCH, wgsl, FIELDS(8, {"p", "vec2u", 0, 8}));
    assert_bytes(MATCH, "struct B { v: array<f32> } struct P { p: ptr<device, B> }",
                 FIELDS(8, {"p", "ptr<device, f32>", 0, 8}));
}

static void a_host_may_mirror_the_block_around_an_array(void **state) {
    (void)state;
    const char *shaders[] = {"struct P { p: ptr<device, array<f32>> }",
                             "struct B { v: array<f32> } struct P { p: ptr<device, B> }"};
    grebe_schema_struct root = STRUCT("P", 8, {"p", "ptr<device, B>", 0, 8});
    for (size_t i = 0; i < GB_COUNT(shaders); i++) {
        assert_bytes(MATCH, shaders[i], SCHEMA(root, STRUCT("B", 0, {"v", "array<f32>", 0, 0})));
        assert_bytes(MATCH, shaders[i],
                     SCHEMA(root, STRUCT("B", 32, {"v", "array<f32, 8>", 0, 32})));
        assert_bytes(MISMATCH, shaders[i],
                     SCHEMA(root, STRUCT("B", 32, {"v", "array<f32, 4>", 0, 32})));
        assert_bytes(MISMATCH, shaders[i],
                     SCHEMA(root, STRUCT("B", 16, {"v", "array<f32, 1>", 0, 4})));
    }
}

static void a_struct_of_no_stated_size_allows_a_range(void **state) {
    (void)state;
    grebe_type scalar;
    assert_true(grebe_basic_type("f32", &scalar));
    grebe_member member = {"a", &scalar, 4, 4};
    grebe_type host = {
        .kind = GREBE_TYPE_STRUCT, .members = &member, .member_count = 1, .complete = true};
    grebe_type shader = host;
    shader.size = 12;
    shader.largest_size = 32;
    grebe_check_desc desc = {.host = &host, .shader = &shader};
    for (host.size = 8; host.size <= 40; host.size += 4)
        assert_verdict(host.size >= 12 && host.size <= 32 ? MATCH : MISMATCH,
                       grebe_check(&desc, capture(&said), NULL));
}

static void an_unnamed_struct_pointee_cannot_be_checked_unless_opaque(void **state) {
    (void)state;
    const char *wgsl = "struct V { x: f32 } struct P { p: ptr<device, array<V>>, n: u32 }";
    assert_bytes(CANNOT_CHECK, wgsl, FIELDS(16, {"p", "u64", 0, 8}, {"n", "u32", 8, 4}));
    assert_string_equal(said.id, "layout.cannot-check");
    assert_said("name the host's struct for 'V', or mark the pointer opaque");
    assert_bytes(CANNOT_CHECK, wgsl, FIELDS(16, {"p", "ptr<device>", 0, 8}, {"n", "u32", 8, 4}));
    assert_bytes(MATCH, wgsl, FIELDS(16, {"p", "u64", 0, 8, false, true}, {"n", "u32", 8, 4}));
    assert_bytes(MISMATCH, wgsl, FIELDS(16, {"p", "u64", 0, 8}, {"n", "f32", 8, 4}));
    assert_bytes(CANNOT_CHECK, "struct V { x: f32 } struct P { p: array<ptr<device, V>, 2> }",
                 FIELDS(16, {"a", "u64", 0, 8}, {"b", "u64", 8, 8}));
}

static void an_incomplete_struct_never_passes(void **state) {
    (void)state;
    assert_bytes(CANNOT_CHECK, "struct P { a: f32, b: Elsewhere }", FIELDS(4, {"a", "f32", 0, 4}));
    assert_said("Elsewhere");
    assert_bytes(
        CANNOT_CHECK, "struct V { a: f32, b: bool } struct P { p: ptr<device, V> }",
        SCHEMA(STRUCT("P", 8, {"p", "ptr<device, V>", 0, 8}), STRUCT("V", 4, {"a", "f32", 0, 4})));
}

static void cycles_are_followed_and_drift_is_shown_with_its_path(void **state) {
    (void)state;
    const char *wgsl = "struct V { p: vec3f, uv: vec2f } struct P { mesh: ptr<device, M> } "
                       "struct M { back: ptr<device, P>, vertices: ptr<device, array<V>> }";
    grebe_schema_struct root = STRUCT("P", 8, {"mesh", "ptr<device, M>", 0, 8});
    grebe_schema_struct mesh =
        STRUCT("M", 16, {"back", "ptr<device, P>", 0, 8}, {"vertices", "ptr<device, V>", 8, 8});
    assert_names(
        MATCH, wgsl,
        SCHEMA(root, mesh, STRUCT("V", 32, {"p", "vec3f", 0, 12}, {"uv", "vec2f", 16, 8})));
    assert_bytes(
        MISMATCH, wgsl,
        SCHEMA(root, mesh, STRUCT("V", 20, {"p", "vec3f", 0, 12}, {"uv", "vec2f", 12, 8})));
    assert_said("behind P.mesh: struct 'M'");
    assert_said("stride 32; schema: 20");
    assert_said("in P.mesh->vertices[]: struct 'V' (shader.wgsl) is 32 B; schema is 20 B.");
    assert_said("shifted (schema: 12)");
}

static void names_mode_looks_inside_structs_and_sets_padding_aside(void **state) {
    (void)state;
    const char *wgsl = "struct L { a: f32, b: f32 } struct P { l: array<L, 2> }";
    grebe_schema_desc swapped = SCHEMA(STRUCT("P", 16, {"l", "array<L, 2>", 0, 16}),
                                       STRUCT("L", 8, {"b", "f32", 0, 4}, {"a", "f32", 4, 4}));
    assert_bytes(MATCH, wgsl, swapped);
    assert_names(MISMATCH, wgsl, swapped);
    assert_names(MISMATCH, wgsl, FIELDS(16, {"l", "array<f32, 4>", 0, 16}));
    assert_names(MISMATCH, "struct P { a: f32 }", FIELDS(4, {"z", "f32", 0, 4}));
    assert_said("WRONG NAME");
    assert_names(MATCH, "struct P { pad0: f32 }", FIELDS(4, {"_pad", "f32", 0, 4}));
}

static void a_struct_that_grew_is_shown_with_what_it_gained(void **state) {
    (void)state;
    assert_bytes(MISMATCH, "struct L { a: f32, b: f32 } struct P { l: L, n: f32 }",
                 SCHEMA(STRUCT("P", 8, {"l", "L", 0, 4}, {"n", "f32", 4, 4}),
                        STRUCT("L", 4, {"a", "f32", 0, 4})));
    assert_string_equal(
        said.text, "struct 'P' (shader.wgsl) is 12 B; schema is 8 B.\n"
                   "  offset  WGSL member     schema field(s)\n"
                   "  0..8    l: L            l: L             WRONG SIZE (size 8; schema: 4)\n"
                   "  8..12   n: f32          n: f32           shifted (schema: 4)\n"
                   "  0..12   (whole struct)                   WRONG SIZE (size 12; schema: 8)\n"
                   "in P.l: struct 'L' (shader.wgsl) is 8 B; schema is 4 B.\n"
                   "  offset  WGSL member  schema field(s)\n"
                   "  0..4    a: f32       a: f32                ok\n"
                   "  4..8    b: f32       — no schema fields —  MISSING");
}

static void rows_outlive_both_sides(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect("struct P { a: f32, c: u32 }");
    grebe_schema_desc desc = FIELDS(12, {"a", "f32", 0, 4}, {"b", "f32", 4, 4}, {"c", "u32", 8, 4});
    grebe_schema *schema;
    assert_int_equal(grebe_schema_create(&desc, NULL, &schema), GREBE_OK);
    grebe_report *report;
    grebe_check_desc check = {.host = grebe_schema_type(schema), .shader = reflection->structs[0]};
    assert_int_equal(grebe_check(&check, capture(&said), &report), MISMATCH);
    grebe_schema_destroy(schema);
    grebe_reflection_destroy(reflection);

    assert_string_equal(report->text, said.text);
    assert_int_equal(report->row_count, 4);
    const grebe_row *rows = report->rows;
    assert_int_equal(rows[0].status, GREBE_ROW_OK);
    assert_int_equal(rows[1].status, GREBE_ROW_SHIFTED);
    assert_string_equal(rows[1].path, "P");
    assert_string_equal(rows[1].member_name, "c");
    assert_int_equal(rows[1].offset, 4);
    assert_int_equal(rows[1].field_offset, 8);
    assert_int_equal(rows[2].status, GREBE_ROW_EXTRA);
    assert_string_equal(rows[2].field_name, "b");
    assert_int_equal(rows[3].status, GREBE_ROW_WRONG_SIZE);
    grebe_report_destroy(report);
}

static void a_check_with_no_host_is_refused(void **state) {
    (void)state;
    assert_verdict(GREBE_ERROR_INVALID_ARGUMENT,
                   check_layout("struct P { a: f32 }", NULL, GREBE_CHECK_LAYOUT));
    assert_said("GREBE_NO_CHECKS");
    assert_int_equal(grebe_check(NULL, capture(&said), NULL), GREBE_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsound_schemas_are_bad_input),
        cmocka_unit_test(a_field_is_larger_than_its_type_only_under_size_or_as_a_vec3),
        cmocka_unit_test(malformed_type_text_is_refused),
        cmocka_unit_test(an_arrays_stride_is_its_size_over_its_count),
        cmocka_unit_test(every_scalar_needs_one_of_its_type),
        cmocka_unit_test(fields_subdivide_members_but_do_not_straddle_them),
        cmocka_unit_test(a_whole_vector_or_matrix_has_the_members_type),
        cmocka_unit_test(only_marked_fields_lie_in_padding),
        cmocka_unit_test(padding_names_are_told_from_data),
        cmocka_unit_test(padding_inside_an_array_may_be_covered_but_not_by_a_deleted_member),
        cmocka_unit_test(only_a_struct_that_is_never_nested_may_be_rounded_up),
        cmocka_unit_test(a_tail_needs_the_same_offset_stride_and_element),
        cmocka_unit_test(a_pointer_to_one_matches_a_pointer_to_an_array_of_that_stride),
        cmocka_unit_test(a_host_may_mirror_the_block_around_an_array),
        cmocka_unit_test(a_struct_of_no_stated_size_allows_a_range),
        cmocka_unit_test(an_unnamed_struct_pointee_cannot_be_checked_unless_opaque),
        cmocka_unit_test(an_incomplete_struct_never_passes),
        cmocka_unit_test(cycles_are_followed_and_drift_is_shown_with_its_path),
        cmocka_unit_test(names_mode_looks_inside_structs_and_sets_padding_aside),
        cmocka_unit_test(a_struct_that_grew_is_shown_with_what_it_gained),
        cmocka_unit_test(rows_outlive_both_sides),
        cmocka_unit_test(a_check_with_no_host_is_refused),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
