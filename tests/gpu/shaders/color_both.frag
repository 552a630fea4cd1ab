#version 460
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"

layout(push_constant) uniform Root { Paint vertex_root; Paint paint; };

void main() {
    target = paint.color;
}
