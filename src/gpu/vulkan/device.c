/* Creating the logical device, and what it tells users about itself. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

enum {
    WAIT_TRIES = 100
};

typedef struct all_properties {
    VkPhysicalDeviceProperties2 v10;
    VkPhysicalDeviceVulkan11Properties v11;
    VkPhysicalDeviceVulkan12Properties v12;
    VkPhysicalDeviceVulkan13Properties v13;
} all_properties;

static void query_properties(gb_vk_device *vk, all_properties *all) {
    *all = (all_properties){
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &all->v11},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &all->v12},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &all->v13},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES},
    };
    vk->instance.call.GetPhysicalDeviceProperties2(vk->adapter, &all->v10);
    vk->properties = all->v10.properties;
    vk->integer_sample_counts = all->v12.framebufferIntegerColorSampleCounts;
    gb_vk_query_formats(vk);
    VkPhysicalDeviceMemoryProperties2 memory = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2};
    vk->instance.call.GetPhysicalDeviceMemoryProperties2(vk->adapter, &memory);
    vk->memory = memory.memoryProperties;
}

static uint32_t least(uint32_t a, uint32_t b, uint32_t c) {
    return GB_MIN(a, GB_MIN(b, c));
}

static void set_heap_limits(grebe_limits *limits, const all_properties *all) {
    const VkPhysicalDeviceVulkan12Properties *v12 = &all->v12;
    /* GPU-assisted validation reports 32 here, where Vulkan guarantees half a million. */
    uint32_t pooled = GB_MAX(v12->maxUpdateAfterBindDescriptorsInAllPools, 500000);
    uint32_t total = GB_MIN(v12->maxPerStageUpdateAfterBindResources, pooled);
    limits->sampler_capacity =
        least(GB_MIN(v12->maxDescriptorSetUpdateAfterBindSamplers, total / 4),
              v12->maxPerStageDescriptorUpdateAfterBindSamplers,
              all->v10.properties.limits.maxSamplerAllocationCount);
    /* Each view has a sampled and a storage descriptor, and colour targets count as resources. */
    uint32_t share = (total - limits->sampler_capacity - GREBE_MAX_COLOR_TARGETS) / 2;
    limits->view_capacity =
        GB_MIN(least(v12->maxDescriptorSetUpdateAfterBindSampledImages,
                     v12->maxPerStageDescriptorUpdateAfterBindSampledImages, share),
               GB_MIN(v12->maxDescriptorSetUpdateAfterBindStorageImages,
                      v12->maxPerStageDescriptorUpdateAfterBindStorageImages));
}

static grebe_limits limits_of(const gb_vk_device *vk, const all_properties *all) {
    const VkPhysicalDeviceLimits *from = &vk->properties.limits;
    uint64_t largest_heap = 0;
    for (uint32_t i = 0; i < vk->memory.memoryHeapCount; i++)
        largest_heap = GB_MAX(largest_heap, vk->memory.memoryHeaps[i].size);
    uint64_t largest_block =
        GB_MIN(GB_MIN(all->v11.maxMemoryAllocationSize, all->v13.maxBufferSize), largest_heap);
    grebe_limits limits = {
        .allocation_size = gb_largest_allocation(largest_block),
        .texture_size = GB_MIN(least(from->maxImageDimension1D, from->maxImageDimension2D,
                                     from->maxImageDimensionCube),
                               GB_MIN(from->maxFramebufferWidth, from->maxFramebufferHeight)),
        .texture_size_3d =
            least(from->maxImageDimension3D, from->maxFramebufferWidth, from->maxFramebufferHeight),
        .texture_layers = from->maxImageArrayLayers,
        .color_targets = least(from->maxColorAttachments, from->maxFragmentOutputAttachments,
                               GREBE_MAX_COLOR_TARGETS),
        .workgroup_invocations = from->maxComputeWorkGroupInvocations,
        .workgroup_memory = from->maxComputeSharedMemorySize,
        .indirect_draws = from->maxDrawIndirectCount,
        .subgroup_size = all->v11.subgroupSize,
        .anisotropy =
            vk->features.v10.features.samplerAnisotropy ? (uint32_t)from->maxSamplerAnisotropy : 1,
    };
    memcpy(limits.workgroup_size, from->maxComputeWorkGroupSize, sizeof limits.workgroup_size);
    memcpy(limits.workgroup_count, from->maxComputeWorkGroupCount, sizeof limits.workgroup_count);
    set_heap_limits(&limits, all);
    return limits;
}

