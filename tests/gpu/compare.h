/* What each comparison means. */
#ifndef TESTS_GPU_COMPARE_H
#define TESTS_GPU_COMPARE_H

#include <grebe/gpu.h>

static inline bool passes(grebe_compare compare, double value, double stored) {
    const bool results[] = {
        [GREBE_COMPARE_NONE] = true,
        [GREBE_COMPARE_NEVER] = false,
        [GREBE_COMPARE_LESS] = (value < stored),
        [GREBE_COMPARE_EQUAL] = value == stored,
        [GREBE_COMPARE_LESS_EQUAL] = value <= stored,
        [GREBE_COMPARE_GREATER] = (value > stored),
        [GREBE_COMPARE_NOT_EQUAL] = value != stored,
        [GREBE_COMPARE_GREATER_EQUAL] = value >= stored,
        [GREBE_COMPARE_ALWAYS] = true,
    };
    return results[compare];
}

#endif
