/* Structs, classes and unions. */
#include <dwarf.h>
#include <grebe/layout.h>
#include <string.h>

#include "dwarf/types.h"

/* Base classes are laid out again wherever they appear, which could otherwise go on for ever. */
enum {
    MAX_FIELDS = 1 << 22
};

/* The fields of one struct, with those of its bases and its anonymous members. */
typedef struct record {
    converter *job;
    const char *name;
    const grebe_type *shader;
    uint64_t size;
} record;

typedef struct field_list {
    grebe_member *fields;
    size_t count;
} field_list;

static void append(const record *outer, field_list *list, grebe_member field) {
    list->fields = pool_grow(outer->job->memory, list->fields, list->count, sizeof field);
    list->fields[list->count++] = field;
}

static const grebe_member *member_at(const grebe_type *shader, uint64_t offset) {
    if (!shader || shader->member_count == 0)
        return NULL;
    const grebe_member *member = shader->members;
    for (size_t count = shader->member_count; count > 1; count -= count / 2)
        member += member[count / 2].offset <= offset ? count / 2 : 0;
    return member->offset <= offset ? member : NULL;
}

/* Returns the outermost part of the shader's type that a host field could stand for. */
static const grebe_type *counterpart(const record *outer, uint64_t offset, Dwarf_Die *type) {
    const char *name = dwarf_diename(type);
    uint64_t size = size_of(type);
    bool is_array = dwarf_tag(type) == DW_TAG_array_type;
    const grebe_type *shader = outer->shader;
    while (shader && (shader->kind == GREBE_TYPE_STRUCT || shader->kind == GREBE_TYPE_ARRAY)) {
        bool fits = !shader->runtime_sized && shader->size <= size;
        if (shader->kind == GREBE_TYPE_ARRAY) {
            if (offset == 0 && (is_array || fits))
                break;
            offset %= shader->stride;
            shader = shader->element;
            continue;
        }
        bool fills_outer = size == outer->size && shader->member_count > 1;
        bool is_namesake = name && strcmp(name, shader->name) == 0;
        if (offset == 0 && is_record(type) && (fits || is_namesake) &&
            (shader != outer->shader || fills_outer))
            break;
        const grebe_member *member = member_at(shader, offset);
        offset -= member ? member->offset : 0;
        shader = member ? member->layout : NULL;
    }
    return shader;
}

static bool read_offset(Dwarf_Die *member, uint64_t *offset) {
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    *offset = 0;
    if (!dwarf_attr(member, DW_AT_data_member_location, &attribute))
        return true;
    if (dwarf_getlocation(&attribute, &steps, &count) != 0 || count != 1 ||
        steps->atom != DW_OP_plus_uconst)
        return false;
    *offset = steps->number;
    return true;
}

/* Compilers leave out a class's definition where another unit is sure to have it. */
static bool complete_type(converter *job, Dwarf_Die *type) {
    if (!is_record(type) || !dwarf_hasattr(type, DW_AT_declaration))
        return true;
    const char *name = dwarf_diename(type);
    return give_up(job, pool_format(job->memory,
                                    "is a %s, which the debug information only declares; compile "
                                    "with -fstandalone-debug (clang) or -femit-class-debug-always "
                                    "(gcc)",
                                    name ? name : "struct"));
}

static bool gather(const record *outer, Dwarf_Die *type, uint64_t start, field_list *list);

