/* Typing names, literals, operators and conversions. */
#include "wgsl/expression.h"

#include "base/text.h"
#include "wgsl/check/analysis.h"
#include "wgsl/fold.h"

wgsl_expression *gb_wgsl_new_expression(wgsl_program *program, wgsl_expression_kind kind,
                                        wgsl_span span, uint32_t operand_count) {
    wgsl_expression *expression =
        gb_alloc(program->arena, 1, sizeof *expression + operand_count * sizeof expression);
    expression->kind = (uint8_t)kind;
    expression->span = span;
    expression->operand_count = operand_count;
    return expression;
}

wgsl_expression *gb_wgsl_finish(wgsl_checker *checker, wgsl_expression *expression) {
    bool has_constant = expression->operand_count == 0;
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        expression->phase = GB_MAX(expression->phase, expression->operands[i]->phase);
        has_constant |= expression->operands[i]->phase == WGSL_PHASE_CONST;
    }
    if (!has_constant)
        return expression;
    wgsl_fold fold = {checker->program, expression};
    if (expression->phase == WGSL_PHASE_CONST)
        gb_wgsl_fold(&fold);
    else
        gb_wgsl_check_known_operands(&fold);
    if (fold.problem && !checker->unevaluated)
        gb_wgsl_fail(checker->program, expression->span, fold.problem_id, "%s", fold.problem);
    return expression;
}

static const char *type_name(const wgsl_checker *checker, const wgsl_type *type) {
    return gb_wgsl_type_name(checker->program->arena, type);
}

static GB_COLD _Noreturn void
refuse_conversion(wgsl_checker *checker, const wgsl_expression *expression, const wgsl_type *to) {
    const wgsl_type *from = expression->type;
    const char *advice = "";
    if (wgsl_is_numeric(from) && wgsl_is_numeric(to) && from->rows == to->rows &&
        from->columns == to->columns)
        advice =
            gb_format(checker->program->arena, "; convert it with %s(...)", type_name(checker, to));
    else if (to->kind == WGSL_TYPE_POINTER && to->element == from)
        advice = "; take its address with '&'";
    else if (from->kind == WGSL_TYPE_POINTER && from->element == to)
        advice = "; read it with '*'";
    else if (wgsl_is_device_pointer(from) && wgsl_is_device_pointer(to))
        advice = "; convert it with bitcast";
    gb_wgsl_fail(checker->program, expression->span, "wgsl.type-mismatch",
                 "expected a value of type '%s', found '%s'%s", type_name(checker, to),
                 type_name(checker, from), advice);
}

wgsl_expression *gb_wgsl_convert(wgsl_checker *checker, wgsl_expression *expression,
                                 wgsl_type *type) {
    if (expression->type == type)
        return expression;
    if (!gb_wgsl_converts(checker->program, expression->type, type))
        refuse_conversion(checker, expression, type);
    wgsl_expression *conversion =
        gb_wgsl_new_expression(checker->program, WGSL_EXPRESSION_CONVERT, expression->span, 1);
    conversion->type = type;
    conversion->operands[0] = expression;
    return gb_wgsl_finish(checker, conversion);
}

wgsl_expression *gb_wgsl_concretize(wgsl_checker *checker, wgsl_expression *expression) {
    wgsl_type *type = expression->type;
    if (!(type->traits & WGSL_HAS_ABSTRACT))
        return expression;
    wgsl_scalar scalar = type->scalar == WGSL_ABSTRACT_INT ? WGSL_I32 : WGSL_F32;
    return gb_wgsl_convert(checker, expression,
                           gb_wgsl_with_scalar(checker->program, type, scalar));
}

