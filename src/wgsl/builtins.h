/* Builtin functions and operators. */
#ifndef GB_WGSL_BUILTINS_H
#define GB_WGSL_BUILTINS_H

#include "wgsl/names.h"

typedef enum wgsl_builtin {
#define BUILTIN(id, ...) WGSL_BUILTIN_##id,
#include "wgsl/builtins.def"
    WGSL_FIRST_OPERATOR = WGSL_BUILTIN_NEGATE,
} wgsl_builtin;

extern const wgsl_word gb_wgsl_builtin_names[];

#endif
