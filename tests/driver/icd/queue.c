/* Queue families, whose queues all feed lavapipe's one; presenting; waits; and the clock. */
#include <inttypes.h>

#include "icd.h"

enum {
    NARROW_CLOCK_BITS = 36
};

typedef struct queue {
    VK_LOADER_DATA loader;
    VkDevice device;
    uint32_t family;
    VkQueue inner;
} queue;

static queue queues[32];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void hook_GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice adapter, uint32_t *count,
                                                 VkQueueFamilyProperties *listed) {
    profile traits = profile_of(adapter);
    const VkQueueFlags copy = VK_QUEUE_TRANSFER_BIT;
    const VkQueueFlags compute = copy | VK_QUEUE_COMPUTE_BIT;
    const VkQueueFlags first = compute | (has(traits, NO_GRAPHICS) ? 0 : VK_QUEUE_GRAPHICS_BIT);
    uint32_t bits = has(traits, NARROW_CLOCK) ? NARROW_CLOCK_BITS : 64;
    uint32_t tile = has(traits, COARSE_COPIES) ? 16 : 1;
    const VkQueueFamilyProperties families[] = {
        [DRIVER_GRAPHICS_FAMILY] = {first, 1, bits, {1, 1, 1}},
        [DRIVER_OPTICAL_FLOW_FAMILY] = {copy | VK_QUEUE_OPTICAL_FLOW_BIT_NV, 1, 0, {1, 1, 1}},
        [DRIVER_COPY_FAMILY] = {copy, 1, 0, {tile, tile, tile}},
        [DRIVER_COMPUTE_FAMILY] = {compute, 1, bits, {1, 1, 1}},
    };
    uint32_t offered = has(traits, QUEUE_FAMILIES) ? DRIVER_FAMILY_COUNT : 1;
    *count = listed ? GB_MIN(*count, offered) : offered;
    if (listed)
        memcpy(listed, families, *count * sizeof *listed);
}

static queue *find_queue(VkDevice device, uint32_t family) {
    for (size_t i = 0; i < GB_COUNT(queues); i++)
        if (queues[i].device == device && queues[i].family == family)
            return &queues[i];
    return NULL;
}

void hook_GetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *handle) {
    queue *found = find_queue(device, family);
    if (!found) {
        found = find_queue(VK_NULL_HANDLE, 0);
        if (!found)
            abort();
        *found = (queue){{ICD_LOADER_MAGIC}, device, family};
        lavapipe.GetDeviceQueue(device, 0, index, &found->inner);
    }
    *handle = (VkQueue)found;
}

void forget_queues(VkDevice device) {
    for (size_t i = 0; i < GB_COUNT(queues); i++)
        if (queues[i].device == device)
            queues[i] = (queue){0};
}

#define ON_INNER_QUEUE(function, handle, ...)                                                      \
    MAY_FAIL_OR_LOSE(((queue *)(handle))->device);                                                 \
    pthread_mutex_lock(&lock);                                                                     \
    VkResult result = lavapipe.function(((queue *)(handle))->inner, ##__VA_ARGS__);                \
    pthread_mutex_unlock(&lock);                                                                   \
    return result

VkResult hook_QueueSubmit2(VkQueue handle, uint32_t count, const VkSubmitInfo2 *submits,
                           VkFence fence) {
    for (const VkSubmitInfo2 *submit = submits; submit < submits + count; submit++) {
        for (uint32_t i = 0; i < submit->waitSemaphoreInfoCount; i++)
            record("wait value=%" PRIu64, submit->pWaitSemaphoreInfos[i].value);
        record("submit family=%u lists=%u", ((queue *)handle)->family,
               submit->commandBufferInfoCount);
    }
    ON_INNER_QUEUE(QueueSubmit2, handle, count, submits, fence);
}

VkResult hook_QueueSubmit(VkQueue handle, uint32_t count, const VkSubmitInfo *submits,
                          VkFence fence) {
    ON_INNER_QUEUE(QueueSubmit, handle, count, submits, fence);
}

VkResult hook_QueueWaitIdle(VkQueue handle) {
    ON_INNER_QUEUE(QueueWaitIdle, handle);
}

VkResult hook_QueuePresentKHR(VkQueue handle, const VkPresentInfoKHR *info) {
    ON_INNER_QUEUE(QueuePresentKHR, handle, info);
}

VkResult hook_GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice adapter, uint32_t family,
                                                 VkSurfaceKHR surface, VkBool32 *supported) {
    (void)surface;
    *supported = family == DRIVER_GRAPHICS_FAMILY && !has(profile_of(adapter), NO_PRESENTING);
    return VK_SUCCESS;
}

VkResult hook_CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator,
                                 VkSwapchainKHR *swapchain) {
    if (has(device_profile, BUSY_WINDOWS))
        return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
    return lavapipe.CreateSwapchainKHR(device, info, allocator, swapchain);
}

VkResult hook_DeviceWaitIdle(VkDevice device) {
    MAY_FAIL_OR_LOSE(device);
    record("wait-idle");
    return lavapipe.DeviceWaitIdle(device);
}

VkResult hook_WaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
    MAY_FAIL_OR_LOSE(device);
    record("host-wait value=%" PRIu64 " timeout=%" PRIu64, info->pValues[0], timeout);
    return lavapipe.WaitSemaphores(device, info, timeout);
}

VkResult hook_GetSemaphoreCounterValue(VkDevice device, VkSemaphore semaphore, uint64_t *value) {
    MAY_FAIL_OR_LOSE(device);
    return lavapipe.GetSemaphoreCounterValue(device, semaphore, value);
}

VkResult hook_GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                                  size_t size, void *data, VkDeviceSize stride,
                                  VkQueryResultFlags flags) {
    MAY_FAIL_OR_LOSE(device);
    VkResult result =
        lavapipe.GetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    for (uint64_t n = first; has(device_profile, NARROW_CLOCK) && n < first + count; n++) {
        uint64_t ticks = (n * n * 1000 - 500) % (1ULL << NARROW_CLOCK_BITS);
        memcpy((char *)data + (n - first) * stride, &ticks, sizeof ticks);
    }
    return result;
}
