#include "spirv/parts.h"

#include "spirv/entry.h"

enum {
    MAX_FACTS = 64,
    EFFORT_OF_A_PART = 64,
};

void gb_facts_add(gb_tracer *tracer, gb_facts *facts, gb_fact fact) {
    tracer->effort -= (int64_t)facts->all.count + 1;
    if (!fact.part || facts->all.count == MAX_FACTS)
        return;
    for (size_t i = 0; i < facts->all.count; i++)
        if (facts->all.items[i].part == fact.part &&
            facts->all.items[i].is_address == fact.is_address)
            return;
    GB_PUSH(tracer->module->arena, &facts->all, fact);
    tracer->has_changed = true;
}

gb_part *gb_part_create(gb_tracer *tracer, const gb_spirv_definition *type, bool is_memory) {
    gb_part *part = GB_NEW(tracer->module->arena, gb_part);
    tracer->effort -= EFFORT_OF_A_PART;
    part->type = type;
    part->written_begin = UINT64_MAX;
    if (is_memory)
        part->pointee = part;
    else
        part->held = GB_NEW(tracer->module->arena, gb_facts);
    return part;
}

static void place_element(const gb_spirv_module *module, gb_part *child,
                          const gb_spirv_definition *holder) {
    uint64_t stride = gb_spirv_note_value(&holder->notes, GB_NOTE_ARRAY_STRIDE);
    if (holder->opcode == SpvOpTypeVector) {
        stride = child->type->packed_size;
        child->count = holder->words[3];
    } else {
        child->is_in_array = true;
    }
    if (holder->opcode == SpvOpTypeArray &&
        gb_spirv_operand(module, holder, 3)->opcode == SpvOpConstant)
        gb_spirv_constant_bits(gb_spirv_operand(module, holder, 3), &child->count);
    if (child->index == GB_ANY_ELEMENT) {
        child->stride = stride;
        child->varies = true;
    } else {
        child->offset = child->index * stride;
    }
}

static gb_part *add_child(gb_tracer *tracer, gb_part *parent, uint32_t index) {
    const gb_spirv_module *module = tracer->module;
    const gb_spirv_definition *holder = parent->type;
    bool is_member = holder->opcode == SpvOpTypeStruct;
    if (is_member ? index >= gb_spirv_member_count(holder)
                  : holder->opcode != SpvOpTypeVector && !gb_spirv_is_array(holder))
        return NULL;
    gb_part *child = gb_part_create(tracer,
                                    is_member ? gb_spirv_member_type(module, holder, index)
                                              : gb_spirv_element(module, holder),
                                    parent->pointee);
    child->parent = parent;
    child->pointee = parent->pointee;
    child->index = index;
    child->is_in_array = parent->is_in_array;
    child->varies = parent->varies;
    if (is_member) {
        child->name = holder->members[index].name;
        child->offset = gb_spirv_note_value(&holder->members[index], GB_NOTE_OFFSET);
    } else {
        place_element(module, child, holder);
    }
    child->position = parent->position + child->offset;
    return child;
}

gb_part *gb_part_child(gb_tracer *tracer, gb_part *parent, uint32_t index) {
    if (!parent || tracer->effort < 0)
        return NULL;
    if (parent->type->opcode == SpvOpTypeMatrix) /* it holds no links, so its parts are all one */
        return parent;
    gb_part **link = &parent->children;
    for (; *link && (*link)->index != index; link = &(*link)->sibling)
        tracer->effort--;
    if (!*link)
        *link = add_child(tracer, parent, index);
    gb_part *child = *link;
    /* A variable that holds a copy of a whole struct holds a copy of each member. */
    for (size_t i = 0; child && child->held && i < parent->held->all.count; i++) {
        gb_fact whole = parent->held->all.items[i];
        if (!whole.is_address)
            gb_facts_add(tracer, child->held, (gb_fact){gb_part_child(tracer, whole.part, index)});
    }
    return child;
}

static void mark_link(gb_part *link) {
    for (gb_part *part = link; part != link->pointee; part = part->parent)
        part->holds_links = true;
    link->pointee->holds_links = true;
}

