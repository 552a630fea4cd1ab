#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

// Reaches its pointers and indices through copies of structs, calls and arrays.
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
struct Mesh {
    Floats vertices;
    uint count;
    uint sky;
};
struct Material {
    uint albedo;
    uint roughness;
};
layout(buffer_reference, buffer_reference_align = 4) buffer Materials { Material at[]; };
layout(buffer_reference) buffer Scene {
    Mesh mesh;
    Materials materials;
    Floats unused;
    uint material_count;
    uint either; // a 2D view, or else a 3D one
    uint is_3d;
    float sum;
};
layout(push_constant) uniform Root { Scene args; };

float shade(Material material) {
    return textureLod(grebe_sampler2D(material.albedo, 0), vec2(0), 0).x + material.roughness;
}

Mesh pass_on(Mesh mesh) {
    return mesh;
}

void main() {
    Mesh mesh = pass_on(args.mesh);
    float sum = mesh.vertices.at[mesh.count - 1];
    if (mesh.sky != 0 && mesh.sky != ~0u)
        sum += textureLod(grebe_samplerCube(mesh.sky, 0), vec3(1), 0).x;
    uint reused = args.material_count;
    for (uint i = 0; i < reused; i++)
        sum += shade(args.materials.at[i]);
    reused = args.mesh.count - 1;
    sum += texelFetch(GREBE_TEXTURE(texture2D, reused), ivec2(0), 0).x;
    if (args.is_3d != 0)
        sum += texelFetch(GREBE_TEXTURE(texture3D, args.either), ivec3(0), 0).x;
    else
        sum += texelFetch(GREBE_TEXTURE(texture2D, args.either), ivec2(0), 0).x;
    args.sum = sum;
}
