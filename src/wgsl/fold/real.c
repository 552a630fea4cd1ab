/* The float builtins that work on each component. They are computed as doubles and rounded once,
 * and a value outside a function's domain shows as a NaN. */
#include <math.h>

#include "wgsl/fold.h"

#define PI 3.14159265358979323846

static double degrees(double angle) {
    return angle * (180 / PI);
}

static double radians(double angle) {
    return angle * (PI / 180);
}

static double fract(double value) {
    return value - floor(value);
}

static double inverse_sqrt(double value) {
    return 1 / sqrt(value);
}

static double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

static double (*const unary_functions[WGSL_FIRST_OPERATOR])(double) = {
    [WGSL_BUILTIN_ACOS] = acos,
    [WGSL_BUILTIN_ACOSH] = acosh,
    [WGSL_BUILTIN_ASIN] = asin,
    [WGSL_BUILTIN_ASINH] = asinh,
    [WGSL_BUILTIN_ATAN] = atan,
    [WGSL_BUILTIN_ATANH] = atanh,
    [WGSL_BUILTIN_CEIL] = ceil,
    [WGSL_BUILTIN_COS] = cos,
    [WGSL_BUILTIN_COSH] = cosh,
    [WGSL_BUILTIN_DEGREES] = degrees,
    [WGSL_BUILTIN_EXP] = exp,
    [WGSL_BUILTIN_EXP2] = exp2,
    [WGSL_BUILTIN_FLOOR] = floor,
    [WGSL_BUILTIN_FRACT] = fract,
    [WGSL_BUILTIN_INVERSE_SQRT] = inverse_sqrt,
    [WGSL_BUILTIN_LOG] = log,
    [WGSL_BUILTIN_LOG2] = log2,
    [WGSL_BUILTIN_RADIANS] = radians,
    [WGSL_BUILTIN_ROUND] = nearbyint,
    [WGSL_BUILTIN_SATURATE] = saturate,
    [WGSL_BUILTIN_SIN] = sin,
    [WGSL_BUILTIN_SINH] = sinh,
    [WGSL_BUILTIN_SQRT] = sqrt,
    [WGSL_BUILTIN_TAN] = tan,
    [WGSL_BUILTIN_TANH] = tanh,
    [WGSL_BUILTIN_TRUNC] = trunc,
};

static double smoothstep(double low, double high, double value) {
    if (isinf(high - low))
        return INFINITY;
    double part = saturate((value - low) / (high - low));
    return part * part * (3 - 2 * part);
}

static double compute(wgsl_fold *fold, const wgsl_value operands[4]) {
    double first = operands[0].real;
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_ATAN2:
        return atan2(first, operands[1].real);
    case WGSL_BUILTIN_POW:
        return first < 0 ? NAN : pow(first, operands[1].real);
    case WGSL_BUILTIN_STEP:
        return first <= operands[1].real;
    case WGSL_BUILTIN_FMA:
        return fma(first, operands[1].real, operands[2].real);
    case WGSL_BUILTIN_MIX:
        return first * (1 - operands[2].real) + operands[1].real * operands[2].real;
    case WGSL_BUILTIN_SMOOTHSTEP:
        return smoothstep(first, operands[1].real, operands[2].real);
    case WGSL_BUILTIN_LDEXP:
        return ldexp(first, (int)GB_MAX(operands[1].integer, INT16_MIN));
    case WGSL_BUILTIN_QUANTIZE_TO_F16:
        return gb_wgsl_convert_number(fold, operands[0], WGSL_F32, WGSL_F16).real;
    default:
        return unary_functions[fold->node->builtin](first);
    }
}

wgsl_value gb_wgsl_fold_real(wgsl_fold *fold, const wgsl_value operands[4]) {
    return gb_wgsl_real_result(fold, compute(fold, operands));
}
