/* Running an example, and looking at what it drew. */
#ifndef TESTS_EXAMPLES_PICTURE_H
#define TESTS_EXAMPLES_PICTURE_H

#include "support/test.h"

/* Where the examples were built; main sets it. */
extern const char *examples_folder;

/* Runs an example, which must succeed with nothing on standard error, and has it save its last
 * frame to picture_path(). Returns its standard output, for the caller to free. */
char *run_example(const char *name, const char *arguments);
const char *picture_path(void);

typedef struct rgb_picture {
    uint32_t width, height;
    uint8_t (*pixels)[3]; /* for the caller to free */
} rgb_picture;

rgb_picture read_picture(const char *path);

/* Whether the picture looks like docs/images/NAME.png, the viewer's timings aside. Blocks of pixels
 * are compared by their averages, and a few may differ, since GPUs differ at edges. */
bool looks_like(const char *path, const char *name);

#endif
