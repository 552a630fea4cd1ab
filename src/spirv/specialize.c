#include "spirv/specialize.h"

#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "spirv/module.h"

typedef struct request {
    const gb_spirv_constant *constant;
    bool found;
} request;

static const char *type_name(gb_arena *arena, const gb_spirv_definition *type) {
    if (type->opcode == SpvOpTypeFloat)
        return gb_format(arena, "f%u", type->words[2]);
    if (type->opcode == SpvOpTypeInt)
        return gb_format(arena, "%c%u", type->words[3] ? 'i' : 'u', type->words[2]);
    return "bool";
}

static void set_default(gb_spirv_module *module, const gb_spirv_definition *definition,
                        const gb_spirv_constant *constant) {
    const char *declared = type_name(module->arena, definition->type);
    if (strcmp(declared, constant->type_name) != 0)
        gb_throw(module->arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.type",
                 "the specialization constant %u is %s in the shader, but was given as %s",
                 constant->id, declared, constant->type_name);
    uint32_t *words = module->words + (definition->words - module->words);
    if (definition->opcode == SpvOpSpecConstant)
        words[3] = constant->bits;
    else
        words[0] = (words[0] & ~SpvOpCodeMask) |
                   (constant->bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse);
}

static bool is_settable(const gb_spirv_definition *definition) {
    return gb_spirv_has(&definition->notes, GB_NOTE_SPEC_ID) &&
           (definition->opcode == SpvOpSpecConstant ||
            definition->opcode == SpvOpSpecConstantTrue ||
            definition->opcode == SpvOpSpecConstantFalse);
}

const void *gb_spirv_specialize(gb_arena *arena, const void *code, size_t size,
                                const gb_spirv_constant *constants, size_t count) {
    gb_spirv_module *module = gb_spirv_read(arena, code, size);
    request *requests = GB_NEW_ARRAY(arena, request, count);
    gb_map by_id = {0};
    for (size_t i = 0; i < count; i++) {
        void **slot = gb_map_slot(arena, &by_id, &constants[i].id, sizeof constants[i].id);
        if (*slot)
            gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.repeated",
                     "the specialization constant %u is given twice", constants[i].id);
        requests[i].constant = &constants[i];
        *slot = &requests[i];
    }
    for (size_t i = 0; i < module->globals.count; i++) {
        const gb_spirv_definition *definition = module->globals.items[i];
        uint32_t id = gb_spirv_note_value(&definition->notes, GB_NOTE_SPEC_ID);
        request *wanted = is_settable(definition) ? gb_map_get(&by_id, &id, sizeof id) : NULL;
        if (wanted) {
            set_default(module, definition, wanted->constant);
            wanted->found = true;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!requests[i].found)
            gb_throw(arena, GREBE_ERROR_NOT_FOUND, "constant.not-found",
                     "the shader has no specialization constant %u", constants[i].id);
    return module->words;
}
