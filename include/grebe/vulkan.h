/* The Vulkan objects behind Grebe's, for mixing in code of your own. Only a program that includes
 * this needs Vulkan's headers, and only the Vulkan back end has these functions.
 *
 * The rules at the top of grebe/gpu.h hold here too. Every handle belongs to Grebe: do not destroy
 * one, or use it after the object that it came from has been destroyed. */
#ifndef GREBE_VULKAN_H
#define GREBE_VULKAN_H

#include <vulkan/vulkan_core.h>

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grebe_vulkan_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* of the loader that Grebe opened */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    const VkPhysicalDeviceFeatures2 *features; /* those enabled, chained up to Vulkan 1.3 */
} grebe_vulkan_device;

/* Returns zeros for a null device. */
GREBE_API grebe_vulkan_device grebe_vulkan_query_device(const grebe_device *device);

typedef struct grebe_vulkan_queue {
    VkQueue queue; /* several kinds may share one */
    uint32_t family;
    VkSemaphore timeline; /* wait on it with a grebe_point's value; only Grebe signals it */
} grebe_vulkan_queue;

/* Returns zeros for a null queue. */
GREBE_API grebe_vulkan_queue grebe_vulkan_query_queue(const grebe_queue *queue);

/* Keeps Grebe, on every thread, off all of the device's queues. Hold this lock around any Vulkan
 * call that takes a VkQueue, and around vkDeviceWaitIdle. The thread that holds it must not submit,
 * lock again or use a swapchain. */
GREBE_API void grebe_vulkan_lock_queues(grebe_device *device);
GREBE_API void grebe_vulkan_unlock_queues(grebe_device *device);

/* Calls `record` at once to add Vulkan commands to a list, unless the list has an error. It may
 * change any state, but must end the rendering that it begins and no other. Afterwards no pipeline
 * is set, and inside a pass all state is as grebe_begin_pass leaves it. */
GREBE_API void grebe_vulkan_record(grebe_commands *commands,
                                   void (*record)(VkCommandBuffer buffer, void *user), void *user);

typedef struct grebe_vulkan_texture {
    /* In VK_IMAGE_LAYOUT_GENERAL from the first submit after its creation, and for every queue
     * family. Put it back in that layout if you change it. */
    VkImage image;
    VkFormat format;
} grebe_vulkan_texture;

GREBE_API grebe_result grebe_vulkan_query_texture(grebe_device *device, grebe_texture texture,
                                                  grebe_vulkan_texture *native);

typedef struct grebe_vulkan_address {
    VkBuffer buffer; /* for storage, indices, indirect arguments and transfers; others share it */
    VkDeviceSize offset;
} grebe_vulkan_address;

/* Finds any byte of allocated or scratch memory, in constant time and with no lock. Fails for an
 * address outside the device's blocks. */
GREBE_API grebe_result grebe_vulkan_query_address(const grebe_device *device, grebe_address address,
                                                  grebe_vulkan_address *native);

#ifdef __cplusplus
}
#endif

#endif
