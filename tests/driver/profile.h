/* Opening the fixture's device on the test driver, and reading what reaches that. */
#ifndef TESTS_DRIVER_PROFILE_H
#define TESTS_DRIVER_PROFILE_H

#include "driver/driver.h"
#include "gpu/fixture.h"

/* Closes the device, starts a new record, and tries to open another. */
static inline grebe_result try_profile(const char *profile, grebe_device_desc desc) {
    close_device(NULL);
    assert_int_equal(setenv("GREBE_TEST_PROFILE", profile, true), 0);
    driver_start_record();
    desc.log = fixture_log();
    grebe_result result = grebe_device_create(&desc, &device);
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    return result;
}

static inline void open_profile(const char *profile) {
    assert_ok(try_profile(profile, (grebe_device_desc){0}));
}

/* Asserts that the record has these whole lines, one straight after another. */
#define assert_recorded(...)                                                                       \
    do {                                                                                           \
        char lines[1024];                                                                          \
        (void)snprintf(lines, sizeof lines, "\n" __VA_ARGS__);                                     \
        if (!count_recorded(lines + 1))                                                            \
            fail_msg("expected:%s\nin:%s", lines, driver_record());                                \
    } while (0)

static inline int count_recorded(const char *lines) {
    int count = 0;
    for (const char *at = driver_record(); (at = strstr(at, lines)); at++)
        count += at[-1] == '\n' && (at[strlen(lines)] == '\n' || at[strlen(lines)] == '\0');
    return count;
}

#define RUN_PROFILE_TESTS(tests) finish_gpu_tests(RUN_TESTS(tests, NULL, close_device))

#endif
