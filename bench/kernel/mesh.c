/* A lit mesh: rolling ground that fills the target, seen from above. */
#include <math.h>
#include <stdlib.h>

#include "kernel.h"
#include "mesh.frag.h"
#include "mesh.vert.h"
#include "mesh.wgsl.h"

enum {
    SIDE = 65, /* in vertices */
    LIGHTS = 8,
};

static grebe_address make_vertices(grebe_device *device) {
    Vertex *vertices = bench_allocate(SIDE * SIDE, sizeof *vertices);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float u = (float)column / (SIDE - 1);
            float v = (float)row / (SIDE - 1);
            float height = 0.1f * (sinf(9 * u) + sinf(7 * v));
            vertices[row * SIDE + column] =
                (Vertex){{2 * u - 1, 2 * v - 1, height},
                         u,
                         {-0.45f * cosf(9 * u), -0.35f * cosf(7 * v), 1},
                         v};
        }
    }
    grebe_address address = kernel_upload(device, vertices, SIDE * SIDE * sizeof *vertices);
    free(vertices);
    return address;
}

static grebe_indices make_indices(grebe_device *device) {
    static const uint32_t corners[] = {0, 1, SIDE, SIDE, 1, SIDE + 1};
    uint32_t count = (SIDE - 1) * (SIDE - 1) * 6;
    uint32_t *indices = bench_allocate(count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i / 6 + i / 6 / (SIDE - 1) + corners[i % 6];
    grebe_indices made = {kernel_upload(device, indices, count * sizeof *indices), count};
    free(indices);
    return made;
}

static grebe_address make_lights(grebe_device *device) {
    Light lights[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        float angle = (float)i * 0.785f;
        lights[i] = (Light){{cosf(angle), sinf(angle), 0.8f}, 2, {3, 2, angle}, i % 2 ? 0.5f : 0};
    }
    return kernel_upload(device, lights, sizeof lights);
}

static grebe_pipeline make_pipeline(grebe_device *device, grebe_shader vertex,
                                    grebe_shader fragment) {
    grebe_graphics_desc desc = {vertex, fragment, .colors = {{GREBE_FORMAT_RGBA32_FLOAT}}};
    grebe_pipeline pipeline;
    BENCH_CHECK(!grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

void bench_kernel_mesh(const char *row) {
    grebe_device *device = ours_open();
    uint32_t size = 384 * kernel_scale(device);
    Scene scene = {.projection = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -0.3f}, {0, 0, 0.5f, 1}}},
                   .eye = {0, 0, 3},
                   .fog = 0.05f,
                   .vertices = make_vertices(device),
                   .lights = make_lights(device),
                   .light_count = LIGHTS,
                   .view = kernel_noise_texture(device, 64),
                   .exposure = 1.2f};
    kernel work = {
        .device = device,
        .ours = make_pipeline(device, KERNEL_CODE(mesh_wgsl), KERNEL_CODE(mesh_wgsl)),
        .theirs = make_pipeline(device, KERNEL_CODE(mesh_vert), KERNEL_CODE(mesh_frag)),
        .result = ours_malloc(device, 4 * sizeof(float) * size * size, GREBE_MEMORY_DEVICE),
        .tolerance = 1.0f / 255,
        .root = kernel_upload(device, &scene, sizeof scene),
        .indices = make_indices(device),
    };
    grebe_texture_desc target = {.format = GREBE_FORMAT_RGBA32_FLOAT,
                                 .width = size,
                                 .height = size,
                                 .usage = GREBE_USAGE_TARGET};
    BENCH_CHECK(!grebe_texture_create(device, &target, &work.target));
    kernel_compare(row, &work);
}
