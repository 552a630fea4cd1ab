/* Building a swapchain's images for one size, and retiring the old ones. */
#include <stdlib.h>

#include "gpu/vulkan/swapchain.h"

enum {
    MAILBOX_IMAGES = 3 /* one shown, one waiting and one being drawn */
};

grebe_result gb_vk_binary_semaphore_create(gb_vk_device *vk, VkSemaphore *semaphore) {
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return GB_VK_CREATE(vk, Semaphore, &info, semaphore);
}

static uint32_t image_count(const gb_vk_swapchain *swapchain) {
    const VkSurfaceCapabilitiesKHR *surface = &swapchain->capabilities;
    uint32_t count = GB_MAX(swapchain->shared.desc.frames_in_flight + 1, surface->minImageCount);
    if (swapchain->mode == VK_PRESENT_MODE_MAILBOX_KHR)
        count = GB_MAX(count, MAILBOX_IMAGES);
    return surface->maxImageCount ? GB_MIN(count, surface->maxImageCount) : count;
}

static VkSwapchainCreateInfoKHR swapchain_info(const gb_vk_swapchain *swapchain, gb_size size) {
    const VkSurfaceCapabilitiesKHR *surface = &swapchain->capabilities;
    const grebe_swapchain_desc *desc = &swapchain->shared.desc;
    return (VkSwapchainCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = swapchain->surface,
        .minImageCount = image_count(swapchain),
        .imageFormat = gb_vk_format(desc->format),
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = {size.width, size.height},
        .imageArrayLayers = 1,
        .imageUsage =
            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | (desc->target_only ? 0U : GB_VK_COPY_USAGE),
        /* The lowest bits are no transform, and opaque. */
        .preTransform = 1U << gb_lowest_bit(surface->supportedTransforms),
        .compositeAlpha = 1U << gb_lowest_bit(surface->supportedCompositeAlpha),
        .presentMode = swapchain->mode,
        .clipped = desc->target_only, /* a copy must also see what other windows cover */
        .oldSwapchain = swapchain->current,
    };
}

static void change_layout(const gb_vk_functions *call, VkCommandBuffer commands, VkImage image,
                          bool begins) {
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = GB_VK_FRAME_STAGES,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = GB_VK_FRAME_STAGES,
        .dstAccessMask = begins ? VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT : 0,
        .oldLayout = begins ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_GENERAL,
        .newLayout = begins ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    call->CmdPipelineBarrier2(commands,
                              &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                  .imageMemoryBarrierCount = 1,
                                                  .pImageMemoryBarriers = &barrier});
}

void gb_backend_ready_frame(grebe_commands *commands, const gb_texture *image) {
    const gb_vk_commands *list = gb_vk_commands_of(commands);
    change_layout(list->call, list->handle, gb_vk_image_of(image), true);
}

void gb_vk_finish_frame(grebe_commands *commands, const gb_texture *image) {
    const gb_vk_commands *list = gb_vk_commands_of(commands);
    change_layout(list->call, list->handle, gb_vk_image_of(image), false);
}

static grebe_result record_transition(gb_vk_device *vk, VkCommandPool pool, VkImage image,
                                      bool begins, VkCommandBuffer *commands) {
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                          pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    GB_TRY(GB_VK(vk, AllocateCommandBuffers, &buffer, commands));
    /* An image can be acquired again while the GPU is still drawing its last frame. */
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                      VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    GB_TRY(GB_VK_CALL(&vk->instance, BeginCommandBuffer, *commands, &begin));
    change_layout(&vk->instance.call, *commands, image, begins);
    return GB_VK_CALL(&vk->instance, EndCommandBuffer, *commands);
}

static gb_vk_texture *wrap(gb_swapchain *swapchain, VkImage image, gb_size size) {
    gb_vk_texture *texture = calloc(1, sizeof *texture + sizeof texture->targets[0]);
    if (!texture)
        return NULL;
    gb_object_init(&texture->shared.object, GB_KIND_TEXTURE, swapchain->desc.name);
    texture->shared.desc = (grebe_texture_desc){.shape = GREBE_SHAPE_2D,
                                                .format = swapchain->desc.format,
                                                .width = size.width,
                                                .height = size.height,
                                                .depth = 1,
                                                .mip_count = 1,
                                                .sample_count = 1,
                                                .usage = GREBE_USAGE_TARGET,
                                                .name = swapchain->desc.name};
    texture->shared.swapchain = swapchain;
    texture->image = image;
    texture->target_count = 1;
    return texture;
}

