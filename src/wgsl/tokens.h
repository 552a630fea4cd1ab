/* Tokens, and the small things that they are made of. */
#ifndef GB_WGSL_TOKENS_H
#define GB_WGSL_TOKENS_H

#include <grebe/core.h>

/* Positions count bytes through all of a program's modules, so a span also says which file. */
typedef struct wgsl_span {
    uint32_t start, end;
} wgsl_span;

/* Each spelling has one, so names compare as pointers. */
typedef struct wgsl_name {
    struct wgsl_name *next; /* in its hash bucket */
    uint32_t hash;
    uint32_t size;
    const void *owner;              /* the last list that it was seen in, for finding repeats */
    struct wgsl_declaration *local; /* what it means in the function that is being checked */
    uint16_t index;                 /* which one of the `predeclared` kind */
    uint8_t predeclared;            /* a wgsl_meaning_kind; 0 until it is looked up */
    uint8_t token;                  /* a keyword, or WGSL_TOKEN_NAME */
    bool declared;                  /* some module declares or imports it */
    bool known_to_be_free;          /* it is not a reserved word */
    char text[];                    /* terminated, and padded with zeros to at least eight bytes */
} wgsl_name;

/* Each abstract type comes before those it converts to, best first. */
typedef enum wgsl_scalar {
    WGSL_ABSTRACT_INT,
    WGSL_I32,
    WGSL_U32,
    WGSL_ABSTRACT_FLOAT,
    WGSL_F32,
    WGSL_F16,
    WGSL_BOOL,
    WGSL_SCALAR_COUNT,
} wgsl_scalar;

/* A constant is an array of these, which its type gives a meaning. A scalar, vector or matrix has
 * one for each number, column by column, and a device pointer is as a vec2u. An array or a struct
 * has one for each element or member, or is a null pointer if all of it is zero. */
typedef union wgsl_value {
    int64_t integer; /* within its type's range; a bool is 0 or 1 */
    double real;     /* finite, and exact in its type */
    const union wgsl_value *part;
} wgsl_value;

typedef enum wgsl_token_kind {
#define TOKEN(id, ...) WGSL_TOKEN_##id,
#include "wgsl/tokens.def"
    WGSL_TOKEN_COMPOUND_EQUAL, /* such as += */
    WGSL_TOKEN_NAME,
    WGSL_TOKEN_NUMBER,
    WGSL_TOKEN_STRING,
    WGSL_TOKEN_END,
    WGSL_TOKEN_COUNT,
    WGSL_KEYWORD_COUNT = WGSL_TOKEN_WHILE + 1,
} wgsl_token_kind;

typedef struct wgsl_token {
    uint8_t kind;   /* a wgsl_token_kind */
    uint8_t detail; /* a number's wgsl_scalar, or the operator of a compound assignment */
    wgsl_span span;
    union {
        wgsl_name *name; /* also of a keyword */
        wgsl_value number;
    };
} wgsl_token;

/* Whether it is a name or a keyword. */
static inline bool wgsl_is_word(wgsl_token_kind kind) {
    return kind < WGSL_KEYWORD_COUNT || kind == WGSL_TOKEN_NAME;
}

/* `kind` is one of tokens.def. */
const char *gb_wgsl_token_text(wgsl_token_kind kind);

#endif
