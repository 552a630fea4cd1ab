/* Text to tokens, with template lists told apart from comparisons. */
#ifndef GB_WGSL_PARSE_LEXER_H
#define GB_WGSL_PARSE_LEXER_H

#include "wgsl/source.h"

/* A `<` that may yet turn out to start a template list. */
typedef struct wgsl_candidate {
    uint32_t token, depth;
} wgsl_candidate;

typedef struct wgsl_lexer {
    wgsl_program *program;
    wgsl_module *module;
    const char *at;
    GB_ARRAY(wgsl_token) tokens;
    GB_ARRAY(wgsl_candidate) candidates;
    uint32_t depth; /* of brackets */
} wgsl_lexer;

/* Replaces `tokens` with those up to and including the next `;`, `{` or end of text. No template
 * list crosses one of those, so the tokens are final. */
void gb_wgsl_lex_run(wgsl_lexer *lexer);

/* The last token was `{`. Moves past the `}` that matches it. */
void gb_wgsl_skip_body(wgsl_lexer *lexer);

/* Reads the number at `at` into `token`, and returns its end. */
const char *gb_wgsl_lex_number(const wgsl_lexer *lexer, const char *at, wgsl_token *token);

static inline bool wgsl_is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Whether it is an ASCII letter, digit or underscore. */
static inline bool wgsl_is_word_byte(char character) {
    static const uint64_t masks[4] = {0x03ff000000000000, 0x07fffffe87fffffe};
    unsigned byte = (unsigned char)character;
    return masks[byte / 64] >> byte % 64 & 1;
}

#endif
