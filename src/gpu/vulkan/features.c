#include "gpu/vulkan/features.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <string.h>

#define NO_CAPABILITY UINT32_MAX

typedef struct feature {
    const char *name;
    size_t offset;
    bool needed;
    uint32_t capability;
} feature;

#define V10(name) #name, offsetof(gb_vk_features, v10.features.name)
#define V11(name) #name, offsetof(gb_vk_features, v11.name)
#define V12(name) #name, offsetof(gb_vk_features, v12.name)
#define V13(name) #name, offsetof(gb_vk_features, v13.name)
#define NEEDED true
#define WANTED false

/* A capability may stand in several rows, any of which allows it. */
static const feature features[] = {
    {V12(bufferDeviceAddress), NEEDED, SpvCapabilityPhysicalStorageBufferAddresses},
    {V12(runtimeDescriptorArray), NEEDED, SpvCapabilityRuntimeDescriptorArray},
    {V12(descriptorBindingPartiallyBound), NEEDED, NO_CAPABILITY},
    {V12(descriptorBindingSampledImageUpdateAfterBind), NEEDED, NO_CAPABILITY},
    {V12(descriptorBindingStorageImageUpdateAfterBind), NEEDED, NO_CAPABILITY},
    {V12(descriptorBindingUpdateUnusedWhilePending), NEEDED, NO_CAPABILITY},
    {V12(shaderSampledImageArrayNonUniformIndexing), NEEDED,
     SpvCapabilitySampledImageArrayNonUniformIndexing},
    {V12(shaderStorageImageArrayNonUniformIndexing), NEEDED,
     SpvCapabilityStorageImageArrayNonUniformIndexing},
    {V10(shaderSampledImageArrayDynamicIndexing), NEEDED,
     SpvCapabilitySampledImageArrayDynamicIndexing},
    {V10(shaderStorageImageArrayDynamicIndexing), NEEDED,
     SpvCapabilityStorageImageArrayDynamicIndexing},
    {V12(timelineSemaphore), NEEDED, NO_CAPABILITY},
    {V13(synchronization2), NEEDED, NO_CAPABILITY},
    {V13(dynamicRendering), NEEDED, NO_CAPABILITY},
    {V13(maintenance4), NEEDED, NO_CAPABILITY},
    {V13(shaderDemoteToHelperInvocation), NEEDED, SpvCapabilityDemoteToHelperInvocation},
    {V13(shaderZeroInitializeWorkgroupMemory), NEEDED, NO_CAPABILITY},
    {V13(robustImageAccess), NEEDED, NO_CAPABILITY},
    {V10(fullDrawIndexUint32), NEEDED, NO_CAPABILITY},
    {V10(multiDrawIndirect), NEEDED, NO_CAPABILITY},
    {V10(drawIndirectFirstInstance), NEEDED, NO_CAPABILITY},
    {V10(independentBlend), NEEDED, NO_CAPABILITY},
    {V10(fragmentStoresAndAtomics), NEEDED, NO_CAPABILITY},
    {V10(imageCubeArray), NEEDED, SpvCapabilityImageCubeArray},
    {V10(imageCubeArray), WANTED, SpvCapabilitySampledCubeArray},

    {V12(drawIndirectCount), WANTED, NO_CAPABILITY},
    {V12(hostQueryReset), WANTED, NO_CAPABILITY},
    {V12(samplerFilterMinmax), WANTED, NO_CAPABILITY},
    {V10(samplerAnisotropy), WANTED, NO_CAPABILITY},
    {V10(depthClamp), WANTED, NO_CAPABILITY},
    {V10(depthBiasClamp), WANTED, NO_CAPABILITY},
    {V10(fillModeNonSolid), WANTED, NO_CAPABILITY},
    {V10(dualSrcBlend), WANTED, NO_CAPABILITY},
    {V10(largePoints), WANTED, NO_CAPABILITY},
    {V10(textureCompressionBC), WANTED, NO_CAPABILITY},
    {V10(textureCompressionETC2), WANTED, NO_CAPABILITY},
    {V10(textureCompressionASTC_LDR), WANTED, NO_CAPABILITY},

    /* What the output of other compilers may use. */
    {V12(scalarBlockLayout), WANTED, NO_CAPABILITY},
    {V12(uniformBufferStandardLayout), WANTED, NO_CAPABILITY},
    {V12(shaderSubgroupExtendedTypes), WANTED, NO_CAPABILITY},
    {V12(subgroupBroadcastDynamicId), WANTED, NO_CAPABILITY},
    {V13(shaderTerminateInvocation), WANTED, NO_CAPABILITY},
    {V10(vertexPipelineStoresAndAtomics), WANTED, NO_CAPABILITY},
    {V11(shaderDrawParameters), WANTED, SpvCapabilityDrawParameters},
    {V10(shaderInt64), WANTED, SpvCapabilityInt64},
    {V10(shaderInt16), WANTED, SpvCapabilityInt16},
    {V12(shaderInt8), WANTED, SpvCapabilityInt8},
    {V10(shaderFloat64), WANTED, SpvCapabilityFloat64},
    {V12(shaderFloat16), WANTED, SpvCapabilityFloat16},
    {V12(shaderBufferInt64Atomics), WANTED, SpvCapabilityInt64Atomics},
    {V12(shaderSharedInt64Atomics), WANTED, SpvCapabilityInt64Atomics},
    {V11(storageBuffer16BitAccess), WANTED, SpvCapabilityStorageBuffer16BitAccess},
    {V11(uniformAndStorageBuffer16BitAccess), WANTED,
     SpvCapabilityUniformAndStorageBuffer16BitAccess},
    {V11(storageInputOutput16), WANTED, SpvCapabilityStorageInputOutput16},
    {V12(storageBuffer8BitAccess), WANTED, SpvCapabilityStorageBuffer8BitAccess},
    {V12(uniformAndStorageBuffer8BitAccess), WANTED,
     SpvCapabilityUniformAndStorageBuffer8BitAccess},
    {V11(variablePointersStorageBuffer), WANTED, SpvCapabilityVariablePointersStorageBuffer},
    {V11(variablePointers), WANTED, SpvCapabilityVariablePointers},
    {V12(vulkanMemoryModel), WANTED, SpvCapabilityVulkanMemoryModel},
    {V12(vulkanMemoryModelDeviceScope), WANTED, SpvCapabilityVulkanMemoryModelDeviceScope},
    {V13(shaderIntegerDotProduct), WANTED, SpvCapabilityDotProduct},
    {V13(shaderIntegerDotProduct), WANTED, SpvCapabilityDotProductInputAll},
    {V13(shaderIntegerDotProduct), WANTED, SpvCapabilityDotProductInput4x8Bit},
    {V13(shaderIntegerDotProduct), WANTED, SpvCapabilityDotProductInput4x8BitPacked},
    {V10(geometryShader), WANTED, SpvCapabilityGeometry}, /* for the primitive index */
    {V10(sampleRateShading), WANTED, SpvCapabilitySampleRateShading},
    {V10(sampleRateShading), WANTED, SpvCapabilityInterpolationFunction},
    {V10(shaderClipDistance), WANTED, SpvCapabilityClipDistance},
    {V10(shaderCullDistance), WANTED, SpvCapabilityCullDistance},
    {V10(shaderImageGatherExtended), WANTED, SpvCapabilityImageGatherExtended},
    {V10(shaderResourceMinLod), WANTED, SpvCapabilityMinLod},
    {V10(shaderStorageImageExtendedFormats), WANTED, NO_CAPABILITY},
    {V10(shaderStorageImageReadWithoutFormat), WANTED, NO_CAPABILITY},
    {V10(shaderStorageImageWriteWithoutFormat), WANTED, NO_CAPABILITY},
};

