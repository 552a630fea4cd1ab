/* Scopes within a function, and the statements that declare and assign. */
#include "wgsl/check/analysis.h"

wgsl_scope gb_wgsl_open_scope(wgsl_analysis *analysis) {
    wgsl_scope outer = {analysis->program->locals.count, analysis->scope_start};
    analysis->scope_start = (uint32_t)analysis->facts.count;
    return outer;
}

void gb_wgsl_close_scope(wgsl_analysis *analysis, wgsl_scope outer) {
    wgsl_program *program = analysis->program;
    while (program->locals.count > outer.count) {
        wgsl_local local = program->locals.items[--program->locals.count];
        local.declaration->name->local = local.hidden;
    }
    analysis->scope_start = outer.start;
}

void gb_wgsl_declare(wgsl_analysis *analysis, wgsl_declaration *declaration) {
    wgsl_program *program = analysis->program;
    wgsl_declaration *hidden = declaration->name->local;
    if (hidden && hidden->number >= analysis->scope_start)
        gb_wgsl_refuse_redeclaration(program, declaration->name, declaration->span, hidden);
    gb_wgsl_number(analysis, declaration);
    GB_PUSH(program->arena, &program->locals, (wgsl_local){declaration, hidden});
    declaration->name->local = declaration;
}

static void check_variable(wgsl_checker *checker, wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    const wgsl_node *space = declaration->space_syntax;
    if (space && gb_wgsl_check_space(checker, space, space->next).space != WGSL_SPACE_FUNCTION)
        gb_wgsl_fail(program, space->span, "wgsl.invalid-space",
                     "a variable in the %s address space must be declared outside functions",
                     space->name->text);
    gb_wgsl_check_store_type(program, declaration->type, WGSL_SPACE_FUNCTION, declaration->span);
    gb_wgsl_limit_size(program, declaration->type, declaration->span);
    declaration->variable = (wgsl_variable){WGSL_SPACE_FUNCTION, WGSL_ACCESS_READ_WRITE};
    GB_PUSH(program->arena, &checker->analysis->current->function->locals, declaration);
}

wgsl_action *gb_wgsl_check_local(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_analysis *analysis = checker->analysis;
    wgsl_declaration *declaration = statement->declaration;
    if (declaration->kind == WGSL_DECLARATION_ASSERT) {
        gb_wgsl_check_assertion(checker, declaration);
        return NULL;
    }
    bool is_const = declaration->kind == WGSL_DECLARATION_CONST;
    gb_wgsl_check_type_and_value(checker, declaration,
                                 is_const ? WGSL_PHASE_CONST : WGSL_PHASE_RUNTIME);
    if (declaration->kind == WGSL_DECLARATION_VAR)
        check_variable(checker, declaration);
    gb_wgsl_declare(analysis, declaration);
    if (is_const)
        return NULL;
    if (declaration->kind == WGSL_DECLARATION_LET && declaration->type->kind == WGSL_TYPE_POINTER)
        wgsl_facts_of(analysis, declaration)->root = gb_wgsl_root(analysis, declaration->value);
    wgsl_action *action = wgsl_new_action(checker, WGSL_ACTION_DECLARE, statement->span);
    action->declaration = declaration;
    action->value = declaration->value;
    return action;
}

static _Noreturn void refuse_target(wgsl_checker *checker, const wgsl_node *node,
                                    const wgsl_expression *target) {
    if (target->type->kind == WGSL_TYPE_POINTER)
        gb_wgsl_fail(checker->program, target->span, "wgsl.not-assignable",
                     "this pointer cannot be changed; to store through it, put '*' before it");
    gb_wgsl_fail(checker->program, target->span, "wgsl.not-assignable", "cannot assign to %s",
                 gb_wgsl_describe_value(checker, node));
}

static wgsl_expression *check_target(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_expression *target = gb_wgsl_check_operand(checker, node);
    const wgsl_type *type = target->type;
    if (type->kind != WGSL_TYPE_REFERENCE)
        refuse_target(checker, node, target);
    if (type->access == WGSL_ACCESS_READ)
        gb_wgsl_fail(program, target->span, "wgsl.read-only", "this %s memory is read-only%s",
                     gb_wgsl_spaces[type->space].name,
                     type->space == WGSL_SPACE_DEVICE    ? "; use ptr<device, T, read_write>"
                     : type->space == WGSL_SPACE_STORAGE ? "; use var<storage, read_write>"
                                                         : "; copy it to a var to change it");
    gb_wgsl_require_movable(program, type->element, target->span, "store");
    unsigned seen = 0;
    for (unsigned i = 0; target->kind == WGSL_EXPRESSION_SWIZZLE && i < type->element->rows; i++) {
        if (seen >> target->swizzle[i] & 1)
            gb_wgsl_fail(program, target->span, "wgsl.not-assignable",
                         "cannot assign to a swizzle that names a component twice");
        seen |= 1u << target->swizzle[i];
    }
    return target;
}

/* Returns the value that `a += b` or `a++` stores. */
static wgsl_expression *check_update(wgsl_checker *checker, const wgsl_statement *statement,
                                     const wgsl_expression *target) {
    static const wgsl_value one = {1};
    wgsl_program *program = checker->program;
    wgsl_expression *old = gb_wgsl_new_expression(program, WGSL_EXPRESSION_TARGET, target->span, 0);
    old->phase = WGSL_PHASE_RUNTIME;
    old->type = target->type->element;
    wgsl_expression *operand;
    if (statement->value) {
        operand = gb_wgsl_check_expression(checker, statement->value);
    } else {
        if (old->type->kind != WGSL_TYPE_SCALAR || !wgsl_is_integer(old->type->scalar))
            gb_wgsl_fail(program, target->span, "wgsl.type-mismatch",
                         "++ and -- take an i32 or a u32, not '%s'; use += or -=",
                         gb_wgsl_type_name(program->arena, old->type));
        operand = gb_wgsl_new_constant(program, target->span, old->type, &one);
    }
    wgsl_span span = {target->span.start, operand->span.end};
    wgsl_expression *call = gb_wgsl_new_expression(program, WGSL_EXPRESSION_BUILTIN, span, 2);
    call->operands[0] = old;
    call->operands[1] = operand;
    return gb_wgsl_apply_builtin(checker, call, gb_wgsl_binary_operator(statement->token));
}

wgsl_action *gb_wgsl_check_assignment(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_action *action = wgsl_new_action(checker, WGSL_ACTION_EVALUATE, statement->span);
    if (!statement->target) {
        action->value = gb_wgsl_check_expression(checker, statement->value);
        return action->value->phase == WGSL_PHASE_RUNTIME ? action : NULL;
    }
    action->kind = WGSL_ACTION_ASSIGN;
    action->target = check_target(checker, statement->target);
    bool updates = statement->kind != WGSL_STATEMENT_ASSIGN;
    wgsl_expression *value = updates ? check_update(checker, statement, action->target)
                                     : gb_wgsl_check_expression(checker, statement->value);
    action->value = gb_wgsl_convert(checker, value, action->target->type->element);
    gb_wgsl_note_access(checker->analysis, action->target, WGSL_WRITES);
    return action;
}
