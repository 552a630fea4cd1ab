/* SPIR-V types as layouts, with the wrappers that compilers add seen through. */
#include <grebe/layout.h>

#include "base/text.h"
#include "layout/types.h"
#include "spirv/reflector.h"

enum {
    SLANG_GENERATOR = 40,
    STD140_ALIGNMENT = 16,
};

static const gb_spirv_notes no_notes;

static const grebe_type *make_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type,
                                     const gb_spirv_notes *member);

static grebe_type unknown(const char *name) {
    return (grebe_type){.kind = GREBE_TYPE_UNKNOWN, .name = name};
}

static bool has_layout(const grebe_type *type) {
    return type->kind != GREBE_TYPE_UNKNOWN && (type->kind != GREBE_TYPE_STRUCT || type->complete);
}

static grebe_type scalar_layout(const gb_spirv_definition *type) {
    static const grebe_scalar by_size[][3] = {
        [1] = {GREBE_SCALAR_U8, GREBE_SCALAR_I8, GREBE_SCALAR_NONE},
        [2] = {GREBE_SCALAR_U16, GREBE_SCALAR_I16, GREBE_SCALAR_F16},
        [4] = {GREBE_SCALAR_U32, GREBE_SCALAR_I32, GREBE_SCALAR_F32},
        [8] = {GREBE_SCALAR_U64, GREBE_SCALAR_I64, GREBE_SCALAR_F64},
    };
    if (type->opcode == SpvOpTypeBool)
        return unknown("bool");
    bool is_float = type->opcode == SpvOpTypeFloat;
    grebe_scalar scalar = by_size[type->packed_size][is_float ? 2 : type->words[3]];
    if (scalar == GREBE_SCALAR_NONE || (is_float && gb_spirv_length(type->words) > 3))
        return unknown("a float that is not IEEE 754's");
    return gb_scalar_type(scalar);
}

static grebe_type vector_layout(const gb_spirv_module *module, const gb_spirv_definition *type) {
    grebe_type vector = scalar_layout(gb_spirv_element(module, type));
    if (!has_layout(&vector))
        return vector;
    vector.kind = GREBE_TYPE_VECTOR;
    vector.rows = type->words[3];
    vector.size *= vector.rows;
    return vector;
}

static grebe_type matrix_layout(const gb_spirv_module *module, const gb_spirv_definition *type,
                                const gb_spirv_notes *member) {
    grebe_type matrix = vector_layout(module, gb_spirv_element(module, type));
    if (!has_layout(&matrix))
        return matrix;
    matrix.kind = GREBE_TYPE_MATRIX;
    matrix.columns = type->words[3];
    matrix.row_major = gb_spirv_has(member, GB_NOTE_ROW_MAJOR);
    matrix.stride = gb_spirv_note_value(member, GB_NOTE_MATRIX_STRIDE);
    matrix.size = matrix.stride * gb_matrix_vectors(&matrix);
    if (matrix.stride < gb_matrix_components(&matrix) * gb_scalars[matrix.scalar].size)
        return unknown("a matrix with no stride that fits it");
    return matrix;
}

/* A count of 0 makes it runtime-sized. */
static grebe_type array_of(const grebe_type *element, uint64_t count, uint64_t stride) {
    if (element->kind == GREBE_TYPE_UNKNOWN)
        return *element;
    if (!has_layout(element) || element->runtime_sized)
        return unknown("an array of what has no fixed layout");
    if (stride == 0 || stride < element->size)
        return unknown("an array with no stride that fits its elements");
    if (count > GB_MAX_TYPE_SIZE / 2 / stride)
        return unknown("an array too large for memory");
    return (grebe_type){.kind = GREBE_TYPE_ARRAY,
                        .size = count * stride,
                        .alignment = element->alignment,
                        .runtime_sized = count == 0,
                        .element = element,
                        .count = count,
                        .stride = stride};
}

