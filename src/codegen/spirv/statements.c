/* Statements. */
#include "codegen/spirv/writer.h"

static void write_declaration(gb_writer *writer, const wgsl_declaration *declaration) {
    wgsl_type *type = declaration->type;
    gb_place *place = &writer->locals[declaration->number];
    if (gb_is_plain_pointer(type)) {
        *place = gb_locate_pointee(writer, declaration->value);
        return;
    }
    uint32_t before = writer->out.last_id;
    uint32_t value = declaration->value ? gb_value(writer, declaration->value)
                                        : gb_zero(writer, gb_plain_type(writer, type));
    if (declaration->kind == WGSL_DECLARATION_VAR) {
        *place = gb_new_local(writer, type, declaration->name->text);
        gb_store(writer, place, value);
        return;
    }
    *place = gb_hold(writer, declaration, value);
    if (place->base == value && value > before && declaration->value &&
        declaration->value->phase != WGSL_PHASE_CONST)
        gb_spirv_name(&writer->out, value, declaration->name->text);
}

static void write_assignment(gb_writer *writer, const wgsl_action *action) {
    const wgsl_expression *target = action->target;
    bool is_swizzle = target->kind == WGSL_EXPRESSION_SWIZZLE;
    writer->target = target;
    writer->target_place = gb_locate(writer, is_swizzle ? target->operands[0] : target);
    uint32_t value = gb_value(writer, action->value);
    if (!is_swizzle) {
        gb_store(writer, &writer->target_place, value);
        return;
    }
    gb_place components = gb_place_in(GB_IN_VALUE, action->value->type, value);
    for (uint32_t i = 0; i < components.type->rows; i++) {
        gb_place part = gb_part(writer, writer->target_place, target->swizzle[i]);
        gb_store(writer, &part, gb_part(writer, components, i).base);
    }
}

static const wgsl_action *else_if_of(const wgsl_action *action) {
    const wgsl_action *other = action->otherwise;
    return other && other->kind == WGSL_ACTION_IF && !other->next ? other : NULL;
}

static void write_if(gb_writer *writer, const wgsl_action *action) {
    GB_ARRAY(gb_target) outer = {0};
    for (;;) {
        uint32_t condition = gb_value(writer, action->value);
        uint32_t otherwise = action->otherwise ? gb_new_id(writer) : 0;
        gb_target merge = gb_begin_selection(writer, condition, true, otherwise);
        gb_write_actions(writer, action->body);
        if (otherwise) {
            gb_branch(writer, &merge);
            gb_begin_block(writer, otherwise);
        }
        if (!else_if_of(action)) {
            gb_write_actions(writer, action->otherwise);
            gb_end_construct(writer, &merge);
            break;
        }
        GB_PUSH(writer->arena, &outer, merge);
        action = action->otherwise;
        gb_mark(writer, action->span);
    }
    while (outer.count > 0)
        gb_end_construct(writer, &outer.items[--outer.count]);
}

/* The cases' labels are consecutive ids. Returns the first. */
static uint32_t write_jump(gb_writer *writer, const wgsl_action *action, uint32_t selector) {
    size_t count = 0;
    for (const wgsl_action *item = action->body; item; item = item->next)
        count += item->selector_count;
    gb_check_limit(writer, count, GB_MAX_CASES, "case selectors");
    uint32_t *operands = gb_spirv_append(&writer->out, GB_SECTION_BODY, SpvOpSwitch, 2 + 2 * count);
    uint32_t *pair = operands + 2;
    uint32_t first = writer->out.last_id + 1;
    operands[0] = selector;
    for (const wgsl_action *item = action->body; item; item = item->next) {
        uint32_t label = gb_new_id(writer);
        if (item->is_default)
            operands[1] = label;
        for (uint32_t i = 0; i < item->selector_count; i++) {
            *pair++ = (uint32_t)item->selectors[i];
            *pair++ = label;
        }
    }
    return first;
}

