#include "gpu/shader.h"

#include <inttypes.h>

#include "gpu/device.h"
#include "spirv/specialize.h"

static const char *const constant_kinds[] = {
    [GREBE_CONSTANT_U32] = "u32", [GREBE_CONSTANT_I32] = "i32",   [GREBE_CONSTANT_F32] = "f32",
    [GREBE_CONSTANT_F16] = "f16", [GREBE_CONSTANT_BOOL] = "bool",
};

/* Even with no constants: the shader may need one, or derive its sizes from their defaults. */
static const void *specialize(gb_arena *arena, const grebe_shader *shader, grebe_stage stage) {
    if (shader->constant_count && !shader->constants)
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "argument.null",
                 "a shader has a count of constants, but no constants");
    gb_spirv_constant *constants = GB_NEW_ARRAY(arena, gb_spirv_constant, shader->constant_count);
    for (uint32_t i = 0; i < shader->constant_count; i++) {
        const grebe_constant *given = &shader->constants[i];
        if (GB_BEYOND(given->kind, GREBE_CONSTANT_BOOL))
            gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.type",
                     "%d is not a grebe_constant_kind", given->kind);
        constants[i] =
            (gb_spirv_constant){given->name, given->id, constant_kinds[given->kind], given->value};
    }
    return gb_spirv_specialize(arena, shader->code, shader->size, shader->entry, stage, constants,
                               shader->constant_count);
}

static void check_workgroup(const grebe_limits *limits, gb_arena *arena,
                            const gb_spirv_stage *stage) {
    const uint32_t *size = stage->workgroup_size;
    const uint32_t *most = limits->workgroup_size;
    if (size[0] > most[0] || size[1] > most[1] || size[2] > most[2] ||
        (double)size[0] * size[1] * size[2] > limits->workgroup_invocations)
        gb_throw(arena, GREBE_ERROR_LIMIT, "shader.workgroup-size",
                 "the workgroup is %ux%ux%u, and this device allows %ux%ux%u, with %u invocations "
                 "in all",
                 size[0], size[1], size[2], most[0], most[1], most[2],
                 limits->workgroup_invocations);
    if (stage->workgroup_memory > limits->workgroup_memory)
        gb_throw(arena, GREBE_ERROR_LIMIT, "shader.workgroup-memory",
                 "the shader needs %" PRIu64 " bytes of workgroup memory, and this device has %u",
                 stage->workgroup_memory, limits->workgroup_memory);
}

gb_spirv_stage gb_prepare_shader(const grebe_device *device, gb_arena *arena,
                                 const grebe_shader *shader, grebe_stage stage) {
    if (!shader->code || !shader->size)
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "shader.empty",
                 "the %s shader has no code: set both `code` and `size`", grebe_stage_name(stage));
    if (shader->format != GREBE_CODE_SPIRV)
        gb_throw(arena, GREBE_ERROR_UNSUPPORTED, "shader.format",
                 "the %s shader's format is %d, and this device takes SPIR-V",
                 grebe_stage_name(stage), shader->format);
    const void *code = specialize(arena, shader, stage);
    gb_spirv_stage prepared =
        gb_spirv_prepare_stage(arena, code, shader->size, shader->entry, stage);
    if (stage == GREBE_STAGE_COMPUTE)
        check_workgroup(&device->info.limits, arena, &prepared);

    const grebe_layout *root = shader->root;
    if (root && !root->check_root)
        gb_throw(arena, GREBE_ERROR_CANNOT_CHECK, "shader.no-checker",
                 "the %s shader's root layout has no checker: set its check_root to "
                 "grebe_check_root",
                 grebe_stage_name(stage));
    grebe_result verdict = root ? root->check_root(root, code, shader->size, prepared.entry, stage,
                                                   shader->check_mode, arena->log)
                                : GREBE_OK;
    if (verdict != GREBE_OK)
        gb_escape(arena, verdict);
    return prepared;
}
