/* The host's side of a check. These functions fail by escaping. */
#ifndef GB_LAYOUT_HOST_H
#define GB_LAYOUT_HOST_H

#include <grebe/layout.h>

#include "base/map.h"

/* Refuses a host type, or anything that it holds or points to, that contradicts itself. */
void gb_require_sound(gb_arena *arena, const grebe_type *host);

/* Returns the type that a layout describes. It points to the layout's strings. */
const grebe_type *gb_type_from_layout(gb_arena *arena, const grebe_layout *layout);

/* Returns a copy of a struct's members that take up bytes, in order of offset. */
grebe_member *gb_members_by_offset(gb_arena *arena, const grebe_type *type, size_t *count);

/* Enters a host struct in a map from names, which must not have that name yet. */
void gb_declare_struct(gb_arena *arena, gb_map *structs, grebe_type *type);

static inline const char *gb_name_or_blank(const char *name) {
    return name && *name ? name : "(unnamed)";
}

#endif
