/* Reading a host type from WGSL text. */
#ifndef GB_LAYOUT_TYPE_TEXT_H
#define GB_LAYOUT_TYPE_TEXT_H

#include <grebe/reflection.h>

#include "base/map.h"

/* Returns the type with WGSL's sizes and strides. `structs` maps names to grebe_type. Bad text
 * escapes with a message about the field `owner`.`field`. */
const grebe_type *gb_parse_type(gb_arena *arena, const char *text, const gb_map *structs,
                                const char *owner, const char *field);

/* Whether a name is one of the words that types are written with, such as `vec3f` or `array`. */
bool gb_is_type_word(const char *name);

#endif
