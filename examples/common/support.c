#include "common/support.h"

#include <png.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("error: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void check(grebe_result result) {
    if (result != GREBE_OK)
        exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

uint32_t upload_image(grebe_device *device, grebe_commands *commands, const void *rgba,
                      uint32_t width, uint32_t height) {
    grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_SRGB,
                               .width = width,
                               .height = height,
                               .mip_count = GREBE_ALL_MIPS};
    grebe_texture texture;
    uint32_t view = 0;
    check(grebe_texture_create(device, &desc, &texture));
    check(grebe_view_create(device, texture, NULL, &view));
    grebe_copy_to_texture(commands, &(grebe_region){texture},
                          grebe_scratch_copy(commands, rgba, (size_t)width * height * 4), 0);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_generate_mips(commands, texture);
    return view;
}

grebe_point submit(grebe_device *device, grebe_commands *commands) {
    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    grebe_point done;
    check(grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, &done));
    return done;
}

void save_picture(grebe_device *device, grebe_texture texture, const char *path) {
    grebe_texture_desc desc;
    grebe_memory pixels;
    check(grebe_query_texture(device, texture, &desc));
    check(grebe_malloc(device, (uint64_t)desc.width * desc.height * 4, GREBE_MEMORY_READBACK,
                       &pixels));
    grebe_commands *commands = grebe_begin(grebe_device_queue(device, GREBE_QUEUE_MAIN));
    grebe_copy_from_texture(commands, pixels.gpu, 0, &(grebe_region){texture});
    check(grebe_wait(device, submit(device, commands), GREBE_FOREVER));

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = desc.width,
                       .height = desc.height,
                       .format = PNG_FORMAT_BGRA};
    if (!png_image_write_to_file(&image, path, 0, pixels.cpu, 0, NULL))
        fail("cannot write %s: %s", path, image.message);
    printf("saved %s, drawn on %s\n", path, grebe_query_device(device)->adapter.name);
    check(grebe_free(device, pixels.gpu));
}
