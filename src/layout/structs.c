/* Pairing one host struct's fields with one shader struct's members. The bytes decide whether they
 * differ; where they do, names decide how the rows say so. */
#include <inttypes.h>
#include <string.h>

#include "layout/compare.h"
#include "layout/host.h"

typedef struct pairing {
    gb_comparison *comparison;
    const grebe_type *host;
    const gb_members *fields, *members;
    bool check_names;
    gb_row *rows;     /* one for each member */
    bool *in_padding; /* for each of `fields->data` */
} pairing;

static bool same_name(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static const grebe_member *overlapping(const grebe_member *candidates, size_t candidate_count,
                                       uint64_t start, uint64_t end, size_t *count) {
    size_t first = gb_first_ending_after(candidates, candidate_count, start);
    size_t last = first;
    while (last < candidate_count && candidates[last].offset < end)
        last++;
    *count = last - first;
    return candidates + first;
}

static const grebe_member *all_fields_over(const pairing *p, const grebe_member *member,
                                           size_t *count) {
    return overlapping(p->fields->all, p->fields->count, member->offset, gb_end_of(member), count);
}

/* Rule 3 */
static gb_finding check_straddle(const pairing *p, const gb_row *row) {
    const grebe_member *first = row->fields, *last = &row->fields[row->field_count - 1];
    size_t index = (size_t)(row->member - p->members->all);
    const grebe_member *field = first, *other = NULL;
    if (index > 0 && first->offset < gb_end_of(row->member - 1))
        other = row->member - 1;
    if (!other && index + 1 < p->members->count && gb_end_of(last) > row->member[1].offset) {
        field = last;
        other = row->member + 1;
    }
    if (!other)
        return GB_AGREED;
    return gb_fault(p->comparison, GREBE_ROW_STRADDLE, "'%s' also covers '%s'",
                    gb_name_or_blank(field->name), gb_name_or_blank(other->name));
}

/* Rule 4. Matrices are compared as they are stored, so a row-major one is its transpose. */
static bool has_same_shape(const grebe_type *host, const grebe_type *shader) {
    if (host->kind == GREBE_TYPE_VECTOR)
        return shader->kind == GREBE_TYPE_VECTOR && host->rows == shader->rows;
    if (shader->kind == GREBE_TYPE_MATRIX)
        return gb_matrix_vectors(host) == gb_matrix_vectors(shader) &&
               gb_matrix_components(host) == gb_matrix_components(shader);
    return shader->kind == GREBE_TYPE_ARRAY && shader->element->kind == GREBE_TYPE_VECTOR &&
           shader->count == gb_matrix_vectors(host) &&
           shader->element->rows == gb_matrix_components(host);
}

/* The rest of rule 1. An f32 of 8 bytes is most likely a double, unless @size makes it so; a vec3
 * is often stored as four. */
static void require_fitting_size(const pairing *p, const grebe_member *field,
                                 const grebe_member *member) {
    const grebe_type *type = field->layout;
    bool is_padded_vec3 =
        type->kind == GREBE_TYPE_VECTOR && type->rows == 3 && field->size == type->size / 3 * 4;
    if (field->size == type->size || field->size == member->size || is_padded_vec3 ||
        type->runtime_sized || type->kind == GREBE_TYPE_UNKNOWN)
        return;
    gb_arena *arena = p->comparison->arena;
    gb_throw(arena, GREBE_ERROR_INVALID_SCHEMA, "schema.field-size",
             "host field '%s.%s' is %" PRIu64 " bytes, but its type, %s, takes %" PRIu64,
             gb_name_or_blank(p->host->name), gb_name_or_blank(field->name), field->size,
             gb_short_type_name(arena, type), type->size);
}

/* Whether one field is meant for the whole member, even if their sizes differ. */
static bool stands_for(const grebe_type *host, const grebe_type *shader) {
    if (shader->kind == GREBE_TYPE_STRUCT)
        return host->kind == GREBE_TYPE_STRUCT;
    if (host->kind != GREBE_TYPE_ARRAY || shader->kind != GREBE_TYPE_ARRAY)
        return host->size == shader->size;
    bool of_structs = gb_innermost_element(host)->kind == GREBE_TYPE_STRUCT &&
                      gb_innermost_element(shader)->kind == GREBE_TYPE_STRUCT;
    return host->size == shader->size || host->stride == shader->stride ||
           (of_structs && host->count == shader->count);
}

/* Makes a struct of the fields that subdivide a struct member, to pair with it in turn. */
static void link_subdivision(const pairing *p, gb_row *row) {
    gb_arena *arena = p->comparison->arena;
    uint64_t start = row->member->offset;
    grebe_type *part = gb_keep_type(arena, *p->host);
    const grebe_member *fields = all_fields_over(p, row->member, &part->member_count);
    grebe_member *moved = gb_copy(arena, fields, part->member_count * sizeof *fields);
    for (size_t i = 0; i < part->member_count; i++) {
        uint64_t before = moved[i].offset < start ? start - moved[i].offset : 0;
        moved[i].size -= before;
        moved[i].offset = moved[i].offset + before - start;
    }
    part->members = moved;
    part->size = row->member->layout->size;
    GB_PUSH(arena, &row->links, (gb_link){part, row->member->layout, {0}, true});
}

static gb_finding compare_member_bytes(const pairing *p, gb_row *row, bool spare) {
    const grebe_member *member = row->member;
    return gb_compare_bytes(p->comparison, row, p->host, member->offset, member->layout,
                            member->layout->size, spare);
}

/* Rules 2 and 4 to 8, for a member that some fields overlap. */
static gb_finding compare_contents(const pairing *p, gb_row *row) {
    const grebe_type *host = row->fields->layout, *shader = row->member->layout;
    bool one_to_one = row->field_count == 1 && row->fields->offset == row->member->offset;
    if (shader->runtime_sized && !one_to_one)
        return (gb_finding){GREBE_ROW_WRONG_TYPE, "a runtime-sized array takes one field"};
    if (!shader->runtime_sized && row->fields[row->field_count - 1].layout->runtime_sized)
        return (gb_finding){GREBE_ROW_WRONG_TYPE, "only the schema's is runtime-sized"};
    if (one_to_one) {
        bool has_shape = host->kind == GREBE_TYPE_VECTOR || host->kind == GREBE_TYPE_MATRIX;
        if (has_shape && host->size == shader->size && shader->kind != GREBE_TYPE_STRUCT &&
            !has_same_shape(host, shader))
            return (gb_finding){GREBE_ROW_WRONG_TYPE, NULL};
        if (shader->runtime_sized || stands_for(host, shader))
            return gb_compare_values(p->comparison, row, (gb_step){0}, host, shader);
    }
    if (shader->kind != GREBE_TYPE_STRUCT || row->fields->offset < row->member->offset)
        return compare_member_bytes(p, row, false);
    link_subdivision(p, row);
    return GB_AGREED;
}

static gb_finding check_name(const pairing *p, const gb_row *row) {
    const char *name = row->member->name;
    if (!name || !*name)
        return (gb_finding){GREBE_ROW_UNCHECKED, "the shader's names have been stripped"};
    if (row->field_count > 1)
        return gb_fault(p->comparison, GREBE_ROW_WRONG_NAME, "%zu fields for one member",
                        row->field_count);
    if (row->field_count == 0 || same_name(name, row->fields->name) ||
        (grebe_is_padding_name(name) && grebe_is_padding_name(row->fields->name)))
        return GB_AGREED;
    return (gb_finding){GREBE_ROW_WRONG_NAME, NULL};
}

static gb_finding compare_member(const pairing *p, gb_row *row) {
    const grebe_member *member = row->member;
    row->fields = overlapping(p->fields->data, p->fields->data_count, member->offset,
                              gb_end_of(member), &row->field_count);
    for (size_t i = 0; i < row->field_count; i++)
        require_fitting_size(p, &row->fields[i], member);
    size_t with_padding;
    all_fields_over(p, member, &with_padding);
    bool under_padding = with_padding > row->field_count;

    gb_finding finding = row->field_count ? check_straddle(p, row) : GB_AGREED;
    if (finding.status != GREBE_ROW_OK)
        return finding;
    if (under_padding && !member->layout->runtime_sized && grebe_is_padding_name(member->name))
        finding = compare_member_bytes(p, row, true);
    else if (row->field_count == 0 || (under_padding && member->layout->runtime_sized))
        finding = (gb_finding){GREBE_ROW_MISSING, under_padding ? "marked as padding" : NULL};
    else
        finding = compare_contents(p, row);
    if (gb_is_mismatch(finding.status) || !p->check_names)
        return finding;
    gb_finding name = check_name(p, row);
    return name.status == GREBE_ROW_OK ? finding : name;
}

/* Rule 5: notes the fields that have data from `start` to `end`, where no member is. */
static bool find_data_in_gap(const pairing *p, uint64_t start, uint64_t end) {
    size_t count;
    const grebe_member *fields =
        overlapping(p->fields->data, p->fields->data_count, start, end, &count);
    bool found = false;
    for (const grebe_member *field = fields; start < end && field < fields + count; field++) {
        uint64_t from = GB_MAX(start, field->offset);
        uint64_t size = GB_MIN(end, gb_end_of(field)) - from;
        if (!field->layout->runtime_sized &&
            gb_compare_bytes(p->comparison, NULL, field->layout, from - field->offset, NULL, size,
                             false)
                    .status == GREBE_ROW_OK)
            continue;
        p->in_padding[field - p->fields->data] = true;
        found = true;
    }
    return found;
}

static void index_names(gb_arena *arena, gb_map *names, const grebe_member *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = members[i].name;
        if (name && *name)
            *gb_map_slot(arena, names, name, strlen(name)) = gb_copy(arena, &i, sizeof i);
    }
}

