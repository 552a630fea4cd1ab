/* What the tests of the WGSL front end share. */
#ifndef TESTS_WGSL_SUPPORT_H
#define TESTS_WGSL_SUPPORT_H

#include <grebe/wgsl.h>

#include "support/test.h"
#include "wgsl/program.h"

/* Reflects what must be valid. */
grebe_reflection *reflect_desc(const grebe_wgsl_desc *desc);
grebe_reflection *reflect_text(const char *source);

/* Reflects what must fail with one message, of that id. Returns the message, until the next call.
 */
const captured *refuse_desc(grebe_wgsl_desc desc, const char *id);
const captured *refuse_text(const char *source, const char *id);

/* In a marked text, the span that an error should blame stands between two `|`. The first returns
 * the text without them; the second asserts the message's place, and a part of what it says. */
const char *without_bars(const char *marked);
void assert_blames(const captured *message, const char *marked, const char *part);

/* Files in memory, in a list that ends with a null path. */
typedef struct memory_file {
    const char *path, *text;
} memory_file;

/* Describes the first of the files, with a reader for all of them. */
grebe_wgsl_desc from_memory(const memory_file *files);

/* Runs the front end as a compiler does, with function bodies parsed. `task` may be null. */
grebe_result parse_with_bodies(const grebe_wgsl_desc *desc, wgsl_program_task *task, void *context);

/* Checks all of a shader, as a compiler does. */
grebe_result check_desc(const grebe_wgsl_desc *desc);

const grebe_type *struct_named(const grebe_reflection *reflection, const char *name);

/* Returns a string that is valid until the tenth call after this one. */
GB_PRINTF(1, 2) const char *format_text(const char *format, ...);

#endif
