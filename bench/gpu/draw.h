/* The draw workload. Each draw has its own 64 bytes of arguments, one of 256 textures and one of
 * 256 index ranges, and colours one pixel with all three, so that the picture proves every draw. */
#ifndef BENCH_GPU_DRAW_H
#define BENCH_GPU_DRAW_H

#include <grebe/layout.h>

#include "bench.h"

enum {
    DRAWS = 100000,
    TARGET_WIDTH = 512,
    TARGET_HEIGHT = 256,
    TARGET_BYTES = TARGET_WIDTH * TARGET_HEIGHT * 4,
    TEXTURES = 256, /* texture n is one texel whose red is n */
    MESHES = 256,
    MESH_INDICES = 3,
};

typedef struct Draw {
    grebe_vec4f placement, tint, spare;
    grebe_address vertices;
    uint32_t view, sampler_index;
} Draw;
GREBE_LAYOUT(Draw, placement, tint, spare, GREBE_POINTER(vertices, grebe_vec4f), view,
             sampler_index);

typedef struct draw_meshes {
    grebe_vec4f vertices[MESHES * MESH_INDICES];
    uint32_t indices[MESHES * MESH_INDICES];
} draw_meshes;

void draw_fill_meshes(draw_meshes *meshes);

static inline uint32_t draw_texture_of(uint32_t draw) {
    return draw * 37 % TEXTURES;
}

static inline uint32_t draw_mesh_of(uint32_t draw) {
    return (draw * 101 + draw / TEXTURES) % MESHES;
}

/* The arguments of a draw, as an initializer. */
#define DRAW_ARGUMENTS(draw, vertices, view)                                                       \
    {(float)((draw) % TARGET_WIDTH) * (2.0F / TARGET_WIDTH) - 1,                                   \
     1 - (float)((draw) >> 9) * (2.0F / TARGET_HEIGHT), 2.0F / TARGET_WIDTH,                       \
     -2.0F / TARGET_HEIGHT},                                                                       \
        {0, 0, (float)((draw) % 256) * (1.0F / 255), 1}, {0}, vertices, view, 0
_Static_assert(TARGET_WIDTH == 1 << 9, "a draw's row is its number shifted");

/* Checks the picture, and then spoils it for the next round. */
void draw_check_picture(void *pixels);

/* The peer "vulkan". */
void *draw_vulkan_open(const char *adapter_name);
double draw_vulkan_round(void *state);
void draw_vulkan_close(void *state);

#endif
