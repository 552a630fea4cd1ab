/* Just enough vector arithmetic for a right-handed camera with Y up and depth from 0 to 1. */
#ifndef EXAMPLES_COMMON_CAMERA_H
#define EXAMPLES_COMMON_CAMERA_H

#include <grebe/vectors.h>
#include <math.h>

static inline grebe_vec3f add(grebe_vec3f a, grebe_vec3f b) {
    return (grebe_vec3f){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline grebe_vec3f scale(grebe_vec3f v, float factor) {
    return (grebe_vec3f){v.x * factor, v.y * factor, v.z * factor};
}

static inline grebe_vec3f subtract(grebe_vec3f a, grebe_vec3f b) {
    return add(a, scale(b, -1));
}

static inline float dot(grebe_vec3f a, grebe_vec3f b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline grebe_vec3f cross(grebe_vec3f a, grebe_vec3f b) {
    return (grebe_vec3f){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline grebe_vec3f normalize(grebe_vec3f v) {
    return scale(v, 1 / sqrtf(dot(v, v)));
}

typedef struct camera {
    grebe_vec3f eye, right, up, forward;
} camera;

static inline camera look_at(grebe_vec3f eye, grebe_vec3f target) {
    grebe_vec3f forward = normalize(subtract(target, eye));
    grebe_vec3f right = normalize(cross(forward, (grebe_vec3f){0, 1, 0}));
    return (camera){eye, right, cross(right, forward), forward};
}

/* Sets a row of the matrix to measure along `axis` from the eye, plus `offset`. */
static inline void set_row(grebe_mat4x4f *m, int row, camera from, grebe_vec3f axis, float offset) {
    m->columns[0][row] = axis.x;
    m->columns[1][row] = axis.y;
    m->columns[2][row] = axis.z;
    m->columns[3][row] = offset - dot(axis, from.eye);
}

/* From the world to clip space. `zoom` is 1 over the tangent of half the vertical field of view. */
static inline grebe_mat4x4f perspective(camera from, float zoom, float aspect, float near_plane,
                                        float far_plane) {
    float depth_scale = far_plane / (far_plane - near_plane);
    grebe_mat4x4f m;
    set_row(&m, 0, from, scale(from.right, zoom / aspect), 0);
    set_row(&m, 1, from, scale(from.up, zoom), 0);
    set_row(&m, 2, from, scale(from.forward, depth_scale), -near_plane * depth_scale);
    set_row(&m, 3, from, from.forward, 0);
    return m;
}

/* The same for a box that reaches `radius` to each side, and `depth` ahead. */
static inline grebe_mat4x4f orthographic(camera from, float radius, float depth) {
    grebe_mat4x4f m;
    set_row(&m, 0, from, scale(from.right, 1 / radius), 0);
    set_row(&m, 1, from, scale(from.up, 1 / radius), 0);
    set_row(&m, 2, from, scale(from.forward, 1 / depth), 0);
    set_row(&m, 3, from, (grebe_vec3f){0}, 1);
    return m;
}

/* A camera that circles the Y axis and looks at a point on it. */
static inline camera orbit(float angle, float distance, float height, float target_height) {
    return look_at((grebe_vec3f){sinf(angle) * distance, height, cosf(angle) * distance},
                   (grebe_vec3f){0, target_height, 0});
}

#endif
