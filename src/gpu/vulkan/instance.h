/* The loader, the instance and its adapters. */
#ifndef GB_VULKAN_INSTANCE_H
#define GB_VULKAN_INSTANCE_H

#include <grebe/gpu.h>

#include "base/log.h"
#include "gpu/vulkan/features.h"

/* It must not move, since the validation layer holds its address. */
typedef struct gb_vk_instance {
    gb_vk_functions call;
    grebe_log log;
    void *library;
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    bool has_debug_utils, lists_portability, has_surface_maintenance;
    uint32_t window_systems; /* a bit for each grebe_window_system that it has surfaces for */
} gb_vk_instance;

/* `instance` starts zeroed, and needs gb_vk_instance_finish even if this fails. */
grebe_result gb_vk_instance_init(gb_vk_instance *instance, const grebe_log *log,
                                 grebe_validation validation);
void gb_vk_instance_finish(gb_vk_instance *instance);

typedef struct gb_vk_extensions {
    VkExtensionProperties *items; /* for the caller to free */
    uint32_t count;
} gb_vk_extensions;

/* Lists an adapter's extensions, or with a null adapter the instance's. */
grebe_result gb_vk_list_extensions(const gb_vk_instance *instance, VkPhysicalDevice adapter,
                                   gb_vk_extensions *extensions);

typedef struct gb_vk_names {
    const char *items[16];
    uint32_t count;
} gb_vk_names;

/* Adds an extension to `picked` if it is offered, and returns whether it is. */
bool gb_vk_pick(gb_vk_names *picked, const gb_vk_extensions *offered, const char *name);

/* Picks the extensions of every window system that is offered. */
void gb_vk_pick_surfaces(gb_vk_instance *instance, gb_vk_names *picked,
                         const gb_vk_extensions *offered);

grebe_result gb_vk_choose_adapter(const gb_vk_instance *instance, const grebe_device_desc *desc,
                                  VkPhysicalDevice *handle, grebe_adapter *adapter);

/* Returns the first queue family that has all of `wanted`, none of `unwanted` and no limits on the
 * regions that it copies; or UINT32_MAX. */
uint32_t gb_vk_find_family(const gb_vk_instance *instance, VkPhysicalDevice adapter,
                           VkQueueFlags wanted, VkQueueFlags unwanted, uint32_t *timestamp_bits);

GB_COLD void gb_vk_report(const grebe_log *log, grebe_result result, VkResult cause,
                          const char *function);

/* Reports a call that failed, and returns the result that it amounts to. */
static inline grebe_result gb_vk_check(const grebe_log *log, VkResult cause, const char *function) {
    if (!GB_UNLIKELY(cause < VK_SUCCESS))
        return GREBE_OK;
    grebe_result result = GREBE_ERROR_DRIVER;
    if (cause == VK_ERROR_OUT_OF_HOST_MEMORY)
        result = GREBE_ERROR_OUT_OF_HOST_MEMORY;
    else if (cause == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        result = GREBE_ERROR_OUT_OF_DEVICE_MEMORY;
    else if (cause == VK_ERROR_DEVICE_LOST)
        result = GREBE_ERROR_DEVICE_LOST;
    gb_vk_report(log, result, cause, function);
    return result;
}

/* Calls a Vulkan function that can fail, and yields a grebe_result. */
#define GB_VK_CALL(instance, function, ...)                                                        \
    gb_vk_check(&(instance)->log, (instance)->call.function(__VA_ARGS__), "vk" #function)

#endif
