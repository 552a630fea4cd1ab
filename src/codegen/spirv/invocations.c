/* The builtins by which invocations work together: atomics, barriers and subgroups. */
#include "codegen/spirv/writer.h"

static SpvOp atomic_opcode(wgsl_builtin builtin, wgsl_scalar scalar) {
    switch (builtin) {
    case WGSL_BUILTIN_ATOMIC_ADD:
        return SpvOpAtomicIAdd;
    case WGSL_BUILTIN_ATOMIC_SUB:
        return SpvOpAtomicISub;
    case WGSL_BUILTIN_ATOMIC_MAX:
        return scalar == WGSL_I32 ? SpvOpAtomicSMax : SpvOpAtomicUMax;
    case WGSL_BUILTIN_ATOMIC_MIN:
        return scalar == WGSL_I32 ? SpvOpAtomicSMin : SpvOpAtomicUMin;
    case WGSL_BUILTIN_ATOMIC_AND:
        return SpvOpAtomicAnd;
    case WGSL_BUILTIN_ATOMIC_OR:
        return SpvOpAtomicOr;
    case WGSL_BUILTIN_ATOMIC_XOR:
        return SpvOpAtomicXor;
    default:
        return SpvOpAtomicExchange;
    }
}

/* The operands that every atomic instruction starts with. WGSL's atomics are relaxed. */
typedef struct atomic_access {
    uint32_t type, pointer, scope, relaxed;
} atomic_access;

static atomic_access access_atomic(gb_writer *writer, const gb_place *place) {
    atomic_access access = {gb_plain_type(writer, place->type)};
    access.pointer = gb_pointer_to(writer, place);
    access.scope =
        gb_u32(writer, place->storage == GB_IN_WORKGROUP ? SpvScopeWorkgroup : SpvScopeQueueFamily);
    access.relaxed = gb_u32(writer, SpvMemorySemanticsMaskNone);
    return access;
}

static uint32_t load_atomic(gb_writer *writer, const gb_place *place) {
    atomic_access at = access_atomic(writer, place);
    return GB_OP(writer, SpvOpAtomicLoad, at.type, at.pointer, at.scope, at.relaxed);
}

uint32_t gb_atomic(gb_writer *writer, const wgsl_expression *call) {
    gb_place place = gb_locate_pointee(writer, call->operands[0]);
    if (call->builtin == WGSL_BUILTIN_ATOMIC_LOAD)
        return load_atomic(writer, &place);
    atomic_access at = access_atomic(writer, &place);
    uint32_t value = gb_value(writer, call->operands[1]);
    if (call->builtin == WGSL_BUILTIN_ATOMIC_STORE) {
        GB_DO(writer, SpvOpAtomicStore, at.pointer, at.scope, at.relaxed, value);
        return 0;
    }
    if (call->builtin != WGSL_BUILTIN_ATOMIC_COMPARE_EXCHANGE_WEAK)
        return GB_OP(writer, atomic_opcode(call->builtin, place.type->scalar), at.type, at.pointer,
                     at.scope, at.relaxed, value);
    uint32_t replacement = gb_value(writer, call->operands[2]);
    uint32_t old = GB_OP(writer, SpvOpAtomicCompareExchange, at.type, at.pointer, at.scope,
                         at.relaxed, at.relaxed, replacement, value);
    uint32_t exchanged = GB_OP(writer, SpvOpIEqual, gb_scalar_id(writer, WGSL_BOOL), old, value);
    return GB_OP(writer, SpvOpCompositeConstruct, gb_plain_type(writer, call->type), old,
                 exchanged);
}

void gb_barrier(gb_writer *writer, wgsl_builtin barrier) {
    uint32_t semantics = SpvMemorySemanticsAcquireReleaseMask |
                         SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask;
    semantics |= barrier == WGSL_BUILTIN_STORAGE_BARRIER   ? SpvMemorySemanticsUniformMemoryMask
                 : barrier == WGSL_BUILTIN_TEXTURE_BARRIER ? SpvMemorySemanticsImageMemoryMask
                                                           : SpvMemorySemanticsWorkgroupMemoryMask;
    uint32_t workgroup = gb_u32(writer, SpvScopeWorkgroup);
    GB_DO(writer, SpvOpControlBarrier, workgroup, workgroup, gb_u32(writer, semantics));
}

uint32_t gb_uniform_load(gb_writer *writer, const wgsl_expression *call) {
    gb_place place = gb_locate_pointee(writer, call->operands[0]);
    gb_barrier(writer, WGSL_BUILTIN_WORKGROUP_BARRIER);
    uint32_t value = place.type->kind == WGSL_TYPE_ATOMIC ? load_atomic(writer, &place)
                                                          : gb_load(writer, &place);
    gb_barrier(writer, WGSL_BUILTIN_WORKGROUP_BARRIER);
    return value;
}

typedef struct group_instruction {
    wgsl_builtin builtin;
    SpvCapability capability;
    SpvOp for_float, for_i32, for_u32;
    /* An arithmetic instruction's SpvGroupOperation, or the direction of a swap */
    uint32_t variant;
} group_instruction;

