/* A Vulkan layer that lets naga be timed apart from the driver. wgpu has naga write SPIR-V between
 * making a pipeline's layout and its shader module, so the layer notes those two moments. It keeps
 * modules and pipelines from the driver, whose compiler would push naga out of the CPU's caches. */
#include <string.h>
#include <vulkan/vk_layer.h>

#include "peers.h"

/* The program that loads this has one instance and one device. */
static stopwatch readings;
static PFN_vkGetInstanceProcAddr next_instance_function;
static PFN_vkGetDeviceProcAddr next_device_function;
static VkInstance only_instance;

stopwatch *stopwatch_readings(void) {
    return &readings;
}

/* Finds the loader's link to the next layer, whose structs start alike for instances and devices.
 */
static void *find_link(const void *chain, VkStructureType kind) {
    const VkLayerDeviceCreateInfo *info = chain;
    while (info->sType != kind || info->function != VK_LAYER_LINK_INFO)
        info = info->pNext;
    return (void *)(uintptr_t)info;
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *host,
                                VkInstance *instance) {
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    PFN_vkCreateInstance next =
        (PFN_vkCreateInstance)next_instance_function(NULL, "vkCreateInstance");
    VkResult result = next(info, host, instance);
    only_instance = *instance;
    return result;
}

static VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *host, VkDevice *device) {
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    PFN_vkCreateDevice next =
        (PFN_vkCreateDevice)next_instance_function(only_instance, "vkCreateDevice");
    return next(adapter, info, host, device);
}

static VkResult create_layout(VkDevice device, const VkPipelineLayoutCreateInfo *info,
                              const VkAllocationCallbacks *host, VkPipelineLayout *layout) {
    PFN_vkCreatePipelineLayout next =
        (PFN_vkCreatePipelineLayout)next_device_function(device, "vkCreatePipelineLayout");
    VkResult result = next(device, info, host, layout);
    readings.layout_made_ns = bench_thread_ns();
    return result;
}

static VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *host, VkShaderModule *module) {
    (void)device, (void)host;
    readings.module_given_ns = bench_thread_ns();
    readings.module_size = info->pCode[0] == SPIRV_MAGIC ? info->codeSize : 0;
    *module = VK_NULL_HANDLE;
    return VK_SUCCESS;
}

static VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                 const VkComputePipelineCreateInfo *infos,
                                 const VkAllocationCallbacks *host, VkPipeline *pipelines) {
    (void)device, (void)cache, (void)infos, (void)host;
    for (uint32_t i = 0; i < count; i++)
        pipelines[i] = VK_NULL_HANDLE;
    return VK_SUCCESS;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name);

static PFN_vkVoidFunction own_function(const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } functions[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)device_function},
        {"vkCreatePipelineLayout", (PFN_vkVoidFunction)create_layout},
        {"vkCreateShaderModule", (PFN_vkVoidFunction)create_module},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_pipelines},
    };
    for (size_t i = 0; i < BENCH_COUNT(functions); i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].function;
    return NULL;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) {
    PFN_vkVoidFunction own = own_function(name);
    return own ? own : next_device_function(device, name);
}

static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name) {
    PFN_vkVoidFunction own = own_function(name);
    return own || !next_instance_function ? own : next_instance_function(instance, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = device_function;
    return VK_SUCCESS;
}