/* Those that every Vulkan 1.3 device allows. */
static const uint32_t core_capabilities[] = {
    SpvCapabilityMatrix,
    SpvCapabilityShader,
    SpvCapabilityShaderNonUniform,
    SpvCapabilityInputAttachment,
    SpvCapabilitySampled1D,
    SpvCapabilityImage1D,
    SpvCapabilitySampledBuffer,
    SpvCapabilityImageBuffer,
    SpvCapabilityImageQuery,
    SpvCapabilityDerivativeControl,
    SpvCapabilityDeviceGroup,
    SpvCapabilityStorageImageExtendedFormats,
    SpvCapabilityStorageImageReadWithoutFormat,
    SpvCapabilityStorageImageWriteWithoutFormat,
};

static bool is_on(const gb_vk_features *set, const feature *row) {
    return *(const VkBool32 *)((const char *)set + row->offset);
}

void gb_vk_features_init(gb_vk_features *set, void *next) {
    *set = (gb_vk_features){
        .v10 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &set->v11},
        .v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &set->v12},
        .v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &set->v13},
        .v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, next},
    };
}

void gb_vk_list_missing(const gb_vk_features *offered, char *text, size_t size) {
    static const char more[] = " and more";
    text[0] = '\0';
    for (const feature *row = features; row < features + GB_COUNT(features); row++) {
        if (!row->needed || is_on(offered, row))
            continue;
        size_t used = strlen(text);
        if (used + strlen(", ") + strlen(row->name) + sizeof more > size) {
            memcpy(text + used, more, sizeof more);
            return;
        }
        (void)snprintf(text + used, size - used, "%s%s", used ? ", " : "", row->name);
    }
}

void gb_vk_enable_features(const gb_vk_features *offered, gb_vk_features *enabled) {
    for (const feature *row = features; row < features + GB_COUNT(features); row++)
        *(VkBool32 *)((char *)enabled + row->offset) = is_on(offered, row);
}

void gb_vk_require_capability(gb_arena *arena, const gb_vk_features *enabled, uint32_t capability) {
    for (size_t i = 0; i < GB_COUNT(core_capabilities); i++)
        if (capability == core_capabilities[i])
            return;
    const char *lacking = NULL;
    /* These eight capabilities are in the order of their feature bits. */
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad) {
        if (enabled->subgroup_operations >> (capability - SpvCapabilityGroupNonUniform) & 1)
            return;
        lacking = "a kind of subgroup operation";
    }
    for (const feature *row = features; row < features + GB_COUNT(features); row++) {
        if (row->capability != capability || capability == NO_CAPABILITY)
            continue;
        if (is_on(enabled, row))
            return;
        lacking = row->name;
    }
    if (lacking)
        gb_throw(arena, GREBE_ERROR_UNSUPPORTED, "shader.capability",
                 "the shader needs %s (SPIR-V capability %u), which this device lacks", lacking,
                 capability);
    gb_throw(arena, GREBE_ERROR_UNSUPPORTED, "shader.capability",
             "the shader declares SPIR-V capability %u, which Grebe does not enable", capability);
}
