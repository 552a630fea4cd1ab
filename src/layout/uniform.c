#include <grebe/layout.h>
#include <grebe/uniform.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/suggest.h"
#include "base/text.h"
#include "layout/identifier.h"
#include "layout/owned.h"
#include "layout/type_text.h"
#include "layout/types.h"

enum {
    MAX_UNIFORM_SIZE = 1 << 30
};

typedef struct uniform_struct {
    grebe_type type; /* first, so that a struct's type leads back here */
    gb_map members;
} uniform_struct;

struct grebe_uniform {
    const grebe_type *root;
    gb_map structs;
    const char *wgsl;
    char *bytes;
};

/* Enters `value` under a new name, and returns a copy of the name. */
static const char *declare(gb_arena *arena, gb_map *scope, const char *name, void *value) {
    name = name ? name : "";
    const char *problem = gb_identifier_problem(name);
    if (problem)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "uniform.bad-name",
                 "'%s' cannot name a WGSL struct or member: %s", name, problem);
    void **slot = gb_map_slot(arena, scope, name, strlen(name));
    if (*slot)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "uniform.duplicate-name",
                 "the name '%s' is used twice", name);
    *slot = value;
    return gb_copy(arena, name, strlen(name));
}

static bool is_fixed_wgsl_type(const grebe_type *type) {
    if (type->runtime_sized)
        return false;
    while (type->element)
        type = type->element;
    bool is_float = type->scalar == GREBE_SCALAR_F16 || type->scalar == GREBE_SCALAR_F32;
    if (type->kind == GREBE_TYPE_MATRIX)
        return is_float;
    return type->kind == GREBE_TYPE_STRUCT ||
           (gb_scalars[type->scalar].suffix && !(type->atomic && is_float));
}

/* A pointer's target is held to the limit too, since WGSL has to be able to count its elements. */
static bool is_within_limit(const grebe_type *type) {
    for (; type; type = type->element) {
        if (type->size > MAX_UNIFORM_SIZE)
            return false;
    }
    return true;
}

static const grebe_type *add_struct(gb_arena *arena, grebe_uniform *uniform, gb_text *wgsl,
                                    const grebe_uniform_struct *desc) {
    uniform_struct *made = GB_NEW(arena, uniform_struct);
    const char *name = declare(arena, &(gb_map){0}, desc->name, made);
    if (gb_is_type_word(name))
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "uniform.bad-name",
                 "a struct named '%s' would hide WGSL's own; choose another name", name);
    if (!desc->fields || !desc->field_count)
        gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "uniform.empty", "struct '%s' has no fields",
                 name);
    made->type = gb_struct_type(name, NULL);
    grebe_member *members = GB_NEW_ARRAY(arena, grebe_member, desc->field_count);
    gb_text_format(wgsl, "%sstruct %s {\n", wgsl->size ? "\n" : "", name);
    for (size_t i = 0; i < desc->field_count; i++) {
        const grebe_uniform_field *field = &desc->fields[i];
        members[i].name = declare(arena, &made->members, field->name, &members[i]);
        members[i].layout =
            gb_parse_type(arena, field->type_name, &uniform->structs, name, field->name);
        if (!is_fixed_wgsl_type(members[i].layout))
            gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "uniform.bad-type",
                     "field '%s.%s' is %s, which is not a WGSL type of fixed size", name,
                     field->name, field->type_name);
        if (!is_within_limit(members[i].layout) || !gb_place_member(&made->type, members) ||
            !is_within_limit(&made->type))
            gb_throw(arena, GREBE_ERROR_LIMIT, "uniform.too-large",
                     "field '%s.%s' takes the uniform past 1 GiB", name, field->name);
        gb_text_format(wgsl, "    %s: %s,\n", field->name,
                       gb_short_type_name(arena, members[i].layout));
    }
    gb_text_add(wgsl, "}\n");
    declare(arena, &uniform->structs, name, made);
    return &made->type;
}

static void build(gb_arena *arena, const void *input, void *object) {
    const grebe_uniform_desc *desc = input;
    grebe_uniform *uniform = object;
    gb_text wgsl = {.arena = arena};
    for (size_t i = 0; desc->structs && i < desc->struct_count; i++)
        add_struct(arena, uniform, &wgsl, &desc->structs[i]);
    uniform->root =
        add_struct(arena, uniform, &wgsl,
                   &(grebe_uniform_struct){desc->name, desc->fields, desc->field_count});
    uniform->wgsl = gb_text_string(&wgsl);
    uniform->bytes = gb_alloc(arena, (size_t)uniform->root->size, 1);
}

grebe_result grebe_uniform_create(const grebe_uniform_desc *desc, const grebe_log *log,
                                  grebe_uniform **uniform) {
    if (uniform)
        *uniform = NULL;
    if (!desc || !uniform)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "uniform.null",
                       "grebe_uniform_create needs a descriptor and a place for the uniform");
    grebe_result result;
    *uniform = gb_owned_create(log, sizeof **uniform, build, desc, &result);
    return result;
}

void grebe_uniform_destroy(grebe_uniform *uniform) {
    gb_owned_destroy(uniform);
}

const grebe_type *grebe_uniform_type(const grebe_uniform *uniform) {
    return uniform ? uniform->root : NULL;
}

