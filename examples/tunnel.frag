#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

layout(buffer_reference) readonly buffer Tunnel {
    float aspect;
    float seconds;
    uint view;
    uint sampler_index;
};
layout(push_constant) uniform Root { Tunnel tunnel; };

layout(location = 0) in vec2 point;
layout(location = 0) out vec4 color;

void main() {
    vec2 round_point = point * vec2(tunnel.aspect, 1);
    float radius = length(round_point);
    vec2 uv = vec2(abs(atan(round_point.y, round_point.x)) / radians(45.0), 1.5 / radius + tunnel.seconds);
    vec3 wall = texture(grebe_sampler2D(tunnel.view, tunnel.sampler_index), uv).rgb;
    color = vec4(wall * min(radius * radius, 1), 1);
}
