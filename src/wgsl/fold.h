/* Constant evaluation of one node whose operands are constants. A fault does not end the run: the
 * first is kept, and evaluation goes on with zero, since it may turn out not to be an error. */
#ifndef GB_WGSL_FOLD_H
#define GB_WGSL_FOLD_H

#include "wgsl/expression.h"

typedef struct wgsl_fold {
    wgsl_program *program;
    wgsl_expression *node;
    wgsl_scalar scalar; /* of the first operand, which arithmetic is done in */
    const char *problem_id, *problem;
} wgsl_fold;

/* Turns the node into a constant. */
void gb_wgsl_fold(wgsl_fold *fold);

/* Finds the faults that need only some operands to be constants, such as a divisor of zero. */
void gb_wgsl_check_known_operands(wgsl_fold *fold);

/* Whether `left` is a constant that makes the operator skip its other operand. */
bool gb_wgsl_short_circuits(wgsl_builtin builtin, const wgsl_expression *left);

/* Returns an element, member, column or component of a constant. */
const wgsl_value *gb_wgsl_value_part(const wgsl_type *type, const wgsl_value *value,
                                     uint32_t index);

/* Keeps the fault, and returns zero. */
GB_COLD GB_PRINTF(3, 4) wgsl_value
    gb_wgsl_fault(wgsl_fold *fold, const char *id, const char *format, ...);

/* Returns a component of an operand. A scalar stands for all of a vector's. */
static inline wgsl_value wgsl_component(const wgsl_fold *fold, uint32_t operand, unsigned index) {
    const wgsl_expression *from = fold->node->operands[operand];
    return from->value[from->type->kind == WGSL_TYPE_SCALAR ? 0 : index];
}

/* Round a result to `fold->scalar`, with a fault if it is not finite; or wrap one around. */
wgsl_value gb_wgsl_real_result(wgsl_fold *fold, double real);
wgsl_value gb_wgsl_integer_result(const wgsl_fold *fold, uint64_t bits);

wgsl_value gb_wgsl_add(wgsl_fold *fold, wgsl_value left, wgsl_value right);
wgsl_value gb_wgsl_multiply(wgsl_fold *fold, wgsl_value left, wgsl_value right);

/* Returns a number below, at or above 0. */
int gb_wgsl_compare(wgsl_scalar scalar, wgsl_value left, wgsl_value right);

wgsl_value gb_wgsl_convert_number(wgsl_fold *fold, wgsl_value value, wgsl_scalar from,
                                  wgsl_scalar to);

/* The families of builtins.def that give one component from the same one of each operand... */
wgsl_value gb_wgsl_fold_number(wgsl_fold *fold, const wgsl_value operands[4]);
wgsl_value gb_wgsl_fold_real(wgsl_fold *fold, const wgsl_value operands[4]);
wgsl_value gb_wgsl_fold_bits(wgsl_fold *fold, const wgsl_value operands[4]);

/* ...and those that fill in the whole result. */
void gb_wgsl_fold_vector(wgsl_fold *fold, wgsl_value *result);
void gb_wgsl_fold_matrix_product(wgsl_fold *fold, wgsl_value *result);
void gb_wgsl_fold_packing(wgsl_fold *fold, wgsl_value *result);
void gb_wgsl_fold_bitcast(wgsl_fold *fold, wgsl_value *result);

#endif
