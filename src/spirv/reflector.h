/* What the files that reflect a module share. */
#ifndef GB_SPIRV_REFLECTOR_H
#define GB_SPIRV_REFLECTOR_H

#include <grebe/reflection.h>

#include "base/map.h"
#include "spirv/module.h"

/* What is known of a type from the way that the module uses it. */
typedef struct gb_spirv_usage {
    grebe_type *layout; /* of a struct */
    uint32_t *order;    /* a struct's members by offset; null if it has no offsets */
    uint64_t stride;    /* the least that an array or a pointer gives it; 0 if none does */
    uint64_t room;      /* the least that any holder leaves it; 0 if there is no such limit */
    bool indexed;       /* a pointer type that the code indexes */
    uint64_t step; /* the least that the code multiplies an index by, to move a pointer itself */
} gb_spirv_usage;

typedef struct gb_spirv_pointer {
    grebe_type *layout;
    const gb_spirv_definition *type;
} gb_spirv_pointer;

typedef struct gb_spirv_reflector {
    const gb_spirv_module *module;
    gb_arena *arena;
    const char *path;
    gb_spirv_usage *usage; /* by index in the module's `globals` */
    gb_map made;
    GB_ARRAY(gb_spirv_pointer) pointers; /* those whose pointees have yet to be filled in */
} gb_spirv_reflector;

/* Fills in `usage`, but for its layouts. */
void gb_spirv_find_usage(gb_spirv_reflector *reflector);

/* Lays out every struct, and lists them under their names in the source. */
void gb_spirv_reflect_structs(gb_spirv_reflector *reflector, grebe_reflection *reflection);

/* Gives each listed struct a name of its own. */
void gb_spirv_name_structs(gb_arena *arena, grebe_type *const *structs, size_t count);

/* Returns a type's layout, once the structs have theirs. */
const grebe_type *gb_spirv_layout(gb_spirv_reflector *reflector, const gb_spirv_definition *type);

/* Likewise, for a type that a pointer or a binding refers to. */
const grebe_type *gb_spirv_contents(gb_spirv_reflector *reflector, const gb_spirv_definition *type);

/* Whether a type is a struct whose members are all marked as never written. */
bool gb_spirv_is_read_only(const gb_spirv_definition *type);

void gb_spirv_reflect_bindings(gb_spirv_reflector *reflector, grebe_reflection *reflection);

/* Fills in `reflection` from the module's arena. Its entry points are in the module's order. */
void gb_spirv_reflect_module(const gb_spirv_module *module, const char *path,
                             grebe_reflection *reflection);

#endif