static grebe_capabilities capabilities_of(const gb_vk_device *vk, const all_properties *all) {
    const VkPhysicalDeviceFeatures *v10 = &vk->features.v10.features;
    const VkPhysicalDeviceVulkan12Features *v12 = &vk->features.v12;
    const uint32_t subgroup_operations =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
        VK_SUBGROUP_FEATURE_QUAD_BIT;
    return (grebe_capabilities){
        .swapchains = vk->has_swapchains,
        .draw_count = v12->drawIndirectCount,
        .timers = v12->hostQueryReset && vk->queues[GREBE_QUEUE_MAIN].timestamp_bits &&
                  vk->queues[GREBE_QUEUE_COMPUTE].timestamp_bits,
        .depth_clamp = v10->depthClamp && v10->depthBiasClamp,
        .wireframe = v10->fillModeNonSolid,
        .dual_source_blend = v10->dualSrcBlend,
        .sampler_lod_bias = true,
        .sampler_min_max = v12->samplerFilterMinmax,
        .shader_f16 = v12->shaderFloat16 && vk->features.v11.storageBuffer16BitAccess,
        .shader_f64 = v10->shaderFloat64,
        .shader_i64 = v10->shaderInt64,
        .shader_atomics_64 = v12->shaderBufferInt64Atomics,
        .shader_subgroups = gb_has_all(all->v11.subgroupSupportedOperations, subgroup_operations) &&
                            gb_has_all(all->v11.subgroupSupportedStages,
                                       VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT),
    };
}

/* The features of optional extensions. All that the adapter offers of these are enabled. */
typedef struct extras {
    gb_vk_names names;
    void *chain;
    VkPhysicalDevicePortabilitySubsetFeaturesKHR portability;
    VkPhysicalDeviceSwapchainMaintenance1FeaturesEXT swapchain_maintenance;
#ifdef VK_KHR_maintenance5
    VkPhysicalDeviceMaintenance5FeaturesKHR maintenance5;
#endif
} extras;

static void chain(extras *extra, void *features, VkStructureType type) {
    VkBaseOutStructure head = {type, extra->chain};
    extra->chain = memcpy(features, &head, sizeof head);
}

