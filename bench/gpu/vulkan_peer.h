/* The peer "vulkan": the least that a hand-written program needs, with device functions called
 * directly and nothing checked while recording. Any failure ends the program. */
#ifndef BENCH_GPU_VULKAN_PEER_H
#define BENCH_GPU_VULKAN_PEER_H

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

#include "bench.h"

/* clang-format off */
#define PEER_INSTANCE_FUNCTIONS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceFeatures2) X(CreateDevice) \
    X(GetDeviceProcAddr)

#define PEER_DEVICE_FUNCTIONS(X) \
    X(CmdPushConstants) X(CmdDrawIndexed) X(CmdDispatch) X(CmdPipelineBarrier2) X(CmdBindPipeline) \
    X(CmdBindIndexBuffer) X(CmdBindDescriptorSets) X(CmdBeginRendering) X(CmdEndRendering) \
    X(CmdCopyImageToBuffer) X(CmdClearColorImage) \
    X(DestroyDevice) X(GetDeviceQueue) X(QueueSubmit) X(QueueWaitIdle) \
    X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(GetBufferDeviceAddress) X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) \
    X(BindImageMemory) X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
    X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateShaderModule) X(DestroyShaderModule) \
    X(CreateComputePipelines) X(CreateGraphicsPipelines) X(DestroyPipeline)

/* Only peer_open_fully looks these up, so that the start-up benchmark's peer does not pay for it. */
#define PEER_MORE_FUNCTIONS(X) \
    X(CmdDraw) X(CmdDispatchIndirect) X(CmdDrawIndirect) X(CmdDrawIndexedIndirect) \
    X(CmdDrawIndexedIndirectCount) X(CmdSetViewport) X(CmdSetScissor) X(CmdSetCullMode) \
    X(CmdSetFrontFace) X(CmdSetDepthCompareOp) X(CmdSetDepthWriteEnable) X(CmdSetDepthBiasEnable) \
    X(CmdSetDepthBias) X(CmdSetStencilTestEnable) X(CmdSetStencilOp) X(CmdSetStencilReference) \
    X(CmdSetStencilCompareMask) X(CmdSetStencilWriteMask) X(CmdSetBlendConstants) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(CmdCopyBuffer2) X(CmdFillBuffer) \
    X(CmdCopyBufferToImage2) X(CmdCopyImage2) X(CmdBlitImage2) X(CmdWriteTimestamp2) \
    X(CmdCopyImageToBuffer2) \
    X(CreateQueryPool) X(DestroyQueryPool) X(ResetQueryPool) X(GetQueryPoolResults) \
    X(CreateSemaphore) X(DestroySemaphore) X(QueueSubmit2) X(WaitSemaphores)

#define PEER_DECLARE(name) PFN_vk##name name;
typedef struct peer {
    PEER_DEVICE_FUNCTIONS(PEER_DECLARE)
    PEER_MORE_FUNCTIONS(PEER_DECLARE)
    PEER_INSTANCE_FUNCTIONS(PEER_DECLARE)
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    VkInstance instance;
    VkPhysicalDevice adapter;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} peer;
/* clang-format on */

#define PEER_CALL(vk, function, ...) BENCH_CHECK((vk)->function(__VA_ARGS__) == VK_SUCCESS)
#define PEER_CREATE(vk, type, info, created)                                                       \
    PEER_CALL(vk, Create##type, (vk)->device, info, NULL, created)
#define PEER_DESTROY(vk, type, object) (vk)->Destroy##type((vk)->device, object, NULL)

/* Opens the adapter of that name, with one queue and one command buffer. */
void peer_open(peer *vk, const char *adapter_name);
void peer_close(peer *vk);

/* The same, with the extensions for swapchains on a headless surface. */
void peer_open_presenting(peer *vk, const char *adapter_name);

/* The same, with debug labels, timelines, timestamps and indirect draws. */
void peer_open_fully(peer *vk, const char *adapter_name);

/* Creates a pool with one command buffer. */
void peer_commands_create(const peer *vk, VkCommandPool *pool, VkCommandBuffer *commands);

/* Allocates from the first memory type that has these properties. */
VkDeviceMemory peer_allocate(const peer *vk, VkMemoryRequirements needs,
                             VkMemoryPropertyFlags properties);

typedef struct peer_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceAddress gpu;
    void *cpu;
} peer_buffer;

/* The buffer is mapped and coherent, and cached if it is for reading back. */
peer_buffer peer_buffer_create(const peer *vk, VkDeviceSize size, bool for_readback);
void peer_buffer_destroy(const peer *vk, peer_buffer buffer);

VkPipelineShaderStageCreateInfo peer_stage(const peer *vk, VkShaderStageFlagBits stage,
                                           const uint32_t *code, size_t size);

typedef struct peer_pipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
} peer_pipeline;

/* Its layout is one pointer of push constants. */
peer_pipeline peer_compute_pipeline(const peer *vk, const uint32_t *code, size_t size);
void peer_pipeline_destroy(const peer *vk, peer_pipeline pipeline);

VkPipeline peer_compute_handle(const peer *vk, VkPipelineLayout layout, const uint32_t *code,
                               size_t size);

/* A layout with 16 bytes of push constants, and the set if it is not null. */
VkPipelineLayout peer_layout(const peer *vk, VkDescriptorSetLayout set, VkShaderStageFlags stages);

typedef struct peer_graphics_desc {
    VkPipelineLayout layout;
    const uint32_t *vertex;
    size_t vertex_size;
    const uint32_t *fragment;
    size_t fragment_size;
    VkFormat color_format, depth_format;
    VkPipelineColorBlendAttachmentState blend;
    VkExtent2D baked_size; /* of the viewport, with all state baked; if 0, state is dynamic */
} peer_graphics_desc;

VkPipeline peer_graphics_pipeline(const peer *vk, const peer_graphics_desc *desc);

typedef struct peer_image_desc {
    VkFormat format;
    VkImageUsageFlags usage; /* besides copies */
    uint32_t width, height, mips, layers;
} peer_image_desc;

typedef struct peer_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view; /* of its first mip and layer */
} peer_image;

VkImageCreateInfo peer_image_info(peer_image_desc desc);
VkImageView peer_view_create(const peer *vk, VkImage image, VkFormat format, uint32_t layer);

/* Records its move to the general layout. */
peer_image peer_image_create(const peer *vk, peer_image_desc desc);
void peer_image_destroy(const peer *vk, peer_image image);

/* A set with Grebe's bindings for samplers and sampled views. `fixed` samplers may be null. */
VkDescriptorSet peer_set_create(const peer *vk, uint32_t samplers, uint32_t views,
                                const VkSampler *fixed, VkDescriptorSetLayout *layout,
                                VkDescriptorPool *pool);

void peer_begin(const peer *vk);

/* A barrier between all commands and the host. */
void peer_full_barrier(const peer *vk);

/* Submits the command buffer and waits for it. */
void peer_run(const peer *vk);

#endif
