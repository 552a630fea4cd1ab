#include "wgsl/fold.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static const wgsl_value zeros[4 * 4];

wgsl_value gb_wgsl_fault(wgsl_fold *fold, const char *id, const char *format, ...) {
    if (!fold->problem) {
        gb_text text = {fold->program->arena};
        va_list arguments;
        va_start(arguments, format);
        gb_text_format_list(&text, format, arguments);
        va_end(arguments);
        fold->problem_id = id;
        fold->problem = gb_text_string(&text);
    }
    return zeros[0];
}

static bool has_parts(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_ARRAY || type->kind == WGSL_TYPE_STRUCT;
}

static const wgsl_value *zero_of(const wgsl_type *type) {
    return has_parts(type) ? NULL : zeros;
}

static const wgsl_type *part_type(const wgsl_type *type, uint32_t index) {
    return type->members ? type->members[index].type : type->element;
}

static wgsl_value *new_value(const wgsl_fold *fold, const wgsl_type *type) {
    size_t count = has_parts(type) ? type->count : wgsl_component_count(type);
    return GB_NEW_ARRAY(fold->program->arena, wgsl_value, wgsl_is_device_pointer(type) ? 2 : count);
}

const wgsl_value *gb_wgsl_value_part(const wgsl_type *type, const wgsl_value *value,
                                     uint32_t index) {
    if (!has_parts(type))
        return value + (type->columns > 1 ? index * type->rows : index);
    return value ? value[index].part : zero_of(part_type(type, index));
}

static const wgsl_value *convert(wgsl_fold *fold, const wgsl_value *value, const wgsl_type *from,
                                 const wgsl_type *to);

/* Constants share their parts, so converting each anew could take exponential time. */
static const wgsl_value *convert_parts(wgsl_fold *fold, const wgsl_value *value,
                                       const wgsl_type *from, const wgsl_type *to) {
    wgsl_program *program = fold->program;
    const void *key[] = {value, to};
    wgsl_value *result = gb_map_get(&program->conversions, key, sizeof key);
    if (result || !value || fold->problem)
        return result;
    result = new_value(fold, to);
    for (uint32_t i = 0; i < to->count; i++)
        result[i].part = convert(fold, value[i].part, part_type(from, i), part_type(to, i));
    if (!fold->problem)
        *gb_map_slot(program->arena, &program->conversions, key, sizeof key) = result;
    return result;
}

static const wgsl_value *convert(wgsl_fold *fold, const wgsl_value *value, const wgsl_type *from,
                                 const wgsl_type *to) {
    if (has_parts(to))
        return convert_parts(fold, value, from, to);
    wgsl_value *result = new_value(fold, to);
    for (unsigned i = 0; i < wgsl_component_count(to); i++)
        result[i] = gb_wgsl_convert_number(fold, value[i], from->scalar, to->scalar);
    return result;
}

static const wgsl_value *construct(const wgsl_fold *fold) {
    const wgsl_expression *node = fold->node;
    if (node->operand_count == 0)
        return zero_of(node->type);
    wgsl_value *result = new_value(fold, node->type);
    unsigned filled = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const wgsl_expression *operand = node->operands[i];
        if (has_parts(node->type)) {
            result[i].part = operand->value;
        } else {
            memcpy(result + filled, operand->value, operand->type->rows * sizeof *result);
            filled += operand->type->rows;
        }
    }
    for (unsigned i = 1; filled == 1 && i < node->type->rows; i++)
        result[i] = result[0];
    return result;
}

typedef wgsl_value component_folder(wgsl_fold *fold, const wgsl_value operands[4]);

static void fold_components(wgsl_fold *fold, component_folder *folder, wgsl_value *result) {
    const wgsl_expression *node = fold->node;
    for (unsigned i = 0; i < wgsl_component_count(node->type); i++) {
        wgsl_value operands[4] = {{0}};
        for (uint32_t j = 0; j < node->operand_count; j++)
            operands[j] = wgsl_component(fold, j, i);
        result[i] = folder(fold, operands);
    }
}

