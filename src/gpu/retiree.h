/* What waits in a device's queue of deferred releases. It is part of each object, so that freeing
 * needs no memory and cannot fail. */
#ifndef GB_GPU_RETIREE_H
#define GB_GPU_RETIREE_H

#include <stdint.h>

typedef enum gb_kind {
    GB_KIND_ALLOCATION,
    GB_KIND_TEXTURE,
    GB_KIND_VIEW,
    GB_KIND_SAMPLER,
    GB_KIND_PIPELINE,
    GB_KIND_TIMER,
    GB_KIND_SWAPCHAIN,
    GB_KIND_WATCHED, /* an allocation of the debug layer's */
} gb_kind;

#define GB_SERIAL_MASK ((1ULL << 56) - 1)

typedef struct gb_retiree {
    struct gb_retiree *next;
    uint64_t serial : 56; /* of the newest command list that may use it */
    uint64_t kind : 8;
} gb_retiree;

#endif
