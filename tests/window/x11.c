/* Real windows under Xvfb, from SDL3, GLFW and Xlib, checked by capturing the screen. */
#include <grebe/glfw.h>
#include <grebe/sdl3.h>

#include "gpu/frames.h"
#include "window/server.h"

/* Including this after grebe/glfw.h shows that their declarations agree. */
#define GLFW_EXPOSE_NATIVE_WAYLAND
#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_NATIVE_INCLUDE_NONE
typedef XID RRCrtc, RROutput;
#include <GLFW/glfw3native.h>

enum {
    RESIZES = 50,
    FIRST_SIZE = 64
};

/* A window, and the means to drive it as a program would. */
typedef struct toolkit {
    void *window;
    grebe_window native;
    void (*resize)(void *window, int width, int height);
    grebe_result (*acquire)(grebe_swapchain swapchain, void *window, grebe_frame *frame);
} toolkit;

static grebe_swapchain swapchain_for(grebe_window window, grebe_present_mode mode) {
    grebe_swapchain_desc desc = {window, GREBE_FORMAT_BGRA8_UNORM, mode};
    grebe_swapchain swapchain;
    assert_ok(grebe_swapchain_create(device, &desc, &swapchain));
    return swapchain;
}

/* Presents a frame of one colour with a marker, and returns what the window should then show. */
static picture show(grebe_swapchain swapchain, grebe_frame frame, uint32_t color) {
    picture drawn = {frame.width, frame.height, color & ANY_COLOR, ~color & ANY_COLOR};
    grebe_region corner = {frame.texture, .x = frame.width - 1, .y = frame.height - 1};
    grebe_commands *commands = begin_clearing(frame.texture, drawn.color);
    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_COPY);
    grebe_copy_to_texture(commands, &corner, GREBE_ARGS(commands, uint32_t, drawn.marker), 0);
    assert_ok(present(swapchain, commands));
    return drawn;
}

static void draw_resize_and_capture(const toolkit *kit, grebe_swapchain swapchain) {
    uint64_t seed = 11;
    for (int i = 0; i < RESIZES; i++) {
        uint32_t width = 2 * random_below(&seed, SCREEN_SIZE / 2 - 1) + 1 + i % 2; /* never twice */
        uint32_t height = 1 + random_below(&seed, SCREEN_SIZE - 1);
        kit->resize(kit->window, (int)width, (int)height);
        picture drawn = {0};
        for (int repeat = 0; repeat < 1 + i % 4; repeat++) {
            grebe_frame frame;
            assert_ok(kit->acquire(swapchain, kit->window, &frame));
            assert_true(frame.width == width && frame.height == height);
            assert_int_equal(frame.resized, repeat == 0);
            drawn = show(swapchain, frame, (uint32_t)random_next(&seed));
        }
        if (i % 3) /* the others are resized with frames in flight */
            assert_true(screen_shows(kit->native.handle, drawn));
    }
}

static void resize_sdl3(void *window, int width, int height) {
    assert_true(SDL_SetWindowSize(window, width, height));
    assert_true(SDL_SyncWindow(window));
    SDL_PumpEvents();
}

static grebe_result acquire_sdl3(grebe_swapchain swapchain, void *window, grebe_frame *frame) {
    return grebe_sdl3_acquire(device, swapchain, window, frame);
}

static void an_sdl3_window_is_drawn_resized_hidden_and_closed(void **state) {
    (void)state;
    start_server();
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("SDL3", FIRST_SIZE, FIRST_SIZE, SDL_WINDOW_RESIZABLE);
    assert_true(SDL_SetWindowPosition(window, 0, 0));
    toolkit kit = {window, grebe_sdl3_window(window), resize_sdl3, acquire_sdl3};
    assert_int_equal(kit.native.system, GREBE_WINDOW_XLIB);
    grebe_swapchain swapchain = swapchain_for(kit.native, GREBE_PRESENT_VSYNC);
    draw_resize_and_capture(&kit, swapchain);

    grebe_frame frame;
    assert_true(SDL_HideWindow(window));
    assert_ok(acquire_sdl3(swapchain, window, &frame));
    assert_true(frame.hidden);
    assert_true(SDL_ShowWindow(window));
    assert_ok(acquire_sdl3(swapchain, window, &frame));
    assert_true(screen_shows(kit.native.handle, show(swapchain, frame, GREEN)));

    assert_ok(acquire_sdl3(swapchain, window, &frame));
    show(swapchain, frame, RED);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    SDL_DestroyWindow(window);
    SDL_Quit();
}

static void resize_glfw(void *window, int width, int height) {
    glfwSetWindowSize(window, width, height);
    glfwPollEvents();
}

static grebe_result acquire_glfw(grebe_swapchain swapchain, void *window, grebe_frame *frame) {
    return grebe_glfw_acquire(device, swapchain, window, frame);
}

static void a_glfw_window_is_drawn_resized_and_closed(void **state) {
    (void)state;
    start_server();
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(FIRST_SIZE, FIRST_SIZE, "GLFW", NULL, NULL);
    toolkit kit = {window, grebe_glfw_window(window), resize_glfw, acquire_glfw};
    assert_int_equal(kit.native.system, GREBE_WINDOW_XLIB);
    grebe_swapchain swapchain = swapchain_for(kit.native, GREBE_PRESENT_IMMEDIATE);
    draw_resize_and_capture(&kit, swapchain);
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    glfwTerminate();
}

