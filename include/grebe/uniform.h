/* A structured uniform: a struct made at run time from names and types, laid out by WGSL's rules,
 * with bytes that are written by name. It never looks at a shader, and links none of the checker;
 * to check it, give grebe_uniform_type to grebe_validate_uniform_layout once, at set-up.
 *
 * Any thread may use a uniform. Threads that write the same bytes, or read bytes that another
 * writes, must take turns. */
#ifndef GREBE_UNIFORM_H
#define GREBE_UNIFORM_H

#include "reflection.h"
#include "vectors.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grebe_uniform_field {
    const char *name;
    const char *type_name; /* WGSL text for a type of fixed size, such as "array<vec4f, 8>" */
} grebe_uniform_field;

typedef struct grebe_uniform_struct {
    const char *name;
    const grebe_uniform_field *fields;
    size_t field_count;
} grebe_uniform_struct;

typedef struct grebe_uniform_desc {
    const char *name;
    const grebe_uniform_field *fields;
    size_t field_count;
    const grebe_uniform_struct *structs; /* those that the fields name, each before its first use */
    size_t struct_count;
} grebe_uniform_desc;

typedef struct grebe_uniform grebe_uniform;

/* Where a field's bytes are. */
typedef struct grebe_uniform_slot {
    size_t offset;
    size_t size;
} grebe_uniform_slot;

/* Makes a uniform whose bytes are all zero, and which keeps nothing of `desc`. Fails with
 * GREBE_ERROR_INVALID_SCHEMA for a name or a type that is not WGSL's, or a name used twice, and
 * with GREBE_ERROR_LIMIT past 1 GiB. */
GREBE_API grebe_result grebe_uniform_create(const grebe_uniform_desc *desc, const grebe_log *log,
                                            grebe_uniform **uniform);

/* Frees a uniform and all that it has handed out. Null is ignored. */
GREBE_API void grebe_uniform_destroy(grebe_uniform *uniform);

/* Returns the struct, with its size and its members' offsets. The uniform owns it. */
GREBE_API const grebe_type *grebe_uniform_type(const grebe_uniform *uniform);

/* Returns WGSL that declares the struct, after those that it uses. The uniform owns it. */
GREBE_API const char *grebe_uniform_wgsl(const grebe_uniform *uniform);

/* Returns the bytes to copy to the GPU, which the uniform owns. `size` may be null. */
GREBE_API const void *grebe_uniform_bytes(const grebe_uniform *uniform, size_t *size);

/* Finds a field, or a part of one such as "lights[2].color", whose type must be `type_name` in
 * either spelling; atomic<T> counts as T, and a pointer as u64. Fails with GREBE_ERROR_NOT_FOUND if
 * there is none, or GREBE_ERROR_INVALID_ARGUMENT if it has another type. */
GREBE_API grebe_result grebe_uniform_find(const grebe_uniform *uniform, const char *path,
                                          const char *type_name, const grebe_log *log,
                                          grebe_uniform_slot *slot);

/* Copies `slot.size` bytes into a slot that was found in this uniform. It checks only that the
 * slot is within the uniform, and does nothing otherwise, so it suits every frame. */
GREBE_API void grebe_uniform_write(grebe_uniform *uniform, grebe_uniform_slot slot,
                                   const void *value);

/* Finds and writes. `value` is laid out as WGSL lays out the type, as those of vectors.h are. Fails
 * as grebe_uniform_find does, or if `size` is not the type's; nothing is then written. */
GREBE_API grebe_result grebe_uniform_set(grebe_uniform *uniform, const char *path,
                                         const char *type_name, const void *value, size_t size,
                                         const grebe_log *log);

#ifdef __cplusplus
}
#endif

#include "describe_macros.h"

/* grebe_uniform_set for a variable that is a number or has a type of vectors.h. The compiler
 * supplies its type and size. */
#define GREBE_UNIFORM_SET(uniform, path, variable, log)                                            \
    grebe_uniform_set(uniform, path, GREBE_NAME_(GREBE_TYPE_OF_(variable)), &(variable),           \
                      sizeof(variable), log)

#endif
