#include "layout/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "layout/types.h"

static int compare_offsets(const void *left, const void *right) {
    const grebe_member *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

grebe_member *gb_members_by_offset(gb_arena *arena, const grebe_type *type, size_t *count) {
    grebe_member *members = GB_NEW_ARRAY(arena, grebe_member, type->member_count);
    bool sorted = true;
    *count = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *member = &type->members[i];
        if (!member->size && !member->layout->runtime_sized &&
            member->layout->kind != GREBE_TYPE_UNKNOWN)
            continue;
        sorted = sorted && (*count == 0 || members[*count - 1].offset <= member->offset);
        members[(*count)++] = *member;
    }
    if (!sorted)
        qsort(members, *count, sizeof *members, compare_offsets);
    return members;
}

void gb_declare_struct(gb_arena *arena, gb_map *structs, grebe_type *type) {
    if (!type->name || !*type->name)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.bad-name", "a host struct has no name");
    void **slot = gb_map_slot(arena, structs, type->name, strlen(type->name));
    if (*slot)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.bad-name",
                 "two host structs are named '%s'", type->name);
    *slot = type;
}

/* A type, and the field that it was reached through. */
typedef struct visit {
    const grebe_type *type;
    const char *owner, *field;
} visit;

typedef struct inspection {
    gb_arena *arena;
    gb_map heights; /* from a struct to how deep it nests, which is 0 while it is being visited */
    gb_map pointers;
    GB_ARRAY(visit) pointees;
} inspection;

static _Noreturn void refuse(const inspection *state, visit at, const char *id, const char *why) {
    gb_throw(state->arena, GREBE_ERROR_INVALID_SCHEMA, id, "host field '%s.%s' %s",
             gb_name_or_blank(at.owner), gb_name_or_blank(at.field), why);
}

static bool is_dimension(uint32_t count) {
    return count >= 2 && count <= 4;
}

static bool basic_is_sound(const grebe_type *type) {
    if (type->scalar == GREBE_SCALAR_NONE || (unsigned)type->scalar >= GB_SCALAR_COUNT)
        return false;
    uint64_t size = gb_scalars[type->scalar].size;
    if (type->kind == GREBE_TYPE_SCALAR)
        return type->size == size;
    if (type->kind == GREBE_TYPE_VECTOR)
        return is_dimension(type->rows) && type->size == size * type->rows;
    return type->kind == GREBE_TYPE_MATRIX && is_dimension(type->rows) &&
           is_dimension(type->columns) && type->stride >= size * gb_matrix_components(type) &&
           type->stride <= type->size && type->size % gb_matrix_vectors(type) == 0 &&
           type->size / gb_matrix_vectors(type) == type->stride;
}

static bool array_is_sound(const grebe_type *type) {
    if (!type->element || type->element->runtime_sized || type->stride < type->element->size)
        return false;
    if (type->runtime_sized)
        return type->stride != 0 && type->stride <= GB_MAX_TYPE_SIZE;
    return type->count <= GB_MAX_TYPE_SIZE / GB_MAX(type->stride, 1) &&
           type->size == type->stride * type->count;
}

static unsigned inspect(inspection *state, visit at, unsigned depth);

static void require_in_bounds(inspection *state, visit at, const grebe_member *field,
                              uint64_t struct_size) {
    if (!field->layout->runtime_sized && field->size < field->layout->size)
        refuse(state, at, "schema.field-size",
               gb_format(state->arena, "is %" PRIu64 " bytes, but its type, %s, takes %" PRIu64,
                         field->size, gb_short_type_name(state->arena, field->layout),
                         field->layout->size));
    /* A tail may start past the end of the C struct that comes before it. */
    uint64_t limit = field->layout->runtime_sized ? GB_MAX_TYPE_SIZE : struct_size;
    if (field->offset > limit || field->size > limit - field->offset)
        refuse(state, at, "schema.out-of-bounds",
               gb_format(state->arena,
                         "has %" PRIu64 " bytes at offset %" PRIu64
                         ", past the end of the struct's %" PRIu64,
                         field->size, field->offset, struct_size));
}

