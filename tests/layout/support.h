/* Short ways to write the two sides of a check. */
#ifndef TESTS_LAYOUT_SUPPORT_H
#define TESTS_LAYOUT_SUPPORT_H

#include <grebe/layout.h>
#include <grebe/wgsl.h>

#include "support/test.h"

#define MATCH GREBE_OK
#define MISMATCH GREBE_ERROR_LAYOUT_MISMATCH
#define CANNOT_CHECK GREBE_ERROR_CANNOT_CHECK
#define BAD_SCHEMA GREBE_ERROR_INVALID_SCHEMA

/* Initializes a grebe_schema_struct from {name, type, offset, size, padding, opaque} fields. */
#define STRUCT(name, size, ...)                                                                    \
    {                                                                                              \
        name, size, (const grebe_schema_field[]){__VA_ARGS__},                                     \
            GB_COUNT(((const grebe_schema_field[]){__VA_ARGS__}))                                  \
    }

/* A schema from STRUCTs, of which the first is the root. */
#define SCHEMA(...)                                                                                \
    schema_of((const grebe_schema_struct[]){__VA_ARGS__},                                          \
              GB_COUNT(((const grebe_schema_struct[]){__VA_ARGS__})))
#define FIELDS(size, ...) SCHEMA(STRUCT("P", size, __VA_ARGS__))

grebe_schema_desc schema_of(const grebe_schema_struct *structs, size_t count);

/* What the last check said. */
extern captured said;

/* Reflects WGSL, with f16 and pointers enabled. */
grebe_reflection *reflect(const char *wgsl);

/* These check against the struct P, or the one with the layout's name. */
grebe_result check_schema(const char *wgsl, grebe_schema_desc host, grebe_check_mode mode);
grebe_result check_layout(const char *wgsl, const grebe_layout *host, grebe_check_mode mode);

#define assert_verdict(verdict, call)                                                              \
    do {                                                                                           \
        grebe_result got = (call);                                                                 \
        if (got != (verdict))                                                                      \
            fail_msg("got \"%s\":\n%s", grebe_result_name(got), said.text);                        \
    } while (0)
#define assert_bytes(verdict, wgsl, host)                                                          \
    assert_verdict(verdict, check_schema(wgsl, host, GREBE_CHECK_LAYOUT))
#define assert_names(verdict, wgsl, host)                                                          \
    assert_verdict(verdict, check_schema(wgsl, host, GREBE_CHECK_NAMES))
#define assert_said(part) assert_contains(said.text, part)

/* Runs a test body that makes its strings and arrays in an arena. */
#define IN_ARENA(body) assert_int_equal(gb_with_arena(NULL, body, NULL), GREBE_OK)

#endif
