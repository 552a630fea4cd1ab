/* An entry point: a prologue that gathers its overrides, bindings and inputs, a call of its WGSL
 * function, and the stores of its outputs. */
#include <stdlib.h>

#include "codegen/spirv/writer.h"

static void set_workgroup_size(gb_writer *writer, gb_prologue *prologue) {
    wgsl_expression *const *sizes = prologue->entry->declaration->function->workgroup_size;
    wgsl_scalar scalar = sizes[0]->type->scalar;
    uint32_t *ids = prologue->workgroup_size;
    uint32_t numbers[3] = {1, 1, 1};
    bool is_constant = true;
    for (size_t axis = 0; axis < 3; axis++) {
        if (sizes[axis] && sizes[axis]->phase != WGSL_PHASE_CONST) {
            ids[axis] = gb_new_size(writer, sizes[axis]);
            gb_compute_size(writer, ids[axis], sizes[axis]);
            is_constant = false;
            continue;
        }
        if (sizes[axis])
            numbers[axis] = (uint32_t)sizes[axis]->value->integer;
        ids[axis] = gb_filled(writer, scalar, 1, numbers[axis]);
    }
    if (is_constant)
        gb_spirv_add(
            &writer->out, GB_SECTION_MODES, SpvOpExecutionMode,
            GB_WORDS(prologue->id, SpvExecutionModeLocalSize, numbers[0], numbers[1], numbers[2]));
    else
        gb_spirv_add(&writer->out, GB_SECTION_MODES, SpvOpExecutionModeId,
                     GB_WORDS(prologue->id, SpvExecutionModeLocalSizeId, ids[0], ids[1], ids[2]));
}

static void measure_views(gb_writer *writer, const wgsl_uses *uses) {
    for (size_t i = 0; i < uses->variables.count; i++)
        gb_global_of(writer, uses->variables.items[i])->least_size = 0;
    for (size_t i = 0; i < uses->functions.count; i++) {
        const gb_global *function = gb_global_of(writer, uses->functions.items[i]);
        gb_spend(writer, function->views.count + function->extras.count);
        for (size_t j = 0; j < function->views.count; j++) {
            gb_view view = function->views.items[j];
            gb_global *binding = gb_global_of(writer, view.binding);
            binding->least_size = GB_MAX(binding->least_size, view.size);
        }
    }
}

static void set_up_variables(gb_writer *writer, gb_prologue *prologue) {
    const wgsl_uses *uses = &prologue->entry->uses;
    measure_views(writer, uses);
    for (size_t i = 0; i < uses->variables.count; i++) {
        const wgsl_declaration *variable = uses->variables.items[i];
        const wgsl_type *type = variable->type;
        gb_set_up_variable(writer, prologue, variable);
        if (type->override_count)
            gb_compute_size(writer, writer->types[type->id].count, type->override_count);
    }
}

/* Returns the argument, and moves `*input` past the inputs that it took. */
static uint32_t gather_argument(gb_writer *writer, gb_prologue *prologue,
                                const wgsl_declaration *parameter, const wgsl_port **input) {
    wgsl_type *type = parameter->type;
    if (wgsl_is_device_pointer(type))
        return gb_root_address(writer, prologue);
    if (type->kind != WGSL_TYPE_STRUCT)
        return gb_read_input(writer, prologue, (*input)++);
    uint32_t *members = GB_NEW_ARRAY(writer->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = gb_read_input(writer, prologue, (*input)++);
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_plain_type(writer, type), members, type->count);
}

/* Returns the function's result, or zero if a buffer is too small for it to run. */
static uint32_t call_function(gb_writer *writer, gb_prologue *prologue, uint32_t function) {
    const wgsl_declaration *declaration = prologue->entry->declaration;
    uint32_t operands[1 + GB_MAX_PARAMETERS] = {function};
    size_t count = 1;
    const wgsl_port *input = prologue->entry->inputs.items;
    for (const wgsl_declaration *child = declaration->children; child; child = child->next)
        operands[count++] = gather_argument(writer, prologue, child, &input);

    uint32_t type = gb_plain_type(writer, declaration->type);
    uint32_t before = writer->block;
    gb_target merge = {0};
    if (prologue->sound)
        merge = gb_begin_selection(writer, prologue->sound, true, 0);
    uint32_t calling = writer->block;
    uint32_t result =
        gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpFunctionCall, type, operands, count);
    if (!prologue->sound)
        return result;
    gb_end_construct(writer, &merge);
    if (!declaration->type)
        return 0;
    return GB_OP(writer, SpvOpPhi, type, result, calling, gb_zero(writer, type), before);
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Adds the tables and heaps that the entry point's functions use, each once. */
static void add_extras(gb_writer *writer, const wgsl_entry *entry) {
    size_t first = writer->interface.count;
    for (size_t i = 0; i < entry->uses.functions.count; i++) {
        const gb_global *function = gb_global_of(writer, entry->uses.functions.items[i]);
        for (size_t j = 0; j < function->extras.count; j++)
            GB_PUSH(writer->arena, &writer->interface, function->extras.items[j]);
    }
    size_t end = writer->interface.count;
    if (end - first < 2)
        return;
    uint32_t *ids = writer->interface.items;
    qsort(ids + first, end - first, sizeof *ids, compare_ids);
    writer->interface.count = first + 1;
    for (size_t i = first + 1; i < end; i++) {
        if (ids[i] != ids[i - 1])
            ids[writer->interface.count++] = ids[i];
    }
}

static void declare_entry(gb_writer *writer, const wgsl_entry *entry, uint32_t id) {
    static const SpvExecutionModel models[] = {
        [GREBE_STAGE_VERTEX] = SpvExecutionModelVertex,
        [GREBE_STAGE_FRAGMENT] = SpvExecutionModelFragment,
        [GREBE_STAGE_COMPUTE] = SpvExecutionModelGLCompute,
    };
    add_extras(writer, entry);
    size_t count = writer->interface.count;
    uint32_t *listed = gb_spirv_add_text(&writer->out, GB_SECTION_ENTRY_POINTS, SpvOpEntryPoint,
                                         GB_WORDS(models[entry->declaration->function->stage], id),
                                         entry->name->text, entry->name->size, count);
    for (size_t i = 0; i < count; i++)
        listed[i] = writer->interface.items[i];
    writer->interface.count = 0;
}

void gb_write_entry(gb_writer *writer, const wgsl_entry *entry) {
    const wgsl_declaration *declaration = entry->declaration;
    size_t parameter_count = 0;
    for (const wgsl_declaration *child = declaration->children; child; child = child->next)
        parameter_count++;
    writer->span = declaration->span;
    gb_check_limit(writer, parameter_count, GB_MAX_PARAMETERS, "parameters");
    uint32_t function = gb_function_id(writer, declaration);
    gb_write_functions(writer);

    gb_prologue prologue = {entry, gb_new_id(writer)};
    writer->function = gb_global_of(writer, declaration);
    writer->in_entry = true;
    gb_begin_function(writer, prologue.id, gb_plain_type(writer, NULL), NULL, 0, NULL);
    gb_mark(writer, declaration->span);
    gb_compute_overrides(writer, entry);
    if (declaration->function->stage == GREBE_STAGE_COMPUTE)
        set_workgroup_size(writer, &prologue);
    gb_declare_root(writer, &prologue);
    set_up_variables(writer, &prologue);
    gb_write_outputs(writer, &prologue, call_function(writer, &prologue, function));
    gb_end_function(writer);
    writer->in_entry = false;
    declare_entry(writer, entry, prologue.id);
}
