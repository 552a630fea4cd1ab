/* Structured uniforms. */
#include <grebe/uniform.h>

#include "layout/support.h"

static const grebe_uniform_field light_fields[] = {{"color", "vec3<f32>"}, {"range", "f32"}};
static const grebe_uniform_struct light = {"Light", light_fields, GB_COUNT(light_fields)};
static const grebe_uniform_field scene_fields[] = {
    {"time", "f32"},
    {"turn", "mat3x3f"},
    {"lights", "array<Light,2>"},
    {"half", "vec3h"},
    {"next", "ptr<device, Light>"},
};

static int create_scene(void **state) {
    grebe_uniform_desc desc = {"Scene", scene_fields, GB_COUNT(scene_fields), &light, 1};
    grebe_uniform *uniform;
    grebe_result result = grebe_uniform_create(&desc, NULL, &uniform);
    *state = uniform;
    return result != GREBE_OK;
}

static int destroy_scene(void **state) {
    grebe_uniform_destroy(*state);
    return 0;
}

static void offsets_follow_wgsl(void **state) {
    const grebe_type *type = grebe_uniform_type(*state);
    const uint64_t offsets[] = {0, 16, 64, 96, 104};
    for (size_t i = 0; i < GB_COUNT(offsets); i++)
        assert_int_equal(type->members[i].offset, offsets[i]);
    assert_int_equal(type->size, 112);
}

static void it_matches_the_wgsl_that_it_prints(void **state) {
    const char *wgsl = grebe_uniform_wgsl(*state);
    assert_contains(wgsl,
                    "struct Light {\n    color: vec3f,\n    range: f32,\n}\n\nstruct Scene {");
    grebe_reflection *reflection = reflect(wgsl);
    grebe_validate_desc desc = {
        .host = grebe_uniform_type(*state), .reflection = reflection, .mode = GREBE_CHECK_NAMES};
    assert_verdict(MATCH, grebe_validate_uniform_layout(&desc, capture(&said), NULL));
    grebe_reflection_destroy(reflection);
}

static void writes_land_on_their_fields_and_nowhere_else(void **state) {
    const grebe_vec3f color = {1, 2, 3};
    const grebe_address next = 0x1122334455667788;
    const float time = 0.5F, lights[8] = {4, 5, 6, 7};
    assert_int_equal(
        grebe_uniform_set(*state, "lights", "array<Light, 2>", lights, sizeof lights, NULL),
        GREBE_OK);
    assert_int_equal(GREBE_UNIFORM_SET(*state, "lights[1].color", color, NULL), GREBE_OK);
    assert_int_equal(GREBE_UNIFORM_SET(*state, "next", next, NULL), GREBE_OK);
    grebe_uniform_slot slot;
    assert_int_equal(grebe_uniform_find(*state, "time", "f32", NULL, &slot), GREBE_OK);
    grebe_uniform_write(*state, slot, &time);
    grebe_uniform_write(*state, (grebe_uniform_slot){110, 4}, &time);

    float expected[28] = {0.5F, [16] = 4, 5, 6, 7, 1, 2, 3};
    memcpy(&expected[26], &next, sizeof next);
    size_t size;
    const void *bytes = grebe_uniform_bytes(*state, &size);
    assert_int_equal(size, sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);
}

static void a_wrong_name_type_or_size_is_refused(void **state) {
    const int32_t whole = 1;
    assert_verdict(GREBE_ERROR_INVALID_ARGUMENT,
                   GREBE_UNIFORM_SET(*state, "time", whole, capture(&said)));
    assert_said("'Scene.time' is f32, not i32");
    assert_verdict(GREBE_ERROR_NOT_FOUND,
                   GREBE_UNIFORM_SET(*state, "lights[0].colour", whole, capture(&said)));
    assert_said("'Light' has no field 'colour'; did you mean 'color'?");
    assert_verdict(GREBE_ERROR_INVALID_ARGUMENT,
                   grebe_uniform_set(*state, "turn", "mat3x3f", (float[9]){0}, 36, capture(&said)));
    assert_said("takes 48 bytes, but the value has 36");
    const char *paths[] = {"",           "lights[2]", "lights[-1]", "lights[",
                           "lights[0]x", "time[0]",   "time.x"};
    for (size_t i = 0; i < GB_COUNT(paths); i++)
        assert_verdict(GREBE_ERROR_NOT_FOUND,
                       GREBE_UNIFORM_SET(*state, paths[i], whole, capture(&said)));
}

static void what_wgsl_cannot_declare_is_refused(void **state) {
    (void)state;
    const struct {
        grebe_uniform_field field;
        const char *id;
    } cases[] = {
        {{"a", "f32"}, "uniform.duplicate-name"},
        {{"b: f32 }", "f32"}, "uniform.bad-name"},
        {{NULL, "f32"}, "uniform.bad-name"},
        {{"target", "f32"}, "uniform.bad-name"},
        {{"loop", "f32"}, "uniform.bad-name"},
        {{"a\xc3\x97", "f32"}, "uniform.bad-name"},
        {{"a\xc3", "f32"}, "uniform.bad-name"},
        {{"b", "f64"}, "uniform.bad-type"},
        {{"b", "mat2x2i"}, "uniform.bad-type"},
        {{"b", "array<f32>"}, "uniform.bad-type"},
        {{"b", "ptr<device, array<f32, 2147483648>>"}, "uniform.too-large"},
        {{"b", "U"}, "schema.bad-type"},
        {{"b", "array<vec4f, 4000000000>"}, "uniform.too-large"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_uniform_field fields[] = {{"a", "f32"}, cases[i].field};
        grebe_uniform *uniform;
        grebe_uniform_desc desc = {"U", fields, GB_COUNT(fields)};
        assert_int_not_equal(grebe_uniform_create(&desc, capture(&said), &uniform), GREBE_OK);
        assert_null(uniform);
        assert_string_equal(said.id, cases[i].id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offsets_follow_wgsl),
        cmocka_unit_test(it_matches_the_wgsl_that_it_prints),
        cmocka_unit_test(writes_land_on_their_fields_and_nowhere_else),
        cmocka_unit_test(a_wrong_name_type_or_size_is_refused),
        cmocka_unit_test(what_wgsl_cannot_declare_is_refused),
    };
    return RUN_TESTS(tests, create_scene, destroy_scene);
}
