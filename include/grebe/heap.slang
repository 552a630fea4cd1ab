// Grebe's texture and sampler heap, for Slang:
//
//     #include "grebe/heap.slang"
//     float4 color = grebe_texture_2d(args->view).Sample(grebe_sampler(args->sampler_index), uv);
//
// The macros mark their indices non-uniform, so an index may differ from pixel to pixel.
#ifndef GREBE_HEAP_SLANG
#define GREBE_HEAP_SLANG

// Several types alias each binding on purpose.
#pragma warning(disable : 39001)

[[vk::binding(0, 0)]] SamplerState grebe_samplers[];
[[vk::binding(0, 0)]] SamplerComparisonState grebe_comparison_samplers[];

[[vk::binding(2, 0)]] Texture1D<float4> grebe_textures_1d[];
[[vk::binding(2, 0)]] Texture2D<float4> grebe_textures_2d[];
[[vk::binding(2, 0)]] Texture2D<uint4> grebe_textures_2d_uint[];
[[vk::binding(2, 0)]] Texture2D<int4> grebe_textures_2d_int[];
[[vk::binding(2, 0)]] Texture2D<float> grebe_textures_2d_depth[];
[[vk::binding(2, 0)]] Texture2DMS<float4> grebe_textures_2d_ms[];
[[vk::binding(2, 0)]] Texture2DArray<float4> grebe_textures_2d_array[];
[[vk::binding(2, 0)]] Texture3D<float4> grebe_textures_3d[];
[[vk::binding(2, 0)]] TextureCube<float4> grebe_textures_cube[];
[[vk::binding(2, 0)]] TextureCubeArray<float4> grebe_textures_cube_array[];

// GREBE_IMAGES("rgba8", RWTexture2D<float4>, images) declares the storage heap as one format and
// type. Index it with GREBE_HEAP(images, view).
#define GREBE_IMAGES(image_format, type, name) \
    [[vk::binding(3, 0)]] [format(image_format)] type name[]

#define GREBE_HEAP(heap, index) heap[NonUniformResourceIndex(index)]

#define grebe_sampler(index) GREBE_HEAP(grebe_samplers, index)
#define grebe_comparison_sampler(index) GREBE_HEAP(grebe_comparison_samplers, index)
#define grebe_texture_1d(view) GREBE_HEAP(grebe_textures_1d, view)
#define grebe_texture_2d(view) GREBE_HEAP(grebe_textures_2d, view)
#define grebe_texture_2d_uint(view) GREBE_HEAP(grebe_textures_2d_uint, view)
#define grebe_texture_2d_int(view) GREBE_HEAP(grebe_textures_2d_int, view)
#define grebe_texture_2d_depth(view) GREBE_HEAP(grebe_textures_2d_depth, view)
#define grebe_texture_2d_ms(view) GREBE_HEAP(grebe_textures_2d_ms, view)
#define grebe_texture_2d_array(view) GREBE_HEAP(grebe_textures_2d_array, view)
#define grebe_texture_3d(view) GREBE_HEAP(grebe_textures_3d, view)
#define grebe_texture_cube(view) GREBE_HEAP(grebe_textures_cube, view)
#define grebe_texture_cube_array(view) GREBE_HEAP(grebe_textures_cube_array, view)

#endif
