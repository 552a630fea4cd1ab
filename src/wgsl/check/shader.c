/* The passes that turn a program with checked declarations into the checked tree. */
#include "wgsl/check/analysis.h"
#include "wgsl/layouts.h"

static bool has_summary(const wgsl_declaration *declaration) {
    return declaration->kind == WGSL_DECLARATION_FUNCTION ||
           declaration->kind == WGSL_DECLARATION_VAR ||
           declaration->kind == WGSL_DECLARATION_OVERRIDE;
}

/* `attributes` are those of a parameter or the result of a function that is no entry point. */
static void refuse_port_attributes(wgsl_program *program, const wgsl_attribute *attributes) {
    if (attributes)
        gb_wgsl_fail(program, attributes->span, "wgsl.misplaced-attribute",
                     "only an entry point's parameters and result take attributes; mark the "
                     "function @vertex, @fragment or @compute");
}

static void check_subgroup_size(wgsl_checker *checker, const wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    const wgsl_attribute *attribute =
        wgsl_find_attribute(declaration->attributes, WGSL_ATTRIBUTE_SUBGROUP_SIZE);
    if (!attribute)
        return;
    gb_wgsl_require(program, WGSL_EXTENSION_SUBGROUP_SIZE_CONTROL, attribute->span,
                    "@subgroup_size");
    if (declaration->function->stage != GREBE_STAGE_COMPUTE)
        gb_wgsl_fail(program, attribute->span, "wgsl.misplaced-attribute",
                     "@subgroup_size applies only to a @compute function");
    wgsl_expression *size = gb_wgsl_check_integer(checker, attribute->arguments,
                                                  WGSL_PHASE_OVERRIDE, 1, "@subgroup_size");
    if (size->phase == WGSL_PHASE_CONST && !gb_is_power_of_two((uint64_t)size->value->integer))
        gb_wgsl_fail(program, size->span, "wgsl.value-out-of-range",
                     "@subgroup_size must be a power of two, not %lld",
                     (long long)size->value->integer);
    declaration->function->subgroup_size = size;
}

static void check_workgroup_size(wgsl_analysis *analysis, const wgsl_function *function) {
    uint64_t invocations = 1;
    for (size_t i = 0; i < GB_COUNT(function->workgroup_size) && function->workgroup_size[i]; i++) {
        const wgsl_expression *size = function->workgroup_size[i];
        gb_wgsl_note_overrides(analysis, size);
        invocations *= size->phase == WGSL_PHASE_CONST ? (uint64_t)size->value->integer : 1;
        if (invocations > UINT32_MAX)
            gb_wgsl_fail(analysis->program, size->span, "wgsl.value-out-of-range",
                         "a workgroup must have fewer than 2^32 invocations");
    }
}

static void check_signature(wgsl_checker *checker, const wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    const wgsl_function *function = declaration->function;
    const wgsl_attribute *must_use =
        wgsl_find_attribute(declaration->attributes, WGSL_ATTRIBUTE_MUST_USE);
    if (must_use && !declaration->type)
        gb_wgsl_fail(program, must_use->span, "wgsl.misplaced-attribute",
                     "@must_use applies only to a function that has a result");
    check_subgroup_size(checker, declaration);
    check_workgroup_size(checker->analysis, function);
    if (declaration->type) {
        gb_wgsl_forbid(program, declaration->type, WGSL_NOT_CONSTRUCTIBLE,
                       declaration->type_syntax->span, "a function's result", "constructible");
        gb_wgsl_limit_size(program, declaration->type, declaration->type_syntax->span);
    }
    for (const wgsl_declaration *child = declaration->children; child; child = child->next) {
        gb_wgsl_require_passable(program, child->type, child->type_syntax->span);
        if (function->stage == GREBE_STAGE_OTHER)
            refuse_port_attributes(program, child->attributes);
    }
    if (function->stage == GREBE_STAGE_OTHER)
        refuse_port_attributes(program, function->result_attributes);
    else
        checker->analysis->summary->entry = gb_wgsl_check_entry_signature(checker);
}

static void check_function(wgsl_checker *checker, wgsl_declaration *declaration) {
    wgsl_analysis *analysis = checker->analysis;
    check_signature(checker, declaration);
    wgsl_scope outer = gb_wgsl_open_scope(analysis);
    for (wgsl_declaration *child = declaration->children; child; child = child->next)
        gb_wgsl_declare(analysis, child);
    gb_wgsl_check_body(checker);
    gb_wgsl_close_scope(analysis, outer);
    declaration->function->uses = analysis->summary->uses;
}

