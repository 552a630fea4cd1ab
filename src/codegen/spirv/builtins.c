/* The builtin functions that only compute. Most are one instruction. */
#include "codegen/spirv/writer.h"

enum {
    WORD_BITS = 32,
    BYTE_BITS = 8,
};

/* A GLSL.std.450 instruction for each kind of first operand, or else a core instruction. */
typedef struct instruction {
    uint8_t for_float, for_i32, for_u32;
    uint16_t core;
} instruction;

#define GLSL(name, glsl)                                                                           \
    [WGSL_BUILTIN_##name] = {GLSLstd450##glsl, GLSLstd450##glsl, GLSLstd450##glsl}
#define BY_TYPE(name, real, i32, u32)                                                              \
    [WGSL_BUILTIN_##name] = {GLSLstd450##real, GLSLstd450##i32, GLSLstd450##u32}
#define CORE(name, opcode) [WGSL_BUILTIN_##name] = {.core = SpvOp##opcode}

/* clang-format off */
static const instruction instructions[WGSL_FIRST_OPERATOR] = {
    BY_TYPE(ABS, FAbs, SAbs, Bad),
    BY_TYPE(MAX, FMax, SMax, UMax),
    BY_TYPE(MIN, FMin, SMin, UMin),
    BY_TYPE(SIGN, FSign, SSign, Bad),

    GLSL(ACOS, Acos), GLSL(ACOSH, Acosh), GLSL(ASIN, Asin), GLSL(ASINH, Asinh),
    GLSL(ATAN, Atan), GLSL(ATAN2, Atan2), GLSL(ATANH, Atanh), GLSL(COS, Cos), GLSL(COSH, Cosh),
    GLSL(SIN, Sin), GLSL(SINH, Sinh), GLSL(TAN, Tan), GLSL(TANH, Tanh),
    GLSL(DEGREES, Degrees), GLSL(RADIANS, Radians),
    GLSL(EXP, Exp), GLSL(EXP2, Exp2), GLSL(LOG, Log), GLSL(LOG2, Log2), GLSL(POW, Pow),
    GLSL(SQRT, Sqrt), GLSL(INVERSE_SQRT, InverseSqrt),
    GLSL(CEIL, Ceil), GLSL(FLOOR, Floor), GLSL(FRACT, Fract), GLSL(ROUND, RoundEven),
    GLSL(TRUNC, Trunc), GLSL(FREXP, FrexpStruct), GLSL(LDEXP, Ldexp), GLSL(MODF, ModfStruct),
    GLSL(FMA, Fma), GLSL(MIX, FMix), GLSL(STEP, Step), GLSL(FIRST_TRAILING_BIT, FindILsb),
    GLSL(CROSS, Cross), GLSL(DETERMINANT, Determinant), GLSL(DISTANCE, Distance),
    GLSL(FACE_FORWARD, FaceForward), GLSL(LENGTH, Length), GLSL(NORMALIZE, Normalize),
    GLSL(REFLECT, Reflect), GLSL(REFRACT, Refract),
    GLSL(PACK_2X16_FLOAT, PackHalf2x16), GLSL(UNPACK_2X16_FLOAT, UnpackHalf2x16),
    GLSL(PACK_2X16_SNORM, PackSnorm2x16), GLSL(UNPACK_2X16_SNORM, UnpackSnorm2x16),
    GLSL(PACK_2X16_UNORM, PackUnorm2x16), GLSL(UNPACK_2X16_UNORM, UnpackUnorm2x16),
    GLSL(PACK_4X8_SNORM, PackSnorm4x8), GLSL(UNPACK_4X8_SNORM, UnpackSnorm4x8),
    GLSL(PACK_4X8_UNORM, PackUnorm4x8), GLSL(UNPACK_4X8_UNORM, UnpackUnorm4x8),

    CORE(ALL, All), CORE(ANY, Any), CORE(DOT, Dot), CORE(TRANSPOSE, Transpose),
    CORE(COUNT_ONE_BITS, BitCount), CORE(REVERSE_BITS, BitReverse),
    CORE(QUANTIZE_TO_F16, QuantizeToF16),
    CORE(DPDX, DPdx), CORE(DPDX_COARSE, DPdxCoarse), CORE(DPDX_FINE, DPdxFine),
    CORE(DPDY, DPdy), CORE(DPDY_COARSE, DPdyCoarse), CORE(DPDY_FINE, DPdyFine),
    CORE(FWIDTH, Fwidth), CORE(FWIDTH_COARSE, FwidthCoarse), CORE(FWIDTH_FINE, FwidthFine),
};
/* clang-format on */

/* A call whose arguments have been evaluated. */
typedef struct application {
    const wgsl_expression *call;
    uint32_t type; /* of the result */
    /* Of the first argument */
    wgsl_scalar scalar;
    unsigned rows;
    uint32_t arguments[4];
} application;

static uint32_t glsl_for(wgsl_builtin builtin, wgsl_scalar scalar) {
    const instruction *row = &instructions[builtin];
    return scalar == WGSL_I32 ? row->for_i32 : scalar == WGSL_U32 ? row->for_u32 : row->for_float;
}

static uint32_t filled(gb_writer *writer, const application *applied, double number) {
    return gb_filled(writer, applied->scalar, applied->rows, number);
}

static uint32_t write_direct(gb_writer *writer, const application *applied) {
    const uint32_t *arguments = applied->arguments;
    size_t count = applied->call->operand_count;
    SpvOp core = instructions[applied->call->builtin].core;
    if (core >= SpvOpDPdxFine && core <= SpvOpFwidthCoarse)
        gb_spirv_require(&writer->out, SpvCapabilityDerivativeControl);
    if (core)
        return gb_spirv_define(&writer->out, GB_SECTION_BODY, core, applied->type, arguments,
                               count);
    uint32_t operands[] = {writer->glsl, glsl_for(applied->call->builtin, applied->scalar),
                           arguments[0], arguments[1], arguments[2]};
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpExtInst, applied->type, operands,
                           2 + count);
}

/* SPIR-V's own clamps are undefined if the bounds cross. */
static uint32_t clamp(gb_writer *writer, const application *applied, uint32_t value, uint32_t low,
                      uint32_t high) {
    uint32_t type = gb_vector_id(writer, applied->scalar, applied->rows);
    value = GB_GLSL(writer, glsl_for(WGSL_BUILTIN_MAX, applied->scalar), type, value, low);
    return GB_GLSL(writer, glsl_for(WGSL_BUILTIN_MIN, applied->scalar), type, value, high);
}

static uint32_t saturate(gb_writer *writer, const application *applied, uint32_t value) {
    return GB_GLSL(writer, GLSLstd450FClamp, applied->type, value, filled(writer, applied, 0),
                   filled(writer, applied, 1));
}

/* SPIR-V's own is undefined if the edges descend. */
static uint32_t smoothstep(gb_writer *writer, const application *applied) {
    const uint32_t *arguments = applied->arguments;
    uint32_t type = applied->type;
    uint32_t along = GB_OP(writer, SpvOpFSub, type, arguments[2], arguments[0]);
    uint32_t span = GB_OP(writer, SpvOpFSub, type, arguments[1], arguments[0]);
    uint32_t t = saturate(writer, applied, GB_OP(writer, SpvOpFDiv, type, along, span));
    uint32_t twice = GB_OP(writer, SpvOpFMul, type, filled(writer, applied, 2), t);
    uint32_t rest = GB_OP(writer, SpvOpFSub, type, filled(writer, applied, 3), twice);
    return GB_OP(writer, SpvOpFMul, type, GB_OP(writer, SpvOpFMul, type, t, t), rest);
}

static uint32_t integer_dot(gb_writer *writer, const application *applied) {
    uint32_t products =
        GB_OP(writer, SpvOpIMul, gb_vector_id(writer, applied->scalar, applied->rows),
              applied->arguments[0], applied->arguments[1]);
    uint32_t sum = GB_OP(writer, SpvOpCompositeExtract, applied->type, products, 0);
    for (uint32_t i = 1; i < applied->rows; i++)
        sum = GB_OP(writer, SpvOpIAdd, applied->type, sum,
                    GB_OP(writer, SpvOpCompositeExtract, applied->type, products, i));
    return sum;
}

static uint32_t packed_dot(gb_writer *writer, const application *applied, SpvOp opcode) {
    gb_spirv_require(&writer->out, SpvCapabilityDotProduct);
    gb_spirv_require(&writer->out, SpvCapabilityDotProductInput4x8BitPacked);
    return GB_OP(writer, opcode, applied->type, applied->arguments[0], applied->arguments[1],
                 SpvPackedVectorFormatPackedVectorFormat4x8Bit);
}

/* The last two arguments are an offset and a count, which are cut to fit the word. */
static uint32_t bit_field(gb_writer *writer, application *applied, SpvOp opcode) {
    const wgsl_expression *call = applied->call;
    size_t last = call->operand_count - 1;
    uint32_t *offset = &applied->arguments[last - 1], *count = &applied->arguments[last];
    if (call->operands[last - 1]->phase != WGSL_PHASE_CONST ||
        call->operands[last]->phase != WGSL_PHASE_CONST) {
        uint32_t u32 = gb_scalar_id(writer, WGSL_U32), width = gb_u32(writer, WORD_BITS);
        *offset = GB_GLSL(writer, GLSLstd450UMin, u32, *offset, width);
        *count = GB_GLSL(writer, GLSLstd450UMin, u32, *count,
                         GB_OP(writer, SpvOpISub, u32, width, *offset));
    }
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, opcode, applied->type, applied->arguments,
                           last + 1);
}

