/* The ranges, rounding and bits of WGSL's scalar types. */
#ifndef GB_WGSL_NUMBERS_H
#define GB_WGSL_NUMBERS_H

#include "wgsl/tokens.h"

static inline bool wgsl_is_integer(wgsl_scalar scalar) {
    return scalar <= WGSL_U32;
}

static inline bool wgsl_is_float(wgsl_scalar scalar) {
    return scalar >= WGSL_ABSTRACT_FLOAT && scalar <= WGSL_F16;
}

static inline bool wgsl_is_abstract(wgsl_scalar scalar) {
    return scalar == WGSL_ABSTRACT_INT || scalar == WGSL_ABSTRACT_FLOAT;
}

/* Sets of scalar types. The lowest bit of a set is the one that overload resolution prefers. */
enum {
    WGSL_ONLY_I32 = 1 << WGSL_I32,
    WGSL_ONLY_U32 = 1 << WGSL_U32,
    WGSL_ONLY_F32 = 1 << WGSL_F32,
    WGSL_BOOLS = 1 << WGSL_BOOL,
    WGSL_CONCRETE_INTEGERS = 1 << WGSL_I32 | 1 << WGSL_U32,
    WGSL_INTEGERS = 1 << WGSL_ABSTRACT_INT | WGSL_CONCRETE_INTEGERS,
    WGSL_FLOATS = 1 << WGSL_ABSTRACT_FLOAT | 1 << WGSL_F32 | 1 << WGSL_F16,
    WGSL_NUMBERS = WGSL_INTEGERS | WGSL_FLOATS,
    WGSL_CONCRETE_NUMBERS = WGSL_CONCRETE_INTEGERS | 1 << WGSL_F32 | 1 << WGSL_F16,
    WGSL_SIGNED = WGSL_NUMBERS & ~(1 << WGSL_U32),
    WGSL_SCALARS = WGSL_NUMBERS | WGSL_BOOLS,
    WGSL_BITWISE = WGSL_INTEGERS | WGSL_BOOLS,
    WGSL_ABSTRACTS = 1 << WGSL_ABSTRACT_INT | 1 << WGSL_ABSTRACT_FLOAT,
};

/* Returns the set of types that `scalar` is, or converts to automatically. */
static inline unsigned wgsl_conversions(wgsl_scalar scalar) {
    if (wgsl_is_abstract(scalar))
        return scalar == WGSL_ABSTRACT_INT ? WGSL_NUMBERS : WGSL_FLOATS;
    return 1u << scalar;
}

const char *gb_wgsl_scalar_name(wgsl_scalar scalar);
int64_t gb_wgsl_lowest_integer(wgsl_scalar scalar);
int64_t gb_wgsl_highest_integer(wgsl_scalar scalar);
double gb_wgsl_highest_real(wgsl_scalar scalar);

/* Rounds to the nearest value of a float type, ties to even; to infinity if it overflows. */
double gb_wgsl_round(wgsl_scalar scalar, double value);

/* To and from the bits of a concrete scalar. Bits may give an infinity or a NaN. */
uint32_t gb_wgsl_to_bits(wgsl_scalar scalar, wgsl_value value);
wgsl_value gb_wgsl_from_bits(wgsl_scalar scalar, uint32_t bits);

#endif
