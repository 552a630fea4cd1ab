/* Checking module-scope declarations: all of each but a function's body, and the attributes that
 * describe a stage's inputs and outputs. */
#include "wgsl/layouts.h"
#include "wgsl/scope.h"

enum {
    HIGHEST_OVERRIDE_ID = 65535
};

void gb_wgsl_check_type_and_value(wgsl_checker *checker, wgsl_declaration *declaration,
                                  wgsl_phase phase) {
    const wgsl_node *written = declaration->type_syntax;
    if (written)
        declaration->type = gb_wgsl_check_type(checker, written);
    if (!declaration->initializer)
        return;
    wgsl_expression *value = gb_wgsl_check_expression(checker, declaration->initializer);
    gb_wgsl_require_phase(checker, value, phase, "the initializer");
    if (written) {
        if (declaration->kind != WGSL_DECLARATION_LET)
            gb_wgsl_forbid(checker->program, declaration->type, WGSL_NOT_CONSTRUCTIBLE,
                           written->span, "the type of a value", "constructible");
        value = gb_wgsl_convert(checker, value, declaration->type);
    } else if (declaration->kind != WGSL_DECLARATION_CONST) {
        value = gb_wgsl_concretize(checker, value);
    }
    declaration->value = value;
    declaration->type = value->type;
}

void gb_wgsl_check_assertion(wgsl_checker *checker, const wgsl_declaration *declaration) {
    wgsl_expression *condition = gb_wgsl_check_expression(checker, declaration->initializer);
    gb_wgsl_require_phase(checker, condition, WGSL_PHASE_CONST, "an assertion");
    condition = gb_wgsl_convert(checker, condition, wgsl_scalar_type(checker->program, WGSL_BOOL));
    if (!condition->value->integer)
        gb_wgsl_fail(checker->program, declaration->initializer->span, "wgsl.assertion-failed",
                     "this const_assert is false");
}

static void check_override_id(wgsl_checker *checker, wgsl_declaration *declaration,
                              const wgsl_attribute *attribute) {
    wgsl_program *program = checker->program;
    uint32_t id = wgsl_attribute_value(checker, attribute, 0, "@id");
    if (id > HIGHEST_OVERRIDE_ID)
        gb_wgsl_fail(program, attribute->arguments->span, "wgsl.value-out-of-range",
                     "@id must be at most %d, not %u", HIGHEST_OVERRIDE_ID, (unsigned)id);
    void **slot = gb_map_slot(program->arena, &program->override_ids, &id, sizeof id);
    const wgsl_declaration *other = *slot;
    if (other)
        gb_wgsl_fail(program, attribute->arguments->span, "wgsl.repeated-id",
                     "@id(%u) is also given to '%s', at %s", (unsigned)id, other->name->text,
                     gb_wgsl_place(program, other->span));
    *slot = declaration;
    declaration->override.has_id = true;
    declaration->override.id = id;
}

static void check_override(wgsl_checker *checker, wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    gb_wgsl_check_type_and_value(checker, declaration, WGSL_PHASE_OVERRIDE);
    gb_wgsl_forbid(program, declaration->type, WGSL_HAS_UNKNOWN, declaration->span, "an override",
                   "a scalar");
    if (declaration->type->kind != WGSL_TYPE_SCALAR)
        gb_wgsl_fail(program, declaration->span, "wgsl.invalid-type",
                     "an override must be a scalar, not '%s'",
                     gb_wgsl_type_name(program->arena, declaration->type));
    if (declaration->attributes)
        check_override_id(checker, declaration, declaration->attributes);
    if (declaration->value)
        declaration->override.value = gb_wgsl_evaluate(program, declaration->value);
}

static wgsl_variable check_variable_space(wgsl_checker *checker,
                                          const wgsl_declaration *declaration) {
    const wgsl_node *syntax = declaration->space_syntax;
    bool is_handle = wgsl_is_handle(declaration->type);
    if (!syntax && !is_handle && declaration->type->kind != WGSL_TYPE_UNKNOWN)
        gb_wgsl_fail(checker->program, declaration->span, "wgsl.invalid-space",
                     "'%s' needs an address space, as in var<private>, var<uniform> or "
                     "var<storage>",
                     declaration->name->text);
    if (!syntax)
        return (wgsl_variable){WGSL_SPACE_HANDLE, WGSL_ACCESS_READ};
    wgsl_variable variable = gb_wgsl_check_space(checker, syntax, syntax->next);
    if (is_handle)
        gb_wgsl_fail(checker->program, syntax->span, "wgsl.invalid-space",
                     "a texture or a sampler takes no address space");
    if (variable.space == WGSL_SPACE_FUNCTION || variable.space == WGSL_SPACE_DEVICE)
        gb_wgsl_fail(checker->program, syntax->span, "wgsl.invalid-space",
                     "a module-scope variable cannot be in the %s address space",
                     gb_wgsl_spaces[variable.space].name);
    return variable;
}

