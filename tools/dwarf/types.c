/* Scalars and arrays. */
#include "dwarf/types.h"

#include <dwarf.h>
#include <grebe/layout.h>
#include <string.h>

enum {
    MAX_DIMENSIONS = 32
};

const host_type *give_up(converter *job, const char *problem) {
    job->problem = pool_format(job->memory, "'%s' %s", job->field, problem);
    return NULL;
}

const host_type **recall(converter *job, const void *first, const void *second) {
    const void *key[] = {first, second};
    json_t *place = json_object_getn(job->known, (const char *)key, sizeof key);
    if (!place) {
        place = must_have(json_integer((intptr_t)NEW(job->memory, const host_type *, 1)));
        if (json_object_setn_new_nocheck(job->known, (const char *)key, sizeof key, place) != 0)
            must_have(NULL);
    }
    return (const host_type **)(intptr_t)json_integer_value(place);
}

void add_note(converter *job, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *note = pool_format_list(job->memory, format, values);
    va_end(values);
    if (json_object_get(job->known, note))
        return;
    json_object_set_new_nocheck(job->known, note, json_null());
    object_struct *result = job->result;
    result->notes = pool_grow(job->memory, result->notes, result->note_count, sizeof note);
    result->notes[result->note_count++] = note;
}

static void mix(uint64_t *hash, uint64_t value) {
    *hash = (*hash ^ value) * 0x9e3779b97f4a7c15;
    *hash ^= *hash >> 32;
}

const host_type *keep_type(converter *job, grebe_type layout) {
    host_type *type = NEW(job->memory, host_type, 1);
    *type = (host_type){layout, layout.scalar};
    const uint64_t facts[] = {layout.kind, layout.size, layout.scalar, layout.rows, layout.stride};
    for (size_t i = 0; i < COUNT(facts); i++)
        mix(&type->fingerprint, facts[i]);
    if (layout.kind == GREBE_TYPE_ARRAY) {
        type->only_scalar = host_of(layout.element)->only_scalar;
        type->is_bool = host_of(layout.element)->is_bool;
        mix(&type->fingerprint, host_of(layout.element)->fingerprint);
    }
    for (size_t i = 0; i < layout.member_count; i++) {
        const grebe_member *member = &layout.members[i];
        const host_type *part = host_of(member->layout);
        bool is_alike = i == 0 || part->only_scalar == type->only_scalar;
        type->only_scalar = is_alike ? part->only_scalar : GREBE_SCALAR_NONE;
        mix(&type->fingerprint, member->offset);
        mix(&type->fingerprint, part->fingerprint);
        for (const char *letter = member->name; *letter; letter++)
            mix(&type->fingerprint, (unsigned char)*letter);
    }
    return type;
}

const host_type *array_of(converter *job, const host_type *element, uint64_t count,
                          uint64_t stride) {
    if (stride != 0 && count > INT64_MAX / stride)
        return give_up(job, "is too large");
    return keep_type(job, (grebe_type){.kind = GREBE_TYPE_ARRAY,
                                       .size = count * stride,
                                       .runtime_sized = count == 0,
                                       .element = &element->layout,
                                       .count = count,
                                       .stride = stride});
}

const host_type *sequence_of(converter *job, const host_type *element, uint64_t count,
                             uint64_t stride) {
    grebe_type vector = element->layout;
    if (vector.kind != GREBE_TYPE_SCALAR || count < 2 || count > 4 || stride != vector.size)
        return array_of(job, element, count, stride);
    vector.kind = GREBE_TYPE_VECTOR;
    vector.rows = (uint32_t)count;
    vector.size *= count;
    return keep_type(job, vector);
}

uint64_t size_of(Dwarf_Die *type) {
    Dwarf_Word size;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

static bool read_number(Dwarf_Die *entry, unsigned name, Dwarf_Word *number) {
    Dwarf_Attribute attribute;
    return dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), number) == 0;
}

static grebe_scalar scalar_for(Dwarf_Word encoding, uint64_t size) {
    static const grebe_scalar by_size[][3] = {
        [1] = {GREBE_SCALAR_U8, GREBE_SCALAR_I8, GREBE_SCALAR_NONE},
        [2] = {GREBE_SCALAR_U16, GREBE_SCALAR_I16, GREBE_SCALAR_F16},
        [4] = {GREBE_SCALAR_U32, GREBE_SCALAR_I32, GREBE_SCALAR_F32},
        [8] = {GREBE_SCALAR_U64, GREBE_SCALAR_I64, GREBE_SCALAR_F64},
    };
    if (size >= COUNT(by_size))
        return GREBE_SCALAR_NONE;
    switch (encoding) {
    case DW_ATE_boolean:
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        return by_size[size][0];
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return by_size[size][1];
    case DW_ATE_float:
        return by_size[size][2];
    default:
        return GREBE_SCALAR_NONE;
    }
}

