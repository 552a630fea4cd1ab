/* Public shaders through `reflect --json`, and through `header` and back by `check --object`. */
#include "cli/program.h"
#include "spirv/shaders.h"

#define PACKAGE "--package @vgpu/wgsl-std=shared/wgsl/imports/packages/wgsl-std/src"

static json_t *reflect(const char *folder, const char *file) {
    assert_exits(0, grebe("reflect --json 'shared/%s/%s' " PACKAGE, folder, file));
    return parse_output();
}

/* Asserts that an item of that name has all that `expected` has, if that is an object. */
static void assert_listed(const json_t *list, const char *name, json_t *expected) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *merged = json_copy(json_array_get(list, i));
        json_object_update(merged, expected);
        bool agrees = json_equal(merged, json_array_get(list, i)) &&
                      strcmp(text_at(merged, "name"), name) == 0;
        json_decref(merged);
        if (agrees)
            return;
    }
    fail_msg("expected %s to be %s in:\n%s", name, json_dumps(expected, 0), out);
}

/* `expected` maps names to objects, or lists objects, or lists names. Returns how many it has. */
static size_t assert_all_listed(const json_t *list, json_t *expected) {
    const char *name;
    json_t *item;
    json_object_foreach(expected, name, item) {
        assert_listed(list, name, item);
    }
    for (size_t i = 0; i < json_array_size(expected); i++) {
        item = json_array_get(expected, i);
        assert_listed(list, json_is_string(item) ? json_string_value(item) : text_at(item, "name"),
                      item);
    }
    return json_object_size(expected) + json_array_size(expected);
}

static json_t *load_expected(const char *folder) {
    char relative[64];
    (void)snprintf(relative, sizeof relative, "%s/expected.json", folder);
    link_shared();
    return load_shared_json(relative);
}

static size_t assert_reflections(const char *folder) {
    json_t *files = load_expected(folder);
    size_t compared = 0;
    const char *file;
    json_t *expected;
    json_object_foreach(files, file, expected) {
        json_t *actual = reflect(folder, file);
        compared += assert_all_listed(json_object_get(actual, "hostShareableLayouts"),
                                      json_object_get(expected, "structs"));
        compared += assert_all_listed(json_object_get(actual, "entryPoints"),
                                      json_object_get(expected, "entryPoints"));
        json_decref(actual);
    }
    json_decref(files);
    print_message("%s: %zu structs and entry points agree\n", folder, compared);
    return compared;
}

static void json_is_as_expected(void **state) {
    (void)state;
    assert_true(assert_reflections("wgsl/corpus") >= 538 + 384);
    assert_true(assert_reflections("wgsl/traps") >= 12);
    assert_true(assert_reflections("wgsl/imports") >= 69);
}

static size_t check_structs(const char *folder, const char *file, size_t number) {
    json_t *reflection = reflect(folder, file);
    const json_t *structs = json_object_get(reflection, "hostShareableLayouts");
    size_t checked = 0;
    for (size_t i = 0; i < json_array_size(structs); i++) {
        const json_t *type = json_array_get(structs, i);
        if (json_is_null(json_object_get(type, "byteSize")))
            continue;
        const char *name = text_at(type, "name");
        int verdict =
            grebe("check 'shared/%s/%s' --struct '%s' --object %zu.o", folder, file, name, number);
        assert_exits(0, verdict);
        checked++;
    }
    json_decref(reflection);
    return checked;
}

/* Returns how many structs matched. */
static size_t assert_round_trips(const char *folder, json_t *files) {
    size_t number = 0;
    const char *file;
    json_t *unused;
    assert_exits(0, shell("rm -f *.c *.o"));
    json_object_foreach(files, file, unused) {
        assert_exits(0, grebe("header 'shared/%s/%s' -o %zu.c", folder, file, number++));
    }
    assert_exits(0,
                 shell("'" C_COMPILER "' -std=c11 -Wall -Wextra -Werror -I\"$SOURCE/include\" -g "
                       "-fno-eliminate-unused-debug-types -DGREBE_NO_CHECKS -pipe -c *.c"));
    size_t checked = 0;
    number = 0;
    json_object_foreach(files, file, unused) {
        checked += check_structs(folder, file, number++);
    }
    json_decref(files);
    print_message("%s: %zu headers compile and %zu structs match\n", folder, number, checked);
    return checked;
}

static void generated_headers_compile_and_match(void **state) {
    (void)state;
    assert_true(assert_round_trips("wgsl/corpus", load_expected("wgsl/corpus")) >= 450);
    assert_true(assert_round_trips("wgsl/traps", load_expected("wgsl/traps")) >= 12);
}

static void headers_from_spirv_compile_and_match(void **state) {
    (void)state;
    link_shared();
    json_t *files = json_object();
    for (size_t i = 0; i < GB_COUNT(slang_modules); i++) {
        char name[128];
        (void)snprintf(name, sizeof name, "%s.spv", slang_modules[i]);
        json_object_set_new(files, name, json_null());
    }
    assert_true(assert_round_trips("spirv", files) >= GB_COUNT(slang_modules));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_as_expected),
        cmocka_unit_test(generated_headers_compile_and_match),
        cmocka_unit_test(headers_from_spirv_compile_and_match),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
