/* Stands in for each test of the test driver when there is no lavapipe for it to wrap. */
#include "support/test.h"

static void the_test_driver_has_lavapipe(void **state) {
    (void)state;
    skip_without("the lavapipe of environment.yml, which scripts/with-deps installs");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_test_driver_has_lavapipe)};
    return RUN_TESTS(tests, NULL, NULL);
}
