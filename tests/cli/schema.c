/* grebe check --schema */
#include "cli/program.h"

#define FIELD "\"name\": \"a\", \"type\": \"f32\""
#define SCHEMA(field) "{\"byteSize\": 4, \"fields\": [{" field "}]}"
#define SOUND SCHEMA(FIELD ", \"offset\": 0, \"size\": 4")

static int check(const char *schema) {
    put_file("one.wgsl", "struct P { a: f32 }");
    put_file("host.json", schema);
    return grebe("check one.wgsl --struct P --schema host.json");
}

static void each_shared_case_gets_its_exit_status(void **state) {
    (void)state;
    static const char *const verdicts[] = {"match", "mismatch", "bad input", "cannot check"};
    json_t *cases = load_shared_json("check-cases.json");
    assert_true(json_object_size(cases) >= 21);
    const char *name;
    json_t *one;
    json_object_foreach(cases, name, one) {
        char *schema = json_dumps(json_object_get(one, "schema"), 0);
        put_file("case.json", schema);
        free(schema);
        put_file("case.wgsl", text_at(one, "wgsl"));
        int status = grebe("check case.wgsl --struct %s --mode %s --schema case.json",
                           text_at(one, "struct"), text_at(one, "mode"));
        if (status > 3 || strcmp(verdicts[status], text_at(one, "verdict")) != 0)
            fail_msg("%s exited with %d:\n%s%s", name, status, out, err);
        if (strcmp(name, "member_added") == 0) {
            assert_contains(out, "MISSING");
            assert_contains(out, "shifted");
        }
    }
    json_decref(cases);
}

static void a_name_in_two_files_needs_its_module(void **state) {
    (void)state;
    assert_exits(0, check(SOUND));
    put_file("two.wgsl", "struct P { a: u32 }");
    assert_exits(2, grebe("check one.wgsl two.wgsl --struct P --schema host.json"));
    assert_contains(err, "one.wgsl");
    assert_contains(err, "two.wgsl");
    assert_exits(0,
                 grebe("check one.wgsl two.wgsl --struct P --module one.wgsl --schema host.json"));
    assert_exits(1,
                 grebe("check one.wgsl two.wgsl --struct P --module two.wgsl --schema host.json"));
}

static void a_struct_that_any_file_nests_may_not_be_rounded_up(void **state) {
    (void)state;
    put_file("p.wgsl", "export struct P { a: f32 }");
    put_file("user.wgsl", "import { P } from \"./p.wgsl\"; struct Q { all: array<P, 2> }");
    put_file("wide.json",
             "{\"byteSize\": 16, \"fields\": [{" FIELD ", \"offset\": 0, \"size\": 4}]}");
    assert_exits(0, grebe("check p.wgsl --struct P --schema wide.json"));
    assert_exits(1, grebe("check p.wgsl user.wgsl --struct P --schema wide.json"));
}

static void runtime_sizes_are_null(void **state) {
    (void)state;
    put_file("tail.wgsl", "struct P { a: f32, rest: array<vec3f> }");
    put_file("tail.json",
             "{\"byteSize\": null, \"fields\": [{" FIELD ", \"offset\": 0, \"size\": 4},"
             "{\"name\": \"rest\", \"type\": \"array<vec3f>\", \"offset\": 16, "
             "\"size\": null, \"stride\": 16}]}");
    assert_exits(0, grebe("check tail.wgsl --struct P --schema tail.json"));
}

static void files_are_read_as_people_save_them(void **state) {
    (void)state;
    assert_exits(0, check("\xef\xbb\xbf" SOUND "\r\n"));
    assert_exits(0, check(SCHEMA(FIELD ", \"offset\": 0.0, \"size\": 4e0, \"padding\": null")));
    put_bytes("host.json", "\xff\xfe{\0}\0", 6);
    assert_exits(2, grebe("check one.wgsl --struct P --schema host.json"));
    assert_contains(err, "UTF-16");
}

static void faults_name_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "host.json:1:0: not valid JSON"},
        {"{\n\"byteSize\": 4,,", "host.json:2:15: not valid JSON"},
        {"{\"byteSize\": 4, \"byteSize\": 8}", "duplicate"},
        {"[]", "the schema must be an object, not an array"},
        {"{\"bytesize\": 4}", "unknown key \"bytesize\"; its keys are structs, byteSize, fields"},
        {"{\"byteSize\": 4}", "the schema lacks \"fields\""},
        {SCHEMA(FIELD ", \"size\": 4"), "fields[0] lacks \"offset\""},
        {SCHEMA(FIELD ", \"offset\": -4, \"size\": 4"), "0 or more, not -4"},
        {SCHEMA(FIELD ", \"offset\": 0.5, \"size\": 4"),
         "whole number of bytes, 0 or more, not 0.5"},
        {SCHEMA(FIELD ", \"offset\": \"0\", \"size\": 4"), "not \"0\""},
        {SCHEMA(FIELD ", \"offset\": 0, \"size\": 4, \"padding\": 1"), "true or false, not 1"},
        {SCHEMA(FIELD ", \"offset\": 0, \"size\": null"), "is 0 bytes"},
        {SCHEMA("\"name\": \"a\", \"type\": \"float\", \"offset\": 0, \"size\": 4"), "float"},
        {"{\"byteSize\": 4, \"fields\": [], \"structs\": {\"L\": " SCHEMA("") "}}",
         "structs.L.fields[0] lacks \"name\""},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_exits(2, check(cases[i][0]));
        assert_contains(err, "host.json");
        assert_contains(err, cases[i][1]);
    }
}

static void only_padding_fields_may_share_a_name(void **state) {
    (void)state;
#define TWICE(more)                                                                                \
    "{\"byteSize\": 16, \"fields\": [{" FIELD ", \"offset\": 0, \"size\": 4}, {" FIELD             \
    ", \"offset\": 4, \"size\": 4" more "}]}"
    assert_exits(2, check(TWICE("")));
    assert_contains(err, "two fields named 'a'");
    assert_exits(0, check(TWICE(", \"padding\": true")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shared_case_gets_its_exit_status),
        cmocka_unit_test(a_name_in_two_files_needs_its_module),
        cmocka_unit_test(a_struct_that_any_file_nests_may_not_be_rounded_up),
        cmocka_unit_test(runtime_sizes_are_null),
        cmocka_unit_test(files_are_read_as_people_save_them),
        cmocka_unit_test(faults_name_their_place),
        cmocka_unit_test(only_padding_fields_may_share_a_name),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
