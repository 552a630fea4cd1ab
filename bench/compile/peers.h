/* The compilers that Grebe's is measured beside. Each returns the thread's CPU time, in
 * nanoseconds, from text to SPIR-V. */
#ifndef BENCH_COMPILE_PEERS_H
#define BENCH_COMPILE_PEERS_H

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPIRV_MAGIC 0x07230203u

/* What the Vulkan layer in stopwatch.c has seen of the last pipeline. */
typedef struct stopwatch {
    double layout_made_ns, module_given_ns;
    size_t module_size; /* 0 unless it was SPIR-V */
} stopwatch;

__attribute__((visibility("default"))) stopwatch *stopwatch_readings(void);

/* Opens the wgpu device that naga_compile uses. */
void naga_open(void);

/* Compiles a compute entry point. Returns 0 if wgpu refuses the shader. */
double naga_compile(const char *source, const char *entry);

/* Compiles a fragment shader, in which any #include stands for `included`. */
double glslang_compile(const char *source, const char *included);

#ifdef __cplusplus
}
#endif

#endif