#define ROW(name, capability, real, i32, u32, variant)                                             \
    {                                                                                              \
        WGSL_BUILTIN_##name, SpvCapabilityGroupNonUniform##capability, SpvOpGroupNonUniform##real, \
            SpvOpGroupNonUniform##i32, SpvOpGroupNonUniform##u32, variant                          \
    }
#define SIMPLE(name, capability, opcode, variant)                                                  \
    ROW(name, capability, opcode, opcode, opcode, variant)

/* clang-format off */
static const group_instruction group_instructions[] = {
    ROW(SUBGROUP_ADD,           Arithmetic, FAdd, IAdd, IAdd, SpvGroupOperationReduce),
    ROW(SUBGROUP_INCLUSIVE_ADD, Arithmetic, FAdd, IAdd, IAdd, SpvGroupOperationInclusiveScan),
    ROW(SUBGROUP_EXCLUSIVE_ADD, Arithmetic, FAdd, IAdd, IAdd, SpvGroupOperationExclusiveScan),
    ROW(SUBGROUP_MUL,           Arithmetic, FMul, IMul, IMul, SpvGroupOperationReduce),
    ROW(SUBGROUP_INCLUSIVE_MUL, Arithmetic, FMul, IMul, IMul, SpvGroupOperationInclusiveScan),
    ROW(SUBGROUP_EXCLUSIVE_MUL, Arithmetic, FMul, IMul, IMul, SpvGroupOperationExclusiveScan),
    ROW(SUBGROUP_MAX,           Arithmetic, FMax, SMax, UMax, SpvGroupOperationReduce),
    ROW(SUBGROUP_MIN,           Arithmetic, FMin, SMin, UMin, SpvGroupOperationReduce),
    SIMPLE(SUBGROUP_AND,             Arithmetic,      BitwiseAnd,     SpvGroupOperationReduce),
    SIMPLE(SUBGROUP_OR,              Arithmetic,      BitwiseOr,      SpvGroupOperationReduce),
    SIMPLE(SUBGROUP_XOR,             Arithmetic,      BitwiseXor,     SpvGroupOperationReduce),
    SIMPLE(SUBGROUP_ELECT,           ,                Elect,          0),
    SIMPLE(SUBGROUP_ALL,             Vote,            All,            0),
    SIMPLE(SUBGROUP_ANY,             Vote,            Any,            0),
    SIMPLE(SUBGROUP_BALLOT,          Ballot,          Ballot,         0),
    SIMPLE(SUBGROUP_BROADCAST,       Ballot,          Broadcast,      0),
    SIMPLE(SUBGROUP_BROADCAST_FIRST, Ballot,          BroadcastFirst, 0),
    SIMPLE(SUBGROUP_SHUFFLE,         Shuffle,         Shuffle,        0),
    SIMPLE(SUBGROUP_SHUFFLE_XOR,     Shuffle,         ShuffleXor,     0),
    SIMPLE(SUBGROUP_SHUFFLE_UP,      ShuffleRelative, ShuffleUp,      0),
    SIMPLE(SUBGROUP_SHUFFLE_DOWN,    ShuffleRelative, ShuffleDown,    0),
    SIMPLE(QUAD_BROADCAST,           Quad,            QuadBroadcast,  0),
    SIMPLE(QUAD_SWAP_X,              Quad,            QuadSwap,       0),
    SIMPLE(QUAD_SWAP_Y,              Quad,            QuadSwap,       1),
    SIMPLE(QUAD_SWAP_DIAGONAL,       Quad,            QuadSwap,       2),
};
/* clang-format on */

static uint32_t lane_number(gb_writer *writer, const wgsl_expression *lane) {
    if (lane->kind == WGSL_EXPRESSION_CONSTANT)
        return gb_u32(writer, (uint32_t)lane->value->integer);
    return gb_convert(writer, gb_value(writer, lane), lane->type->scalar, WGSL_U32, 1);
}

uint32_t gb_subgroup(gb_writer *writer, const wgsl_expression *call) {
    const group_instruction *row = group_instructions;
    while (row->builtin != call->builtin)
        row++;
    gb_spirv_require(&writer->out, row->capability);
    uint32_t operands[4] = {gb_u32(writer, SpvScopeSubgroup)};
    size_t count = 1;
    if (row->capability == SpvCapabilityGroupNonUniformArithmetic)
        operands[count++] = row->variant;
    if (call->operand_count > 0)
        operands[count++] = gb_value(writer, call->operands[0]);
    if (call->operand_count > 1)
        operands[count++] = lane_number(writer, call->operands[1]);
    else if (row->for_float == SpvOpGroupNonUniformQuadSwap)
        operands[count++] = gb_u32(writer, row->variant);
    wgsl_scalar scalar = call->type->scalar;
    SpvOp opcode = scalar == WGSL_I32   ? row->for_i32
                   : scalar == WGSL_U32 ? row->for_u32
                                        : row->for_float;
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, opcode, gb_plain_type(writer, call->type),
                           operands, count);
}
