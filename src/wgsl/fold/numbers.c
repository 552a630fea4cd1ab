#include "wgsl/numbers.h"

#include <float.h>
#include <grebe/vectors.h>
#include <math.h>
#include <string.h>

#include "base/macros.h"

static const struct {
    const char *name;
    int64_t lowest, highest;
    double highest_real;
} scalars[WGSL_SCALAR_COUNT] = {
    [WGSL_ABSTRACT_INT] = {"abstract-int", INT64_MIN, INT64_MAX},
    [WGSL_I32] = {"i32", INT32_MIN, INT32_MAX},
    [WGSL_U32] = {"u32", 0, UINT32_MAX},
    [WGSL_ABSTRACT_FLOAT] = {"abstract-float", .highest_real = DBL_MAX},
    [WGSL_F32] = {"f32", .highest_real = FLT_MAX},
    [WGSL_F16] = {"f16", .highest_real = 65504},
    [WGSL_BOOL] = {"bool", 0, 1},
};

enum {
    HALF_FRACTION_BITS = 10,
    HALF_SMALLEST_STEP = -24, /* as a power of two */
};

const char *gb_wgsl_scalar_name(wgsl_scalar scalar) {
    return scalars[scalar].name;
}

int64_t gb_wgsl_lowest_integer(wgsl_scalar scalar) {
    return scalars[scalar].lowest;
}

int64_t gb_wgsl_highest_integer(wgsl_scalar scalar) {
    return scalars[scalar].highest;
}

double gb_wgsl_highest_real(wgsl_scalar scalar) {
    return scalars[scalar].highest_real;
}

/* The distance between f16 values around a finite `value`, as a power of two. */
static int half_step(double value) {
    return value == 0 ? HALF_SMALLEST_STEP
                      : GB_MAX(ilogb(value) - HALF_FRACTION_BITS, HALF_SMALLEST_STEP);
}

double gb_wgsl_round(wgsl_scalar scalar, double value) {
    if (scalar == WGSL_F32)
        return fabs(value) >= 0x1.ffffffp127 ? copysign(INFINITY, value) : (float)value;
    if (scalar != WGSL_F16 || !isfinite(value))
        return value;
    /* Going through a float would round twice. */
    int step = half_step(value);
    double rounded = ldexp(nearbyint(ldexp(value, -step)), step);
    return fabs(rounded) > scalars[WGSL_F16].highest_real ? copysign(INFINITY, value) : rounded;
}

uint32_t gb_wgsl_to_bits(wgsl_scalar scalar, wgsl_value value) {
    if (scalar == WGSL_F16)
        return grebe_half_from_float((float)value.real).bits;
    if (scalar != WGSL_F32)
        return (uint32_t)value.integer;
    float single = (float)value.real;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

wgsl_value gb_wgsl_from_bits(wgsl_scalar scalar, uint32_t bits) {
    if (scalar == WGSL_F16)
        return (wgsl_value){.real = grebe_half_to_float((grebe_half){(uint16_t)bits})};
    if (scalar != WGSL_F32)
        return (wgsl_value){.integer = scalar == WGSL_I32 ? (int64_t)(int32_t)bits : bits};
    float single;
    memcpy(&single, &bits, sizeof single);
    return (wgsl_value){.real = single};
}