static grebe_result choose_extensions(gb_vk_device *vk, extras *extra) {
    gb_vk_extensions offered;
    GB_TRY(gb_vk_list_extensions(&vk->instance, vk->adapter, &offered));
    vk->has_memory_budget =
        gb_vk_pick(&extra->names, &offered, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    if (gb_vk_pick(&extra->names, &offered, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME))
        chain(extra, &extra->portability,
              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
    vk->has_swapchains = vk->instance.window_systems &&
                         gb_vk_pick(&extra->names, &offered, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (vk->has_swapchains && vk->instance.has_surface_maintenance &&
        gb_vk_pick(&extra->names, &offered, VK_EXT_SWAPCHAIN_MAINTENANCE_1_EXTENSION_NAME))
        chain(extra, &extra->swapchain_maintenance,
              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SWAPCHAIN_MAINTENANCE_1_FEATURES_EXT);
#ifdef VK_KHR_maintenance5
    /* With it, points are one pixel wide when the shader does not say. */
    if (gb_vk_pick(&extra->names, &offered, VK_KHR_MAINTENANCE_5_EXTENSION_NAME))
        chain(extra, &extra->maintenance5,
              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_5_FEATURES_KHR);
#endif
    free(offered.items);
    return GREBE_OK;
}

static grebe_result open_device(gb_vk_device *vk, const extras *extra) {
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[GB_QUEUE_COUNT];
    for (uint32_t i = 0; i < vk->family_count; i++)
        queues[i] = (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                              .queueFamilyIndex = vk->families[i],
                                              .queueCount = 1,
                                              .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &vk->features.v10,
        .queueCreateInfoCount = vk->family_count,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = extra->names.count,
        .ppEnabledExtensionNames = extra->names.items,
    };
    VkDevice handle = VK_NULL_HANDLE;
    GB_TRY(GB_VK_CALL(&vk->instance, CreateDevice, vk->adapter, &info, NULL, &handle));
    vk->handle = handle;
    gb_vk_functions *call = &vk->instance.call;
#define LOAD(name) call->name = (PFN_vk##name)call->GetDeviceProcAddr(handle, "vk" #name);
    GB_VK_DEVICE_FUNCTIONS(LOAD)
    if (vk->instance.has_debug_utils) {
        GB_VK_DEVICE_DEBUG_FUNCTIONS(LOAD)
    }
    return GREBE_OK;
}

static grebe_result init(gb_vk_device *vk, const grebe_device_desc *desc) {
    grebe_device_info *info = &vk->shared.info;
    extras extra = {0};
    GB_TRY(gb_vk_instance_init(&vk->instance, &desc->log, desc->validation));
    GB_TRY(gb_vk_choose_adapter(&vk->instance, desc, &vk->adapter, &info->adapter));
    GB_TRY(choose_extensions(vk, &extra));

    all_properties all;
    gb_vk_features offered;
    query_properties(vk, &all);
    gb_vk_features_init(&offered, extra.chain);
    vk->instance.call.GetPhysicalDeviceFeatures2(vk->adapter, &offered.v10);
    gb_vk_features_init(&vk->features, extra.chain);
    gb_vk_enable_features(&offered, &vk->features);
    vk->features.subgroup_operations = all.v11.subgroupSupportedOperations;
    vk->subgroup_stages = vk->quad_stages = all.v11.subgroupSupportedStages;
    if (!all.v11.subgroupQuadOperationsInAllStages)
        vk->quad_stages &= VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;
    vk->has_present_fences = extra.swapchain_maintenance.swapchainMaintenance1;
    gb_vk_choose_queues(vk);

    info->limits = limits_of(vk, &all);
    info->capabilities = capabilities_of(vk, &all);
    if (extra.portability.sType) {
        info->capabilities.sampler_lod_bias = extra.portability.samplerMipLodBias;
        vk->lacks_slice_views = !extra.portability.imageView2DOn3DImage;
        vk->lacks_other_channels = !extra.portability.imageViewFormatReinterpretation;
        vk->lacks_comparisons = !extra.portability.mutableComparisonSamplers;
        vk->lacks_interpolation = !extra.portability.shaderSampleRateInterpolationFunctions;
    }
    vk->shared.memory.readback_alignment = vk->properties.limits.nonCoherentAtomSize;
    GB_TRY(gb_settle_heap_capacity(desc, &info->limits));

    grebe_result result = open_device(vk, &extra);
    vk->features.v13.pNext = NULL;
    GB_TRY(result);
    GB_TRY(gb_vk_queues_init(vk));
    GB_TRY(gb_vk_heap_layout_init(vk, desc));
    return gb_vk_pipelines_init(vk, desc);
}

grebe_result gb_backend_device_create(const grebe_device_desc *desc, grebe_device **device) {
    gb_vk_device *vk = calloc(1, sizeof *vk);
    if (!vk)
        return GB_OUT_OF_MEMORY(&desc->log);
    vk->shared.log = desc->log;
    grebe_result result = init(vk, desc);
    if (result == GREBE_OK)
        *device = &vk->shared;
    else
        gb_backend_device_destroy(&vk->shared);
    return result;
}

void gb_backend_device_quiesce(grebe_device *device) {
    gb_vk_device *vk = gb_vk_device_of(device);
    /* A lost device runs nothing, but one that is short of memory may still be at work. */
    for (int tries = 0; tries < WAIT_TRIES; tries++) {
        VkResult result = vk->instance.call.DeviceWaitIdle(vk->handle);
        if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST)
            return;
    }
}

void gb_backend_device_destroy(grebe_device *device) {
    gb_vk_device *vk = gb_vk_device_of(device);
    if (vk->handle) {
        GB_VK_DESTROY(vk, PipelineCache, vk->pipeline_cache);
        GB_VK_DESTROY(vk, PipelineLayout, vk->pipeline_layout);
        GB_VK_DESTROY(vk, DescriptorSetLayout, vk->heap_layout);
        gb_vk_queues_finish(vk);
        vk->instance.call.DestroyDevice(vk->handle, NULL);
    }
    gb_vk_instance_finish(&vk->instance);
    free(vk);
}

void gb_vk_name(const gb_vk_device *vk, VkObjectType type, uint64_t handle, const char *name) {
    VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                          type, handle, name};
    /* A name is a courtesy, so failing to give one fails nothing. */
    if (name && vk->instance.call.SetDebugUtilsObjectNameEXT)
        (void)vk->instance.call.SetDebugUtilsObjectNameEXT(vk->handle, &info);
}
