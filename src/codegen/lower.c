#include "codegen/lower.h"

#include "wgsl/layouts.h"

enum {
    HOLDINGS_KNOWN = 1 << 7,
    HARMLESS_NODES = 16,
};

static void number_overrides(gb_lowering *lowering) {
    wgsl_program *program = lowering->program;
    const wgsl_declarations *overrides = &lowering->shader->all.overrides;
    if (overrides->count == 0)
        return;
    lowering->override_ids =
        GB_NEW_ARRAY(program->arena, uint32_t, lowering->shader->declaration_count);
    uint32_t next = 0;
    for (size_t i = 0; i < overrides->count; i++) {
        const wgsl_declaration *override = overrides->items[i];
        while (gb_map_get(&program->override_ids, &next, sizeof next))
            next++;
        lowering->override_ids[override->number] =
            override->override.has_id ? override->override.id : next++;
    }
}

gb_lowering gb_lower(const wgsl_shader *shader) {
    wgsl_program *program = shader->program;
    gb_lowering lowering = {shader, program, gb_wgsl_generated_root(program)};
    lowering.type_count = program->types.count;
    lowering.holdings = GB_NEW_ARRAY(program->arena, uint8_t, lowering.type_count);
    number_overrides(&lowering);
    return lowering;
}

static _Noreturn void refuse_two_roots(wgsl_program *program, const wgsl_entry *entry,
                                       const char *name, wgsl_span span) {
    gb_wgsl_fail(program, entry->declaration->function->root->span, "wgsl.second-root",
                 "'%s' takes a root pointer, so it cannot also use '%s' (%s), which comes through "
                 "a generated root; make that a member of the struct that this points to",
                 entry->name->text, name, gb_wgsl_place(program, span));
}

void gb_check_entry(const gb_lowering *lowering, const wgsl_entry *entry) {
    wgsl_program *program = lowering->program;
    const wgsl_function *function = entry->declaration->function;
    if (function->subgroup_size)
        gb_wgsl_fail_with(program, GREBE_ERROR_UNSUPPORTED, function->subgroup_size->span,
                          "wgsl.unsupported",
                          "@subgroup_size is not supported; read @builtin(subgroup_size) instead");
    for (size_t i = 0; i < entry->uses.variables.count; i++) {
        const wgsl_declaration *variable = entry->uses.variables.items[i];
        if (function->root && gb_is_in_root(variable))
            refuse_two_roots(program, entry, variable->name->text, variable->span);
        if (variable->type->kind == WGSL_TYPE_BUFFER && !gb_is_in_root(variable))
            gb_wgsl_fail_with(program, GREBE_ERROR_UNSUPPORTED, variable->span, "wgsl.unsupported",
                              "a buffer in workgroup memory is not supported; use an array");
    }
    for (size_t i = 0; i < entry->inputs.count; i++) {
        const wgsl_port *input = &entry->inputs.items[i];
        if (function->root && function->stage == GREBE_STAGE_VERTEX &&
            input->builtin == WGSL_VALUE_NONE)
            refuse_two_roots(program, entry, input->name->text, input->span);
    }
}

static bool has_gaps(wgsl_program *program, wgsl_type *type) {
    if (type->traits & WGSL_NOT_HOST_SHAREABLE)
        return false;
    const grebe_type *layout = gb_wgsl_layout(program, type);
    if (type->kind == WGSL_TYPE_ARRAY)
        return layout->stride != layout->element->size;
    uint64_t filled = 0;
    for (size_t i = 0; i < layout->member_count; i++)
        filled += layout->members[i].layout->size;
    return filled != layout->size;
}

