/* The host's side of store.comp, which writes one texel of a storage view. */
#ifndef TESTS_GPU_SHADERS_STORE_H
#define TESTS_GPU_SHADERS_STORE_H

#include "gpu/fixture.h"
#include "store.comp.h"

/* A grebe_texture_shape is a method too, which stores floats to a view of that shape. */
enum {
    STORE_UINT = GREBE_SHAPE_CUBE_ARRAY + 1,
    STORE_SINT,
    ADD_TO_R32_UINT,
    STORE_METHOD_COUNT,
};

typedef struct Store {
    grebe_vec4u bits;
    grebe_vec3i at;
    uint32_t view;
} Store;
GREBE_LAYOUT(Store, bits, at, view);

/* `value` is four 32-bit numbers. */
static inline void store(unsigned method, uint32_t view, grebe_vec3i at, const void *value) {
    static grebe_pipeline pipelines[STORE_METHOD_COUNT];
    if (!pipelines[method].generation)
        pipelines[method] = compute_pipeline(
            (grebe_shader){CODE(store_comp), .root = GREBE_LAYOUT_OF(Store),
                           .constants = &(grebe_constant){.value = method}, .constant_count = 1});
    grebe_vec4u bits;
    memcpy(&bits, value, sizeof bits);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, pipelines[method]);
    grebe_dispatch(commands, GREBE_ARGS(commands, Store, bits, at, view), 1, 1, 1);
    run(commands);
}

#endif
