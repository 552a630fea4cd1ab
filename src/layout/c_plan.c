#include "layout/c_plan.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "layout/c_names.h"
#include "layout/host.h"
#include "layout/types.h"

/* As much as today's processors address, and less than compilers refuse. */
#define MAX_C_SIZE ((uint64_t)1 << 47)

typedef struct planner {
    gb_arena *arena;
    gb_c_names names;
    gb_map struct_of_type, wrapper_of_type, struct_of_identity;
    gb_c_plan waiting, planned;
    const gb_c_struct *owner; /* of the struct whose fields are being planned */
    unsigned depth;
} planner;

static gb_c_struct *add_struct(planner *p, const grebe_type *source, const char *name) {
    gb_c_struct *made = GB_NEW(p->arena, gb_c_struct);
    *made = (gb_c_struct){.name = name, .source = source, .owner = made};
    GB_PUSH(p->arena, &p->waiting, made);
    return made;
}

static gb_c_struct *struct_for(planner *p, const grebe_type *type) {
    void **slot = gb_map_slot(p->arena, &p->struct_of_type, &type, sizeof type);
    if (!*slot)
        *slot = add_struct(p, type, gb_c_type_name(&p->names, type->name ? type->name : ""));
    return *slot;
}

static const char *identity_of(gb_arena *arena, const grebe_type *type) {
    return gb_format(arena, "%s\n%s", gb_name_or_blank(type->module), gb_name_or_blank(type->name));
}

static const char *declaration_of(gb_arena *arena, const grebe_type *type) {
    gb_text text = {.arena = arena};
    gb_text_format(&text, "%" PRIu64 " %d", type->size, type->complete);
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *member = &type->members[i];
        const grebe_type *held = member->layout;
        for (int depth = 0; held->element && depth < GREBE_MAX_NESTING; depth++)
            held = held->element;
        gb_text_format(&text, "\n%s %" PRIu64 " %" PRIu64 " %s %s", gb_name_or_blank(member->name),
                       member->offset, member->layout->size, gb_type_name(arena, member->layout),
                       gb_name_or_blank(held->module));
    }
    return gb_text_string(&text);
}

/* Gives a struct that an earlier reflection has too the same C struct. If the two disagree on any
 * struct, they share none, because the others may hold that one. */
static void declare_structs(planner *p, const grebe_reflection *reflection) {
    size_t count = reflection->struct_count;
    const char **identities = GB_NEW_ARRAY(p->arena, const char *, count);
    gb_c_struct **earlier = GB_NEW_ARRAY(p->arena, gb_c_struct *, count);
    bool agrees = true;
    for (size_t i = 0; i < count; i++) {
        identities[i] = identity_of(p->arena, reflection->structs[i]);
        earlier[i] = gb_map_get(&p->struct_of_identity, identities[i], strlen(identities[i]));
        agrees &= !earlier[i] || strcmp(declaration_of(p->arena, earlier[i]->source),
                                        declaration_of(p->arena, reflection->structs[i])) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        const grebe_type *type = reflection->structs[i];
        if (agrees && earlier[i])
            *gb_map_slot(p->arena, &p->struct_of_type, &type, sizeof type) = earlier[i];
        gb_c_struct *mirror = struct_for(p, type);
        if (agrees)
            *gb_map_slot(p->arena, &p->struct_of_identity, identities[i], strlen(identities[i])) =
                mirror;
    }
}

/* A struct of `size` bytes with `type` as its one member. Structs share no wrappers, so that each
 * is written the same in every header that has it. */
static gb_c_struct *wrapper_for(planner *p, const grebe_type *type, uint64_t size,
                                const char *use) {
    uint64_t key[] = {(uintptr_t)type, size, (uintptr_t)p->owner};
    void **slot = gb_map_slot(p->arena, &p->wrapper_of_type, key, sizeof key);
    if (*slot)
        return *slot;
    grebe_member *value = GB_NEW(p->arena, grebe_member);
    *value = (grebe_member){.name = "value", .layout = type, .size = type->size};
    grebe_type source = gb_struct_type(NULL, NULL);
    source.size = size;
    source.members = value;
    source.member_count = 1;
    const char *name = gb_c_derived_type_name(&p->names, gb_format(p->arena, "%.200s_item", use));
    gb_c_struct *wrapper = add_struct(p, gb_keep_type(p->arena, source), name);
    wrapper->is_wrapper = true;
    wrapper->owner = p->owner;
    return *slot = wrapper;
}

static void plan_struct(planner *p, gb_c_struct *mirror);

/* Each of these returns a type with no name if C cannot mirror the shader's. */
static gb_c_type held_struct(planner *p, gb_c_struct *mirror) {
    plan_struct(p, mirror);
    if (mirror->problem || !mirror->alignment)
        return (gb_c_type){0};
    return (gb_c_type){.name = mirror->name, .is_struct = true, .alignment = mirror->alignment};
}

