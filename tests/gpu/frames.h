/* What tests of swapchains share. */
#ifndef TESTS_GPU_FRAMES_H
#define TESTS_GPU_FRAMES_H

#include "gpu/fixture.h"

#include <grebe/window.h>

/* Colours as 0xRRGGBB, which is also a BGRA8 texel without its alpha. */
enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    ANY_COLOR = 0xffffff
};

static inline grebe_color_target cleared_to(grebe_texture texture, uint32_t color) {
    return (grebe_color_target){
        texture,
        .clear = {(color >> 16) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0, 1}};
}

/* Opens a list that clears a frame. */
static inline grebe_commands *begin_clearing(grebe_texture texture, uint32_t color) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_pass(commands, &(grebe_pass_desc){{cleared_to(texture, color)}});
    grebe_end_pass(commands);
    return commands;
}

static inline grebe_result present(grebe_swapchain swapchain, grebe_commands *commands) {
    return grebe_present(device, swapchain, &(grebe_submit_desc){&commands, 1}, NULL);
}

static inline grebe_swapchain headless_swapchain(grebe_swapchain_desc desc) {
    grebe_swapchain swapchain;
    desc.window.system = GREBE_WINDOW_HEADLESS;
    assert_ok(grebe_swapchain_create(device, &desc, &swapchain));
    return swapchain;
}

/* Acquires a frame, which must have the size that was asked for. */
static inline grebe_frame acquire(grebe_swapchain swapchain, uint32_t width, uint32_t height) {
    grebe_frame frame;
    assert_ok(grebe_acquire(device, swapchain, width, height, &frame));
    assert_false(frame.hidden);
    assert_int_equal(frame.width, width);
    assert_int_equal(frame.height, height);
    return frame;
}

/* Returns the colour of a BGRA8 frame's bottom right pixel. */
static inline uint32_t last_pixel(grebe_frame frame) {
    uint32_t pixel = 0;
    read_texels((grebe_region){frame.texture, .x = frame.width - 1, .y = frame.height - 1}, &pixel,
                sizeof pixel);
    return pixel & ANY_COLOR;
}

#endif
