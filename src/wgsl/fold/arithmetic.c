/* Arithmetic, comparison and conversion of constants. Concrete integers wrap around; abstract ones
 * must not overflow; floats must stay finite. */
#include <float.h>
#include <math.h>

#include "wgsl/fold.h"

static wgsl_value integer(int64_t value) {
    return (wgsl_value){.integer = value};
}

static wgsl_value overflow(wgsl_fold *fold) {
    return gb_wgsl_fault(fold, "wgsl.overflow", "the result of '%s' is outside the range of %s",
                         gb_wgsl_builtin_names[fold->node->builtin],
                         gb_wgsl_scalar_name(fold->scalar));
}

wgsl_value gb_wgsl_real_result(wgsl_fold *fold, double real) {
    if (isnan(real))
        return gb_wgsl_fault(fold, "wgsl.outside-domain", "'%s' is not defined for these values",
                             gb_wgsl_builtin_names[fold->node->builtin]);
    double rounded = gb_wgsl_round(fold->scalar, real);
    return isinf(rounded) ? overflow(fold) : (wgsl_value){.real = rounded};
}

wgsl_value gb_wgsl_integer_result(const wgsl_fold *fold, uint64_t bits) {
    if (fold->scalar == WGSL_ABSTRACT_INT)
        return integer((int64_t)bits);
    return gb_wgsl_from_bits(fold->scalar, (uint32_t)bits);
}

wgsl_value gb_wgsl_add(wgsl_fold *fold, wgsl_value left, wgsl_value right) {
    if (wgsl_is_float(fold->scalar))
        return gb_wgsl_real_result(fold, left.real + right.real);
    if (right.integer > 0 ? left.integer > INT64_MAX - right.integer
                          : left.integer < INT64_MIN - right.integer)
        return overflow(fold);
    return gb_wgsl_integer_result(fold, (uint64_t)(left.integer + right.integer));
}

static wgsl_value subtract(wgsl_fold *fold, wgsl_value left, wgsl_value right) {
    if (wgsl_is_float(fold->scalar))
        return gb_wgsl_real_result(fold, left.real - right.real);
    if (right.integer < 0 ? left.integer > INT64_MAX + right.integer
                          : left.integer < INT64_MIN + right.integer)
        return overflow(fold);
    return gb_wgsl_integer_result(fold, (uint64_t)(left.integer - right.integer));
}

wgsl_value gb_wgsl_multiply(wgsl_fold *fold, wgsl_value left, wgsl_value right) {
    if (wgsl_is_float(fold->scalar))
        return gb_wgsl_real_result(fold, left.real * right.real);
    uint64_t product = (uint64_t)left.integer * (uint64_t)right.integer;
    if (fold->scalar == WGSL_ABSTRACT_INT && left.integer != 0 &&
        (left.integer == -1 ? right.integer == INT64_MIN
                            : (int64_t)product / left.integer != right.integer))
        return overflow(fold);
    return gb_wgsl_integer_result(fold, product);
}

static wgsl_value divide(wgsl_fold *fold, wgsl_value left, wgsl_value right) {
    bool wants_remainder = fold->node->builtin == WGSL_BUILTIN_REMAINDER;
    if (wgsl_is_integer(fold->scalar)) {
        if (right.integer == -1 && left.integer == gb_wgsl_lowest_integer(fold->scalar))
            return overflow(fold);
        return integer(wants_remainder ? left.integer % right.integer
                                       : left.integer / right.integer);
    }
    if (right.real == 0)
        return gb_wgsl_fault(fold, "wgsl.outside-domain", "division by zero");
    if (!wants_remainder)
        return gb_wgsl_real_result(fold, left.real / right.real);
    /* WGSL defines it by this formula, not as fmod. An f16 quotient would overflow too easily. */
    wgsl_scalar working = fold->scalar == WGSL_F16 ? WGSL_F32 : fold->scalar;
    double times = trunc(gb_wgsl_round(working, left.real / right.real));
    return gb_wgsl_real_result(fold, left.real - gb_wgsl_round(working, right.real * times));
}