static void write_switch(gb_writer *writer, const wgsl_action *action) {
    uint32_t selector = gb_value(writer, action->value);
    gb_target merge = gb_begin_construct(writer);
    GB_DO(writer, SpvOpSelectionMerge, merge.label, SpvSelectionControlMaskNone);
    uint32_t label = write_jump(writer, action, selector);
    gb_target *outer = writer->break_target;
    writer->break_target = &merge;
    for (const wgsl_action *item = action->body; item; item = item->next) {
        gb_begin_block(writer, label++);
        gb_write_actions(writer, item->body);
        gb_branch(writer, &merge);
    }
    writer->break_target = outer;
    gb_end_construct(writer, &merge);
}

static void write_continuing(gb_writer *writer, const wgsl_action *loop, gb_target *header,
                             gb_target *merge) {
    gb_write_actions(writer, loop->continuing);
    if (loop->break_if) {
        uint32_t condition = gb_value(writer, loop->break_if);
        GB_DO(writer, SpvOpBranchConditional, condition, merge->label, header->label);
        merge->reached = true;
        writer->block = 0;
    }
}

static void write_loop(gb_writer *writer, const wgsl_action *loop) {
    gb_target header = gb_new_target(writer), first = gb_new_target(writer);
    gb_target continuing = gb_new_target(writer), merge = gb_begin_construct(writer);
    gb_branch(writer, &header);
    gb_begin_block(writer, header.label);
    GB_DO(writer, SpvOpLoopMerge, merge.label, continuing.label, SpvLoopControlMaskNone);
    gb_branch(writer, &first);
    gb_begin_block(writer, first.label);
    if (loop->value) {
        uint32_t condition = gb_value(writer, loop->value);
        uint32_t body = gb_new_id(writer);
        GB_DO(writer, SpvOpBranchConditional, condition, body, merge.label);
        merge.reached = true;
        gb_begin_block(writer, body);
    }
    gb_target *outer_break = writer->break_target, *outer_continue = writer->continue_target;
    writer->break_target = &merge;
    writer->continue_target = &continuing;
    gb_write_actions(writer, loop->body);
    writer->break_target = outer_break;
    writer->continue_target = outer_continue;

    gb_branch(writer, &continuing);
    gb_begin_block(writer, continuing.label);
    if (continuing.reached)
        write_continuing(writer, loop, &header, &merge);
    gb_branch(writer, &header);
    gb_end_construct(writer, &merge);
}

static void write_action(gb_writer *writer, const wgsl_action *action) {
    switch (action->kind) {
    case WGSL_ACTION_DECLARE:
        write_declaration(writer, action->declaration);
        break;
    case WGSL_ACTION_ASSIGN:
        write_assignment(writer, action);
        break;
    case WGSL_ACTION_EVALUATE:
        if (gb_is_plain_pointer(action->value->type))
            gb_locate_pointee(writer, action->value);
        else if (action->value->phase != WGSL_PHASE_CONST)
            gb_value(writer, action->value);
        break;
    case WGSL_ACTION_IF:
        write_if(writer, action);
        break;
    case WGSL_ACTION_SWITCH:
        write_switch(writer, action);
        break;
    case WGSL_ACTION_LOOP:
        write_loop(writer, action);
        break;
    case WGSL_ACTION_BREAK:
        gb_branch(writer, writer->break_target);
        break;
    case WGSL_ACTION_CONTINUE:
        gb_branch(writer, writer->continue_target);
        break;
    case WGSL_ACTION_DISCARD:
        gb_spirv_require(&writer->out, SpvCapabilityDemoteToHelperInvocation);
        gb_spirv_append(&writer->out, GB_SECTION_BODY, SpvOpDemoteToHelperInvocation, 0);
        break;
    case WGSL_ACTION_RETURN:
        gb_return(writer, action->value ? gb_value(writer, action->value) : 0);
        break;
    default:
        gb_write_actions(writer, action->body);
    }
}

void gb_write_actions(gb_writer *writer, const wgsl_action *first) {
    for (const wgsl_action *action = first; action && writer->block; action = action->next) {
        gb_mark(writer, action->span);
        write_action(writer, action);
    }
}
