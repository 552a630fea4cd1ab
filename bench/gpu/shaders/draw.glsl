#include "grebe/heap.glsl"

layout(buffer_reference) readonly buffer Vertices { vec4 at[]; };
layout(buffer_reference) readonly buffer Draw {
    vec4 placement;
    vec4 tint;
    vec4 spare;
    Vertices vertices;
    uint view;
    uint sampler_index;
};
layout(push_constant) uniform Root {
    Draw vertex_args;
    Draw fragment_args;
};
