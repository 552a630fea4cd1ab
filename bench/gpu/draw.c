/* draw: the workload, and Grebe's way of recording it. */
#include "draw.h"

#include "draw.frag.h"
#include "draw.vert.h"
#include "ours.h"

enum {
    ROUNDS = 21
};

void draw_fill_meshes(draw_meshes *meshes) {
    const grebe_vec2f corners[MESH_INDICES] = {{0, 0}, {1.4F, 0}, {0, 1.4F}};
    for (uint32_t i = 0; i < MESHES * MESH_INDICES; i++) {
        uint32_t mesh = i / MESH_INDICES;
        grebe_vec2f corner = corners[i % MESH_INDICES];
        meshes->vertices[i] = (grebe_vec4f){corner.x, corner.y, (float)mesh / 255};
        meshes->indices[i] = i;
    }
}

void draw_check_picture(void *pixels) {
    const uint8_t *pixel = pixels;
    for (uint32_t i = 0; i < DRAWS; i++, pixel += 4)
        BENCH_CHECK(pixel[0] == draw_texture_of(i) && pixel[1] == draw_mesh_of(i) &&
                    pixel[2] == i % 256);
    memset(pixels, 0, TARGET_BYTES);
}

typedef struct our_side {
    grebe_device *device;
    grebe_pipeline pipeline;
    grebe_texture target;
    grebe_memory meshes, pixels;
    uint32_t first_view;
} our_side;

static void create_textures(our_side *side) {
    const grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_UNORM, .width = 1, .height = 1};
    grebe_commands *commands = ours_begin(side->device);
    for (uint32_t i = 0; i < TEXTURES; i++) {
        grebe_region region = {0};
        uint32_t view = 0;
        BENCH_CHECK(!grebe_texture_create(side->device, &desc, &region.texture));
        BENCH_CHECK(!grebe_view_create(side->device, region.texture, NULL, &view));
        if (i == 0)
            side->first_view = view;
        BENCH_CHECK(view == side->first_view + i);
        grebe_copy_to_texture(commands, &region, grebe_scratch_copy(commands, &i, sizeof i), 0);
    }
    ours_run(side->device, commands);
}

static our_side open_our_side(void) {
    our_side side = {ours_open()};
    grebe_graphics_desc pipeline = {
        .vertex = {draw_vert, sizeof draw_vert, .root = GREBE_LAYOUT_OF(Draw)},
        .fragment = {draw_frag, sizeof draw_frag, .root = GREBE_LAYOUT_OF(Draw)},
        .colors = {{GREBE_FORMAT_RGBA8_UNORM}}};
    BENCH_CHECK(!grebe_graphics_pipeline_create(side.device, &pipeline, &side.pipeline));
    grebe_texture_desc target = {.format = GREBE_FORMAT_RGBA8_UNORM,
                                 .width = TARGET_WIDTH,
                                 .height = TARGET_HEIGHT,
                                 .usage = GREBE_USAGE_TARGET};
    BENCH_CHECK(!grebe_texture_create(side.device, &target, &side.target));
    side.meshes = ours_malloc(side.device, sizeof(draw_meshes), GREBE_MEMORY_UPLOAD);
    side.pixels = ours_malloc(side.device, TARGET_BYTES, GREBE_MEMORY_READBACK);
    draw_fill_meshes(side.meshes.cpu);
    create_textures(&side);
    return side;
}

static double ours_round(void *state) {
    const our_side *side = state;
    const grebe_address vertices = side->meshes.gpu;
    const grebe_address indices = vertices + offsetof(draw_meshes, indices);
    const uint32_t first_view = side->first_view;
    grebe_commands *commands = ours_begin(side->device);
    double start = bench_thread_ns();
    grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{side->target}}});
    grebe_set_pipeline(commands, side->pipeline);
    for (uint32_t i = 0; i < DRAWS; i++) {
        grebe_address root = GREBE_ARGS(
            commands, Draw, DRAW_ARGUMENTS(i, vertices, first_view + draw_texture_of(i)));
        grebe_indices mesh = {indices + sizeof(uint32_t) * MESH_INDICES * draw_mesh_of(i),
                              MESH_INDICES};
        grebe_draw_indexed(commands, root, root, mesh, 1, 0, 0);
    }
    grebe_end_pass(commands);
    double cost = (bench_thread_ns() - start) / DRAWS;
    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_COPY);
    grebe_copy_from_texture(commands, side->pixels.gpu, 0, &(grebe_region){side->target});
    ours_run(side->device, commands);
    draw_check_picture(side->pixels.cpu);
    return cost;
}

void bench_draw(const char *row) {
    our_side ours = open_our_side();
    void *theirs = draw_vulkan_open(ours_name(ours.device));
    const bench_variant variants[] = {{"grebe", ours_round, &ours},
                                      {"vulkan", draw_vulkan_round, theirs}};
    bench_compare(row, "ns", ROUNDS, variants, BENCH_COUNT(variants));
    draw_vulkan_close(theirs);
    grebe_device_destroy(ours.device);
}
