/* Choosing C names for a shader's. */
#ifndef GB_LAYOUT_C_NAMES_H
#define GB_LAYOUT_C_NAMES_H

#include "base/map.h"

/* Zero, with `arena` and `prefix` set, has given out no names. */
typedef struct gb_c_names {
    gb_arena *arena;
    const char *prefix;
    gb_map reserved_everywhere, reserved_at_file_scope;
    gb_map file_scope, macros, members;
} gb_c_names;

/* Each returns `wanted` if C and C++ allow it and it is free, or else a name like it. */
const char *gb_c_type_name(gb_c_names *names, const char *wanted);
const char *gb_c_member_name(gb_c_names *names, gb_map *scope, const char *wanted);

/* These extend a name from gb_c_type_name, which has the prefix already. */
const char *gb_c_derived_type_name(gb_c_names *names, const char *wanted);
const char *gb_c_macro_name(gb_c_names *names, const char *wanted);

/* Whether `wanted` is a name that C could use as it is, if it is free and not a keyword. */
bool gb_is_plain_c_name(const char *wanted);

/* Returns any text as it can stand in a comment or a string literal. */
const char *gb_c_comment(gb_arena *arena, const char *text);
const char *gb_c_string(gb_arena *arena, const char *text);

#endif
