/* Constants, each declared once. */
#include "codegen/spirv/writer.h"
#include "wgsl/fold.h"

static uint32_t scalar_constant(gb_writer *writer, wgsl_scalar scalar, wgsl_value value) {
    uint32_t type = gb_scalar_id(writer, scalar);
    if (scalar == WGSL_BOOL)
        return gb_spirv_intern(&writer->out, value.integer ? SpvOpConstantTrue : SpvOpConstantFalse,
                               type, NULL, 0);
    return gb_spirv_intern(&writer->out, SpvOpConstant, type,
                           GB_WORDS(gb_wgsl_to_bits(scalar, value)));
}

uint32_t gb_u32(gb_writer *writer, uint32_t number) {
    bool is_small = number < GB_COUNT(writer->small_numbers);
    if (is_small && writer->small_numbers[number])
        return writer->small_numbers[number];
    uint32_t id =
        gb_spirv_intern(&writer->out, SpvOpConstant, gb_scalar_id(writer, WGSL_U32), &number, 1);
    if (is_small)
        writer->small_numbers[number] = id;
    return id;
}

uint32_t gb_zero(gb_writer *writer, uint32_t type) {
    return gb_spirv_intern(&writer->out, SpvOpConstantNull, type, NULL, 0);
}

static uint32_t vector_constant(gb_writer *writer, wgsl_scalar scalar, unsigned rows,
                                const wgsl_value *value) {
    uint32_t parts[4] = {0};
    for (unsigned i = 0; i < rows; i++)
        parts[i] = scalar_constant(writer, scalar, value[i]);
    if (rows == 1)
        return parts[0];
    return gb_spirv_intern(&writer->out, SpvOpConstantComposite, gb_vector_id(writer, scalar, rows),
                           parts, rows);
}

uint32_t gb_filled(gb_writer *writer, wgsl_scalar scalar, unsigned rows, double number) {
    wgsl_value value = wgsl_is_float(scalar) ? (wgsl_value){.real = number}
                                             : (wgsl_value){.integer = (int64_t)number};
    return vector_constant(writer, scalar, rows, (wgsl_value[]){value, value, value, value});
}

static uint32_t composite_constant(gb_writer *writer, wgsl_type *type, const wgsl_value *value) {
    uint32_t type_id = gb_plain_type(writer, type);
    uint32_t count = type->kind == WGSL_TYPE_MATRIX ? type->columns : type->count;
    gb_check_limit(writer, count, GB_SPIRV_MAX_OPERANDS - 2, "elements in a constant");
    uint32_t *parts = GB_NEW_ARRAY(writer->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] =
            gb_constant(writer, gb_part_type(writer, type, i), gb_wgsl_value_part(type, value, i));
    return gb_spirv_intern(&writer->out, SpvOpConstantComposite, type_id, parts, count);
}

uint32_t gb_constant(gb_writer *writer, wgsl_type *type, const wgsl_value *value) {
    if (type->kind == WGSL_TYPE_SCALAR || type->kind == WGSL_TYPE_VECTOR)
        return vector_constant(writer, type->scalar, type->rows, value);
    if (type->kind == WGSL_TYPE_POINTER)
        return vector_constant(writer, WGSL_U32, 2, value);
    if (!value)
        return gb_zero(writer, gb_plain_type(writer, type));
    /* Constants share their parts, so writing each anew could take exponential time. */
    const void *key[] = {type, value};
    uintptr_t id = (uintptr_t)gb_map_get(&writer->composites, key, sizeof key);
    if (!id) {
        id = composite_constant(writer, type, value);
        *gb_map_slot(writer->arena, &writer->composites, key, sizeof key) = (void *)id;
    }
    return (uint32_t)id;
}

uint32_t gb_table(gb_writer *writer, const wgsl_expression *constant) {
    uint32_t contents = gb_constant(writer, constant->type, constant->value);
    void **slot = gb_map_slot(writer->arena, &writer->tables, &contents, sizeof contents);
    if (!*slot)
        *slot = (void *)(uintptr_t)gb_add_variable(
            writer, SpvStorageClassPrivate, gb_plain_type(writer, constant->type), contents, NULL);
    uint32_t table = (uint32_t)(uintptr_t)*slot;
    gb_use_extra(writer, table);
    return table;
}
