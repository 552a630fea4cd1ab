#version 460
#extension GL_GOOGLE_include_directive : require
#include "mesh.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;

void main() {
    Vertex corner = vertex_scene.vertices.at[gl_VertexIndex];
    gl_Position = vertex_scene.projection * vec4(corner.position, 1);
    position = corner.position;
    normal = corner.normal;
    uv = vec2(corner.u, corner.v);
}