static grebe_window open_xlib_window(int x) {
    Display *display = start_server();
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), x, 0, FIRST_SIZE,
                                        FIRST_SIZE, 0, 0, 0);
    XMapWindow(display, window);
    XSync(display, False);
    return (grebe_window){GREBE_WINDOW_XLIB, display, window};
}

static void close_xlib_window(grebe_window window) {
    XDestroyWindow(window.display, window.handle);
    XSync(window.display, False);
}

static void windows_with_each_present_mode_show_their_own_frames(void **state) {
    (void)state;
    const uint32_t colors[] = {RED, GREEN, BLUE};
    grebe_window windows[GB_COUNT(colors)];
    grebe_swapchain swapchains[GB_COUNT(colors)];
    grebe_frame frames[GB_COUNT(colors)];
    for (size_t i = 0; i < GB_COUNT(colors); i++) {
        windows[i] = open_xlib_window((int)i * FIRST_SIZE);
        swapchains[i] = swapchain_for(windows[i], (grebe_present_mode)i);
        frames[i] = acquire(swapchains[i], FIRST_SIZE, FIRST_SIZE);
    }
    for (size_t i = 0; i < GB_COUNT(colors); i++) {
        grebe_swapchain_desc desc;
        assert_ok(grebe_query_swapchain(device, swapchains[i], &desc));
        assert_int_equal(desc.present_mode, i); /* Mesa has all three on X11 */
        assert_true(screen_shows(windows[i].handle, show(swapchains[i], frames[i], colors[i])));
        assert_ok(grebe_swapchain_destroy(device, swapchains[i]));
        close_xlib_window(windows[i]);
    }
}

static void a_window_has_one_swapchain_at_a_time(void **state) {
    (void)state;
    grebe_window window = open_xlib_window(0);
    for (uint32_t color = BLUE; color <= RED; color <<= 8) {
        grebe_swapchain swapchain = swapchain_for(window, GREBE_PRESENT_VSYNC);
        grebe_swapchain second;
        assert_refused(grebe_swapchain_create(device, &(grebe_swapchain_desc){window}, &second),
                       GREBE_ERROR_INVALID_ARGUMENT, "swapchain.window-in-use");
        grebe_frame frame = acquire(swapchain, FIRST_SIZE, FIRST_SIZE);
        assert_true(screen_shows(window.handle, show(swapchain, frame, color)));
        assert_ok(grebe_swapchain_destroy(device, swapchain));
    }
    close_xlib_window(window);
}

static void a_resize_that_the_program_has_not_heard_of_is_found(void **state) {
    (void)state;
    grebe_window window = open_xlib_window(0);
    grebe_swapchain swapchain = swapchain_for(window, GREBE_PRESENT_VSYNC);
    grebe_frame frame = acquire(swapchain, FIRST_SIZE, FIRST_SIZE);
    for (uint32_t width = 100; width < 110; width++) {
        XResizeWindow(window.display, window.handle, width, 30);
        XSync(window.display, False);
        for (int tries = 0; tries < 10 && frame.width != width; tries++) {
            show(swapchain, frame, RED);
            assert_ok(grebe_acquire(device, swapchain, FIRST_SIZE, FIRST_SIZE, &frame));
        }
        assert_true(frame.resized && frame.width == width && frame.height == 30);
    }
    assert_true(screen_shows(window.handle, show(swapchain, frame, BLUE)));
    assert_ok(grebe_swapchain_destroy(device, swapchain));
    close_xlib_window(window);
}

static void a_window_that_is_closed_early_is_reported_lost(void **state) {
    (void)state;
    grebe_window window = open_xlib_window(0);
    grebe_swapchain swapchain = swapchain_for(window, GREBE_PRESENT_VSYNC);
    grebe_frame frame = acquire(swapchain, FIRST_SIZE, FIRST_SIZE);
    assert_true(screen_shows(window.handle, show(swapchain, frame, RED)));
    close_xlib_window(window);
    grebe_result result = GREBE_OK;
    for (int tries = 0; tries < 20 && result == GREBE_OK; tries++) {
        result = grebe_acquire(device, swapchain, FIRST_SIZE, FIRST_SIZE, &frame);
        if (result == GREBE_OK && !frame.hidden)
            result = present(swapchain, begin_clearing(frame.texture, RED));
    }
    assert_refused(result, GREBE_ERROR_WINDOW_LOST, "swapchain.lost");
    assert_refused(grebe_acquire(device, swapchain, 1, 1, &frame), GREBE_ERROR_WINDOW_LOST,
                   "swapchain.lost");
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_sdl3_window_is_drawn_resized_hidden_and_closed),
        GPU_TEST(a_glfw_window_is_drawn_resized_and_closed),
        GPU_TEST(windows_with_each_present_mode_show_their_own_frames),
        GPU_TEST(a_window_has_one_swapchain_at_a_time),
        GPU_TEST(a_resize_that_the_program_has_not_heard_of_is_found),
        GPU_TEST(a_window_that_is_closed_early_is_reported_lost),
    };
    int status = RUN_GPU_TESTS(tests);
    stop_server();
    return status;
}