static const size_t *index_of(const gb_map *names, const char *name) {
    return name ? gb_map_get(names, name, strlen(name)) : NULL;
}

/* Rewords the row of a member for which the host has a field of the same name. */
static void pair_with_namesake(const pairing *p, gb_row *row, const grebe_member *field) {
    gb_row paired = {.member = row->member, .fields = field, .field_count = 1};
    if (field->offset != row->member->offset) {
        paired.finding =
            gb_fault(p->comparison, GREBE_ROW_SHIFTED, "schema: %" PRIu64, field->offset);
        *row = paired;
    } else if (gb_innermost_element(field->layout)->kind == GREBE_TYPE_STRUCT &&
               (row->field_count > 1 || row->finding.status == GREBE_ROW_STRADDLE)) {
        /* A struct that has grown or shrunk runs into its neighbours. */
        paired.finding = gb_compare_values(p->comparison, &paired, (gb_step){0}, field->layout,
                                           row->member->layout);
        if (gb_is_mismatch(paired.finding.status))
            *row = paired;
    }
}

static void pair_by_name(const pairing *p) {
    gb_map fields = {0}, members = {0};
    index_names(p->comparison->arena, &fields, p->fields->data, p->fields->data_count);
    index_names(p->comparison->arena, &members, p->members->all, p->members->count);
    for (gb_row *row = p->rows; row < p->rows + p->members->count; row++) {
        const size_t *namesake = index_of(&fields, row->member->name);
        size_t claimed = 0;
        for (size_t i = 0; i < row->field_count; i++)
            claimed += index_of(&members, row->fields[i].name) != NULL;
        if (namesake)
            pair_with_namesake(p, row, &p->fields->data[*namesake]);
        else if (claimed != 0 && claimed == row->field_count)
            *row = (gb_row){.finding = {GREBE_ROW_MISSING, NULL}, .member = row->member};
    }
}

