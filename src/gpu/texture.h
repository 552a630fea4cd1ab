/* The part of a texture that every back end shares. */
#ifndef GB_GPU_TEXTURE_H
#define GB_GPU_TEXTURE_H

#include "gpu/device.h"
#include "gpu/format.h"

typedef struct gb_texture {
    gb_object object;
    grebe_texture_desc desc; /* with no defaults left */
    gb_span *memory;
    gb_view *views;
    gb_swapchain *swapchain; /* its owner, if it is a frame */
    bool starts_white;       /* it is one RGBA8 texel */
    /* Its place among the device's fresh textures; `fresh_link` is null once it has left them. */
    struct gb_texture *next_fresh, **fresh_link;
    uint64_t first_serial; /* of the newest list when it was created */
} gb_texture;

typedef struct gb_extent {
    uint32_t width, height, depth; /* `depth` counts slices in 3D, else layers */
} gb_extent;

static inline gb_extent gb_mip_extent(const grebe_texture_desc *desc, uint32_t mip) {
    return (gb_extent){GB_MAX(desc->width >> mip, 1), GB_MAX(desc->height >> mip, 1),
                       desc->shape == GREBE_SHAPE_3D ? GB_MAX(desc->depth >> mip, 1) : desc->depth};
}

static inline uint32_t gb_layer_count(const grebe_texture_desc *desc) {
    return desc->shape == GREBE_SHAPE_3D ? 1 : desc->depth;
}

static inline bool gb_is_cube(grebe_texture_shape shape) {
    return shape == GREBE_SHAPE_CUBE || shape == GREBE_SHAPE_CUBE_ARRAY;
}

/* Creates a texture with memory but no handle. */
grebe_result gb_texture_create_locked(grebe_device *device, const grebe_texture_desc *desc,
                                      gb_texture **texture);

void gb_texture_release_locked(grebe_device *device, gb_texture *texture);

/* Takes the device's fresh textures, records their initialization, and returns them as a chain. */
gb_texture *gb_texture_initialize_fresh(grebe_commands *commands);

/* Puts such a chain back, because its list will not run. */
void gb_texture_restore_fresh(grebe_device *device, gb_texture *chain);

#endif
