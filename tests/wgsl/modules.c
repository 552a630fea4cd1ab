/* Imports and exports. */
#include "wgsl/support.h"

static void two_modules_may_use_one_name(void **state) {
    (void)state;
    static const memory_file files[] = {
        {"app/main.wgsl", "import { Params as Sky, } from './sky'\n"
                          "import * as sea from \"../lib/sea\";\n"
                          "struct Params { sky: Sky, sea: array<sea.Params, sea.count> }"
                          "const_assert sea.Params(vec4(1)).tint.x == 1;"},
        {"app/sky.wgsl", "export struct Params { height: f32 }"},
        {"lib/sea/index.wgsl", "export struct Params { tint: Tint } alias Tint = vec4f;"
                               "export const count = 3;"},
        {NULL},
    };
    grebe_wgsl_desc desc = from_memory(files);
    grebe_reflection *reflection = reflect_desc(&desc);
    static const uint64_t sizes[] = {64, 4, 16};
    assert_int_equal(reflection->struct_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(reflection->structs[i]->name, "Params");
        assert_string_equal(reflection->structs[i]->module, files[i].path);
        assert_int_equal(reflection->structs[i]->size, sizes[i]);
    }
    grebe_reflection_destroy(reflection);
}

static void every_spelling_of_a_path_is_one_module(void **state) {
    (void)state;
    static const memory_file files[] = {
        {"../src/main.wgsl", "import { S } from './lib/a.wgsl'; import { S as T } from '@/lib/a';"
                             "import { S as U } from '../src/x/.././lib//a';"
                             "import { S as V } from '@me/lib/a'; import { S as W } from 'single';"
                             "const same = array(S(), T(), U(), V(), W());"},
        {"../src/lib/a.wgsl", "export struct S { a: f32 }"},
        {NULL},
    };
    static const grebe_wgsl_package packages[] = {
        {"@me", "nowhere"}, {"@me/lib/", "../src/lib/"}, {"single", "../src/lib/a.wgsl"}};
    grebe_wgsl_desc desc = from_memory(files);
    desc.path = "./../src//main.wgsl";
    desc.root = "../src/";
    desc.packages = packages;
    desc.package_count = GB_COUNT(packages);
    grebe_reflection *reflection = reflect_desc(&desc);
    assert_int_equal(reflection->module_count, 2);
    grebe_reflection_destroy(reflection);
}

static void a_file_reached_through_a_link_is_one_module(void **state) {
    (void)state;
    const char *folder = format_text("%s/mes shaders é", scratch_folder());
    assert_int_equal(run_shell(NULL, "mkdir -p '%s/lib' && ln -s lib '%s/link'", folder, folder),
                     0);
    const char *library = "export struct S { a: f32 }";
    write_whole_file(format_text("%s/lib/index.wgsl", folder), library, strlen(library));
    grebe_reflection *reflection = reflect_desc(&(grebe_wgsl_desc){
        .path = format_text("%s/main.wgsl", folder),
        .source = "import { S } from './lib'; import { S as T } from './link'; const s: S = T();"});
    assert_int_equal(reflection->struct_count, 1);
    assert_contains(reflection->structs[0]->module, "/mes shaders é/lib/index.wgsl");
    grebe_reflection_destroy(reflection);
}

static void entry_points_are_those_that_the_shader_names(void **state) {
    (void)state;
    static const memory_file files[] = {
        {"main.wgsl", "import { wanted as vertex_main } from './lib'; @fragment fn own() {}"},
        {"lib.wgsl", "@vertex export fn wanted() {} export @fragment fn unwanted() {}"},
        {NULL},
    };
    grebe_wgsl_desc desc = from_memory(files);
    grebe_reflection *reflection = reflect_desc(&desc);
    assert_int_equal(reflection->entry_point_count, 2);
    assert_string_equal(reflection->entry_points[0].name, "vertex_main");
    assert_string_equal(reflection->entry_points[1].name, "own");
    grebe_reflection_destroy(reflection);
}

static void a_cycle_shows_its_chain(void **state) {
    (void)state;
    static const memory_file files[] = {
        {"main.wgsl", "import {} from './a';"},
        {"a.wgsl", "import {} from './leaf'; import {} from './b';"},
        {"b.wgsl", "\nimport {} from './a';"},
        {"leaf.wgsl", ""},
        {NULL},
    };
    const captured *message = refuse_desc(from_memory(files), "wgsl.import-cycle");
    assert_contains(message->text, ": a.wgsl -> b.wgsl -> a.wgsl");
    assert_string_equal(message->file, "b.wgsl");
    assert_int_equal(message->line, 2);
}

static void bad_imports_name_their_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"import { Ligth } from './lib';", "wgsl.not-exported", "did you mean 'Light'?"},
        {"import { hidden } from './lib';", "wgsl.not-exported", "lib.wgsl:1:38"},
        {"import * as lib from './lib'; const a = lib.hidden;", "wgsl.not-exported", "'export'"},
        {"import * as lib from './lib'; const a = lib;", "wgsl.wrong-kind-of-name", "namespace"},
        {"import {} from './lib'; const a = Light();", "wgsl.undeclared", "'Light'"},
        {"import { Light } from './lib'; const Light = 1;", "wgsl.redeclared", "'Light'"},
        {"import {} from './main';", "wgsl.import-cycle", "main.wgsl -> main.wgsl"},
        {"import {} from './missing';", "wgsl.import-not-found", "'missing'"},
        {"import {} from '@/lib';", "wgsl.no-root", "--root"},
        {"import {} from 'lib';", "wgsl.unknown-package", "--package"},
        {"import {} from '/lib.wgsl';", "wgsl.invalid-import", "'./'"},
        {"import Light from './lib';", "wgsl.syntax", "'* as name'"},
        {"import {} from './lib;\n", "wgsl.unclosed-string", "quote"},
        {"const a = 1; import {} from './lib';", "wgsl.late-directive", "'import'"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        const memory_file files[] = {
            {"main.wgsl", cases[i][0]},
            {"lib.wgsl", "export struct Light { a: f32 } const hidden = 1;"},
            {NULL},
        };
        const captured *message = refuse_desc(from_memory(files), cases[i][1]);
        assert_contains(message->text, cases[i][2]);
        assert_string_equal(message->file, "main.wgsl");
    }
}

static grebe_result fail_to_read(const char *path, const char **text, size_t *size, void *user) {
    (void)path, (void)text, (void)size;
    ++*(int *)user;
    return GREBE_ERROR_OUT_OF_HOST_MEMORY;
}

static void a_reader_that_fails_ends_the_call(void **state) {
    (void)state;
    int calls = 0;
    grebe_wgsl_desc desc = {.source = "import {} from './a';", .reader = {fail_to_read, &calls}};
    assert_int_equal(refuse_desc(desc, "wgsl.cannot-read")->result, GREBE_ERROR_OUT_OF_HOST_MEMORY);
    assert_int_equal(calls, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_modules_may_use_one_name),
        cmocka_unit_test(every_spelling_of_a_path_is_one_module),
        cmocka_unit_test(a_file_reached_through_a_link_is_one_module),
        cmocka_unit_test(entry_points_are_those_that_the_shader_names),
        cmocka_unit_test(a_cycle_shows_its_chain),
        cmocka_unit_test(bad_imports_name_their_cause),
        cmocka_unit_test(a_reader_that_fails_ends_the_call),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
