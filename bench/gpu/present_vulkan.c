/* Hand-written Vulkan's side of the present benchmark. It never rebuilds its swapchain. */
#include <stdlib.h>

#include "present.h"
#include "vulkan_peer.h"

enum {
    TURNS = 2,
    MAX_IMAGES = 8
};

/* clang-format off */
#define SURFACE_FUNCTIONS(X) \
    X(CreateHeadlessSurfaceEXT) X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR)

#define SWAPCHAIN_FUNCTIONS(X) \
    X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) \
    X(QueuePresentKHR) X(CreateSemaphore) X(DestroySemaphore) X(CreateFence) X(DestroyFence) \
    X(WaitForFences) X(ResetFences)
/* clang-format on */

typedef struct turn {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence done;
} turn;

struct present_peer {
    peer vk;
    SURFACE_FUNCTIONS(PEER_DECLARE)
    SWAPCHAIN_FUNCTIONS(PEER_DECLARE)
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    uint32_t image_count, frame_count;
    VkImage images[MAX_IMAGES];
    VkImageView views[MAX_IMAGES];
    VkSemaphore drawn[MAX_IMAGES];
    turn turns[TURNS];
    peer_buffer pixel;
};

static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
static const VkSemaphoreCreateInfo binary = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};

static void open_swapchain(present_peer *side) {
    const peer *vk = &side->vk;
    VkHeadlessSurfaceCreateInfoEXT surface = {VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    PEER_CALL(side, CreateHeadlessSurfaceEXT, vk->instance, &surface, NULL, &side->surface);
    VkSurfaceCapabilitiesKHR offered;
    PEER_CALL(side, GetPhysicalDeviceSurfaceCapabilitiesKHR, vk->adapter, side->surface, &offered);
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = side->surface,
        .minImageCount = offered.minImageCount > TURNS ? offered.minImageCount : TURNS + 1,
        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
        .imageExtent = {PRESENT_SIZE, PRESENT_SIZE},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .preTransform = offered.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    PEER_CALL(side, CreateSwapchainKHR, vk->device, &info, NULL, &side->swapchain);
    side->image_count = MAX_IMAGES;
    PEER_CALL(side, GetSwapchainImagesKHR, vk->device, side->swapchain, &side->image_count,
              side->images);
    for (uint32_t i = 0; i < side->image_count; i++) {
        VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                      .image = side->images[i],
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                      .format = info.imageFormat,
                                      .subresourceRange = whole};
        PEER_CREATE(vk, ImageView, &view, &side->views[i]);
        PEER_CALL(side, CreateSemaphore, vk->device, &binary, NULL, &side->drawn[i]);
    }
}

present_peer *present_peer_open(const char *adapter_name) {
    present_peer *side = bench_allocate(1, sizeof *side);
    peer *vk = &side->vk;
    peer_open_presenting(vk, adapter_name);
#define LOAD_FROM_INSTANCE(name)                                                                   \
    side->name = (PFN_vk##name)vk->GetInstanceProcAddr(vk->instance, "vk" #name);
#define LOAD_FROM_DEVICE(name)                                                                     \
    side->name = (PFN_vk##name)vk->GetDeviceProcAddr(vk->device, "vk" #name);
    SURFACE_FUNCTIONS(LOAD_FROM_INSTANCE)
    SWAPCHAIN_FUNCTIONS(LOAD_FROM_DEVICE)
    open_swapchain(side);
    for (turn *next = side->turns; next < side->turns + TURNS; next++) {
        VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL,
                                   VK_FENCE_CREATE_SIGNALED_BIT};
        PEER_CALL(side, CreateFence, vk->device, &fence, NULL, &next->done);
        PEER_CALL(side, CreateSemaphore, vk->device, &binary, NULL, &next->acquired);
        peer_commands_create(vk, &next->pool, &next->commands);
    }
    side->pixel = peer_buffer_create(vk, sizeof(uint32_t), true);
    return side;
}

void present_peer_close(present_peer *side) {
    peer *vk = &side->vk;
    PEER_CALL(vk, QueueWaitIdle, vk->queue);
    for (const turn *next = side->turns; next < side->turns + TURNS; next++) {
        side->DestroyFence(vk->device, next->done, NULL);
        side->DestroySemaphore(vk->device, next->acquired, NULL);
        PEER_DESTROY(vk, CommandPool, next->pool);
    }
    for (uint32_t i = 0; i < side->image_count; i++) {
        PEER_DESTROY(vk, ImageView, side->views[i]);
        side->DestroySemaphore(vk->device, side->drawn[i], NULL);
    }
    side->DestroySwapchainKHR(vk->device, side->swapchain, NULL);
    side->DestroySurfaceKHR(vk->instance, side->surface, NULL);
    peer_buffer_destroy(vk, side->pixel);
    peer_close(vk);
    free(side);
}

static void change_layout(const peer *vk, VkCommandBuffer commands, VkImage image,
                          VkImageLayout from, VkImageLayout to) {
    const VkPipelineStageFlags2 stages =
        VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_2_COPY_BIT;
    VkImageMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .srcStageMask = stages,
                                     .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .dstStageMask = stages,
                                     .dstAccessMask =
                                         VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .image = image,
                                     .subresourceRange = whole};
    vk->CmdPipelineBarrier2(commands,
                            &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                .imageMemoryBarrierCount = 1,
                                                .pImageMemoryBarriers = &barrier});
}

