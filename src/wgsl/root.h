/* The root struct that Grebe generates for a shader's bindings, immediates and vertex inputs. */
#ifndef GB_WGSL_ROOT_H
#define GB_WGSL_ROOT_H

#include "wgsl/types.h"

/* The members of a buffer are the first two of these, and those of a vertex input all four. A
 * texture or a sampler has only its heap index, and an immediate only its value. */
enum {
    WGSL_ROOT_ADDRESS,
    WGSL_ROOT_SIZE,
    WGSL_ROOT_STRIDE,
    WGSL_ROOT_STEP,
};

typedef struct wgsl_root {
    wgsl_type *type;       /* null if the shader needs none */
    gb_map by_declaration; /* from a declaration's address to its first wgsl_member */
} wgsl_root;

/* Makes the root on the first call. */
const wgsl_root *gb_wgsl_generated_root(wgsl_program *program);

/* Returns the first member for a variable, or for the parameter or member that is a vertex input.
 */
static inline uint32_t wgsl_root_member(const wgsl_root *root, const wgsl_declaration *supplied) {
    const wgsl_member *member = gb_map_get(&root->by_declaration, &supplied, sizeof supplied);
    return (uint32_t)(member - root->type->members);
}

#endif
