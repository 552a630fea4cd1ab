/* The part of a pipeline that every back end shares. */
#ifndef GB_GPU_PIPELINE_H
#define GB_GPU_PIPELINE_H

#include <grebe/gpu.h>

#include "gpu/handles.h"

/* What a graphics pipeline and its pass must agree on, packed so that one comparison tells. */
typedef struct gb_pass_formats {
    uint8_t colors[GREBE_MAX_COLOR_TARGETS];
    uint8_t depth;
    uint8_t sample_count;
} gb_pass_formats;

_Static_assert(GREBE_FORMAT_COUNT <= UINT8_MAX, "a format fits in a byte");

typedef struct gb_pipeline {
    gb_object object;
    bool is_graphics;
    bool uses_heap;
    gb_pass_formats formats;
    struct gb_traced_pipeline *traced; /* the debug layer's, if that is on */
} gb_pipeline;

/* Whether a blend does anything but replace the destination. */
static inline bool gb_blends(grebe_blend blend) {
    return blend.op != GREBE_BLEND_ADD ||
           (blend.src != GREBE_FACTOR_DEFAULT && blend.src != GREBE_FACTOR_ONE) ||
           (blend.dst != GREBE_FACTOR_DEFAULT && blend.dst != GREBE_FACTOR_ZERO);
}

#endif
