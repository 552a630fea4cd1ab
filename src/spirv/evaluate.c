#include "spirv/evaluate.h"

#include <grebe/vectors.h>
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

/* Puts the instructions of GLSL.std.450 in one numbering with the core's. */
#define GLSL(name) (0x10000 + GLSLstd450##name)

enum {
    MAX_OPERANDS = 3,
    MAX_COMPONENTS = 4,
};

typedef struct evaluator {
    const gb_spirv_module *module;
    const gb_spirv_value **values;
} evaluator;

static const gb_spirv_value *part_of(const gb_spirv_value *value, uint32_t index) {
    if (!value || value->part_count == 0)
        return value;
    return index < value->part_count ? value->parts[index] : NULL;
}

static const gb_spirv_value *scalar(const evaluator *job, uint32_t bits) {
    return gb_copy(job->module->arena, &(gb_spirv_value){bits}, sizeof(gb_spirv_value));
}

static gb_spirv_value *composite(const evaluator *job, size_t capacity) {
    gb_spirv_value *value = GB_NEW(job->module->arena, gb_spirv_value);
    value->parts = GB_NEW_ARRAY(job->module->arena, const gb_spirv_value *, capacity);
    return value;
}

static uint32_t component_count(const gb_spirv_definition *type) {
    return type && type->opcode == SpvOpTypeVector ? type->words[3] : 1;
}

static bool is_half(const gb_spirv_definition *type) {
    return type && type->packed_size == sizeof(grebe_half) * component_count(type);
}

static double to_real(uint32_t bits, bool half) {
    float single;
    memcpy(&single, &bits, sizeof single);
    return half ? grebe_half_to_float((grebe_half){(uint16_t)bits}) : single;
}

static uint32_t from_real(double real, bool half) {
    float single = (float)real;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return half ? grebe_half_from_float(single).bits : bits;
}

