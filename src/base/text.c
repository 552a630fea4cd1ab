#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Makes room for `size` more bytes and a terminator, and returns where they go. */
static char *extend(gb_text *text, size_t size) {
    size_t needed = text->size + size + 1;
    if (!text->bytes || needed > text->capacity) {
        size_t capacity = GB_MAX(needed, text->capacity * 2);
        char *larger = gb_alloc(text->arena, capacity, 1);
        text->bytes = memcpy(larger, gb_text_string(text), text->size);
        text->capacity = capacity;
    }
    char *end = text->bytes + text->size;
    text->size += size;
    end[size] = '\0';
    return end;
}

void gb_text_append(gb_text *text, const char *bytes, size_t size) {
    if (size)
        memcpy(extend(text, size), bytes, size);
}

void gb_text_add(gb_text *text, const char *string) {
    gb_text_append(text, string, strlen(string));
}

void gb_text_format_list(gb_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0)
        (void)vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void gb_text_format(gb_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gb_text_format_list(text, format, arguments);
    va_end(arguments);
}

const char *gb_text_string(const gb_text *text) {
    return text->bytes ? text->bytes : "";
}

const char *gb_format(gb_arena *arena, const char *format, ...) {
    gb_text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    gb_text_format_list(&text, format, arguments);
    va_end(arguments);
    return gb_text_string(&text);
}
