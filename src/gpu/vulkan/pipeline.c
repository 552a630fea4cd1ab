/* Pipelines, their one layout, and the cache. */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

/* Drivers must ignore another device's cache, but not all do. */
static bool is_own_cache(const gb_vk_device *vk, const void *data, size_t size) {
    VkPipelineCacheHeaderVersionOne header;
    if (size < sizeof header)
        return false;
    memcpy(&header, data, sizeof header);
    return header.headerVersion == VK_PIPELINE_CACHE_HEADER_VERSION_ONE &&
           header.vendorID == vk->properties.vendorID &&
           header.deviceID == vk->properties.deviceID &&
           memcmp(header.pipelineCacheUUID, vk->properties.pipelineCacheUUID, VK_UUID_SIZE) == 0;
}

grebe_result gb_vk_pipelines_init(gb_vk_device *vk, const grebe_device_desc *desc) {
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &vk->heap_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){GB_VK_STAGES, 0, GB_ABI_PUSH_SIZE},
    };
    GB_TRY(GB_VK_CREATE(vk, PipelineLayout, &layout, &vk->pipeline_layout));
    if (!desc->cache_pipelines)
        return GREBE_OK;
    VkPipelineCacheCreateInfo cache = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (is_own_cache(vk, desc->pipeline_cache, desc->pipeline_cache_size)) {
        cache.pInitialData = desc->pipeline_cache;
        cache.initialDataSize = desc->pipeline_cache_size;
    }
    return GB_VK_CREATE(vk, PipelineCache, &cache, &vk->pipeline_cache);
}

grebe_result gb_backend_cache_save(grebe_device *device, void *data, size_t *size) {
    gb_vk_device *vk = gb_vk_device_of(device);
    return GB_VK(vk, GetPipelineCacheData, vk->pipeline_cache, size, data);
}

static void check_operations(const gb_vk_device *vk, gb_arena *arena, const gb_spirv_stage *shader,
                             VkShaderStageFlagBits stage) {
    for (size_t i = 0; i < shader->capability_count; i++) {
        gb_vk_require_capability(arena, &vk->features, shader->capabilities[i]);
        if (shader->capabilities[i] == SpvCapabilityInterpolationFunction &&
            vk->lacks_interpolation)
            gb_throw(arena, GREBE_ERROR_UNSUPPORTED, "shader.capability",
                     "the shader interpolates at a sample or an offset, which this device cannot");
    }
    if ((shader->uses_subgroups && !(vk->subgroup_stages & stage)) ||
        (shader->uses_quads && !(vk->quad_stages & stage)))
        gb_throw(arena, GREBE_ERROR_UNSUPPORTED, "shader.capability",
                 "the shader '%s' has %s operations, which this device lacks in that stage",
                 shader->entry, shader->uses_quads ? "quad" : "subgroup");
}

/* Describes a stage, all but its module. */
static VkPipelineShaderStageCreateInfo describe_stage(const gb_vk_device *vk, gb_arena *arena,
                                                      const gb_spirv_stage *shader,
                                                      VkShaderStageFlagBits stage) {
    check_operations(vk, arena, shader, stage);
    const VkPhysicalDeviceLimits *limits = &vk->properties.limits;
    uint32_t locations =
        GB_MIN(limits->maxVertexOutputComponents, limits->maxFragmentInputComponents) / 4;
    if (shader->varying_locations > locations)
        gb_throw(arena, GREBE_ERROR_LIMIT, "shader.varyings",
                 "the shader passes %u locations between stages, and this device allows %u",
                 shader->varying_locations, locations);
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = shader->entry,
    };
}

static grebe_result create_module(gb_vk_device *vk, const gb_spirv_stage *shader,
                                  VkShaderModule *module) {
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->word_count * sizeof(uint32_t),
                                     .pCode = shader->words};
    return GB_VK_CREATE(vk, ShaderModule, &info, module);
}

static grebe_result wrap(gb_vk_device *vk, VkPipeline handle, const char *name,
                         gb_pipeline **pipeline) {
    gb_vk_pipeline *created = calloc(1, sizeof *created);
    if (!created) {
        GB_VK_DESTROY(vk, Pipeline, handle);
        return GB_OUT_OF_MEMORY(&vk->shared.log);
    }
    created->handle = handle;
    gb_vk_name(vk, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, name);
    *pipeline = &created->shared;
    return GREBE_OK;
}

grebe_result gb_backend_compute_pipeline_create(grebe_device *device, gb_arena *arena,
                                                const gb_spirv_stage *shader, const char *name,
                                                gb_pipeline **pipeline) {
    gb_vk_device *vk = gb_vk_device_of(device);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = describe_stage(vk, arena, shader, VK_SHADER_STAGE_COMPUTE_BIT),
        .layout = vk->pipeline_layout,
    };
    VkPipeline handle = VK_NULL_HANDLE;
    GB_TRY(create_module(vk, shader, &info.stage.module));
    grebe_result result =
        GB_VK(vk, CreateComputePipelines, vk->pipeline_cache, 1, &info, NULL, &handle);
    GB_VK_DESTROY(vk, ShaderModule, info.stage.module);
    GB_TRY(result);
    return wrap(vk, handle, name, pipeline);
}

grebe_result gb_backend_graphics_pipeline_create(grebe_device *device, gb_arena *arena,
                                                 const grebe_graphics_desc *desc,
                                                 const gb_spirv_stage *vertex,
                                                 const gb_spirv_stage *fragment,
                                                 gb_pipeline **pipeline) {
    gb_vk_device *vk = gb_vk_device_of(device);
    VkPipelineShaderStageCreateInfo stages[2] = {
        describe_stage(vk, arena, vertex, VK_SHADER_STAGE_VERTEX_BIT)};
    if (fragment)
        stages[1] = describe_stage(vk, arena, fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    VkGraphicsPipelineCreateInfo info = gb_vk_fixed_function(arena, desc);
    info.stageCount = fragment ? 2 : 1;
    info.pStages = stages;
    info.layout = vk->pipeline_layout;

    VkPipeline handle = VK_NULL_HANDLE;
    grebe_result result = create_module(vk, vertex, &stages[0].module);
    if (result == GREBE_OK && fragment)
        result = create_module(vk, fragment, &stages[1].module);
    if (result == GREBE_OK)
        result = GB_VK(vk, CreateGraphicsPipelines, vk->pipeline_cache, 1, &info, NULL, &handle);
    GB_VK_DESTROY(vk, ShaderModule, stages[0].module);
    GB_VK_DESTROY(vk, ShaderModule, stages[1].module);
    GB_TRY(result);
    return wrap(vk, handle, desc->name, pipeline);
}

void gb_backend_pipeline_destroy(grebe_device *device, gb_pipeline *pipeline) {
    GB_VK_DESTROY(gb_vk_device_of(device), Pipeline, ((gb_vk_pipeline *)pipeline)->handle);
    free(pipeline);
}
