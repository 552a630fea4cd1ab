/* kernel-*: the GPU's time for a shader that Grebe compiles from WGSL, beside its time for the same
 * shader that glslang compiles from GLSL. Both run through Grebe's GPU layer. */
#ifndef BENCH_KERNEL_KERNEL_H
#define BENCH_KERNEL_KERNEL_H

#include "gpu/ours.h"

#define KERNEL_CODE(words) ((grebe_shader){.code = (words), .size = sizeof(words)})

typedef struct kernel {
    grebe_device *device;
    grebe_pipeline ours, theirs;
    grebe_memory result; /* floats, which must agree between the two */
    float tolerance;
    grebe_address root;
    uint32_t groups[2];    /* of a dispatch */
    grebe_texture target;  /* of a draw; it is copied to `result` */
    grebe_indices indices; /* of a draw */
} kernel;

/* How many times larger than on a software adapter each side of a workload is. */
uint32_t kernel_scale(const grebe_device *device);

/* Copies bytes to the GPU's own memory. */
grebe_address kernel_upload(grebe_device *device, const void *bytes, size_t size);

/* Returns the view of a square texture of noise. */
uint32_t kernel_noise_texture(grebe_device *device, uint32_t size);

/* Measures and reports both pipelines, then closes the device. */
void kernel_compare(const char *row, const kernel *work);

#endif
