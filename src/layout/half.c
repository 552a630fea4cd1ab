#include <grebe/vectors.h>
#include <string.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_QUIET = 0x200,
    HALF_FRACTION_BITS = 10,
    FLOAT_FRACTION_BITS = 23,
    FLOAT_INFINITY = 0x7f800000,
    DROPPED_BITS = FLOAT_FRACTION_BITS - HALF_FRACTION_BITS,
    BIAS_DIFFERENCE = 127 - 15,
};

static uint32_t shift_to_nearest_even(uint32_t value, uint32_t shift) {
    return (value + (1U << (shift - 1)) - 1 + ((value >> shift) & 1)) >> shift;
}

static uint32_t narrow_magnitude(uint32_t bits) {
    if (bits > FLOAT_INFINITY)
        return HALF_INFINITY | HALF_QUIET;
    uint32_t exponent = bits >> FLOAT_FRACTION_BITS;
    if (exponent > BIAS_DIFFERENCE) {
        uint32_t half =
            shift_to_nearest_even(bits - (BIAS_DIFFERENCE << FLOAT_FRACTION_BITS), DROPPED_BITS);
        return half < HALF_INFINITY ? half : HALF_INFINITY;
    }
    uint32_t one = 1U << FLOAT_FRACTION_BITS;
    uint32_t shift = DROPPED_BITS + 1 + BIAS_DIFFERENCE - exponent;
    return shift < 32 ? shift_to_nearest_even(one | (bits & (one - 1)), shift) : 0;
}

grebe_half grebe_half_from_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (grebe_half){(uint16_t)((bits >> 16 & HALF_SIGN) | narrow_magnitude(bits & INT32_MAX))};
}

float grebe_half_to_float(grebe_half value) {
    uint32_t magnitude = value.bits & (HALF_SIGN - 1U);
    float result = (float)magnitude * 0x1p-24F;
    if (magnitude >> HALF_FRACTION_BITS) {
        uint32_t bits = magnitude << DROPPED_BITS;
        bits = magnitude >= HALF_INFINITY ? bits | FLOAT_INFINITY
                                          : bits + (BIAS_DIFFERENCE << FLOAT_FRACTION_BITS);
        memcpy(&result, &bits, sizeof result);
    }
    return value.bits & HALF_SIGN ? -result : result;
}
