/* Host types for shaders' halves, vectors and matrices.
 *
 * Each has the size that WGSL gives it, but only the alignment of its scalar. A C type's size is a
 * multiple of its alignment, so a vec3 aligned to 16 could not be followed by a float at byte 12;
 * and scalar layout aligns no vector. Where WGSL or std430 leave a gap, write a padding field or
 * use alignas on the field: the layout check says where. */
#ifndef GREBE_VECTORS_H
#define GREBE_VECTORS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An IEEE 754 binary16 number: WGSL's f16. */
typedef struct grebe_half {
    uint16_t bits;
} grebe_half;

/* Returns the nearest half, with ties to even and infinity for what is too large. Any thread. */
GREBE_API grebe_half grebe_half_from_float(float value);

/* Returns a half's exact value. Any thread. */
GREBE_API float grebe_half_to_float(grebe_half value);

/* clang-format off */
typedef struct grebe_vec2f { float x, y; } grebe_vec2f;
typedef struct grebe_vec3f { float x, y, z; } grebe_vec3f;
typedef struct grebe_vec4f { float x, y, z, w; } grebe_vec4f;
typedef struct grebe_vec2i { int32_t x, y; } grebe_vec2i;
typedef struct grebe_vec3i { int32_t x, y, z; } grebe_vec3i;
typedef struct grebe_vec4i { int32_t x, y, z, w; } grebe_vec4i;
typedef struct grebe_vec2u { uint32_t x, y; } grebe_vec2u;
typedef struct grebe_vec3u { uint32_t x, y, z; } grebe_vec3u;
typedef struct grebe_vec4u { uint32_t x, y, z, w; } grebe_vec4u;
typedef struct grebe_vec2h { grebe_half x, y; } grebe_vec2h;
typedef struct grebe_vec3h { grebe_half x, y, z; } grebe_vec3h;
typedef struct grebe_vec4h { grebe_half x, y, z, w; } grebe_vec4h;

/* matCxR has C columns of R rows. A column of three is padded to four, as in WGSL and std430; in
 * scalar layout, use an array of grebe_vec3f. */
typedef struct grebe_mat2x2f { float columns[2][2]; } grebe_mat2x2f;
typedef struct grebe_mat2x3f { float columns[2][4]; } grebe_mat2x3f;
typedef struct grebe_mat2x4f { float columns[2][4]; } grebe_mat2x4f;
typedef struct grebe_mat3x2f { float columns[3][2]; } grebe_mat3x2f;
typedef struct grebe_mat3x3f { float columns[3][4]; } grebe_mat3x3f;
typedef struct grebe_mat3x4f { float columns[3][4]; } grebe_mat3x4f;
typedef struct grebe_mat4x2f { float columns[4][2]; } grebe_mat4x2f;
typedef struct grebe_mat4x3f { float columns[4][4]; } grebe_mat4x3f;
typedef struct grebe_mat4x4f { float columns[4][4]; } grebe_mat4x4f;
typedef struct grebe_mat2x2h { grebe_half columns[2][2]; } grebe_mat2x2h;
typedef struct grebe_mat2x3h { grebe_half columns[2][4]; } grebe_mat2x3h;
typedef struct grebe_mat2x4h { grebe_half columns[2][4]; } grebe_mat2x4h;
typedef struct grebe_mat3x2h { grebe_half columns[3][2]; } grebe_mat3x2h;
typedef struct grebe_mat3x3h { grebe_half columns[3][4]; } grebe_mat3x3h;
typedef struct grebe_mat3x4h { grebe_half columns[3][4]; } grebe_mat3x4h;
typedef struct grebe_mat4x2h { grebe_half columns[4][2]; } grebe_mat4x2h;
typedef struct grebe_mat4x3h { grebe_half columns[4][4]; } grebe_mat4x3h;
typedef struct grebe_mat4x4h { grebe_half columns[4][4]; } grebe_mat4x4h;
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
