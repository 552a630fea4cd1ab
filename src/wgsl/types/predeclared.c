#include "wgsl/predeclared.h"

#include "wgsl/builtins.h"

const wgsl_type_word gb_wgsl_type_words[] = {
    {"array", WGSL_TYPE_ARRAY, WGSL_GENERIC},
    {"atomic", WGSL_TYPE_ATOMIC, WGSL_GENERIC},
    {"bool", WGSL_TYPE_SCALAR, WGSL_BOOL, 1, 1},
    {"buffer", WGSL_TYPE_BUFFER, WGSL_GENERIC},
    {"f16", WGSL_TYPE_SCALAR, WGSL_F16, 1, 1},
    {"f32", WGSL_TYPE_SCALAR, WGSL_F32, 1, 1},
    {"i32", WGSL_TYPE_SCALAR, WGSL_I32, 1, 1},
    {"mat2x2", WGSL_TYPE_MATRIX, WGSL_GENERIC, 2, 2},
    {"mat2x2f", WGSL_TYPE_MATRIX, WGSL_F32, 2, 2},
    {"mat2x2h", WGSL_TYPE_MATRIX, WGSL_F16, 2, 2},
    {"mat2x3", WGSL_TYPE_MATRIX, WGSL_GENERIC, 2, 3},
    {"mat2x3f", WGSL_TYPE_MATRIX, WGSL_F32, 2, 3},
    {"mat2x3h", WGSL_TYPE_MATRIX, WGSL_F16, 2, 3},
    {"mat2x4", WGSL_TYPE_MATRIX, WGSL_GENERIC, 2, 4},
    {"mat2x4f", WGSL_TYPE_MATRIX, WGSL_F32, 2, 4},
    {"mat2x4h", WGSL_TYPE_MATRIX, WGSL_F16, 2, 4},
    {"mat3x2", WGSL_TYPE_MATRIX, WGSL_GENERIC, 3, 2},
    {"mat3x2f", WGSL_TYPE_MATRIX, WGSL_F32, 3, 2},
    {"mat3x2h", WGSL_TYPE_MATRIX, WGSL_F16, 3, 2},
    {"mat3x3", WGSL_TYPE_MATRIX, WGSL_GENERIC, 3, 3},
    {"mat3x3f", WGSL_TYPE_MATRIX, WGSL_F32, 3, 3},
    {"mat3x3h", WGSL_TYPE_MATRIX, WGSL_F16, 3, 3},
    {"mat3x4", WGSL_TYPE_MATRIX, WGSL_GENERIC, 3, 4},
    {"mat3x4f", WGSL_TYPE_MATRIX, WGSL_F32, 3, 4},
    {"mat3x4h", WGSL_TYPE_MATRIX, WGSL_F16, 3, 4},
    {"mat4x2", WGSL_TYPE_MATRIX, WGSL_GENERIC, 4, 2},
    {"mat4x2f", WGSL_TYPE_MATRIX, WGSL_F32, 4, 2},
    {"mat4x2h", WGSL_TYPE_MATRIX, WGSL_F16, 4, 2},
    {"mat4x3", WGSL_TYPE_MATRIX, WGSL_GENERIC, 4, 3},
    {"mat4x3f", WGSL_TYPE_MATRIX, WGSL_F32, 4, 3},
    {"mat4x3h", WGSL_TYPE_MATRIX, WGSL_F16, 4, 3},
    {"mat4x4", WGSL_TYPE_MATRIX, WGSL_GENERIC, 4, 4},
    {"mat4x4f", WGSL_TYPE_MATRIX, WGSL_F32, 4, 4},
    {"mat4x4h", WGSL_TYPE_MATRIX, WGSL_F16, 4, 4},
    {"ptr", WGSL_TYPE_POINTER, WGSL_GENERIC},
    {"sampler", WGSL_TYPE_SAMPLER},
    {"sampler_comparison", WGSL_TYPE_SAMPLER, .compares = true},
    {"u32", WGSL_TYPE_SCALAR, WGSL_U32, 1, 1},
    {"vec2", WGSL_TYPE_VECTOR, WGSL_GENERIC, 1, 2},
    {"vec2f", WGSL_TYPE_VECTOR, WGSL_F32, 1, 2},
    {"vec2h", WGSL_TYPE_VECTOR, WGSL_F16, 1, 2},
    {"vec2i", WGSL_TYPE_VECTOR, WGSL_I32, 1, 2},
    {"vec2u", WGSL_TYPE_VECTOR, WGSL_U32, 1, 2},
    {"vec3", WGSL_TYPE_VECTOR, WGSL_GENERIC, 1, 3},
    {"vec3f", WGSL_TYPE_VECTOR, WGSL_F32, 1, 3},
    {"vec3h", WGSL_TYPE_VECTOR, WGSL_F16, 1, 3},
    {"vec3i", WGSL_TYPE_VECTOR, WGSL_I32, 1, 3},
    {"vec3u", WGSL_TYPE_VECTOR, WGSL_U32, 1, 3},
    {"vec4", WGSL_TYPE_VECTOR, WGSL_GENERIC, 1, 4},
    {"vec4f", WGSL_TYPE_VECTOR, WGSL_F32, 1, 4},
    {"vec4h", WGSL_TYPE_VECTOR, WGSL_F16, 1, 4},
    {"vec4i", WGSL_TYPE_VECTOR, WGSL_I32, 1, 4},
    {"vec4u", WGSL_TYPE_VECTOR, WGSL_U32, 1, 4},
};

