#version 460
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"

layout(push_constant) uniform Root { layout(offset = 8) Paint paint; };

void main() {
    target = paint.color;
}