static void check_value(wgsl_analysis *analysis, const wgsl_declaration *declaration) {
    gb_wgsl_note_overrides(analysis, declaration->value);
    gb_wgsl_note_overrides(analysis, declaration->type->override_count);
    if (declaration->kind == WGSL_DECLARATION_VAR && !declaration->variable.bound)
        gb_wgsl_limit_size(analysis->program, declaration->type, declaration->span);
}

/* Checks each module's declarations in source order, so that the first error is reported. */
static void check_module(wgsl_analysis *analysis, const wgsl_module *module) {
    wgsl_checker checker = {analysis->program, module, analysis};
    for (wgsl_declaration *item = module->declarations; item; item = item->next) {
        if (!has_summary(item))
            continue;
        analysis->current = item;
        analysis->summary = wgsl_summary_of(analysis, item);
        analysis->stamp++;
        if (item->kind == WGSL_DECLARATION_FUNCTION)
            check_function(&checker, item);
        else
            check_value(analysis, item);
    }
}

static void prepare_declarations(wgsl_analysis *analysis) {
    wgsl_program *program = analysis->program;
    analysis->struct_ports = GB_NEW_ARRAY(program->arena, wgsl_ports, program->types.count + 1);
    for (size_t i = 0; i < program->ordered.count; i++) {
        wgsl_declaration *item = program->ordered.items[i];
        if (item->kind == WGSL_DECLARATION_STRUCT) {
            gb_wgsl_check_struct_ports(&(wgsl_checker){program, item->module}, item,
                                       &analysis->struct_ports[item->type->id]);
        } else if (has_summary(item)) {
            gb_wgsl_number(analysis, item);
            wgsl_facts_of(analysis, item)->summary = GB_NEW(program->arena, wgsl_summary);
        }
    }
}

/* A shader holds offsets and strides in 32 bits. */
static void limit_layouts(wgsl_program *program) {
    for (size_t i = 0; i < program->types.count; i++) {
        wgsl_type *type = program->types.items[i];
        if ((type->kind == WGSL_TYPE_STRUCT || type->kind == WGSL_TYPE_ARRAY) &&
            !(type->traits & WGSL_NOT_HOST_SHAREABLE) &&
            gb_wgsl_layout(program, type)->size > UINT32_MAX)
            gb_wgsl_fail_with(program, GREBE_ERROR_LIMIT, type->span, "wgsl.type-too-large",
                              "'%s' is 4 GiB or more; use a runtime-sized array",
                              gb_wgsl_type_name(program->arena, type));
    }
}

static void list_entries(wgsl_analysis *analysis) {
    wgsl_program *program = analysis->program;
    wgsl_shader *shader = analysis->shader;
    for (size_t i = 0; i < shader->all.functions.count; i++) {
        wgsl_entry *entry = wgsl_summary_of(analysis, shader->all.functions.items[i])->entry;
        if (entry)
            gb_wgsl_check_entry_uses(analysis, entry);
    }
    for (size_t i = 0; i < program->entry_points.count; i++) {
        wgsl_entry_name named = program->entry_points.items[i];
        wgsl_entry entry = *wgsl_summary_of(analysis, named.declaration)->entry;
        entry.name = named.name;
        GB_PUSH(program->arena, &shader->entries, entry);
    }
}

const wgsl_shader *gb_wgsl_check_shader(wgsl_program *program) {
    wgsl_shader *shader = GB_NEW(program->arena, wgsl_shader);
    shader->program = program;
    wgsl_analysis analysis = {program, shader};
    prepare_declarations(&analysis);
    for (size_t i = 0; i < program->modules.count; i++)
        check_module(&analysis, program->modules.items[i]);
    analysis.stamp++;
    for (size_t i = 0; i < program->ordered.count; i++) {
        if (has_summary(program->ordered.items[i]))
            gb_wgsl_collect_uses(&analysis, program->ordered.items[i], &shader->all);
    }
    gb_wgsl_check_aliasing(&analysis);
    list_entries(&analysis);
    limit_layouts(program);
    shader->declaration_count = (uint32_t)analysis.facts.count;
    return shader;
}
