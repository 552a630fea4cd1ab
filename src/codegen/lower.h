/* What every target needs to know about a checked shader, beyond what its tree says. */
#ifndef GB_CODEGEN_LOWER_H
#define GB_CODEGEN_LOWER_H

#include "wgsl/root.h"
#include "wgsl/shader.h"

/* What a type is or holds, at any depth short of a pointer. */
enum {
    GB_HOLDS_ARRAY = 1 << 0,
    GB_HOLDS_POINTER = 1 << 1,
    GB_HOLDS_PADDING = 1 << 2, /* which a store must leave alone; if the type has a layout */
};

typedef struct gb_lowering {
    const wgsl_shader *shader;
    wgsl_program *program;
    const wgsl_root *root;  /* the generated one; its type is null if there is none */
    size_t type_count;      /* every type made after this is a scalar, a vector or a matrix */
    uint8_t *holdings;      /* by type id */
    uint32_t *override_ids; /* by declaration number: its @id, or else the lowest free one */
} gb_lowering;

gb_lowering gb_lower(const wgsl_shader *shader);

/* Fails if an entry point is valid WGSL that Grebe cannot run. */
void gb_check_entry(const gb_lowering *lowering, const wgsl_entry *entry);

/* Returns the GB_HOLDS bits of a type. */
unsigned gb_holdings(const gb_lowering *lowering, wgsl_type *type);

/* Whether the host supplies a module-scope variable, through the generated root. */
static inline bool gb_is_in_root(const wgsl_declaration *variable) {
    return variable->variable.bound || variable->variable.space == WGSL_SPACE_IMMEDIATE;
}

/* Whether a type, which may be null, is a pointer of standard WGSL. No variable can hold one. */
static inline bool gb_is_plain_pointer(const wgsl_type *type) {
    return type && type->kind == WGSL_TYPE_POINTER && type->space != WGSL_SPACE_DEVICE;
}

/* Whether an override's default is computed from other overrides. */
static inline bool gb_is_derived(const wgsl_declaration *override) {
    return override->value && override->value->phase != WGSL_PHASE_CONST;
}

/* Returns the parameter or the member that declares an input. */
const wgsl_declaration *gb_input_declaration(const wgsl_port *input);

/* The bytes that memory must have to hold a type, with one element in a runtime-sized array. */
typedef struct gb_footprint {
    uint32_t least;
    uint32_t stride; /* of that array; 0 if there is none */
} gb_footprint;

/* Fails at `span` past 4 GiB. */
gb_footprint gb_footprint_of(const gb_lowering *lowering, wgsl_type *type, wgsl_span span);

/* Whether an integer division by this can neither be by zero nor overflow. */
bool gb_is_safe_divisor(const wgsl_expression *divisor);

/* Whether an operand of && or || may be evaluated when it is not needed, to save a branch. */
bool gb_is_harmless(const wgsl_expression *expression);

/* The floats between which a conversion to an integer type clamps. */
typedef struct gb_real_range {
    double lowest, highest;
} gb_real_range;

gb_real_range gb_conversion_range(wgsl_scalar from, wgsl_scalar to);

#endif
