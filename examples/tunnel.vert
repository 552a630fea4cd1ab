#version 460

layout(location = 0) out vec2 point;

void main() {
    point = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 4 - 1;
    gl_Position = vec4(point, 0, 1);
}
