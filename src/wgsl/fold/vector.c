/* The constant builtins that take vectors and matrices as wholes. */
#include <math.h>

#include "wgsl/fold.h"

static const wgsl_value *operand(const wgsl_fold *fold, uint32_t index) {
    return fold->node->operands[index]->value;
}

static unsigned rows_of(const wgsl_fold *fold) {
    return fold->node->operands[0]->type->rows;
}

/* The components of `left` are `step` apart. */
static wgsl_value dot(wgsl_fold *fold, const wgsl_value *left, size_t step, const wgsl_value *right,
                      unsigned count) {
    wgsl_value sum = gb_wgsl_multiply(fold, left[0], right[0]);
    for (unsigned i = 1; i < count; i++)
        sum = gb_wgsl_add(fold, sum, gb_wgsl_multiply(fold, left[i * step], right[i]));
    return sum;
}

static double real_dot(wgsl_fold *fold, uint32_t left, uint32_t right) {
    return dot(fold, operand(fold, left), 1, operand(fold, right), rows_of(fold)).real;
}

/* A vector on the left is a matrix of one row, and on the right, of one column. */
void gb_wgsl_fold_matrix_product(wgsl_fold *fold, wgsl_value *result) {
    const wgsl_type *left = fold->node->operands[0]->type;
    const wgsl_type *right = fold->node->operands[1]->type;
    size_t rows = left->columns > 1 ? left->rows : 1;
    for (size_t column = 0; column < right->columns; column++) {
        for (size_t row = 0; row < rows; row++)
            *result++ = dot(fold, operand(fold, 0) + row, rows,
                            operand(fold, 1) + column * right->rows, right->rows);
    }
}

/* Of the first operand, less the second if there is one. */
static double length(const wgsl_fold *fold) {
    double total = 0;
    for (unsigned i = 0; i < rows_of(fold); i++) {
        double origin = fold->node->operand_count > 1 ? operand(fold, 1)[i].real : 0;
        total = hypot(total, operand(fold, 0)[i].real - origin);
    }
    return total;
}

/* Of the columns from `column` on, and the rows that are not in the set `struck`. */
static double determinant(const wgsl_value *matrix, unsigned size, unsigned column,
                          unsigned struck) {
    if (column == size)
        return 1;
    double sum = 0;
    double sign = 1;
    for (unsigned row = 0; row < size; row++) {
        if (struck >> row & 1)
            continue;
        sum += sign * matrix[column * size + row].real *
               determinant(matrix, size, column + 1, struck | 1u << row);
        sign = -sign;
    }
    return sum;
}

static double refract(wgsl_fold *fold, unsigned index) {
    double cosine = real_dot(fold, 1, 0);
    double ratio = operand(fold, 2)->real;
    double square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square < 0)
        return 0;
    return ratio * operand(fold, 0)[index].real -
           (ratio * cosine + sqrt(square)) * operand(fold, 1)[index].real;
}

static double real_component(wgsl_fold *fold, unsigned index) {
    const wgsl_value *first = operand(fold, 0);
    const wgsl_type *type = fold->node->type;
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_LENGTH:
    case WGSL_BUILTIN_DISTANCE:
        return length(fold);
    case WGSL_BUILTIN_NORMALIZE:
        return isinf(length(fold)) ? INFINITY : first[index].real / length(fold);
    case WGSL_BUILTIN_DETERMINANT:
        return determinant(first, rows_of(fold), 0, 0);
    case WGSL_BUILTIN_TRANSPOSE:
        return first[index % type->rows * type->columns + index / type->rows].real;
    case WGSL_BUILTIN_CROSS:
        return first[(index + 1) % 3].real * operand(fold, 1)[(index + 2) % 3].real -
               first[(index + 2) % 3].real * operand(fold, 1)[(index + 1) % 3].real;
    case WGSL_BUILTIN_FACE_FORWARD:
        return real_dot(fold, 1, 2) < 0 ? first[index].real : -first[index].real;
    case WGSL_BUILTIN_REFLECT:
        return first[index].real - 2 * real_dot(fold, 1, 0) * operand(fold, 1)[index].real;
    default:
        return refract(fold, index);
    }
}

/* frexp and modf */
static void split(const wgsl_fold *fold, wgsl_value *result) {
    unsigned count = rows_of(fold);
    wgsl_value *fractions = GB_NEW_ARRAY(fold->program->arena, wgsl_value, count);
    wgsl_value *others = GB_NEW_ARRAY(fold->program->arena, wgsl_value, count);
    for (unsigned i = 0; i < count; i++) {
        double real = operand(fold, 0)[i].real;
        if (fold->node->builtin == WGSL_BUILTIN_MODF) {
            others[i].real = trunc(real);
            fractions[i].real = real - trunc(real);
        } else {
            int exponent;
            fractions[i].real = frexp(real, &exponent);
            others[i].integer = exponent;
        }
    }
    result[0].part = fractions;
    result[1].part = others;
}

static unsigned count_true(const wgsl_fold *fold) {
    unsigned count = 0;
    for (unsigned i = 0; i < rows_of(fold); i++)
        count += operand(fold, 0)[i].integer != 0;
    return count;
}

void gb_wgsl_fold_vector(wgsl_fold *fold, wgsl_value *result) {
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_ALL:
        result->integer = count_true(fold) == rows_of(fold);
        break;
    case WGSL_BUILTIN_ANY:
        result->integer = count_true(fold) > 0;
        break;
    case WGSL_BUILTIN_DOT:
        *result = dot(fold, operand(fold, 0), 1, operand(fold, 1), rows_of(fold));
        break;
    case WGSL_BUILTIN_FREXP:
    case WGSL_BUILTIN_MODF:
        split(fold, result);
        break;
    default:
        for (unsigned i = 0; i < wgsl_component_count(fold->node->type); i++)
            result[i] = gb_wgsl_real_result(fold, real_component(fold, i));
    }
}
