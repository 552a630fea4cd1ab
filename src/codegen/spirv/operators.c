/* Operators, with WGSL's results where SPIR-V has none. */
#include "codegen/spirv/writer.h"

typedef struct opcodes {
    SpvOp for_float, for_i32, for_u32, for_bool;
} opcodes;

#define ROW(name) [WGSL_BUILTIN_##name - WGSL_FIRST_OPERATOR]

/* clang-format off */
static const opcodes operators[] = {
    ROW(NEGATE)        = {SpvOpFNegate, SpvOpSNegate},
    ROW(NOT)           = {.for_bool = SpvOpLogicalNot},
    ROW(COMPLEMENT)    = {SpvOpNop, SpvOpNot, SpvOpNot},
    ROW(ADD)           = {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd},
    ROW(SUBTRACT)      = {SpvOpFSub, SpvOpISub, SpvOpISub},
    ROW(MULTIPLY)      = {SpvOpFMul, SpvOpIMul, SpvOpIMul},
    ROW(DIVIDE)        = {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv},
    ROW(REMAINDER)     = {SpvOpFRem, SpvOpSRem, SpvOpUMod},
    ROW(SHIFT_LEFT)    = {SpvOpNop, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
    ROW(SHIFT_RIGHT)   = {SpvOpNop, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical},
    ROW(AND)           = {SpvOpNop, SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpLogicalAnd},
    ROW(OR)            = {SpvOpNop, SpvOpBitwiseOr, SpvOpBitwiseOr, SpvOpLogicalOr},
    ROW(XOR)           = {SpvOpNop, SpvOpBitwiseXor, SpvOpBitwiseXor},
    ROW(LOGICAL_AND)   = {.for_bool = SpvOpLogicalAnd},
    ROW(LOGICAL_OR)    = {.for_bool = SpvOpLogicalOr},
    ROW(EQUAL)         = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    ROW(NOT_EQUAL)     = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    ROW(LESS)          = {SpvOpFOrdLessThan, SpvOpSLessThan, SpvOpULessThan},
    ROW(LESS_EQUAL)    = {SpvOpFOrdLessThanEqual, SpvOpSLessThanEqual, SpvOpULessThanEqual},
    ROW(GREATER)       = {SpvOpFOrdGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThan},
    ROW(GREATER_EQUAL) = {SpvOpFOrdGreaterThanEqual, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual},
};
/* clang-format on */

static SpvOp opcode_for(wgsl_builtin builtin, wgsl_scalar scalar) {
    const opcodes *row = &operators[builtin - WGSL_FIRST_OPERATOR];
    if (wgsl_is_float(scalar))
        return row->for_float;
    return scalar == WGSL_I32 ? row->for_i32 : scalar == WGSL_U32 ? row->for_u32 : row->for_bool;
}

static uint32_t short_circuit(gb_writer *writer, const wgsl_expression *call, uint32_t left) {
    uint32_t left_block = writer->block;
    gb_target merge =
        gb_begin_selection(writer, left, call->builtin == WGSL_BUILTIN_LOGICAL_AND, 0);
    uint32_t right = gb_value(writer, call->operands[1]);
    uint32_t right_block = writer->block;
    gb_end_construct(writer, &merge);
    return GB_OP(writer, SpvOpPhi, gb_scalar_id(writer, WGSL_BOOL), left, left_block, right,
                 right_block);
}

static uint32_t compare_pointers(gb_writer *writer, wgsl_builtin builtin, uint32_t left,
                                 uint32_t right) {
    uint32_t halves = GB_OP(writer, opcode_for(builtin, WGSL_U32),
                            gb_vector_id(writer, WGSL_BOOL, 2), left, right);
    return GB_OP(writer, builtin == WGSL_BUILTIN_EQUAL ? SpvOpAll : SpvOpAny,
                 gb_scalar_id(writer, WGSL_BOOL), halves);
}

/* At least one operand is not a scalar, and they are not both vectors. */
static uint32_t multiply_floats(gb_writer *writer, const wgsl_expression *call, uint32_t left,
                                uint32_t right) {
    wgsl_type_kind first = call->operands[0]->type->kind, second = call->operands[1]->type->kind;
    uint32_t type = gb_plain_type(writer, call->type);
    SpvOp scale =
        call->type->kind == WGSL_TYPE_MATRIX ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar;
    if (first == WGSL_TYPE_SCALAR)
        return GB_OP(writer, scale, type, right, left);
    SpvOp opcode = second == WGSL_TYPE_SCALAR   ? scale
                   : first == WGSL_TYPE_VECTOR  ? SpvOpVectorTimesMatrix
                   : second == WGSL_TYPE_VECTOR ? SpvOpMatrixTimesVector
                                                : SpvOpMatrixTimesMatrix;
    return GB_OP(writer, opcode, type, left, right);
}

static uint32_t combine_columns(gb_writer *writer, SpvOp opcode, wgsl_type *type, uint32_t left,
                                uint32_t right) {
    uint32_t column = gb_vector_id(writer, type->scalar, type->rows);
    uint32_t columns[4];
    for (uint32_t i = 0; i < type->columns; i++) {
        uint32_t first = GB_OP(writer, SpvOpCompositeExtract, column, left, i);
        uint32_t second = GB_OP(writer, SpvOpCompositeExtract, column, right, i);
        columns[i] = GB_OP(writer, opcode, column, first, second);
    }
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_plain_type(writer, type), columns, type->columns);
}