const char *grebe_uniform_wgsl(const grebe_uniform *uniform) {
    return uniform ? uniform->wgsl : NULL;
}

const void *grebe_uniform_bytes(const grebe_uniform *uniform, size_t *size) {
    if (size)
        *size = uniform ? (size_t)uniform->root->size : 0;
    return uniform ? uniform->bytes : NULL;
}

typedef struct lookup {
    const grebe_uniform *uniform;
    const char *path, *type_name;
    const char *next;       /* the part of the path that is left */
    const grebe_type *type; /* of what the part before it names */
    uint64_t offset;
} lookup;

static void take_member(gb_arena *arena, lookup *at) {
    size_t size = strcspn(at->next, ".[");
    const grebe_member *member =
        at->type->kind == GREBE_TYPE_STRUCT
            ? gb_map_get(&((const uniform_struct *)at->type)->members, at->next, size)
            : NULL;
    if (!member) {
        gb_suggestion suggestion = {.misspelt = gb_copy(arena, at->next, size)};
        for (size_t i = 0; i < at->type->member_count; i++)
            gb_suggest(&suggestion, at->type->members[i].name);
        gb_throw(arena, GREBE_ERROR_NOT_FOUND, "uniform.no-such-field", "'%s' has no field '%s'%s",
                 gb_short_type_name(arena, at->type), suggestion.misspelt,
                 gb_suggestion_text(arena, &suggestion));
    }
    at->next += size;
    at->type = member->layout;
    at->offset += member->offset;
}

static void take_element(gb_arena *arena, lookup *at) {
    size_t digits = strspn(at->next + 1, "0123456789");
    uint64_t index = strtoull(at->next + 1, NULL, 10);
    if (*at->next != '[' || digits == 0 || at->next[digits + 1] != ']' || index >= at->type->count)
        gb_throw(arena, GREBE_ERROR_NOT_FOUND, "uniform.no-such-element",
                 "in '%s', '%s' is not an element of %s", at->path, at->next,
                 gb_short_type_name(arena, at->type));
    at->next += digits + 2;
    at->offset += index * at->type->stride;
    at->type = at->type->element;
}

static bool same_type(const grebe_type *a, const grebe_type *b) {
    for (; a && b; a = a->element, b = b->element) {
        if (a->kind != b->kind || a->scalar != b->scalar || a->rows != b->rows ||
            a->columns != b->columns || a->count != b->count || a->members != b->members)
            return false;
    }
    return a == b;
}

/* It allocates only to fail, or to read a type that is not a scalar, vector or matrix. */
static grebe_result resolve(gb_arena *arena, void *context) {
    lookup *at = context;
    take_member(arena, at);
    while (*at->next) {
        if (*at->next == '.') {
            at->next++;
            take_member(arena, at);
        } else {
            take_element(arena, at);
        }
    }
    grebe_type basic;
    const grebe_type *given = &basic;
    if (!grebe_basic_type(at->type_name, &basic))
        given = gb_parse_type(arena, at->type_name, &at->uniform->structs, at->uniform->root->name,
                              at->path);
    bool is_address = at->type->kind == GREBE_TYPE_POINTER && given->kind == GREBE_TYPE_SCALAR &&
                      given->scalar == GREBE_SCALAR_U64;
    if (is_address || same_type(at->type, given))
        return GREBE_OK;
    return GB_FAIL(arena->log, GREBE_ERROR_INVALID_ARGUMENT, "uniform.wrong-type",
                   "'%s.%s' is %s, not %s", at->uniform->root->name, at->path,
                   gb_short_type_name(arena, at->type), at->type_name);
}

grebe_result grebe_uniform_find(const grebe_uniform *uniform, const char *path,
                                const char *type_name, const grebe_log *log,
                                grebe_uniform_slot *slot) {
    if (slot)
        *slot = (grebe_uniform_slot){0};
    if (!uniform || !path || !type_name || !slot)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "uniform.null",
                       "finding a field needs a uniform, a name, a type and a place for the slot");
    lookup at = {uniform, path, type_name, path, uniform->root, 0};
    grebe_result result = gb_with_arena(log, resolve, &at);
    if (result == GREBE_OK)
        *slot = (grebe_uniform_slot){(size_t)at.offset, (size_t)at.type->size};
    return result;
}

void grebe_uniform_write(grebe_uniform *uniform, grebe_uniform_slot slot, const void *value) {
    if (slot.offset <= uniform->root->size && slot.size <= uniform->root->size - slot.offset)
        memcpy(uniform->bytes + slot.offset, value, slot.size);
}

grebe_result grebe_uniform_set(grebe_uniform *uniform, const char *path, const char *type_name,
                               const void *value, size_t size, const grebe_log *log) {
    grebe_uniform_slot slot;
    grebe_result result = grebe_uniform_find(uniform, path, type_name, log, &slot);
    if (result != GREBE_OK)
        return result;
    if (!value || size != slot.size)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "uniform.wrong-size",
                       "'%s.%s' is %s, which takes %zu bytes, but the value has %zu",
                       uniform->root->name, path, type_name, slot.size, value ? size : 0);
    grebe_uniform_write(uniform, slot, value);
    return GREBE_OK;
}
