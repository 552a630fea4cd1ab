/* Exit statuses, errors, memory and files. */
#ifndef TOOLS_SUPPORT_H
#define TOOLS_SUPPORT_H

#include <grebe/reflection.h>
#include <stdarg.h>

#define PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef enum exit_code {
    EXIT_DONE,
    EXIT_MISMATCH,
    EXIT_BAD_INPUT,
    EXIT_CANNOT_CHECK,
} exit_code;

exit_code exit_code_for(grebe_result result);

/* Prints an error as the library prints its own. */
PRINTF(1, 2) void print_error(const char *format, ...);
PRINTF(1, 0) void print_error_list(const char *format, va_list values);
#define FAIL(code, ...) (print_error(__VA_ARGS__), (code))

/* A grebe_log's callback, for messages that do not name their file. `path` is a `const char **`. */
void print_with_path(const grebe_message *message, void *path);

/* Memory that is freed all at once. Zero is empty. Running out ends the process. */
typedef struct pool {
    struct pool_block *blocks;
} pool;

void *must_have(void *allocation);
void *pool_allocate(pool *memory, size_t count, size_t size); /* zeroed */
#define NEW(memory, Type, count) ((Type *)pool_allocate(memory, count, sizeof(Type)))
PRINTF(2, 3) char *pool_format(pool *memory, const char *format, ...);
PRINTF(2, 0) char *pool_format_list(pool *memory, const char *format, va_list values);
void pool_finish(pool *memory);

/* Returns an array with room for one more, given that it has only ever grown this way. */
void *pool_grow(pool *memory, void *items, size_t count, size_t size);

const char *type_text(pool *memory, const grebe_type *type);

/* Returns a file's bytes and a terminator, or prints why not and returns null. */
char *read_file(pool *memory, const char *path, size_t *size);

/* Whether writing to one path would replace what was written to the other. Neither need exist. */
bool is_same_output(pool *memory, const char *first, const char *second);

/* Replaces a file in one step, so that it is never seen half written. */
exit_code write_file(pool *memory, const char *path, const void *bytes, size_t size);

#endif
