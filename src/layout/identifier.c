#include "layout/identifier.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "layout/identifier_tables.h"
#include "layout/types.h"

static const char reserved_words[][20] = {
#include "layout/reserved_words.inc"
};

bool gb_starts_identifier(uint32_t code_point) {
    return gb_in_ranges(identifier_start, GB_COUNT(identifier_start), code_point);
}

bool gb_continues_identifier(uint32_t code_point) {
    return gb_in_ranges(identifier_continue, GB_COUNT(identifier_continue), code_point);
}

static bool is_word(const char *name, size_t size) {
    for (size_t at = 0, step; at < size; at += step) {
        uint32_t code_point;
        step = gb_utf8_decode(name + at, size - at, &code_point);
        if (step == 0 || (step == 1 && !gb_is_word_character(name[at])))
            return false;
        if (step > 1 && !(at ? gb_continues_identifier : gb_starts_identifier)(code_point))
            return false;
    }
    return size > 0 && (*name < '0' || *name > '9');
}

static int compare_words(const void *a, const void *b) {
    return strcmp(a, b);
}

const char *gb_identifier_problem(const char *name) {
    size_t size = strlen(name);
    if (size > GB_MAX_IDENTIFIER_SIZE)
        return "it is too long";
    if (!is_word(name, size))
        return "a name is letters, digits and underscores, and does not start with a digit";
    if (strcmp(name, "_") == 0 || strncmp(name, "__", 2) == 0 ||
        bsearch(name, reserved_words, GB_COUNT(reserved_words), sizeof reserved_words[0],
                compare_words))
        return "it is reserved";
    return NULL;
}
