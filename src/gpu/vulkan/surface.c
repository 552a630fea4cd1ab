/* Surfaces for each window system, and what they offer. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu/vulkan/swapchain.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <vulkan/vulkan_win32.h>
#endif

/* All that Vulkan's header needs from Xlib's, which need not be installed. */
typedef struct opaque_display Display;
typedef unsigned long Window, VisualID;

#include <vulkan/vulkan_metal.h>
#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xlib.h>

static const struct {
    const char *extension, *creator;
} systems[] = {
    [GREBE_WINDOW_HEADLESS] = {"VK_EXT_headless_surface", "vkCreateHeadlessSurfaceEXT"},
    [GREBE_WINDOW_XLIB] = {"VK_KHR_xlib_surface", "vkCreateXlibSurfaceKHR"},
    [GREBE_WINDOW_WAYLAND] = {"VK_KHR_wayland_surface", "vkCreateWaylandSurfaceKHR"},
    [GREBE_WINDOW_WIN32] = {"VK_KHR_win32_surface", "vkCreateWin32SurfaceKHR"},
    [GREBE_WINDOW_METAL] = {"VK_EXT_metal_surface", "vkCreateMetalSurfaceEXT"},
};

void gb_vk_pick_surfaces(gb_vk_instance *instance, gb_vk_names *picked,
                         const gb_vk_extensions *offered) {
    if (!gb_vk_pick(picked, offered, VK_KHR_SURFACE_EXTENSION_NAME))
        return;
    for (uint32_t system = GREBE_WINDOW_HEADLESS; system < GB_COUNT(systems); system++)
        if (gb_vk_pick(picked, offered, systems[system].extension))
            instance->window_systems |= 1U << system;
    instance->has_surface_maintenance =
        instance->window_systems &&
        gb_vk_pick(picked, offered, VK_KHR_GET_SURFACE_CAPABILITIES_2_EXTENSION_NAME) &&
        gb_vk_pick(picked, offered, VK_EXT_SURFACE_MAINTENANCE_1_EXTENSION_NAME);
}

#define REFUSE(id, format, ...)                                                                    \
    GB_FAIL(&vk->shared.log, GREBE_ERROR_UNSUPPORTED, id, "swapchain '%s': " format,               \
            swapchain->shared.desc.name, __VA_ARGS__)

grebe_result gb_vk_check_window(gb_vk_device *vk, const gb_vk_swapchain *swapchain, VkResult cause,
                                const char *function) {
    if (cause == VK_ERROR_SURFACE_LOST_KHR)
        return GB_WINDOW_LOST(&vk->shared, &swapchain->shared);
    if (cause == VK_ERROR_NATIVE_WINDOW_IN_USE_KHR)
        return REFUSE("swapchain.window-in-use", "%s",
                      "its window has another swapchain, or belongs to another graphics API");
    return gb_vk_check(&vk->shared.log, cause, function);
}

