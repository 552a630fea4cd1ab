#version 460
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) flat out float mesh;

void main() {
    vec4 vertex = vertex_args.vertices.at[gl_VertexIndex];
    gl_Position = vec4(vertex.xy * vertex_args.placement.zw + vertex_args.placement.xy, 0, 1);
    mesh = vertex.z;
}
