#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

layout(buffer_reference) buffer Colors { vec4 at[]; };
layout(buffer_reference, buffer_reference_align = 8) readonly buffer Blur {
    Colors result;
    uint view;
    int size;
};
layout(push_constant) uniform Root { Blur args; };

const int RADIUS = 3;
const float WEIGHTS[] = {0.015625, 0.09375, 0.234375, 0.3125, 0.234375, 0.09375, 0.015625};

layout(local_size_x = 8, local_size_y = 8) in;
void main() {
    uint view = args.view;
    int size = args.size;
    ivec2 center = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = vec4(0);
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            ivec2 at = clamp(center + ivec2(x, y), ivec2(0), ivec2(size - 1));
            vec4 texel = texelFetch(GREBE_TEXTURE(texture2D, view), at, 0);
            sum += texel * (WEIGHTS[x + RADIUS] * WEIGHTS[y + RADIUS]);
        }
    }
    args.result.at[center.y * size + center.x] = sum;
}
