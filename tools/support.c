#include "support.h"

#include <grebe/layout.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct pool_block {
    struct pool_block *previous;
    max_align_t bytes[];
} pool_block;

exit_code exit_code_for(grebe_result result) {
    switch (result) {
    case GREBE_OK:
        return EXIT_DONE;
    case GREBE_ERROR_LAYOUT_MISMATCH:
        return EXIT_MISMATCH;
    case GREBE_ERROR_CANNOT_CHECK:
        return EXIT_CANNOT_CHECK;
    default:
        return EXIT_BAD_INPUT;
    }
}

void print_error_list(const char *format, va_list values) {
    pool memory = {0};
    grebe_message_print(&(grebe_message){.text = pool_format_list(&memory, format, values)});
    pool_finish(&memory);
}

void print_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error_list(format, values);
    va_end(values);
}

void print_with_path(const grebe_message *message, void *path) {
    print_error("%s: %s", *(const char **)path, message->text);
}

void *must_have(void *allocation) {
    if (!allocation) {
        grebe_message_print(&(grebe_message){.text = "out of memory"});
        exit(EXIT_BAD_INPUT);
    }
    return allocation;
}

void *pool_allocate(pool *memory, size_t count, size_t size) {
    bool fits = count <= SIZE_MAX / 2 / size;
    pool_block *block = must_have(fits ? calloc(1, sizeof *block + count * size) : NULL);
    block->previous = memory->blocks;
    memory->blocks = block;
    return block->bytes;
}

void *pool_grow(pool *memory, void *items, size_t count, size_t size) {
    if (count & (count - 1))
        return items;
    void *larger = pool_allocate(memory, count ? count * 2 : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

char *pool_format_list(pool *memory, const char *format, va_list values) {
    char short_text[256];
    va_list again;
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, again) + 1;
    va_end(again);
    char *text = NEW(memory, char, size);
    if (size <= sizeof short_text)
        return memcpy(text, short_text, size);
    (void)vsnprintf(text, size, format, values);
    return text;
}

char *pool_format(pool *memory, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = pool_format_list(memory, format, values);
    va_end(values);
    return text;
}

void pool_finish(pool *memory) {
    while (memory->blocks) {
        pool_block *previous = memory->blocks->previous;
        free(memory->blocks);
        memory->blocks = previous;
    }
}

const char *type_text(pool *memory, const grebe_type *type) {
    size_t size = grebe_type_name(type, NULL, 0) + 1;
    char *text = NEW(memory, char, size);
    grebe_type_name(type, text, size);
    return text;
}