static gb_c_type repeated(gb_c_type type, uint64_t count) {
    memmove(type.counts + 1, type.counts, type.dimensions * sizeof *type.counts);
    type.counts[0] = count;
    type.dimensions++;
    return type;
}

/* `count` scalars in a row, as a vector if vectors.h has one. */
static gb_c_type scalar_run(planner *p, grebe_scalar scalar, uint64_t count) {
    const gb_scalar_facts *facts = &gb_scalars[scalar];
    gb_c_type type = {.name = facts->c_name, .alignment = facts->size};
    if (count > 1 && (!facts->suffix || count > 4))
        return repeated(type, count);
    if (count > 1)
        type.name = gb_format(p->arena, "grebe_vec%u%c", (unsigned)count, facts->suffix);
    return type;
}

static gb_c_type matrix_type(planner *p, const grebe_type *matrix) {
    const gb_scalar_facts *facts = &gb_scalars[matrix->scalar];
    uint32_t vectors = gb_matrix_vectors(matrix), components = gb_matrix_components(matrix);
    if (matrix->stride % facts->size != 0 || matrix->stride < facts->size * components ||
        matrix->size != matrix->stride * vectors)
        return (gb_c_type){0};
    bool has_own_type =
        (facts->suffix == 'f' || facts->suffix == 'h') && !matrix->row_major &&
        matrix->stride == gb_matrix_type(matrix->scalar, vectors, components).stride;
    if (!has_own_type)
        return repeated(scalar_run(p, matrix->scalar, matrix->stride / facts->size), vectors);
    return (gb_c_type){
        .name = gb_format(p->arena, "grebe_mat%ux%u%c", vectors, components, facts->suffix),
        .alignment = facts->size};
}

static gb_c_type value_type(planner *p, const grebe_type *type, const char *use);

/* A type of `size` bytes that starts with `type`, and has at most `dimensions`. */
static gb_c_type padded_type(planner *p, const grebe_type *type, uint64_t size, unsigned dimensions,
                             const char *use) {
    if (size < type->size || type->runtime_sized)
        return (gb_c_type){0};
    bool as_vec4 = type->kind == GREBE_TYPE_VECTOR && type->rows == 3 && size == type->size / 3 * 4;
    if (as_vec4 || size == type->size) {
        gb_c_type plain = as_vec4 ? scalar_run(p, type->scalar, 4) : value_type(p, type, use);
        if (!plain.name || (plain.dimensions <= dimensions && (dimensions || !plain.pointer)))
            return plain;
    }
    return held_struct(p, wrapper_for(p, type, size, use));
}

static gb_c_type type_by_kind(planner *p, const grebe_type *type, const char *use) {
    switch (type->kind) {
    case GREBE_TYPE_SCALAR:
    case GREBE_TYPE_VECTOR:
        return scalar_run(p, type->scalar, type->kind == GREBE_TYPE_VECTOR ? type->rows : 1);
    case GREBE_TYPE_MATRIX:
        return matrix_type(p, type);
    case GREBE_TYPE_POINTER:
        return (gb_c_type){.name = "grebe_address", .alignment = GB_POINTER_SIZE, .pointer = type};
    case GREBE_TYPE_STRUCT:
        return held_struct(p, struct_for(p, type));
    case GREBE_TYPE_ARRAY:
        return repeated(padded_type(p, type->element, type->stride, GREBE_MAX_DIMENSIONS - 1, use),
                        type->count);
    default:
        return (gb_c_type){0};
    }
}

static gb_c_type value_type(planner *p, const grebe_type *type, const char *use) {
    if (++p->depth > GREBE_MAX_NESTING + 1)
        gb_throw(p->arena, GREBE_ERROR_LIMIT, "layout.too-deep",
                 "structs and arrays nest more than %d deep", GREBE_MAX_NESTING);
    gb_c_type result = type->runtime_sized ? (gb_c_type){0} : type_by_kind(p, type, use);
    p->depth--;
    return result;
}

static void pad_to(planner *p, gb_c_struct *mirror, uint64_t from, uint64_t to) {
    if (from < to)
        GB_PUSH(p->arena, &mirror->fields,
                (gb_c_field){.type = repeated(scalar_run(p, GREBE_SCALAR_U8, 1), to - from),
                             .offset = from});
}

static const char *use_of(planner *p, const gb_c_struct *mirror, const char *member) {
    return gb_format(p->arena, "%s_%s", mirror->name, member ? member : "");
}

/* The shader's own names are claimed first, so that none is lost to a made-up one. */
static void name_fields(planner *p, gb_c_struct *mirror) {
    gb_map scope = {0};
    size_t gaps = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < mirror->fields.count + (mirror->tail != NULL); i++) {
            gb_c_field *field =
                i < mirror->fields.count ? &mirror->fields.items[i] : &mirror->tail->field;
            const char *wanted = field->member && field->member->name ? field->member->name : "";
            if (field->name || (round == 0 && (!*wanted || !gb_is_plain_c_name(wanted))))
                continue;
            if (!field->member)
                wanted = gb_format(p->arena, "_pad%zu", gaps++);
            field->name = gb_c_member_name(&p->names, &scope, wanted);
        }
    }
}

