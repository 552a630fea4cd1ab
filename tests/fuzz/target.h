/* What the fuzz targets share. A target aborts when Grebe breaks a promise of its headers, and runs
 * either under libFuzzer or under replay.c. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <grebe/layout.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : report_fault(__FILE__, __LINE__, #condition))
_Noreturn void report_fault(const char *file, int line, const char *condition);

/* Returns the log for one call, whose result then goes to `succeeded`. */
const grebe_log *watch(void);

/* Requires that a failure came with an error of that result, and a success with none. */
bool succeeded(grebe_result result);

/* Whether the last error has an id that starts so. */
bool last_error_is(const char *prefix);

/* Requires that a report agrees with its verdict. Returns the verdict. */
grebe_result check_layouts(grebe_check_desc desc);

/* Reads all of a reflection, and requires that each struct's members lie within it. */
void inspect_reflection(const grebe_reflection *reflection);

/* Writes a reflection's structs as C. */
void write_header(const grebe_reflection *reflection, const char *prefix);

/* Returns a terminated copy, for the caller to free. */
char *copy_text(const uint8_t *data, size_t size);

/* Returns the text up to `separator`, and moves `*rest` past that, or to null at the end. */
char *split_off(char **rest, const char *separator);

/* Asks SPIRV-Tools whether Vulkan 1.3 takes a module, and prints why not if `explain` is set. */
bool is_valid_spirv(const uint32_t *words, size_t count, bool explain);

#endif