static bool gather_field(const record *outer, Dwarf_Die *member, uint64_t start, field_list *list) {
    converter *job = outer->job;
    const char *name = dwarf_tag(member) == DW_TAG_member ? dwarf_diename(member) : NULL;
    const char *field = pool_format(job->memory, "%s.%s", outer->name, name ? name : "(unnamed)");
    job->field = field;
    Dwarf_Die type;
    uint64_t offset;
    if (++job->field_count > MAX_FIELDS || job->depth >= GREBE_MAX_NESTING)
        return give_up(job, "is in a struct that is too large or nested too deeply");
    if (dwarf_hasattr(member, DW_AT_bit_size))
        return !name || grebe_is_padding_name(name) ||
               give_up(job, "is a bit-field, which no shader has; use a whole integer and masks");
    if (dwarf_hasattr(member, DW_AT_artificial) || !read_offset(member, &offset))
        return give_up(job, "is there for virtual functions or bases; use a plain struct");
    if (!type_of(member, &type))
        return give_up(job, "has a type that the debug information does not describe");
    if (!complete_type(job, &type))
        return false;
    offset += start;
    if (!name) {
        job->depth++;
        bool gathered = gather(outer, &type, offset, list);
        job->depth--;
        return gathered;
    }

    job->typedef_name = typedef_name_of(member);
    const host_type *made = convert_type(job, &type, counterpart(outer, offset, &type));
    if (!made)
        return false;
    bool is_padding = grebe_is_padding_name(name);
    if (made->is_bool && !is_padding)
        add_note(job,
                 "'%s' holds a bool, which is one byte and is shown as u8; use a 32-bit integer",
                 field);
    if (made->layout.kind != GREBE_TYPE_STRUCT || made->layout.member_count > 0)
        append(outer, list,
               (grebe_member){.name = pool_format(job->memory, "%s", name),
                              .layout = &made->layout,
                              .offset = offset,
                              .size = made->layout.size,
                              .padding = is_padding});
    return true;
}

/* Prefers the view of a union that has the shader's name, then its size, then the most bytes. */
static uint64_t merit(const record *outer, const field_list *view) {
    const grebe_member *first = &view->fields[0];
    const grebe_member *last = &view->fields[view->count - 1];
    const grebe_member *member = member_at(outer->shader, first->offset);
    const grebe_type *shader = member ? member->layout : outer->shader;
    uint64_t size = last->offset + last->size - first->offset;
    bool has_name = member && strcmp(member->name, first->name) == 0;
    bool has_size = !member && shader && shader->size == size;
    return (uint64_t)has_name << 63 | (uint64_t)has_size << 62 | size;
}

/* Any one view of a union stands for it, provided that all hold the same kind of scalar. */
static bool choose_view(const record *outer, field_list *chosen, const field_list *view) {
    if (view->count == 0 || (view->count == 1 && view->fields[0].padding))
        return true;
    if (chosen->count > 0) {
        grebe_type views[] = {{.members = chosen->fields, .member_count = chosen->count},
                              {.members = view->fields, .member_count = view->count}};
        grebe_scalar scalar = keep_type(outer->job, views[0])->only_scalar;
        if (scalar == GREBE_SCALAR_NONE || scalar != keep_type(outer->job, views[1])->only_scalar)
            return give_up(outer->job,
                           "is in a union of different types, so what its bytes hold is "
                           "not known");
    }
    if (chosen->count == 0 || merit(outer, view) > merit(outer, chosen))
        *chosen = *view;
    return true;
}

static bool gather(const record *outer, Dwarf_Die *type, uint64_t start, field_list *list) {
    bool is_union = dwarf_tag(type) == DW_TAG_union_type;
    field_list chosen = {0};
    Dwarf_Die child;
    for (int end = dwarf_child(type, &child); !end; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_variant_part)
            return give_up(outer->job, "is an enum with data, which no shader has");
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            dwarf_hasattr(&child, DW_AT_declaration))
            continue;
        field_list view = {0};
        if (!gather_field(outer, &child, start, is_union ? &view : list) ||
            !choose_view(outer, &chosen, &view))
            return false;
    }
    for (size_t i = 0; i < chosen.count; i++)
        append(outer, list, chosen.fields[i]);
    return true;
}

