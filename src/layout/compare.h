/* Comparing a host type with a shader's, in three layers:
 *
 *   structs.c  pairs the fields of one host struct with the members of one shader struct
 *   values.c   follows arrays and pointers from one field and its member to the next such pair
 *   bytes.c    compares scalars by offset, wherever the two sides divide the bytes differently
 *
 * Each pair of structs is a section. It is compared once, however often it occurs, and from a
 * queue, so that neither shared types nor chains of pointers cost more than their declarations. */
#ifndef GB_LAYOUT_COMPARE_H
#define GB_LAYOUT_COMPARE_H

#include <grebe/layout.h>

#include "base/map.h"
#include "layout/types.h"

typedef struct gb_finding {
    grebe_row_status status;
    const char *note; /* may be null */
} gb_finding;

#define GB_AGREED ((gb_finding){GREBE_ROW_OK, NULL})

/* How one gets from a member to something within it. */
typedef struct gb_step {
    unsigned subscripts;
    bool through_pointer; /* it ends by following a pointer */
} gb_step;

/* A pair of structs that a row leads to. */
typedef struct gb_link {
    const grebe_type *host, *shader;
    gb_step step;
    bool subdivided; /* `host` is made of the fields that subdivide the member */
} gb_link;

typedef struct gb_row {
    gb_finding finding;
    const grebe_member *member; /* null for an extra field, or for the struct as a whole */
    const grebe_member *fields; /* no padding among them */
    size_t field_count;
    GB_ARRAY(gb_link) links;
    struct gb_section *section;
} gb_row;

typedef struct gb_section {
    gb_link link;
    GB_ARRAY(gb_row) rows;
    GB_ARRAY(gb_row *) users; /* the rows that lead here; the first gives it its path */
    bool faulty;              /* a row of its own is not ok */
    bool marked;
} gb_section;

/* A struct's members in order of offset. */
typedef struct gb_members {
    const grebe_member *all, *data; /* `data` leaves out the padding */
    size_t count, data_count;
} gb_members;

typedef struct gb_comparison {
    gb_arena *arena;
    grebe_check_mode mode;
    GB_ARRAY(gb_section *) sections; /* the first is the root */
    gb_map section_of_pair, members_of_struct, outcome_of_window, paired_structs;
    grebe_type scalars[GB_SCALAR_COUNT];
    uint64_t windows_left, pairings_left;
    unsigned depth;
} gb_comparison;

/* Compares everything, and returns the verdict. `host` is sound. */
grebe_result gb_compare(gb_comparison *comparison, const grebe_type *host,
                        const grebe_type *shader);

/* Fills in the rows of a section. */
void gb_compare_structs(gb_comparison *comparison, gb_section *section);

/* Compares two things that start at the same byte. Structs within them become links of `row`. */
gb_finding gb_compare_values(gb_comparison *comparison, gb_row *row, gb_step step,
                             const grebe_type *host, const grebe_type *shader);

/* Likewise for what two pointers point to, where either side may be an array of the other. */
gb_finding gb_compare_pointees(gb_comparison *comparison, gb_row *row, gb_step step,
                               const grebe_type *host, const grebe_type *shader);

/* Returns the block that GLSL has around a struct if the host has one too, or else the struct. */
const grebe_type *gb_block_if_mirrored(gb_comparison *comparison, const grebe_type *host,
                                       const grebe_type *shader);

/* `host` is a pointer or a u64. */
gb_finding gb_compare_pointers(gb_comparison *comparison, gb_row *row, gb_step step,
                               const grebe_type *host, const grebe_type *shader);

/* Rule 7, for a struct that is not an array's element. */
gb_finding gb_compare_sizes(gb_comparison *comparison, const grebe_type *host,
                            const grebe_type *shader, bool may_round);

/* Compares the first `size` bytes of `shader` with those of `host` from `host_at`. A null `shader`
 * is padding between members; a `spare` one is a member that is named as padding. */
gb_finding gb_compare_bytes(gb_comparison *comparison, gb_row *row, const grebe_type *host,
                            uint64_t host_at, const grebe_type *shader, uint64_t size, bool spare);

const gb_members *gb_members_of(gb_comparison *comparison, const grebe_type *type);

/* Returns the index of the first of `members` that ends after `offset`. */
size_t gb_first_ending_after(const grebe_member *members, size_t count, uint64_t offset);

/* Brackets each recursive step, and escapes if there are too many. */
void gb_descend(gb_comparison *comparison);
void gb_ascend(gb_comparison *comparison);

GB_PRINTF(3, 4)
gb_finding gb_fault(gb_comparison *comparison, grebe_row_status status, const char *format, ...);

/* Where a member's value ends, which is short of its end under WGSL's @size. */
static inline uint64_t gb_end_of(const grebe_member *member) {
    if (member->layout->runtime_sized)
        return UINT64_MAX;
    bool sized_by_type = !member->padding && member->layout->kind != GREBE_TYPE_UNKNOWN;
    return member->offset + (sized_by_type ? member->layout->size : GB_MAX(member->size, 1));
}

static inline bool gb_is_mismatch(grebe_row_status status) {
    return status != GREBE_ROW_OK && status != GREBE_ROW_UNCHECKED;
}

static inline bool gb_is_address(const grebe_type *type) {
    return type->kind == GREBE_TYPE_POINTER ||
           (type->kind == GREBE_TYPE_SCALAR && type->scalar == GREBE_SCALAR_U64);
}

static inline const grebe_type *gb_innermost_element(const grebe_type *type) {
    while (type->kind == GREBE_TYPE_ARRAY)
        type = type->element;
    return type;
}

/* Writes the rows and the table of a finished comparison. */
void gb_write_report(gb_comparison *comparison, grebe_result verdict, grebe_report *report);

#endif