static void check_variable(wgsl_checker *checker, wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    gb_wgsl_check_type_and_value(checker, declaration, WGSL_PHASE_OVERRIDE);
    wgsl_variable *variable = &declaration->variable;
    *variable = check_variable_space(checker, declaration);
    gb_wgsl_check_store_type(program, declaration->type, variable->space, declaration->span);
    if (variable->access == WGSL_ACCESS_READ && declaration->type->traits & WGSL_HAS_ATOMIC &&
        !program->reflecting)
        gb_wgsl_fail(program, declaration->span, "wgsl.invalid-access",
                     "a variable that holds an atomic must be var<storage, read_write>");
    if (declaration->value && variable->space != WGSL_SPACE_PRIVATE)
        gb_wgsl_fail(program, declaration->initializer->span, "wgsl.invalid-initializer",
                     "at module scope, only var<private> can have an initializer");

    variable->bound = variable->space == WGSL_SPACE_UNIFORM ||
                      variable->space == WGSL_SPACE_STORAGE || variable->space == WGSL_SPACE_HANDLE;
    const wgsl_attribute *attributes = declaration->attributes;
    if (!variable->bound && attributes)
        gb_wgsl_fail(program, attributes->span, "wgsl.misplaced-attribute",
                     "a %s variable takes no @group or @binding",
                     gb_wgsl_spaces[variable->space].name);
    if (!variable->bound)
        return;
    const wgsl_attribute *group = wgsl_find_attribute(attributes, WGSL_ATTRIBUTE_GROUP);
    const wgsl_attribute *binding = wgsl_find_attribute(attributes, WGSL_ATTRIBUTE_BINDING);
    if (!group || !binding)
        gb_wgsl_fail(program, declaration->span, "wgsl.missing-attribute",
                     "'%s' needs both @group and @binding", declaration->name->text);
    variable->group = wgsl_attribute_value(checker, group, 0, "@group");
    variable->binding = wgsl_attribute_value(checker, binding, 0, "@binding");
}

static grebe_stage check_stage(wgsl_program *program, const wgsl_attribute *attribute) {
    grebe_stage stage = GREBE_STAGE_OTHER;
    for (; attribute; attribute = attribute->next) {
        grebe_stage named = attribute->kind == WGSL_ATTRIBUTE_VERTEX     ? GREBE_STAGE_VERTEX
                            : attribute->kind == WGSL_ATTRIBUTE_FRAGMENT ? GREBE_STAGE_FRAGMENT
                            : attribute->kind == WGSL_ATTRIBUTE_COMPUTE  ? GREBE_STAGE_COMPUTE
                                                                         : GREBE_STAGE_OTHER;
        if (named == GREBE_STAGE_OTHER)
            continue;
        if (stage != GREBE_STAGE_OTHER)
            gb_wgsl_fail(program, attribute->span, "wgsl.repeated-attribute",
                         "a function can have only one stage");
        stage = named;
    }
    return stage;
}

static void check_workgroup_size(wgsl_checker *checker, const wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    wgsl_function *function = declaration->function;
    const wgsl_attribute *attribute =
        wgsl_find_attribute(declaration->attributes, WGSL_ATTRIBUTE_WORKGROUP_SIZE);
    if (!attribute && function->stage == GREBE_STAGE_COMPUTE)
        gb_wgsl_fail(program, declaration->span, "wgsl.missing-attribute",
                     "compute entry point '%s' needs @workgroup_size", declaration->name->text);
    if (!attribute)
        return;
    if (function->stage != GREBE_STAGE_COMPUTE)
        gb_wgsl_fail(program, attribute->span, "wgsl.misplaced-attribute",
                     "@workgroup_size applies only to a @compute function");
    wgsl_expression **sizes = function->workgroup_size;
    size_t count = 0;
    wgsl_scalar common = WGSL_I32;
    for (const wgsl_node *node = attribute->arguments; node; node = node->next, count++) {
        sizes[count] = gb_wgsl_check_expression(checker, node);
        gb_wgsl_require_integer(checker, sizes[count], WGSL_PHASE_OVERRIDE, 1, "a workgroup size");
        if (sizes[count]->type->scalar == WGSL_U32)
            common = WGSL_U32;
    }
    for (size_t i = 0; i < count; i++)
        sizes[i] = gb_wgsl_convert(checker, sizes[i], wgsl_scalar_type(program, common));
}

