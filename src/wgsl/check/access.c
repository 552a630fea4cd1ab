/* Typing what reaches into memory or into a value: loads, & and *, members, swizzles and indices.
 */
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "wgsl/check/analysis.h"

wgsl_expression *gb_wgsl_wrap(wgsl_program *program, wgsl_expression_kind kind,
                              wgsl_expression *operand, wgsl_type *type) {
    wgsl_expression *result = gb_wgsl_new_expression(program, kind, operand->span, 1);
    result->phase = WGSL_PHASE_RUNTIME;
    result->type = type;
    result->operands[0] = operand;
    return result;
}

wgsl_expression *gb_wgsl_load(wgsl_checker *checker, wgsl_expression *reference) {
    wgsl_type *type = reference->type->element;
    if (reference->kind == WGSL_EXPRESSION_SWIZZLE) {
        reference->operands[0] = gb_wgsl_load(checker, reference->operands[0]);
        reference->type = type;
        return reference;
    }
    if (!wgsl_is_numeric(type))
        gb_wgsl_require_movable(checker->program, type, reference->span, "load");
    gb_wgsl_note_access(checker->analysis, reference, WGSL_READS);
    return gb_wgsl_wrap(checker->program, WGSL_EXPRESSION_LOAD, reference, type);
}

static wgsl_expression *dereference(wgsl_program *program, wgsl_expression *pointer) {
    const wgsl_type *type = pointer->type;
    return gb_wgsl_wrap(program, WGSL_EXPRESSION_DEREFERENCE, pointer,
                        gb_wgsl_reference_type(program, type->space, type->access, type->element));
}

const char *gb_wgsl_describe_value(wgsl_checker *checker, const wgsl_node *node) {
    const wgsl_node *base = node;
    while (base->kind == WGSL_NODE_INDEX ||
           (base->kind == WGSL_NODE_MEMBER && !gb_wgsl_find_namespace(checker->module, base)))
        base = base->left;
    const wgsl_declaration *named =
        gb_wgsl_look_up(checker->program, checker->module, base).declaration;
    if (!named)
        return "a value that is not in memory; put it in a var first";
    if (named->kind == WGSL_DECLARATION_VAR)
        return "a texture or a sampler";
    return gb_format(
        checker->program->arena, "%s'%s', which is %s; %s", base == node ? "" : "part of ",
        named->name->text, gb_wgsl_declaration_noun(named->kind),
        named->kind == WGSL_DECLARATION_LET ? "declare it with var" : "copy it to a var first");
}

static wgsl_expression *check_address(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_expression *operand = gb_wgsl_check_operand(checker, node->left);
    const wgsl_type *type = operand->type;
    if (type->kind != WGSL_TYPE_REFERENCE)
        gb_wgsl_fail(program, node->span, "wgsl.not-addressable", "cannot take the address of %s",
                     gb_wgsl_describe_value(checker, node->left));
    if ((operand->kind == WGSL_EXPRESSION_INDEX || operand->kind == WGSL_EXPRESSION_SWIZZLE) &&
        operand->operands[0]->type->element->kind == WGSL_TYPE_VECTOR)
        gb_wgsl_fail(program, node->span, "wgsl.not-addressable",
                     "cannot take the address of part of a vector; point to all of it");
    return gb_wgsl_wrap(program, WGSL_EXPRESSION_ADDRESS, operand,
                        gb_wgsl_pointer_type(program, type, type->element, node->span));
}

wgsl_expression *gb_wgsl_check_indirection(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    if (!checker->analysis)
        gb_wgsl_fail(program, node->span, "wgsl.not-constant",
                     "unary '%s' can only be used in a function", gb_wgsl_token_text(node->token));
    wgsl_expression *result;
    if (node->token == WGSL_TOKEN_AND) {
        result = check_address(checker, node);
    } else {
        wgsl_expression *pointer = gb_wgsl_check_expression(checker, node->left);
        if (pointer->type->kind != WGSL_TYPE_POINTER)
            gb_wgsl_fail(program, node->span, "wgsl.type-mismatch",
                         "unary '*' takes a pointer, not '%s'",
                         gb_wgsl_type_name(program->arena, pointer->type));
        result = dereference(program, pointer);
    }
    result->span = node->span;
    return result;
}

/* Checks what a member or an index is taken from, following one pointer. */
static wgsl_expression *check_base(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_expression *base = gb_wgsl_check_operand(checker, node);
    if (wgsl_stored_type(base->type)->kind != WGSL_TYPE_POINTER || !checker->analysis)
        return base;
    if (base->type->kind == WGSL_TYPE_REFERENCE)
        base = gb_wgsl_load(checker, base);
    return dereference(checker->program, base);
}

/* Gives an access its type, which is a reference to `part` if it reaches into a reference. */
static wgsl_expression *finish_access(wgsl_checker *checker, wgsl_expression *access,
                                      wgsl_type *part) {
    const wgsl_type *whole = access->operands[0]->type;
    access->type = whole->kind == WGSL_TYPE_REFERENCE
                       ? gb_wgsl_reference_type(checker->program, whole->space, whole->access, part)
                       : part;
    return gb_wgsl_finish(checker, access);
}

