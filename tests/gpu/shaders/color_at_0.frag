#version 460
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"

// The root at byte 0, where Slang puts it.
layout(push_constant) uniform Root { Paint paint; };

void main() {
    target = paint.color;
}