static uint32_t pack_bytes(gb_writer *writer, const application *applied, bool clamps) {
    uint32_t bytes = applied->arguments[0];
    bool is_signed = applied->scalar == WGSL_I32;
    if (clamps)
        bytes = clamp(writer, applied, bytes, filled(writer, applied, is_signed ? INT8_MIN : 0),
                      filled(writer, applied, is_signed ? INT8_MAX : UINT8_MAX));
    bytes = gb_convert(writer, bytes, applied->scalar, WGSL_U32, 4);
    uint32_t word = GB_OP(writer, SpvOpCompositeExtract, applied->type, bytes, 0);
    for (uint32_t i = 1; i < 4; i++) {
        uint32_t byte = GB_OP(writer, SpvOpCompositeExtract, applied->type, bytes, i);
        word = GB_OP(writer, SpvOpBitFieldInsert, applied->type, word, byte,
                     gb_u32(writer, i * BYTE_BITS), gb_u32(writer, BYTE_BITS));
    }
    return word;
}

static uint32_t unpack_bytes(gb_writer *writer, const application *applied, wgsl_scalar scalar) {
    uint32_t word = gb_convert(writer, applied->arguments[0], WGSL_U32, scalar, 1);
    uint32_t bytes[4];
    for (uint32_t i = 0; i < 4; i++)
        bytes[i] = GB_OP(writer, scalar == WGSL_I32 ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
                         gb_scalar_id(writer, scalar), word, gb_u32(writer, i * BYTE_BITS),
                         gb_u32(writer, BYTE_BITS));
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct, applied->type,
                           bytes, 4);
}

