/* Objects and commands, which are counted, recorded or failed, and otherwise left to lavapipe. */
#include <inttypes.h>

#include "icd.h"

static void adapt_buffer(VkBufferCreateInfo *info) {
    record("buffer families=%u", info->sharingMode ? info->queueFamilyIndexCount : 1);
    info->sharingMode = VK_SHARING_MODE_EXCLUSIVE;
}

static void adapt_image(VkImageCreateInfo *info) {
    record("image families=%u", info->sharingMode ? info->queueFamilyIndexCount : 1);
    info->sharingMode = VK_SHARING_MODE_EXCLUSIVE;
}

static void adapt_sampler(const VkSamplerCreateInfo *info) {
    record("sampler anisotropy=%g bias=%g", info->anisotropyEnable ? info->maxAnisotropy : 0,
           info->mipLodBias);
}

static void adapt_pool(VkCommandPoolCreateInfo *info) {
    info->queueFamilyIndex = 0;
}

static void adapt_cache(const VkPipelineCacheCreateInfo *info) {
    record("cache bytes=%zu", info->initialDataSize);
}

static void adapt_nothing(const void *info) {
    (void)info;
}

/* clang-format off */
#define ADAPT(info) _Generic(info, \
    VkBufferCreateInfo *: adapt_buffer, VkImageCreateInfo *: adapt_image, \
    VkSamplerCreateInfo *: adapt_sampler, VkCommandPoolCreateInfo *: adapt_pool, \
    VkPipelineCacheCreateInfo *: adapt_cache, default: adapt_nothing)(info)
/* clang-format on */

/* A failed call leaves its handle undefined, so here it is left as one that cannot be used. */
#define DEFINE_OBJECT(Type)                                                                        \
    VkResult hook_Create##Type(VkDevice device, const Vk##Type##CreateInfo *info,                  \
                               const VkAllocationCallbacks *allocator, Vk##Type *handle) {         \
        memset(handle, 0xdd, sizeof *handle);                                                      \
        MAY_FAIL();                                                                                \
        Vk##Type##CreateInfo adapted = *info;                                                      \
        ADAPT(&adapted);                                                                           \
        return count_creation(lavapipe.Create##Type(device, &adapted, allocator, handle));         \
    }                                                                                              \
    void hook_Destroy##Type(VkDevice device, Vk##Type handle,                                      \
                            const VkAllocationCallbacks *allocator) {                              \
        count_destruction(handle);                                                                 \
        lavapipe.Destroy##Type(device, handle, allocator);                                         \
    }
PLAIN_OBJECTS(DEFINE_OBJECT)

#define DEFINE_PIPELINE(Kind)                                                                      \
    VkResult hook_Create##Kind##Pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,  \
                                          const Vk##Kind##PipelineCreateInfo *infos,               \
                                          const VkAllocationCallbacks *allocator,                  \
                                          VkPipeline *handles) {                                   \
        memset(handles, 0, count * sizeof *handles);                                               \
        MAY_FAIL();                                                                                \
        record("pipeline cached=%d", cache != VK_NULL_HANDLE);                                     \
        VkResult result =                                                                          \
            lavapipe.Create##Kind##Pipelines(device, cache, count, infos, allocator, handles);     \
        for (uint32_t i = 0; i < count; i++)                                                       \
            count_creation(result);                                                                \
        return result;                                                                             \
    }
DEFINE_PIPELINE(Compute)
DEFINE_PIPELINE(Graphics)

void hook_DestroyPipeline(VkDevice device, VkPipeline handle,
                          const VkAllocationCallbacks *allocator) {
    count_destruction(handle);
    lavapipe.DestroyPipeline(device, handle, allocator);
}

#define FALLIBLE(name, parameters, arguments)                                                      \
    VkResult hook_##name parameters {                                                              \
        MAY_FAIL();                                                                                \
        return lavapipe.name arguments;                                                            \
    }
/* clang-format off */
FALLIBLE(BindBufferMemory, (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize at),
         (device, buffer, memory, at))
FALLIBLE(BindImageMemory, (VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize at),
         (device, image, memory, at))
FALLIBLE(AllocateDescriptorSets,
         (VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *sets),
         (device, info, sets))
FALLIBLE(AllocateCommandBuffers,
         (VkDevice device, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *buffers),
         (device, info, buffers))
FALLIBLE(ResetCommandPool, (VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags),
         (device, pool, flags))
FALLIBLE(BeginCommandBuffer, (VkCommandBuffer buffer, const VkCommandBufferBeginInfo *info),
         (buffer, info))
FALLIBLE(EndCommandBuffer, (VkCommandBuffer buffer), (buffer))
FALLIBLE(GetPipelineCacheData, (VkDevice device, VkPipelineCache cache, size_t *size, void *data),
         (device, cache, size, data))
FALLIBLE(GetPhysicalDeviceImageFormatProperties,
         (VkPhysicalDevice adapter, VkFormat format, VkImageType type, VkImageTiling tiling,
          VkImageUsageFlags usage, VkImageCreateFlags flags, VkImageFormatProperties *properties),
         (adapter, format, type, tiling, usage, flags, properties))
/* clang-format on */

/* The name stops here, since lavapipe would take a wrapped queue for one of its own. */
VkResult hook_SetDebugUtilsObjectNameEXT(VkDevice device,
                                         const VkDebugUtilsObjectNameInfoEXT *info) {
    (void)device;
    MAY_FAIL();
    record("name type=%d '%s'", info->objectType, info->pObjectName);
    return VK_SUCCESS;
}

void hook_CmdBeginDebugUtilsLabelEXT(VkCommandBuffer buffer, const VkDebugUtilsLabelEXT *label) {
    record("begin-label '%s'", label->pLabelName);
    lavapipe.CmdBeginDebugUtilsLabelEXT(buffer, label);
}

void hook_CmdEndDebugUtilsLabelEXT(VkCommandBuffer buffer) {
    record("end-label");
    lavapipe.CmdEndDebugUtilsLabelEXT(buffer);
}

void hook_CmdPipelineBarrier2(VkCommandBuffer buffer, const VkDependencyInfo *info) {
    for (uint32_t i = 0; i < info->memoryBarrierCount; i++) {
        const VkMemoryBarrier2 *barrier = &info->pMemoryBarriers[i];
        record("barrier stages=%" PRIx64 ">%" PRIx64 " access=%" PRIx64 ">%" PRIx64,
               barrier->srcStageMask, barrier->dstStageMask, barrier->srcAccessMask,
               barrier->dstAccessMask);
    }
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++)
        record("layout %d>%d", info->pImageMemoryBarriers[i].oldLayout,
               info->pImageMemoryBarriers[i].newLayout);
    lavapipe.CmdPipelineBarrier2(buffer, info);
}

static void record_target(const char *role, const VkRenderingAttachmentInfo *target) {
    if (target && target->imageView)
        record("%s load=%d store=%d", role, target->loadOp, target->storeOp);
}

void hook_CmdBeginRendering(VkCommandBuffer buffer, const VkRenderingInfo *info) {
    for (uint32_t i = 0; i < info->colorAttachmentCount; i++)
        record_target("color", &info->pColorAttachments[i]);
    record_target("depth", info->pDepthAttachment);
    record_target("stencil", info->pStencilAttachment);
    lavapipe.CmdBeginRendering(buffer, info);
}

void hook_CmdWriteTimestamp2(VkCommandBuffer buffer, VkPipelineStageFlags2 stage, VkQueryPool pool,
                             uint32_t query) {
    record("timestamp %u", query);
    lavapipe.CmdWriteTimestamp2(buffer, stage, pool, query);
}
