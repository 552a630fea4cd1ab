/* Interned names, and tables of words. */
#ifndef GB_WGSL_NAMES_H
#define GB_WGSL_NAMES_H

#include "wgsl/program.h"

wgsl_name *gb_wgsl_intern(wgsl_program *program, const char *text, size_t size);

/* Padded with zeros, so that its first eight bytes compare as one number. */
typedef char wgsl_word[40];

/* A static table whose rows each begin with a wgsl_word, in strcmp order. Searching these,
 * rather than hashing them, leaves nothing to set up for each shader. */
typedef struct wgsl_words {
    const void *rows;
    size_t count, row_size;
} wgsl_words;

#define WGSL_WORDS(table) ((wgsl_words){table, GB_COUNT(table), sizeof(table)[0]})

static inline const char *wgsl_word_at(wgsl_words words, size_t index) {
    return (const char *)words.rows + index * words.row_size;
}

/* Returns the word's row, or -1. `word` is a wgsl_word or the text of a wgsl_name. */
int gb_wgsl_find_word(wgsl_words words, const char *word);

/* Returns the name's row, or fails with "unknown `what` 'name'" and the nearest word. */
int gb_wgsl_expect_word(wgsl_program *program, wgsl_words words, const wgsl_name *name,
                        wgsl_span span, const char *id, const char *what);

bool gb_wgsl_is_reserved(wgsl_name *name);

#endif
