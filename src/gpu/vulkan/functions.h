/* Every Vulkan function that the back end calls. They are looked up at run time, so a program
 * starts on a machine with no Vulkan, and device calls skip the loader's trampolines. */
#ifndef GB_VULKAN_FUNCTIONS_H
#define GB_VULKAN_FUNCTIONS_H

#define VK_NO_PROTOTYPES
#define VK_ENABLE_BETA_EXTENSIONS /* for the portability subset */
#include <vulkan/vulkan.h>

/* clang-format off */
#define GB_VK_GLOBAL_FUNCTIONS(X) \
    X(CreateInstance) X(EnumerateInstanceExtensionProperties)

#define GB_VK_INSTANCE_FUNCTIONS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceMemoryProperties2) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceImageFormatProperties) \
    X(CreateDevice) X(GetDeviceProcAddr)

/* Null without VK_EXT_debug_utils. */
#define GB_VK_DEBUG_FUNCTIONS(X) \
    X(CreateDebugUtilsMessengerEXT) X(DestroyDebugUtilsMessengerEXT)
#define GB_VK_DEVICE_DEBUG_FUNCTIONS(X) \
    X(SetDebugUtilsObjectNameEXT) X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT)

/* Those that every draw or dispatch calls come first, to share a cache line. */
#define GB_VK_DEVICE_FUNCTIONS(X) \
    X(CmdPushConstants) X(CmdDrawIndexed) X(CmdDraw) X(CmdDispatch) X(CmdPipelineBarrier2) \
    X(CmdBindPipeline) X(CmdBindIndexBuffer) X(CmdBindDescriptorSets) \
    X(CmdDispatchIndirect) X(CmdDrawIndirect) X(CmdDrawIndirectCount) \
    X(CmdDrawIndexedIndirect) X(CmdDrawIndexedIndirectCount) \
    X(CmdBeginRendering) X(CmdEndRendering) X(CmdSetViewport) X(CmdSetScissor) \
    X(CmdSetCullMode) X(CmdSetFrontFace) X(CmdSetBlendConstants) \
    X(CmdSetDepthTestEnable) X(CmdSetDepthWriteEnable) X(CmdSetDepthCompareOp) \
    X(CmdSetDepthBiasEnable) X(CmdSetDepthBias) X(CmdSetStencilTestEnable) X(CmdSetStencilOp) \
    X(CmdSetStencilCompareMask) X(CmdSetStencilWriteMask) X(CmdSetStencilReference) \
    X(CmdCopyBuffer2) X(CmdFillBuffer) X(CmdCopyBufferToImage2) X(CmdCopyImageToBuffer2) \
    X(CmdCopyImage2) X(CmdBlitImage2) X(CmdWriteTimestamp2) \
    X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(CreateQueryPool) X(DestroyQueryPool) X(ResetQueryPool) X(GetQueryPoolResults) \
    X(DestroyDevice) X(DeviceWaitIdle) X(GetDeviceQueue) X(QueueSubmit2) \
    X(CreateSemaphore) X(DestroySemaphore) X(GetSemaphoreCounterValue) X(WaitSemaphores) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(FlushMappedMemoryRanges) X(InvalidateMappedMemoryRanges) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(GetBufferDeviceAddress) \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
    X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
    X(GetDescriptorSetLayoutSupport) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) X(AllocateDescriptorSets) \
    X(UpdateDescriptorSets) X(CreatePipelineLayout) X(DestroyPipelineLayout) \
    X(CreateShaderModule) X(DestroyShaderModule) \
    X(CreateComputePipelines) X(CreateGraphicsPipelines) X(DestroyPipeline) \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData)

#define GB_VK_DECLARE(name) PFN_vk##name name;
typedef struct gb_vk_functions {
    GB_VK_DEVICE_FUNCTIONS(GB_VK_DECLARE)
    GB_VK_DEVICE_DEBUG_FUNCTIONS(GB_VK_DECLARE)
    GB_VK_DEBUG_FUNCTIONS(GB_VK_DECLARE)
    GB_VK_INSTANCE_FUNCTIONS(GB_VK_DECLARE)
    GB_VK_GLOBAL_FUNCTIONS(GB_VK_DECLARE)
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
} gb_vk_functions;
/* clang-format on */

#endif