/* Mesa gets FindSMsb wrong for a negative power of two that was converted from a float. */
static uint32_t first_leading_bit(gb_writer *writer, const application *applied) {
    uint32_t bits = applied->arguments[0];
    if (applied->scalar == WGSL_I32) {
        uint32_t sign = GB_OP(writer, SpvOpShiftRightArithmetic, applied->type, bits,
                              filled(writer, applied, WORD_BITS - 1));
        bits = GB_OP(writer, SpvOpBitwiseXor, applied->type, bits, sign);
    }
    return GB_GLSL(writer, GLSLstd450FindUMsb, applied->type, bits);
}

static uint32_t write_on_bits(gb_writer *writer, application *applied) {
    uint32_t type = applied->type, first = applied->arguments[0];
    switch (applied->call->builtin) {
    /* Both searches give -1 for zero. */
    case WGSL_BUILTIN_COUNT_LEADING_ZEROS:
        return GB_OP(writer, SpvOpISub, type, filled(writer, applied, WORD_BITS - 1),
                     GB_GLSL(writer, GLSLstd450FindUMsb, type, first));
    case WGSL_BUILTIN_COUNT_TRAILING_ZEROS:
        return GB_GLSL(writer, GLSLstd450UMin, type, filled(writer, applied, WORD_BITS),
                       GB_GLSL(writer, GLSLstd450FindILsb, type, first));
    case WGSL_BUILTIN_FIRST_LEADING_BIT:
        return first_leading_bit(writer, applied);
    case WGSL_BUILTIN_EXTRACT_BITS:
        return bit_field(writer, applied,
                         applied->scalar == WGSL_I32 ? SpvOpBitFieldSExtract
                                                     : SpvOpBitFieldUExtract);
    case WGSL_BUILTIN_INSERT_BITS:
        return bit_field(writer, applied, SpvOpBitFieldInsert);
    case WGSL_BUILTIN_DOT4_I8_PACKED:
        return packed_dot(writer, applied, SpvOpSDot);
    case WGSL_BUILTIN_DOT4_U8_PACKED:
        return packed_dot(writer, applied, SpvOpUDot);
    case WGSL_BUILTIN_PACK_4XI8:
    case WGSL_BUILTIN_PACK_4XU8:
        return pack_bytes(writer, applied, false);
    case WGSL_BUILTIN_PACK_4XI8_CLAMP:
    case WGSL_BUILTIN_PACK_4XU8_CLAMP:
        return pack_bytes(writer, applied, true);
    case WGSL_BUILTIN_UNPACK_4XI8:
    case WGSL_BUILTIN_UNPACK_4XU8:
        return unpack_bytes(writer, applied, applied->call->type->scalar);
    default:
        return write_direct(writer, applied);
    }
}

