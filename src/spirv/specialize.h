/* Giving specialization constants their values. They are written into the module as its defaults,
 * so that the workgroup size and the root layout that Grebe checks are the ones that run. */
#ifndef GB_SPIRV_SPECIALIZE_H
#define GB_SPIRV_SPECIALIZE_H

#include "base/arena.h"

typedef struct gb_spirv_constant {
    const char *name; /* if set, it is found by this, and takes the module's type */
    uint32_t id;
    const char *type_name; /* "bool", "u32", "f16"... */
    double value;
} gb_spirv_constant;

/* Returns a copy of `code`, of the same size, with the constants set and with the sizes that an
 * entry point derives from them worked out. A null `entry` is the only one of that stage. Escapes
 * with an error if the module is malformed; if a constant is given twice, is not in it or does not
 * fit its type there; or if the entry point needs one that has no default and is not given. */
const void *gb_spirv_specialize(gb_arena *arena, const void *code, size_t size, const char *entry,
                                grebe_stage stage, const gb_spirv_constant *constants,
                                size_t count);

#endif
