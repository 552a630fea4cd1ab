/* Objects that live in an arena of their own, with all that they point to. */
#ifndef GB_LAYOUT_OWNED_H
#define GB_LAYOUT_OWNED_H

#include "base/arena.h"

/* Fills in a zeroed object. It fails by escaping. */
typedef void gb_owned_task(gb_arena *arena, const void *input, void *object);

/* Returns a new object of `size` bytes, or null with the reason in `*result`. */
void *gb_owned_create(const grebe_log *log, size_t size, gb_owned_task *task, const void *input,
                      grebe_result *result);

/* Null is ignored. */
void gb_owned_destroy(void *object);

#endif
