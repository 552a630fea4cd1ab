/* Generated headers: they compile as C and as C++, and each layout in them matches its source. */
#include <glob.h>
#include <jansson.h>

#include "base/text.h"
#include "layout/compile.h"
#include "layout/fixtures/reflect_file.h"
#include "layout/support.h"
#include "layout/types.h"

/* Not inlined, because GCC 12 then takes the result for a pointer to `text`. */
static GB_NOINLINE char *header_of(grebe_reflection *const *reflections, size_t count,
                                   const char *prefix) {
    grebe_header_desc desc = {(const grebe_reflection *const *)reflections, count, prefix};
    char *text;
    assert_int_equal(grebe_write_header(&desc, NULL, &text), GREBE_OK);
    return text;
}

/* A program that includes many headers, and checks each struct in them against its own file. */
typedef struct batch {
    gb_arena *arena;
    gb_text headers, checks;
    int files, structs;
} batch;

static batch new_batch(gb_arena *arena) {
    return (batch){arena, {arena}, {arena}};
}

/* Returns the C name of a struct, from the comment that introduces it. */
static const char *c_name_of(gb_arena *arena, const char *header, const grebe_type *type) {
    const char *intro = gb_format(arena, "/* struct %s in %s */\n", type->name, type->module);
    const char *definition = strstr(header, intro);
    assert_non_null(definition);
    const char *name = strstr(definition, "typedef struct ") + strlen("typedef struct ");
    return gb_copy(arena, name, strcspn(name, " "));
}

static void add_file(batch *b, const char *path, bool with_prefix) {
    grebe_reflection *reflection = reflect_file(path);
    assert_non_null(reflection);
    char *header =
        header_of(&reflection, 1, with_prefix ? gb_format(b->arena, "f%d_", b->files) : NULL);
    gb_text_add(&b->headers, header);
    b->files++;
    for (size_t i = 0; i < reflection->struct_count; i++) {
        const grebe_type *type = reflection->structs[i];
        if (!type->complete || (type->runtime_sized && type->member_count == 1))
            continue;
        gb_text_format(&b->checks, "    {\"%s\", %zu, GREBE_LAYOUT_OF(%s)},\n", path, i,
                       c_name_of(b->arena, header, type));
        b->structs++;
    }
    free(header);
    grebe_reflection_destroy(reflection);
}

static void run_batch(const batch *b, size_t compiler_count) {
    scratch_file("generated.h", gb_text_string(&b->headers));
    scratch_file("checks.inc", gb_text_string(&b->checks));
    for (size_t i = 0; i < compiler_count; i++) {
        assert_builds(compilers[i], "tests/layout/fixtures/generated.c");
        char *output;
        assert_int_equal(run_shell(&output, "'%s/program'", scratch_folder()), 0);
        assert_string_equal(output, gb_format(b->arena, "%d match\n", b->structs));
        free(output);
    }
}

static grebe_result check_corpus(gb_arena *arena, void *expected) {
    batch b = new_batch(arena);
    const char *file;
    json_t *value;
    json_object_foreach(expected, file, value) {
        add_file(&b, shared_path(gb_format(arena, "wgsl/corpus/%s", file)), true);
    }
    assert_true(b.files >= 308 && b.structs >= 500);
    run_batch(&b, 2);
    return GREBE_OK;
}

static void every_corpus_header_compiles_and_matches(void **state) {
    (void)state;
    json_t *expected = json_load_file(shared_path("wgsl/corpus/expected.json"), 0, NULL);
    assert_int_equal(gb_with_arena(NULL, check_corpus, expected), GREBE_OK);
    json_decref(expected);
}

static grebe_result check_awkward_files(gb_arena *arena, void *context) {
    (void)context;
    gb_text wide = {.arena = arena};
    for (int count = GREBE_MAX_ENTRIES; count <= GREBE_MAX_ENTRIES + 1; count++) {
        gb_text_format(&wide, "struct Wide%d {", count);
        for (int i = 0; i < count; i++)
            gb_text_format(&wide, "m%d: f32,", i);
        gb_text_add(&wide, "}\n");
    }
    scratch_file("wide.wgsl", wide.bytes);
    batch b = new_batch(arena);
    add_file(&b, "tests/layout/fixtures/awkward.wgsl", false);
    add_file(&b, gb_format(arena, "%s/wide.wgsl", scratch_folder()), false);
    run_batch(&b, GB_COUNT(compilers));
    return GREBE_OK;
}

static void awkward_names_pointers_and_wide_structs_compile_and_match(void **state) {
    (void)state;
    IN_ARENA(check_awkward_files);
}

