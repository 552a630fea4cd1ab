/* The queue of sections, and what the layers of the comparison share. */
#include "layout/compare.h"

#include "base/text.h"
#include "layout/host.h"

enum {
    /* Both sides' nesting can add up, and a pointer within an array adds more. */
    MAX_DEPTH = 4 * GREBE_MAX_NESTING,
    /* Only arrays whose strides almost never line up need more windows than members. */
    FREE_WINDOWS = 1 << 17,
    WINDOWS_PER_MEMBER = 16,
    /* A struct usually has one partner, but two rings of pointers whose lengths share no factor
     * pair every struct with every other. */
    FREE_PAIRINGS = 1 << 17,
    PAIRINGS_PER_MEMBER = 16,
};

gb_finding gb_fault(gb_comparison *comparison, grebe_row_status status, const char *format, ...) {
    gb_text note = {.arena = comparison->arena};
    va_list arguments;
    va_start(arguments, format);
    gb_text_format_list(&note, format, arguments);
    va_end(arguments);
    return (gb_finding){status, gb_text_string(&note)};
}

void gb_descend(gb_comparison *comparison) {
    if (++comparison->depth > MAX_DEPTH)
        gb_throw(comparison->arena, GREBE_ERROR_LIMIT, "layout.too-deep",
                 "the types nest more than %d deep", GREBE_MAX_NESTING);
}

void gb_ascend(gb_comparison *comparison) {
    comparison->depth--;
}

const gb_members *gb_members_of(gb_comparison *comparison, const grebe_type *type) {
    gb_arena *arena = comparison->arena;
    void **slot = gb_map_slot(arena, &comparison->members_of_struct, &type, sizeof type);
    if (*slot)
        return *slot;
    gb_members *members = GB_NEW(arena, gb_members);
    members->all = gb_members_by_offset(arena, type, &members->count);
    grebe_member *data = GB_NEW_ARRAY(arena, grebe_member, members->count);
    for (size_t i = 0; i < members->count; i++) {
        if (!members->all[i].padding)
            data[members->data_count++] = members->all[i];
    }
    members->data = data;
    comparison->windows_left += WINDOWS_PER_MEMBER * (uint64_t)members->count;
    return *slot = members;
}

size_t gb_first_ending_after(const grebe_member *members, size_t count, uint64_t offset) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (gb_end_of(&members[middle]) > offset)
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Counts a struct's members against the limit, which grows the first time that it is met. */
static void spend_pairings(gb_comparison *comparison, const grebe_type *type) {
    uint64_t cost = (uint64_t)type->member_count + 1;
    void **met = gb_map_slot(comparison->arena, &comparison->paired_structs, &type, sizeof type);
    if (!*met)
        comparison->pairings_left += PAIRINGS_PER_MEMBER * cost;
    *met = comparison;
    if (cost > comparison->pairings_left)
        gb_throw(comparison->arena, GREBE_ERROR_LIMIT, "layout.too-intricate",
                 "the host and the shader pair their structs in so many ways that comparing them "
                 "would take too long; give each of the shader's structs one host struct");
    comparison->pairings_left -= cost;
}

static gb_section *section_for(gb_comparison *comparison, gb_link link) {
    const grebe_type *pair[] = {link.host, link.shader};
    void **slot = gb_map_slot(comparison->arena, &comparison->section_of_pair, pair, sizeof pair);
    if (!*slot) {
        if (!link.subdivided)
            spend_pairings(comparison, link.host);
        spend_pairings(comparison, link.shader);
        gb_section *section = GB_NEW(comparison->arena, gb_section);
        section->link = link;
        *slot = section;
        GB_PUSH(comparison->arena, &comparison->sections, section);
    }
    return *slot;
}

