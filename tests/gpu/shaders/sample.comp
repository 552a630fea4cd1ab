#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

layout(buffer_reference) buffer Probe {
    vec2 uv;
    float lod;
    uint view;
    uint sampler_index;
    uint color;
};
layout(push_constant) uniform Root { Probe probe; };

void main() {
    vec4 color = textureLod(grebe_sampler2D(probe.view, probe.sampler_index), probe.uv, probe.lod);
    probe.color = packUnorm4x8(color);
}
