/* SPIR-V states no struct's size. What it does state is the stride of an array or a pointer, and
 * the offset of the member that comes next. */
#include <stdlib.h>

#include "spirv/reflector.h"

static void lower_to(uint64_t *least, uint64_t value) {
    if (value != 0 && (*least == 0 || value < *least))
        *least = value;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* GLSL's layout(offset) can put members in any order. */
static uint32_t *order_members(gb_arena *arena, const gb_spirv_definition *structure) {
    uint32_t count = gb_spirv_member_count(structure);
    if (count == 0 || !gb_spirv_has(&structure->members[0], GB_NOTE_OFFSET))
        return NULL;
    uint64_t *keys = GB_NEW_ARRAY(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!gb_spirv_has(&structure->members[i], GB_NOTE_OFFSET))
            return NULL;
        keys[i] = (uint64_t)gb_spirv_note_value(&structure->members[i], GB_NOTE_OFFSET) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    uint32_t *order = GB_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint32_t)keys[i];
    return order;
}

static void share_out_room(gb_spirv_reflector *reflector, const gb_spirv_definition *structure) {
    gb_spirv_usage *usage = &reflector->usage[structure->index];
    usage->order = order_members(reflector->arena, structure);
    if (!usage->order)
        return;
    lower_to(&usage->room, usage->stride);
    uint64_t end = usage->room;
    for (uint32_t i = gb_spirv_member_count(structure); i-- > 0;) {
        uint32_t member = usage->order[i];
        uint64_t offset = gb_spirv_note_value(&structure->members[member], GB_NOTE_OFFSET);
        uint32_t index = gb_spirv_member_type(reflector->module, structure, member)->index;
        if (end > offset)
            lower_to(&reflector->usage[index].room, end - offset);
        end = offset;
    }
}

/* GLSL indexes a buffer_reference as an integer: T(uint64_t(pointer) + index * stride). Returns the
 * stride if `conversion` ends that pattern, or else 0. */
static uint64_t step_of_conversion(const gb_spirv_module *module, const uint32_t *conversion) {
    const gb_spirv_definition *sum = module->ids[conversion[3]];
    if (sum->opcode != SpvOpIAdd && sum->opcode != SpvOpISub)
        return 0;
    const gb_spirv_definition *base = gb_spirv_operand(module, sum, 3);
    const gb_spirv_definition *product = gb_spirv_operand(module, sum, 4);
    uint64_t step = 0;
    if (base->opcode == SpvOpConvertPtrToU && product->opcode == SpvOpIMul &&
        gb_spirv_operand(module, base, 3)->type->id == conversion[1])
        gb_spirv_constant_bits(gb_spirv_operand(module, product, 4), &step);
    return step;
}

static void find_indexed_pointers(gb_spirv_reflector *reflector) {
    const gb_spirv_module *module = reflector->module;
    const uint32_t *end = module->words + module->word_count;
    for (const uint32_t *at = module->functions.items[0].begin; at != end;
         at += gb_spirv_length(at)) {
        SpvOp opcode = gb_spirv_opcode(at);
        if (opcode == SpvOpPtrAccessChain || opcode == SpvOpInBoundsPtrAccessChain)
            reflector->usage[module->ids[at[3]]->type->index].indexed = true;
        else if (opcode == SpvOpConvertUToPtr)
            lower_to(&reflector->usage[module->ids[at[1]]->index].step,
                     step_of_conversion(module, at));
    }
}

void gb_spirv_find_usage(gb_spirv_reflector *reflector) {
    const gb_spirv_module *module = reflector->module;
    reflector->usage = GB_NEW_ARRAY(reflector->arena, gb_spirv_usage, module->globals.count);
    /* Backwards, each type comes after all that hold it or point to it. */
    for (size_t i = module->globals.count; i-- > 0;) {
        const gb_spirv_definition *type = module->globals.items[i];
        uint32_t stride = gb_spirv_note_value(&type->notes, GB_NOTE_ARRAY_STRIDE);
        if (type->opcode == SpvOpTypePointer)
            lower_to(&reflector->usage[gb_spirv_operand(module, type, 3)->index].stride, stride);
        else if (gb_spirv_is_array(type))
            lower_to(&reflector->usage[gb_spirv_element(module, type)->index].stride, stride);
        else if (type->opcode == SpvOpTypeStruct)
            share_out_room(reflector, type);
    }
    find_indexed_pointers(reflector);
}
