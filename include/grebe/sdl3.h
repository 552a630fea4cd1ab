/* Swapchains for SDL3 windows. Only a program that includes this needs SDL3. The window needs no
 * Vulkan flag. Call these on SDL's main thread. */
#ifndef GREBE_SDL3_H
#define GREBE_SDL3_H

#include <SDL3/SDL.h>

#include "window.h"

static inline void SDLCALL grebe_sdl3_release_view(void *user, void *view) {
    (void)user;
    SDL_Metal_DestroyView(view);
}

/* Returns the native handles of a window, which last as long as it does. For a null window or an
 * unknown video driver it returns zeros, which grebe_swapchain_create refuses. */
static inline grebe_window grebe_sdl3_window(SDL_Window *window) {
    SDL_PropertiesID from = window ? SDL_GetWindowProperties(window) : 0;
    const char *driver = window ? SDL_GetCurrentVideoDriver() : "";
    grebe_window native = {GREBE_WINDOW_NONE, NULL, 0};
    if (!strcmp(driver, "x11")) {
        native.system = GREBE_WINDOW_XLIB;
        native.display = SDL_GetPointerProperty(from, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
        native.handle =
            (uintptr_t)SDL_GetNumberProperty(from, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    } else if (!strcmp(driver, "wayland")) {
        native.system = GREBE_WINDOW_WAYLAND;
        native.display =
            SDL_GetPointerProperty(from, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
        native.handle =
            (uintptr_t)SDL_GetPointerProperty(from, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL);
    } else if (!strcmp(driver, "windows")) {
        native.system = GREBE_WINDOW_WIN32;
        native.display = SDL_GetPointerProperty(from, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL);
        native.handle =
            (uintptr_t)SDL_GetPointerProperty(from, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
    } else if (!strcmp(driver, "cocoa") || !strcmp(driver, "uikit")) {
        if (!SDL_HasProperty(from, "grebe.view"))
            SDL_SetPointerPropertyWithCleanup(from, "grebe.view", SDL_Metal_CreateView(window),
                                              grebe_sdl3_release_view, NULL);
        native.system = GREBE_WINDOW_METAL;
        native.handle =
            (uintptr_t)SDL_Metal_GetLayer(SDL_GetPointerProperty(from, "grebe.view", NULL));
    } else if (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")) {
        native.system = GREBE_WINDOW_HEADLESS;
    }
    return native;
}

/* grebe_acquire at the window's size. */
static inline grebe_result grebe_sdl3_acquire(grebe_device *device, grebe_swapchain swapchain,
                                              SDL_Window *window, grebe_frame *frame) {
    int width = 0;
    int height = 0;
    if (!(SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)))
        SDL_GetWindowSizeInPixels(window, &width, &height);
    return grebe_acquire(device, swapchain, (uint32_t)width, (uint32_t)height, frame);
}

#endif