static GB_NOINLINE uint32_t apply(gb_writer *writer, application *applied) {
    uint32_t *arguments = applied->arguments;
    switch (applied->call->builtin) {
    case WGSL_BUILTIN_ABS:
        return applied->scalar == WGSL_U32 ? arguments[0] : write_direct(writer, applied);
    case WGSL_BUILTIN_ALL:
    case WGSL_BUILTIN_ANY:
        return applied->rows == 1 ? arguments[0] : write_direct(writer, applied);
    case WGSL_BUILTIN_CLAMP:
        return clamp(writer, applied, arguments[0], arguments[1], arguments[2]);
    case WGSL_BUILTIN_DOT:
        return wgsl_is_float(applied->scalar) ? write_direct(writer, applied)
                                              : integer_dot(writer, applied);
    case WGSL_BUILTIN_MIX:
        if (applied->call->operands[2]->type->rows < applied->rows)
            arguments[2] = gb_splat(writer, applied->scalar, applied->rows, arguments[2]);
        return write_direct(writer, applied);
    case WGSL_BUILTIN_SATURATE:
        return saturate(writer, applied, arguments[0]);
    case WGSL_BUILTIN_SELECT:
        return GB_OP(writer, SpvOpSelect, applied->type, arguments[2], arguments[1], arguments[0]);
    case WGSL_BUILTIN_SMOOTHSTEP:
        return smoothstep(writer, applied);
    default:
        return write_on_bits(writer, applied);
    }
}

static uint32_t write_special(gb_writer *writer, const wgsl_expression *call) {
    const wgsl_expression *operand = call->operands[0];
    if (call->builtin == WGSL_BUILTIN_WORKGROUP_UNIFORM_LOAD)
        return gb_uniform_load(writer, call);
    if (call->builtin == WGSL_BUILTIN_GET_RESOURCE)
        return gb_convert(writer, gb_value(writer, operand), operand->type->scalar, WGSL_U32, 1);
    uint32_t bound = gb_locate_pointee(writer, operand).bound;
    if (call->builtin == WGSL_BUILTIN_BUFFER_LENGTH)
        return bound;
    if (!bound)
        gb_wgsl_fail(writer->program, call->span, "wgsl.no-length",
                     "an array behind a device pointer has no length; pass one beside it");
    return GB_OP(writer, SpvOpIAdd, gb_scalar_id(writer, WGSL_U32), bound, gb_u32(writer, 1));
}

uint32_t gb_builtin(gb_writer *writer, const wgsl_expression *call) {
    switch (gb_wgsl_builtin_families[call->builtin]) {
    case WGSL_FAMILY_ATOMIC:
        return gb_atomic(writer, call);
    case WGSL_FAMILY_BARRIER:
        gb_barrier(writer, call->builtin);
        return 0;
    case WGSL_FAMILY_SUBGROUP:
        return gb_subgroup(writer, call);
    case WGSL_FAMILY_TEXTURE:
        return gb_texture_call(writer, call);
    case WGSL_FAMILY_SPECIAL:
        return write_special(writer, call);
    default:
        break;
    }
    const wgsl_type *first = call->operands[0]->type;
    application applied = {call, gb_plain_type(writer, call->type), first->scalar, first->rows};
    for (uint32_t i = 0; i < call->operand_count; i++)
        applied.arguments[i] = gb_value(writer, call->operands[i]);
    return apply(writer, &applied);
}