/* Dividing by one instead gives what WGSL asks for, both by zero and on overflow. */
static uint32_t guard_divisor(gb_writer *writer, wgsl_type *type, uint32_t left, uint32_t right) {
    wgsl_scalar scalar = type->scalar;
    unsigned rows = type->rows;
    uint32_t bools = gb_vector_id(writer, WGSL_BOOL, rows);
    uint32_t bad = GB_OP(writer, SpvOpIEqual, bools, right, gb_filled(writer, scalar, rows, 0));
    if (scalar == WGSL_I32) {
        uint32_t lowest =
            GB_OP(writer, SpvOpIEqual, bools, left, gb_filled(writer, scalar, rows, INT32_MIN));
        uint32_t negates =
            GB_OP(writer, SpvOpIEqual, bools, right, gb_filled(writer, scalar, rows, -1));
        uint32_t overflows = GB_OP(writer, SpvOpLogicalAnd, bools, lowest, negates);
        bad = GB_OP(writer, SpvOpLogicalOr, bools, bad, overflows);
    }
    return GB_OP(writer, SpvOpSelect, gb_plain_type(writer, type), bad,
                 gb_filled(writer, scalar, rows, 1), right);
}

static uint32_t divide_integers(gb_writer *writer, const wgsl_expression *call, SpvOp opcode,
                                uint32_t left, uint32_t right) {
    uint32_t type = gb_plain_type(writer, call->type);
    if (!gb_is_safe_divisor(call->operands[1]))
        right = guard_divisor(writer, call->type, left, right);
    if (opcode != SpvOpSRem)
        return GB_OP(writer, opcode, type, left, right);
    /* Vulkan leaves OpSRem undefined for negative operands. */
    uint32_t quotient = GB_OP(writer, SpvOpSDiv, type, left, right);
    return GB_OP(writer, SpvOpISub, type, left, GB_OP(writer, SpvOpIMul, type, quotient, right));
}

static GB_NOINLINE uint32_t write_binary(gb_writer *writer, const wgsl_expression *call,
                                         uint32_t left, uint32_t right) {
    wgsl_type *first = call->operands[0]->type, *second = call->operands[1]->type;
    wgsl_builtin builtin = call->builtin;
    if (first->kind == WGSL_TYPE_POINTER)
        return compare_pointers(writer, builtin, left, right);
    SpvOp opcode = opcode_for(builtin, first->scalar);
    if (opcode == SpvOpFMul && (first != second || first->kind == WGSL_TYPE_MATRIX))
        return multiply_floats(writer, call, left, right);
    if (first->kind == WGSL_TYPE_MATRIX)
        return combine_columns(writer, opcode, first, left, right);
    unsigned rows = call->type->rows;
    if (first->rows < rows)
        left = gb_splat(writer, first->scalar, rows, left);
    if (second->rows < rows)
        right = gb_splat(writer, second->scalar, rows, right);
    if ((builtin == WGSL_BUILTIN_DIVIDE || builtin == WGSL_BUILTIN_REMAINDER) &&
        wgsl_is_integer(first->scalar))
        return divide_integers(writer, call, opcode, left, right);
    if ((builtin == WGSL_BUILTIN_SHIFT_LEFT || builtin == WGSL_BUILTIN_SHIFT_RIGHT) &&
        call->operands[1]->kind != WGSL_EXPRESSION_CONSTANT)
        right = GB_OP(writer, SpvOpBitwiseAnd, gb_plain_type(writer, second), right,
                      gb_filled(writer, WGSL_U32, rows, 31));
    return GB_OP(writer, opcode, gb_plain_type(writer, call->type), left, right);
}

uint32_t gb_operator(gb_writer *writer, const wgsl_expression *call) {
    uint32_t left = gb_value(writer, call->operands[0]);
    if (call->operand_count == 1)
        return GB_OP(writer, opcode_for(call->builtin, call->type->scalar),
                     gb_plain_type(writer, call->type), left);
    if ((call->builtin == WGSL_BUILTIN_LOGICAL_AND || call->builtin == WGSL_BUILTIN_LOGICAL_OR) &&
        !gb_is_harmless(call->operands[1]))
        return short_circuit(writer, call, left);
    return write_binary(writer, call, left, gb_value(writer, call->operands[1]));
}
