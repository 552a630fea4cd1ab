#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

// Reads one point of a view, in the way that lookup.h numbers `method`.
layout(constant_id = 0) const uint method = 0;

layout(buffer_reference) buffer Lookup {
    vec4 at;
    vec4 gradients;
    uvec4 bits;
    float lod;
    uint view;
    uint sampler_index;
    uint _pad;
};
layout(push_constant) uniform Root { Lookup args; };

vec4 look_up(vec4 at, float lod, uint view, uint index) {
    switch (method) {
    case 1: return textureLod(grebe_sampler1D(view, index), at.x, lod);
    case 2: return textureLod(grebe_sampler2D(view, index), at.xy, lod);
    case 3: return textureLod(grebe_sampler2DArray(view, index), at.xyz, lod);
    case 4: return textureLod(grebe_sampler3D(view, index), at.xyz, lod);
    case 5: return textureLod(grebe_samplerCube(view, index), at.xyz, lod);
    case 6: return textureLod(grebe_samplerCubeArray(view, index), at, lod);
    case 7: return vec4(textureLod(grebe_sampler2DShadow(view, index), at.xyz, lod));
    case 8: return textureGrad(grebe_sampler2D(view, index), at.xy, args.gradients.xy, args.gradients.zw);
    case 9: return texelFetch(GREBE_TEXTURE(texture2DMS, view), ivec2(at), int(at.z));
    default: return texelFetch(GREBE_TEXTURE(texture2D, view), ivec2(at), int(lod));
    }
}

void main() {
    if (method == 11)
        args.bits = texelFetch(GREBE_TEXTURE(utexture2D, args.view), ivec2(args.at), int(args.lod));
    else if (method == 12)
        args.bits = texelFetch(GREBE_TEXTURE(itexture2D, args.view), ivec2(args.at), int(args.lod));
    else
        args.bits = floatBitsToUint(look_up(args.at, args.lod, args.view, args.sampler_index));
}