static bool is_matrix_product(const wgsl_expression *node) {
    const wgsl_type *left = node->operands[0]->type;
    const wgsl_type *right = node->operands[1]->type;
    return left->rows > 1 && right->rows > 1 && (left->columns > 1 || right->columns > 1);
}

static void fold_builtin(wgsl_fold *fold, wgsl_value *result) {
    const wgsl_expression *node = fold->node;
    wgsl_family family = gb_wgsl_builtin_families[node->builtin];
    if (node->operands[0]->type->kind == WGSL_TYPE_POINTER) {
        const wgsl_value *left = node->operands[0]->value;
        const wgsl_value *right = node->operands[1]->value;
        bool equal = left[0].integer == right[0].integer && left[1].integer == right[1].integer;
        result->integer = equal == (node->builtin == WGSL_BUILTIN_EQUAL);
    } else if (family == WGSL_FAMILY_PRODUCT && is_matrix_product(node)) {
        gb_wgsl_fold_matrix_product(fold, result);
    } else if (family == WGSL_FAMILY_VECTOR) {
        gb_wgsl_fold_vector(fold, result);
    } else if (family == WGSL_FAMILY_PACKING) {
        gb_wgsl_fold_packing(fold, result);
    } else if (family == WGSL_FAMILY_REAL) {
        fold_components(fold, gb_wgsl_fold_real, result);
    } else {
        fold_components(fold, family == WGSL_FAMILY_BITS ? gb_wgsl_fold_bits : gb_wgsl_fold_number,
                        result);
    }
}

static const wgsl_value *fold_value(wgsl_fold *fold) {
    const wgsl_expression *node = fold->node;
    if (node->kind == WGSL_EXPRESSION_CONSTRUCT)
        return construct(fold);
    const wgsl_expression *first = node->operands[0];
    if (node->kind == WGSL_EXPRESSION_CONVERT)
        return convert(fold, first->value, first->type, node->type);
    if (node->kind == WGSL_EXPRESSION_MEMBER)
        return gb_wgsl_value_part(first->type, first->value, node->member);
    if (node->kind == WGSL_EXPRESSION_INDEX)
        return gb_wgsl_value_part(first->type, first->value,
                                  (uint32_t)node->operands[1]->value->integer);
    wgsl_value *result = new_value(fold, node->type);
    if (node->kind == WGSL_EXPRESSION_BUILTIN) {
        fold_builtin(fold, result);
    } else if (node->kind == WGSL_EXPRESSION_BITCAST) {
        gb_wgsl_fold_bitcast(fold, result);
    } else {
        for (unsigned i = 0; i < node->type->rows; i++)
            result[i] = first->value[node->swizzle[i]];
    }
    return result;
}

void gb_wgsl_fold(wgsl_fold *fold) {
    wgsl_expression *node = fold->node;
    gb_wgsl_check_known_operands(fold);
    const wgsl_value *value = fold->problem ? zero_of(node->type) : fold_value(fold);
    node->kind = WGSL_EXPRESSION_CONSTANT;
    node->phase = WGSL_PHASE_CONST;
    node->operand_count = 0;
    node->value = value;
}

static bool is_known(const wgsl_fold *fold, uint32_t operand) {
    return fold->node->operands[operand]->kind == WGSL_EXPRESSION_CONSTANT;
}

static void check_index(wgsl_fold *fold) {
    const wgsl_type *type = wgsl_stored_type(fold->node->operands[0]->type);
    uint32_t count = has_parts(type) ? type->count : type->columns > 1 ? type->columns : type->rows;
    int64_t index = fold->node->operands[1]->value->integer;
    if (index < 0 || (count > 0 && index >= count))
        gb_wgsl_fault(fold, "wgsl.index-out-of-bounds", "index %lld is outside '%s'",
                      (long long)index, gb_wgsl_type_name(fold->program->arena, type));
}

