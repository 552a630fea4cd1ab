/* One entry point of a SPIR-V module, checked against the shader ABI and ready for a driver. This
 * is all that the GPU layer uses of SPIR-V, and none of it links the layout checker. */
#ifndef GB_SPIRV_STAGE_H
#define GB_SPIRV_STAGE_H

#include "base/arena.h"

/* Where each stage's root pointer lies in the push constants, and the heap's bindings in set 0. */
enum {
    GB_ABI_ROOT_OFFSET = 0,
    GB_ABI_FRAGMENT_ROOT_OFFSET = 8,
    GB_ABI_PUSH_SIZE = 16,
    GB_ABI_SAMPLER_BINDING = 0,
    GB_ABI_TEXTURE_BINDING = 2,
    GB_ABI_STORAGE_TEXTURE_BINDING = 3,
};

typedef enum gb_number_class {
    GB_NUMBER_NONE,
    GB_NUMBER_FLOAT,
    GB_NUMBER_SINT,
    GB_NUMBER_UINT,
} gb_number_class;

enum {
    GB_MAX_COLOR_OUTPUTS = 8
};

typedef struct gb_spirv_stage {
    const uint32_t *words; /* a private, aligned copy, with a fragment root at its ABI offset */
    size_t word_count;
    const char *entry;
    const uint32_t *capabilities; /* each SpvCapability that the module declares */
    size_t capability_count;
    bool uses_heap;
    bool uses_subgroups, uses_quads; /* in code that the entry point can reach */
    uint32_t workgroup_size[3];
    uint64_t workgroup_memory; /* bytes that the entry point's workgroup variables need at least */
    gb_number_class color_outputs[GB_MAX_COLOR_OUTPUTS]; /* what a fragment stage writes */
    const struct gb_spirv_varyings *varyings; /* a vertex stage's outputs, or a fragment's inputs */
    uint32_t varying_locations;               /* one past the last location that those take up */
} gb_spirv_stage;

/* Reads `code`, which need not be aligned. A null `entry` means the module's only entry point of
 * that stage. Escapes with an error if the module is malformed, lacks the entry point, or has a
 * push block, a binding or a vertex attribute outside the ABI. */
gb_spirv_stage gb_spirv_prepare_stage(gb_arena *arena, const void *code, size_t size,
                                      const char *entry, grebe_stage stage);

/* Escapes with an error if the fragment stage reads an input that the vertex stage does not write,
 * or writes as another type. */
void gb_spirv_link_stages(gb_arena *arena, const gb_spirv_stage *vertex,
                          const gb_spirv_stage *fragment);

#endif
