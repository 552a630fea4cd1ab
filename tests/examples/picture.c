#include "examples/picture.h"

#include <png.h>

enum {
    BLOCK = 10,
    TOLERANCE = 8,
    ODD_BLOCKS_IN_1000 = 4
};

const char *examples_folder;

const char *picture_path(void) {
    static char path[256];
    (void)snprintf(path, sizeof path, "%s/picture.png", scratch_folder());
    return path;
}

char *run_example(const char *name, const char *arguments) {
    char errors_path[256];
    (void)snprintf(errors_path, sizeof errors_path, "%s/errors", scratch_folder());
    (void)remove(picture_path());
    char *output = NULL;
    int status = run_shell(&output, "'%s/%s' --out %s %s 2>%s", examples_folder, name,
                           picture_path(), arguments, errors_path);
    char *errors = read_whole_file(errors_path, NULL);
    assert_string_equal(errors, "");
    assert_int_equal(status, 0);
    free(errors);
    return output;
}

rgb_picture read_picture(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        fail_msg("%s: %s", path, image.message);
    image.format = PNG_FORMAT_RGB;
    rgb_picture read = {image.width, image.height, calloc(1, PNG_IMAGE_SIZE(image))};
    assert_true(png_image_finish_read(&image, NULL, read.pixels, 0, NULL));
    return read;
}

static bool block_differs(rgb_picture a, rgb_picture b, uint32_t left, uint32_t top) {
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (uint32_t y = top; y < top + BLOCK; y++)
            for (uint32_t at = y * a.width + left, end = at + BLOCK; at < end; at++)
                sum += a.pixels[at][channel] - b.pixels[at][channel];
        if (abs(sum) > TOLERANCE * BLOCK * BLOCK)
            return true;
    }
    return false;
}

static bool shows_timings(const char *name, uint32_t left, uint32_t top) {
    return strcmp(name, "viewer") == 0 && left >= 110 && left < 210 && top >= 30 && top < 90;
}

bool looks_like(const char *path, const char *name) {
    char reference_path[256];
    (void)snprintf(reference_path, sizeof reference_path, "docs/images/%s.png", name);
    rgb_picture drawn = read_picture(path);
    rgb_picture reference = read_picture(reference_path);
    assert_true(drawn.width == reference.width && drawn.height == reference.height);
    uint32_t blocks = 0;
    uint32_t odd = 0;
    for (uint32_t top = 0; top + BLOCK <= drawn.height; top += BLOCK)
        for (uint32_t left = 0; left + BLOCK <= drawn.width; left += BLOCK, blocks++)
            odd += !shows_timings(name, left, top) && block_differs(drawn, reference, left, top);
    print_message("%u of %u blocks differ from %s\n", odd, blocks, reference_path);
    free(drawn.pixels);
    free(reference.pixels);
    return odd * 1000 <= blocks * ODD_BLOCKS_IN_1000;
}