static grebe_result image_init(gb_vk_device *vk, gb_vk_swapchain *swapchain, gb_vk_image *image,
                               VkImage handle, gb_size size) {
    image->texture = wrap(&swapchain->shared, handle, size);
    if (!image->texture)
        return GB_OUT_OF_MEMORY(&vk->shared.log);
    gb_vk_name(vk, VK_OBJECT_TYPE_IMAGE, (uint64_t)handle, swapchain->shared.desc.name);
    GB_TRY(record_transition(vk, swapchain->images->pool, handle, true, &image->begin));
    GB_TRY(record_transition(vk, swapchain->images->pool, handle, false, &image->end));
    GB_TRY(gb_vk_binary_semaphore_create(vk, &image->drawn));
    if (!vk->has_present_fences)
        return GREBE_OK;
    VkFenceCreateInfo info = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    GB_TRY(GB_VK_WINDOW(vk, swapchain, CreateFence, vk->handle, &info, NULL, &fence));
    image->presented = fence;
    return GREBE_OK;
}

static grebe_result images_init(gb_vk_device *vk, gb_vk_swapchain *swapchain, gb_size size) {
    gb_vk_images *images = swapchain->images;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                    vk->queues[GREBE_QUEUE_MAIN].family};
    GB_TRY(GB_VK_CREATE(vk, CommandPool, &pool, &images->pool));
    uint32_t count = 0;
    GB_TRY(GB_VK_WINDOW(vk, swapchain, GetSwapchainImagesKHR, vk->handle, images->handle, &count,
                        NULL));
    images->items = calloc(count, sizeof *images->items);
    images->handles = calloc(count, sizeof *images->handles);
    if (!images->items || !images->handles)
        return GB_OUT_OF_MEMORY(&vk->shared.log);
    GB_TRY(GB_VK_WINDOW(vk, swapchain, GetSwapchainImagesKHR, vk->handle, images->handle, &count,
                        images->handles));
    images->count = count;
    for (uint32_t i = 0; i < count; i++)
        GB_TRY(image_init(vk, swapchain, &images->items[i], images->handles[i], size));
    return GREBE_OK;
}

grebe_result gb_backend_swapchain_build(grebe_device *device, gb_swapchain *swapchain,
                                        gb_size size) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    VkSwapchainCreateInfoKHR info = swapchain_info(native, size);
    gb_vk_images *images = calloc(1, sizeof *images);
    if (!images)
        return GB_OUT_OF_MEMORY(&device->log);
    VkResult created = native->call.CreateSwapchainKHR(vk->handle, &info, NULL, &images->handle);
    native->current = VK_NULL_HANDLE; /* the old one is retired even if that failed */
    if (!device->windows.open_users[swapchain->place])
        gb_vk_images_destroy(vk, native, &native->images);
    if (created != VK_SUCCESS) {
        free(images);
        if (created == VK_ERROR_OUT_OF_DATE_KHR) /* the window has changed again */
            return GREBE_OK;
        return gb_vk_check_window(vk, native, created, "vkCreateSwapchainKHR");
    }
    images->older = native->images;
    native->images = images;
    native->current = images->handle;
    GB_TRY(images_init(vk, native, size));
    swapchain->fit = GB_FIT_GOOD;
    return GREBE_OK;
}

void gb_vk_images_destroy(gb_vk_device *vk, const gb_vk_swapchain *swapchain,
                          gb_vk_images **chain) {
    while (*chain) {
        gb_vk_images *images = *chain;
        *chain = images->older;
        GB_VK_DESTROY(vk, CommandPool, images->pool);
        for (uint32_t i = 0; i < images->count; i++) {
            gb_vk_image *image = &images->items[i];
            if (image->texture)
                GB_VK_DESTROY(vk, ImageView, atomic_load(&image->texture->targets[0]));
            free(image->texture);
            GB_VK_DESTROY(vk, Semaphore, image->drawn);
            swapchain->call.DestroyFence(vk->handle, image->presented, NULL);
        }
        swapchain->call.DestroySwapchainKHR(vk->handle, images->handle, NULL);
        free(images->items);
        free(images->handles);
        free(images);
    }
}
