/* RGBA8 textures of every shape, in which each texel holds its own x, y, z and mip. */
#ifndef TESTS_GPU_NUMBERED_H
#define TESTS_GPU_NUMBERED_H

#include "gpu/fixture.h"

enum {
    MOST_TEXELS = 8 * 8 * 12
};

static const grebe_texture_desc every_shape[] = {
    [GREBE_SHAPE_DEFAULT] = {.width = 8, .height = 4, .mip_count = 2},
    [GREBE_SHAPE_1D] = {.shape = GREBE_SHAPE_1D, .width = 8},
    [GREBE_SHAPE_2D] = {GREBE_SHAPE_2D, .width = 8, .height = 6, .mip_count = 3},
    [GREBE_SHAPE_2D_ARRAY] = {GREBE_SHAPE_2D_ARRAY, .width = 8, .height = 4, .depth = 5,
                              .mip_count = GREBE_ALL_MIPS},
    [GREBE_SHAPE_3D] = {GREBE_SHAPE_3D, .width = 4, .height = 6, .depth = 8,
                        .mip_count = GREBE_ALL_MIPS},
    [GREBE_SHAPE_CUBE] = {GREBE_SHAPE_CUBE, .width = 8, .height = 8, .mip_count = 2},
    [GREBE_SHAPE_CUBE_ARRAY] = {GREBE_SHAPE_CUBE_ARRAY, .width = 8, .height = 8, .depth = 12,
                                .mip_count = 2},
};

static inline grebe_texture_desc desc_of(grebe_texture texture) {
    grebe_texture_desc desc;
    assert_ok(grebe_query_texture(device, texture, &desc));
    return desc;
}

static inline grebe_vec3u size_of_mip(grebe_texture texture, uint32_t mip) {
    grebe_texture_desc desc = desc_of(texture);
    return (grebe_vec3u){GB_MAX(desc.width >> mip, 1), GB_MAX(desc.height >> mip, 1),
                         GB_MAX(desc.depth >> (desc.shape == GREBE_SHAPE_3D ? mip : 0), 1)};
}

static inline uint32_t number_at(grebe_vec3u size, uint32_t mip, uint32_t index) {
    return RGBA(index % size.x, index / size.x % size.y, index / size.x / size.y, mip);
}

static inline grebe_texture numbered_texture(grebe_texture_shape shape, uint32_t usage) {
    grebe_texture_desc desc = every_shape[shape];
    desc.format = GREBE_FORMAT_RGBA8_UNORM;
    desc.usage = usage;
    grebe_texture texture = texture_of(desc);
    for (uint32_t mip = 0; mip < desc_of(texture).mip_count; mip++) {
        uint32_t texels[MOST_TEXELS];
        grebe_vec3u size = size_of_mip(texture, mip);
        for (uint32_t i = 0; i < MOST_TEXELS; i++)
            texels[i] = number_at(size, mip, i);
        write_texels((grebe_region){texture, mip}, texels, sizeof texels);
    }
    return texture;
}

/* Asserts that the texels of a region, whose sizes are not 0, are `value`, and all the texture's
 * others still hold their numbers. */
static inline void assert_only_changed(grebe_region changed, uint32_t value) {
    uint32_t count = 0;
    for (uint32_t mip = 0; mip < desc_of(changed.texture).mip_count; mip++) {
        uint32_t texels[MOST_TEXELS];
        grebe_vec3u size = size_of_mip(changed.texture, mip);
        read_texels((grebe_region){changed.texture, mip}, texels, sizeof texels);
        for (uint32_t i = 0; i < size.x * size.y * size.z; i++) {
            bool is_inside = mip == changed.mip && i % size.x - changed.x < changed.width &&
                             i / size.x % size.y - changed.y < changed.height &&
                             i / size.x / size.y - changed.z < changed.depth;
            assert_int_equal(texels[i], is_inside ? value : number_at(size, mip, i));
            count += is_inside;
        }
    }
    assert_int_equal(count, changed.width * changed.height * changed.depth);
}

#endif
