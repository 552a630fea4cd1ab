/* Overrides. Each is a specialization constant, and what depends on them is computed by ordinary
 * instructions, which the driver folds. spirv/conventions.h says how sizes get their values. */
#include "codegen/spirv/writer.h"
#include "spirv/conventions.h"

static uint32_t specialization_constant(gb_writer *writer, wgsl_scalar scalar, wgsl_value value,
                                        uint32_t spec_id) {
    uint32_t type = gb_scalar_id(writer, scalar);
    uint32_t id;
    if (scalar == WGSL_BOOL)
        id = gb_spirv_define(&writer->out, GB_SECTION_GLOBALS,
                             value.integer ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, type,
                             NULL, 0);
    else
        id = gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpSpecConstant, type,
                             GB_WORDS(gb_wgsl_to_bits(scalar, value)));
    GB_DECORATE(writer, id, SpvDecorationSpecId, spec_id);
    return id;
}

/* A pipeline may set an override that its entry point does not use, so all are declared. */
void gb_declare_overrides(gb_writer *writer) {
    const wgsl_declarations *overrides = &writer->lowering->shader->all.overrides;
    for (size_t i = 0; i < overrides->count; i++) {
        const wgsl_declaration *override = overrides->items[i];
        const wgsl_value *known = override->override.value;
        uint32_t id = writer->lowering->override_ids[override->number];
        gb_global *global = gb_global_of(writer, override);
        global->constant = specialization_constant(writer, override->type->scalar,
                                                   known ? *known : (wgsl_value){0}, id);
        gb_spirv_name(&writer->out, global->constant, override->name->text);
        if (!override->value || gb_is_derived(override))
            global->flag = specialization_constant(
                writer, WGSL_BOOL, (wgsl_value){0},
                id | (override->value ? GB_SPEC_DERIVED : GB_SPEC_REQUIRED));
    }
}

static uint32_t derived_variable(gb_writer *writer, const wgsl_declaration *override) {
    gb_global *global = gb_global_of(writer, override);
    if (!global->id)
        global->id =
            gb_add_variable(writer, SpvStorageClassPrivate, gb_plain_type(writer, override->type),
                            0, override->name->text);
    return global->id;
}

uint32_t gb_override_value(gb_writer *writer, const wgsl_declaration *override) {
    const gb_global *global = gb_global_of(writer, override);
    if (!gb_is_derived(override))
        return global->constant;
    if (writer->in_entry)
        return global->value;
    return GB_OP(writer, SpvOpLoad, gb_plain_type(writer, override->type),
                 derived_variable(writer, override));
}

void gb_compute_overrides(gb_writer *writer, const wgsl_entry *entry) {
    for (size_t i = 0; i < entry->uses.overrides.count; i++) {
        const wgsl_declaration *override = entry->uses.overrides.items[i];
        gb_global *global = gb_global_of(writer, override);
        if (!override->value)
            GB_OP(writer, SpvOpCopyObject, gb_scalar_id(writer, WGSL_BOOL), global->flag);
        if (!gb_is_derived(override))
            continue;
        uint32_t computed = gb_value(writer, override->value);
        global->value = GB_OP(writer, SpvOpSelect, gb_plain_type(writer, override->type),
                              global->flag, global->constant, computed);
        /* Every function that this entry point calls has been written. */
        if (global->id) {
            GB_DO(writer, SpvOpStore, global->id, global->value);
            GB_PUSH(writer->arena, &writer->interface, global->id);
        }
    }
}

uint32_t gb_new_size(gb_writer *writer, wgsl_expression *size) {
    const wgsl_value *known = gb_wgsl_evaluate(writer->program, size);
    wgsl_value value = {known && known->integer > 0 ? known->integer : 1};
    return specialization_constant(writer, size->type->scalar, value,
                                   GB_SPEC_SIZE | writer->size_count++);
}

void gb_compute_size(gb_writer *writer, uint32_t constant, const wgsl_expression *size) {
    uint32_t value = gb_value(writer, size);
    GB_OP(writer, SpvOpIEqual, gb_scalar_id(writer, WGSL_BOOL), constant, value);
}
