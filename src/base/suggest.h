/* Finding the name that a misspelt one was meant to be. */
#ifndef GB_BASE_SUGGEST_H
#define GB_BASE_SUGGEST_H

#include "base/arena.h"

/* Zero, with `misspelt` set, has seen no candidates. */
typedef struct gb_suggestion {
    const char *misspelt;
    const char *best; /* null until a candidate is near enough */
    size_t distance;
} gb_suggestion;

/* Keeps the candidate, which it does not copy, if that is the nearest so far. */
void gb_suggest(gb_suggestion *suggestion, const char *candidate);

/* Returns "; did you mean 'best'?", or "". */
const char *gb_suggestion_text(gb_arena *arena, const gb_suggestion *suggestion);

#endif