static void name_tail(planner *p, const gb_c_struct *mirror) {
    gb_c_tail *tail = mirror->tail;
    const char *use = use_of(p, mirror, tail->field.name);
    tail->element_name = gb_c_derived_type_name(&p->names, gb_format(p->arena, "%s_element", use));
    tail->offset_name = gb_c_macro_name(&p->names, gb_format(p->arena, "%s_OFFSET", use));
    tail->stride_name = gb_c_macro_name(&p->names, gb_format(p->arena, "%s_STRIDE", use));
}

/* Returns why it cannot, or null. */
static const char *add_fields(planner *p, gb_c_struct *mirror) {
    size_t count;
    const grebe_member *members = gb_members_by_offset(p->arena, mirror->source, &count);
    uint64_t end = 0;
    for (const grebe_member *member = members; member < members + count; member++) {
        const grebe_type *type = member->layout;
        const char *use = use_of(p, mirror, member->name);
        bool is_tail = type->kind == GREBE_TYPE_ARRAY && type->runtime_sized;
        gb_c_field field = {.member = member, .offset = member->offset};
        field.type = is_tail ? padded_type(p, type->element, type->stride, 0, use)
                             : value_type(p, type, use);
        if (!field.type.name || member->offset < end || mirror->tail)
            return gb_format(p->arena, "C cannot mirror its member '%s'",
                             gb_name_or_blank(member->name));
        pad_to(p, mirror, end, member->offset);
        end = member->offset + type->size;
        if (is_tail)
            mirror->tail = gb_copy(p->arena, &(gb_c_tail){field}, sizeof(gb_c_tail));
        else
            GB_PUSH(p->arena, &mirror->fields, field);
        mirror->alignment = GB_MAX(mirror->alignment, field.type.alignment);
        mirror->packed |= member->offset % field.type.alignment != 0;
    }
    if (count == 0 || end > mirror->source->size)
        return count ? "its members run past its end" : "it has no members";
    if (!mirror->tail) {
        pad_to(p, mirror, end, mirror->source->size);
        mirror->packed |= mirror->source->size % mirror->alignment != 0;
    }
    return NULL;
}

static void plan_struct(planner *p, gb_c_struct *mirror) {
    const grebe_type *source = mirror->source;
    if (mirror->planned)
        return;
    mirror->planned = true;
    const gb_c_struct *outer = p->owner;
    p->owner = mirror->owner;
    if (!source->complete)
        mirror->problem = source->problem ? source->problem : "its layout is not known";
    else if (source->size > MAX_C_SIZE)
        mirror->problem = "it is too large for C";
    else
        mirror->problem = add_fields(p, mirror);
    p->owner = outer;
    if (mirror->packed)
        mirror->alignment = 1;
    if (!mirror->problem)
        name_fields(p, mirror);
    if (!mirror->problem && mirror->tail)
        name_tail(p, mirror);
    GB_PUSH(p->arena, &p->planned, mirror);
}

/* An array is pointed to by its element's name, and so is a struct that is only a tail. */
static const char *name_pointee(planner *p, const grebe_type *pointer, const char *use) {
    const grebe_type *type = pointer->element;
    if (!type)
        return NULL;
    if (type->kind == GREBE_TYPE_STRUCT && type->runtime_sized) {
        gb_c_struct *mirror = struct_for(p, type);
        plan_struct(p, mirror);
        if (mirror->problem || !mirror->tail)
            return NULL;
        return mirror->fields.count ? mirror->name : mirror->tail->field.type.name;
    }
    if (type->kind == GREBE_TYPE_ARRAY)
        return padded_type(p, type->element, type->stride, 0, use).name;
    return padded_type(p, type, type->size, 0, use).name;
}

static void name_pointees(planner *p, gb_c_struct *mirror) {
    p->owner = mirror->owner;
    for (size_t i = 0; !mirror->problem && i < mirror->fields.count; i++) {
        gb_c_field *field = &mirror->fields.items[i];
        if (field->type.pointer)
            field->pointee = name_pointee(p, field->type.pointer, use_of(p, mirror, field->name));
    }
}

gb_c_plan gb_plan_header(gb_arena *arena, const grebe_header_desc *desc) {
    planner p = {.arena = arena, .names = {arena, desc->prefix ? desc->prefix : ""}};
    for (size_t i = 0; i < desc->reflection_count; i++)
        declare_structs(&p, desc->reflections[i]);
    /* Pointees are named only between structs, when none that a cycle leads to is half planned. */
    for (size_t i = 0; i < p.waiting.count; i++) {
        plan_struct(&p, p.waiting.items[i]);
        name_pointees(&p, p.waiting.items[i]);
    }
    return p.planned;
}
