/* Typing members, swizzles and indices. */
#include <string.h>

#include "base/suggest.h"
#include "wgsl/expression.h"

/* Returns the number of components, or 0 if `name` is not a swizzle of `type`. */
static unsigned read_swizzle(const wgsl_name *name, const wgsl_type *type, uint8_t swizzle[4]) {
    const char *letters = strchr("xyzw", name->text[0]) ? "xyzw" : "rgba";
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

static _Noreturn void refuse_member(wgsl_program *program, const wgsl_node *node,
                                    const wgsl_type *type) {
    gb_suggestion suggestion = {node->name->text};
    for (uint32_t i = 0; type->members && i < type->count; i++)
        gb_suggest(&suggestion, type->members[i].name->text);
    wgsl_span span = {node->name_start, node->name_start + node->name->size};
    gb_wgsl_fail(program, span, "wgsl.no-member", "'%s' has no member '%s'%s",
                 gb_wgsl_type_name(program->arena, type), node->name->text,
                 gb_suggestion_text(program->arena, &suggestion));
}

wgsl_expression *gb_wgsl_check_member(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_expression *access =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_MEMBER, node->span, 1);
    access->operands[0] = gb_wgsl_check_expression(checker, node->left);
    wgsl_type *type = access->operands[0]->type;
    if (type->kind == WGSL_TYPE_VECTOR) {
        unsigned count = read_swizzle(node->name, type, access->swizzle);
        if (count == 0)
            refuse_member(program, node, type);
        access->kind = WGSL_EXPRESSION_SWIZZLE;
        access->type = gb_wgsl_numeric_type(program, type->scalar, 1, count);
    } else {
        int index = type->members ? gb_wgsl_find_member(program, type, node->name) : -1;
        if (index < 0)
            refuse_member(program, node, type);
        access->member = (uint32_t)index;
        access->type = type->members[index].type;
    }
    return gb_wgsl_finish(checker, access);
}

wgsl_expression *gb_wgsl_check_index(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_expression *base = gb_wgsl_check_expression(checker, node->left);
    wgsl_expression *index =
        gb_wgsl_check_integer(checker, node->right, WGSL_PHASE_RUNTIME, INT64_MIN, "an index");
    if (index->phase != WGSL_PHASE_CONST)
        base = gb_wgsl_concretize(checker, base);
    wgsl_expression *access = gb_wgsl_new_expression(program, WGSL_EXPRESSION_INDEX, node->span, 2);
    access->operands[0] = base;
    access->operands[1] = index;
    const wgsl_type *type = base->type;
    if (type->kind == WGSL_TYPE_ARRAY)
        access->type = type->element;
    else if (type->kind == WGSL_TYPE_MATRIX || type->kind == WGSL_TYPE_VECTOR)
        access->type =
            gb_wgsl_numeric_type(program, type->scalar, 1, type->columns > 1 ? type->rows : 1);
    else
        gb_wgsl_fail(program, base->span, "wgsl.type-mismatch", "'%s' cannot be indexed",
                     gb_wgsl_type_name(program->arena, type));
    return gb_wgsl_finish(checker, access);
}
