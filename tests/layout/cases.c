/* The shared list of schemas and structs, each with the verdict that it must get. */
#include "layout/support.h"

#include <jansson.h>

#include "base/arena.h"

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static uint64_t number_at(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static grebe_schema_struct read_struct(gb_arena *arena, const char *name, const json_t *object) {
    const json_t *list = json_object_get(object, "fields");
    size_t count = json_array_size(list);
    grebe_schema_field *fields = GB_NEW_ARRAY(arena, grebe_schema_field, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *field = json_array_get(list, i);
        fields[i] = (grebe_schema_field){string_at(field, "name"),
                                         string_at(field, "type"),
                                         number_at(field, "offset"),
                                         number_at(field, "size"),
                                         json_is_true(json_object_get(field, "padding")),
                                         json_is_true(json_object_get(field, "opaque"))};
    }
    return (grebe_schema_struct){name, number_at(object, "byteSize"), fields, count};
}

static const char *verdict_of(gb_arena *arena, const json_t *test) {
    const json_t *schema = json_object_get(test, "schema");
    GB_ARRAY(grebe_schema_struct) structs = {0};
    GB_PUSH(arena, &structs, read_struct(arena, NULL, schema));
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(schema, "structs"), name, value) {
        GB_PUSH(arena, &structs, read_struct(arena, name, value));
    }
    assert_string_equal(string_at(test, "struct"), "P");
    bool by_name = strcmp(string_at(test, "mode"), "names") == 0;
    switch (check_schema(string_at(test, "wgsl"), schema_of(structs.items, structs.count),
                         by_name ? GREBE_CHECK_NAMES : GREBE_CHECK_LAYOUT)) {
    case MATCH:
        return "match";
    case MISMATCH:
        return "mismatch";
    case CANNOT_CHECK:
        return "cannot check";
    default:
        return "bad input";
    }
}

static grebe_result run_cases(gb_arena *arena, void *cases) {
    const char *name;
    json_t *test;
    json_object_foreach(cases, name, test) {
        const char *verdict = verdict_of(arena, test);
        if (strcmp(verdict, string_at(test, "verdict")) != 0)
            fail_msg("%s is %s:\n%s", name, verdict, said.text);
    }
    return GREBE_OK;
}

static void every_case_gets_its_verdict(void **state) {
    (void)state;
    json_t *cases = json_load_file(shared_path("check-cases.json"), 0, NULL);
    assert_true(json_object_size(cases) >= 21);
    assert_int_equal(gb_with_arena(NULL, run_cases, cases), GREBE_OK);
    json_decref(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_gets_its_verdict),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
