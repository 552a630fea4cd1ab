#include "base/suggest.h"

#include <string.h>

#include "base/text.h"

enum {
    LONGEST = 64,
    CASE_COST = 1,
    EDIT_COST = 4, /* to add, drop or change a byte, or to swap two */
};

static int lower(char character) {
    return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
}

static size_t distance(const char *from, size_t from_size, const char *to, size_t to_size) {
    size_t rows[3][LONGEST + 1];
    for (size_t i = 0; i <= from_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= to_size; j++) {
            if (i == 0 || j == 0) {
                row[j] = (i + j) * EDIT_COST;
                continue;
            }
            size_t change = lower(from[i - 1]) != lower(to[j - 1]) ? EDIT_COST
                            : from[i - 1] != to[j - 1]             ? CASE_COST
                                                                   : 0;
            row[j] = GB_MIN(above[j - 1] + change, GB_MIN(above[j], row[j - 1]) + EDIT_COST);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = GB_MIN(row[j], two_above[j - 2] + EDIT_COST);
        }
    }
    return rows[from_size % 3][to_size];
}

void gb_suggest(gb_suggestion *suggestion, const char *candidate) {
    size_t size = strlen(suggestion->misspelt);
    size_t candidate_size = strlen(candidate);
    /* About one edit in three letters; in a name shorter than that, only the case may differ. */
    size_t allowed = GB_MIN(size / 3, 3) * EDIT_COST + EDIT_COST - 1;
    size_t least = (GB_MAX(size, candidate_size) - GB_MIN(size, candidate_size)) * EDIT_COST;
    if (size > LONGEST || candidate_size > LONGEST || least > allowed)
        return;
    size_t found = distance(suggestion->misspelt, size, candidate, candidate_size);
    if (found > 0 && found <= allowed && (!suggestion->best || found < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = found;
    }
}

const char *gb_suggestion_text(gb_arena *arena, const gb_suggestion *suggestion) {
    return suggestion->best ? gb_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}
