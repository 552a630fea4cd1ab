#include "vulkan_peer.h"

#include <dlfcn.h>
#include <string.h>

typedef enum purpose {
    LEAST,
    PRESENTING,
    FULL,
} purpose;

static void open_instance(peer *vk, purpose use) {
    static const struct {
        uint32_t count;
        const char *names[2];
    } extensions[] = {
        [PRESENTING] = {2, {VK_KHR_SURFACE_EXTENSION_NAME, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME}},
        [FULL] = {1, {VK_EXT_DEBUG_UTILS_EXTENSION_NAME}}};
    void *library = dlopen("libvulkan.so.1", RTLD_NOW);
    BENCH_CHECK(library);
    void *entry = dlsym(library, "vkGetInstanceProcAddr");
    memcpy(&vk->GetInstanceProcAddr, &entry, sizeof entry);
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = extensions[use].count,
                                 .ppEnabledExtensionNames = extensions[use].names};
    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)vk->GetInstanceProcAddr(NULL, "vkCreateInstance");
    BENCH_CHECK(create(&info, NULL, &vk->instance) == VK_SUCCESS);
#define LOAD_FROM_INSTANCE(name)                                                                   \
    vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(vk->instance, "vk" #name);
    PEER_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
}

static VkPhysicalDevice find_adapter(const peer *vk, const char *name) {
    VkPhysicalDevice adapters[32];
    uint32_t count = BENCH_COUNT(adapters);
    PEER_CALL(vk, EnumeratePhysicalDevices, vk->instance, &count, adapters);
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vk->GetPhysicalDeviceProperties(adapters[i], &properties);
        if (strcmp(properties.deviceName, name) == 0)
            return adapters[i];
    }
    bench_fail("Vulkan has no adapter '%s'", name);
}

/* Family 0 does graphics and compute on every known driver. */
static void open_device(peer *vk, purpose use) {
    const char *extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkPhysicalDeviceVulkan13Features v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE};
    VkPhysicalDeviceVulkan12Features v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &v13,
        .shaderSampledImageArrayNonUniformIndexing = VK_TRUE,
        .runtimeDescriptorArray = VK_TRUE,
        .bufferDeviceAddress = VK_TRUE};
    if (use == FULL) {
        VkPhysicalDeviceVulkan12Features offered = {v12.sType};
        vk->GetPhysicalDeviceFeatures2(
            vk->adapter,
            &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &offered});
        v12.drawIndirectCount = offered.drawIndirectCount;
        v12.timelineSemaphore = v12.hostQueryReset = VK_TRUE;
    }
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &v12,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = use == PRESENTING,
                               .ppEnabledExtensionNames = &extension,
                               .pEnabledFeatures =
                                   &(VkPhysicalDeviceFeatures){.multiDrawIndirect = use == FULL}};
    PEER_CALL(vk, CreateDevice, vk->adapter, &info, NULL, &vk->device);
#define LOAD_FROM_DEVICE(name)                                                                     \
    vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(vk->device, "vk" #name);
    PEER_DEVICE_FUNCTIONS(LOAD_FROM_DEVICE)
    vk->GetDeviceQueue(vk->device, 0, 0, &vk->queue);
}

void peer_commands_create(const peer *vk, VkCommandPool *pool, VkCommandBuffer *commands) {
    VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT};
    PEER_CREATE(vk, CommandPool, &info, pool);
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = *pool,
                                          .commandBufferCount = 1};
    PEER_CALL(vk, AllocateCommandBuffers, vk->device, &buffer, commands);
}

static void open_peer(peer *vk, const char *adapter_name, purpose use) {
    open_instance(vk, use);
    vk->adapter = find_adapter(vk, adapter_name);
    open_device(vk, use);
    peer_commands_create(vk, &vk->pool, &vk->commands);
}

void peer_open(peer *vk, const char *adapter_name) {
    open_peer(vk, adapter_name, LEAST);
}

void peer_open_presenting(peer *vk, const char *adapter_name) {
    open_peer(vk, adapter_name, PRESENTING);
}

void peer_open_fully(peer *vk, const char *adapter_name) {
    open_peer(vk, adapter_name, FULL);
    PEER_MORE_FUNCTIONS(LOAD_FROM_DEVICE)
}

