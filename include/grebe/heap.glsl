// Grebe's texture and sampler heap, for GLSL:
//
//     #extension GL_GOOGLE_include_directive : require
//     #include "grebe/heap.glsl"
//     vec4 color = texture(grebe_sampler2D(args.view, args.sampler_index), uv);
//
// The macros mark their indices non-uniform, so an index may differ from pixel to pixel.
#ifndef GREBE_HEAP_GLSL
#define GREBE_HEAP_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

layout(set = 0, binding = 0) uniform sampler grebe_samplers[];
layout(set = 0, binding = 0) uniform samplerShadow grebe_shadow_samplers[];

// GREBE_TEXTURES(utexture3D) declares the sampled heap as another type, for GREBE_TEXTURE.
#define GREBE_TEXTURES(type) layout(set = 0, binding = 2) uniform type grebe_##type##_heap[]
#define GREBE_TEXTURE(type, view) grebe_##type##_heap[nonuniformEXT(view)]

// GREBE_IMAGES(rgba8, image2D) declares the storage heap as one format and type, for GREBE_IMAGE.
#define GREBE_IMAGES(format, type) \
    layout(set = 0, binding = 3, format) uniform type grebe_##format##_##type##_heap[]
#define GREBE_IMAGE(format, type, view) grebe_##format##_##type##_heap[nonuniformEXT(view)]

GREBE_TEXTURES(texture1D);
GREBE_TEXTURES(texture2D);
GREBE_TEXTURES(utexture2D);
GREBE_TEXTURES(itexture2D);
GREBE_TEXTURES(texture2DMS);
GREBE_TEXTURES(texture2DArray);
GREBE_TEXTURES(texture3D);
GREBE_TEXTURES(textureCube);
GREBE_TEXTURES(textureCubeArray);

// Comparisons get variables of their own: the validation layer demands a depth format of every view
// that is read through such a variable.
layout(set = 0, binding = 2) uniform texture2D grebe_depth2D_heap[];
layout(set = 0, binding = 2) uniform texture2DArray grebe_depth2DArray_heap[];
layout(set = 0, binding = 2) uniform textureCube grebe_depthCube_heap[];

#define GREBE_COMBINE(combined, type, view, samplers, index) \
    nonuniformEXT(combined(GREBE_TEXTURE(type, view), samplers[nonuniformEXT(index)]))

#define grebe_sampler1D(view, index) GREBE_COMBINE(sampler1D, texture1D, view, grebe_samplers, index)
#define grebe_sampler2D(view, index) GREBE_COMBINE(sampler2D, texture2D, view, grebe_samplers, index)
#define grebe_sampler3D(view, index) GREBE_COMBINE(sampler3D, texture3D, view, grebe_samplers, index)
#define grebe_sampler2DArray(view, index) \
    GREBE_COMBINE(sampler2DArray, texture2DArray, view, grebe_samplers, index)
#define grebe_samplerCube(view, index) \
    GREBE_COMBINE(samplerCube, textureCube, view, grebe_samplers, index)
#define grebe_samplerCubeArray(view, index) \
    GREBE_COMBINE(samplerCubeArray, textureCubeArray, view, grebe_samplers, index)
#define grebe_sampler2DShadow(view, index) \
    GREBE_COMBINE(sampler2DShadow, depth2D, view, grebe_shadow_samplers, index)
#define grebe_sampler2DArrayShadow(view, index) \
    GREBE_COMBINE(sampler2DArrayShadow, depth2DArray, view, grebe_shadow_samplers, index)
#define grebe_samplerCubeShadow(view, index) \
    GREBE_COMBINE(samplerCubeShadow, depthCube, view, grebe_shadow_samplers, index)

#endif
