/* Descriptor variables, with their types as WGSL would spell them. */
#include "base/text.h"
#include "layout/types.h"
#include "spirv/image_formats.h"
#include "spirv/reflector.h"

/* Where OpTypeImage keeps its operands. */
enum {
    IMAGE_TEXEL = 2,
    IMAGE_DIMENSION,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT,
};

/* By SpvDim. */
static const char dimension_names[][8] = {"1d", "2d", "3d", "cube", "rect", "buffer", "subpass"};

static void describe_image(gb_spirv_reflector *reflector, const gb_spirv_definition *image,
                           grebe_binding *binding) {
    gb_arena *arena = reflector->arena;
    const uint32_t *words = image->words;
    uint32_t dimension = words[IMAGE_DIMENSION];
    const char *shape =
        gb_format(arena, "%s%s%s", words[IMAGE_MULTISAMPLED] ? "multisampled_" : "",
                  dimension < GB_COUNT(dimension_names) ? dimension_names[dimension] : "other",
                  words[IMAGE_ARRAYED] ? "_array" : "");
    if (words[IMAGE_SAMPLED] == 2) {
        binding->kind = GREBE_BINDING_STORAGE_TEXTURE;
        binding->type_name = gb_format(arena, "texture_storage_%s<%s, %s>", shape,
                                       gb_spirv_image_format_name(words[IMAGE_FORMAT]),
                                       binding->writable ? "read_write" : "read");
        return;
    }
    const grebe_type *texel =
        gb_spirv_layout(reflector, gb_spirv_operand(reflector->module, image, IMAGE_TEXEL));
    binding->kind = GREBE_BINDING_TEXTURE;
    binding->type_name = words[IMAGE_DEPTH] == 1 ? gb_format(arena, "texture_depth_%s", shape)
                                                 : gb_format(arena, "texture_%s<%s>", shape,
                                                             gb_type_name(arena, texel));
}

static void describe_resource(gb_spirv_reflector *reflector, const gb_spirv_definition *variable,
                              const gb_spirv_definition *type, grebe_binding *binding) {
    if (type->opcode == SpvOpTypeStruct) {
        bool is_storage = gb_spirv_storage_class(variable) == SpvStorageClassStorageBuffer ||
                          gb_spirv_has(&type->notes, GB_NOTE_BUFFER_BLOCK);
        binding->kind = is_storage ? GREBE_BINDING_STORAGE : GREBE_BINDING_UNIFORM;
        binding->writable = binding->writable && !gb_spirv_is_read_only(type);
        binding->layout = gb_spirv_contents(reflector, type);
        binding->type_name = gb_type_name(reflector->arena, binding->layout);
    } else if (type->opcode == SpvOpTypeImage) {
        describe_image(reflector, type, binding);
    } else if (type->opcode == SpvOpTypeSampledImage) {
        describe_image(reflector, gb_spirv_operand(reflector->module, type, 2), binding);
        binding->kind = GREBE_BINDING_OTHER;
        binding->type_name = gb_format(reflector->arena, "combined<%s>", binding->type_name);
    } else if (type->opcode == SpvOpTypeSampler) {
        binding->kind = GREBE_BINDING_SAMPLER;
        binding->type_name = "sampler";
    } else if (type->opcode == SpvOpTypeAccelerationStructureKHR) {
        binding->type_name = "acceleration_structure";
    }
}

static grebe_binding describe_binding(gb_spirv_reflector *reflector,
                                      const gb_spirv_definition *variable) {
    const gb_spirv_module *module = reflector->module;
    grebe_binding binding = {
        .name = gb_spirv_variable_name(module, variable),
        .module = reflector->path,
        .group = gb_spirv_note_value(&variable->notes, GB_NOTE_SET),
        .binding = gb_spirv_note_value(&variable->notes, GB_NOTE_BINDING),
        .writable = !gb_spirv_has(&variable->notes, GB_NOTE_NON_WRITABLE),
        .type_name = "unknown",
    };
    const gb_spirv_definition *type = gb_spirv_variable_type(module, variable);
    if (type)
        describe_resource(reflector, variable, gb_spirv_innermost(module, type), &binding);
    binding.writable &=
        binding.kind == GREBE_BINDING_STORAGE || binding.kind == GREBE_BINDING_STORAGE_TEXTURE;
    if (!type || !gb_spirv_is_array(type))
        return binding;

    uint64_t count;
    bool counted = type->opcode == SpvOpTypeArray &&
                   gb_spirv_constant_bits(gb_spirv_operand(module, type, 3), &count);
    binding.type_name =
        gb_format(reflector->arena, "binding_array<%s%s>", binding.type_name,
                  counted ? gb_format(reflector->arena, ", %llu", (unsigned long long)count) : "");
    return binding;
}

void gb_spirv_reflect_bindings(gb_spirv_reflector *reflector, grebe_reflection *reflection) {
    const gb_spirv_module *module = reflector->module;
    GB_ARRAY(grebe_binding) bindings = {0};
    for (size_t i = 0; i < module->globals.count; i++) {
        const gb_spirv_definition *global = module->globals.items[i];
        if (global->place == GB_PLACE_VARIABLE && gb_spirv_has(&global->notes, GB_NOTE_BINDING))
            GB_PUSH(reflector->arena, &bindings, describe_binding(reflector, global));
    }
    reflection->bindings = bindings.items;
    reflection->binding_count = bindings.count;
}
