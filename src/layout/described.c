/* From what GREBE_LAYOUT writes to a type. */
#include "layout/host.h"
#include "layout/type_text.h"
#include "layout/types.h"

typedef struct pending {
    const grebe_layout *layout;
    grebe_type *type;
} pending;

typedef struct conversion {
    gb_arena *arena;
    gb_map types;
    GB_ARRAY(pending) structs;
    const char *owner, *field;
} conversion;

static _Noreturn void refuse(const conversion *state, const char *id, const char *why) {
    gb_throw(state->arena, GREBE_ERROR_INVALID_SCHEMA, id, "host field '%s.%s' %s",
             gb_name_or_blank(state->owner), state->field, why);
}

/* A struct's members are filled in later, so that structs can point to each other. */
static grebe_type *struct_for(conversion *state, const grebe_layout *layout) {
    void **slot = gb_map_slot(state->arena, &state->types, &layout, sizeof layout);
    if (!*slot) {
        grebe_type *type = gb_keep_type(state->arena, gb_struct_type(layout->name, NULL));
        type->size = layout->size;
        *slot = type;
        GB_PUSH(state->arena, &state->structs, (pending){layout, type});
    }
    return *slot;
}

static const grebe_type *dense_array(conversion *state, const grebe_type *element, uint64_t count) {
    grebe_type packed = {.size = element->size};
    grebe_type array;
    if (element->size > GB_MAX_TYPE_SIZE || !gb_array_type(&packed, count, &array))
        refuse(state, "schema.bad-type", "is too large");
    array.element = element;
    return gb_keep_type(state->arena, array);
}

static const grebe_type *with_counts(conversion *state, const grebe_type *type,
                                     const grebe_shape *shape) {
    size_t dimensions = 0;
    while (dimensions < GREBE_MAX_DIMENSIONS && shape->counts[dimensions])
        dimensions++;
    while (dimensions--)
        type = dense_array(state, type, shape->counts[dimensions]);
    return type;
}

static const grebe_type *type_of_shape(conversion *state, const grebe_shape *shape) {
    if (!shape->type_name && (!shape->layout || !shape->layout->size))
        refuse(state, "schema.no-layout",
               "names a type that has no GREBE_LAYOUT, under that name, in the same file");
    const grebe_type *type = shape->type_name
                                 ? gb_parse_type(state->arena, shape->type_name, &(gb_map){0},
                                                 gb_name_or_blank(state->owner), state->field)
                                 : struct_for(state, shape->layout);
    return with_counts(state, type, shape);
}

static const grebe_type *type_of_field(conversion *state, const grebe_field *field) {
    if (field->kind == GREBE_FIELD_POINTER || field->kind == GREBE_FIELD_OPAQUE) {
        grebe_type pointer = gb_pointer_type(NULL, false);
        pointer.not_followed = field->kind == GREBE_FIELD_OPAQUE;
        if (!pointer.not_followed)
            pointer.element = type_of_shape(state, &field->pointee);
        return with_counts(state, gb_keep_type(state->arena, pointer), &field->shape);
    }
    const grebe_type *type = type_of_shape(state, &field->shape);
    return field->kind == GREBE_FIELD_TAIL ? dense_array(state, type, 0) : type;
}

static void fill_struct(conversion *state, pending next) {
    size_t count = next.layout->fields ? next.layout->field_count : 0;
    grebe_member *members = GB_NEW_ARRAY(state->arena, grebe_member, count);
    state->owner = next.layout->name;
    for (size_t i = 0; i < count; i++) {
        const grebe_field *field = &next.layout->fields[i];
        state->field = gb_name_or_blank(field->name);
        const grebe_type *type = type_of_field(state, field);
        bool padding = field->kind == GREBE_FIELD_PADDING ||
                       (field->kind == GREBE_FIELD_VALUE && grebe_is_padding_name(field->name));
        members[i] = (grebe_member){field->name, type, field->offset, type->size, 1, padding};
        next.type->runtime_sized |= field->kind == GREBE_FIELD_TAIL;
    }
    next.type->members = members;
    next.type->member_count = count;
}

const grebe_type *gb_type_from_layout(gb_arena *arena, const grebe_layout *layout) {
    conversion state = {.arena = arena};
    const grebe_type *root = struct_for(&state, layout);
    for (size_t i = 0; i < state.structs.count; i++)
        fill_struct(&state, state.structs.items[i]);
    return root;
}
