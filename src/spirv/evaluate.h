/* Running the first block of a function on the CPU, as far as it depends only on constants. */
#ifndef GB_SPIRV_EVALUATE_H
#define GB_SPIRV_EVALUATE_H

#include "spirv/module.h"

/* With no parts it is a scalar, or a composite whose every scalar has these bits. */
typedef struct gb_spirv_value {
    uint32_t bits;
    uint32_t part_count;
    const struct gb_spirv_value **parts;
} gb_spirv_value;

/* Returns a value for each id, or null where it is not known. Specialization constants count at
 * their defaults. Matrix, geometric, packing and bit-field instructions are not known. */
const gb_spirv_value **gb_spirv_evaluate(const gb_spirv_module *module,
                                         const gb_spirv_function *function);

/* Returns the instruction after a function's first block. */
const uint32_t *gb_spirv_first_block_end(const gb_spirv_function *function);

#endif
