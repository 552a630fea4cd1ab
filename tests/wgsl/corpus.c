/* Public shaders against the layouts that Tint gives them. */
#include <grebe/layout.h>
#include <jansson.h>

#include "wgsl/support.h"

static const char *current_file;

static void assert_number(const json_t *object, const char *key, uint64_t actual, bool is_null) {
    const json_t *expected = json_object_get(object, key);
    if (json_is_null(expected) != is_null ||
        (!is_null && (uint64_t)json_integer_value(expected) != actual))
        fail_msg("%s: %s is %llu in %s", current_file, key, (unsigned long long)actual,
                 json_dumps(object, 0));
}

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void assert_member(const json_t *expected, const grebe_member *member) {
    char type_name[256];
    grebe_type_name(member->layout, type_name, sizeof type_name);
    assert_string_equal(member->name, string_at(expected, "name"));
    assert_string_equal(type_name, string_at(expected, "type"));
    assert_number(expected, "offset", member->offset, false);
    assert_number(expected, "size", member->size, member->layout->runtime_sized);
    assert_number(expected, "align", member->alignment, false);
    if (json_object_get(expected, "stride"))
        assert_number(expected, "stride", member->layout->stride, false);
}

static void assert_struct(const json_t *expected, const grebe_type *type) {
    const json_t *members = json_object_get(expected, "members");
    assert_true(type->complete);
    assert_number(expected, "byteSize", type->size, type->runtime_sized);
    assert_number(expected, "align", type->alignment, false);
    if (type->strict_uniform != json_is_true(json_object_get(expected, "strictUniform")))
        fail_msg("%s: strictUniform of %s is %d", current_file, type->name, type->strict_uniform);
    assert_int_equal(type->member_count, json_array_size(members));
    for (size_t i = 0; i < type->member_count; i++)
        assert_member(json_array_get(members, i), &type->members[i]);
}

/* `expected` is an object, or only a name. */
static void assert_entry_point(const json_t *expected, const grebe_reflection *reflection) {
    const char *name =
        json_is_string(expected) ? json_string_value(expected) : string_at(expected, "name");
    size_t at = 0;
    while (at < reflection->entry_point_count &&
           strcmp(reflection->entry_points[at].name, name) != 0)
        at++;
    assert_true(at < reflection->entry_point_count);
    if (json_is_string(expected))
        return;
    const grebe_entry_point *entry = &reflection->entry_points[at];
    assert_string_equal(grebe_stage_name(entry->stage), string_at(expected, "stage"));
    const json_t *sizes = json_object_get(expected, "workgroupSize");
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(entry->workgroup_size[i], json_integer_value(json_array_get(sizes, i)));
}

static void assert_modules(const json_t *expected, const grebe_reflection *reflection) {
    assert_int_equal(reflection->module_count, json_array_size(expected));
    for (size_t i = 0; i < reflection->module_count; i++) {
        size_t matches = 0;
        for (size_t j = 0; j < reflection->module_count; j++)
            matches +=
                !!strstr(reflection->modules[j], json_string_value(json_array_get(expected, i)));
        assert_int_equal(matches, 1);
    }
}

/* Returns how many structs and entry points it compared. */
static size_t assert_file(json_t *expected, const grebe_reflection *reflection) {
    json_t *structs = json_object_get(expected, "structs");
    const json_t *entry_points = json_object_get(expected, "entryPoints");
    const char *name;
    json_t *item;
    json_object_foreach(structs, name, item) {
        assert_struct(item, struct_named(reflection, name));
    }
    for (size_t i = 0; i < json_array_size(structs); i++) {
        item = json_array_get(structs, i);
        assert_struct(item, struct_named(reflection, string_at(item, "name")));
    }
    if (entry_points)
        assert_int_equal(reflection->entry_point_count, json_array_size(entry_points));
    for (size_t i = 0; i < json_array_size(entry_points); i++)
        assert_entry_point(json_array_get(entry_points, i), reflection);
    if (json_object_get(expected, "modules"))
        assert_modules(json_object_get(expected, "modules"), reflection);
    return json_object_size(structs) + json_array_size(structs) + json_array_size(entry_points);
}

/* Returns how many structs and entry points it compared. */
static size_t assert_folder(const char *folder) {
    json_t *files =
        json_load_file(shared_path(format_text("wgsl/%s/expected.json", folder)), 0, NULL);
    assert_non_null(files);
    size_t compared = 0;
    json_t *expected;
    json_object_foreach(files, current_file, expected) {
        const char *root = format_text("%s", shared_path(format_text("wgsl/%s", folder)));
        grebe_wgsl_package package = {"@vgpu/wgsl-std",
                                      format_text("%s/packages/wgsl-std/src", root)};
        grebe_wgsl_desc desc = {.path = format_text("%s/%s", root, current_file),
                                .packages = &package,
                                .package_count = 1};
        grebe_reflection *reflection = reflect_desc(&desc);
        compared += assert_file(expected, reflection);
        grebe_reflection_destroy(reflection);
        assert_int_equal(check_desc(&desc), GREBE_OK);
    }
    json_decref(files);
    return compared;
}

static void corpus_matches_and_its_bodies_check(void **state) {
    (void)state;
    assert_true(assert_folder("corpus") >= 538 + 384);
}

static void traps_match_and_their_bodies_check(void **state) {
    (void)state;
    assert_true(assert_folder("traps") >= 12);
}

static void importing_shaders_match_and_their_bodies_check(void **state) {
    (void)state;
    assert_true(assert_folder("imports") >= 69);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corpus_matches_and_its_bodies_check),
        cmocka_unit_test(traps_match_and_their_bodies_check),
        cmocka_unit_test(importing_shaders_match_and_their_bodies_check),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
