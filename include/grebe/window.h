/* Showing pictures in windows. Grebe opens none itself and links no window library: a swapchain is
 * made from native handles, which grebe/sdl3.h and grebe/glfw.h get from those libraries.
 *
 * The rules at the top of grebe/gpu.h hold here too, but a swapchain belongs to one thread at a
 * time. */
#ifndef GREBE_WINDOW_H
#define GREBE_WINDOW_H

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grebe_swapchain {
    uint32_t slot, generation;
} grebe_swapchain;

#define GREBE_MAX_SWAPCHAINS 32 /* of one device */
#define GREBE_MAX_FRAMES_IN_FLIGHT 3

/* The comments say what a grebe_window's `display` and `handle` are. */
typedef enum grebe_window_system {
    GREBE_WINDOW_NONE,
    GREBE_WINDOW_HEADLESS, /* neither: frames go nowhere */
    GREBE_WINDOW_XLIB,     /* Display *, Window */
    GREBE_WINDOW_WAYLAND,  /* struct wl_display *, struct wl_surface * */
    GREBE_WINDOW_WIN32,    /* HINSTANCE or null for the program's own, HWND */
    GREBE_WINDOW_METAL,    /* nothing, CAMetalLayer * */
} grebe_window_system;

typedef struct grebe_window {
    grebe_window_system system;
    void *display;
    uintptr_t handle;
} grebe_window;

/* Where a window lacks a mode, it gets the nearest one before it. */
typedef enum grebe_present_mode {
    GREBE_PRESENT_VSYNC,     /* every frame is shown, one for each refresh */
    GREBE_PRESENT_MAILBOX,   /* each refresh shows the newest frame, and drawing does not wait */
    GREBE_PRESENT_IMMEDIATE, /* frames are shown at once, and may tear */
} grebe_present_mode;

typedef struct grebe_swapchain_desc {
    grebe_window window; /* required; it must outlive the swapchain */
    /* BGRA8_SRGB, which encodes the linear colours that shaders write. With BGRA8_UNORM, and the
     * other formats that some windows have, shaders write sRGB themselves. */
    grebe_format format;
    grebe_present_mode present_mode;
    uint32_t frames_in_flight; /* how many the CPU may begin before the GPU finishes one; 2 */
    bool target_only;          /* frames are not copied to or from, which is faster on some GPUs */
    const char *name;          /* for messages and frame debuggers */
} grebe_swapchain_desc;

/* Fails if the device lacks the `swapchains` capability or cannot draw to this window, or if the
 * window lacks the format or has a swapchain already. */
GREBE_API grebe_result grebe_swapchain_create(grebe_device *device,
                                              const grebe_swapchain_desc *desc,
                                              grebe_swapchain *swapchain);

/* Waits for the swapchain's frames and lets go of the window, which may then be closed. But if a
 * list that has used a frame is still open, the window is held until every list that is then open
 * or in flight has finished. */
GREBE_API grebe_result grebe_swapchain_destroy(grebe_device *device, grebe_swapchain swapchain);

/* Gives a swapchain's descriptor with the defaults filled in, the present mode that it got, and
 * `target_only` set if the window allows no copies. The name lives as long as it does. */
GREBE_API grebe_result grebe_query_swapchain(grebe_device *device, grebe_swapchain swapchain,
                                             grebe_swapchain_desc *desc);

typedef struct grebe_frame {
    /* A target with undefined contents, for lists of the main queue. It belongs to the swapchain,
     * and is stale after the next present or acquire. */
    grebe_texture texture;
    uint32_t width, height;
    /* Below `frames_in_flight`. The GPU has finished the last frame that had this index. */
    uint32_t index;
    bool resized; /* it is the first frame, or its size differs from the last one's */
    bool hidden;  /* the window is minimised or takes no frames for now; all else is zero */
} grebe_frame;

/* Waits until another frame may be in flight, and gives it. `width` and `height` are the window's
 * size in pixels, or 0 while it is minimised; where the window system knows better, its size wins.
 * A frame that was not presented is dropped. GREBE_ERROR_WINDOW_LOST means that the window is gone,
 * and all that is left is to destroy the swapchain. */
GREBE_API grebe_result grebe_acquire(grebe_device *device, grebe_swapchain swapchain,
                                     uint32_t width, uint32_t height, grebe_frame *frame);

/* Submits `work` to the main queue as grebe_submit does, then shows the acquired frame. `work` and
 * `done` may be null. If the submit fails, nothing is shown. A list that has used the frame cannot
 * be submitted later than this. */
GREBE_API grebe_result grebe_present(grebe_device *device, grebe_swapchain swapchain,
                                     const grebe_submit_desc *work, grebe_point *done);

#ifdef __cplusplus
}
#endif

#endif
