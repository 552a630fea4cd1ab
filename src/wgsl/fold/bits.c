/* Constant operations on bits: logic, shifts, counts, packing and bitcast. */
#include <math.h>

#include "wgsl/fold.h"

static int64_t shift_right(int64_t value, int64_t count) {
    count = GB_MIN(count, 63);
    return value < 0 ? ~(~value >> count) : value >> count;
}

static wgsl_value shift_left(wgsl_fold *fold, int64_t value, int64_t count) {
    wgsl_value result = gb_wgsl_integer_result(fold, count < 64 ? (uint64_t)value << count : 0);
    if (shift_right(result.integer, count) == value)
        return result;
    return gb_wgsl_fault(fold, "wgsl.overflow", "%lld << %lld is outside the range of %s",
                         (long long)value, (long long)count, gb_wgsl_scalar_name(fold->scalar));
}

static uint64_t low_bits(int64_t count) {
    return ((uint64_t)1 << count) - 1;
}

/* Returns `count` bits of `bits` from `offset` up. */
static int64_t extract(uint64_t bits, int64_t offset, int64_t count, bool is_signed) {
    uint64_t field = bits >> offset & low_bits(count);
    uint64_t sign = is_signed ? ((uint64_t)1 << count) / 2 : 0;
    return (int64_t)(field ^ sign) - (int64_t)sign;
}

static uint64_t compute(const wgsl_fold *fold, const wgsl_value operands[4]) {
    uint64_t left = (uint64_t)operands[0].integer;
    uint64_t right = (uint64_t)operands[1].integer;
    uint32_t word = (uint32_t)left;
    uint64_t result = 0;
    switch (fold->node->builtin) {
    case WGSL_BUILTIN_NOT:
        return !left;
    case WGSL_BUILTIN_COMPLEMENT:
        return ~left;
    case WGSL_BUILTIN_AND:
    case WGSL_BUILTIN_LOGICAL_AND:
        return left & right;
    case WGSL_BUILTIN_OR:
    case WGSL_BUILTIN_LOGICAL_OR:
        return left | right;
    case WGSL_BUILTIN_XOR:
        return left ^ right;
    case WGSL_BUILTIN_SHIFT_RIGHT:
        return (uint64_t)shift_right(operands[0].integer, operands[1].integer);
    case WGSL_BUILTIN_COUNT_LEADING_ZEROS:
        return word ? 31 - gb_highest_bit(word) : 32;
    case WGSL_BUILTIN_COUNT_TRAILING_ZEROS:
        return word ? gb_lowest_bit(word) : 32;
    case WGSL_BUILTIN_FIRST_TRAILING_BIT:
        return word ? gb_lowest_bit(word) : UINT32_MAX;
    case WGSL_BUILTIN_FIRST_LEADING_BIT:
        word = operands[0].integer < 0 ? ~word : word;
        return word ? gb_highest_bit(word) : UINT32_MAX;
    case WGSL_BUILTIN_COUNT_ONE_BITS:
        for (; word; word &= word - 1)
            result++;
        return result;
    case WGSL_BUILTIN_REVERSE_BITS:
        for (unsigned i = 0; i < 32; i++)
            result = result << 1 | (word >> i & 1);
        return result;
    case WGSL_BUILTIN_EXTRACT_BITS:
        return (uint64_t)extract(word, operands[1].integer, operands[2].integer,
                                 fold->scalar == WGSL_I32);
    default: {
        uint64_t mask = low_bits(operands[3].integer) << operands[2].integer;
        return (left & ~mask) | (right << operands[2].integer & mask);
    }
    }
}

wgsl_value gb_wgsl_fold_bits(wgsl_fold *fold, const wgsl_value operands[4]) {
    if (fold->node->builtin == WGSL_BUILTIN_SHIFT_LEFT)
        return shift_left(fold, operands[0].integer, operands[1].integer);
    return gb_wgsl_integer_result(fold, compute(fold, operands));
}

typedef enum encoding {
    INTEGER,
    CLAMPED,
    NORMALIZED,
    HALF,
} encoding;

typedef struct packing {
    uint8_t encoding;
    bool is_signed;
} packing;

