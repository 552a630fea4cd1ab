/* Finding where references and the parts of values are. Every index is clamped here. */
#include "codegen/spirv/writer.h"

SpvStorageClass gb_storage_class(gb_storage storage) {
    static const SpvStorageClass classes[] = {
        [GB_IN_FUNCTION] = SpvStorageClassFunction,
        [GB_IN_PRIVATE] = SpvStorageClassPrivate,
        [GB_IN_WORKGROUP] = SpvStorageClassWorkgroup,
        [GB_AT_ADDRESS] = SpvStorageClassPhysicalStorageBuffer,
    };
    return classes[storage];
}

gb_place gb_place_at(const wgsl_type *through, uint32_t address) {
    gb_place place = gb_place_in(GB_AT_ADDRESS, through->element, address);
    /* A device pointer that only reads may alias one that writes. */
    place.shared = through->access != WGSL_ACCESS_READ || through->space == WGSL_SPACE_DEVICE;
    return place;
}

gb_place gb_new_local(gb_writer *writer, wgsl_type *type, const char *name) {
    return gb_place_in(
        GB_IN_FUNCTION, type,
        gb_add_variable(writer, SpvStorageClassFunction, gb_plain_type(writer, type), 0, name));
}

/* SPIR-V can index only memory by a number that is not a constant. */
static gb_place spill(gb_writer *writer, wgsl_type *type, uint32_t value, const char *name) {
    gb_place place = gb_new_local(writer, type, name);
    GB_DO(writer, SpvOpStore, place.base, value);
    return place;
}

/* Copying an array once is better than doing so wherever it is indexed. */
gb_place gb_hold(gb_writer *writer, const wgsl_declaration *declaration, uint32_t value) {
    wgsl_type *type = declaration->type;
    if (gb_holdings(writer->lowering, type) & GB_HOLDS_ARRAY)
        return spill(writer, type, value, declaration->name->text);
    return gb_place_in(GB_IN_VALUE, type, value);
}

static gb_place step_into(gb_writer *writer, gb_place place, uint32_t index, int32_t member) {
    gb_step *step = GB_NEW(writer->arena, gb_step);
    *step = (gb_step){place.path, index, member};
    place.type = gb_part_type(writer, place.type, (uint32_t)member);
    place.path = step;
    place.depth++;
    return place;
}

gb_place gb_element(gb_writer *writer, gb_place whole, uint32_t index) {
    if (whole.storage != GB_IN_VALUE)
        return step_into(writer, whole, index, -1);
    if (whole.type->kind != WGSL_TYPE_VECTOR)
        return step_into(writer, spill(writer, whole.type, whole.base, NULL), index, -1);
    wgsl_type *type = gb_part_type(writer, whole.type, 0);
    return gb_place_in(
        GB_IN_VALUE, type,
        GB_OP(writer, SpvOpVectorExtractDynamic, gb_plain_type(writer, type), whole.base, index));
}

gb_place gb_part(gb_writer *writer, gb_place whole, uint32_t number) {
    if (whole.storage != GB_IN_VALUE)
        return step_into(writer, whole, gb_u32(writer, number),
                         whole.type->kind == WGSL_TYPE_STRUCT ? (int32_t)number : -1);
    wgsl_type *type = gb_part_type(writer, whole.type, number);
    return gb_place_in(
        GB_IN_VALUE, type,
        GB_OP(writer, SpvOpCompositeExtract, gb_plain_type(writer, type), whole.base, number));
}

/* Returns 0 for an array that has no known end. */
static uint32_t last_index(gb_writer *writer, const gb_place *whole) {
    wgsl_type *type = whole->type;
    if (type->kind != WGSL_TYPE_ARRAY)
        return gb_u32(writer, (type->kind == WGSL_TYPE_MATRIX ? type->columns : type->rows) - 1u);
    if (!type->override_count)
        return type->count ? gb_u32(writer, type->count - 1) : whole->bound;
    return GB_OP(writer, SpvOpISub, gb_scalar_id(writer, WGSL_U32), writer->types[type->id].count,
                 gb_u32(writer, 1));
}

