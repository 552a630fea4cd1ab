#version 460
#extension GL_GOOGLE_include_directive : require
#include "grebe/heap.glsl"

// Stores one texel, in the way that store.h numbers `method`.
layout(constant_id = 0) const uint method = 0;

layout(buffer_reference) readonly buffer Store {
    uvec4 bits;
    ivec3 at;
    uint view;
};
layout(push_constant) uniform Root { Store args; };

#define ANY_FORMAT(type) layout(set = 0, binding = 3) writeonly uniform type type##_heap[]
ANY_FORMAT(image1D);
ANY_FORMAT(image2D);
ANY_FORMAT(image2DArray);
ANY_FORMAT(image3D);
ANY_FORMAT(imageCube);
ANY_FORMAT(imageCubeArray);
ANY_FORMAT(uimage2D);
ANY_FORMAT(iimage2D);
GREBE_IMAGES(r32ui, uimage2D);

void main() {
    vec4 color = uintBitsToFloat(args.bits);
    uint view = args.view;
    switch (method) {
    case 1: imageStore(image1D_heap[view], args.at.x, color); break;
    case 2: imageStore(image2D_heap[view], args.at.xy, color); break;
    case 3: imageStore(image2DArray_heap[view], args.at, color); break;
    case 4: imageStore(image3D_heap[view], args.at, color); break;
    case 5: imageStore(imageCube_heap[view], args.at, color); break;
    case 6: imageStore(imageCubeArray_heap[view], args.at, color); break;
    case 7: imageStore(uimage2D_heap[view], args.at.xy, args.bits); break;
    case 8: imageStore(iimage2D_heap[view], args.at.xy, ivec4(args.bits)); break;
    default:
        uvec4 old = imageLoad(GREBE_IMAGE(r32ui, uimage2D, view), args.at.xy);
        imageStore(GREBE_IMAGE(r32ui, uimage2D, view), args.at.xy, old + args.bits);
    }
}
