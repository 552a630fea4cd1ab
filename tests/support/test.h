/* What every test program includes: cmocka, a log that keeps messages, random numbers and files. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <grebe/core.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/macros.h"

/* cmocka 1, which distributions still have, knows these by one older name. */
#ifndef assert_int_in_range
#define assert_int_in_range assert_in_range
#define assert_uint_in_range assert_in_range
#endif

/* Tells the static analyser that a failed assertion does not return. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef assert_int_equal
#undef fail_msg
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define fail_msg(...) ((void)printf(__VA_ARGS__), abort())
#endif

/* The body of main: runs the tests, and exits with 77 if they passed but one was skipped. */
#define RUN_TESTS(tests, set_up, tear_down)                                                        \
    exit_status(cmocka_run_group_tests(tests, set_up, tear_down))
int exit_status(int failures);

/* Skips the running test for want of `what`, or fails it if GREBE_NO_SKIPS is set. */
void skip_without(const char *what);

/* Counts messages and keeps the last. */
typedef struct captured {
    grebe_log log;
    int count;
    grebe_result result;
    char id[64];
    char text[16384];
    char file[512];
    uint32_t line, column, length;
} captured;

/* Empties `messages` and returns a log that writes to it. */
const grebe_log *capture(captured *messages);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("expected \"%s\" in:\n%s", part, text);                                       \
    } while (0)

/* The same `*state` always gives the same numbers. */
uint64_t random_next(uint64_t *state);
uint32_t random_below(uint64_t *state, uint32_t limit);

/* Returns a path under $GREBE_SHARED (default ../shared), valid until the next call. Skips the
 * running test if that folder is absent. */
const char *shared_path(const char *relative);

/* Returns a file's bytes, followed by a zero byte, for the caller to free. `size` may be null. */
char *read_whole_file(const char *path, size_t *size);
void write_whole_file(const char *path, const void *bytes, size_t size);

/* Returns a folder for this process's files, which is removed when the process exits. */
const char *scratch_folder(void);

/* Runs a shell command and returns its exit status, or 128 plus the signal that ended it. If
 * `output` is not null it receives standard output, for the caller to free. */
GB_PRINTF(2, 3) int run_shell(char **output, const char *format, ...);

#endif
