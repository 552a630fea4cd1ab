/* What the examples need that is not about the GPU: options, errors and saving a picture. */
#ifndef EXAMPLES_COMMON_SUPPORT_H
#define EXAMPLES_COMMON_SUPPORT_H

#include <grebe/gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct example_options {
    bool headless;
    uint32_t frames; /* to draw before exiting; 0 means until the window is closed */
    uint32_t width, height;
    const char *out;  /* where to save the last frame; null if nowhere */
    const char *file; /* the example's input, if it takes one */
} example_options;

/* Exits on --help or a mistake. `file_help` describes the input, or is null if there is none. */
example_options parse_options(int argc, char **argv, const char *file_help);

__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

/* Exits if a call failed. Grebe has printed why. */
void check(grebe_result result);

/* Returns zeroed memory, or exits. */
void *allocate(size_t count, size_t size);

/* Records the upload of sRGB pixels into a new texture with mips, and returns its view. */
uint32_t upload_image(grebe_device *device, grebe_commands *commands, const void *rgba,
                      uint32_t width, uint32_t height);

/* Submits a list to the main queue. */
grebe_point submit(grebe_device *device, grebe_commands *commands);

/* Saves a BGRA8 texture as a PNG, once all that was submitted has run. */
void save_picture(grebe_device *device, grebe_texture texture, const char *path);

#ifdef __cplusplus
}
#endif

#endif
