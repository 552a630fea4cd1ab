/* What WGSL takes as a name. */
#ifndef GB_LAYOUT_IDENTIFIER_H
#define GB_LAYOUT_IDENTIFIER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GB_MAX_IDENTIFIER_SIZE = 1024 /* in bytes */
};

/* For code points past ASCII. */
bool gb_starts_identifier(uint32_t code_point);
bool gb_continues_identifier(uint32_t code_point);

/* Returns why a name cannot be declared, as a clause for a message, or null if it can. */
const char *gb_identifier_problem(const char *name);

#endif
