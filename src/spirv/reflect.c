/* Entry points, their roots, and specialization constants. */
#include <grebe/spirv.h>
#include <grebe/vectors.h>
#include <string.h>

#include "base/text.h"
#include "layout/reflection.h"
#include "layout/types.h"
#include "spirv/entry.h"
#include "spirv/reflector.h"

static bool is_push_block(const gb_spirv_definition *global) {
    return global->place == GB_PLACE_VARIABLE &&
           gb_spirv_storage_class(global) == SpvStorageClassPushConstant;
}

/* Returns a push block that each function can reach. One pass serves all entry points. */
static const gb_spirv_definition **find_push_blocks(const gb_spirv_module *module) {
    const gb_spirv_definition **blocks =
        GB_NEW_ARRAY(module->arena, const gb_spirv_definition *, module->functions.count);
    for (size_t i = module->functions.count; i-- > 0;) {
        uint32_t index = module->call_order[i];
        const gb_spirv_function *function = &module->functions.items[index];
        for (size_t use = 0; use < function->use_count && !blocks[index]; use++) {
            const gb_spirv_definition *used =
                module->ids[module->uses.items[function->first_use + use]];
            if (used->function != 0)
                blocks[index] = blocks[used->function - 1];
            else if (is_push_block(used))
                blocks[index] = used;
        }
    }
    return blocks;
}

/* A root that is declared but not read yet can still be checked. */
static const gb_spirv_definition *declared_push_block(const gb_spirv_module *module,
                                                      const gb_spirv_entry *entry) {
    for (const uint32_t *id = entry->interface; id != entry->interface_end; id++) {
        if (is_push_block(module->ids[*id]))
            return module->ids[*id];
    }
    return NULL;
}

static const grebe_type *find_root(gb_spirv_reflector *reflector, const gb_spirv_entry *entry,
                                   const gb_spirv_definition *block) {
    static const grebe_type untyped = {.kind = GREBE_TYPE_UNKNOWN, .name = "an untyped address"};
    if (!block)
        block = declared_push_block(reflector->module, entry);
    if (!block)
        return NULL;
    gb_spirv_roots roots = gb_spirv_find_roots(reflector->module, block);
    const gb_spirv_definition *root =
        entry->stage == GREBE_STAGE_FRAGMENT && roots.second ? roots.second : roots.first;
    if (!root)
        return NULL;
    return gb_spirv_is_device_pointer(root) ? gb_spirv_layout(reflector, root)->element : &untyped;
}

static void reflect_entry_points(gb_spirv_reflector *reflector, grebe_reflection *reflection) {
    const gb_spirv_module *module = reflector->module;
    const gb_spirv_definition **push_blocks = find_push_blocks(module);
    grebe_entry_point *points =
        GB_NEW_ARRAY(reflector->arena, grebe_entry_point, module->entries.count);
    for (size_t i = 0; i < module->entries.count; i++) {
        const gb_spirv_entry *entry = &module->entries.items[i];
        points[i].name = entry->name;
        points[i].stage = entry->stage;
        points[i].root = find_root(reflector, entry, push_blocks[entry->function->function - 1]);
        if (entry->stage == GREBE_STAGE_COMPUTE)
            gb_spirv_workgroup_size(module, entry, points[i].workgroup_size);
    }
    reflection->entry_points = points;
    reflection->entry_point_count = module->entries.count;
}

/* A narrow signed constant's word is already extended to 32 bits. */
static double number_from_bits(grebe_scalar scalar, uint64_t bits) {
    float single;
    double wide;
    switch (scalar) {
    case GREBE_SCALAR_F16:
        return grebe_half_to_float((grebe_half){(uint16_t)bits});
    case GREBE_SCALAR_F32:
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return single;
    case GREBE_SCALAR_F64:
        memcpy(&wide, &bits, sizeof wide);
        return wide;
    case GREBE_SCALAR_I8:
    case GREBE_SCALAR_I16:
    case GREBE_SCALAR_I32:
        return (int32_t)bits;
    case GREBE_SCALAR_I64:
        return (double)(int64_t)bits;
    default:
        return (double)bits;
    }
}

static void reflect_overrides(gb_spirv_reflector *reflector, grebe_reflection *reflection) {
    gb_arena *arena = reflector->arena;
    GB_ARRAY(grebe_override) overrides = {0};
    for (size_t i = 0; i < reflector->module->globals.count; i++) {
        const gb_spirv_definition *constant = reflector->module->globals.items[i];
        uint64_t bits;
        uint32_t hidden = gb_spirv_hidden_kind(reflector->module, constant);
        if (hidden == GB_SPEC_REQUIRED && overrides.count > 0)
            overrides.items[overrides.count - 1].has_default = false;
        if (hidden || !gb_spirv_has(&constant->notes, GB_NOTE_SPEC_ID) ||
            !gb_spirv_constant_bits(constant, &bits))
            continue;
        const grebe_type *type = gb_spirv_layout(reflector, constant->type);
        uint32_t id = gb_spirv_note_value(&constant->notes, GB_NOTE_SPEC_ID);
        const char *name = constant->notes.name;
        grebe_override override = {
            .name = name ? name : gb_format(arena, "constant_%u", id),
            .type_name = gb_type_name(arena, type),
            .has_id = true,
            .id = id,
            .has_default = true,
            .default_value = number_from_bits(type->scalar, bits),
        };
        GB_PUSH(arena, &overrides, override);
    }
    reflection->overrides = overrides.items;
    reflection->override_count = overrides.count;
}

void gb_spirv_reflect_module(const gb_spirv_module *module, const char *path,
                             grebe_reflection *reflection) {
    gb_spirv_reflector reflector = {module, module->arena,
                                    gb_copy(module->arena, path, strlen(path))};
    reflection->modules = gb_copy(module->arena, &reflector.path, sizeof reflector.path);
    reflection->module_count = 1;
    gb_spirv_find_usage(&reflector);
    gb_spirv_reflect_structs(&reflector, reflection);
    gb_spirv_reflect_bindings(&reflector, reflection);
    reflect_entry_points(&reflector, reflection);
    reflect_overrides(&reflector, reflection);
}

static void reflect_code(gb_arena *arena, const void *input, grebe_reflection *reflection) {
    const grebe_spirv_desc *desc = input;
    gb_spirv_reflect_module(gb_spirv_read(arena, desc->code, desc->size),
                            desc->path ? desc->path : "shader.spv", reflection);
}

grebe_result grebe_spirv_reflect(const grebe_spirv_desc *desc, grebe_reflection **reflection) {
    return gb_reflection_create(desc->log, reflect_code, desc, reflection);
}
