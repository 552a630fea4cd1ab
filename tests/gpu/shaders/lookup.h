/* The host's side of lookup.comp, which reads one point of a view of any type. */
#ifndef TESTS_GPU_SHADERS_LOOKUP_H
#define TESTS_GPU_SHADERS_LOOKUP_H

#include "gpu/fixture.h"
#include "lookup.comp.h"

/* A grebe_texture_shape is a method too, which samples a view of that shape. */
enum {
    BY_COMPARISON = GREBE_SHAPE_CUBE_ARRAY + 1, /* `at.z` is the reference */
    BY_GRADIENTS,
    FETCH_SAMPLE, /* this and the rest take whole coordinates; `at.z` is the sample */
    FETCH_FLOAT,
    FETCH_UINT,
    FETCH_SINT,
    METHOD_COUNT,
};

typedef struct Lookup {
    grebe_vec4f at, gradients;
    grebe_vec4u bits;
    float lod;
    uint32_t view, sampler_index, _pad;
} Lookup;
GREBE_LAYOUT(Lookup, at, gradients, bits, lod, view, sampler_index, _pad);

static inline grebe_vec4u look_up_bits(unsigned method, Lookup lookup) {
    static grebe_pipeline pipelines[METHOD_COUNT];
    if (!pipelines[method].generation)
        pipelines[method] = compute_pipeline((grebe_shader){
            CODE(lookup_comp), .root = GREBE_LAYOUT_OF(Lookup),
            .constants = &(grebe_constant){.id = 0, .value = method}, .constant_count = 1});
    grebe_memory memory = memory_with(&lookup, sizeof lookup);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, pipelines[method]);
    grebe_dispatch(commands, memory.gpu, 1, 1, 1);
    run(commands);
    return ((Lookup *)memory.cpu)->bits;
}

static inline grebe_vec4f look_up(unsigned method, Lookup lookup) {
    grebe_vec4u bits = look_up_bits(method, lookup);
    grebe_vec4f color;
    memcpy(&color, &bits, sizeof color);
    return color;
}

#endif