static void record(const present_peer *side, const turn *now, uint32_t index, uint8_t blue,
                   bool reads_back) {
    const peer *vk = &side->vk;
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    VkImage image = side->images[index];
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                      VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = side->views[index],
                                       .imageLayout = general,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .clearValue.color.float32[2] = (float)blue / 255};
    VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {PRESENT_SIZE, PRESENT_SIZE},
                            .layerCount = 1,
                            .colorAttachmentCount = 1,
                            .pColorAttachments = &color};
    PEER_CALL(vk, ResetCommandPool, vk->device, now->pool, 0);
    PEER_CALL(vk, BeginCommandBuffer, now->commands, &begin);
    change_layout(vk, now->commands, image, VK_IMAGE_LAYOUT_UNDEFINED, general);
    vk->CmdBeginRendering(now->commands, &pass);
    vk->CmdEndRendering(now->commands);
    if (reads_back) {
        VkBufferImageCopy texel = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {1, 1, 1}};
        change_layout(vk, now->commands, image, general, general);
        vk->CmdCopyImageToBuffer(now->commands, image, general, side->pixel.handle, 1, &texel);
    }
    change_layout(vk, now->commands, image, general, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    PEER_CALL(vk, EndCommandBuffer, now->commands);
}

void present_peer_frame(void *state, uint8_t blue, uint32_t *pixel) {
    present_peer *side = state;
    const peer *vk = &side->vk;
    const turn *now = &side->turns[side->frame_count++ % TURNS];
    uint32_t index = 0;
    PEER_CALL(side, WaitForFences, vk->device, 1, &now->done, VK_TRUE, UINT64_MAX);
    PEER_CALL(side, ResetFences, vk->device, 1, &now->done);
    PEER_CALL(side, AcquireNextImageKHR, vk->device, side->swapchain, UINT64_MAX, now->acquired,
              VK_NULL_HANDLE, &index);
    record(side, now, index, blue, pixel != NULL);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = 1,
                           .pWaitSemaphores = &now->acquired,
                           .pWaitDstStageMask = &stage,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &now->commands,
                           .signalSemaphoreCount = 1,
                           .pSignalSemaphores = &side->drawn[index]};
    PEER_CALL(vk, QueueSubmit, vk->queue, 1, &submit, now->done);
    VkPresentInfoKHR present = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &side->drawn[index],
                                .swapchainCount = 1,
                                .pSwapchains = &side->swapchain,
                                .pImageIndices = &index};
    PEER_CALL(side, QueuePresentKHR, vk->queue, &present);
    if (pixel) {
        peer_begin(vk);
        peer_run(vk);
        *pixel = *(uint32_t *)side->pixel.cpu;
    }
}