/* Grebe's own types, and the half of Rust's `half` crate, cannot be told from their fields. */
static const host_type *known_by_name(const record *outer) {
    static const char prefix[] = "grebe_";
    const char *name = outer->name;
    if (strcmp(name, "grebe_half") == 0)
        name = "f16";
    else if (strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    else if (strcmp(name, "f16") != 0)
        return NULL;
    grebe_type layout;
    bool is_known = grebe_basic_type(name, &layout) && layout.size == outer->size;
    return is_known ? keep_type(outer->job, layout) : NULL;
}

/* So that two columns of four are not taken for four columns of two. */
static const host_type *as_matrix(const record *outer, const host_type *type) {
    const grebe_type *array = type ? &type->layout : NULL;
    if (!array || !outer->shader || outer->shader->kind != GREBE_TYPE_MATRIX ||
        outer->shader->row_major || array->kind != GREBE_TYPE_ARRAY ||
        array->element->kind != GREBE_TYPE_VECTOR || array->count < 2 || array->count > 4)
        return type;
    /* Columns of four are how C libraries pad columns of three. */
    if (outer->shader->rows == 3 && array->element->rows == 4)
        return type;
    grebe_type matrix = *array->element;
    matrix.kind = GREBE_TYPE_MATRIX;
    matrix.columns = (uint32_t)array->count;
    matrix.stride = array->stride;
    matrix.size = array->size;
    return keep_type(outer->job, matrix);
}

/* Returns the distance between fields that are alike and evenly spaced from byte 0, or else 0. */
static uint64_t even_stride(const field_list *list) {
    uint64_t stride = list->count > 1 ? list->fields[1].offset : 0;
    for (size_t i = 0; i < list->count; i++) {
        const grebe_member *field = &list->fields[i];
        if (field->offset != i * stride || field->padding ||
            field->layout->kind == GREBE_TYPE_POINTER || field->layout->kind == GREBE_TYPE_STRUCT ||
            host_of(field->layout)->fingerprint != host_of(list->fields[0].layout)->fingerprint)
            return 0;
    }
    return stride;
}

/* Returns what a struct stands for where the shader has no struct like it, or null. */
static const host_type *see_through(const record *outer, const field_list *list) {
    if (list->count == 0)
        return NULL;
    const grebe_member *first = &list->fields[0];
    bool faces_struct = outer->shader && outer->shader->kind == GREBE_TYPE_STRUCT;
    if (list->count == 1 && first->offset == 0 && !first->padding) {
        bool wraps_struct = first->layout->kind == GREBE_TYPE_STRUCT;
        if (!faces_struct || (wraps_struct && outer->shader->member_count > 1))
            return as_matrix(outer, host_of(first->layout));
    }
    uint64_t stride = even_stride(list);
    if (faces_struct || stride == 0 || stride * list->count > outer->size)
        return NULL;
    return as_matrix(outer, sequence_of(outer->job, host_of(first->layout), list->count, stride));
}

static const host_type *make_struct(const record *outer, const field_list *list) {
    const grebe_member *last = list->count ? &list->fields[list->count - 1] : NULL;
    bool has_tail = last && last->layout->runtime_sized;
    return keep_type(outer->job,
                     (grebe_type){.kind = GREBE_TYPE_STRUCT,
                                  .size = has_tail ? last->offset + last->size : outer->size,
                                  .runtime_sized = has_tail,
                                  .name = outer->name,
                                  .members = list->fields,
                                  .member_count = list->count,
                                  .complete = true});
}

const host_type *convert_record(converter *job, Dwarf_Die *type, const grebe_type *shader,
                                bool keep_struct) {
    const host_type **known =
        keep_struct ? &(const host_type *){NULL} : recall(job, type->addr, shader);
    if (*known || !complete_type(job, type))
        return *known;
    const char *name = dwarf_diename(type) ? dwarf_diename(type) : job->typedef_name;
    record outer = {job, pool_format(job->memory, "%s", name ? name : job->field), shader,
                    size_of(type)};
    if (!keep_struct && (*known = known_by_name(&outer)))
        return *known;
    field_list list = {0};
    if (!gather(&outer, type, 0, &list))
        return NULL;
    *known = keep_struct ? NULL : see_through(&outer, &list);
    if (!*known)
        *known = make_struct(&outer, &list);
    return *known;
}
