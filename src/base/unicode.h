/* Reading UTF-8, and what code points look like on a terminal. */
#ifndef GB_BASE_UNICODE_H
#define GB_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns the size of the code point that `bytes` starts with, or 0 if they do not start with
 * well-formed UTF-8. `size` is not 0. */
size_t gb_utf8_decode(const char *bytes, size_t size, uint32_t *code_point);

/* Counts the code points in well-formed UTF-8. */
size_t gb_utf8_count(const char *bytes, size_t size);

/* `edges` holds, in order, the first code point of each range and the one after its last. */
bool gb_in_ranges(const uint32_t *edges, size_t count, uint32_t code_point);

/* Returns how many terminal cells a printable code point takes: 0, 1 or 2. */
unsigned gb_code_point_width(uint32_t code_point);

#endif
