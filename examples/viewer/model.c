#include "model.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "common/camera.h"

enum {
    FEWEST_INDICES = 3 * 192
};

/* Returns the height of its lowest point. */
static float fit_in_unit_sphere(const mesh *source) {
    grebe_vec3f low = source->vertices[0].position;
    grebe_vec3f high = low;
    for (size_t i = 0; i < source->vertex_count; i++) {
        grebe_vec3f at = source->vertices[i].position;
        low = (grebe_vec3f){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (grebe_vec3f){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
    }
    grebe_vec3f middle = scale(add(low, high), 0.5F);
    float radius = 0;
    for (size_t i = 0; i < source->vertex_count; i++) {
        grebe_vec3f offset = subtract(source->vertices[i].position, middle);
        if (!isfinite(dot(offset, offset)))
            fail("the model has a position that is not finite");
        radius = fmaxf(radius, sqrtf(dot(offset, offset)));
    }
    if (radius == 0)
        fail("the model has no size");
    for (size_t i = 0; i < source->vertex_count; i++)
        source->vertices[i].position =
            scale(subtract(source->vertices[i].position, middle), 1 / radius);
    return (low.y - middle.y) / radius;
}

/* Makes a level with about a third of the triangles, right after `finer` in the indices. */
static Level simplify(const mesh *source, Level finer, unsigned options) {
    const float *positions = &source->vertices[0].position.x;
    uint32_t first = finer.first_index + finer.index_count;
    float error = 0;
    size_t count = meshopt_simplify(source->indices + first, source->indices + finer.first_index,
                                    finer.index_count, positions, source->vertex_count,
                                    sizeof(Vertex), finer.index_count / 3, 0.2F,
                                    options | meshopt_SimplifyErrorAbsolute, &error);
    return (Level){first, (uint32_t)count, finer.deviation + error};
}

/* Each level is at most half as long as the one before, so all fit in three times the first. */
static void add_levels(mesh *source, Model *model) {
    uint32_t *all = allocate(source->index_count * 3, sizeof *all);
    memcpy(all, source->indices, source->index_count * sizeof *all);
    free(source->indices);
    source->indices = all;
    for (Level level = {0, (uint32_t)source->index_count};;) {
        model->levels[model->level_count++] = level;
        source->index_count = level.first_index + level.index_count;
        if (model->level_count == sizeof model->levels / sizeof level ||
            level.index_count < FEWEST_INDICES)
            return;
        Level next = simplify(source, level, 0);
        if (next.index_count > level.index_count / 2) /* hard edges and seams are in the way */
            next = simplify(source, level, meshopt_SimplifyPermissive | meshopt_SimplifyPrune);
        if (next.index_count == 0 || next.index_count > level.index_count / 2)
            return;
        level = next;
    }
}

static grebe_address to_device_memory(grebe_device *device, grebe_commands *commands,
                                      const void *bytes, size_t size) {
    grebe_memory memory;
    check(grebe_malloc(device, size, GREBE_MEMORY_DEVICE, &memory));
    grebe_copy(commands, memory.gpu, grebe_scratch_copy(commands, bytes, size), size);
    return memory.gpu;
}

gpu_model model_upload(grebe_device *device, grebe_commands *commands, mesh source) {
    Model model = {.lowest = fit_in_unit_sphere(&source)};
    add_levels(&source, &model);
    model.vertices =
        to_device_memory(device, commands, source.vertices, source.vertex_count * sizeof(Vertex));
    model.materials = to_device_memory(device, commands, source.materials,
                                       source.material_count * sizeof(Material));
    gpu_model uploaded = {
        to_device_memory(device, commands, &model, sizeof model),
        {to_device_memory(device, commands, source.indices, source.index_count * sizeof(uint32_t)),
         (uint32_t)source.index_count}};
    free(source.vertices);
    free(source.indices);
    free(source.materials);
    return uploaded;
}
