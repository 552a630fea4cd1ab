/* The header that is generated from each public shader matches the roots of its SPIR-V. */
#include <grebe/layout.h>

#include "codegen/support.h"
#include "layout/compile.h"

static FILE *declarations, *checks;
static size_t file_count, root_count;

static void add_shader(const grebe_wgsl_desc *desc, const grebe_reflection *reflection) {
    if (!reflection->entry_points[0].root)
        return;
    char prefix[32], path[1024], *header;
    (void)snprintf(prefix, sizeof prefix, "F%zu_", file_count++);
    assert_int_equal(
        grebe_write_header(&(grebe_header_desc){&reflection, 1, prefix}, NULL, &header), GREBE_OK);
    (void)fputs(header, declarations);
    free(header);

    grebe_compiled *compiled;
    assert_int_equal(grebe_compile(&(grebe_compile_desc){*desc}, &compiled), GREBE_OK);
    (void)snprintf(path, sizeof path, "%s/%s.spv", scratch_folder(), prefix);
    write_whole_file(path, compiled->code, compiled->size);
    grebe_compiled_destroy(compiled);
    for (size_t i = 0; i < reflection->entry_point_count; i++, root_count++) {
        const grebe_entry_point *entry = &reflection->entry_points[i];
        (void)fprintf(checks, "    check(GREBE_LAYOUT_OF(%s%s), \"%s.spv\", \"%s\", %d);\n", prefix,
                      entry->root->name, prefix, entry->name, entry->stage);
    }
}

static const char checker[] =
    "#include <stdio.h>\n"
    "static int matches;\n"
    "static void check(const grebe_layout *root, const char *path, const char *entry, int stage) "
    "{\n"
    "    static char code[1 << 20];\n"
    "    FILE *file = fopen(path, \"rb\");\n"
    "    size_t size = fread(code, 1, sizeof code, file);\n"
    "    fclose(file);\n"
    "    matches += !grebe_check_root(root, code, size, entry, (grebe_stage)stage,\n"
    "                                 GREBE_CHECK_LAYOUT, NULL);\n"
    "}\n"
    "int main(void) {\n"
    "#include \"checks.h\"\n"
    "    printf(\"%d\", matches);\n"
    "}\n";

static FILE *open_scratch(const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    return file;
}

static void generated_headers_match_at_pipeline_creation(void **state) {
    (void)state;
    declarations = open_scratch("declarations.h");
    checks = open_scratch("checks.h");
    visit_corpus(add_shader);
    (void)fputs(checker, declarations);
    assert_int_equal(fclose(declarations) | fclose(checks), 0);
    assert_builds(compilers[0], scratch_file("main.c", "#include \"declarations.h\"\n"));
    char *matches;
    assert_int_equal(run_shell(&matches, "cd '%s' && ./program", scratch_folder()), 0);
    assert_int_equal(strtoul(matches, NULL, 10), root_count);
    assert_true(root_count > 300);
    free(matches);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_headers_match_at_pipeline_creation)};
    return RUN_TESTS(tests, NULL, NULL);
}
