/* Following arrays and pointers from a field and its member. */
#include <inttypes.h>

#include "layout/compare.h"

enum {
    ROUNDED_SIZE = 16
};

static bool both_are(grebe_type_kind kind, const grebe_type *host, const grebe_type *shader) {
    return host->kind == kind && shader->kind == kind;
}

/* Returns the type of a struct's only member that is not padding, if that is at its start. */
static const grebe_type *wrapped_type(gb_comparison *comparison, const grebe_type *type) {
    if (type->kind != GREBE_TYPE_STRUCT || !type->complete)
        return NULL;
    const gb_members *members = gb_members_of(comparison, type);
    return members->data_count == 1 && members->data[0].offset == 0 ? members->data[0].layout
                                                                    : NULL;
}

static void add_link(gb_comparison *comparison, gb_row *row, gb_step step, const grebe_type *host,
                     const grebe_type *shader) {
    GB_PUSH(comparison->arena, &row->links, (gb_link){host, shader, step});
}

static gb_finding differing(gb_comparison *comparison, const char *what, uint64_t host,
                            uint64_t shader) {
    return gb_fault(comparison, GREBE_ROW_WRONG_SIZE, "%s %" PRIu64 "; schema: %" PRIu64, what,
                    shader, host);
}

gb_finding gb_compare_sizes(gb_comparison *comparison, const grebe_type *host,
                            const grebe_type *shader, bool may_round) {
    if (!host->complete || !shader->complete || shader->runtime_sized)
        return GB_AGREED;
    if (host->size >= shader->size && host->size <= GB_MAX(shader->size, shader->largest_size))
        return GB_AGREED;
    gb_finding finding = differing(comparison, "size", host->size, shader->size);
    if (host->size != gb_align_up(shader->size, ROUNDED_SIZE))
        return finding;
    if (may_round && !shader->nested)
        return GB_AGREED;
    return gb_fault(comparison, finding.status, "%s; an element or a member cannot be rounded up",
                    finding.note);
}

static gb_finding compare_arrays(gb_comparison *comparison, gb_row *row, gb_step step,
                                 const grebe_type *host, const grebe_type *shader);

/* The arrays have the same stride, so the elements' own sizes need not agree. */
static gb_finding compare_elements(gb_comparison *comparison, gb_row *row, gb_step step,
                                   const grebe_type *host_array, const grebe_type *shader_array) {
    const grebe_type *host = host_array->element, *shader = shader_array->element;
    /* C can give an element a longer stride, or a name, only by wrapping it in a struct. */
    const grebe_type *wrapped = wrapped_type(comparison, host);
    if (wrapped && wrapped->kind == shader->kind && wrapped->size == shader->size &&
        (shader->kind != GREBE_TYPE_STRUCT ||
         (shader->size < host->size && shader->member_count > 1)))
        host = wrapped;

    if (both_are(GREBE_TYPE_STRUCT, host, shader)) {
        add_link(comparison, row, step, host, shader);
        return GB_AGREED;
    }
    bool leads_on = shader->kind == GREBE_TYPE_POINTER || both_are(GREBE_TYPE_ARRAY, host, shader);
    if (leads_on && host->size == shader->size)
        return gb_compare_values(comparison, row, step, host, shader);
    return gb_compare_bytes(comparison, row, host_array, 0, shader_array, shader_array->stride,
                            false);
}

static gb_finding compare_arrays(gb_comparison *comparison, gb_row *row, gb_step step,
                                 const grebe_type *host, const grebe_type *shader) {
    step = (gb_step){step.subscripts + 1, false};
    bool counted = !host->runtime_sized && !shader->runtime_sized;
    if (host->stride == shader->stride) {
        if (counted && host->count != shader->count)
            return differing(comparison, "count", host->count, shader->count);
        return compare_elements(comparison, row, step, host, shader);
    }
    bool of_structs = both_are(GREBE_TYPE_STRUCT, host->element, shader->element);
    if (counted && host->size == shader->size) {
        gb_finding bytes = gb_compare_bytes(comparison, row, host, 0, shader, shader->size, false);
        if (!of_structs || !gb_is_mismatch(bytes.status))
            return bytes;
    }
    if (of_structs)
        add_link(comparison, row, step, host->element, shader->element);
    return differing(comparison, "stride", host->stride, shader->stride);
}

/* Nothing can be said of the size or stride of such a type. */
static gb_finding check_known(gb_comparison *comparison, const grebe_type *type) {
    type = gb_innermost_element(type);
    if (type->kind != GREBE_TYPE_UNKNOWN && (type->kind != GREBE_TYPE_STRUCT || type->complete))
        return GB_AGREED;
    return gb_fault(comparison, GREBE_ROW_UNCHECKED, "the layout of '%s' is not known%s%s",
                    gb_type_name(comparison->arena, type), type->problem ? ": " : "",
                    type->problem ? type->problem : "");
}

