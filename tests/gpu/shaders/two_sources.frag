#version 460
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"

// The second source is the first with its channels in reverse.
layout(push_constant) uniform Root { layout(offset = 8) Paint paint; };
layout(location = 0, index = 1) out vec4 second;

void main() {
    target = paint.color;
    second = paint.color.abgr;
}