gb_part *gb_part_follow(gb_tracer *tracer, gb_part *pointer, const gb_spirv_definition *type) {
    if (!pointer->pointee || !gb_spirv_is_address(tracer->module, pointer->type))
        return NULL;
    if (pointer->target)
        return pointer->target->type == type ? pointer->target : NULL;
    mark_link(pointer);
    for (gb_part *above = pointer->pointee; above->parent; above = above->parent->pointee) {
        tracer->effort--;
        if (above->type == type) {
            pointer->leads_back = true;
            return pointer->target = above;
        }
    }
    pointer->target = gb_part_create(tracer, type, true);
    pointer->target->parent = pointer;
    return pointer->target;
}

void gb_part_load(gb_tracer *tracer, gb_part *part, gb_facts *loaded) {
    if (!part)
        return;
    if (part->pointee || part->children)
        gb_facts_add(tracer, loaded, (gb_fact){part});
    for (size_t i = 0; part->held && i < part->held->all.count; i++)
        gb_facts_add(tracer, loaded, part->held->all.items[i]);
}

void gb_part_store(gb_tracer *tracer, gb_part *part, gb_fact value) {
    if (!part)
        return;
    if (value.is_address || value.part->pointee) {
        gb_facts_add(tracer, part->held, value);
        return;
    }
    for (size_t i = 0; i < value.part->held->all.count; i++)
        gb_facts_add(tracer, part->held, value.part->held->all.items[i]);
    for (gb_part *child = value.part->children; child; child = child->sibling)
        gb_part_store(tracer, gb_part_child(tracer, part, child->index), (gb_fact){child});
}

void gb_part_access(gb_part *part, uint32_t alignment, bool writes) {
    gb_part *pointee = part->pointee;
    const gb_spirv_definition *type = part->type;
    bool is_dense = type->opcode != SpvOpTypeStruct && type->opcode != SpvOpTypeMatrix &&
                    !gb_spirv_is_array(type);
    uint64_t end = part->position + type->packed_size;
    if (gb_is_power_of_two(alignment) && !part->varies && part->position % alignment == 0)
        pointee->alignment = GB_MAX(pointee->alignment, alignment);
    else if (alignment && type->opcode != SpvOpTypeStruct && part->position % 4 == 0 &&
             part->stride % 4 == 0)
        pointee->alignment = GB_MAX(pointee->alignment, GB_MIN(alignment, 4));
    if (!part->is_in_array)
        pointee->needed_size = GB_MAX(pointee->needed_size, end);
    if (writes) {
        pointee->written_begin = GB_MIN(pointee->written_begin, part->position);
        pointee->written_end =
            is_dense && !part->varies ? GB_MAX(pointee->written_end, end) : UINT64_MAX;
    }
}

void gb_part_bind(gb_part *address, const gb_part *size, uint32_t least_size) {
    if (!address->pointee || address->parent != address->pointee ||
        size->parent != address->parent || size->index != address->index + 1)
        return;
    address->size_member = size;
    address->least_size = least_size;
    mark_link(address);
}

static gb_number_class class_of(const gb_spirv_definition *scalar) {
    if (scalar->opcode != SpvOpTypeInt)
        return GB_NUMBER_FLOAT;
    return scalar->words[3] ? GB_NUMBER_SINT : GB_NUMBER_UINT;
}

void gb_part_index_heap(gb_tracer *tracer, gb_part *part, const gb_spirv_definition *variable) {
    const gb_spirv_module *module = tracer->module;
    const gb_spirv_definition *array = gb_spirv_variable_type(module, variable);
    if (!part->pointee || part->type->opcode != SpvOpTypeInt || !array)
        return;
    for (const gb_heap_read *known = part->reads; known; known = known->next, tracer->effort--)
        if (known->variable == variable)
            return;
    gb_heap_read *read = GB_NEW(module->arena, gb_heap_read);
    *read = (gb_heap_read){gb_spirv_note_value(&variable->notes, GB_NOTE_BINDING),
                           .variable = variable, .next = part->reads};
    const gb_spirv_definition *image = gb_spirv_innermost(module, array);
    if (image->opcode == SpvOpTypeImage) {
        read->numbers = class_of(gb_spirv_operand(module, image, 2));
        read->dimension = (SpvDim)image->words[3];
        read->is_arrayed = image->words[5];
        read->is_multisampled = image->words[6];
        read->format = (SpvImageFormat)image->words[8];
    }
    part->reads = read;
    mark_link(part);
}
