/* An X server of the test's own, with no window manager, and what its screen shows. */
#ifndef TESTS_WINDOW_SERVER_H
#define TESTS_WINDOW_SERVER_H

#include <X11/Xlib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    SCREEN_SIZE = 320
};

/* Starts Xvfb once, points DISPLAY at it and returns a connection to it. Skips the running test if
 * Xvfb is not installed. */
Display *start_server(void);
void stop_server(void);

/* A window that is one colour, but for a marker in its bottom right corner. */
typedef struct picture {
    uint32_t width, height;
    uint32_t color, marker; /* 0xRRGGBB */
} picture;

/* Whether the window has the picture's size, and the screen comes to show all of it there. */
bool screen_shows(Window window, picture expected);

#endif
