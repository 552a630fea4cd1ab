#include "layout/types.h"

enum {
    UNIFORM_ALIGNMENT = 16
};

/* clang-format off */
const gb_scalar_facts gb_scalars[GB_SCALAR_COUNT] = {
    /*                     name   in C          size  suffix */
    [GREBE_SCALAR_NONE] = {"?",   "void",       0,    0},
    [GREBE_SCALAR_I8]   = {"i8",  "int8_t",     1,    0},
    [GREBE_SCALAR_U8]   = {"u8",  "uint8_t",    1,    0},
    [GREBE_SCALAR_I16]  = {"i16", "int16_t",    2,    0},
    [GREBE_SCALAR_U16]  = {"u16", "uint16_t",   2,    0},
    [GREBE_SCALAR_I32]  = {"i32", "int32_t",    4,    'i'},
    [GREBE_SCALAR_U32]  = {"u32", "uint32_t",   4,    'u'},
    [GREBE_SCALAR_I64]  = {"i64", "int64_t",    8,    0},
    [GREBE_SCALAR_U64]  = {"u64", "uint64_t",   8,    0},
    [GREBE_SCALAR_F16]  = {"f16", "grebe_half", 2,    'h'},
    [GREBE_SCALAR_F32]  = {"f32", "float",      4,    'f'},
    [GREBE_SCALAR_F64]  = {"f64", "double",     8,    0},
};
/* clang-format on */

grebe_type gb_scalar_type(grebe_scalar scalar) {
    uint64_t size = gb_scalars[scalar].size;
    return (grebe_type){
        .kind = GREBE_TYPE_SCALAR, .size = size, .alignment = size, .scalar = scalar};
}

grebe_type gb_atomic_type(grebe_scalar scalar) {
    grebe_type type = gb_scalar_type(scalar);
    type.atomic = true;
    return type;
}

grebe_type gb_vector_type(grebe_scalar scalar, uint32_t rows) {
    grebe_type type = gb_scalar_type(scalar);
    type.kind = GREBE_TYPE_VECTOR;
    type.rows = rows;
    type.size *= rows;
    type.alignment *= rows == 3 ? 4 : rows;
    return type;
}

grebe_type gb_matrix_type(grebe_scalar scalar, uint32_t columns, uint32_t rows) {
    grebe_type type = gb_vector_type(scalar, rows);
    type.kind = GREBE_TYPE_MATRIX;
    type.columns = columns;
    type.stride = type.alignment;
    type.size = type.stride * columns;
    return type;
}

grebe_type gb_pointer_type(const grebe_type *pointee, bool writable) {
    return (grebe_type){.kind = GREBE_TYPE_POINTER,
                        .size = GB_POINTER_SIZE,
                        .alignment = GB_POINTER_SIZE,
                        .element = pointee,
                        .writable = writable};
}

bool gb_array_type(const grebe_type *element, uint64_t count, grebe_type *array) {
    uint64_t stride = gb_align_up(element->size, GB_MAX(element->alignment, 1));
    if (stride > GB_MAX_TYPE_SIZE / GB_MAX(count, 1))
        return false;
    *array = (grebe_type){.kind = GREBE_TYPE_ARRAY,
                          .size = stride * count,
                          .alignment = element->alignment,
                          .runtime_sized = count == 0,
                          .element = element,
                          .count = count,
                          .stride = stride};
    return true;
}

grebe_type gb_struct_type(const char *name, const char *module) {
    return (grebe_type){.kind = GREBE_TYPE_STRUCT,
                        .alignment = 1,
                        .name = name,
                        .module = module,
                        .complete = true,
                        .strict_uniform = true};
}

static bool type_suits_uniform(const grebe_type *type) {
    for (; type->kind == GREBE_TYPE_ARRAY; type = type->element) {
        if (type->runtime_sized || type->stride % UNIFORM_ALIGNMENT != 0)
            return false;
    }
    return type->kind == GREBE_TYPE_STRUCT ? type->strict_uniform : !type->atomic;
}

bool gb_member_suits_uniform(const grebe_member *member, const grebe_member *previous) {
    grebe_type_kind kind = member->layout->kind;
    if ((kind == GREBE_TYPE_ARRAY || kind == GREBE_TYPE_STRUCT) &&
        member->offset % UNIFORM_ALIGNMENT != 0)
        return false;
    if (previous && previous->layout->kind == GREBE_TYPE_STRUCT &&
        member->offset - previous->offset < gb_align_up(previous->layout->size, UNIFORM_ALIGNMENT))
        return false;
    return type_suits_uniform(member->layout);
}

bool gb_place_member(grebe_type *type, grebe_member *members) {
    grebe_member *member = &members[type->member_count];
    const grebe_member *previous = type->member_count ? member - 1 : NULL;
    if (!member->alignment)
        member->alignment = GB_MAX(member->layout->alignment, 1);
    if (!member->size)
        member->size = member->layout->size;

    uint64_t alignment = GB_MAX(type->alignment, member->alignment);
    member->offset =
        previous ? gb_align_up(previous->offset + previous->size, member->alignment) : 0;
    if (member->offset > GB_MAX_TYPE_SIZE || member->size > GB_MAX_TYPE_SIZE - member->offset)
        return false;
    uint64_t end = member->offset + member->size;
    uint64_t size = member->layout->runtime_sized ? end : gb_align_up(end, alignment);
    if (size > GB_MAX_TYPE_SIZE)
        return false;

    type->members = members;
    type->member_count++;
    type->size = size;
    type->alignment = alignment;
    type->runtime_sized = member->layout->runtime_sized;
    type->strict_uniform = type->strict_uniform && gb_member_suits_uniform(member, previous);
    return true;
}

grebe_type *gb_keep_type(gb_arena *arena, grebe_type type) {
    grebe_type *kept = GB_NEW(arena, grebe_type);
    *kept = type;
    return kept;
}
