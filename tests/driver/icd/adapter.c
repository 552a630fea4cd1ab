/* What an adapter says of itself, and opening it. */
#include <stddef.h>
#include <stdio.h>

#include "icd.h"

#define PORTABILITY_FEATURES VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR

profile device_profile;

static void change_limits(profile traits, VkPhysicalDeviceLimits *limits) {
    if (has(traits, STRICT_ALIGNMENT)) {
        limits->nonCoherentAtomSize = 256;
        limits->bufferImageGranularity = 128 << 10;
    }
    if (has(traits, FEW_ALLOCATIONS))
        limits->maxMemoryAllocationCount = 4096;
    if (has(traits, UNEVEN_LIMITS)) {
        limits->maxMemoryAllocationCount = DRIVER_ALLOCATIONS;
        limits->maxFragmentOutputAttachments = 4;
        limits->maxFramebufferHeight = 1024;
    }
    if (has(traits, NARROW_CLOCK))
        limits->timestampPeriod = DRIVER_TICK_NANOSECONDS;
    if (has(traits, LOW_LIMITS)) {
        limits->maxColorAttachments = 4;
        limits->maxDrawIndirectCount = 65535;
        limits->maxComputeSharedMemorySize = 16384;
        limits->maxComputeWorkGroupInvocations = 128;
        limits->maxVertexOutputComponents = 64;
        limits->maxImageDimensionCube = 4096;
        limits->maxImageDimension3D = limits->maxImageArrayLayers = 256;
        limits->maxSamplerLodBias = 2;
    }
}

static void change_properties(profile traits, VkPhysicalDeviceProperties *properties) {
    static const struct {
        trait cause;
        VkPhysicalDeviceType type;
        const char *name;
    } kinds[] = {{DISCRETE, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "Discrete"},
                 {INTEGRATED, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "Integrated"},
                 {VIRTUAL, VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "Virtual"}};
    const char *name = "Software";
    for (size_t i = 0; i < GB_COUNT(kinds); i++) {
        if (has(traits, kinds[i].cause)) {
            properties->deviceType = kinds[i].type;
            name = kinds[i].name;
        }
    }
    (void)snprintf(properties->deviceName, sizeof properties->deviceName, "%s Test GPU", name);
    if (has(traits, VULKAN_1_2))
        properties->apiVersion = VK_API_VERSION_1_2;
    properties->pipelineCacheUUID[0] ^= has(traits, NEWER_DRIVER);
    change_limits(traits, &properties->limits);
}

void hook_GetPhysicalDeviceProperties(VkPhysicalDevice adapter,
                                      VkPhysicalDeviceProperties *properties) {
    lavapipe.GetPhysicalDeviceProperties(adapter, properties);
    change_properties(profile_of(adapter), properties);
}

