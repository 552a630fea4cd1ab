/* Building strings in an arena. */
#ifndef GB_BASE_TEXT_H
#define GB_BASE_TEXT_H

#include <stdarg.h>

#include "base/arena.h"

/* Zero, with `arena` set, is empty. */
typedef struct gb_text {
    gb_arena *arena;
    char *bytes;
    size_t size, capacity;
} gb_text;

void gb_text_append(gb_text *text, const char *bytes, size_t size);
void gb_text_add(gb_text *text, const char *string);
GB_PRINTF(2, 3) void gb_text_format(gb_text *text, const char *format, ...);
GB_PRINTF(2, 0) void gb_text_format_list(gb_text *text, const char *format, va_list arguments);

/* Returns the text so far, terminated. */
const char *gb_text_string(const gb_text *text);

GB_PRINTF(2, 3) const char *gb_format(gb_arena *arena, const char *format, ...);

#endif