static void mark_nested(gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    if (type->opcode == SpvOpTypeStruct)
        reflector->usage[type->index].layout->nested = true;
}

static grebe_type array_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type,
                               const gb_spirv_notes *member) {
    const gb_spirv_module *module = reflector->module;
    uint64_t count = 0;
    if (type->opcode == SpvOpTypeArray &&
        (!gb_spirv_constant_bits(gb_spirv_operand(module, type, 3), &count) || count == 0))
        return unknown("an array whose length is computed from specialization constants");
    const gb_spirv_definition *element = gb_spirv_element(module, type);
    mark_nested(reflector, element);
    return array_of(make_layout(reflector, element, member), count,
                    gb_spirv_note_value(&type->notes, GB_NOTE_ARRAY_STRIDE));
}

static bool is_block(const gb_spirv_definition *type) {
    return gb_spirv_has(&type->notes, GB_NOTE_BLOCK) ||
           gb_spirv_has(&type->notes, GB_NOTE_BUFFER_BLOCK);
}

/* Returns the type of a complete struct's only member, if that is at byte 0. */
static const gb_spirv_definition *only_member(const gb_spirv_reflector *reflector,
                                              const gb_spirv_definition *type) {
    if (type->opcode != SpvOpTypeStruct)
        return NULL;
    const grebe_type *layout = reflector->usage[type->index].layout;
    if (!layout->complete || layout->member_count != 1 || layout->members[0].offset != 0)
        return NULL;
    return gb_spirv_member_type(reflector->module, type, 0);
}

static bool wraps_array(const gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    const gb_spirv_definition *inner = only_member(reflector, type);
    return inner && !is_block(type) && inner->opcode == SpvOpTypeArray &&
           !gb_spirv_is_ours(reflector->module);
}

static bool wraps_pointer(const gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    const gb_spirv_definition *inner = only_member(reflector, type);
    return inner && !is_block(type) && gb_spirv_is_device_pointer(inner) &&
           !gb_spirv_is_ours(reflector->module);
}

/* How GLSL and Slang make an array or a struct into what a pointer or a binding can refer to. */
static bool wraps_contents(const gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    const gb_spirv_definition *inner = only_member(reflector, type);
    if (gb_spirv_is_ours(reflector->module))
        return inner && is_block(type) && !type->notes.name;
    return inner && is_block(type) &&
           (inner->opcode == SpvOpTypeRuntimeArray || inner->opcode == SpvOpTypeStruct);
}

static grebe_type plain_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type,
                               const gb_spirv_notes *member) {
    switch (type->opcode) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return scalar_layout(type);
    case SpvOpTypeVector:
        return vector_layout(reflector->module, type);
    case SpvOpTypeMatrix:
        return matrix_layout(reflector->module, type, member);
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return array_layout(reflector, type, member);
    default:
        if (!gb_spirv_is_device_pointer(type))
            return unknown("a type with no layout");
        return gb_pointer_type(
            NULL, !gb_spirv_is_read_only(gb_spirv_operand(reflector->module, type, 3)));
    }
}

/* A matrix's stride and order are stated on the member that holds it, even through arrays. */
static const grebe_type *make_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type,
                                     const gb_spirv_notes *member) {
    if (type->opcode == SpvOpTypeStruct) {
        const grebe_type *layout = reflector->usage[type->index].layout;
        bool wraps = wraps_array(reflector, type) || wraps_pointer(reflector, type);
        return wraps ? layout->members[0].layout : layout;
    }
    uint32_t key[] = {type->id, gb_spirv_note_value(member, GB_NOTE_MATRIX_STRIDE),
                      gb_spirv_has(member, GB_NOTE_ROW_MAJOR)};
    grebe_type *layout = gb_map_get(&reflector->made, key, sizeof key);
    if (layout)
        return layout;
    layout = gb_keep_type(reflector->arena, plain_layout(reflector, type, member));
    *gb_map_slot(reflector->arena, &reflector->made, key, sizeof key) = layout;
    if (layout->kind == GREBE_TYPE_POINTER)
        GB_PUSH(reflector->arena, &reflector->pointers, (gb_spirv_pointer){layout, type});
    return layout;
}