void hook_GetPhysicalDeviceProperties2(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *all) {
    lavapipe.GetPhysicalDeviceProperties2(adapter, all);
    change_properties(profile_of(adapter), &all->properties);
    VkPhysicalDeviceVulkan11Properties *v11 =
        find_in_chain(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    if (v11 && has(profile_of(adapter), NO_OPTIONS))
        v11->subgroupSupportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
    if (v11 && has(profile_of(adapter), LOW_LIMITS))
        v11->subgroupSize = 4;
    if (v11 && has(profile_of(adapter), UNEVEN_LIMITS))
        v11->subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
}

void hook_GetDescriptorSetLayoutSupport(VkDevice device,
                                        const VkDescriptorSetLayoutCreateInfo *info,
                                        VkDescriptorSetLayoutSupport *support) {
    lavapipe.GetDescriptorSetLayoutSupport(device, info, support);
    uint64_t count = 0;
    for (uint32_t i = 0; i < info->bindingCount; i++)
        count += info->pBindings[i].descriptorCount;
    if (has(device_profile, UNEVEN_LIMITS) && count > DRIVER_LARGEST_SET)
        support->supported = VK_FALSE;
}

#define V10(name)                                                                                  \
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, offsetof(VkPhysicalDeviceFeatures2, features.name)
#define V12(name)                                                                                  \
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,                                         \
        offsetof(VkPhysicalDeviceVulkan12Features, name)

static const struct hidden_feature {
    trait cause;
    VkStructureType type;
    size_t offset;
} hidden_features[] = {
    {INCAPABLE, V12(bufferDeviceAddress)},   {INCAPABLE, V10(multiDrawIndirect)},
    {NO_DRAW_COUNT, V12(drawIndirectCount)}, {NO_OPTIONS, V12(drawIndirectCount)},
    {NO_OPTIONS, V12(hostQueryReset)},       {NO_OPTIONS, V12(samplerFilterMinmax)},
    {NO_OPTIONS, V12(shaderFloat16)},        {NO_OPTIONS, V12(shaderBufferInt64Atomics)},
    {NO_OPTIONS, V10(samplerAnisotropy)},    {NO_OPTIONS, V10(depthClamp)},
    {NO_OPTIONS, V10(depthBiasClamp)},       {NO_OPTIONS, V10(fillModeNonSolid)},
    {NO_OPTIONS, V10(dualSrcBlend)},         {NO_OPTIONS, V10(shaderFloat64)},
    {NO_OPTIONS, V10(shaderInt64)},
};

/* Returns null if the chain has no place for the feature, or the profile has it. */
static VkBool32 *find_hidden(profile traits, const void *chain, const struct hidden_feature *row) {
    char *holder = has(traits, row->cause) ? find_in_chain(chain, row->type) : NULL;
    return holder ? (VkBool32 *)(holder + row->offset) : NULL;
}

void hook_GetPhysicalDeviceFeatures2(VkPhysicalDevice adapter, VkPhysicalDeviceFeatures2 *all) {
    lavapipe.GetPhysicalDeviceFeatures2(adapter, all);
    for (size_t i = 0; i < GB_COUNT(hidden_features); i++) {
        VkBool32 *feature = find_hidden(profile_of(adapter), all, &hidden_features[i]);
        if (feature)
            *feature = VK_FALSE;
    }
    VkPhysicalDevicePortabilitySubsetFeaturesKHR *subset = find_in_chain(all, PORTABILITY_FEATURES);
    VkBool32 has_views = !has(profile_of(adapter), PLAIN_VIEWS);
    if (subset)
        *subset = (VkPhysicalDevicePortabilitySubsetFeaturesKHR){
            subset->sType,
            subset->pNext,
            .constantAlphaColorBlendFactors = VK_TRUE,
            .imageView2DOn3DImage = has_views,
            .imageViewFormatReinterpretation = has_views,
            .mutableComparisonSamplers = has_views,
            .separateStencilMaskRef = VK_TRUE};
}

static bool wants_hidden_feature(profile traits, const VkDeviceCreateInfo *info) {
    for (size_t i = 0; i < GB_COUNT(hidden_features); i++) {
        const VkBool32 *feature = find_hidden(traits, info, &hidden_features[i]);
        if (feature && *feature)
            return true;
    }
    return false;
}

static bool is_hidden_extension(profile traits, const char *name) {
    return has(traits, NO_OPTIONS) && (strcmp(name, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME) == 0 ||
                                       strcmp(name, VK_KHR_MAINTENANCE_5_EXTENSION_NAME) == 0);
}

VkResult hook_EnumerateDeviceExtensionProperties(VkPhysicalDevice adapter, const char *layer,
                                                 uint32_t *count, VkExtensionProperties *listed) {
    MAY_FAIL();
    VkExtensionProperties all[512];
    uint32_t offered = GB_COUNT(all) - 1;
    VkResult result = lavapipe.EnumerateDeviceExtensionProperties(adapter, layer, &offered, all);
    if (result != VK_SUCCESS)
        return result;
    if (has(profile_of(adapter), PORTABILITY))
        all[offered++] = (VkExtensionProperties){VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, 1};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < offered; i++) {
        if (is_hidden_extension(profile_of(adapter), all[i].extensionName))
            continue;
        if (listed && kept == *count)
            return VK_INCOMPLETE;
        if (listed)
            listed[kept] = all[i];
        kept++;
    }
    *count = kept;
    return VK_SUCCESS;
}

void hook_GetPhysicalDeviceFormatProperties(VkPhysicalDevice adapter, VkFormat format,
                                            VkFormatProperties *properties) {
    record("query-format %d", format);
    lavapipe.GetPhysicalDeviceFormatProperties(adapter, format, properties);
}

/* lavapipe gets one queue, and hears nothing of the portability subset. */
VkResult hook_CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkDevice *device) {
    MAY_FAIL();
    if (wants_hidden_feature(profile_of(adapter), info))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    const char *extensions[64];
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo changed = *info;
    changed.queueCreateInfoCount = 1;
    changed.pQueueCreateInfos = &queue;
    changed.enabledExtensionCount = 0;
    changed.ppEnabledExtensionNames = extensions;
    for (uint32_t i = 0; i < info->enabledExtensionCount && i < GB_COUNT(extensions); i++) {
        const char *name = info->ppEnabledExtensionNames[i];
        record("extension %s", name);
        if (strcmp(name, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME) != 0)
            extensions[changed.enabledExtensionCount++] = name;
    }
    device_profile = profile_of(adapter);
    recover_from_loss();
    return count_creation(lavapipe.CreateDevice(adapter, &changed, allocator, device));
}

void hook_DestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator) {
    count_destruction(device);
    forget_queues(device);
    lavapipe.DestroyDevice(device, allocator);
}
