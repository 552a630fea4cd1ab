/* Acquiring and presenting, and the semaphores and fences that go with them. */
#include "gpu/vulkan/swapchain.h"

#include <stdlib.h>

/* A covered window may give no image for as long as it is covered. Metal waits as long as this. */
static const uint64_t patience_ns = 1000000000;

static grebe_result init(gb_vk_device *vk, gb_vk_swapchain *swapchain) {
    const gb_vk_functions *call = &vk->instance.call;
#define LOAD_FROM_INSTANCE(name)                                                                   \
    swapchain->call.name =                                                                         \
        (PFN_vk##name)call->GetInstanceProcAddr(vk->instance.handle, "v"                           \
                                                                     "k" #name);
#define LOAD_FROM_DEVICE(name)                                                                     \
    swapchain->call.name = (PFN_vk##name)call->GetDeviceProcAddr(vk->handle, "vk" #name);
    GB_VK_SURFACE_FUNCTIONS(LOAD_FROM_INSTANCE)
    GB_VK_SWAPCHAIN_FUNCTIONS(LOAD_FROM_DEVICE)
    for (uint32_t turn = 0; turn < swapchain->shared.desc.frames_in_flight; turn++)
        GB_TRY(gb_vk_binary_semaphore_create(vk, &swapchain->acquired[turn]));
    return gb_vk_surface_init(vk, swapchain);
}

grebe_result gb_backend_swapchain_create(grebe_device *device, const grebe_swapchain_desc *desc,
                                         gb_swapchain **swapchain) {
    gb_vk_swapchain *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    created->shared.desc = *desc;
    grebe_result result = init(gb_vk_device_of(device), created);
    if (result == GREBE_OK)
        *swapchain = &created->shared;
    else
        gb_backend_swapchain_destroy(device, &created->shared);
    return result;
}

void gb_backend_swapchain_destroy(grebe_device *device, gb_swapchain *swapchain) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    gb_vk_images_destroy(vk, native, &native->images);
    for (size_t turn = 0; turn < GB_COUNT(native->acquired); turn++)
        GB_VK_DESTROY(vk, Semaphore, native->acquired[turn]);
    native->call.DestroySurfaceKHR(vk->instance.handle, native->surface, NULL);
    free(native);
}

/* Only its fence proves that a present is over. Without fences, or with a driver that forgets one
 * when the window goes, an idle queue is the most that Vulkan offers. */
grebe_result gb_backend_swapchain_drain(grebe_device *device, gb_swapchain *swapchain) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    if (!native->images)
        return GREBE_OK;
    bool is_proven = vk->has_present_fences;
    for (uint32_t i = 0; i < native->images->count && is_proven; i++) {
        const gb_vk_image *image = &native->images->items[i];
        is_proven = !image->is_fence_pending ||
                    native->call.WaitForFences(vk->handle, 1, &image->presented, VK_TRUE,
                                               patience_ns) == VK_SUCCESS;
    }
    if (is_proven)
        return GREBE_OK;
    gb_lock(&device->submit_lock);
    grebe_result result =
        GB_VK_WINDOW(vk, native, QueueWaitIdle, vk->queues[GREBE_QUEUE_MAIN].handle);
    gb_unlock(&device->submit_lock);
    return result;
}

static gb_vk_image *acquired_image(const gb_vk_swapchain *swapchain) {
    return &swapchain->images->items[swapchain->index];
}

grebe_result gb_backend_swapchain_acquire(grebe_device *device, gb_swapchain *swapchain) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    VkResult result = native->call.AcquireNextImageKHR(vk->handle, native->current, patience_ns,
                                                       native->acquired[swapchain->turn],
                                                       VK_NULL_HANDLE, &native->index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) /* the present says so again */
        swapchain->image = &acquired_image(native)->texture->shared;
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        return gb_vk_check_window(vk, native, result, "vkAcquireNextImageKHR");
    swapchain->fit = GB_FIT_NONE;
    return GREBE_OK;
}

gb_vk_frame_step gb_vk_frame_begin(gb_swapchain *swapchain) {
    const gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    return (gb_vk_frame_step){
        {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL, native->acquired[swapchain->turn], 0,
         GB_VK_FRAME_STAGES},
        {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, acquired_image(native)->begin}};
}

gb_vk_frame_step gb_vk_frame_end(gb_swapchain *swapchain) {
    const gb_vk_image *image = acquired_image(gb_vk_swapchain_of(swapchain));
    return (gb_vk_frame_step){{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL, image->drawn, 0,
                               VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT},
                              {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, image->end}};
}

static grebe_result recycle_fence(gb_vk_device *vk, const gb_vk_swapchain *swapchain,
                                  gb_vk_image *image) {
    if (!image->is_fence_pending)
        return GREBE_OK;
    GB_TRY(GB_VK_WINDOW(vk, swapchain, WaitForFences, vk->handle, 1, &image->presented, VK_TRUE,
                        UINT64_MAX));
    image->is_fence_pending = false;
    return GB_VK_WINDOW(vk, swapchain, ResetFences, vk->handle, 1, &image->presented);
}

/* Images that were suboptimal from the start would be so again, unless the size has changed. */
static gb_fit fit_after(VkResult presented, gb_vk_images *images) {
    images->were_optimal |= presented == VK_SUCCESS;
    if (presented == VK_SUBOPTIMAL_KHR && !images->were_optimal)
        return GB_FIT_DOUBTED;
    return presented == VK_SUCCESS ? GB_FIT_GOOD : GB_FIT_NONE;
}

grebe_result gb_backend_present(grebe_device *device, gb_swapchain *swapchain) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    gb_vk_image *image = acquired_image(native);
    swapchain->fit = GB_FIT_NONE; /* an image that fails to be presented is lost to these images */
    GB_TRY(recycle_fence(vk, native, image));
    VkSwapchainPresentFenceInfoEXT fence = {VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT,
                                            NULL, 1, &image->presented};
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .pNext = image->presented ? &fence : NULL,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &image->drawn,
        .swapchainCount = 1,
        .pSwapchains = &native->current,
        .pImageIndices = &native->index,
    };
    VkResult result = native->call.QueuePresentKHR(vk->queues[GREBE_QUEUE_MAIN].handle, &info);
    bool is_stale = result == VK_ERROR_OUT_OF_DATE_KHR;
    bool was_queued = result >= VK_SUCCESS || is_stale || result == VK_ERROR_SURFACE_LOST_KHR;
    image->is_fence_pending = image->presented && was_queued;
    swapchain->fit = fit_after(result, native->images);
    return is_stale ? GREBE_OK : gb_vk_check_window(vk, native, result, "vkQueuePresentKHR");
}
