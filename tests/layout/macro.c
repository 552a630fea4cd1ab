/* GREBE_LAYOUT, and what it costs a release program. */
#include "layout/compile.h"
#include "layout/fixtures/structs.h"
#include "layout/support.h"

typedef struct Numbers {
    int8_t a;
    uint8_t b;
    int16_t c;
    uint16_t d;
    int64_t e;
    unsigned long long f;
    double g;
    const grebe_mat4x2h h;
    grebe_vec4u i[2][3][4][5];
} Numbers;
GREBE_LAYOUT(Numbers, a, b, c, d, e, f, g, h, i);

static void the_compiler_supplies_offsets_and_types(void **state) {
    (void)state;
    const grebe_layout *layout = GREBE_LAYOUT_OF(Numbers);
    const char *types[] = {"i8", "u8", "i16", "u16", "i64", "u64", "f64", "mat4x2h", "vec4u"};
    assert_string_equal(layout->name, "Numbers");
    assert_int_equal(layout->size, sizeof(Numbers));
    assert_int_equal(layout->field_count, GB_COUNT(types));
    assert_true(layout->check_root == grebe_check_root);
    for (size_t i = 0; i < GB_COUNT(types); i++)
        assert_string_equal(layout->fields[i].shape.type_name, types[i]);
    const grebe_field *last = &layout->fields[8];
    assert_string_equal(last->name, "i");
    assert_int_equal(last->offset, offsetof(Numbers, i));
    assert_memory_equal(last->shape.counts, ((uint64_t[]){2, 3, 4, 5}), sizeof last->shape.counts);
}

#define CHECK_SIZE(Type, name)                                                                     \
    assert_true(grebe_basic_type(name, &type));                                                    \
    assert_int_equal(type.size, sizeof(Type));

static void each_basic_type_has_the_size_that_wgsl_gives_it(void **state) {
    (void)state;
    grebe_type type;
    GREBE_BASIC_TYPES_(CHECK_SIZE)
    assert_int_equal(_Alignof(grebe_vec4f), _Alignof(float));
}

static void halves_convert_exactly_and_round_to_even(void **state) {
    (void)state;
    for (uint16_t bits = 0; bits < 0x7bff; bits++) {
        float low = grebe_half_to_float((grebe_half){bits});
        float high = grebe_half_to_float((grebe_half){(uint16_t)(bits + 1)});
        assert_true(low < high);
        assert_int_equal(grebe_half_from_float(-low).bits, bits | 0x8000);
        assert_int_equal(grebe_half_from_float((low + high) / 2).bits, bits + (bits & 1));
    }
    assert_true(grebe_half_to_float((grebe_half){0xc500}) == -5.0F);
    assert_true(grebe_half_to_float((grebe_half){1}) == 0x1p-24F);
    assert_int_equal(grebe_half_from_float(65519.0F).bits, 0x7bff);
    assert_int_equal(grebe_half_from_float(1e9F).bits, 0x7c00);
    assert_int_equal(grebe_half_from_float(1e-30F).bits, 0);
    assert_int_equal(grebe_half_from_float(grebe_half_to_float((grebe_half){0x7e00})).bits, 0x7e00);
}

static void drift_is_found_through_structs_that_point_to_each_other(void **state) {
    (void)state;
    assert_verdict(MATCH, check_layout(SCENE_WGSL, GREBE_LAYOUT_OF(Mesh), GREBE_CHECK_NAMES));
    char drifted[] = SCENE_WGSL;
    strstr(drifted, "vec3f")[4] = 'u';
    assert_verdict(MISMATCH, check_layout(drifted, GREBE_LAYOUT_OF(Mesh), GREBE_CHECK_LAYOUT));
    assert_said("in Mesh.scene->lights[]: struct 'Light'");
}

typedef struct Undescribed {
    float x;
} Undescribed;
typedef struct Holder {
    grebe_address p;
} Holder;
GREBE_LAYOUT(Holder, GREBE_POINTER(p, Undescribed));

static void a_pointee_with_no_layout_is_refused(void **state) {
    (void)state;
    assert_verdict(BAD_SCHEMA, check_layout("struct Holder { p: ptr<device, f32> }",
                                            GREBE_LAYOUT_OF(Holder), GREBE_CHECK_LAYOUT));
    assert_said("'Holder.p' names a type that has no GREBE_LAYOUT");
}

