/* A frame loop that draws to an SDL3 window or, with --headless, to a texture. cube.c shows the
 * window's part written out. */
#ifndef EXAMPLES_COMMON_APP_H
#define EXAMPLES_COMMON_APP_H

#include <grebe/window.h>

#include "common/support.h"

#define APP_FORMAT GREBE_FORMAT_BGRA8_SRGB

typedef struct example_app {
    example_options options;
    grebe_device *device;
    grebe_queue *queue;
    bool expects_error; /* while it is set, messages go to standard output */

    /* The frame, between app_begin_frame and app_end_frame. */
    grebe_commands *commands;
    grebe_frame frame;
    uint32_t frame_number;
    float seconds, step; /* since the start and since the last frame; 1/60 a frame if headless */
    float aspect;
    grebe_vec2f mouse; /* in pixels */
    bool mouse_down;

    struct SDL_Window *window;
    grebe_swapchain swapchain;
    bool is_last_frame;
} example_app;

/* `app` must stay where it is until app_close. */
void app_open(example_app *app, const char *title, example_options options);
void app_close(example_app *app);

/* Returns false once the last frame has been drawn. Closing the window or an interrupt makes the
 * next frame the last. */
bool app_begin_frame(example_app *app);
void app_end_frame(example_app *app);

/* Keeps `target` at the frame's size. It starts null. */
void app_fit_target(const example_app *app, grebe_texture *target, grebe_format format,
                    uint32_t sample_count);

#endif