/* Returns what is wrong with one component of the operands that are known, or null. */
static const char *find_known_fault(const wgsl_fold *fold, unsigned index) {
    wgsl_scalar scalar = fold->scalar;
    uint32_t last = fold->node->operand_count - 1;
    if (last == 0)
        return NULL;
    if (fold->node->builtin == WGSL_BUILTIN_SMOOTHSTEP && is_known(fold, 0) && is_known(fold, 1) &&
        wgsl_component(fold, 0, index).real == wgsl_component(fold, 1, index).real)
        return "the two edges of smoothstep are equal";
    if (!is_known(fold, last))
        return NULL;
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_DIVIDE:
    case WGSL_BUILTIN_REMAINDER:
        if (wgsl_is_integer(scalar) && wgsl_component(fold, 1, index).integer == 0)
            return "division by zero";
        return NULL;
    case WGSL_BUILTIN_SHIFT_LEFT:
    case WGSL_BUILTIN_SHIFT_RIGHT:
        if (scalar != WGSL_ABSTRACT_INT && wgsl_component(fold, 1, index).integer >= 32)
            return "a 32-bit integer can be shifted by at most 31";
        return NULL;
    case WGSL_BUILTIN_CLAMP:
        if (is_known(fold, 1) && gb_wgsl_compare(scalar, wgsl_component(fold, 1, index),
                                                 wgsl_component(fold, 2, index)) > 0)
            return "the low bound of clamp is above its high bound";
        return NULL;
    case WGSL_BUILTIN_EXTRACT_BITS:
    case WGSL_BUILTIN_INSERT_BITS:
        if (is_known(fold, last - 1) &&
            wgsl_component(fold, last - 1, 0).integer + wgsl_component(fold, last, 0).integer > 32)
            return "offset plus count is more than 32 bits";
        return NULL;
    case WGSL_BUILTIN_LDEXP:
        if (wgsl_component(fold, 1, index).integer > ilogb(gb_wgsl_highest_real(scalar)) + 1)
            return "the exponent of ldexp is too large for its type";
        return NULL;
    default:
        return NULL;
    }
}

void gb_wgsl_check_known_operands(wgsl_fold *fold) {
    const wgsl_expression *node = fold->node;
    if (node->kind == WGSL_EXPRESSION_INDEX && is_known(fold, 1))
        check_index(fold);
    if (node->kind != WGSL_EXPRESSION_BUILTIN || node->operand_count == 0)
        return;
    fold->scalar = node->operands[0]->type->scalar;
    for (unsigned i = 0; i < node->type->rows; i++) {
        const char *problem = find_known_fault(fold, i);
        if (problem)
            gb_wgsl_fault(fold, "wgsl.outside-domain", "%s", problem);
    }
}

bool gb_wgsl_short_circuits(wgsl_builtin builtin, const wgsl_expression *left) {
    return (builtin == WGSL_BUILTIN_LOGICAL_AND || builtin == WGSL_BUILTIN_LOGICAL_OR) &&
           left->kind == WGSL_EXPRESSION_CONSTANT && left->type->kind == WGSL_TYPE_SCALAR &&
           left->value->integer == (builtin == WGSL_BUILTIN_LOGICAL_OR);
}

/* Returns a constant, or null. The expression is left as it is. */
static wgsl_expression *evaluate(wgsl_program *program, wgsl_expression *expression) {
    if (expression->kind == WGSL_EXPRESSION_CONSTANT)
        return expression;
    wgsl_expression *copy = gb_wgsl_new_expression(program, expression->kind, expression->span,
                                                   expression->operand_count);
    memcpy(copy, expression, sizeof *copy);
    if (expression->kind == WGSL_EXPRESSION_NAME) {
        copy->kind = WGSL_EXPRESSION_CONSTANT;
        copy->value = expression->declaration->override.value;
        return copy->value ? copy : NULL;
    }
    for (uint32_t i = 0; i < copy->operand_count; i++) {
        wgsl_expression *operand = copy->operands[i] = evaluate(program, expression->operands[i]);
        if (!operand || (copy->kind == WGSL_EXPRESSION_BUILTIN &&
                         gb_wgsl_short_circuits(copy->builtin, operand)))
            return operand;
    }
    wgsl_fold fold = {program, copy};
    gb_wgsl_fold(&fold);
    return fold.problem ? NULL : copy;
}

const wgsl_value *gb_wgsl_evaluate(wgsl_program *program, wgsl_expression *expression) {
    const wgsl_expression *constant = evaluate(program, expression);
    return constant ? constant->value : NULL;
}