static void follow_links(gb_comparison *comparison, gb_section *section) {
    for (size_t i = 0; i < section->rows.count; i++) {
        gb_row *row = &section->rows.items[i];
        row->section = section;
        section->faulty |= row->finding.status != GREBE_ROW_OK;
        for (size_t j = 0; j < row->links.count; j++) {
            gb_section *inner = section_for(comparison, row->links.items[j]);
            GB_PUSH(comparison->arena, &inner->users, row);
        }
    }
}

/* Marks the rows that lead to a mismatch or, with GREBE_ROW_UNCHECKED, to something unchecked.
 * Returns whether there is any. */
static bool spread(gb_comparison *comparison, gb_finding mark) {
    GB_ARRAY(gb_section *) queue = {0};
    for (size_t i = 0; i < comparison->sections.count; i++) {
        gb_section *section = comparison->sections.items[i];
        section->marked = false;
        for (size_t j = 0; section->faulty && j < section->rows.count; j++) {
            grebe_row_status status = section->rows.items[j].finding.status;
            section->marked |=
                mark.status == GREBE_ROW_UNCHECKED ? status == mark.status : gb_is_mismatch(status);
        }
        if (section->marked)
            GB_PUSH(comparison->arena, &queue, section);
    }
    for (size_t i = 0; i < queue.count; i++) {
        for (size_t j = 0; j < queue.items[i]->users.count; j++) {
            gb_row *user = queue.items[i]->users.items[j];
            if (user->finding.status == GREBE_ROW_OK)
                user->finding = mark;
            if (!user->section->marked)
                GB_PUSH(comparison->arena, &queue, user->section);
            user->section->marked = true;
        }
    }
    return queue.count != 0;
}

/* The root is compared as a pointee is. If that leads straight to a pair of structs they are the
 * first section; otherwise the first section is one row for the whole. */
static void compare_root(gb_comparison *comparison, const grebe_type *host,
                         const grebe_type *shader) {
    gb_arena *arena = comparison->arena;
    gb_section *root = section_for(comparison, (gb_link){host, shader});
    gb_row whole = {0};
    if (host->kind == GREBE_TYPE_STRUCT && shader->kind == GREBE_TYPE_STRUCT) {
        gb_compare_structs(comparison, root);
        whole.finding = gb_compare_sizes(comparison, host, shader, true);
        if (whole.finding.status != GREBE_ROW_OK)
            GB_PUSH(arena, &root->rows, whole);
        return;
    }
    grebe_member *sides = GB_NEW_ARRAY(arena, grebe_member, 2);
    sides[0] = (grebe_member){.name = "*", .layout = shader, .size = shader->size};
    sides[1] = (grebe_member){.name = "*", .layout = host, .size = host->size};
    whole = (gb_row){.member = &sides[0], .fields = &sides[1], .field_count = 1};
    whole.finding = gb_compare_pointees(comparison, &whole, (gb_step){0}, host, shader);
    GB_PUSH(arena, &root->rows, whole);
}

grebe_result gb_compare(gb_comparison *comparison, const grebe_type *host,
                        const grebe_type *shader) {
    comparison->windows_left = FREE_WINDOWS;
    comparison->pairings_left = FREE_PAIRINGS;
    for (int scalar = 0; scalar < GB_SCALAR_COUNT; scalar++)
        comparison->scalars[scalar] = gb_scalar_type((grebe_scalar)scalar);

    compare_root(comparison, host, gb_block_if_mirrored(comparison, host, shader));
    for (size_t i = 0; i < comparison->sections.count; i++) {
        if (i != 0)
            gb_compare_structs(comparison, comparison->sections.items[i]);
        follow_links(comparison, comparison->sections.items[i]);
    }
    bool differs = spread(comparison, (gb_finding){GREBE_ROW_INSIDE, NULL});
    bool unchecked = spread(comparison, (gb_finding){GREBE_ROW_UNCHECKED, "see below"});
    if (differs)
        return GREBE_ERROR_LAYOUT_MISMATCH;
    return unchecked ? GREBE_ERROR_CANNOT_CHECK : GREBE_OK;
}
