/* Finding a struct by name and module. */
#include "layout/support.h"

static const grebe_type structs[] = {
    {.kind = GREBE_TYPE_STRUCT, .name = "Params", .module = "app/env/common.wgsl"},
    {.kind = GREBE_TYPE_STRUCT, .name = "Params", .module = "app\\glass\\common.wgsl"},
    {.kind = GREBE_TYPE_STRUCT, .name = "Params", .module = "env/common.wgsl"},
    {.kind = GREBE_TYPE_STRUCT, .name = "Light", .module = "app/light.wgsl"},
};

static const grebe_type *found;

static grebe_result find(const char *name, const char *module) {
    const grebe_type *list[] = {&structs[0], &structs[1], &structs[2], &structs[3]};
    grebe_reflection reflection = {.structs = list, .struct_count = GB_COUNT(list)};
    return grebe_find_struct(&reflection, name, module, capture(&said), &found);
}

static void a_name_in_several_modules_is_refused_with_the_candidates(void **state) {
    (void)state;
    assert_verdict(GREBE_OK, find("Light", NULL));
    assert_ptr_equal(found, &structs[3]);
    assert_verdict(GREBE_ERROR_AMBIGUOUS, find("Params", NULL));
    assert_null(found);
    assert_string_equal(said.id, "layout.ambiguous-struct");
    for (size_t i = 0; i < 3; i++)
        assert_said(structs[i].module);
    assert_verdict(GREBE_ERROR_AMBIGUOUS, find("Params", "common.wgsl"));
}

static void a_suffix_is_whole_components_and_a_whole_path_wins(void **state) {
    (void)state;
    assert_verdict(GREBE_OK, find("Params", "glass/common.wgsl"));
    assert_ptr_equal(found, &structs[1]);
    assert_verdict(GREBE_OK, find("Params", "./env/common.wgsl"));
    assert_ptr_equal(found, &structs[2]);
    assert_verdict(GREBE_ERROR_NOT_FOUND, find("Params", "lass/common.wgsl"));
    assert_string_equal(said.id, "layout.module-not-found");
    assert_verdict(GREBE_ERROR_NOT_FOUND, find("Light", "common.wgsl"));
    assert_said("Light (app/light.wgsl)");
}

static void an_unknown_name_gets_a_suggestion_and_the_structs_there_are(void **state) {
    (void)state;
    assert_verdict(GREBE_ERROR_NOT_FOUND, find("Parms", NULL));
    assert_string_equal(said.id, "layout.struct-not-found");
    assert_said("did you mean 'Params'?");
    assert_said("Light (app/light.wgsl)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_in_several_modules_is_refused_with_the_candidates),
        cmocka_unit_test(a_suffix_is_whole_components_and_a_whole_path_wins),
        cmocka_unit_test(an_unknown_name_gets_a_suggestion_and_the_structs_there_are),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