static gb_place locate_element(gb_writer *writer, const wgsl_expression *expression) {
    const wgsl_expression *of = expression->operands[0], *index = expression->operands[1];
    gb_place whole = of->kind == WGSL_EXPRESSION_CONSTANT && of->type->kind != WGSL_TYPE_VECTOR
                         ? gb_place_in(GB_IN_PRIVATE, of->type, gb_table(writer, of))
                         : gb_locate(writer, of);
    bool is_counted = whole.type->kind != WGSL_TYPE_ARRAY || whole.type->count;
    if (is_counted && index->kind == WGSL_EXPRESSION_CONSTANT)
        return gb_part(writer, whole, (uint32_t)index->value->integer);
    uint32_t position = gb_value(writer, index);
    uint32_t last = last_index(writer, &whole);
    /* As a u32, a negative index is past the end. */
    if (last)
        position = GB_GLSL(writer, GLSLstd450UMin, gb_scalar_id(writer, WGSL_U32), position, last);
    return gb_element(writer, whole, position);
}

gb_place gb_locate_pointee(gb_writer *writer, const wgsl_expression *pointer) {
    if (pointer->kind == WGSL_EXPRESSION_ADDRESS)
        return gb_locate(writer, pointer->operands[0]);
    if (wgsl_is_device_pointer(pointer->type))
        return gb_place_at(pointer->type, gb_value(writer, pointer));
    if (pointer->kind == WGSL_EXPRESSION_NAME)
        return writer->locals[pointer->declaration->number];
    if (pointer->kind == WGSL_EXPRESSION_BUILTIN)
        return gb_locate_view(writer, pointer);
    gb_place buffer = gb_locate_pointee(writer, pointer->operands[0]);
    buffer.type = buffer.base_type = pointer->type->element;
    if (buffer.type->count)
        buffer.bound = gb_u32(writer, buffer.type->count);
    return buffer;
}

gb_place gb_locate(gb_writer *writer, const wgsl_expression *expression) {
    gb_spend(writer, 1);
    const wgsl_declaration *named = expression->declaration;
    switch (expression->kind) {
    case WGSL_EXPRESSION_NAME:
        if (named->kind == WGSL_DECLARATION_OVERRIDE)
            return gb_place_in(GB_IN_VALUE, named->type, gb_override_value(writer, named));
        if (named->kind == WGSL_DECLARATION_VAR && named->variable.space != WGSL_SPACE_FUNCTION)
            return gb_locate_global(writer, named);
        return writer->locals[named->number];
    case WGSL_EXPRESSION_MEMBER:
        return gb_part(writer, gb_locate(writer, expression->operands[0]), expression->member);
    case WGSL_EXPRESSION_INDEX:
        return locate_element(writer, expression);
    case WGSL_EXPRESSION_DEREFERENCE:
        return gb_locate_pointee(writer, expression->operands[0]);
    default:
        return gb_place_in(GB_IN_VALUE, expression->type, gb_value(writer, expression));
    }
}

static uint32_t chain_type(gb_writer *writer, const gb_place *place) {
    if (place->storage != GB_AT_ADDRESS)
        return gb_pointer_id(writer, gb_storage_class(place->storage),
                             gb_plain_type(writer, place->type));
    if (!gb_is_wrapped(place->type))
        return gb_device_pointer_type(writer, place->type);
    return gb_pointer_id(writer, SpvStorageClassPhysicalStorageBuffer,
                         gb_laid_out_type(writer, place->type));
}

uint32_t gb_pointer_to(gb_writer *writer, const gb_place *place) {
    uint32_t base = place->base;
    uint32_t unwrap = 0;
    if (place->storage == GB_AT_ADDRESS) {
        base = GB_OP(writer, SpvOpBitcast, gb_device_pointer_type(writer, place->base_type), base);
        unwrap = gb_is_wrapped(place->base_type) ? gb_u32(writer, 0) : 0;
    }
    size_t count = (size_t)place->depth + (unwrap != 0);
    if (count == 0)
        return base;
    gb_check_limit(writer, count, WGSL_MAX_TYPE_DEPTH, "indices in a row");
    uint32_t type = chain_type(writer, place);
    uint32_t *operands =
        gb_spirv_append(&writer->out, GB_SECTION_BODY, SpvOpAccessChain, 3 + count);
    operands[0] = type;
    operands[1] = gb_new_id(writer);
    operands[2] = base;
    operands[3] = unwrap;
    for (const gb_step *step = place->path; step; step = step->previous)
        operands[2 + count--] = step->index;
    return operands[1];
}

uint32_t gb_address_of(gb_writer *writer, const gb_place *place) {
    if (!place->path)
        return place->base;
    return GB_OP(writer, SpvOpBitcast, gb_address_id(writer), gb_pointer_to(writer, place));
}
