#version 460

layout(location = 20) out vec4 far;

void main() {
    far = gl_Position = vec4(0);
}
