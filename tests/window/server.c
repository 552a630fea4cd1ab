#include "window/server.h"

#include <X11/Xutil.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/test.h"

static pid_t server;
static Display *display;

/* The server picks a free display, and writes its number to standard output when it is ready. */
static void become_server(int output) {
    char screen[32];
    (void)snprintf(screen, sizeof screen, "%dx%dx24", SCREEN_SIZE, SCREEN_SIZE);
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    execlp("Xvfb", "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen,
           "-extension", "GLX", NULL);
    _exit(1);
}

Display *start_server(void) {
    if (display)
        return display;
    if (run_shell(NULL, "command -v Xvfb") != 0)
        skip_without("Xvfb");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    server = fork();
    assert_true(server >= 0);
    if (server == 0)
        become_server(ends[1]);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    char name[16] = ":";
    assert_int_equal(fscanf(output, "%14s", name + 1), 1);
    (void)fclose(output);

    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); /* keeps SDL3 off the user's desktop */
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    display = XOpenDisplay(name);
    assert_non_null(display);
    return display;
}

void stop_server(void) {
    if (display)
        XCloseDisplay(display);
    if (server > 0) {
        kill(server, SIGTERM);
        waitpid(server, NULL, 0);
    }
}

static uint32_t count_wrong_pixels(int left, int top, picture expected) {
    XImage *image = XGetImage(display, DefaultRootWindow(display), left, top, expected.width,
                              expected.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    uint32_t wrong = 0;
    for (uint32_t y = 0; y < expected.height; y++) {
        for (uint32_t x = 0; x < expected.width; x++) {
            bool is_corner = x == expected.width - 1 && y == expected.height - 1;
            wrong += (XGetPixel(image, (int)x, (int)y) & 0xffffff) !=
                     (is_corner ? expected.marker : expected.color);
        }
    }
    XDestroyImage(image);
    return wrong;
}

bool screen_shows(Window window, picture expected) {
    XWindowAttributes place;
    assert_true(XGetWindowAttributes(display, window, &place));
    assert_int_equal(place.width, expected.width);
    assert_int_equal(place.height, expected.height);
    uint32_t wrong = 0;
    for (int tries = 0; tries < 2000; tries++) { /* presenting is asynchronous */
        wrong = count_wrong_pixels(place.x, place.y, expected);
        if (!wrong)
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    print_error("%u pixels of %ux%u are wrong\n", wrong, expected.width, expected.height);
    return false;
}