bool gb_spirv_is_read_only(const gb_spirv_definition *type) {
    if (type->opcode != SpvOpTypeStruct)
        return false;
    for (uint32_t i = 0; i < gb_spirv_member_count(type); i++) {
        if (!gb_spirv_has(&type->members[i], GB_NOTE_NON_WRITABLE))
            return false;
    }
    return true;
}

static const grebe_type *make_contents(gb_spirv_reflector *reflector,
                                       const gb_spirv_definition *type) {
    if (type->opcode != SpvOpTypeStruct)
        return make_layout(reflector, type, &no_notes);
    const grebe_type *layout = reflector->usage[type->index].layout;
    bool wraps = wraps_contents(reflector, type) || wraps_array(reflector, type);
    return wraps ? layout->members[0].layout : layout;
}

/* Whether following pointers and elements ever ends, as it does at any struct. */
static bool has_an_end(const grebe_type *type) {
    for (int depth = 0; type && depth < GREBE_MAX_NESTING; depth++)
        type = type->element;
    return !type;
}

static void fill_pointers(gb_spirv_reflector *reflector) {
    while (reflector->pointers.count > 0) {
        gb_spirv_pointer pointer = reflector->pointers.items[--reflector->pointers.count];
        const gb_spirv_definition *pointee = gb_spirv_operand(reflector->module, pointer.type, 3);
        pointer.layout->element = make_contents(reflector, pointee);
        if (pointee->opcode == SpvOpTypeStruct && !has_an_end(pointer.layout))
            pointer.layout->element = reflector->usage[pointee->index].layout;
        const gb_spirv_usage *usage = &reflector->usage[pointer.type->index];
        const grebe_type *target = pointer.layout->element;
        /* Any other step is an offset in bytes that the programmer worked out. */
        bool steps_over = usage->step != 0 && usage->step >= target->size && !target->runtime_sized;
        if (!usage->indexed && !steps_over)
            continue;
        mark_nested(reflector, pointee);
        uint64_t stride = usage->indexed
                              ? gb_spirv_note_value(&pointer.type->notes, GB_NOTE_ARRAY_STRIDE)
                              : usage->step;
        pointer.layout->element =
            gb_keep_type(reflector->arena, array_of(pointer.layout->element, 0, stride));
    }
}

const grebe_type *gb_spirv_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    const grebe_type *layout = make_layout(reflector, type, &no_notes);
    fill_pointers(reflector);
    return layout;
}

const grebe_type *gb_spirv_contents(gb_spirv_reflector *reflector,
                                    const gb_spirv_definition *type) {
    const grebe_type *layout = make_contents(reflector, type);
    fill_pointers(reflector);
    return layout;
}

/* Returns why a member cannot follow those before it, or null. */
static const char *find_problem(gb_arena *arena, const grebe_type *layout,
                                const grebe_member *member) {
    const char *fault;
    if (member->layout->kind == GREBE_TYPE_UNKNOWN)
        fault = member->layout->name;
    else if (!has_layout(member->layout))
        fault = "a struct with no known layout";
    else if (member->offset < layout->size || layout->runtime_sized)
        fault = "within the member before it";
    else if (member->size > GB_MAX_TYPE_SIZE / 2)
        fault = "too large for memory";
    else
        return NULL;
    if (!*member->name)
        return gb_format(arena, "its member at byte %u is %s", (unsigned)member->offset, fault);
    return gb_format(arena, "its member '%s' is %s", member->name, fault);
}

/* With no stride to go by, the size is the one that C would give, and the host's may be as large as
 * std430 or std140 would make it. */
