/* What the files of the recursive-descent parser share. */
#ifndef GB_WGSL_PARSE_PARSER_H
#define GB_WGSL_PARSE_PARSER_H

#include "wgsl/parse/lexer.h"

typedef struct wgsl_parser {
    wgsl_program *program;
    wgsl_lexer lexer;
    wgsl_token *token;     /* the next one; it is gone once the parser has advanced */
    uint32_t previous_end; /* where the last one ended */
    uint32_t nesting;
    gb_map controls; /* of the module's diagnostic directives */
} wgsl_parser;

/* Where attributes may stand. */
typedef enum wgsl_place {
    ON_NOTHING = 0,
    ON_MEMBER = 1 << 0,
    ON_PARAMETER = 1 << 1, /* or a result */
    ON_VARIABLE = 1 << 2,
    ON_OVERRIDE = 1 << 3,
    ON_FUNCTION = 1 << 4,
    ON_BLOCK = 1 << 5, /* or a statement that has one */
    ON_INTERFACE = ON_MEMBER | ON_PARAMETER,
} wgsl_place;

/* Fails with "expected `what`, found ...". */
GB_COLD _Noreturn void gb_wgsl_expected(wgsl_parser *parser, const char *what);
GB_COLD _Noreturn void gb_wgsl_expected_token(wgsl_parser *parser, wgsl_token_kind kind);

static inline bool wgsl_sees(const wgsl_parser *parser, wgsl_token_kind kind) {
    return parser->token->kind == kind;
}

static inline void wgsl_advance(wgsl_parser *parser) {
    parser->previous_end = parser->token->span.end;
    if (++parser->token == parser->lexer.tokens.items + parser->lexer.tokens.count) {
        gb_wgsl_lex_run(&parser->lexer);
        parser->token = parser->lexer.tokens.items;
    }
}

static inline bool wgsl_accept(wgsl_parser *parser, wgsl_token_kind kind) {
    if (!wgsl_sees(parser, kind))
        return false;
    wgsl_advance(parser);
    return true;
}

static inline void wgsl_expect(wgsl_parser *parser, wgsl_token_kind kind) {
    if (!wgsl_accept(parser, kind))
        gb_wgsl_expected_token(parser, kind);
}

/* After an item of a list: takes the comma or the `closer`, or both, and says if there is more. */
bool gb_wgsl_list_goes_on(wgsl_parser *parser, wgsl_token_kind closer);

/* Counts one more level of nesting, for the caller to take off again. */
void gb_wgsl_nest(wgsl_parser *parser);

/* Take a name that is to be declared, and any name or keyword. */
wgsl_name *gb_wgsl_parse_new_name(wgsl_parser *parser, wgsl_span *span);
wgsl_name *gb_wgsl_parse_word(wgsl_parser *parser, const char *what, wgsl_span *span);

wgsl_node *gb_wgsl_parse_expression(wgsl_parser *parser);
wgsl_node *gb_wgsl_parse_unary(wgsl_parser *parser);
wgsl_node *gb_wgsl_parse_type(wgsl_parser *parser);

/* Parses one or more expressions and the `closer` into the arguments of `parent`. */
void gb_wgsl_parse_arguments(wgsl_parser *parser, wgsl_node *parent, wgsl_token_kind closer);

wgsl_attribute *gb_wgsl_parse_attributes(wgsl_parser *parser);

/* Fails unless all of the attributes may stand there. `what` names the place. */
void gb_wgsl_place_attributes(wgsl_parser *parser, const wgsl_attribute *list, wgsl_place place,
                              const char *what);

/* Parses a directive or an import if one comes next, and says whether it did. */
bool gb_wgsl_parse_directive(wgsl_parser *parser);

/* `controls` has the severity of each rule that is already set for the same range. */
void gb_wgsl_parse_diagnostic_control(wgsl_parser *parser, gb_map *controls);

/* Parses var, let, const, override or const_assert, without the semicolon. */
wgsl_declaration *gb_wgsl_parse_value_declaration(wgsl_parser *parser);

/* Parses a block, with its attributes, and returns its statements. */
wgsl_statement *gb_wgsl_parse_block(wgsl_parser *parser);

#endif
