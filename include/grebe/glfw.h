/* Swapchains for GLFW windows, from version 3.4. Only a program that includes this needs GLFW. Make
 * the window with the hint GLFW_CLIENT_API at GLFW_NO_API. Call these on GLFW's main thread. */
#ifndef GREBE_GLFW_H
#define GREBE_GLFW_H

#ifndef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_NONE
#endif
#include <GLFW/glfw3.h>

#include "window.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These agree with glfw3native.h, which would need the headers of every window system. They are
 * weak because GLFW may be built without X11 or without Wayland. */
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-redundant-declaration) */
#if defined(_WIN32)
struct HWND__ *glfwGetWin32Window(GLFWwindow *window);
#elif !defined(__APPLE__)
__attribute__((weak)) struct _XDisplay *glfwGetX11Display(void);
__attribute__((weak)) unsigned long glfwGetX11Window(GLFWwindow *window);
__attribute__((weak)) struct wl_display *glfwGetWaylandDisplay(void);
__attribute__((weak)) struct wl_surface *glfwGetWaylandWindow(GLFWwindow *window);
#endif
/* NOLINTEND(bugprone-reserved-identifier,readability-redundant-declaration) */

/* Returns the native handles of a window, which last as long as it does. For a null window, and on
 * macOS, where GLFW gives no CAMetalLayer, it returns zeros, which grebe_swapchain_create refuses.
 */
static inline grebe_window grebe_glfw_window(GLFWwindow *window) {
    grebe_window native = {GREBE_WINDOW_NONE, NULL, 0};
    switch (window ? glfwGetPlatform() : 0) {
#if defined(_WIN32)
    case GLFW_PLATFORM_WIN32:
        native.system = GREBE_WINDOW_WIN32;
        native.handle = (uintptr_t)glfwGetWin32Window(window);
        break;
#elif !defined(__APPLE__)
    case GLFW_PLATFORM_X11:
        native.system = GREBE_WINDOW_XLIB;
        native.display = glfwGetX11Display();
        native.handle = glfwGetX11Window(window);
        break;
    case GLFW_PLATFORM_WAYLAND:
        native.system = GREBE_WINDOW_WAYLAND;
        native.display = glfwGetWaylandDisplay();
        native.handle = (uintptr_t)glfwGetWaylandWindow(window);
        break;
#endif
    case GLFW_PLATFORM_NULL:
        native.system = GREBE_WINDOW_HEADLESS;
        break;
    default:
        break;
    }
    return native;
}

/* grebe_acquire at the window's size. */
static inline grebe_result grebe_glfw_acquire(grebe_device *device, grebe_swapchain swapchain,
                                              GLFWwindow *window, grebe_frame *frame) {
    int width = 0;
    int height = 0;
    if (!glfwGetWindowAttrib(window, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window, &width, &height);
    return grebe_acquire(device, swapchain, (uint32_t)width, (uint32_t)height, frame);
}

#ifdef __cplusplus
}
#endif

#endif