static void check_signature(wgsl_checker *checker, wgsl_declaration *declaration) {
    wgsl_function *function = declaration->function;
    function->stage = check_stage(checker->program, declaration->attributes);
    check_workgroup_size(checker, declaration);
    for (wgsl_declaration *child = declaration->children; child; child = child->next) {
        child->type = gb_wgsl_check_type(checker, child->type_syntax);
        if (function->stage == GREBE_STAGE_OTHER || !wgsl_is_device_pointer(child->type))
            continue;
        if (function->root)
            gb_wgsl_fail(checker->program, child->span, "wgsl.second-root",
                         "an entry point takes at most one device pointer; put both in a struct, "
                         "and point to that");
        function->root = child;
    }
    if (declaration->type_syntax)
        declaration->type = gb_wgsl_check_type(checker, declaration->type_syntax);
}

static void check_declaration(wgsl_checker *checker, wgsl_declaration *declaration) {
    switch (declaration->kind) {
    case WGSL_DECLARATION_STRUCT:
        gb_wgsl_check_struct(checker, declaration);
        break;
    case WGSL_DECLARATION_OVERRIDE:
        check_override(checker, declaration);
        break;
    case WGSL_DECLARATION_VAR:
        check_variable(checker, declaration);
        break;
    case WGSL_DECLARATION_FUNCTION:
        check_signature(checker, declaration);
        break;
    case WGSL_DECLARATION_ASSERT:
        gb_wgsl_check_assertion(checker, declaration);
        break;
    default: /* a const or an alias */
        gb_wgsl_check_type_and_value(checker, declaration, WGSL_PHASE_CONST);
    }
}

/* `name` is what the shader calls the declaration, which need not be an entry point. */
static void add_entry_point(wgsl_program *program, const wgsl_name *name,
                            wgsl_declaration *declaration) {
    if (declaration->kind == WGSL_DECLARATION_FUNCTION &&
        declaration->function->stage != GREBE_STAGE_OTHER)
        GB_PUSH(program->arena, &program->entry_points, (wgsl_entry_name){name, declaration});
}

static void list_entry_points(wgsl_program *program, const wgsl_module *shader) {
    for (size_t i = 0; i < shader->imports.count; i++) {
        const wgsl_import *import = &shader->imports.items[i];
        for (size_t j = 0; j < import->names.count; j++) {
            wgsl_name *name = import->names.items[j].local;
            /* A name may be imported twice. */
            if (name->owner != shader)
                add_entry_point(program, name, gb_wgsl_find_declaration(shader, name));
            name->owner = shader;
        }
    }
    for (wgsl_declaration *item = shader->declarations; item; item = item->next)
        add_entry_point(program, item->name, item);
}

void gb_wgsl_check_declarations(wgsl_program *program) {
    /* A struct can be pointed to before its turn comes. */
    for (size_t i = 0; i < program->ordered.count; i++) {
        wgsl_declaration *declaration = program->ordered.items[i];
        if (declaration->kind != WGSL_DECLARATION_STRUCT)
            continue;
        declaration->type =
            gb_wgsl_new_type(program, WGSL_TYPE_STRUCT, declaration->name->text, declaration->span);
        declaration->type->module = declaration->module;
        declaration->type->pending = true;
    }
    for (size_t i = 0; i < program->ordered.count; i++) {
        wgsl_declaration *declaration = program->ordered.items[i];
        check_declaration(&(wgsl_checker){program, declaration->module}, declaration);
    }
    for (size_t i = 0; i < program->types.count; i++)
        gb_wgsl_settle(program, program->types.items[i]);
    list_entry_points(program, program->modules.items[0]);
}
