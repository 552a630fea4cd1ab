/* The Vulkan half of a swapchain: a surface, and the images of each size that it has had. */
#ifndef GB_VULKAN_SWAPCHAIN_H
#define GB_VULKAN_SWAPCHAIN_H

#include "gpu/vulkan/objects.h"

/* They are looked up for each swapchain, so that a program with no window does not pay for it. */
/* clang-format off */
#define GB_VK_SURFACE_FUNCTIONS(X) \
    X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceSupportKHR) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfacePresentModesKHR)

#define GB_VK_SWAPCHAIN_FUNCTIONS(X) \
    X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) \
    X(QueuePresentKHR) X(QueueWaitIdle) \
    X(CreateFence) X(DestroyFence) X(ResetFences) X(WaitForFences)

typedef struct gb_vk_window_functions {
    GB_VK_SURFACE_FUNCTIONS(GB_VK_DECLARE)
    GB_VK_SWAPCHAIN_FUNCTIONS(GB_VK_DECLARE)
} gb_vk_window_functions;
/* clang-format on */

/* The stages that can touch a frame. Work in the others need not wait for the window system. */
#define GB_VK_FRAME_STAGES                                                                         \
    (VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT)

typedef struct gb_vk_image {
    gb_vk_texture *texture;
    /* Into the GENERAL layout, and out of it to be presented, for when no list does that. */
    VkCommandBuffer begin, end;
    /* Only getting the same image again shows that its present is done with the semaphore. */
    VkSemaphore drawn;
    VkFence presented; /* null without VK_EXT_swapchain_maintenance1 */
    bool is_fence_pending;
} gb_vk_image;

typedef struct gb_vk_images {
    VkSwapchainKHR handle;
    VkCommandPool pool;
    bool were_optimal;          /* the driver has presented one with no complaint */
    struct gb_vk_images *older; /* drained, but an open list may name them */
    uint32_t count;
    VkImage *handles;
    gb_vk_image *items;
} gb_vk_images;

typedef struct gb_vk_swapchain {
    gb_swapchain shared;
    gb_vk_window_functions call;
    VkSurfaceKHR surface;
    VkSurfaceCapabilitiesKHR capabilities; /* as they last were */
    VkPresentModeKHR mode;
    VkSwapchainKHR current; /* the newest images' handle, until it is retired */
    gb_vk_images *images;   /* newest first */
    uint32_t index;         /* of the acquired image */
    /* One for each turn, free again once that turn's frame has finished. */
    VkSemaphore acquired[GREBE_MAX_FRAMES_IN_FLIGHT];
} gb_vk_swapchain;

static inline gb_vk_swapchain *gb_vk_swapchain_of(gb_swapchain *swapchain) {
    return (gb_vk_swapchain *)swapchain;
}

/* gb_vk_check, for a call that may find the window gone or taken. */
grebe_result gb_vk_check_window(gb_vk_device *vk, const gb_vk_swapchain *swapchain, VkResult cause,
                                const char *function);

#define GB_VK_WINDOW(vk, swapchain, function, ...)                                                 \
    gb_vk_check_window(vk, swapchain, (swapchain)->call.function(__VA_ARGS__), "vk" #function)

/* Creates the surface, and settles the parts of the descriptor that depend on it. */
grebe_result gb_vk_surface_init(gb_vk_device *vk, gb_vk_swapchain *swapchain);

grebe_result gb_vk_binary_semaphore_create(gb_vk_device *vk, VkSemaphore *semaphore);

/* Destroys a chain of images, and leaves null in its place. */
void gb_vk_images_destroy(gb_vk_device *vk, const gb_vk_swapchain *swapchain, gb_vk_images **chain);

#endif
