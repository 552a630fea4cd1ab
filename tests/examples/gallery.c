/* Each example runs with no message, and draws the picture that the manual shows. */
#include "examples/picture.h"

static void draws_its_picture(void **state) {
    free(run_example(*state, "--headless"));
    assert_true(looks_like(picture_path(), *state));
}

static void compute_prints_its_result(void **state) {
    (void)state;
    char *output = run_example("compute", "");
    assert_contains(output, "999 x 2.5 = 2497.5 on ");
    free(output);
}

static void the_viewer_draws_its_picture_and_shows_a_drifted_struct(void **state) {
    (void)state;
    char *output = run_example("viewer", "--headless");
    assert_contains(output, "sun: vec3f");
    assert_contains(output, "shifted");
    assert_true(looks_like(picture_path(), "viewer"));
    free(output);
}

#define PICTURE_TEST(name)                                                                         \
    { name "_draws_its_picture", draws_its_picture, NULL, NULL, name }

int main(int argc, char **argv) {
    examples_folder = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compute_prints_its_result),
        PICTURE_TEST("triangle"),
        PICTURE_TEST("cube"),
        PICTURE_TEST("cubes"),
        PICTURE_TEST("particles"),
        PICTURE_TEST("reload"),
        PICTURE_TEST("tunnel"),
        cmocka_unit_test(the_viewer_draws_its_picture_and_shows_a_drifted_struct),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