void gb_wgsl_require_phase(wgsl_checker *checker, const wgsl_expression *expression,
                           wgsl_phase phase, const char *what) {
    if (expression->phase > phase)
        gb_wgsl_fail(checker->program, expression->span, "wgsl.not-constant",
                     "%s must be a const-expression%s, but this depends on %s", what,
                     phase == WGSL_PHASE_OVERRIDE ? " or an override-expression" : "",
                     expression->phase == WGSL_PHASE_OVERRIDE ? "an override" : "a run-time value");
}

void gb_wgsl_require_integer(wgsl_checker *checker, const wgsl_expression *expression,
                             wgsl_phase phase, int64_t least, const char *what) {
    if (expression->type->kind != WGSL_TYPE_SCALAR || !wgsl_is_integer(expression->type->scalar))
        gb_wgsl_fail(checker->program, expression->span, "wgsl.type-mismatch",
                     "%s must be an integer, not '%s'", what, type_name(checker, expression->type));
    gb_wgsl_require_phase(checker, expression, phase, what);
    if (expression->phase == WGSL_PHASE_CONST && expression->value->integer < least)
        gb_wgsl_fail(checker->program, expression->span, "wgsl.value-out-of-range",
                     "%s must be at least %lld, not %lld", what, (long long)least,
                     (long long)expression->value->integer);
}

wgsl_expression *gb_wgsl_check_integer(wgsl_checker *checker, const wgsl_node *node,
                                       wgsl_phase phase, int64_t least, const char *what) {
    wgsl_expression *expression = gb_wgsl_check_expression(checker, node);
    gb_wgsl_require_integer(checker, expression, phase, least, what);
    return gb_wgsl_concretize(checker, expression);
}

void gb_wgsl_refuse_operands(wgsl_checker *checker, const wgsl_expression *call, const char *name,
                             const char *advice) {
    enum {
        MOST_SHOWN = 17
    };
    gb_text types = {checker->program->arena};
    for (uint32_t i = 0; i < GB_MIN(call->operand_count, MOST_SHOWN); i++)
        gb_text_format(&types, "%s%s", i ? ", " : "", type_name(checker, call->operands[i]->type));
    gb_wgsl_fail(checker->program, call->span, "wgsl.no-overload", "'%s' cannot take (%s%s); %s",
                 name, gb_text_string(&types), call->operand_count > MOST_SHOWN ? ", ..." : "",
                 advice);
}

void gb_wgsl_refuse_builtin(wgsl_checker *checker, const wgsl_expression *call,
                            const char *advice) {
    gb_wgsl_refuse_operands(checker, call, gb_wgsl_builtin_names[call->builtin], advice);
}

wgsl_expression *gb_wgsl_new_constant(wgsl_program *program, wgsl_span span, wgsl_type *type,
                                      const wgsl_value *value) {
    wgsl_expression *constant = gb_wgsl_new_expression(program, WGSL_EXPRESSION_CONSTANT, span, 0);
    constant->type = type;
    constant->value = value;
    return constant;
}

static wgsl_expression *check_literal(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    if (node->scalar == WGSL_F16)
        gb_wgsl_require(program, WGSL_EXTENSION_F16, node->span, "the suffix 'h'");
    return gb_wgsl_new_constant(program, node->span, wgsl_scalar_type(program, node->scalar),
                                &node->literal);
}

static void note_global_variable(wgsl_analysis *analysis, const wgsl_declaration *declaration,
                                 wgsl_span span) {
    const wgsl_variable *variable = &declaration->variable;
    const char *name = declaration->name->text;
    if (variable->space == WGSL_SPACE_WORKGROUP)
        gb_wgsl_restrict(analysis,
                         (wgsl_restriction){"the workgroup variable", name, span, WGSL_IN_COMPUTE});
    else if (variable->bound && (variable->access != WGSL_ACCESS_READ ||
                                 declaration->type->access != WGSL_ACCESS_READ))
        gb_wgsl_restrict(
            analysis, (wgsl_restriction){"the writable resource", name, span, WGSL_IN_NOT_VERTEX});
}

