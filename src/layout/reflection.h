/* Making a grebe_reflection that owns its memory. */
#ifndef GB_LAYOUT_REFLECTION_H
#define GB_LAYOUT_REFLECTION_H

#include <grebe/reflection.h>

#include "base/arena.h"

/* Fills in `reflection` with data that lives in `arena`. It fails by escaping. */
typedef void gb_reflect_task(gb_arena *arena, const void *input, grebe_reflection *reflection);

/* Runs `task` in a new arena, which the reflection then owns. */
grebe_result gb_reflection_create(const grebe_log *log, gb_reflect_task *task, const void *input,
                                  grebe_reflection **reflection);

#endif
