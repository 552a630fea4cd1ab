/* Compiling WGSL, to code or straight to a pipeline. docs/compiler.md is the manual. Only a program
 * that calls one of these functions links the compiler. */
#ifndef GREBE_COMPILE_H
#define GREBE_COMPILE_H

#include "gpu.h"
#include "wgsl.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grebe_compile_desc {
    grebe_wgsl_desc wgsl;
    const char *entry; /* the one entry point to compile; if null, one module holds them all */
    grebe_code_format format;
    bool line_info; /* embeds the source and its line numbers, for frame debuggers */
} grebe_compile_desc;

/* Read-only, so any thread may use it. It owns everything that it points to. */
typedef struct grebe_compiled {
    const void *code; /* aligned to 4 */
    size_t size;      /* in bytes */
    grebe_code_format format;
    /* Of the whole shader, as grebe_wgsl_reflect gives it. Its `modules` are the files read. */
    const grebe_reflection *reflection;
    const bool *bindings_used; /* for each of its `bindings`, whether this code needs it */
} grebe_compiled;

/* Checks a shader and its imports, and compiles it. No GPU is needed, and the same input gives the
 * same bytes. The caller owns the result, which keeps nothing of `desc`, and frees it with
 * grebe_compiled_destroy. Any thread. Fails as grebe_wgsl_reflect does, and with
 * GREBE_ERROR_NOT_FOUND if there is no such entry point, or none at all. Messages go to
 * `desc->wgsl.log`. */
GREBE_API grebe_result grebe_compile(const grebe_compile_desc *desc, grebe_compiled **compiled);

/* Frees the code and its reflection. Null is ignored. */
GREBE_API void grebe_compiled_destroy(grebe_compiled *compiled);

/* Compiles a compute entry point of `wgsl` and creates its pipeline:
 *
 *     grebe_wgsl_compute_pipeline_create(device, &(grebe_wgsl_desc){.path = "scale.wgsl"},
 *         &(grebe_compute_desc){.shader = {.root = GREBE_LAYOUT_OF(Scale)}}, &pipeline);
 *
 * `desc` may be null, and its shader has no `code`. If `wgsl` has no log, messages go to the
 * device's. Any thread. Fails as grebe_compile and grebe_compute_pipeline_create do. */
GREBE_API grebe_result grebe_wgsl_compute_pipeline_create(grebe_device *device,
                                                          const grebe_wgsl_desc *wgsl,
                                                          const grebe_compute_desc *desc,
                                                          grebe_pipeline *pipeline);

/* The same for a graphics pipeline. Each stage that has no `code` comes from `wgsl`. There is a
 * fragment stage if `desc` names its entry point or has a colour target. */
GREBE_API grebe_result grebe_wgsl_graphics_pipeline_create(grebe_device *device,
                                                           const grebe_wgsl_desc *wgsl,
                                                           const grebe_graphics_desc *desc,
                                                           grebe_pipeline *pipeline);

#ifdef __cplusplus
}
#endif

#endif
