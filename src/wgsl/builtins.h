/* Builtin functions and operators. */
#ifndef GB_WGSL_BUILTINS_H
#define GB_WGSL_BUILTINS_H

#include "wgsl/names.h"

typedef enum wgsl_builtin {
#define BUILTIN(id, ...) WGSL_BUILTIN_##id,
#include "wgsl/builtins.def"
    WGSL_FIRST_OPERATOR = WGSL_BUILTIN_NEGATE,
} wgsl_builtin;

typedef enum wgsl_family {
    /* These are folded when their operands are constants. */
    WGSL_FAMILY_NUMBER,
    WGSL_FAMILY_PRODUCT,
    WGSL_FAMILY_REAL,
    WGSL_FAMILY_BITS,
    WGSL_FAMILY_VECTOR,
    WGSL_FAMILY_PACKING,

    WGSL_FAMILY_DERIVATIVE,
    WGSL_FAMILY_ATOMIC, /* the first operand is a pointer */
    WGSL_FAMILY_BARRIER,
    WGSL_FAMILY_SUBGROUP, /* and quad */
    WGSL_FAMILY_TEXTURE,  /* the operands have roles */
    /* Each has rules of its own. The type in the template list of getResource or of a buffer view
     * is the call's type, or what that points to. bitcast becomes WGSL_EXPRESSION_BITCAST. */
    WGSL_FAMILY_SPECIAL,
} wgsl_family;

/* What the operands of a texture builtin are for, in the order that they always come in. */
typedef enum wgsl_role {
    WGSL_ROLE_COMPONENT, /* a constant from 0 to 3 */
    WGSL_ROLE_TEXTURE,
    WGSL_ROLE_SAMPLER,
    WGSL_ROLE_COORDINATES,
    WGSL_ROLE_LAYER,
    WGSL_ROLE_LEVEL, /* an f32 when sampling a colour texture, and otherwise an i32 or a u32 */
    WGSL_ROLE_SAMPLE,
    WGSL_ROLE_BIAS,
    WGSL_ROLE_DEPTH_REFERENCE,
    WGSL_ROLE_GRADIENT_X,
    WGSL_ROLE_GRADIENT_Y,
    WGSL_ROLE_OFFSET, /* a constant */
    WGSL_ROLE_TEXEL,
    WGSL_ROLE_COUNT,
} wgsl_role;

extern const wgsl_word gb_wgsl_builtin_names[];
extern const uint8_t gb_wgsl_builtin_families[]; /* a wgsl_family for each */

#endif
