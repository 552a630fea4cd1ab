#version 460
#extension GL_EXT_buffer_reference : require

// Pulls positions by vertex index, and moves each instance by one step.
layout(buffer_reference) readonly buffer Points { vec2 at[]; };
layout(buffer_reference) readonly buffer Shape {
    Points points;
    vec2 step;
    float depth;
    float tilt;
};
layout(push_constant) uniform Root { Shape shape; };

layout(location = 0) out vec2 uv;

void main() {
    vec2 position = shape.points.at[gl_VertexIndex] + shape.step * gl_InstanceIndex;
    gl_Position = vec4(position, shape.depth + shape.tilt * position.x, 1);
    gl_PointSize = 1;
    uv = position * vec2(0.5, -0.5) + 0.5;
}