static wgsl_expression *index_into(wgsl_checker *checker, wgsl_expression *base,
                                   wgsl_expression *index, wgsl_span span) {
    wgsl_program *program = checker->program;
    wgsl_expression *access = gb_wgsl_new_expression(program, WGSL_EXPRESSION_INDEX, span, 2);
    access->operands[0] = base;
    access->operands[1] = index;
    const wgsl_type *type = wgsl_stored_type(base->type);
    if (type->kind == WGSL_TYPE_ARRAY)
        return finish_access(checker, access, type->element);
    if (type->kind != WGSL_TYPE_MATRIX && type->kind != WGSL_TYPE_VECTOR)
        gb_wgsl_fail(program, base->span, "wgsl.type-mismatch",
                     "'%s' cannot be indexed; only an array, a vector or a matrix can",
                     gb_wgsl_type_name(program->arena, type));
    return finish_access(
        checker, access,
        gb_wgsl_numeric_type(program, type->scalar, 1, type->columns > 1 ? type->rows : 1));
}

static bool is_swizzle_view(const wgsl_expression *base) {
    return base->kind == WGSL_EXPRESSION_SWIZZLE && base->type->kind == WGSL_TYPE_REFERENCE;
}

/* Returns the components of a swizzle as a constant. */
static wgsl_expression *swizzle_constant(wgsl_program *program, const uint8_t swizzle[4],
                                         unsigned count, wgsl_span span) {
    wgsl_value *value = GB_NEW_ARRAY(program->arena, wgsl_value, count);
    for (unsigned i = 0; i < count; i++)
        value[i].integer = swizzle[i];
    return gb_wgsl_new_constant(program, span, gb_wgsl_numeric_type(program, WGSL_U32, 1, count),
                                value);
}

wgsl_expression *gb_wgsl_check_index(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_expression *base = check_base(checker, node->left);
    wgsl_expression *index =
        gb_wgsl_check_integer(checker, node->right, WGSL_PHASE_RUNTIME, INT64_MIN, "an index");
    if (index->phase != WGSL_PHASE_CONST)
        base = gb_wgsl_concretize(checker, base);
    if (is_swizzle_view(base)) {
        wgsl_expression *components = swizzle_constant(checker->program, base->swizzle,
                                                       base->type->element->rows, base->span);
        index = index_into(checker, components, index, node->span);
        base = base->operands[0];
    }
    return index_into(checker, base, index, node->span);
}

/* Returns the number of components, or 0 if `name` is not a swizzle of `type`. */
static unsigned read_swizzle(const wgsl_name *name, const wgsl_type *type, uint8_t swizzle[4]) {
    const char *letters = name->text[0] >= 'w' ? "xyzw" : "rgba";
    if (name->size > 4)
        return 0;
    for (uint32_t i = 0; i < name->size; i++) {
        const char *letter = memchr(letters, name->text[i], type->rows);
        if (!letter)
            return 0;
        swizzle[i] = (uint8_t)(letter - letters);
    }
    return name->size;
}

static GB_COLD _Noreturn void refuse_member(wgsl_program *program, const wgsl_node *node,
                                            const wgsl_type *type) {
    gb_suggestion suggestion = {node->name->text};
    for (uint32_t i = 0; type->members && i < type->count; i++)
        gb_suggest(&suggestion, type->members[i].name->text);
    const char *advice = gb_suggestion_text(program->arena, &suggestion);
    if (type->kind == WGSL_TYPE_VECTOR)
        advice = gb_format(program->arena, "; a swizzle is up to four of '%.*s', or of '%.*s'",
                           type->rows, "xyzw", type->rows, "rgba");
    wgsl_span span = {node->name_start, node->name_start + node->name->size};
    gb_wgsl_fail(program, span, "wgsl.no-member", "'%s' has no member '%s'%s",
                 gb_wgsl_type_name(program->arena, type), node->name->text, advice);
}

static GB_NOINLINE wgsl_expression *check_swizzle(wgsl_checker *checker, const wgsl_node *node,
                                                  wgsl_expression *base) {
    wgsl_program *program = checker->program;
    const wgsl_type *type = wgsl_stored_type(base->type);
    uint8_t swizzle[4] = {0};
    unsigned count = read_swizzle(node->name, type, swizzle);
    if (count == 0)
        refuse_member(program, node, type);
    if (is_swizzle_view(base)) {
        for (unsigned i = 0; i < count; i++)
            swizzle[i] = base->swizzle[swizzle[i]];
        base = base->operands[0];
    }
    if (count == 1 && base->type->kind == WGSL_TYPE_REFERENCE)
        return index_into(checker, base, swizzle_constant(program, swizzle, 1, node->span),
                          node->span);
    wgsl_expression *access =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_SWIZZLE, node->span, 1);
    access->operands[0] = base;
    memcpy(access->swizzle, swizzle, sizeof swizzle);
    return finish_access(checker, access, gb_wgsl_numeric_type(program, type->scalar, 1, count));
}

wgsl_expression *gb_wgsl_check_member(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_expression *base = check_base(checker, node->left);
    wgsl_type *type = wgsl_stored_type(base->type);
    if (type->kind == WGSL_TYPE_VECTOR)
        return check_swizzle(checker, node, base);
    int index = type->members ? gb_wgsl_find_member(program, type, node->name) : -1;
    if (index < 0)
        refuse_member(program, node, type);
    wgsl_expression *access =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_MEMBER, node->span, 1);
    access->operands[0] = base;
    access->member = (uint32_t)index;
    return finish_access(checker, access, type->members[index].type);
}
