/* What the compiler's tests on a GPU share. */
#ifndef TESTS_CODEGEN_DEVICE_H
#define TESTS_CODEGEN_DEVICE_H

#include <grebe/compile.h>

#include "gpu/fixture.h"

/* A buffer's members in a generated root. */
typedef struct bound_buffer {
    grebe_address address;
    uint32_t size;
} bound_buffer;

#define BOUND(memory)                                                                              \
    { (memory).gpu, (uint32_t)(memory).size }

#define assert_words(memory, ...)                                                                  \
    assert_memory_equal((memory).cpu, ((uint32_t[]){__VA_ARGS__}),                                 \
                        sizeof((uint32_t[]){__VA_ARGS__}))

static inline grebe_result try_wgsl(const char *source, grebe_shader shader,
                                    grebe_pipeline *pipeline) {
    return grebe_wgsl_compute_pipeline_create(device, &(grebe_wgsl_desc){.source = source},
                                              &(grebe_compute_desc){shader}, pipeline);
}

static inline void dispatch(grebe_pipeline pipeline, const void *root, size_t size,
                            uint32_t groups) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, pipeline);
    grebe_dispatch(commands, grebe_scratch_copy(commands, root, size), groups, 1, 1);
    run(commands);
}

/* Runs one workgroup of a shader whose only binding is `size` zero bytes, and returns those. */
static inline grebe_memory run_on_zeros(const char *source, grebe_shader shader, size_t size) {
    grebe_pipeline pipeline;
    assert_ok(try_wgsl(source, shader, &pipeline));
    grebe_memory memory = memory_with(NULL, size);
    dispatch(pipeline, &(bound_buffer)BOUND(memory), sizeof(bound_buffer), 1);
    return memory;
}

/* Draws into a new RGBA8 target, with one root for both stages. */
static inline grebe_region draw(grebe_pipeline pipeline, const void *root, size_t size,
                                uint32_t vertices, uint32_t instances) {
    grebe_texture target = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, GREBE_USAGE_TARGET);
    grebe_commands *commands = grebe_begin(queue);
    grebe_address address = grebe_scratch_copy(commands, root, size);
    grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{target}}});
    grebe_set_pipeline(commands, pipeline);
    grebe_draw(commands, address, address, vertices, instances, 0, 0);
    grebe_end_pass(commands);
    run(commands);
    return (grebe_region){target};
}

/* Returns a view of a new RGBA8 texture. */
static inline uint32_t view_with(const uint32_t *texels, uint32_t width, uint32_t height) {
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, width, height, 0);
    write_texels((grebe_region){texture}, texels, sizeof *texels * width * height);
    return view_of(texture, (grebe_view_desc){0});
}

#define WHOLE_TARGET                                                                               \
    "@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"                \
    "    return vec4f(vec2f(vec2u(i & 1, i >> 1)) * 4 - 1, 0, 1); }"

#endif
