/* Checking one stage of a pipeline. */
#ifndef GB_GPU_SHADER_H
#define GB_GPU_SHADER_H

#include <grebe/gpu.h>

#include "spirv/stage.h"

/* Escapes with an error if the shader is malformed, is outside the ABI or the device's limits, or
 * has a root that does not match. */
gb_spirv_stage gb_prepare_shader(const grebe_device *device, gb_arena *arena,
                                 const grebe_shader *shader, grebe_stage stage);

#endif
