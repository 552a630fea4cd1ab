/* The rules for an entry point as a whole. */
#include "wgsl/check/analysis.h"

static _Noreturn void refuse_bare(wgsl_program *program, const wgsl_name *name, wgsl_span span) {
    gb_wgsl_fail(program, span, "wgsl.missing-attribute",
                 "'%s' is an input or output of an entry point, so it needs @builtin or @location",
                 name ? name->text : "the result");
}

static void add_members(wgsl_analysis *analysis, wgsl_ports *ports, const wgsl_port *whole) {
    const wgsl_ports *members = &analysis->struct_ports[whole->type->id];
    gb_wgsl_spend(analysis, whole->type->count * (sizeof *whole / sizeof whole), whole->span);
    for (uint32_t i = 0; i < whole->type->count; i++) {
        const wgsl_declaration *member = whole->type->members[i].declaration;
        if (i == members->count || members->items[i].member != (int32_t)i)
            refuse_bare(analysis->program, member->name, member->span);
        wgsl_port port = members->items[i];
        port.parameter = whole->parameter;
        GB_PUSH(analysis->program->arena, ports, port);
    }
}

/* `whole` is a parameter or the result. */
static void add_ports(wgsl_checker *checker, wgsl_ports *ports, wgsl_port whole,
                      const wgsl_attribute *attributes) {
    if (gb_wgsl_check_port(checker, attributes, &whole))
        GB_PUSH(checker->program->arena, ports, whole);
    else if (whole.type->kind == WGSL_TYPE_STRUCT)
        add_members(checker->analysis, ports, &whole);
    else
        refuse_bare(checker->program, whole.name, whole.span);
}

static void check_ports(wgsl_program *program, const wgsl_ports *ports, grebe_stage stage) {
    for (size_t i = 0; i < ports->count; i++)
        gb_wgsl_check_port_stage(program, &ports->items[i], stage);
    gb_wgsl_check_distinct_ports(program, ports, true);
}

static bool has_position(const wgsl_ports *ports) {
    for (size_t i = 0; i < ports->count; i++) {
        if (ports->items[i].builtin == WGSL_VALUE_POSITION)
            return true;
    }
    return false;
}

wgsl_entry *gb_wgsl_check_entry_signature(wgsl_checker *checker) {
    wgsl_program *program = checker->program;
    wgsl_entry *entry = GB_NEW(program->arena, wgsl_entry);
    const wgsl_declaration *declaration = entry->declaration = checker->analysis->current;
    const wgsl_function *function = declaration->function;
    for (const wgsl_declaration *item = declaration->children; item; item = item->next) {
        if (item != function->root)
            add_ports(checker, &entry->inputs,
                      (wgsl_port){item->name, item->type, item->span, item, -1}, item->attributes);
        else if (item->attributes)
            gb_wgsl_fail(program, item->attributes->span, "wgsl.misplaced-attribute",
                         "an entry point's root pointer takes no attributes");
    }
    if (declaration->type && function->stage == GREBE_STAGE_COMPUTE)
        gb_wgsl_fail(program, declaration->type_syntax->span, "wgsl.invalid-interface",
                     "a compute entry point has no result; write to a buffer");
    if (declaration->type)
        add_ports(checker, &entry->outputs,
                  (wgsl_port){NULL, declaration->type, declaration->type_syntax->span, NULL, -1},
                  function->result_attributes);
    check_ports(program, &entry->inputs, function->stage);
    check_ports(program, &entry->outputs, function->stage);
    if (function->stage == GREBE_STAGE_VERTEX && !has_position(&entry->outputs))
        gb_wgsl_fail(program, declaration->span, "wgsl.invalid-interface",
                     "vertex entry point '%s' must return @builtin(position)",
                     declaration->name->text);
    return entry;
}

static void check_stage(const wgsl_analysis *analysis, const wgsl_entry *entry) {
    grebe_stage stage = entry->declaration->function->stage;
    for (size_t i = 0; i < entry->uses.functions.count; i++) {
        const wgsl_restriction *barred =
            &wgsl_summary_of(analysis, entry->uses.functions.items[i])->barred[stage];
        if (!barred->what)
            continue;
        gb_wgsl_fail(analysis->program, barred->span, "wgsl.wrong-stage",
                     "%s '%s' is only for %s shaders, but %s entry point '%s' reaches it",
                     barred->what, barred->name,
                     barred->stages == WGSL_IN_NOT_VERTEX
                         ? "fragment and compute"
                         : grebe_stage_name((grebe_stage)gb_lowest_bit(barred->stages)),
                     grebe_stage_name(stage), entry->declaration->name->text);
    }
}

static _Noreturn void refuse_pair(wgsl_program *program, const wgsl_entry *entry,
                                  const wgsl_declaration *one, const wgsl_declaration *other) {
    const wgsl_declaration *later = one->span.start > other->span.start ? one : other;
    const wgsl_declaration *earlier = later == one ? other : one;
    gb_wgsl_fail(program, later->span, "wgsl.repeated-binding",
                 "entry point '%s' uses both '%s' and '%s', at %s, %s",
                 entry->declaration->name->text, later->name->text, earlier->name->text,
                 gb_wgsl_place(program, earlier->span),
                 later->variable.bound ? "which have the same @group and @binding"
                                       : "but can have only one var<immediate>");
}

static void check_resources(wgsl_program *program, const wgsl_entry *entry) {
    gb_map taken = {0};
    for (size_t i = 0; i < entry->uses.variables.count; i++) {
        wgsl_declaration *item = entry->uses.variables.items[i];
        const wgsl_variable *variable = &item->variable;
        if (!variable->bound && variable->space != WGSL_SPACE_IMMEDIATE)
            continue;
        uint32_t key[] = {variable->group, variable->binding, variable->bound};
        void **slot = gb_map_slot(program->arena, &taken, key, sizeof key);
        if (*slot)
            refuse_pair(program, entry, item, *slot);
        *slot = item;
    }
}

void gb_wgsl_check_entry_uses(wgsl_analysis *analysis, wgsl_entry *entry) {
    analysis->stamp++;
    gb_wgsl_collect_uses(analysis, entry->declaration, &entry->uses);
    check_stage(analysis, entry);
    check_resources(analysis->program, entry);
}