static grebe_result check_spirv(gb_arena *arena, void *context) {
    const glob_t *modules = context;
    batch b = new_batch(arena);
    for (size_t i = 0; i < modules->gl_pathc; i++)
        add_file(&b, modules->gl_pathv[i], true);
    const char *layouts[] = {"std140", "std430", "scalar"};
    for (size_t i = 0; i < GB_COUNT(layouts); i++) {
        const char *path = gb_format(arena, "%s/%s.spv", scratch_folder(), layouts[i]);
        assert_int_equal(run_shell(NULL,
                                   "'" GLSLANG
                                   "' --quiet --target-env vulkan1.3 -DLAYOUT=%s -o '%s' "
                                   "tests/layout/fixtures/layouts.comp",
                                   layouts[i], path),
                         0);
        add_file(&b, path, true);
    }
    assert_true(b.structs >= 30);
    run_batch(&b, 2);
    return GREBE_OK;
}

static void headers_for_slang_and_glsl_layouts_compile_and_match(void **state) {
    (void)state;
    glob_t modules;
    assert_int_equal(glob(shared_path("spirv/*.spv"), 0, NULL, &modules), 0);
    assert_int_equal(gb_with_arena(NULL, check_spirv, &modules), GREBE_OK);
    globfree(&modules);
}

static void a_tail_becomes_a_prefix_an_element_and_constants(void **state) {
    (void)state;
    grebe_reflection *reflection =
        reflect("struct P { n: u32, v: array<vec3f> } struct Q { v: array<f32> }");
    char *text = header_of(&reflection, 1, NULL);
    assert_contains(text, "typedef struct P {\n    uint32_t n;\n    uint8_t _pad0[12];\n");
    assert_contains(text, "typedef grebe_vec4f P_v_element;\n#define P_v_OFFSET 16\n"
                          "#define P_v_STRIDE 16\n");
    assert_contains(text, "typedef float Q_v_element;\n#define Q_v_OFFSET 0\n");
    assert_null(strstr(text, "typedef struct Q"));
    free(text);
    grebe_reflection_destroy(reflection);
}

static void an_incomplete_struct_gets_only_a_comment(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect("struct P { a: f32, b: bool }");
    char *text = header_of(&reflection, 1, NULL);
    assert_contains(text, "/* struct P in shader.wgsl is left out: ");
    assert_null(strstr(text, "typedef"));
    free(text);
    grebe_reflection_destroy(reflection);
}

static void shared_structs_are_written_once_and_namesakes_apart(void **state) {
    (void)state;
    grebe_reflection *reflections[] = {reflect("struct I { a: f32 } struct O { i: I }"),
                                       reflect("struct I { a: f32 } struct O { i: I }"),
                                       reflect("struct I { a: u32 } struct O { i: I }")};
    char *text = header_of(reflections, 3, NULL);
    assert_contains(text, "typedef struct I_2 {\n    uint32_t a;");
    assert_contains(text, "typedef struct O_2 {\n    struct I_2 i;");
    assert_null(strstr(text, "_3 {"));
    free(text);
    for (size_t i = 0; i < GB_COUNT(reflections); i++)
        grebe_reflection_destroy(reflections[i]);
}

static void hostile_text_stays_in_its_comment_or_string(void **state) {
    (void)state;
    const char *hostile = "a*/ /* \\\n#error \"?\?/\n\xff\xe2\x80\xae";
    grebe_type scalar = gb_scalar_type(GREBE_SCALAR_F32);
    grebe_type type = gb_struct_type(hostile, hostile);
    grebe_member member = {hostile, &scalar};
    assert_true(gb_place_member(&type, &member));
    grebe_reflection reflection = {.structs = &(const grebe_type *){&type}, .struct_count = 1};
    char *text = header_of(&(grebe_reflection *){&reflection}, 1, NULL);
    assert_int_equal(run_shell(NULL, "%s " STRICT_FLAGS " -fsyntax-only %s", compilers[0],
                               scratch_file("hostile.h", text)),
                     0);
    free(text);
    assert_int_equal(
        grebe_write_header(&(grebe_header_desc){.prefix = "a b"}, capture(&said), &text),
        GREBE_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_corpus_header_compiles_and_matches),
        cmocka_unit_test(awkward_names_pointers_and_wide_structs_compile_and_match),
        cmocka_unit_test(headers_for_slang_and_glsl_layouts_compile_and_match),
        cmocka_unit_test(a_tail_becomes_a_prefix_an_element_and_constants),
        cmocka_unit_test(an_incomplete_struct_gets_only_a_comment),
        cmocka_unit_test(shared_structs_are_written_once_and_namesakes_apart),
        cmocka_unit_test(hostile_text_stays_in_its_comment_or_string),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
