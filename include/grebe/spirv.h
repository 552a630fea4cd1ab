/* Reflecting SPIR-V from any compiler. No GPU is needed. */
#ifndef GREBE_SPIRV_H
#define GREBE_SPIRV_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the bytes start as SPIR-V does, in either byte order. Any thread. */
GREBE_API bool grebe_is_spirv(const void *code, size_t size);

typedef struct grebe_spirv_desc {
    const void *code; /* need not be aligned */
    size_t size;      /* in bytes */
    const char *path; /* names the module in the reflection; default "shader.spv" */
    const grebe_log *log;
} grebe_spirv_desc;

/* Reflects a module's entry points, bindings and specialization constants, and every struct that it
 * gives offsets. The caller owns the result, which keeps nothing of `desc`, and frees it with
 * grebe_reflection_destroy. Any thread. Fails with GREBE_ERROR_INVALID_SHADER if the module is
 * malformed, or GREBE_ERROR_LIMIT past 256 MiB, 4,194,303 ids or types nested 255 deep.
 *
 * Offsets and strides are the module's own, and do not depend on names:
 * - A struct of one array or one pointer is a wrapper, which is seen through. A matrix that Slang
 *   stores in one is an array of vectors.
 * - A block of one runtime array or one struct stands for that, behind a pointer or a binding.
 * - A pointer that the code indexes points to an array, with the stride that the code uses.
 * - SPIR-V states no alignments, so a type's is that of its largest scalar.
 *
 * Names lose Slang's suffixes, such as `_std430`. Structs that share a name are told apart as
 * `Light_1` and `Light_2`. With no names, a struct is `struct_12`, after its id, and its members'
 * names are empty. A root declared as an integer points to a GREBE_TYPE_UNKNOWN. */
GREBE_API grebe_result grebe_spirv_reflect(const grebe_spirv_desc *desc,
                                           grebe_reflection **reflection);

#ifdef __cplusplus
}
#endif

#endif
