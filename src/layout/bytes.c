/* Comparing scalars by offset. A window is the same number of bytes of a type on each side. It is
 * split along the coarser side until both are runs of one scalar, or gaps. Arrays repeat, so a
 * window over two of them need be no longer than it takes their strides to line up, and windows
 * that differ by whole elements are the same. */
#include <inttypes.h>

#include "layout/compare.h"

enum {
    HOST,
    SHADER
};

enum {
    IN_HOST_ARRAY = 1, /* with no struct between the array and here */
    IN_SHADER_ARRAY = 2,
    IN_SPARE_MEMBER = 4,
};

/* Stand for bytes that are in no member, that end an array's element, or are marked as padding. */
static const grebe_type struct_gap = {.size = 1}, element_gap = {.size = 1}, marked = {.size = 1};

/* Has no padding, because it is a key. */
typedef struct window {
    const grebe_type *type[2];
    uint64_t at[2];
    uint64_t size;
    uint64_t flags;
} window;

typedef struct outcome {
    gb_finding finding;
    uint64_t at; /* from the start of the window */
} outcome;

typedef struct walk {
    gb_comparison *comparison;
    gb_row *row;
} walk;

static bool is_gap(const grebe_type *type) {
    return type == &struct_gap || type == &marked;
}

static bool is_known(const grebe_type *type) {
    if (type->kind == GREBE_TYPE_ARRAY || type->kind == GREBE_TYPE_MATRIX)
        return type->stride != 0;
    if (type->kind == GREBE_TYPE_STRUCT)
        return type->complete;
    return type->kind != GREBE_TYPE_UNKNOWN || is_gap(type);
}

static bool repeats_by_stride(const grebe_type *type) {
    return type->kind == GREBE_TYPE_ARRAY || type->kind == GREBE_TYPE_MATRIX;
}

static bool has_parts(const grebe_type *type) {
    return repeats_by_stride(type) || type->kind == GREBE_TYPE_STRUCT;
}

static uint64_t period(const grebe_type *type) {
    return repeats_by_stride(type) ? type->stride : type->size;
}

/* An array with no gap between its elements is the same as its element, repeated. */
static void simplify(const walk *state, window *w, int side) {
    const grebe_type *type = w->type[side];
    if (type->kind == GREBE_TYPE_ARRAY)
        w->flags |= side == HOST ? IN_HOST_ARRAY : IN_SHADER_ARRAY;
    while (type->kind == GREBE_TYPE_ARRAY && type->element->kind != GREBE_TYPE_STRUCT &&
           type->element->size == type->stride && period(type->element) != 0 &&
           type->stride % period(type->element) == 0)
        type = type->element;
    if (type->kind == GREBE_TYPE_VECTOR)
        type = &state->comparison->scalars[type->scalar];
    if (type->kind != GREBE_TYPE_STRUCT && period(type) != 0)
        w->at[side] %= period(type);
    w->type[side] = type;
}

static void shorten_to_common_period(window *w) {
    if (w->type[HOST]->kind == GREBE_TYPE_STRUCT || w->type[SHADER]->kind == GREBE_TYPE_STRUCT)
        return;
    uint64_t host = period(w->type[HOST]), shader = period(w->type[SHADER]);
    uint64_t divisor = host;
    for (uint64_t rest = shader; rest != 0;) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    if (divisor != 0 && shader != 0 && host / divisor <= w->size / shader)
        w->size = host / divisor * shader;
}

static gb_finding compare_runs(const walk *state, const window *w) {
    const grebe_type *host = w->type[HOST], *shader = w->type[SHADER];
    gb_comparison *comparison = state->comparison;
    if (is_gap(shader)) {
        bool in_arrays = (w->flags & IN_HOST_ARRAY) && (w->flags & IN_SHADER_ARRAY);
        return is_gap(host) || in_arrays
                   ? GB_AGREED
                   : (gb_finding){GREBE_ROW_EXTRA, "padding in the shader, data in the schema"};
    }
    if (host == &marked && (w->flags & IN_SPARE_MEMBER))
        return GB_AGREED;
    if (is_gap(host))
        return (gb_finding){GREBE_ROW_MISSING,
                            host == &marked ? "marked as padding" : "in no field"};
    bool addresses = gb_is_address(host) && gb_is_address(shader);
    if (!addresses && (host->kind != shader->kind || host->scalar != shader->scalar))
        return gb_fault(comparison, GREBE_ROW_WRONG_TYPE, "%s in the shader, %s in the schema",
                        gb_short_type_name(comparison->arena, shader),
                        gb_short_type_name(comparison->arena, host));
    if (w->at[HOST] != w->at[SHADER])
        return (gb_finding){GREBE_ROW_SHIFTED, "partway through a scalar of the schema"};
    if (shader->kind == GREBE_TYPE_POINTER)
        return gb_compare_pointers(comparison, state->row, (gb_step){0}, host, shader);
    return GB_AGREED;
}

