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
    type->scalar_count = columns * rows;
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
    uint64_t copies = whole->kind == WGSL_TYPE_ARRAY ? whole->count : 1;
    uint64_t scalars = whole->scalar_count + copies * GB_MAX(part->scalar_count, 1);
    whole->scalar_count = (uint32_t)GB_MIN(scalars, WGSL_MAX_SCALARS + 1);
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
        gb_wgsl_check_pointee(program, type);
}

static uint8_t own_traits(const wgsl_type *type) {
    uint8_t size = type->override_count ? WGSL_HAS_OVERRIDE_SIZE
                   : type->count == 0   ? WGSL_HAS_RUNTIME_SIZE
                                        : 0;
    if (type->kind == WGSL_TYPE_ARRAY)
        return size | WGSL_HAS_ARRAY;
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

wgsl_type *gb_wgsl_reference_type(wgsl_program *program, wgsl_space space, wgsl_access access,
                                  wgsl_type *element) {
    wgsl_type **link = &element->references;
    while (*link && ((*link)->space != space || (*link)->access != access))
        link = &(*link)->references;
    if (!*link)
        *link = add_type(program, &(wgsl_type){WGSL_TYPE_REFERENCE, .space = (uint8_t)space,
                                               .access = (uint8_t)access, .element = element,
                                               .traits = WGSL_HAS_OPAQUE});
    return *link;
}

wgsl_type *gb_wgsl_pointer_type(wgsl_program *program, const wgsl_type *view, wgsl_type *element,
                                wgsl_span span) {
    return gb_wgsl_type(program,
                        &(wgsl_type){WGSL_TYPE_POINTER, .space = view->space,
                                     .access = view->access, .element = element, .span = span});
}

static void add_member(wgsl_program *program, wgsl_type *whole, const char *name, wgsl_type *type) {
    whole->members[whole->count++] =
        (wgsl_member){gb_wgsl_intern(program, name, strlen(name)), type};
    gb_wgsl_embed(program, whole, type, whole->span);
}

wgsl_type *gb_wgsl_result_type(wgsl_program *program, wgsl_builtin builtin, wgsl_type *first) {
    static const char *const sizes[] = {"", "", "vec2_", "vec3_", "vec4_"};
    wgsl_type model = {WGSL_TYPE_STRUCT, first->scalar, first->rows, .variant = (uint8_t)builtin};
    wgsl_type **slot = find_slot(program, &model);
    if (*slot)
        return *slot;
    wgsl_type *type = *slot = add_type(program, &model);
    type->traits = WGSL_HAS_RESULT;
    bool abstract = wgsl_is_abstract(first->scalar);
    bool exchanges = builtin == WGSL_BUILTIN_ATOMIC_COMPARE_EXCHANGE_WEAK;
    type->name =
        gb_format(program->arena, "__%s_result_%s%s",
                  exchanges ? "atomic_compare_exchange" : gb_wgsl_builtin_names[builtin],
                  sizes[first->rows], abstract ? "abstract" : gb_wgsl_scalar_name(first->scalar));
    type->members = GB_NEW_ARRAY(program->arena, wgsl_member, 2);
    add_member(program, type, exchanges ? "old_value" : "fract", first);
    if (exchanges)
        add_member(program, type, "exchanged", wgsl_scalar_type(program, WGSL_BOOL));
    else if (builtin == WGSL_BUILTIN_MODF)
        add_member(program, type, "whole", first);
    else
        add_member(
            program, type, "exp",
            gb_wgsl_numeric_type(program, abstract ? WGSL_ABSTRACT_INT : WGSL_I32, 1, first->rows));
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