/* Records that a function names the declaration. */
static void note_name(wgsl_analysis *analysis, wgsl_declaration *declaration, wgsl_span span) {
    if (declaration->name->local == declaration) {
        const wgsl_statement *bypass = wgsl_facts_of(analysis, declaration)->bypassed;
        if (bypass)
            gb_wgsl_fail(analysis->program, span, "wgsl.bypassed-declaration",
                         "the continue at %s skips the declaration of '%s'; declare it before that",
                         gb_wgsl_place(analysis->program, bypass->span), declaration->name->text);
    } else if (declaration->kind != WGSL_DECLARATION_CONST) {
        gb_wgsl_note_use(analysis, declaration, span);
        if (declaration->kind == WGSL_DECLARATION_VAR)
            note_global_variable(analysis, declaration, span);
    }
}

static GB_NOINLINE wgsl_expression *check_name(wgsl_checker *checker, const wgsl_node *node) {
    enum {
        EARLY = 1 << WGSL_DECLARATION_CONST | 1 << WGSL_DECLARATION_OVERRIDE,
        VALUES = EARLY | 1 << WGSL_DECLARATION_VAR | 1 << WGSL_DECLARATION_LET |
                 1 << WGSL_DECLARATION_PARAMETER,
    };
    wgsl_program *program = checker->program;
    wgsl_declaration *declaration = gb_wgsl_look_up(program, checker->module, node).declaration;
    if (!declaration || !((checker->analysis ? VALUES : EARLY) >> declaration->kind & 1))
        gb_wgsl_refuse_meaning(program, checker->module, node,
                               checker->analysis ? "a value" : "a const or an override");
    if (node->arguments)
        gb_wgsl_fail(program, node->span, "wgsl.template-arguments",
                     "'%s' takes no template list; for a comparison, add parentheses",
                     node->name->text);
    if (checker->analysis)
        note_name(checker->analysis, declaration, node->span);
    wgsl_type *type = declaration->type;
    if (declaration->kind == WGSL_DECLARATION_CONST)
        return gb_wgsl_new_constant(program, node->span, type, declaration->value->value);
    wgsl_expression *name = gb_wgsl_new_expression(program, WGSL_EXPRESSION_NAME, node->span, 0);
    name->phase =
        declaration->kind == WGSL_DECLARATION_OVERRIDE ? WGSL_PHASE_OVERRIDE : WGSL_PHASE_RUNTIME;
    name->type = declaration->kind == WGSL_DECLARATION_VAR && !wgsl_is_handle(type)
                     ? gb_wgsl_reference_type(program, declaration->variable.space,
                                              declaration->variable.access, type)
                     : type;
    name->declaration = declaration;
    return name;
}

static wgsl_expression *check_unary(wgsl_checker *checker, const wgsl_node *node) {
    if (node->token == WGSL_TOKEN_STAR || node->token == WGSL_TOKEN_AND)
        return gb_wgsl_check_indirection(checker, node);
    wgsl_expression *call =
        gb_wgsl_new_expression(checker->program, WGSL_EXPRESSION_BUILTIN, node->span, 1);
    call->operands[0] = gb_wgsl_check_expression(checker, node->left);
    return gb_wgsl_apply_builtin(checker, call,
                                 node->token == WGSL_TOKEN_MINUS  ? WGSL_BUILTIN_NEGATE
                                 : node->token == WGSL_TOKEN_BANG ? WGSL_BUILTIN_NOT
                                                                  : WGSL_BUILTIN_COMPLEMENT);
}