/* Narrows one side of a window to the member or gap that it starts in. */
static void enter_struct(const walk *state, window *w, int side) {
    const gb_members *members = gb_members_of(state->comparison, w->type[side]);
    uint64_t at = w->at[side];
    size_t index = gb_first_ending_after(members->all, members->count, at);
    const grebe_member *member = index < members->count ? &members->all[index] : NULL;
    if (side == HOST)
        w->flags &= ~(uint64_t)IN_HOST_ARRAY;
    if (!member || member->offset > at) {
        w->type[side] = &struct_gap;
        w->size = member ? GB_MIN(w->size, member->offset - at) : w->size;
        return;
    }
    if (side == SHADER && grebe_is_padding_name(member->name))
        w->flags |= IN_SPARE_MEMBER;
    w->type[side] = member->padding ? &marked : member->layout;
    w->at[side] = at - member->offset;
    w->size = GB_MIN(w->size, gb_end_of(member) - at);
}

/* Likewise for an array's element or a matrix's column. */
static void enter_element(const walk *state, window *w, int side) {
    const grebe_type *type = w->type[side];
    bool is_array = type->kind == GREBE_TYPE_ARRAY;
    const grebe_type *element =
        is_array ? type->element : &state->comparison->scalars[type->scalar];
    uint64_t filled = is_array ? element->size : element->size * gb_matrix_components(type);
    if (!is_known(element) || filled > type->stride)
        filled = type->stride;
    uint64_t at = w->at[side] % GB_MAX(type->stride, 1);
    const grebe_type *gap = side == HOST ? &struct_gap : &element_gap;
    w->type[side] = at < filled ? element : gap;
    w->at[side] = at;
    w->size = GB_MIN(w->size, (at < filled ? filled : type->stride) - at);
}

static outcome compare_window(const walk *state, window w);

static outcome compare_parts(const walk *state, const window *w) {
    const grebe_type *host = w->type[HOST], *shader = w->type[SHADER];
    int side =
        has_parts(host) && (!has_parts(shader) || period(host) > period(shader)) ? HOST : SHADER;
    for (uint64_t done = 0; done < w->size;) {
        window part = *w;
        part.at[HOST] += done;
        part.at[SHADER] += done;
        part.size -= done;
        if (part.type[side]->kind == GREBE_TYPE_STRUCT)
            enter_struct(state, &part, side);
        else
            enter_element(state, &part, side);
        outcome found = compare_window(state, part);
        if (found.finding.status != GREBE_ROW_OK)
            return (outcome){found.finding, done + found.at};
        done += part.size;
    }
    return (outcome){GB_AGREED, 0};
}

static void spend_window(gb_comparison *comparison) {
    if (comparison->windows_left-- == 0)
        gb_throw(comparison->arena, GREBE_ERROR_LIMIT, "layout.too-intricate",
                 "the host and the shader divide an array so differently that comparing them "
                 "would take too long; give the host's array the shader's stride");
}

static outcome compare_window(const walk *state, window w) {
    gb_comparison *comparison = state->comparison;
    if (w.type[SHADER] == &element_gap)
        return (outcome){GB_AGREED, 0};
    simplify(state, &w, HOST);
    simplify(state, &w, SHADER);
    if (!is_known(w.type[HOST]) || !is_known(w.type[SHADER]))
        return (outcome){{GREBE_ROW_UNCHECKED, "a type whose layout is not known"}, 0};
    shorten_to_common_period(&w);
    bool splits = has_parts(w.type[HOST]) || has_parts(w.type[SHADER]);
    if (!splits && w.type[SHADER]->kind != GREBE_TYPE_POINTER)
        return (outcome){compare_runs(state, &w), 0};

    /* A window that is met again through a pointer, while it is still open, counts as agreeing. */
    void **slot = gb_map_slot(comparison->arena, &comparison->outcome_of_window, &w, sizeof w);
    if (*slot)
        return *(outcome *)*slot;
    outcome *found = GB_NEW(comparison->arena, outcome);
    *slot = found;
    spend_window(comparison);
    gb_descend(comparison);
    *found = splits ? compare_parts(state, &w) : (outcome){compare_runs(state, &w), 0};
    gb_ascend(comparison);
    return *found;
}

gb_finding gb_compare_bytes(gb_comparison *comparison, gb_row *row, const grebe_type *host,
                            uint64_t host_at, const grebe_type *shader, uint64_t size, bool spare) {
    window whole = {
        {host, shader ? shader : &struct_gap}, {host_at, 0}, size, spare ? IN_SPARE_MEMBER : 0};
    outcome found = compare_window(&(walk){comparison, row}, whole);
    if (found.finding.status != GREBE_ROW_OK)
        return gb_fault(
            comparison, found.finding.status, "byte %" PRIu64 " of the %s: %s", found.at,
            shader ? gb_short_type_name(comparison->arena, shader) : "padding", found.finding.note);
    const grebe_type *element = shader ? gb_innermost_element(shader) : NULL;
    if (comparison->mode == GREBE_CHECK_NAMES && !spare && element && element->member_count > 1)
        return gb_fault(comparison, GREBE_ROW_WRONG_NAME, "no host struct has the names of '%s'",
                        gb_type_name(comparison->arena, element));
    return GB_AGREED;
}
