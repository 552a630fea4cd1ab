#include "wgsl/types.h"

#include <string.h>

#include "base/text.h"
#include "wgsl/names.h"

static wgsl_type *add_type(wgsl_program *program, const wgsl_type *model) {
    wgsl_type *type = GB_NEW(program->arena, wgsl_type);
    if (model)
        *type = *model;
    type->id = (uint32_t)program->types.count;
    GB_PUSH(program->arena, &program->types, type);
    return type;
}

wgsl_type *gb_wgsl_new_type(wgsl_program *program, wgsl_type_kind kind, const char *name,
                            wgsl_span span) {
    wgsl_type *type = add_type(program, NULL);
    type->kind = (uint8_t)kind;
    type->name = name;
    type->span = span;
    type->traits = kind == WGSL_TYPE_UNKNOWN ? WGSL_HAS_UNKNOWN : 0;
    return type;
}

wgsl_type *gb_wgsl_numeric_type(wgsl_program *program, wgsl_scalar scalar, unsigned columns,
                                unsigned rows) {
    wgsl_type **slot = &program->numeric_types[scalar][columns - 1][rows - 1];
    if (*slot)
        return *slot;
    wgsl_type *type = *slot = add_type(program, NULL);
    type->kind = columns > 1 ? WGSL_TYPE_MATRIX : rows > 1 ? WGSL_TYPE_VECTOR : WGSL_TYPE_SCALAR;
    type->scalar = (uint8_t)scalar;
    type->columns = (uint8_t)columns;
    type->rows = (uint8_t)rows;
    type->depth = (uint8_t)((columns > 1) + (rows > 1));
    type->traits = wgsl_is_abstract(scalar) ? WGSL_HAS_ABSTRACT
                   : scalar == WGSL_BOOL    ? WGSL_HAS_BOOL
                                            : 0;
    return type;
}

static uint8_t one_deeper(wgsl_program *program, uint8_t depth, wgsl_span span) {
    if (depth == WGSL_MAX_TYPE_DEPTH)
        gb_wgsl_fail_with(program, GREBE_ERROR_LIMIT, span, "wgsl.type-too-deep",
                          "types may nest at most %d deep", WGSL_MAX_TYPE_DEPTH);
    return (uint8_t)(depth + 1);
}

void gb_wgsl_embed(wgsl_program *program, wgsl_type *whole, wgsl_type *part, wgsl_span span) {
    const char *what = whole->kind == WGSL_TYPE_ARRAY ? "an array's element" : "this member";
    if (whole->kind == WGSL_TYPE_ARRAY || part->kind != WGSL_TYPE_ARRAY)
        gb_wgsl_forbid(program, part, WGSL_HAS_RUNTIME_SIZE, span, what, "of a fixed size");
    if (!program->reflecting)
        gb_wgsl_forbid(program, part, WGSL_HAS_OPAQUE | WGSL_HAS_OVERRIDE_SIZE, span, what,
                       "plain data of a constant size");
    uint8_t depth = one_deeper(program, part->depth, span);
    whole->depth = GB_MAX(whole->depth, depth);
    whole->traits |= part->traits;
    part->nested = true;
}

void gb_wgsl_settle(wgsl_program *program, wgsl_type *type) {
    if (!type->pending || !type->element)
        return;
    gb_wgsl_settle(program, type->element);
    /* A pointer has its traits from the start; only the check of its pointee waits. */
    if (type->element->pending && type->element->kind != WGSL_TYPE_POINTER)
        return;
    type->pending = false;
    if (type->kind == WGSL_TYPE_ARRAY)
        gb_wgsl_embed(program, type, type->element, type->span);
    else if (type->kind == WGSL_TYPE_POINTER)
        gb_wgsl_check_store_type(program, type->element, type->space, type->span);
}

static uint8_t own_traits(const wgsl_type *type) {
    uint8_t size = type->override_count ? WGSL_HAS_OVERRIDE_SIZE
                   : type->count == 0   ? WGSL_HAS_RUNTIME_SIZE
                                        : 0;
    if (type->kind == WGSL_TYPE_ARRAY)
        return size;
    if (type->kind == WGSL_TYPE_BUFFER)
        return size | WGSL_HAS_OPAQUE;
    if (type->kind == WGSL_TYPE_ATOMIC)
        return WGSL_HAS_ATOMIC;
    return wgsl_is_device_pointer(type) ? 0 : WGSL_HAS_OPAQUE;
}