wgsl_builtin gb_wgsl_binary_operator(wgsl_token_kind token) {
    static const uint8_t builtins[WGSL_TOKEN_COUNT] = {
        [WGSL_TOKEN_STAR] = WGSL_BUILTIN_MULTIPLY,
        [WGSL_TOKEN_SLASH] = WGSL_BUILTIN_DIVIDE,
        [WGSL_TOKEN_PERCENT] = WGSL_BUILTIN_REMAINDER,
        [WGSL_TOKEN_PLUS] = WGSL_BUILTIN_ADD,
        [WGSL_TOKEN_MINUS] = WGSL_BUILTIN_SUBTRACT,
        [WGSL_TOKEN_SHIFT_LEFT] = WGSL_BUILTIN_SHIFT_LEFT,
        [WGSL_TOKEN_SHIFT_RIGHT] = WGSL_BUILTIN_SHIFT_RIGHT,
        [WGSL_TOKEN_LESS] = WGSL_BUILTIN_LESS,
        [WGSL_TOKEN_LESS_EQUAL] = WGSL_BUILTIN_LESS_EQUAL,
        [WGSL_TOKEN_GREATER] = WGSL_BUILTIN_GREATER,
        [WGSL_TOKEN_GREATER_EQUAL] = WGSL_BUILTIN_GREATER_EQUAL,
        [WGSL_TOKEN_EQUAL_EQUAL] = WGSL_BUILTIN_EQUAL,
        [WGSL_TOKEN_BANG_EQUAL] = WGSL_BUILTIN_NOT_EQUAL,
        [WGSL_TOKEN_AND] = WGSL_BUILTIN_AND,
        [WGSL_TOKEN_OR] = WGSL_BUILTIN_OR,
        [WGSL_TOKEN_XOR] = WGSL_BUILTIN_XOR,
        [WGSL_TOKEN_AND_AND] = WGSL_BUILTIN_LOGICAL_AND,
        [WGSL_TOKEN_OR_OR] = WGSL_BUILTIN_LOGICAL_OR,
    };
    return builtins[token];
}

static wgsl_expression *check_binary(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_builtin builtin = gb_wgsl_binary_operator(node->token);
    wgsl_expression *call =
        gb_wgsl_new_expression(checker->program, WGSL_EXPRESSION_BUILTIN, node->span, 2);
    const wgsl_expression *left = call->operands[0] = gb_wgsl_check_expression(checker, node->left);
    bool skips = gb_wgsl_short_circuits(builtin, left);
    bool was_unevaluated = checker->unevaluated;
    checker->unevaluated |= skips;
    call->operands[1] = gb_wgsl_check_expression(checker, node->right);
    checker->unevaluated = was_unevaluated;
    gb_wgsl_apply_builtin(checker, call, builtin);
    /* The skipped operand may hold what would be errors, which later phases must not meet. */
    if (skips && call->kind == WGSL_EXPRESSION_BUILTIN)
        call->operands[1] = call->operands[0];
    return call;
}

static wgsl_expression *check_call_for_value(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_expression *call = gb_wgsl_check_call(checker, node);
    if (!call->type)
        gb_wgsl_fail(checker->program, node->span, "wgsl.no-result",
                     "'%s' has no result; call it as a statement of its own",
                     node->left->name->text);
    return call;
}

wgsl_expression *gb_wgsl_check_operand(wgsl_checker *checker, const wgsl_node *node) {
    switch (node->kind) {
    case WGSL_NODE_LITERAL:
        return check_literal(checker, node);
    case WGSL_NODE_NAME:
        return check_name(checker, node);
    case WGSL_NODE_MEMBER:
        return gb_wgsl_find_namespace(checker->module, node) ? check_name(checker, node)
                                                             : gb_wgsl_check_member(checker, node);
    case WGSL_NODE_CALL:
        return check_call_for_value(checker, node);
    case WGSL_NODE_INDEX:
        return gb_wgsl_check_index(checker, node);
    case WGSL_NODE_UNARY:
        return check_unary(checker, node);
    default:
        return check_binary(checker, node);
    }
}

wgsl_expression *gb_wgsl_check_expression(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_expression *operand = gb_wgsl_check_operand(checker, node);
    return operand->type->kind == WGSL_TYPE_REFERENCE ? gb_wgsl_load(checker, operand) : operand;
}