static void settle_size(grebe_type *layout, const gb_spirv_usage *usage) {
    uint64_t end = layout->size;
    uint64_t room = usage->room ? GB_MAX(usage->room, end) : UINT64_MAX;
    uint64_t vector_alignment = GB_MAX(4 * layout->alignment, STD140_ALIGNMENT);
    uint64_t least =
        usage->stride ? GB_MAX(usage->stride, end) : gb_align_up(end, layout->alignment);
    layout->size = GB_MIN(least, room);
    if (!usage->stride)
        layout->largest_size = GB_MIN(gb_align_up(end, vector_alignment), room);
}

static void lay_out_struct(gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    gb_arena *arena = reflector->arena;
    gb_spirv_usage *usage = &reflector->usage[type->index];
    const char *name =
        type->notes.name ? type->notes.name : gb_format(arena, "struct_%u", type->id);
    grebe_type *layout = usage->layout = gb_keep_type(arena, gb_struct_type(name, reflector->path));
    uint32_t count = usage->order ? gb_spirv_member_count(type) : 0;
    grebe_member *members = GB_NEW_ARRAY(arena, grebe_member, count);
    layout->members = members;
    layout->problem = count ? NULL : "the module gives it no offsets";
    for (uint32_t i = 0; i < count; i++) {
        const gb_spirv_notes *notes = &type->members[usage->order[i]];
        const gb_spirv_definition *member_type =
            gb_spirv_member_type(reflector->module, type, usage->order[i]);
        grebe_member *member = &members[i];
        member->name = notes->name ? notes->name : "";
        member->layout = make_layout(reflector, member_type, notes);
        member->offset = gb_spirv_note_value(notes, GB_NOTE_OFFSET);
        member->size = member->layout->size;
        member->alignment = member->layout->alignment;
        if (count > 1 || !is_block(type))
            mark_nested(reflector, member_type);
        layout->problem = find_problem(arena, layout, member);
        if (layout->problem)
            break;
        layout->member_count++;
        layout->size = member->offset + member->size;
        layout->alignment = GB_MAX(layout->alignment, member->alignment);
        layout->runtime_sized = member->layout->runtime_sized;
        layout->strict_uniform &= gb_member_suits_uniform(member, i ? member - 1 : NULL);
    }
    layout->complete = !layout->problem;
    if (layout->complete && !layout->runtime_sized)
        settle_size(layout, usage);
}

/* Only in Slang's output and Grebe's is a wrapper sure to be no struct of the source. */
static bool is_listed(const gb_spirv_reflector *reflector, const gb_spirv_definition *type) {
    if (gb_spirv_is_ours(reflector->module) && wraps_contents(reflector, type))
        return false;
    bool from_slang = reflector->module->words[GB_SPIRV_GENERATOR_WORD] >> 16 == SLANG_GENERATOR;
    return reflector->usage[type->index].order && !(from_slang && wraps_array(reflector, type));
}

void gb_spirv_reflect_structs(gb_spirv_reflector *reflector, grebe_reflection *reflection) {
    const gb_spirv_module *module = reflector->module;
    GB_ARRAY(grebe_type *) listed = {0};
    for (size_t i = 0; i < module->globals.count; i++) {
        const gb_spirv_definition *type = module->globals.items[i];
        if (type->opcode != SpvOpTypeStruct)
            continue;
        lay_out_struct(reflector, type);
        if (wraps_contents(reflector, type) &&
            only_member(reflector, type)->opcode == SpvOpTypeStruct)
            reflector->usage[only_member(reflector, type)->index].layout->block =
                reflector->usage[i].layout;
        if (is_listed(reflector, type))
            GB_PUSH(reflector->arena, &listed, reflector->usage[i].layout);
    }
    fill_pointers(reflector);
    gb_spirv_name_structs(reflector->arena, listed.items, listed.count);
    reflection->structs = (const grebe_type *const *)listed.items;
    reflection->struct_count = listed.count;
}
