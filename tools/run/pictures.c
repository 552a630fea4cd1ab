/* Textures from and to PNG files. */
#include <png.h>

#include "run/run.h"

static bool upload(job *work, png_image *image, const char *path, grebe_texture texture) {
    grebe_memory staging;
    image->format = PNG_FORMAT_RGBA;
    if (grebe_malloc(work->device, (uint64_t)image->width * image->height * 4,
                     GREBE_MEMORY_READBACK, &staging) != GREBE_OK)
        return false;
    if (!png_image_finish_read(image, NULL, staging.cpu, 0, NULL))
        return REFUSE("cannot read '%s' as a PNG: %s", path, image->message);
    grebe_copy_to_texture(work->commands, &(grebe_region){texture}, staging.gpu, 0);
    return true;
}

bool create_picture(job *work, const char *path, uint32_t usage, grebe_texture *texture) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = work->size[0], .height = work->size[1]};
    if (path && !png_image_begin_read_from_file(&image, path))
        return REFUSE("cannot read '%s' as a PNG: %s", path, image.message);
    grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_UNORM,
                               .width = image.width,
                               .height = image.height,
                               .usage = usage | GREBE_USAGE_TARGET};
    bool done = grebe_texture_create(work->device, &desc, texture) == GREBE_OK &&
                (!path || upload(work, &image, path, *texture));
    png_image_free(&image);
    if (done && !path && usage != GREBE_USAGE_TARGET) {
        grebe_begin_pass(work->commands, &(grebe_pass_desc){.colors = {{*texture}}});
        grebe_end_pass(work->commands);
    }
    return done;
}

static png_image describe(const job *work, grebe_texture texture) {
    grebe_texture_desc desc;
    grebe_query_texture(work->device, texture, &desc);
    return (png_image){.version = PNG_IMAGE_VERSION,
                       .width = desc.width,
                       .height = desc.height,
                       .format = PNG_FORMAT_RGBA};
}

bool read_picture(job *work, grebe_texture texture, uint8_t **texels) {
    png_image image = describe(work, texture);
    grebe_memory memory;
    if (grebe_malloc(work->device, (uint64_t)image.width * image.height * 4, GREBE_MEMORY_READBACK,
                     &memory) != GREBE_OK)
        return false;
    grebe_copy_from_texture(work->commands, memory.gpu, 0, &(grebe_region){texture});
    *texels = memory.cpu;
    return true;
}

bool save_picture(job *work, grebe_texture texture, const uint8_t *texels, const char *path) {
    png_image image = describe(work, texture);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = pool_allocate(work->memory, size, 1);
    if (!png_image_write_to_memory(&image, bytes, &size, 0, texels, 0, NULL))
        return REFUSE("cannot write '%s': %s", path, image.message);
    return write_file(work->memory, path, bytes, size) == EXIT_DONE;
}
