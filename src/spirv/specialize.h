/* Giving specialization constants their values. They are written into the module as its defaults,
 * so that the workgroup size and the root layout that Grebe checks are the ones that run. */
#ifndef GB_SPIRV_SPECIALIZE_H
#define GB_SPIRV_SPECIALIZE_H

#include "base/arena.h"

typedef struct gb_spirv_constant {
    uint32_t id;
    const char *type_name; /* "bool", "u32", "f16"... */
    uint32_t bits;
} gb_spirv_constant;

/* Returns a copy of `code`, of the same size. Escapes with an error if the module is malformed, or
 * a constant is given twice, is not in it, or has another type there. */
const void *gb_spirv_specialize(gb_arena *arena, const void *code, size_t size,
                                const gb_spirv_constant *constants, size_t count);

#endif
