/* Making types, and WGSL's rules for their sizes, alignments and members' offsets. Types are
 * returned by value, so that the caller decides where they live. */
#ifndef GB_LAYOUT_TYPES_H
#define GB_LAYOUT_TYPES_H

#include <grebe/reflection.h>

#include "base/arena.h"

/* No size or offset is larger, so the sum of two cannot overflow. */
#define GB_MAX_TYPE_SIZE ((uint64_t)INT64_MAX)

enum {
    GB_POINTER_SIZE = 8,
    GB_SCALAR_COUNT = GREBE_SCALAR_F64 + 1
};

typedef struct gb_scalar_facts {
    const char *name; /* as in WGSL */
    const char *c_name;
    uint32_t size;
    char suffix; /* as in vec3f; 0 for a scalar that WGSL lacks */
} gb_scalar_facts;

/* Indexed by grebe_scalar. */
extern const gb_scalar_facts gb_scalars[GB_SCALAR_COUNT];

grebe_type gb_scalar_type(grebe_scalar scalar);
grebe_type gb_atomic_type(grebe_scalar scalar);
grebe_type gb_vector_type(grebe_scalar scalar, uint32_t rows);
grebe_type gb_matrix_type(grebe_scalar scalar, uint32_t columns, uint32_t rows);
grebe_type gb_pointer_type(const grebe_type *pointee, bool writable);

/* A count of 0 makes it runtime-sized. Returns false if it would pass GB_MAX_TYPE_SIZE. */
bool gb_array_type(const grebe_type *element, uint64_t count, grebe_type *array);

/* A struct with no members yet: complete, and fit for a uniform. */
grebe_type gb_struct_type(const char *name, const char *module);

/* Places `members[type->member_count]` after those before it, and brings the struct's size,
 * alignment, `runtime_sized` and `strict_uniform` up to date. The caller has set the member's name
 * and layout, and its `alignment` (a power of two) and `size` to their attributes or to 0. Returns
 * false, with the struct unchanged, if it would pass GB_MAX_TYPE_SIZE. */
bool gb_place_member(grebe_type *type, grebe_member *members);

/* Whether a member meets WGSL's extra conditions on uniforms. `previous` is null for the first. */
bool gb_member_suits_uniform(const grebe_member *member, const grebe_member *previous);

/* Returns a copy in the arena. */
grebe_type *gb_keep_type(gb_arena *arena, grebe_type type);

/* As grebe_type_name, in the arena. */
const char *gb_type_name(gb_arena *arena, const grebe_type *type);

/* Likewise, but with WGSL's short names where it has them: vec3f for vec3<f32>. */
const char *gb_short_type_name(gb_arena *arena, const grebe_type *type);

/* Whether it is an ASCII letter, a digit or an underscore, in any locale. */
static inline bool gb_is_word_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

/* How a matrix is stored: the number of vectors, and the components of each. */
static inline uint32_t gb_matrix_vectors(const grebe_type *matrix) {
    return matrix->row_major ? matrix->rows : matrix->columns;
}

static inline uint32_t gb_matrix_components(const grebe_type *matrix) {
    return matrix->row_major ? matrix->columns : matrix->rows;
}

#endif