static VkResult create_surface(VkInstance instance, PFN_vkVoidFunction creator, grebe_window window,
                               VkSurfaceKHR *surface) {
#define CREATE(System, TYPE, suffix, ...)                                                          \
    ((PFN_vkCreate##System##Surface##suffix)creator)(                                              \
        instance,                                                                                  \
        &(Vk##System##SurfaceCreateInfo##suffix){                                                  \
            VK_STRUCTURE_TYPE_##TYPE##_SURFACE_CREATE_INFO_##suffix, NULL, __VA_ARGS__},           \
        NULL, surface)
    switch (window.system) {
    case GREBE_WINDOW_HEADLESS:
        return CREATE(Headless, HEADLESS, EXT, .flags = 0);
    case GREBE_WINDOW_XLIB:
        return CREATE(Xlib, XLIB, KHR, .dpy = window.display, .window = (Window)window.handle);
    case GREBE_WINDOW_WAYLAND:
        return CREATE(Wayland, WAYLAND, KHR, .display = window.display,
                      .surface = (struct wl_surface *)window.handle);
    case GREBE_WINDOW_METAL:
        return CREATE(Metal, METAL, EXT, .pLayer = (const CAMetalLayer *)window.handle);
#ifdef _WIN32
    case GREBE_WINDOW_WIN32:
        return CREATE(Win32, WIN32, KHR, .hwnd = (HWND)window.handle,
                      .hinstance = window.display ? window.display : GetModuleHandleW(NULL));
#endif
    default:
        return VK_ERROR_EXTENSION_NOT_PRESENT;
    }
}

static grebe_result open_surface(gb_vk_device *vk, gb_vk_swapchain *swapchain) {
    grebe_window window = swapchain->shared.desc.window;
    const char *creator = systems[window.system].creator;
    if (!(vk->instance.window_systems >> window.system & 1))
        return REFUSE("swapchain.window-system", "its window needs %s, which the driver lacks",
                      systems[window.system].extension);
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    VkInstance instance = vk->instance.handle;
    VkResult result = create_surface(
        instance, vk->instance.call.GetInstanceProcAddr(instance, creator), window, &surface);
    GB_TRY(gb_vk_check_window(vk, swapchain, result, creator));
    swapchain->surface = surface;

    VkBool32 can_present = VK_FALSE;
    GB_TRY(GB_VK_WINDOW(vk, swapchain, GetPhysicalDeviceSurfaceSupportKHR, vk->adapter,
                        vk->queues[GREBE_QUEUE_MAIN].family, surface, &can_present));
    if (!can_present)
        return REFUSE("swapchain.adapter", "%s cannot draw to its window; choose another adapter",
                      vk->shared.info.adapter.name);
    return GREBE_OK;
}

static bool is_offered(grebe_format format, const VkSurfaceFormatKHR *offered, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (offered[i].format == gb_vk_format(format) &&
            offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
            return true;
    return false;
}

static grebe_result check_format(gb_vk_device *vk, const gb_vk_swapchain *swapchain) {
    VkSurfaceFormatKHR offered[512];
    uint32_t count = GB_COUNT(offered);
    GB_TRY(GB_VK_WINDOW(vk, swapchain, GetPhysicalDeviceSurfaceFormatsKHR, vk->adapter,
                        swapchain->surface, &count, offered));
    grebe_format wanted = swapchain->shared.desc.format;
    if (is_offered(wanted, offered, count))
        return GREBE_OK;
    char names[512] = "";
    for (grebe_format format = GREBE_FORMAT_NONE + 1; format < GREBE_FORMAT_COUNT; format++) {
        size_t used = strlen(names);
        if (is_offered(format, offered, count))
            (void)snprintf(names + used, sizeof names - used, " %s", gb_formats[format].name);
    }
    return REFUSE("swapchain.format", "its window lacks %s; it has:%s", gb_formats[wanted].name,
                  names);
}

static grebe_result choose_mode(gb_vk_device *vk, gb_vk_swapchain *swapchain) {
    static const VkPresentModeKHR modes[] = {
        [GREBE_PRESENT_VSYNC] = VK_PRESENT_MODE_FIFO_KHR, /* which every surface has */
        [GREBE_PRESENT_MAILBOX] = VK_PRESENT_MODE_MAILBOX_KHR,
        [GREBE_PRESENT_IMMEDIATE] = VK_PRESENT_MODE_IMMEDIATE_KHR,
    };
    VkPresentModeKHR offered[32];
    uint32_t count = GB_COUNT(offered);
    GB_TRY(GB_VK_WINDOW(vk, swapchain, GetPhysicalDeviceSurfacePresentModesKHR, vk->adapter,
                        swapchain->surface, &count, offered));
    grebe_present_mode best = GREBE_PRESENT_VSYNC;
    for (grebe_present_mode mode = best; mode <= swapchain->shared.desc.present_mode; mode++)
        for (uint32_t i = 0; i < count; i++)
            if (offered[i] == modes[mode])
                best = mode;
    swapchain->shared.desc.present_mode = best;
    swapchain->mode = modes[best];
    return GREBE_OK;
}

static grebe_result query_capabilities(gb_vk_device *vk, gb_vk_swapchain *swapchain) {
    return GB_VK_WINDOW(vk, swapchain, GetPhysicalDeviceSurfaceCapabilitiesKHR, vk->adapter,
                        swapchain->surface, &swapchain->capabilities);
}

grebe_result gb_vk_surface_init(gb_vk_device *vk, gb_vk_swapchain *swapchain) {
    GB_TRY(open_surface(vk, swapchain));
    GB_TRY(query_capabilities(vk, swapchain));
    if (!gb_has_all(swapchain->capabilities.supportedUsageFlags, GB_VK_COPY_USAGE))
        swapchain->shared.desc.target_only = true;
    GB_TRY(check_format(vk, swapchain));
    return choose_mode(vk, swapchain);
}

static uint32_t clamp(uint32_t value, uint32_t least, uint32_t most) {
    return GB_MIN(GB_MAX(value, least), most);
}

grebe_result gb_backend_swapchain_size(grebe_device *device, gb_swapchain *swapchain,
                                       gb_size *size) {
    gb_vk_swapchain *native = gb_vk_swapchain_of(swapchain);
    GB_TRY(query_capabilities(gb_vk_device_of(device), native));
    const VkSurfaceCapabilitiesKHR *surface = &native->capabilities;
    if (surface->currentExtent.width != UINT32_MAX)
        *size = (gb_size){surface->currentExtent.width, surface->currentExtent.height};
    else
        *size = (gb_size){
            clamp(size->width, surface->minImageExtent.width, surface->maxImageExtent.width),
            clamp(size->height, surface->minImageExtent.height, surface->maxImageExtent.height)};
    uint32_t limit = device->info.limits.texture_size;
    if (size->width > limit || size->height > limit)
        return GB_FAIL(&device->log, GREBE_ERROR_LIMIT, "swapchain.too-large",
                       "swapchain '%s': its window is %ux%u, and this device allows at most %ux%u",
                       swapchain->desc.name, size->width, size->height, limit, limit);
    return GREBE_OK;
}
