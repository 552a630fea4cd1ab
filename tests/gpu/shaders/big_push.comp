#version 460

layout(push_constant) uniform Settings { mat4 transform; } settings;
shared vec4 column;

void main() {
    column = settings.transform[0];
}