static wgsl_type **find_slot(wgsl_program *program, const wgsl_type *model) {
    uint8_t small[] = {model->kind,   model->scalar,  model->rows,  model->space,
                       model->access, model->variant, model->format};
    /* An override's name always gives the same expression, and any other count its own. */
    uint64_t key[3] = {0, model->count, (uintptr_t)model->override_count};
    memcpy(key, small, sizeof small);
    if (model->element)
        key[1] |= (uint64_t)model->element->id << 32;
    size_t key_size = model->override_count ? sizeof key : sizeof key - sizeof key[2];
    return (wgsl_type **)gb_map_slot(program->arena, &program->types_by_key, key, key_size);
}

wgsl_type *gb_wgsl_type(wgsl_program *program, const wgsl_type *model) {
    wgsl_type **slot = find_slot(program, model);
    wgsl_type *type = *slot;
    if (!type) {
        type = *slot = add_type(program, model);
        type->traits = own_traits(type);
        if (type->element) {
            type->name_depth = one_deeper(program, type->element->name_depth, type->span);
            type->scalar = type->element->scalar;
            type->pending = true;
        }
    }
    gb_wgsl_settle(program, type);
    return type;
}

wgsl_type *gb_wgsl_result_type(wgsl_program *program, bool of_frexp, wgsl_type *fraction) {
    wgsl_type model = {WGSL_TYPE_STRUCT, fraction->scalar, fraction->rows, .variant = of_frexp};
    wgsl_type **slot = find_slot(program, &model);
    if (*slot)
        return *slot;
    wgsl_type *type = *slot = add_type(program, &model);
    bool abstract = wgsl_is_abstract(fraction->scalar);
    static const char *const sizes[] = {"", "", "vec2_", "vec3_", "vec4_"};
    type->name = gb_format(program->arena, "__%s_result_%s%s", of_frexp ? "frexp" : "modf",
                           sizes[fraction->rows],
                           abstract ? "abstract" : gb_wgsl_scalar_name(fraction->scalar));
    const char *second = of_frexp ? "exp" : "whole";
    wgsl_scalar exponent = abstract ? WGSL_ABSTRACT_INT : WGSL_I32;
    type->count = 2;
    type->members = GB_NEW_ARRAY(program->arena, wgsl_member, 2);
    type->members[0] = (wgsl_member){gb_wgsl_intern(program, "fract", strlen("fract")), fraction};
    type->members[1].name = gb_wgsl_intern(program, second, strlen(second));
    type->members[1].type =
        of_frexp ? gb_wgsl_numeric_type(program, exponent, 1, fraction->rows) : fraction;
    gb_wgsl_embed(program, type, fraction, type->span);
    return type;
}

wgsl_type *gb_wgsl_with_scalar(wgsl_program *program, wgsl_type *type, wgsl_scalar scalar) {
    if (type->kind == WGSL_TYPE_STRUCT)
        return gb_wgsl_result_type(program, type->variant,
                                   gb_wgsl_numeric_type(program, scalar, 1, type->rows));
    if (type->kind != WGSL_TYPE_ARRAY)
        return gb_wgsl_numeric_type(program, scalar, type->columns, type->rows);
    wgsl_type *element = gb_wgsl_with_scalar(program, type->element, scalar);
    return gb_wgsl_type(program, &(wgsl_type){WGSL_TYPE_ARRAY, .count = type->count,
                                              .element = element, .span = type->span});
}

bool gb_wgsl_converts(wgsl_program *program, wgsl_type *from, const wgsl_type *to) {
    if (from == to)
        return true;
    return from->traits & WGSL_HAS_ABSTRACT && wgsl_conversions(from->scalar) >> to->scalar & 1 &&
           gb_wgsl_with_scalar(program, from, to->scalar) == to;
}

int gb_wgsl_find_member(wgsl_program *program, wgsl_type *type, const wgsl_name *name) {
    enum {
        FEW_MEMBERS = 32
    };
    if (type->count <= FEW_MEMBERS) {
        for (uint32_t i = 0; i < type->count; i++) {
            if (type->members[i].name == name)
                return (int)i;
        }
        return -1;
    }
    gb_map *map = &type->members_by_name;
    for (size_t i = map->count; i < type->count; i++)
        *gb_map_slot(program->arena, map, &type->members[i].name, sizeof name) = &type->members[i];
    const wgsl_member *member = gb_map_get(map, &name, sizeof name);
    return member ? (int)(member - type->members) : -1;
}
