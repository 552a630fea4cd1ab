/* Host structs made at run time from explicit offsets and sizes. */
#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "layout/host.h"
#include "layout/owned.h"
#include "layout/type_text.h"
#include "layout/types.h"

struct grebe_schema {
    const grebe_type *root;
};

/* Sets the stride of an array or matrix so that it takes `size` bytes, if some stride does. */
static const grebe_type *stretch(gb_arena *arena, const grebe_type *type, uint64_t size) {
    bool is_array = type->kind == GREBE_TYPE_ARRAY;
    uint64_t count = is_array ? type->count : type->columns;
    if (count == 0 || size % count != 0 || size == type->size)
        return type;
    grebe_type stretched = *type;
    stretched.size = size;
    stretched.stride = size / count;
    if (is_array)
        stretched.element = stretch(arena, type->element, stretched.stride);
    uint64_t least =
        is_array ? stretched.element->size : gb_scalars[type->scalar].size * type->rows;
    bool fits = stretched.stride >= least;
    /* A matrix's columns are packed, or padded to a power of two as std140 and WGSL do. */
    if (!is_array && stretched.stride != least)
        fits = fits && gb_is_power_of_two(stretched.stride) &&
               stretched.stride <= GB_MAX(type->stride, 16);
    return fits ? gb_keep_type(arena, stretched) : type;
}

/* A u64 is a pointer that names no pointee, so it can be opaque too. */
static const grebe_type *make_opaque(gb_arena *arena, const grebe_type *type) {
    grebe_type opaque = *type;
    if (type->kind == GREBE_TYPE_ARRAY)
        opaque.element = make_opaque(arena, type->element);
    else if (type->kind == GREBE_TYPE_SCALAR && type->scalar == GREBE_SCALAR_U64)
        opaque = gb_pointer_type(NULL, false);
    else if (type->kind != GREBE_TYPE_POINTER)
        return type;
    opaque.not_followed = opaque.kind == GREBE_TYPE_POINTER;
    return gb_keep_type(arena, opaque);
}

static grebe_member make_field(gb_arena *arena, const gb_map *structs, const char *owner,
                               const grebe_schema_field *field) {
    const char *name = gb_name_or_blank(field->name);
    const grebe_type *type = gb_parse_type(arena, field->type_name, structs, owner, name);
    if (type->kind == GREBE_TYPE_ARRAY && type->runtime_sized && field->stride) {
        grebe_type tail = *type;
        tail.stride = field->stride;
        tail.element = stretch(arena, type->element, tail.stride);
        type = gb_keep_type(arena, tail);
    }
    type = stretch(arena, type, field->size);
    if (type->count && type->size != field->size && !field->padding)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.field-size",
                 "host field '%s.%s' is %" PRIu64 " bytes, which do not divide into %" PRIu64
                 " elements of type %s",
                 owner, name, field->size, type->count, gb_short_type_name(arena, type->element));
    return (grebe_member){.name = gb_copy(arena, name, strlen(name)),
                          .layout = field->not_followed ? make_opaque(arena, type) : type,
                          .offset = field->offset,
                          .size = field->size,
                          .alignment = 1,
                          .padding = field->padding};
}

static void claim_name(gb_arena *arena, gb_map *names, const char *owner, grebe_member *field) {
    if (field->padding || !field->name || !*field->name)
        return;
    void **slot = gb_map_slot(arena, names, field->name, strlen(field->name));
    if (*slot)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.bad-name",
                 "host struct '%s' has two fields named '%s'; rename one, or mark them as padding",
                 gb_name_or_blank(owner), field->name);
    *slot = field;
}

static void fill_struct(gb_arena *arena, const gb_map *structs, const grebe_schema_struct *desc,
                        grebe_type *type) {
    size_t count = desc->fields ? desc->field_count : 0;
    grebe_member *members = GB_NEW_ARRAY(arena, grebe_member, count);
    gb_map names = {0};
    for (size_t i = 0; i < count; i++) {
        members[i] = make_field(arena, structs, type->name, &desc->fields[i]);
        claim_name(arena, &names, type->name, &members[i]);
        if (members[i].layout->runtime_sized) {
            type->runtime_sized = true;
            type->size = desc->size ? desc->size : members[i].offset;
        }
    }
    type->members = members;
    type->member_count = count;
}

static grebe_type start_struct(gb_arena *arena, const char *name, uint64_t size) {
    if (size > GB_MAX_TYPE_SIZE)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.bad-type",
                 "host struct '%s' is too large", gb_name_or_blank(name));
    grebe_type type = gb_struct_type(name ? gb_copy(arena, name, strlen(name)) : NULL, NULL);
    type.size = size;
    return type;
}

static void build(gb_arena *arena, const void *input, void *object) {
    const grebe_schema_desc *desc = input;
    size_t count = desc->structs ? desc->struct_count : 0;
    gb_map structs = {0};
    grebe_type *types = GB_NEW_ARRAY(arena, grebe_type, count + 1);
    for (size_t i = 0; i < count; i++) {
        types[i] = start_struct(arena, desc->structs[i].name, desc->structs[i].size);
        gb_declare_struct(arena, &structs, &types[i]);
    }
    grebe_type *root = &types[count];
    *root = start_struct(arena, desc->root.name ? desc->root.name : "schema", desc->root.size);
    if (desc->root.name && !gb_map_get(&structs, root->name, strlen(root->name)))
        gb_declare_struct(arena, &structs, root);

    for (size_t i = 0; i < count; i++)
        fill_struct(arena, &structs, &desc->structs[i], &types[i]);
    fill_struct(arena, &structs, &desc->root, root);
    gb_require_sound(arena, root);
    ((grebe_schema *)object)->root = root;
}

grebe_result grebe_schema_create(const grebe_schema_desc *desc, const grebe_log *log,
                                 grebe_schema **schema) {
    if (schema)
        *schema = NULL;
    if (!desc || !schema)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "schema.null",
                       "grebe_schema_create needs a descriptor and a place for the schema");
    grebe_result result;
    *schema = gb_owned_create(log, sizeof **schema, build, desc, &result);
    return result;
}

const grebe_type *grebe_schema_type(const grebe_schema *schema) {
    return schema ? schema->root : NULL;
}

void grebe_schema_destroy(grebe_schema *schema) {
    gb_owned_destroy(schema);
}
