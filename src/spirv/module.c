#include "spirv/module.h"

#include <string.h>

#include "base/text.h"

const gb_spirv_definition *gb_spirv_variable_type(const gb_spirv_module *module,
                                                  const gb_spirv_definition *variable) {
    if (variable->opcode == SpvOpVariable)
        return gb_spirv_operand(module, variable->type, 3);
    return gb_spirv_length(variable->words) > 4 ? gb_spirv_operand(module, variable, 4) : NULL;
}

const gb_spirv_definition *gb_spirv_innermost(const gb_spirv_module *module,
                                              const gb_spirv_definition *type) {
    while (gb_spirv_is_array(type))
        type = gb_spirv_element(module, type);
    return type;
}

const char *gb_spirv_variable_name(const gb_spirv_module *module,
                                   const gb_spirv_definition *variable) {
    if (variable->notes.name)
        return variable->notes.name;
    const gb_spirv_definition *type = gb_spirv_variable_type(module, variable);
    if (type && type->notes.name)
        return type->notes.name;
    return gb_format(module->arena, "%%%u", variable->id);
}

bool gb_spirv_constant_bits(const gb_spirv_definition *constant, uint64_t *bits) {
    switch (constant->opcode) {
    case SpvOpConstant:
    case SpvOpSpecConstant:
        *bits = constant->words[3];
        if (gb_spirv_length(constant->words) > 4)
            *bits |= (uint64_t)constant->words[4] << 32;
        return true;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        *bits = 1;
        return true;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
        *bits = 0;
        return true;
    default:
        return false;
    }
}

static bool read_size_constants(const gb_spirv_module *module, const uint32_t ids[3],
                                uint32_t size[3]) {
    uint64_t bits[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!gb_spirv_constant_bits(module->ids[ids[axis]], &bits[axis]))
            return false;
    }
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (uint32_t)GB_MIN(bits[axis], UINT32_MAX);
    return true;
}

bool gb_spirv_workgroup_size(const gb_spirv_module *module, const gb_spirv_entry *entry,
                             uint32_t size[3]) {
    const gb_spirv_definition *builtin = module->size_builtin;
    if (builtin) {
        bool listed = builtin->opcode == SpvOpConstantComposite ||
                      builtin->opcode == SpvOpSpecConstantComposite;
        return listed && gb_spirv_length(builtin->words) == 6 &&
               read_size_constants(module, builtin->words + 3, size);
    }
    const uint32_t *mode = module->size_modes[entry->function->function - 1];
    if (!mode)
        return false;
    if (mode[2] == SpvExecutionModeLocalSizeId)
        return read_size_constants(module, mode + 3, size);
    memcpy(size, mode + 3, 3 * sizeof *size);
    return true;
}