static void require_no_overlap(inspection *state, const grebe_type *type) {
    size_t count;
    const grebe_member *fields = gb_members_by_offset(state->arena, type, &count);
    for (size_t i = 1; i < count; i++) {
        const grebe_member *before = &fields[i - 1];
        if (before->layout->runtime_sized || fields[i].offset < before->offset + before->size)
            refuse(state, (visit){type, type->name, fields[i].name}, "schema.overlap",
                   gb_format(state->arena, "at offset %" PRIu64 " overlaps '%s'%s",
                             fields[i].offset, gb_name_or_blank(before->name),
                             before->layout->runtime_sized ? ", which is runtime-sized" : ""));
    }
}

static unsigned inspect_struct(inspection *state, visit at, unsigned depth) {
    const grebe_type *type = at.type;
    void **slot = gb_map_slot(state->arena, &state->heights, &type, sizeof type);
    unsigned *height = *slot;
    if (height && !*height)
        refuse(state, at, "schema.recursive", "makes a struct hold itself; use a pointer");
    if (height)
        return *height;
    *slot = height = GB_NEW(state->arena, unsigned);

    unsigned deepest = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *field = &type->members[i];
        visit inner = {field->layout, type->name, field->name};
        unsigned field_height = inspect(state, inner, depth + 1);
        deepest = GB_MAX(deepest, field_height);
        require_in_bounds(state, inner, field, type->size);
    }
    require_no_overlap(state, type);
    return *height = deepest + 1;
}

static void follow_later(inspection *state, visit at) {
    void **seen = gb_map_slot(state->arena, &state->pointers, &at.type, sizeof at.type);
    if (*seen || !at.type->element)
        return;
    *seen = state;
    at.type = at.type->element;
    GB_PUSH(state->arena, &state->pointees, at);
}

static bool is_sound_itself(const grebe_type *type) {
    switch (type->kind) {
    case GREBE_TYPE_UNKNOWN:
        return true;
    case GREBE_TYPE_STRUCT:
        return type->members || !type->member_count;
    case GREBE_TYPE_ARRAY:
        return array_is_sound(type);
    case GREBE_TYPE_POINTER:
        return type->size == GB_POINTER_SIZE;
    default:
        return basic_is_sound(type);
    }
}

/* Returns how many structs and arrays deep the type nests. */
static unsigned inspect(inspection *state, visit at, unsigned depth) {
    const grebe_type *type = at.type;
    if (!type || type->size > GB_MAX_TYPE_SIZE || !is_sound_itself(type))
        refuse(state, at, "schema.bad-type",
               "has no type, or one whose size, count and stride do not agree");
    unsigned height = 0;
    if (type->kind == GREBE_TYPE_POINTER)
        follow_later(state, at);
    else if (depth <= GREBE_MAX_NESTING && type->kind == GREBE_TYPE_STRUCT)
        height = inspect_struct(state, at, depth);
    else if (depth <= GREBE_MAX_NESTING && type->kind == GREBE_TYPE_ARRAY)
        height = 1 + inspect(state, (visit){type->element, at.owner, at.field}, depth + 1);
    if (depth + height > GREBE_MAX_NESTING)
        gb_throw(state->arena, GREBE_ERROR_LIMIT, "layout.too-deep",
                 "host structs and arrays nest more than %d deep at '%s.%s'", GREBE_MAX_NESTING,
                 gb_name_or_blank(at.owner), gb_name_or_blank(at.field));
    return height;
}

void gb_require_sound(gb_arena *arena, const grebe_type *host) {
    inspection state = {.arena = arena};
    inspect(&state, (visit){host, host->name, "*"}, 0);
    for (size_t i = 0; i < state.pointees.count; i++)
        inspect(&state, state.pointees.items[i], 0);
}
