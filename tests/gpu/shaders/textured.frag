#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

// Even and odd columns sample different views.
layout(buffer_reference) readonly buffer Textured {
    uint views[2];
    uint sampler_index;
};
layout(push_constant) uniform Root { layout(offset = 8) Textured args; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 target;

void main() {
    uint view = args.views[uint(gl_FragCoord.x) % 2];
    target = textureLod(grebe_sampler2D(view, args.sampler_index), uv, 0);
}
