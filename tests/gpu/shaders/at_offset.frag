#version 460

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 target;

void main() {
    target = interpolateAtOffset(uv, vec2(0.25)).xyxy;
}
