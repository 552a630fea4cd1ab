/* Typing names, literals, operators and calls. */
#include "wgsl/expression.h"

#include "base/text.h"
#include "wgsl/fold.h"
#include "wgsl/scope.h"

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
    for (uint32_t i = 0; i < expression->operand_count; i++)
        expression->phase = GB_MAX(expression->phase, expression->operands[i]->phase);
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

wgsl_expression *gb_wgsl_convert(wgsl_checker *checker, wgsl_expression *expression,
                                 wgsl_type *type) {
    if (expression->type == type)
        return expression;
    if (!gb_wgsl_converts(checker->program, expression->type, type))
        gb_wgsl_fail(checker->program, expression->span, "wgsl.type-mismatch",
                     "expected a value of type '%s', found '%s'", type_name(checker, type),
                     type_name(checker, expression->type));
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

void gb_wgsl_refuse_operands(wgsl_checker *checker, const wgsl_expression *call, const char *name) {
    enum {
        MOST_SHOWN = 17
    };
    gb_text types = {checker->program->arena};
    for (uint32_t i = 0; i < GB_MIN(call->operand_count, MOST_SHOWN); i++)
        gb_text_format(&types, "%s%s", i ? ", " : "", type_name(checker, call->operands[i]->type));
    gb_wgsl_fail(checker->program, call->span, "wgsl.no-overload", "'%s' cannot take (%s%s)", name,
                 gb_text_string(&types), call->operand_count > MOST_SHOWN ? ", ..." : "");
}

static wgsl_expression *new_constant(wgsl_checker *checker, wgsl_span span, wgsl_type *type,
                                     const wgsl_value *value) {
    wgsl_expression *constant =
        gb_wgsl_new_expression(checker->program, WGSL_EXPRESSION_CONSTANT, span, 0);
    constant->type = type;
    constant->value = value;
    return constant;
}

static wgsl_expression *check_literal(wgsl_checker *checker, const wgsl_node *node) {
    if (node->scalar == WGSL_F16)
        gb_wgsl_require(checker->program, WGSL_EXTENSION_F16, node->span, "the suffix 'h'");
    return new_constant(checker, node->span, wgsl_scalar_type(checker->program, node->scalar),
                        &node->literal);
}

static wgsl_expression *check_name(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_declaration *declaration = gb_wgsl_look_up(program, checker->module, node).declaration;
    if (!declaration || (declaration->kind != WGSL_DECLARATION_CONST &&
                         declaration->kind != WGSL_DECLARATION_OVERRIDE))
        gb_wgsl_refuse_meaning(program, checker->module, node, "a const or an override");
    if (node->arguments)
        gb_wgsl_fail(program, node->span, "wgsl.template-arguments",
                     "'%s' takes no template list; for a comparison, add parentheses",
                     node->name->text);
    if (declaration->kind == WGSL_DECLARATION_CONST)
        return new_constant(checker, node->span, declaration->type, declaration->value->value);
    wgsl_expression *name = gb_wgsl_new_expression(program, WGSL_EXPRESSION_NAME, node->span, 0);
    name->phase = WGSL_PHASE_OVERRIDE;
    name->type = declaration->type;
    name->declaration = declaration;
    return name;
}

static wgsl_expression *check_unary(wgsl_checker *checker, const wgsl_node *node) {
    if (node->token == WGSL_TOKEN_STAR || node->token == WGSL_TOKEN_AND)
        gb_wgsl_fail(checker->program, node->span, "wgsl.not-constant",
                     "unary '%s' can only be used in a function", gb_wgsl_token_text(node->token));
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

static wgsl_expression *check_call(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    const wgsl_node *callee = node->left;
    wgsl_meaning meaning = gb_wgsl_look_up(program, checker->module, callee);
    const wgsl_declaration *declaration = meaning.declaration;
    bool constructs = declaration ? declaration->kind == WGSL_DECLARATION_STRUCT ||
                                        declaration->kind == WGSL_DECLARATION_ALIAS
                                  : meaning.kind == WGSL_MEANS_TYPE;
    bool folds = meaning.kind == WGSL_MEANS_BUILTIN &&
                 (gb_wgsl_builtin_families[meaning.index] <= WGSL_FAMILY_PACKING ||
                  meaning.index == WGSL_BUILTIN_BITCAST);
    if (!constructs && !folds)
        gb_wgsl_refuse_meaning(program, checker->module, callee, "a type or a const builtin");

    wgsl_expression *call =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_BUILTIN, node->span, node->argument_count);
    wgsl_expression **operand = call->operands;
    for (const wgsl_node *argument = node->arguments; argument; argument = argument->next)
        *operand++ = gb_wgsl_check_expression(checker, argument);
    if (constructs)
        return gb_wgsl_apply_constructor(checker, call, callee);
    if (meaning.index == WGSL_BUILTIN_BITCAST)
        return gb_wgsl_apply_bitcast(checker, call, callee);
    if (callee->arguments)
        gb_wgsl_fail(program, callee->span, "wgsl.template-arguments",
                     "'%s' takes no template list", callee->name->text);
    return gb_wgsl_apply_builtin(checker, call, meaning.index);
}

wgsl_expression *gb_wgsl_check_expression(wgsl_checker *checker, const wgsl_node *node) {
    switch (node->kind) {
    case WGSL_NODE_LITERAL:
        return check_literal(checker, node);
    case WGSL_NODE_NAME:
        return check_name(checker, node);
    case WGSL_NODE_MEMBER:
        return gb_wgsl_find_namespace(checker->module, node) ? check_name(checker, node)
                                                             : gb_wgsl_check_member(checker, node);
    case WGSL_NODE_CALL:
        return check_call(checker, node);
    case WGSL_NODE_INDEX:
        return gb_wgsl_check_index(checker, node);
    case WGSL_NODE_UNARY:
        return check_unary(checker, node);
    default:
        return check_binary(checker, node);
    }
}
