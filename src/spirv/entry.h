/* Finding an entry point, what it uses, and the root pointers in its push block. */
#ifndef GB_SPIRV_ENTRY_H
#define GB_SPIRV_ENTRY_H

#include "spirv/module.h"

/* A null `name` means the only entry point of that stage. Escapes with an error that lists the
 * entry points if there is not exactly one. */
const gb_spirv_entry *gb_spirv_find_entry(const gb_spirv_module *module, const char *name,
                                          grebe_stage stage);

/* What an entry point's code can reach. Its interface may list more. */
typedef struct gb_spirv_reach {
    bool *functions; /* by index in the module's `functions` */
    bool *globals;   /* by index in its `globals`; only variables are marked */
} gb_spirv_reach;

gb_spirv_reach gb_spirv_find_reach(const gb_spirv_module *module, const gb_spirv_entry *entry);

/* A device pointer, or a u64 or uvec2 that stands for one. */
bool gb_spirv_is_address(const gb_spirv_module *module, const gb_spirv_definition *type);

/* The addresses of a push block that holds nothing else, seen through any structs around them. */
typedef struct gb_spirv_roots {
    const gb_spirv_definition *first;  /* the type of the one at byte 0, or null */
    const gb_spirv_definition *second; /* at byte 8 */
    uint32_t second_member;            /* its index in the struct that holds it */
} gb_spirv_roots;

/* Both are null if the block holds anything but addresses at bytes 0 and 8. */
gb_spirv_roots gb_spirv_find_roots(const gb_spirv_module *module,
                                   const gb_spirv_definition *variable);

/* Returns the words of a module in which `variable`, a push block of one member at byte 0, has that
 * member at the fragment root's offset. They may be `module`'s own, changed in place. */
const uint32_t *gb_spirv_move_root(gb_spirv_module *module, const gb_spirv_definition *variable,
                                   size_t *word_count);

#endif