static void a_shared_header_works_in_c_and_cpp_with_no_warnings(void **state) {
    (void)state;
    char arguments[2048];
    (void)snprintf(arguments, sizeof arguments,
                   "-Itests/layout/fixtures tests/layout/fixtures/scene.c %s",
                   scratch_file("unused.c", "#include \"structs.h\"\n"
                                            "typedef struct Local { float a; } Local;\n"
                                            "GREBE_LAYOUT(Local, a);\n"));
    for (size_t i = 0; i < GB_COUNT(compilers); i++) {
        assert_builds(compilers[i], arguments);
        assert_int_equal(run_shell(NULL, "'%s/program'", scratch_folder()), 0);
    }
}

static bool compiles(const char *compiler, const char *field, const char *entry) {
    char source[512];
    (void)snprintf(source, sizeof source,
                   "#include <grebe/describe.h>\n"
                   "typedef struct A { float x; } A; GREBE_LAYOUT(A, x);\n"
                   "typedef struct B { %s; } B; GREBE_LAYOUT(B, %s);\n",
                   field, entry);
    return run_shell(NULL, "%s -Iinclude -fsyntax-only %s 2>/dev/null", compiler,
                     scratch_file("entry.c", source)) == 0;
}

static void an_unsupported_field_is_a_compile_error(void **state) {
    (void)state;
    const char *refused[][2] = {
        {"bool f", "f"},
        {"float *f", "f"},
        {"A f", "f"},
        {"float f[1][1][1][1][1]", "f"},
        {"float f", "GREBE_STRUCT(f, A)"},
        {"uint32_t f", "GREBE_POINTER(f, A)"},
    };
    for (size_t language = 0; language < 2; language++) {
        assert_true(compiles(compilers[language], "A f", "GREBE_STRUCT(f, A)"));
        for (size_t i = 0; i < GB_COUNT(refused); i++)
            assert_false(compiles(compilers[language], refused[i][0], refused[i][1]));
    }
}

static void the_example_refuses_the_bare_name_and_prints_the_drift(void **state) {
    (void)state;
    assert_builds(compilers[0], "examples/validate_layout.c");
    char *output;
    assert_int_equal(run_shell(&output, "'%s/program' 2>&1", scratch_folder()), 0);
    assert_contains(output, "struct 'Params' is ambiguous");
    assert_contains(output, "\n  Params (shaders/env/background.wgsl)");
    assert_contains(output, "\n  Params (shaders/shared/glass-common.wgsl)");
    assert_contains(output, "(shaders/shared/glass-common.wgsl) is 192 B; schema is 176 B.\n");
    assert_contains(output, "0..64     viewProj: mat4x4f  viewProj: mat4x4f     ok\n");
    assert_contains(output, "144..160  lightTint: vec4f   — no schema fields —  MISSING\n");
    assert_contains(output,
                    "160..176  ascii0: vec4f      ascii0: vec4f         shifted (schema: 144)");
    free(output);
}

/* Builds at -O0 and with no section pruning, so that only the split into objects is tested. */
static char *symbols_of_example(const char *arguments) {
    assert_builds(compilers[0], arguments);
    char *symbols;
    assert_int_equal(run_shell(&symbols, "nm '%s/program'", scratch_folder()), 0);
    return symbols;
}

static void a_release_program_links_no_checker_and_no_front_end(void **state) {
    (void)state;
    char *checked = symbols_of_example("examples/validate_layout.c");
    char *release = symbols_of_example("-DGREBE_NO_CHECKS examples/validate_layout.c");
    assert_int_equal(run_shell(NULL, "'%s/program' >/dev/null", scratch_folder()), 0);
    const char *parts[] = {"grebe_check", "grebe_validate",   "grebe_find_struct",
                           "gb_compare",  "gb_require_sound", "gb_write_report",
                           "_wgsl_",      "_spirv_"};
    for (size_t i = 0; i < GB_COUNT(parts); i++) {
        assert_contains(checked, parts[i]);
        if (strstr(release, parts[i]))
            fail_msg("the release program has %.60s", strstr(release, parts[i]));
    }
    assert_contains(release, "grebe_uniform_write");
    free(checked);
    free(release);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_compiler_supplies_offsets_and_types),
        cmocka_unit_test(each_basic_type_has_the_size_that_wgsl_gives_it),
        cmocka_unit_test(halves_convert_exactly_and_round_to_even),
        cmocka_unit_test(drift_is_found_through_structs_that_point_to_each_other),
        cmocka_unit_test(a_pointee_with_no_layout_is_refused),
        cmocka_unit_test(a_shared_header_works_in_c_and_cpp_with_no_warnings),
        cmocka_unit_test(an_unsupported_field_is_a_compile_error),
        cmocka_unit_test(the_example_refuses_the_bare_name_and_prints_the_drift),
        cmocka_unit_test(a_release_program_links_no_checker_and_no_front_end),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
