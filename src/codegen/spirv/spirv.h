/* Writing a checked shader as SPIR-V 1.6, for Vulkan 1.3 and its memory model. */
#ifndef GB_CODEGEN_SPIRV_SPIRV_H
#define GB_CODEGEN_SPIRV_SPIRV_H

#include "codegen/lower.h"

/* Returns a module of `count` entry points, in the program's `results`, and its size in bytes. */
const void *gb_write_spirv(const gb_lowering *lowering, const wgsl_entry *entries, size_t count,
                           bool line_info, size_t *size);

#endif
