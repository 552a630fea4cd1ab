#version 460
#extension GL_GOOGLE_include_directive : require
#include "color.glsl"

layout(push_constant) uniform Root { layout(offset = 8) Paint paint; };
layout(location = 1) out int signed_target;
layout(location = 3) out uint unsigned_target;

void main() {
    target = paint.color;
    signed_target = -7;
    unsigned_target = 4000000000u;
}
