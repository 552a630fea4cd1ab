/* The host's side of sample.comp, which samples one point of a 2D view. */
#ifndef TESTS_GPU_SHADERS_SAMPLE_H
#define TESTS_GPU_SHADERS_SAMPLE_H

#include "gpu/fixture.h"
#include "sample.comp.h"

typedef struct Probe {
    grebe_vec2f uv;
    float lod;
    uint32_t view, sampler_index;
    uint32_t color;
} Probe;
GREBE_LAYOUT(Probe, uv, lod, view, sampler_index, color);

/* Returns where the colour will be. */
static inline const uint32_t *record_sample(grebe_commands *commands, Probe probe) {
    grebe_pipeline pipeline =
        compute_pipeline((grebe_shader){CODE(sample_comp), .root = GREBE_LAYOUT_OF(Probe)});
    grebe_memory memory = memory_with(&probe, sizeof probe);
    grebe_set_pipeline(commands, pipeline);
    grebe_dispatch(commands, memory.gpu, 1, 1, 1);
    assert_ok(grebe_pipeline_destroy(device, pipeline));
    return &((Probe *)memory.cpu)->color;
}

static inline uint32_t sample(Probe probe) {
    grebe_commands *commands = grebe_begin(queue);
    const uint32_t *color = record_sample(commands, probe);
    run(commands);
    return *color;
}

#endif
