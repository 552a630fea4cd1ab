#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

/* Under AddressSanitizer every allocation gets a chunk of its own, so that overruns are seen. */
#if GB_ADDRESS_SANITIZER
enum {
    SMALLEST_CHUNK = 0,
    LARGEST_CHUNK = 0
};
#else
enum {
    SMALLEST_CHUNK = 16 << 10,
    LARGEST_CHUNK = 16 << 20
};
#endif

/* glibc hands freed memory back to the system once there is twice its largest block of it. With
 * chunks that only doubled, each run of a task would fault all its pages in again. */
enum {
    GROWTH = 4
};

typedef struct gb_arena_chunk {
    struct gb_arena_chunk *previous;
    size_t size;
} chunk;

grebe_result gb_arena_run(gb_arena *arena, gb_arena_task *task, void *context) {
    jmp_buf escape;
    jmp_buf *outer = arena->escape;
    arena->escape = &escape;
    if (setjmp(escape) == 0)
        arena->escape_result = task(arena, context);
    arena->escape = outer;
    return arena->escape_result;
}

grebe_result gb_with_arena(const grebe_log *log, gb_arena_task *task, void *context) {
    gb_arena arena = {.log = log};
    grebe_result result = gb_arena_run(&arena, task, context);
    gb_arena_finish(&arena);
    return result;
}

void gb_escape(gb_arena *arena, grebe_result result) {
    arena->escape_result = result;
    longjmp(*arena->escape, 1);
}

void gb_throw(gb_arena *arena, grebe_result result, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gb_log_send(arena->log, (grebe_message){.result = result, .id = id}, format, arguments);
    va_end(arguments);
    gb_escape(arena, result);
}

void gb_arena_finish(gb_arena *arena) {
    while (arena->chunks) {
        chunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    arena->next = arena->end = NULL;
}

static GB_NOINLINE void add_chunk(gb_arena *arena, size_t needed) {
    size_t usual = arena->chunks ? arena->chunks->size * GROWTH : SMALLEST_CHUNK;
    if (usual > LARGEST_CHUNK)
        usual = LARGEST_CHUNK;
    size_t size = GB_MAX(usual, needed);
    chunk *added = malloc(sizeof(chunk) + size);
    if (!added)
        gb_escape(arena, GB_OUT_OF_MEMORY(arena->log));
    *added = (chunk){arena->chunks, size};
    arena->chunks = added;
    arena->next = (char *)(added + 1);
    arena->end = arena->next + size;
}

void *gb_alloc(gb_arena *arena, size_t count, size_t size) {
    if (GB_UNLIKELY((count | size) > UINT16_MAX && size && count > SIZE_MAX / 4 / size))
        gb_escape(arena, GB_OUT_OF_MEMORY(arena->log));
    size_t bytes = (size_t)gb_align_up(count * size, 8);
    if (GB_UNLIKELY(!arena->next || bytes > (size_t)(arena->end - arena->next)))
        add_chunk(arena, bytes);
    char *memory = arena->next;
    arena->next += bytes;
    return memset(memory, 0, bytes);
}

void *gb_copy(gb_arena *arena, const void *bytes, size_t size) {
    void *copy = gb_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *gb_grow(gb_arena *arena, const void *items, size_t *capacity, size_t item_size) {
    size_t larger = *capacity ? *capacity * 2 : 4;
    void *copy = gb_alloc(arena, larger, item_size);
    if (items)
        memcpy(copy, items, *capacity * item_size);
    *capacity = larger;
    return copy;
}