static const packing packings[WGSL_FIRST_OPERATOR] = {
    [WGSL_BUILTIN_DOT4_I8_PACKED] = {INTEGER, true},
    [WGSL_BUILTIN_DOT4_U8_PACKED] = {INTEGER, false},
    [WGSL_BUILTIN_PACK_2X16_FLOAT] = {HALF, false},
    [WGSL_BUILTIN_PACK_2X16_SNORM] = {NORMALIZED, true},
    [WGSL_BUILTIN_PACK_2X16_UNORM] = {NORMALIZED, false},
    [WGSL_BUILTIN_PACK_4X8_SNORM] = {NORMALIZED, true},
    [WGSL_BUILTIN_PACK_4X8_UNORM] = {NORMALIZED, false},
    [WGSL_BUILTIN_PACK_4XI8] = {INTEGER, true},
    [WGSL_BUILTIN_PACK_4XI8_CLAMP] = {CLAMPED, true},
    [WGSL_BUILTIN_PACK_4XU8] = {INTEGER, false},
    [WGSL_BUILTIN_PACK_4XU8_CLAMP] = {CLAMPED, false},
    [WGSL_BUILTIN_UNPACK_2X16_FLOAT] = {HALF, false},
    [WGSL_BUILTIN_UNPACK_2X16_SNORM] = {NORMALIZED, true},
    [WGSL_BUILTIN_UNPACK_2X16_UNORM] = {NORMALIZED, false},
    [WGSL_BUILTIN_UNPACK_4X8_SNORM] = {NORMALIZED, true},
    [WGSL_BUILTIN_UNPACK_4X8_UNORM] = {NORMALIZED, false},
    [WGSL_BUILTIN_UNPACK_4XI8] = {INTEGER, true},
    [WGSL_BUILTIN_UNPACK_4XU8] = {INTEGER, false},
};

static wgsl_value finite_from_bits(wgsl_fold *fold, wgsl_scalar scalar, uint32_t bits) {
    wgsl_value value = gb_wgsl_from_bits(scalar, bits);
    if (!wgsl_is_float(scalar) || isfinite(value.real))
        return value;
    return gb_wgsl_fault(fold, "wgsl.overflow",
                         "0x%X is an infinity or a NaN as %s, which a constant cannot be",
                         (unsigned)bits, gb_wgsl_scalar_name(scalar));
}

static uint64_t pack_field(wgsl_fold *fold, packing format, int width, wgsl_value value) {
    int64_t highest = (int64_t)low_bits(width - format.is_signed);
    int64_t lowest = format.is_signed ? -highest - 1 : 0;
    if (format.encoding == HALF)
        return gb_wgsl_to_bits(WGSL_F16, gb_wgsl_convert_number(fold, value, WGSL_F32, WGSL_F16));
    if (format.encoding == CLAMPED)
        return (uint64_t)GB_MIN(GB_MAX(value.integer, lowest), highest);
    if (format.encoding == INTEGER)
        return (uint64_t)value.integer;
    double clamped = fmin(fmax(value.real, format.is_signed ? -1 : 0), 1);
    return (uint64_t)(int64_t)floor(0.5 + (double)highest * clamped);
}

static wgsl_value unpack_field(wgsl_fold *fold, packing format, int width, uint32_t operand,
                               int index) {
    uint64_t word = (uint64_t)fold->node->operands[operand]->value->integer;
    int64_t field = extract(word, index * width, width, format.is_signed);
    if (format.encoding == HALF)
        return finite_from_bits(fold, WGSL_F16, (uint32_t)field);
    if (format.encoding == INTEGER)
        return (wgsl_value){.integer = field};
    double real = (double)field / (double)low_bits(width - format.is_signed);
    return (wgsl_value){.real = gb_wgsl_round(WGSL_F32, fmax(real, -1))};
}

void gb_wgsl_fold_packing(wgsl_fold *fold, wgsl_value *result) {
    const wgsl_expression *node = fold->node;
    const wgsl_expression *first = node->operands[0];
    packing format = packings[node->builtin];
    int count = node->operand_count == 2 ? 4 : GB_MAX(node->type->rows, first->type->rows);
    int width = 32 / count;
    for (int i = 0; i < count; i++) {
        if (node->operand_count == 2) {
            result->integer += unpack_field(fold, format, width, 0, i).integer *
                               unpack_field(fold, format, width, 1, i).integer;
        } else if (node->type->rows > 1) {
            result[i] = unpack_field(fold, format, width, 0, i);
        } else {
            uint64_t field = pack_field(fold, format, width, first->value[i]) & low_bits(width);
            result->integer |= (int64_t)(field << i * width);
        }
    }
}

static const wgsl_type *as_numbers(const wgsl_fold *fold, const wgsl_type *type) {
    return wgsl_is_numeric(type) ? type : gb_wgsl_numeric_type(fold->program, WGSL_U32, 1, 2);
}

void gb_wgsl_fold_bitcast(wgsl_fold *fold, wgsl_value *result) {
    const wgsl_expression *operand = fold->node->operands[0];
    const wgsl_type *from = as_numbers(fold, operand->type);
    const wgsl_type *to = as_numbers(fold, fold->node->type);
    uint32_t words[4] = {0};
    unsigned width = from->scalar == WGSL_F16 ? 16 : 32;
    for (unsigned i = 0; i < from->rows; i++)
        words[i * width / 32] |= gb_wgsl_to_bits(from->scalar, operand->value[i]) << i * width % 32;
    width = to->scalar == WGSL_F16 ? 16 : 32;
    for (unsigned i = 0; i < to->rows; i++) {
        int64_t bits = extract(words[i * width / 32], i * width % 32, width, false);
        result[i] = finite_from_bits(fold, to->scalar, (uint32_t)bits);
    }
}
