/* An arena: memory that is freed all at once. Allocation happens only inside gb_arena_run and never
 * returns null: when memory runs out, or the task gives up, control goes back to gb_arena_run. A
 * task must therefore hold nothing but arena memory while it allocates. */
#ifndef GB_BASE_ARENA_H
#define GB_BASE_ARENA_H

#include <grebe/core.h>
#include <setjmp.h>

#include "base/macros.h"

/* Zero, with `log` set, is an empty arena. */
typedef struct gb_arena {
    const grebe_log *log;
    struct gb_arena_chunk *chunks;
    char *next, *end;
    jmp_buf *escape;
    grebe_result escape_result;
} gb_arena;

typedef grebe_result gb_arena_task(gb_arena *arena, void *context);

/* Returns the task's result, or the one it escaped with. Runs may nest. */
grebe_result gb_arena_run(gb_arena *arena, gb_arena_task *task, void *context);

/* Runs a task in an arena of its own, and frees that. */
grebe_result gb_with_arena(const grebe_log *log, gb_arena_task *task, void *context);

/* Ends the innermost run with `result`. */
_Noreturn void gb_escape(gb_arena *arena, grebe_result result);

/* Sends an error to the arena's log, then escapes. */
GB_PRINTF(4, 5)
_Noreturn void gb_throw(gb_arena *arena, grebe_result result, const char *id, const char *format,
                        ...);

void gb_arena_finish(gb_arena *arena);

/* Returns `count * size` zeroed bytes, aligned to 8. */
void *gb_alloc(gb_arena *arena, size_t count, size_t size);
#define GB_NEW(arena, Type) ((Type *)gb_alloc(arena, 1, sizeof(Type)))
#define GB_NEW_ARRAY(arena, Type, count) ((Type *)gb_alloc(arena, count, sizeof(Type)))

/* Returns a copy of the bytes, followed by a zero byte. */
void *gb_copy(gb_arena *arena, const void *bytes, size_t size);

/* A growing array in an arena. Zero is empty. Pushing moves the items. */
#define GB_ARRAY(Type)                                                                             \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* The value is evaluated after the array has grown, and must not itself push to it. */
#define GB_PUSH(arena, array, ...)                                                                 \
    do {                                                                                           \
        if ((array)->count == (array)->capacity)                                                   \
            (array)->items =                                                                       \
                gb_grow(arena, (array)->items, &(array)->capacity, sizeof *(array)->items);        \
        (array)->items[(array)->count] = __VA_ARGS__;                                              \
        (array)->count++;                                                                          \
    } while (0)

/* Returns a copy of a full array with more room, and updates its capacity. */
void *gb_grow(gb_arena *arena, const void *items, size_t *capacity, size_t item_size);

#endif