unsigned gb_holdings(const gb_lowering *lowering, wgsl_type *type) {
    if (type->kind == WGSL_TYPE_MATRIX)
        return type->rows == 3 ? GB_HOLDS_PADDING : 0;
    if (type->kind != WGSL_TYPE_ARRAY && type->kind != WGSL_TYPE_STRUCT)
        return wgsl_is_device_pointer(type) ? GB_HOLDS_POINTER : 0;
    if (!lowering->holdings[type->id]) {
        unsigned found = HOLDINGS_KNOWN;
        if (type->kind == WGSL_TYPE_ARRAY)
            found |= GB_HOLDS_ARRAY | gb_holdings(lowering, type->element);
        for (uint32_t i = 0; type->kind == WGSL_TYPE_STRUCT && i < type->count; i++)
            found |= gb_holdings(lowering, type->members[i].type);
        /* A struct that a builtin returns has no module, and no layout. */
        if ((type->module || type->element) && has_gaps(lowering->program, type))
            found |= GB_HOLDS_PADDING;
        lowering->holdings[type->id] = (uint8_t)found;
    }
    return lowering->holdings[type->id];
}

const wgsl_declaration *gb_input_declaration(const wgsl_port *input) {
    return input->member < 0 ? input->parameter
                             : input->parameter->type->members[input->member].declaration;
}

gb_footprint gb_footprint_of(const gb_lowering *lowering, wgsl_type *type, wgsl_span span) {
    if (type->kind == WGSL_TYPE_BUFFER)
        return (gb_footprint){type->count};
    const grebe_type *layout = gb_wgsl_layout(lowering->program, type);
    uint64_t stride = 0;
    if (layout->runtime_sized)
        stride = layout->element ? layout->stride
                                 : layout->members[layout->member_count - 1].layout->stride;
    if (layout->size + stride > UINT32_MAX)
        gb_wgsl_fail_with(lowering->program, GREBE_ERROR_LIMIT, span, "wgsl.type-too-large",
                          "'%s' is too large: a type in GPU memory must be smaller than 4 GiB; "
                          "a runtime-sized array behind a device pointer has no such limit",
                          gb_wgsl_type_name(lowering->program->arena, type));
    return (gb_footprint){(uint32_t)(layout->size + stride), (uint32_t)stride};
}

bool gb_is_safe_divisor(const wgsl_expression *divisor) {
    if (divisor->kind != WGSL_EXPRESSION_CONSTANT)
        return false;
    for (unsigned i = 0; i < divisor->type->rows; i++) {
        if (divisor->value[i].integer == 0 || divisor->value[i].integer == -1)
            return false;
    }
    return true;
}

static bool is_harmless_node(const wgsl_expression *node) {
    switch (node->kind) {
    case WGSL_EXPRESSION_BUILTIN:
        return gb_wgsl_builtin_families[node->builtin] == WGSL_FAMILY_NUMBER ||
               gb_wgsl_builtin_families[node->builtin] == WGSL_FAMILY_BITS;
    case WGSL_EXPRESSION_LOAD:
        return node->operands[0]->type->space == WGSL_SPACE_FUNCTION ||
               node->operands[0]->type->space == WGSL_SPACE_PRIVATE;
    default:
        return node->kind != WGSL_EXPRESSION_CALL;
    }
}

static bool is_harmless_within(const wgsl_expression *node, int *budget) {
    if (--*budget < 0 || !is_harmless_node(node))
        return false;
    for (uint32_t i = 0; node->kind != WGSL_EXPRESSION_CONSTANT && i < node->operand_count; i++) {
        if (!is_harmless_within(node->operands[i], budget))
            return false;
    }
    return true;
}

bool gb_is_harmless(const wgsl_expression *expression) {
    return expression->phase != WGSL_PHASE_RUNTIME ||
           is_harmless_within(expression, &(int){HARMLESS_NODES});
}

gb_real_range gb_conversion_range(wgsl_scalar from, wgsl_scalar to) {
    if (from == WGSL_F16)
        return (gb_real_range){to == WGSL_I32 ? -65504 : 0, 65504};
    /* The largest of each integer type that an f32 holds exactly. */
    return to == WGSL_I32 ? (gb_real_range){INT32_MIN, 2147483520.0}
                          : (gb_real_range){0, 4294967040.0};
}