/* Puts the members' rows in the section, with one for each field that none of them shows. */
static void add_rows(const pairing *p, gb_section *section) {
    gb_arena *arena = p->comparison->arena;
    const grebe_member *fields = p->fields->data;
    gb_row *end = p->rows + p->members->count;
    bool *shown = GB_NEW_ARRAY(arena, bool, p->fields->data_count);
    for (gb_row *row = p->rows; row < end; row++) {
        for (size_t i = 0; i < row->field_count; i++) {
            size_t index = (size_t)(row->fields - fields) + i;
            shown[index] = true;
            if (p->in_padding[index] && !gb_is_mismatch(row->finding.status))
                row->finding =
                    gb_fault(p->comparison, GREBE_ROW_WRONG_SIZE, "'%s' reaches into padding",
                             gb_name_or_blank(fields[index].name));
        }
    }
    gb_row *row = p->rows;
    for (size_t i = 0; i < p->fields->data_count; i++) {
        for (; row < end && row->member->offset <= fields[i].offset; row++)
            GB_PUSH(arena, &section->rows, *row);
        if (!shown[i])
            GB_PUSH(arena, &section->rows, (gb_row){{GREBE_ROW_EXTRA, NULL}, NULL, &fields[i], 1});
    }
    for (; row < end; row++)
        GB_PUSH(arena, &section->rows, *row);
}

static void add_incomplete_row(gb_comparison *comparison, gb_section *section) {
    gb_row row = {0};
    row.finding =
        gb_compare_values(comparison, &row, (gb_step){0}, section->link.host, section->link.shader);
    GB_PUSH(comparison->arena, &section->rows, row);
}

void gb_compare_structs(gb_comparison *comparison, gb_section *section) {
    const gb_link *link = &section->link;
    if (!link->host->complete || !link->shader->complete) {
        add_incomplete_row(comparison, section);
        return;
    }
    pairing p = {.comparison = comparison,
                 .host = link->host,
                 .fields = gb_members_of(comparison, link->host),
                 .members = gb_members_of(comparison, link->shader),
                 .check_names = comparison->mode == GREBE_CHECK_NAMES && !link->subdivided};
    p.rows = GB_NEW_ARRAY(comparison->arena, gb_row, p.members->count);
    p.in_padding = GB_NEW_ARRAY(comparison->arena, bool, p.fields->data_count);

    bool differs = false;
    uint64_t end = 0;
    for (size_t i = 0; i < p.members->count; i++) {
        gb_row *row = &p.rows[i];
        row->member = &p.members->all[i];
        row->finding = compare_member(&p, row);
        differs |= gb_is_mismatch(row->finding.status);
        differs |= find_data_in_gap(&p, end, row->member->offset);
        end = GB_MAX(end, gb_end_of(row->member));
    }
    differs |= find_data_in_gap(&p, end, UINT64_MAX);
    if (differs)
        pair_by_name(&p);
    add_rows(&p, section);
}
