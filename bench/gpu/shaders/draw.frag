#version 460
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) flat in float mesh;
layout(location = 0) out vec4 target;

void main() {
    vec4 texel = textureLod(grebe_sampler2D(fragment_args.view, fragment_args.sampler_index), vec2(0), 0);
    target = fragment_args.tint + vec4(texel.r, mesh, 0, 0);
}
