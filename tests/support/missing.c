/* Stands for a test that could not be built, so that its absence is reported as a skip. */
#include "support/test.h"

static void the_packages_are_installed(void **state) {
    skip_without(*state);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_packages_are_installed, argv[argc - 1])};
    return RUN_TESTS(tests, NULL, NULL);
}
