/* What the parts of the test driver share. Handles are lavapipe's own, except for queues. */
#ifndef TESTS_DRIVER_ICD_H
#define TESTS_DRIVER_ICD_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "driver/driver.h"

#include <vulkan/vk_icd.h>

typedef enum trait {
#define TRAIT(name, text) name,
#include "traits.def"
#undef TRAIT
} trait;

/* A bit for each trait. */
typedef uint32_t profile;

static inline bool has(profile traits, trait wanted) {
    return traits >> wanted & 1;
}

profile profile_of(VkPhysicalDevice adapter);

/* That of the newest device. Devices that are open together must have the same. */
extern profile device_profile;

/* clang-format off */
/* Each has a vkCreate and a vkDestroy function of the usual shape. */
#define PLAIN_OBJECTS(X) \
    X(Buffer) X(Image) X(ImageView) X(Sampler) X(Semaphore) X(QueryPool) X(CommandPool) \
    X(DescriptorSetLayout) X(DescriptorPool) X(PipelineLayout) X(PipelineCache) X(ShaderModule)

#define OTHER_HOOKS(X) \
    X(GetInstanceProcAddr) X(GetDeviceProcAddr) X(CreateInstance) X(DestroyInstance) \
    X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceImageFormatProperties) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceMemoryProperties2) \
    X(GetPhysicalDeviceQueueFamilyProperties) X(CreateDevice) X(DestroyDevice) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(FlushMappedMemoryRanges) X(InvalidateMappedMemoryRanges) \
    X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements) \
    X(BindBufferMemory) X(BindImageMemory) \
    X(GetDeviceQueue) X(QueueSubmit) X(QueueSubmit2) X(QueueWaitIdle) X(QueuePresentKHR) \
    X(DeviceWaitIdle) X(WaitSemaphores) X(GetSemaphoreCounterValue) X(GetQueryPoolResults) \
    X(CreateComputePipelines) X(CreateGraphicsPipelines) X(DestroyPipeline) \
    X(GetPipelineCacheData) X(AllocateDescriptorSets) X(SetDebugUtilsObjectNameEXT) \
    X(AllocateCommandBuffers) X(ResetCommandPool) X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(GetPhysicalDeviceSurfaceSupportKHR) X(CreateSwapchainKHR) \
    X(CmdPipelineBarrier2) X(CmdBeginRendering) X(CmdWriteTimestamp2) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(GetDescriptorSetLayoutSupport)

/* Define HOOK, then use this to visit every function that the driver replaces. */
#define OBJECT_HOOKS(Type) HOOK(Create##Type) HOOK(Destroy##Type)
#define ALL_HOOKS PLAIN_OBJECTS(OBJECT_HOOKS) OTHER_HOOKS(HOOK)

#define HOOK(name) __typeof__(vk##name) hook_##name;
ALL_HOOKS
#undef HOOK

#define HOOK(name) PFN_vk##name name;
extern struct lavapipe_functions { ALL_HOOKS } lavapipe;
#undef HOOK
/* clang-format on */

/* Adds a line to the record. */
GB_PRINTF(1, 2) void record(const char *format, ...);

/* Returns the error that this call is to fail with, if any. `device` is null for a function that
 * cannot report a lost device. */
VkResult injected_error(const char *function, VkDevice device);
void recover_from_loss(void);

#define MAY_FAIL_OR_LOSE(device)                                                                   \
    do {                                                                                           \
        VkResult injected = injected_error(__func__ + strlen("hook_"), device);                    \
        if (injected != VK_SUCCESS)                                                                \
            return injected;                                                                       \
    } while (0)
#define MAY_FAIL() MAY_FAIL_OR_LOSE(VK_NULL_HANDLE)

/* Count live objects. The first passes its result on. */
VkResult count_creation(VkResult result);
void count_destruction(const void *handle);

/* Returns the struct of that type in a chain, or null. */
void *find_in_chain(const void *chain, VkStructureType type);

void forget_queues(VkDevice device);

#endif