static gb_finding compare_known(gb_comparison *comparison, gb_row *row, gb_step step,
                                const grebe_type *host, const grebe_type *shader) {
    if (both_are(GREBE_TYPE_STRUCT, host, shader)) {
        add_link(comparison, row, step, host, shader);
        return gb_compare_sizes(comparison, host, shader, step.through_pointer);
    }
    const grebe_type *wrapped = wrapped_type(comparison, host);
    if (wrapped && wrapped->kind == shader->kind && wrapped->size == host->size)
        host = wrapped;
    if (both_are(GREBE_TYPE_ARRAY, host, shader))
        return compare_arrays(comparison, row, step, host, shader);
    if (shader->kind == GREBE_TYPE_POINTER && gb_is_address(host))
        return gb_compare_pointers(comparison, row, step, host, shader);
    if (host->runtime_sized || shader->runtime_sized)
        return (gb_finding){GREBE_ROW_WRONG_TYPE, "only one side is runtime-sized"};
    if (host->size != shader->size)
        return differing(comparison, "size", host->size, shader->size);
    if (host->kind == shader->kind && host->kind != GREBE_TYPE_MATRIX &&
        host->scalar == shader->scalar)
        return GB_AGREED;
    return gb_compare_bytes(comparison, row, host, 0, shader, shader->size, false);
}

gb_finding gb_compare_values(gb_comparison *comparison, gb_row *row, gb_step step,
                             const grebe_type *host, const grebe_type *shader) {
    gb_finding finding = check_known(comparison, shader);
    if (finding.status == GREBE_ROW_OK)
        finding = check_known(comparison, host);
    if (finding.status != GREBE_ROW_OK)
        return finding;
    gb_descend(comparison);
    finding = compare_known(comparison, row, step, host, shader);
    gb_ascend(comparison);
    return finding;
}

static const grebe_type *any_number_of(gb_comparison *comparison, const grebe_type *element) {
    return gb_keep_type(comparison->arena, (grebe_type){.kind = GREBE_TYPE_ARRAY,
                                                        .runtime_sized = true,
                                                        .element = element,
                                                        .stride = element->size});
}

/* GLSL can point to an array only through a block that holds it, and reflection may or may not have
 * kept the block. The host may mirror the block, or name the element. */
static const grebe_type *array_in_block(gb_comparison *comparison, const grebe_type *type) {
    const grebe_type *array = wrapped_type(comparison, type);
    return array && array->kind == GREBE_TYPE_ARRAY ? array : NULL;
}

static bool mirrors_block(gb_comparison *comparison, const grebe_type *host,
                          const grebe_type *shader_array) {
    const grebe_type *array = array_in_block(comparison, host);
    /* With padding after the array, it is more likely an element of the wrong stride. */
    return array && (host->runtime_sized ||
                     (host->size == array->size && host->size != shader_array->stride));
}

static const grebe_type *see_through_block(gb_comparison *comparison, const grebe_type *host,
                                           const grebe_type *shader) {
    const grebe_type *array = array_in_block(comparison, shader);
    if (!array)
        return shader;
    if (host->kind != GREBE_TYPE_STRUCT)
        return array->runtime_sized || array->size == shader->size ? array : shader;
    if (host->runtime_sized || mirrors_block(comparison, host, array))
        return shader;
    return array->runtime_sized || (host->size == array->stride && array->count > 1) ? array
                                                                                     : shader;
}

/* Counts the structs that start where a struct does, itself included. */
static unsigned leading_structs(gb_comparison *comparison, const grebe_type *type) {
    unsigned count = 0;
    for (; type && type->kind == GREBE_TYPE_STRUCT; count++) {
        const gb_members *members = gb_members_of(comparison, type);
        type = members->data_count && members->data[0].offset == 0 ? members->data[0].layout : NULL;
    }
    return count;
}

const grebe_type *gb_block_if_mirrored(gb_comparison *comparison, const grebe_type *host,
                                       const grebe_type *shader) {
    bool mirrored = shader->block && wrapped_type(comparison, host) &&
                    leading_structs(comparison, host) > leading_structs(comparison, shader);
    return mirrored ? shader->block : shader;
}

gb_finding gb_compare_pointees(gb_comparison *comparison, gb_row *row, gb_step step,
                               const grebe_type *host, const grebe_type *shader) {
    step.through_pointer = true;
    shader = see_through_block(comparison, host, gb_block_if_mirrored(comparison, host, shader));

    if (shader->kind != GREBE_TYPE_ARRAY) {
        if (host->kind == GREBE_TYPE_ARRAY && host->runtime_sized)
            host = host->element;
    } else if (mirrors_block(comparison, host, shader)) {
        host = array_in_block(comparison, host);
    } else if (!host->runtime_sized) {
        bool is_whole = host->kind == GREBE_TYPE_ARRAY ||
                        (!shader->runtime_sized && host->size == shader->size);
        bool is_element =
            host->size == shader->stride && (shader->count != 1 || host->kind != GREBE_TYPE_ARRAY);
        if (!is_whole || is_element)
            host = any_number_of(comparison, host);
    }
    return gb_compare_values(comparison, row, step, host, shader);
}

gb_finding gb_compare_pointers(gb_comparison *comparison, gb_row *row, gb_step step,
                               const grebe_type *host, const grebe_type *shader) {
    if (host->not_followed || !shader->element)
        return GB_AGREED;
    if (host->kind == GREBE_TYPE_POINTER && host->element)
        return gb_compare_pointees(comparison, row, step, host->element, shader->element);

    const grebe_type *held = shader;
    for (int i = 0; i < GREBE_MAX_NESTING && held->element; i++)
        held = held->element;
    if (held->kind != GREBE_TYPE_STRUCT && held->kind != GREBE_TYPE_UNKNOWN)
        return GB_AGREED;
    return gb_fault(comparison, GREBE_ROW_UNCHECKED,
                    "name the host's struct for '%s', or mark the pointer opaque",
                    gb_type_name(comparison->arena, held));
}
