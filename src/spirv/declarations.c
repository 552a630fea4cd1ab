/* The rules for types, constants and variables that the grammar does not state. */
#include "spirv/reader.h"

static void require(const gb_spirv_reader *reader, bool condition, const char *fault) {
    if (GB_UNLIKELY(!condition))
        gb_spirv_refuse(reader, "spirv.declaration", "declares %s", fault);
}

static bool is_number(const gb_spirv_definition *type) {
    return type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat;
}

/* Adds `count` of `part` to a type's depth and size. */
static void contain(const gb_spirv_reader *reader, gb_spirv_definition *type,
                    const gb_spirv_definition *part, uint64_t count) {
    if (part->depth == GB_SPIRV_MAX_NESTING)
        gb_throw(reader->module->arena, GREBE_ERROR_LIMIT, "spirv.nesting",
                 "the SPIR-V type %%%u nests more than %d deep", type->id, GB_SPIRV_MAX_NESTING);
    require(reader, part->opcode != SpvOpTypeVoid && part->opcode != SpvOpTypeFunction,
            "a type that holds void or a function");
    type->depth = (uint8_t)GB_MAX(type->depth, part->depth + 1);
    uint64_t size = type->packed_size + part->packed_size * GB_MIN(count, UINT32_MAX);
    type->packed_size = GB_MIN(size, UINT32_MAX);
}

static void check_number(const gb_spirv_reader *reader, gb_spirv_definition *type) {
    uint32_t width = type->words[2];
    require(reader, gb_is_power_of_two(width) && width >= 8 && width <= 64,
            "a number that is not 8, 16, 32 or 64 bits wide");
    require(reader, type->opcode == SpvOpTypeFloat || type->words[3] <= 1,
            "an integer that is neither signed nor unsigned");
    type->packed_size = width / 8;
}

static void check_vector_or_matrix(const gb_spirv_reader *reader, gb_spirv_definition *type) {
    const gb_spirv_module *module = reader->module;
    const gb_spirv_definition *part = gb_spirv_element(module, type);
    if (type->opcode == SpvOpTypeVector)
        require(reader, is_number(part) || part->opcode == SpvOpTypeBool, "a vector of no scalar");
    else
        require(reader,
                part->opcode == SpvOpTypeVector &&
                    gb_spirv_element(module, part)->opcode == SpvOpTypeFloat,
                "a matrix whose columns are not vectors of floats");
    require(reader, type->words[3] >= 2 && type->words[3] <= 4,
            "a vector or matrix whose count is not 2, 3 or 4");
    contain(reader, type, part, type->words[3]);
}

static void check_array(const gb_spirv_reader *reader, gb_spirv_definition *type) {
    const gb_spirv_definition *length = gb_spirv_operand(reader->module, type, 3);
    require(reader, length->place == GB_PLACE_CONSTANT && length->type->opcode == SpvOpTypeInt,
            "an array whose length is not an integer constant");
    uint64_t count = 1;
    gb_spirv_constant_bits(length, &count);
    bool negative = length->type->words[3] && (count >> (length->type->words[2] - 1) & 1);
    require(reader, (count != 0 && !negative) || length->opcode == SpvOpSpecConstant,
            "an array whose length is not positive");
    contain(reader, type, gb_spirv_element(reader->module, type), count);
}

static void check_struct(const gb_spirv_reader *reader, gb_spirv_definition *type) {
    uint32_t count = gb_spirv_member_count(type);
    type->members = GB_NEW_ARRAY(reader->module->arena, gb_spirv_notes, count);
    for (uint32_t i = 0; i < count; i++) {
        const gb_spirv_definition *member = gb_spirv_member_type(reader->module, type, i);
        require(reader, member->opcode != SpvOpTypeRuntimeArray || i + 1 == count,
                "a struct with a member after a runtime array");
        contain(reader, type, member, 1);
    }
}

static void check_pointer(const gb_spirv_reader *reader, gb_spirv_definition *type) {
    if (type->opcode == SpvOpTypeForwardPointer) {
        require(reader, type->words[2] == SpvStorageClassPhysicalStorageBuffer,
                "a forward pointer that is not a device pointer");
    } else {
        const gb_spirv_definition *pointee = gb_spirv_operand(reader->module, type, 3);
        if (pointee->opcode != SpvOpTypeStruct && pointee->opcode != SpvOpTypeVoid)
            contain(reader, type, pointee, 0);
    }
    type->packed_size = sizeof(grebe_address);
}

static void check_image(const gb_spirv_reader *reader, const gb_spirv_definition *type) {
    const uint32_t *words = type->words;
    require(reader, is_number(gb_spirv_operand(reader->module, type, 2)),
            "an image whose texels are not numbers");
    require(reader, words[4] <= 2 && words[5] <= 1 && words[6] <= 1 && words[7] <= 2,
            "an image with an operand out of range");
}

static void check_composite(const gb_spirv_reader *reader, const gb_spirv_definition *constant) {
    const gb_spirv_definition *type = constant->type;
    uint64_t given = gb_spirv_length(constant->words) - 3;
    uint64_t wanted = given;
    if (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeMatrix)
        wanted = type->words[3];
    else if (type->opcode == SpvOpTypeStruct)
        wanted = gb_spirv_member_count(type);
    else if (type->opcode == SpvOpTypeArray)
        gb_spirv_constant_bits(gb_spirv_operand(reader->module, type, 3), &wanted);
    require(reader, given == wanted && !is_number(type),
            "a constant whose parts do not fit its type");
}

static void check_variable(const gb_spirv_reader *reader, const gb_spirv_definition *variable) {
    const gb_spirv_definition *type = variable->type;
    SpvStorageClass storage = gb_spirv_storage_class(variable);
    if (variable->opcode == SpvOpVariable)
        require(reader, type->opcode == SpvOpTypePointer && type->words[2] == storage,
                "a variable whose type is not a pointer of its storage class");
    require(reader, (storage == SpvStorageClassFunction) == (variable->function != 0),
            "a variable whose storage class does not fit its place");
}

void gb_spirv_check_declaration(gb_spirv_reader *reader, gb_spirv_definition *declared) {
    const gb_spirv_module *module = reader->module;
    switch (declared->opcode) {
    case SpvOpTypeBool:
        /* Vulkan counts a bool in workgroup memory as 32 bits. */
        declared->packed_size = 4;
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        check_number(reader, declared);
        break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        check_vector_or_matrix(reader, declared);
        break;
    case SpvOpTypeArray:
        check_array(reader, declared);
        break;
    case SpvOpTypeRuntimeArray:
        contain(reader, declared, gb_spirv_element(module, declared), 0);
        break;
    case SpvOpTypeStruct:
        check_struct(reader, declared);
        break;
    case SpvOpTypePointer:
    case SpvOpTypeForwardPointer:
        check_pointer(reader, declared);
        break;
    case SpvOpTypeImage:
        check_image(reader, declared);
        break;
    case SpvOpTypeSampledImage:
        require(reader, gb_spirv_operand(module, declared, 2)->opcode == SpvOpTypeImage,
                "a sampled image of what is not an image");
        break;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        require(reader,
                is_number(declared->type) &&
                    gb_spirv_length(declared->words) == 3 + (declared->type->words[2] + 31) / 32,
                "a constant whose value does not fit its type");
        break;
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        require(reader, declared->type->opcode == SpvOpTypeBool, "a truth value that is no bool");
        break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        check_composite(reader, declared);
        break;
    default:
        if (declared->place == GB_PLACE_VARIABLE)
            check_variable(reader, declared);
    }
}