/* The lowest integer is its own negation, even if it is abstract. */
static wgsl_value negate(const wgsl_fold *fold, wgsl_value value) {
    if (wgsl_is_float(fold->scalar))
        return (wgsl_value){.real = -value.real};
    return gb_wgsl_integer_result(fold, 0 - (uint64_t)value.integer);
}

int gb_wgsl_compare(wgsl_scalar scalar, wgsl_value left, wgsl_value right) {
    if (wgsl_is_float(scalar))
        return (left.real > right.real) - (left.real < right.real);
    return (left.integer > right.integer) - (left.integer < right.integer);
}

wgsl_value gb_wgsl_fold_number(wgsl_fold *fold, const wgsl_value operands[4]) {
    wgsl_value left = operands[0];
    wgsl_value right = operands[1]; /* zero, if there is no second operand */
    bool is_float = wgsl_is_float(fold->scalar);
    int order = gb_wgsl_compare(fold->scalar, left, right);
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_ADD:
        return gb_wgsl_add(fold, left, right);
    case WGSL_BUILTIN_SUBTRACT:
        return subtract(fold, left, right);
    case WGSL_BUILTIN_MULTIPLY:
        return gb_wgsl_multiply(fold, left, right);
    case WGSL_BUILTIN_DIVIDE:
    case WGSL_BUILTIN_REMAINDER:
        return divide(fold, left, right);
    case WGSL_BUILTIN_NEGATE:
        return negate(fold, left);
    case WGSL_BUILTIN_ABS:
        return (is_float ? signbit(left.real) : order < 0) ? negate(fold, left) : left;
    case WGSL_BUILTIN_SIGN:
        return is_float ? (wgsl_value){.real = order} : integer(order);
    case WGSL_BUILTIN_MIN:
        return order > 0 ? right : left;
    case WGSL_BUILTIN_MAX:
        return order < 0 ? right : left;
    case WGSL_BUILTIN_CLAMP:
        if (order < 0)
            return right;
        return gb_wgsl_compare(fold->scalar, left, operands[2]) > 0 ? operands[2] : left;
    case WGSL_BUILTIN_SELECT:
        return operands[2].integer ? right : left;
    case WGSL_BUILTIN_EQUAL:
        return integer(order == 0);
    case WGSL_BUILTIN_NOT_EQUAL:
        return integer(order != 0);
    case WGSL_BUILTIN_LESS:
        return integer(order < 0);
    case WGSL_BUILTIN_LESS_EQUAL:
        return integer(order <= 0);
    case WGSL_BUILTIN_GREATER:
        return integer(order > 0);
    default:
        return integer(order >= 0);
    }
}

/* The result is clamped to integers that the float's own type can hold. */
static wgsl_value real_to_integer(double real, wgsl_scalar from, wgsl_scalar to) {
    double highest = (double)gb_wgsl_highest_integer(to);
    if (from == WGSL_F32)
        highest = nextafterf((float)highest, 0);
    return integer((int64_t)fmax(fmin(real, highest), (double)gb_wgsl_lowest_integer(to)));
}

wgsl_value gb_wgsl_convert_number(wgsl_fold *fold, wgsl_value value, wgsl_scalar from,
                                  wgsl_scalar to) {
    double real = wgsl_is_float(from) ? value.real : (double)value.integer;
    if (to == WGSL_BOOL)
        return integer(real != 0);
    if (wgsl_is_float(to)) {
        if (fabs(real) <= gb_wgsl_highest_real(to))
            return (wgsl_value){.real = gb_wgsl_round(to, real)};
        return gb_wgsl_fault(fold, "wgsl.overflow", "%.*g is outside the range of %s", DBL_DIG,
                             real, gb_wgsl_scalar_name(to));
    }
    if (wgsl_is_float(from))
        return real_to_integer(real, from, to);
    if (from != WGSL_ABSTRACT_INT)
        return gb_wgsl_from_bits(to, (uint32_t)value.integer);
    if (value.integer >= gb_wgsl_lowest_integer(to) && value.integer <= gb_wgsl_highest_integer(to))
        return value;
    return gb_wgsl_fault(fold, "wgsl.overflow", "%lld is outside the range of %s",
                         (long long)value.integer, gb_wgsl_scalar_name(to));
}