const wgsl_texture gb_wgsl_textures[] = {
    {"texture_1d", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_1D},
    {"texture_2d", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_2D},
    {"texture_2d_array", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_2D, .arrayed = true},
    {"texture_3d", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_3D},
    {"texture_cube", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_CUBE},
    {"texture_cube_array", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_CUBE, .arrayed = true},
    {"texture_depth_2d", WGSL_TEXTURE_DEPTH, WGSL_DIMENSION_2D},
    {"texture_depth_2d_array", WGSL_TEXTURE_DEPTH, WGSL_DIMENSION_2D, .arrayed = true},
    {"texture_depth_cube", WGSL_TEXTURE_DEPTH, WGSL_DIMENSION_CUBE},
    {"texture_depth_cube_array", WGSL_TEXTURE_DEPTH, WGSL_DIMENSION_CUBE, .arrayed = true},
    {"texture_depth_multisampled_2d", WGSL_TEXTURE_DEPTH, WGSL_DIMENSION_2D, .multisampled = true},
    {"texture_external", WGSL_TEXTURE_EXTERNAL, WGSL_DIMENSION_2D},
    {"texture_multisampled_2d", WGSL_TEXTURE_SAMPLED, WGSL_DIMENSION_2D, .multisampled = true},
    {"texture_storage_1d", WGSL_TEXTURE_STORAGE, WGSL_DIMENSION_1D},
    {"texture_storage_2d", WGSL_TEXTURE_STORAGE, WGSL_DIMENSION_2D},
    {"texture_storage_2d_array", WGSL_TEXTURE_STORAGE, WGSL_DIMENSION_2D, .arrayed = true},
    {"texture_storage_3d", WGSL_TEXTURE_STORAGE, WGSL_DIMENSION_3D},
};

const wgsl_texel_format gb_wgsl_texel_formats[] = {
    {"bgra8unorm", WGSL_F32},   {"r16float", WGSL_F32},      {"r16sint", WGSL_I32},
    {"r16snorm", WGSL_F32},     {"r16uint", WGSL_U32},       {"r16unorm", WGSL_F32},
    {"r32float", WGSL_F32},     {"r32sint", WGSL_I32},       {"r32uint", WGSL_U32},
    {"r8sint", WGSL_I32},       {"r8snorm", WGSL_F32},       {"r8uint", WGSL_U32},
    {"r8unorm", WGSL_F32},      {"rg11b10ufloat", WGSL_F32}, {"rg16float", WGSL_F32},
    {"rg16sint", WGSL_I32},     {"rg16snorm", WGSL_F32},     {"rg16uint", WGSL_U32},
    {"rg16unorm", WGSL_F32},    {"rg32float", WGSL_F32},     {"rg32sint", WGSL_I32},
    {"rg32uint", WGSL_U32},     {"rg8sint", WGSL_I32},       {"rg8snorm", WGSL_F32},
    {"rg8uint", WGSL_U32},      {"rg8unorm", WGSL_F32},      {"rgb10a2uint", WGSL_U32},
    {"rgb10a2unorm", WGSL_F32}, {"rgba16float", WGSL_F32},   {"rgba16sint", WGSL_I32},
    {"rgba16snorm", WGSL_F32},  {"rgba16uint", WGSL_U32},    {"rgba16unorm", WGSL_F32},
    {"rgba32float", WGSL_F32},  {"rgba32sint", WGSL_I32},    {"rgba32uint", WGSL_U32},
    {"rgba8sint", WGSL_I32},    {"rgba8snorm", WGSL_F32},    {"rgba8uint", WGSL_U32},
    {"rgba8unorm", WGSL_F32},
};

const wgsl_space_word gb_wgsl_spaces[] = {
    [WGSL_SPACE_DEVICE] = {"device", WGSL_ACCESS_READ},
    [WGSL_SPACE_FUNCTION] = {"function", WGSL_ACCESS_READ_WRITE},
    [WGSL_SPACE_IMMEDIATE] = {"immediate", WGSL_ACCESS_READ},
    [WGSL_SPACE_PRIVATE] = {"private", WGSL_ACCESS_READ_WRITE},
    [WGSL_SPACE_STORAGE] = {"storage", WGSL_ACCESS_READ},
    [WGSL_SPACE_UNIFORM] = {"uniform", WGSL_ACCESS_READ},
    [WGSL_SPACE_WORKGROUP] = {"workgroup", WGSL_ACCESS_READ_WRITE},
    [WGSL_SPACE_HANDLE] = {"handle", WGSL_ACCESS_READ},
};

const wgsl_word gb_wgsl_accesses[] = {
    [WGSL_ACCESS_READ] = "read",
    [WGSL_ACCESS_READ_WRITE] = "read_write",
    [WGSL_ACCESS_WRITE] = "write",
};

wgsl_words gb_wgsl_predeclared_words(wgsl_meaning_kind kind) {
    switch (kind) {
    case WGSL_MEANS_TYPE:
        return WGSL_WORDS(gb_wgsl_type_words);
    case WGSL_MEANS_SPACE:
        return (wgsl_words){gb_wgsl_spaces, WGSL_SPACE_HANDLE, sizeof gb_wgsl_spaces[0]};
    case WGSL_MEANS_ACCESS:
        return WGSL_WORDS(gb_wgsl_accesses);
    case WGSL_MEANS_TEXTURE:
        return WGSL_WORDS(gb_wgsl_textures);
    case WGSL_MEANS_BUILTIN:
        return (wgsl_words){gb_wgsl_builtin_names, WGSL_FIRST_OPERATOR, sizeof(wgsl_word)};
    default:
        return WGSL_WORDS(gb_wgsl_texel_formats);
    }
}