void peer_close(peer *vk) {
    PEER_DESTROY(vk, CommandPool, vk->pool);
    vk->DestroyDevice(vk->device, NULL);
    vk->DestroyInstance(vk->instance, NULL);
}

VkDeviceMemory peer_allocate(const peer *vk, VkMemoryRequirements needs,
                             VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties all;
    vk->GetPhysicalDeviceMemoryProperties(vk->adapter, &all);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    for (uint32_t type = 0; type < all.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) ||
            (~all.memoryTypes[type].propertyFlags & properties))
            continue;
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size,
                                     type};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        PEER_CALL(vk, AllocateMemory, vk->device, &info, NULL, &memory);
        return memory;
    }
    bench_fail("Vulkan has no memory type with the properties 0x%x", properties);
}

peer_buffer peer_buffer_create(const peer *vk, VkDeviceSize size, bool for_readback) {
    peer_buffer buffer = {0};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    PEER_CREATE(vk, Buffer, &info, &buffer.handle);
    VkMemoryRequirements needs;
    vk->GetBufferMemoryRequirements(vk->device, buffer.handle, &needs);
    buffer.memory =
        peer_allocate(vk, needs,
                      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                          (for_readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0));
    PEER_CALL(vk, BindBufferMemory, vk->device, buffer.handle, buffer.memory, 0);
    PEER_CALL(vk, MapMemory, vk->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.cpu);
    VkBufferDeviceAddressInfo address = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                         buffer.handle};
    buffer.gpu = vk->GetBufferDeviceAddress(vk->device, &address);
    return buffer;
}

void peer_buffer_destroy(const peer *vk, peer_buffer buffer) {
    PEER_DESTROY(vk, Buffer, buffer.handle);
    vk->FreeMemory(vk->device, buffer.memory, NULL);
}

VkPipelineShaderStageCreateInfo peer_stage(const peer *vk, VkShaderStageFlagBits stage,
                                           const uint32_t *code, size_t size) {
    VkPipelineShaderStageCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage,
                                            .pName = "main"};
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size,
                                       code};
    PEER_CREATE(vk, ShaderModule, &module, &info.module);
    return info;
}

VkPipeline peer_compute_handle(const peer *vk, VkPipelineLayout layout, const uint32_t *code,
                               size_t size) {
    VkPipeline handle = VK_NULL_HANDLE;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage =
                                            peer_stage(vk, VK_SHADER_STAGE_COMPUTE_BIT, code, size),
                                        .layout = layout};
    PEER_CALL(vk, CreateComputePipelines, vk->device, VK_NULL_HANDLE, 1, &info, NULL, &handle);
    PEER_DESTROY(vk, ShaderModule, info.stage.module);
    return handle;
}

peer_pipeline peer_compute_pipeline(const peer *vk, const uint32_t *code, size_t size) {
    peer_pipeline pipeline = {0};
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 8}};
    PEER_CREATE(vk, PipelineLayout, &layout, &pipeline.layout);
    pipeline.handle = peer_compute_handle(vk, pipeline.layout, code, size);
    return pipeline;
}

void peer_pipeline_destroy(const peer *vk, peer_pipeline pipeline) {
    PEER_DESTROY(vk, Pipeline, pipeline.handle);
    PEER_DESTROY(vk, PipelineLayout, pipeline.layout);
}

void peer_begin(const peer *vk) {
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    PEER_CALL(vk, ResetCommandPool, vk->device, vk->pool, 0);
    PEER_CALL(vk, BeginCommandBuffer, vk->commands, &info);
}

void peer_full_barrier(const peer *vk) {
    VkMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                NULL,
                                VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                VK_ACCESS_2_MEMORY_WRITE_BIT,
                                VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
                                VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    vk->CmdPipelineBarrier2(vk->commands,
                            &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                .memoryBarrierCount = 1,
                                                .pMemoryBarriers = &barrier});
}

void peer_run(const peer *vk) {
    peer_full_barrier(vk);
    PEER_CALL(vk, EndCommandBuffer, vk->commands);
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &vk->commands};
    PEER_CALL(vk, QueueSubmit, vk->queue, 1, &info, VK_NULL_HANDLE);
    PEER_CALL(vk, QueueWaitIdle, vk->queue);
}
