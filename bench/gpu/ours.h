/* Grebe's side of the GPU benchmarks. Any failure ends the program. */
#ifndef BENCH_GPU_OURS_H
#define BENCH_GPU_OURS_H

#include <grebe/gpu.h>

#include "bench.h"

/* Opens a device with validation off, and notes its name. */
grebe_device *ours_open(void);
grebe_device *ours_open_checked(uint32_t debug, grebe_validation validation);

const char *ours_name(const grebe_device *device);
grebe_memory ours_malloc(grebe_device *device, uint64_t size, grebe_memory_kind kind);
grebe_commands *ours_begin(grebe_device *device);

/* Submits a list to the main queue and waits for it. */
void ours_run(grebe_device *device, grebe_commands *commands);

#endif