static const host_type *convert_scalar(converter *job, Dwarf_Die *type, const grebe_type *shader) {
    const char *name = dwarf_diename(type);
    Dwarf_Word encoding = DW_ATE_unsigned;
    read_number(type, DW_AT_encoding, &encoding);
    uint64_t size = size_of(type);
    grebe_scalar scalar = scalar_for(encoding, size);
    if (scalar == GREBE_SCALAR_NONE || (name && strcmp(name, "__bf16") == 0))
        return give_up(job, pool_format(job->memory, "is a %s, which no shader has",
                                        name ? name : "kind of number"));

    bool is_pointer = scalar == GREBE_SCALAR_U64 && shader && shader->kind == GREBE_TYPE_POINTER;
    host_type *made = NEW(job->memory, host_type, 1);
    *made =
        *keep_type(job, (grebe_type){.kind = is_pointer ? GREBE_TYPE_POINTER : GREBE_TYPE_SCALAR,
                                     .size = size,
                                     .scalar = is_pointer ? GREBE_SCALAR_NONE : scalar});
    made->only_scalar = scalar;
    made->is_bool = encoding == DW_ATE_boolean;
    if (is_pointer) {
        job->pointers =
            pool_grow(job->memory, job->pointers, job->pointer_count, sizeof(open_pointer));
        job->pointers[job->pointer_count++] = (open_pointer){&made->layout, shader->element};
    }
    return made;
}

/* Returns 0 for a flexible array member. */
static uint64_t dimension_count(Dwarf_Die *range) {
    Dwarf_Word count = 0;
    if (!read_number(range, DW_AT_count, &count) && read_number(range, DW_AT_upper_bound, &count))
        count++;
    return count == UINT64_MAX ? 0 : count;
}

/* A flat array of addresses may stand for an array of arrays of pointers. */
static const grebe_type *shader_element(const grebe_type *shader, size_t dimensions,
                                        uint64_t size) {
    for (size_t i = 0; shader && shader->kind == GREBE_TYPE_ARRAY; i++) {
        if (i >= dimensions && shader->size <= size)
            break;
        shader = shader->element;
    }
    return shader;
}

static const host_type *convert_array(converter *job, Dwarf_Die *type, const grebe_type *shader) {
    uint64_t counts[MAX_DIMENSIONS];
    size_t dimensions = 0;
    Dwarf_Die range;
    for (int end = dwarf_child(type, &range); !end; end = dwarf_siblingof(&range, &range)) {
        if (dimensions == MAX_DIMENSIONS)
            return give_up(job, "has too many dimensions");
        counts[dimensions++] = dimension_count(&range);
    }
    Dwarf_Die element;
    if (dimensions == 0 || !type_of(type, &element))
        return give_up(job, "is an array that the debug information does not describe");

    /* An array's own typedef does not name its element. */
    job->typedef_name = typedef_name_of(type);
    uint64_t stride = size_of(&element);
    const host_type *made = convert_type(job, &element, shader_element(shader, dimensions, stride));
    if (made && dwarf_hasattr(type, DW_AT_GNU_vector))
        return sequence_of(job, made, counts[0], stride);
    while (made && dimensions > 0) {
        uint64_t count = counts[--dimensions];
        made = array_of(job, made, count, stride ? stride : made->layout.size);
        stride = 0;
    }
    return made;
}

static const host_type *convert_by_tag(converter *job, Dwarf_Die *type, const grebe_type *shader) {
    Dwarf_Die underlying;
    switch (dwarf_tag(type)) {
    case DW_TAG_base_type:
        return convert_scalar(job, type, shader);
    case DW_TAG_enumeration_type:
        return convert_scalar(job, type_of(type, &underlying) ? &underlying : type, NULL);
    case DW_TAG_array_type:
        return convert_array(job, type, shader);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
        return give_up(job,
                       "is a host pointer, which a GPU cannot follow; store a grebe_address, or "
                       "another unsigned 64-bit integer");
    default:
        return is_record(type) ? convert_record(job, type, shader, false)
                               : give_up(job, "has a type that no shader has");
    }
}

const host_type *convert_type(converter *job, Dwarf_Die *type, const grebe_type *shader) {
    if (job->depth >= GREBE_MAX_NESTING)
        return give_up(job, "is nested too deeply");
    job->depth++;
    const host_type *made = convert_by_tag(job, type, shader);
    job->depth--;
    return made;
}
