#version 460
#extension GL_KHR_shader_subgroup_basic : require

layout(location = 0) out vec4 target;

void main() {
    target = vec4(subgroupElect());
}
