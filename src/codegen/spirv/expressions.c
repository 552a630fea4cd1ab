/* Expressions, apart from operators and builtins. */
#include "codegen/spirv/writer.h"

uint32_t gb_splat(gb_writer *writer, wgsl_scalar scalar, unsigned rows, uint32_t value) {
    if (rows == 1)
        return value;
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_vector_id(writer, scalar, rows),
                           (const uint32_t[]){value, value, value, value}, rows);
}

uint32_t gb_convert(gb_writer *writer, uint32_t value, wgsl_scalar from, wgsl_scalar to,
                    unsigned rows) {
    if (from == to)
        return value;
    uint32_t type = gb_vector_id(writer, to, rows);
    if (from == WGSL_BOOL)
        return GB_OP(writer, SpvOpSelect, type, value, gb_filled(writer, to, rows, 1),
                     gb_filled(writer, to, rows, 0));
    if (to == WGSL_BOOL)
        return GB_OP(writer, wgsl_is_float(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual, type,
                     value, gb_filled(writer, from, rows, 0));
    if (wgsl_is_float(from) == wgsl_is_float(to))
        return GB_OP(writer, wgsl_is_float(to) ? SpvOpFConvert : SpvOpBitcast, type, value);
    if (wgsl_is_float(to))
        return GB_OP(writer, from == WGSL_I32 ? SpvOpConvertSToF : SpvOpConvertUToF, type, value);
    gb_real_range range = gb_conversion_range(from, to);
    value = GB_GLSL(writer, GLSLstd450NClamp, gb_vector_id(writer, from, rows), value,
                    gb_filled(writer, from, rows, range.lowest),
                    gb_filled(writer, from, rows, range.highest));
    return GB_OP(writer, to == WGSL_I32 ? SpvOpConvertFToS : SpvOpConvertFToU, type, value);
}

static uint32_t write_conversion(gb_writer *writer, const wgsl_expression *expression) {
    wgsl_type *from = expression->operands[0]->type, *to = expression->type;
    uint32_t value = gb_value(writer, expression->operands[0]);
    if (from == to)
        return value;
    if (to->kind != WGSL_TYPE_MATRIX)
        return gb_convert(writer, value, from->scalar, to->scalar, to->rows);
    uint32_t columns[4];
    for (uint32_t i = 0; i < to->columns; i++) {
        uint32_t column = gb_part(writer, gb_place_in(GB_IN_VALUE, from, value), i).base;
        columns[i] = gb_convert(writer, column, from->scalar, to->scalar, to->rows);
    }
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_plain_type(writer, to), columns, to->columns);
}

static uint32_t write_construction(gb_writer *writer, const wgsl_expression *expression) {
    wgsl_type *type = expression->type;
    size_t count = expression->operand_count;
    gb_check_limit(writer, count, GB_SPIRV_MAX_OPERANDS - 2, "arguments of a constructor");
    uint32_t few[4] = {0};
    uint32_t *parts = count <= GB_COUNT(few) ? few : GB_NEW_ARRAY(writer->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = gb_value(writer, expression->operands[i]);
    if (count == 1 && expression->operands[0]->type == type)
        return parts[0];
    if (count == 1 && type->kind == WGSL_TYPE_VECTOR)
        return gb_splat(writer, type->scalar, type->rows, parts[0]);
    if (type->kind == WGSL_TYPE_MATRIX && count > type->columns) {
        count = type->columns;
        for (size_t i = 0; i < count; i++)
            parts[i] = gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                                       gb_vector_id(writer, type->scalar, type->rows),
                                       parts + i * type->rows, type->rows);
    }
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_plain_type(writer, type), parts, count);
}

static uint32_t write_swizzle(gb_writer *writer, wgsl_type *type, const uint8_t *components,
                              uint32_t vector) {
    uint32_t type_id = gb_plain_type(writer, type);
    if (type->rows == 1)
        return GB_OP(writer, SpvOpCompositeExtract, type_id, vector, components[0]);
    uint32_t operands[] = {vector,        vector,        components[0],
                           components[1], components[2], components[3]};
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpVectorShuffle, type_id, operands,
                           2u + type->rows);
}

static uint32_t write_bitcast(gb_writer *writer, const wgsl_expression *expression) {
    uint32_t value = gb_value(writer, expression->operands[0]);
    uint32_t type = gb_plain_type(writer, expression->type);
    if (type == gb_plain_type(writer, expression->operands[0]->type))
        return value;
    return GB_OP(writer, SpvOpBitcast, type, value);
}

static uint32_t load_target(gb_writer *writer, wgsl_type *type) {
    uint32_t value = gb_load(writer, &writer->target_place);
    if (writer->target->kind != WGSL_EXPRESSION_SWIZZLE)
        return value;
    return write_swizzle(writer, type, writer->target->swizzle, value);
}

/* These two are not inlined, so that a chain of operators takes little stack. */
static GB_NOINLINE uint32_t load(gb_writer *writer, const wgsl_expression *expression) {
    gb_place place = gb_locate(writer, expression);
    return gb_load(writer, &place);
}

static GB_NOINLINE uint32_t take_address(gb_writer *writer, const wgsl_expression *reference) {
    gb_place place = gb_locate(writer, reference);
    return gb_address_of(writer, &place);
}

uint32_t gb_value(gb_writer *writer, const wgsl_expression *expression) {
    gb_spend(writer, 1);
    switch (expression->kind) {
    case WGSL_EXPRESSION_CONSTANT:
        return gb_constant(writer, expression->type, expression->value);
    case WGSL_EXPRESSION_BUILTIN:
        return expression->builtin >= WGSL_FIRST_OPERATOR ? gb_operator(writer, expression)
                                                          : gb_builtin(writer, expression);
    case WGSL_EXPRESSION_CONSTRUCT:
        return write_construction(writer, expression);
    case WGSL_EXPRESSION_CONVERT:
        return write_conversion(writer, expression);
    case WGSL_EXPRESSION_BITCAST:
        return write_bitcast(writer, expression);
    case WGSL_EXPRESSION_SWIZZLE:
        return write_swizzle(writer, expression->type, expression->swizzle,
                             gb_value(writer, expression->operands[0]));
    case WGSL_EXPRESSION_LOAD:
        return load(writer, expression->operands[0]);
    case WGSL_EXPRESSION_ADDRESS:
        return take_address(writer, expression->operands[0]);
    case WGSL_EXPRESSION_CALL:
        return gb_call(writer, expression);
    case WGSL_EXPRESSION_TARGET:
        return load_target(writer, expression->type);
    default:
        return load(writer, expression);
    }
}
