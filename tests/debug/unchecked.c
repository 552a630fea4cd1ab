/* A GPU program built with GREBE_NO_CHECKS. */
#include <grebe/gpu.h>

#include "support/test.h"

static const char *program;

static void it_links_no_debug_layer_checker_or_reflection(void **state) {
    (void)state;
    char *symbols = NULL;
    assert_int_equal(run_shell(&symbols, "nm '%s'", program), 0);
    assert_contains(symbols, "grebe_compute_pipeline_create");
    const char *parts[] = {"gb_debug_", "gb_spirv_trace", "grebe_check", "gb_spirv_reflect"};
    for (size_t i = 0; i < GB_COUNT(parts); i++)
        if (strstr(symbols, parts[i]))
            fail_msg("the release program has %.60s", strstr(symbols, parts[i]));
    free(symbols);
}

static void it_ignores_the_variable_and_refuses_the_flag(void **state) {
    (void)state;
    captured messages;
    grebe_device_desc desc = {*capture(&messages)};
    grebe_device *device = NULL;
    setenv("GREBE_DEBUG", "checks", 1);
    assert_int_equal(grebe_device_create(&desc, &device), GREBE_OK);
    assert_int_equal(grebe_name_memory(device, 16, "anything"), GREBE_OK);
    grebe_device_destroy(device);
    desc.debug = GREBE_DEBUG_CHECKS;
    assert_int_equal(grebe_device_create(&desc, &device), GREBE_ERROR_UNSUPPORTED);
    assert_string_equal(messages.id, "device.no-debug-layer");
    assert_int_equal(grebe_compute_pipeline_create(NULL, NULL, NULL), GREBE_ERROR_INVALID_ARGUMENT);
}

int main(int count, char **arguments) {
    (void)count;
    program = arguments[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_links_no_debug_layer_checker_or_reflection),
        cmocka_unit_test(it_ignores_the_variable_and_refuses_the_flag),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
