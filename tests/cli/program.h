/* Running the real `grebe` program, in a scratch folder whose name has a space and an accent. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include <jansson.h>

#include "support/test.h"

/* What the last command printed. */
extern char *out, *err;

/* Each returns the exit status. In both, $SOURCE is the root of the source tree. */
GB_PRINTF(1, 2) int shell(const char *format, ...);
GB_PRINTF(1, 2) int grebe(const char *format, ...);

#define assert_exits(expected, command)                                                            \
    do {                                                                                           \
        int status = (command);                                                                    \
        if (status != (expected))                                                                  \
            fail_msg("%s exited with %d, not %d:\n%s%s", #command, status, expected, out, err);    \
    } while (0)

/* Files are named from the scratch folder. */
void put_file(const char *name, const char *text);
void put_bytes(const char *name, const void *bytes, size_t size);

/* Makes `shared` in the scratch folder lead to the test data, or skips the test. */
void link_shared(void);

/* Both return a value for the caller to release. */
json_t *parse_output(void);
json_t *load_shared_json(const char *relative);

const char *text_at(const json_t *object, const char *key);

#endif
