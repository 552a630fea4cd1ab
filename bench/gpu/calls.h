/* One row for each recording call: CALLS of it, with arguments that change every time.
 *
 * Around them each side sets up the same scene. In a pass, draws add their root's amount to a
 * target of four pixels, and a last draw of 1 shows the state that the calls left. */
#ifndef BENCH_GPU_CALLS_H
#define BENCH_GPU_CALLS_H

#include <grebe/gpu.h>

#include "add.h"
#include "bench.h"

enum {
    SIDE = 64, /* of the textures that copies use */
    CALLS = SIDE * SIDE,
    PIXELS = 4,
    LAYERS = 256,           /* of the texture that the row of passes clears */
    MIPS = 7,               /* of a chain from SIDE */
    CHAINS = 64,            /* such textures */
    AMOUNTS = CALLS / 2 * 3 /* the sum of the roots' */
};

/* The row, its workload's name in the code, and the stage that it is recorded in. */
#define CALL_ROWS(X)                                                                               \
    X("dispatch-indirect", dispatch_indirect, COMPUTING)                                           \
    X("draw-plain", draw_plain, DRAWING)                                                           \
    X("draw-indirect", draw_indirect, DRAWING)                                                     \
    X("draw-indexed-indirect", draw_indexed_indirect, DRAWING)                                     \
    X("draw-count", draw_count, DRAWING)                                                           \
    X("set-pipeline", set_pipeline, DRAWING)                                                       \
    X("set-viewport", set_viewport, DRAWING)                                                       \
    X("set-scissor", set_scissor, DRAWING)                                                         \
    X("set-cull", set_cull, DRAWING)                                                               \
    X("set-depth", set_depth, DRAWING)                                                             \
    X("set-stencil", set_stencil, DRAWING)                                                         \
    X("set-depth-bias", set_depth_bias, DRAWING)                                                   \
    X("set-blend-constant", set_blend_constant, DRAWING)                                           \
    X("group", group, DRAWING)                                                                     \
    X("pass", pass, COPYING)                                                                       \
    X("barrier", barrier, COPYING)                                                                 \
    X("copy", copy, COPYING)                                                                       \
    X("fill", fill, COPYING)                                                                       \
    X("copy-to-texture", copy_to_texture, COPYING)                                                 \
    X("copy-from-texture", copy_from_texture, COPYING)                                             \
    X("copy-texture", copy_texture, COPYING)                                                       \
    X("mips", mips, COPYING)

typedef enum call_stage {
    COMPUTING,
    DRAWING,
    COPYING,
} call_stage;

typedef enum call_kind {
#define X(row, name, stage) CALL_##name,
    CALL_ROWS(X)
#undef X
} call_kind;

/* What the CPU writes once. */
typedef struct call_inputs {
    Add roots[CALLS];
    grebe_dispatch_args dispatches[CALLS];
    grebe_draw_args draws[CALLS];
    grebe_draw_indexed_args indexed_draws[CALLS];
    uint32_t counts[CALLS];
    uint32_t indices[3];
    float
        values[CALLS]; /* each is its own index; the source texture and each mip 0 start as these */
} call_inputs;

/* What a round leaves, starting from zeros. */
typedef struct call_outputs {
    Total total;
    float pixels[PIXELS];
    float values[CALLS];
} call_outputs;

void calls_fill_inputs(call_inputs *inputs, grebe_address outputs);

/* Checks the outputs, zeroes them, and returns the cost of one call. */
double calls_finish_round(call_kind kind, call_outputs *outputs, double nanoseconds);

call_stage calls_stage_of(call_kind kind);

/* The two sides. */
void *calls_grebe_open(grebe_device *device, call_kind kind);
double calls_grebe_round(void *state);
void *calls_vulkan_open(const char *adapter_name, call_kind kind);
double calls_vulkan_round(void *state);
void calls_vulkan_close(void *state);

#define EACH_CALL for (uint32_t i = 0; i < CALLS; i++)

/* The offset of element i of an array among the inputs or the outputs. */
#define INPUT(array, i) (offsetof(call_inputs, array) + (i) * sizeof((call_inputs *)0)->array[0])
#define OUTPUT(i) (offsetof(call_outputs, values) + (i) * sizeof(float))

/* Copies turn the values back to front. */
#define MIRRORED(i) (CALLS - 1 - (i))

#endif
