/* The host's side of scale.comp. */
#ifndef TESTS_GPU_SHADERS_SCALE_H
#define TESTS_GPU_SHADERS_SCALE_H

#include "gpu/fixture.h"
#include "scale.comp.h"

typedef struct Scale {
    grebe_address src, dst;
    uint32_t count;
    float factor;
} Scale;
GREBE_LAYOUT(Scale, GREBE_POINTER(src, float), GREBE_POINTER(dst, float), count, factor);

#define SCALE_SHADER ((grebe_shader){CODE(scale_comp), .root = GREBE_LAYOUT_OF(Scale)})

static inline void record_scale(grebe_commands *commands, grebe_pipeline pipeline, Scale args) {
    grebe_set_pipeline(commands, pipeline);
    grebe_dispatch(commands, grebe_scratch_copy(commands, &args, sizeof args),
                   (args.count + 63) / 64, 1, 1);
}

#endif