static uint32_t count_ones(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static uint32_t highest_bit(uint32_t bits) {
    return bits ? gb_highest_bit(bits) : UINT32_MAX;
}

/* These three return whether they know the operation. */
static bool compute_integer(uint32_t operation, const uint32_t *x, uint32_t *result) {
    int64_t a = (int32_t)x[0], b = (int32_t)x[1];
    /* clang-format off */
    switch (operation) {
    case SpvOpBitcast:              *result = x[0]; break;
    case SpvOpSelect:               *result = x[0] ? x[1] : x[2]; break;
    case SpvOpSNegate:              *result = 0 - x[0]; break;
    case SpvOpNot:                  *result = ~x[0]; break;
    case SpvOpLogicalNot:           *result = !x[0]; break;
    case SpvOpIAdd:                 *result = x[0] + x[1]; break;
    case SpvOpISub:                 *result = x[0] - x[1]; break;
    case SpvOpIMul:                 *result = x[0] * x[1]; break;
    case SpvOpSDiv:                 *result = b ? (uint32_t)(a / b) : 0; break;
    case SpvOpUDiv:                 *result = b ? x[0] / x[1] : 0; break;
    case SpvOpUMod:                 *result = b ? x[0] % x[1] : 0; break;
    case SpvOpShiftLeftLogical:     *result = x[0] << x[1] % 32; break;
    case SpvOpShiftRightLogical:    *result = x[0] >> x[1] % 32; break;
    case SpvOpShiftRightArithmetic: *result = (uint32_t)((uint64_t)a >> x[1] % 32); break;
    case SpvOpLogicalAnd:
    case SpvOpBitwiseAnd:           *result = x[0] & x[1]; break;
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr:            *result = x[0] | x[1]; break;
    case SpvOpBitwiseXor:           *result = x[0] ^ x[1]; break;
    case SpvOpBitCount:             *result = count_ones(x[0]); break;
    case SpvOpLogicalEqual:
    case SpvOpIEqual:               *result = a == b; break;
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual:            *result = a != b; break;
    case SpvOpSLessThan:            *result = a < b; break;
    case SpvOpSLessThanEqual:       *result = a <= b; break;
    case SpvOpSGreaterThan:         *result = a > b; break;
    case SpvOpSGreaterThanEqual:    *result = a >= b; break;
    case SpvOpULessThan:            *result = x[0] < x[1]; break;
    case SpvOpULessThanEqual:       *result = x[0] <= x[1]; break;
    case SpvOpUGreaterThan:         *result = x[0] > x[1]; break;
    case SpvOpUGreaterThanEqual:    *result = x[0] >= x[1]; break;
    case GLSL(SAbs):                *result = (uint32_t)GB_MAX(a, -a); break;
    case GLSL(SSign):               *result = (uint32_t)((a > 0) - (a < 0)); break;
    case GLSL(SMin):                *result = (uint32_t)GB_MIN(a, b); break;
    case GLSL(SMax):                *result = (uint32_t)GB_MAX(a, b); break;
    case GLSL(UMin):                *result = GB_MIN(x[0], x[1]); break;
    case GLSL(UMax):                *result = GB_MAX(x[0], x[1]); break;
    case GLSL(FindUMsb):            *result = highest_bit(x[0]); break;
    case GLSL(FindSMsb):            *result = highest_bit(a < 0 ? ~x[0] : x[0]); break;
    case GLSL(FindILsb):            *result = highest_bit(x[0] & (0 - x[0])); break;
    default:                        return false;
    }
    /* clang-format on */
    return true;
}

static bool judge_reals(uint32_t operation, const double *x, uint32_t *result) {
    /* clang-format off */
    switch (operation) {
    case SpvOpFOrdEqual:            *result = x[0] == x[1]; break;
    case SpvOpFUnordNotEqual:       *result = x[0] != x[1]; break;
    case SpvOpFOrdLessThan:         *result = x[0] < x[1]; break;
    case SpvOpFOrdLessThanEqual:    *result = x[0] <= x[1]; break;
    case SpvOpFOrdGreaterThan:      *result = x[0] > x[1]; break;
    case SpvOpFOrdGreaterThanEqual: *result = x[0] >= x[1]; break;
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:          *result = fabs(x[0]) <= UINT32_MAX ? (uint32_t)(int64_t)x[0] : 0; break;
    default:                        return false;
    }
    /* clang-format on */
    return true;
}

static bool compute_real(uint32_t operation, const double *x, uint32_t first_bits, double *result) {
    /* clang-format off */
    switch (operation) {
    case SpvOpConvertSToF:       *result = (int32_t)first_bits; break;
    case SpvOpConvertUToF:       *result = first_bits; break;
    case SpvOpFConvert:          *result = x[0]; break;
    case SpvOpFNegate:           *result = -x[0]; break;
    case SpvOpFAdd:              *result = x[0] + x[1]; break;
    case SpvOpFSub:              *result = x[0] - x[1]; break;
    case SpvOpVectorTimesScalar:
    case SpvOpFMul:              *result = x[0] * x[1]; break;
    case SpvOpFDiv:              *result = x[0] / x[1]; break;
    case SpvOpFRem:              *result = x[0] - x[1] * trunc(x[0] / x[1]); break;
    case GLSL(FAbs):             *result = fabs(x[0]); break;
    case GLSL(FSign):            *result = (x[0] > 0) - (x[0] < 0); break;
    case GLSL(FMin):             *result = fmin(x[0], x[1]); break;
    case GLSL(FMax):             *result = fmax(x[0], x[1]); break;
    case GLSL(NClamp):
    case GLSL(FClamp):           *result = fmin(fmax(x[0], x[1]), x[2]); break;
    case GLSL(FMix):             *result = x[0] * (1 - x[2]) + x[1] * x[2]; break;
    case GLSL(Fma):              *result = x[0] * x[1] + x[2]; break;
    case GLSL(Step):             *result = x[0] <= x[1]; break;
    case GLSL(Ceil):             *result = ceil(x[0]); break;
    case GLSL(Floor):            *result = floor(x[0]); break;
    case GLSL(Fract):            *result = x[0] - floor(x[0]); break;
    case GLSL(RoundEven):        *result = x[0] - remainder(x[0], 1); break;
    case GLSL(Trunc):            *result = trunc(x[0]); break;
    case GLSL(Sqrt):             *result = sqrt(x[0]); break;
    case GLSL(InverseSqrt):      *result = 1 / sqrt(x[0]); break;
    case GLSL(Pow):              *result = pow(x[0], x[1]); break;
    case GLSL(Exp):              *result = exp(x[0]); break;
    case GLSL(Exp2):             *result = exp2(x[0]); break;
    case GLSL(Log):              *result = log(x[0]); break;
    case GLSL(Log2):             *result = log2(x[0]); break;
    case GLSL(Sin):              *result = sin(x[0]); break;
    case GLSL(Cos):              *result = cos(x[0]); break;
    case GLSL(Tan):              *result = tan(x[0]); break;
    default:                     return false;
    }
    /* clang-format on */
    return true;
}

static const gb_spirv_value *compute_component(const evaluator *job, const uint32_t *at,
                                               uint32_t component) {
    bool is_extended = gb_spirv_opcode(at) == SpvOpExtInst;
    uint32_t operation = is_extended ? GLSL(Bad) + at[4] : gb_spirv_opcode(at);
    const uint32_t *operands = at + (is_extended ? 5 : 3);
    size_t count = (size_t)(at + gb_spirv_length(at) - operands);
    uint32_t bits[MAX_OPERANDS] = {0};
    double reals[MAX_OPERANDS] = {0};
    for (size_t i = 0; i < GB_MIN(count, MAX_OPERANDS); i++) {
        const gb_spirv_value *value =
            operands[i] < job->module->bound ? part_of(job->values[operands[i]], component) : NULL;
        /* A selection needs only the operand that it takes. */
        if (!value && operation == SpvOpSelect && i == (bits[0] ? 2 : 1))
            continue;
        if (!value)
            return NULL;
        bits[i] = value->bits;
        reals[i] = to_real(bits[i], is_half(job->module->ids[operands[i]]->type));
    }
    uint32_t result;
    double real;
    if (compute_integer(operation, bits, &result) || judge_reals(operation, reals, &result))
        return scalar(job, result);
    if (compute_real(operation, reals, bits[0], &real))
        return scalar(job, from_real(real, is_half(job->module->ids[at[1]])));
    return NULL;
}

static const gb_spirv_value *compute(const evaluator *job, const uint32_t *at) {
    uint32_t count = component_count(job->module->ids[at[1]]);
    if (gb_spirv_opcode(at) == SpvOpBitcast &&
        count != component_count(job->module->ids[at[3]]->type))
        return NULL;
    if (count == 1)
        return compute_component(job, at, 0);
    gb_spirv_value *vector = composite(job, count);
    for (uint32_t i = 0; i < count; i++)
        vector->parts[vector->part_count++] = compute_component(job, at, i);
    return vector;
}

/* A vector may be made of shorter ones. */
static const gb_spirv_value *construct(const evaluator *job, const uint32_t *at) {
    bool is_vector = component_count(job->module->ids[at[1]]) > 1;
    gb_spirv_value *whole = composite(job, gb_spirv_length(at) * (size_t)MAX_COMPONENTS);
    for (uint32_t i = 3; i < gb_spirv_length(at); i++) {
        const gb_spirv_value *part = job->values[at[i]];
        uint32_t count = is_vector ? component_count(job->module->ids[at[i]]->type) : 1;
        for (uint32_t j = 0; j < count; j++)
            whole->parts[whole->part_count++] = is_vector ? part_of(part, j) : part;
    }
    return whole;
}

static const gb_spirv_value *extract(const evaluator *job, const uint32_t *at, bool by_literals) {
    const gb_spirv_value *value = job->values[at[3]];
    for (uint32_t i = 4; i < gb_spirv_length(at); i++) {
        if (!by_literals && !job->values[at[i]])
            return NULL;
        value = part_of(value, by_literals ? at[i] : job->values[at[i]]->bits);
    }
    return value;
}

static const gb_spirv_value *shuffle(const evaluator *job, const uint32_t *at) {
    gb_spirv_value *vector = composite(job, gb_spirv_length(at));
    for (uint32_t i = 5; i < gb_spirv_length(at); i++)
        vector->parts[vector->part_count++] = part_of(job->values[at[3]], at[i]);
    return vector;
}

static const gb_spirv_value *reduce(const evaluator *job, const uint32_t *at, uint32_t decisive) {
    for (uint32_t i = 0; i < component_count(job->module->ids[at[3]]->type); i++) {
        const gb_spirv_value *part = part_of(job->values[at[3]], i);
        if (!part || part->bits == decisive)
            return part;
    }
    return scalar(job, !decisive);
}

/* A pointer has the value of what it points to, which holds for variables that are written once. */
static const gb_spirv_value *evaluate(const evaluator *job, const gb_spirv_definition *defined) {
    const uint32_t *at = defined->words;
    uint64_t bits;
    if (gb_spirv_constant_bits(defined, &bits))
        return scalar(job, (uint32_t)bits);
    switch (defined->opcode) {
    case SpvOpVariable:
        return gb_spirv_length(at) > 4 ? job->values[at[4]] : NULL;
    case SpvOpLoad:
        return job->values[at[3]];
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
        return construct(job, at);
    case SpvOpCompositeExtract:
        return extract(job, at, true);
    case SpvOpAccessChain:
    case SpvOpVectorExtractDynamic:
        return extract(job, at, false);
    case SpvOpVectorShuffle:
        return shuffle(job, at);
    case SpvOpAll:
    case SpvOpAny:
        return reduce(job, at, defined->opcode == SpvOpAny);
    default:
        return defined->type ? compute(job, at) : NULL;
    }
}

const uint32_t *gb_spirv_first_block_end(const gb_spirv_function *function) {
    const uint32_t *at = function->begin;
    for (int labels = 0; at != function->end; at += gb_spirv_length(at)) {
        if (gb_spirv_opcode(at) == SpvOpLabel && ++labels == 2)
            break;
    }
    return at;
}

const gb_spirv_value **gb_spirv_evaluate(const gb_spirv_module *module,
                                         const gb_spirv_function *function) {
    evaluator job = {module, GB_NEW_ARRAY(module->arena, const gb_spirv_value *, module->bound)};
    for (size_t i = 0; i < module->globals.count; i++)
        job.values[module->globals.items[i]->id] = evaluate(&job, module->globals.items[i]);
    const uint32_t *end = gb_spirv_first_block_end(function);
    for (const uint32_t *at = function->begin; at != end; at += gb_spirv_length(at)) {
        uint32_t id = gb_spirv_length(at) > 3 && at[2] < module->bound ? at[2] : 0;
        if (gb_spirv_opcode(at) == SpvOpStore)
            job.values[at[1]] = job.values[at[2]];
        else if (module->ids[id] && module->ids[id]->words == at)
            job.values[id] = evaluate(&job, module->ids[id]);
    }
    return job.values;
}
