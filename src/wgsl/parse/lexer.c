#include "wgsl/parse/lexer.h"

#include <string.h>

#include "base/unicode.h"
#include "layout/identifier.h"
#include "wgsl/names.h"

/* The text is well-formed and terminated, so the size given here is never overrun. */
static size_t decode(const char *at, uint32_t *code_point) {
    return gb_utf8_decode(at, 4, code_point);
}

static const char *word_end(const char *at) {
    for (;;) {
        while (wgsl_is_word_byte(*at))
            at++;
        if (!(*at & 0x80))
            return at;
        uint32_t code_point;
        size_t size = decode(at, &code_point);
        if (!gb_continues_identifier(code_point))
            return at;
        at += size;
    }
}

static const char *lex_word(const wgsl_lexer *lexer, const char *start, wgsl_token *token) {
    const char *end = word_end(start);
    if (start[0] == '_' && end == start + 1) {
        token->kind = WGSL_TOKEN_UNDERSCORE;
        return end;
    }
    if (start[0] == '_' && start[1] == '_')
        gb_wgsl_fail(lexer->program, wgsl_span_of(lexer->module, start, end), "wgsl.reserved-word",
                     "a name cannot start with two underscores");
    if (end - start > GB_MAX_IDENTIFIER_SIZE)
        gb_wgsl_fail_with(lexer->program, GREBE_ERROR_LIMIT,
                          wgsl_span_of(lexer->module, start, end), "wgsl.name-too-long",
                          "a name may have at most %d bytes", GB_MAX_IDENTIFIER_SIZE);
    token->name = gb_wgsl_intern(lexer->program, start, (size_t)(end - start));
    token->kind = token->name->token;
    return end;
}

static const char *lex_string(const wgsl_lexer *lexer, const char *start, wgsl_token *token) {
    const char *end = start + 1 + strcspn(start + 1, *start == '"' ? "\"\n\r" : "'\n\r");
    if (*end != *start)
        gb_wgsl_fail(lexer->program, wgsl_span_of(lexer->module, start, end),
                     "wgsl.unclosed-string", "this quote is not closed on its line");
    token->kind = WGSL_TOKEN_STRING;
    return end + 1;
}

/* A word that starts past ASCII, or a character that starts no token. */
static const char *lex_other(const wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    uint32_t code_point;
    size_t size = decode(at, &code_point);
    if (gb_starts_identifier(code_point))
        return lex_word(lexer, at, token);
    wgsl_span span = wgsl_span_of(lexer->module, at, at + size);
    if (code_point > ' ' && code_point < 0x7f)
        gb_wgsl_fail(lexer->program, span, "wgsl.unexpected-character", "unexpected '%c'%s", *at,
                     *at == '#' ? "; WGSL has no preprocessor" : "");
    gb_wgsl_fail(lexer->program, span, "wgsl.unexpected-character", "unexpected character U+%04X",
                 (unsigned)code_point);
}

static const char *set_kind(wgsl_token *token, wgsl_token_kind kind, const char *end) {
    token->kind = (uint8_t)kind;
    return end;
}

/* No template list holds an assignment, a colon or the end of a statement. */
static void drop_all_candidates(wgsl_lexer *lexer) {
    lexer->candidates.count = 0;
    lexer->depth = 0;
}

static bool has_candidate_at_this_depth(const wgsl_lexer *lexer) {
    size_t count = lexer->candidates.count;
    return count > 0 && lexer->candidates.items[count - 1].depth == lexer->depth;
}

static void drop_candidates_at_this_depth(wgsl_lexer *lexer) {
    while (has_candidate_at_this_depth(lexer))
        lexer->candidates.count--;
}

/* An operator that ends at `end`, unless `=` follows and makes it an assignment. */
static const char *lex_operator(wgsl_lexer *lexer, wgsl_token *token, wgsl_token_kind kind,
                                const char *end) {
    if (*end != '=')
        return set_kind(token, kind, end);
    drop_all_candidates(lexer);
    token->detail = (uint8_t)kind;
    return set_kind(token, WGSL_TOKEN_COMPOUND_EQUAL, end + 1);
}

static const char *lex_less(wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    if (at[1] == '<')
        return lex_operator(lexer, token, WGSL_TOKEN_SHIFT_LEFT, at + 2);
    if (at[1] == '=')
        return set_kind(token, WGSL_TOKEN_LESS_EQUAL, at + 2);
    uint32_t index = (uint32_t)(token - lexer->tokens.items);
    wgsl_token_kind previous = index > 0 ? token[-1].kind : WGSL_TOKEN_END;
    if (wgsl_is_word(previous) && previous != WGSL_TOKEN_TRUE && previous != WGSL_TOKEN_FALSE)
        GB_PUSH(lexer->program->arena, &lexer->candidates, (wgsl_candidate){index, lexer->depth});
    return set_kind(token, WGSL_TOKEN_LESS, at + 1);
}

static const char *lex_greater(wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    if (has_candidate_at_this_depth(lexer)) {
        uint32_t start = lexer->candidates.items[--lexer->candidates.count].token;
        lexer->tokens.items[start].kind = WGSL_TOKEN_TEMPLATE_START;
        return set_kind(token, WGSL_TOKEN_TEMPLATE_END, at + 1);
    }
    if (at[1] == '>')
        return lex_operator(lexer, token, WGSL_TOKEN_SHIFT_RIGHT, at + 2);
    if (at[1] == '=')
        return set_kind(token, WGSL_TOKEN_GREATER_EQUAL, at + 2);
    return set_kind(token, WGSL_TOKEN_GREATER, at + 1);
}

static const char *lex_and_or(wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    if (at[1] != at[0])
        return lex_operator(lexer, token, *at == '&' ? WGSL_TOKEN_AND : WGSL_TOKEN_OR, at + 1);
    drop_candidates_at_this_depth(lexer);
    return set_kind(token, *at == '&' ? WGSL_TOKEN_AND_AND : WGSL_TOKEN_OR_OR, at + 2);
}

static const char *lex_operators(wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    switch (*at) {
    case '<':
        return lex_less(lexer, at, token);
    case '>':
        return lex_greater(lexer, at, token);
    case '&':
    case '|':
        return lex_and_or(lexer, at, token);
    case '=':
        if (at[1] == '=')
            return set_kind(token, WGSL_TOKEN_EQUAL_EQUAL, at + 2);
        drop_all_candidates(lexer);
        return set_kind(token, WGSL_TOKEN_EQUAL, at + 1);
    case '!':
        if (at[1] == '=')
            return set_kind(token, WGSL_TOKEN_BANG_EQUAL, at + 2);
        return set_kind(token, WGSL_TOKEN_BANG, at + 1);
    case '+':
        if (at[1] == '+')
            return set_kind(token, WGSL_TOKEN_PLUS_PLUS, at + 2);
        return lex_operator(lexer, token, WGSL_TOKEN_PLUS, at + 1);
    case '-':
        if (at[1] == '-' || at[1] == '>')
            return set_kind(token, at[1] == '-' ? WGSL_TOKEN_MINUS_MINUS : WGSL_TOKEN_ARROW,
                            at + 2);
        return lex_operator(lexer, token, WGSL_TOKEN_MINUS, at + 1);
    case '*':
        return lex_operator(lexer, token, WGSL_TOKEN_STAR, at + 1);
    case '/':
        return lex_operator(lexer, token, WGSL_TOKEN_SLASH, at + 1);
    case '%':
        return lex_operator(lexer, token, WGSL_TOKEN_PERCENT, at + 1);
    case '^':
        return lex_operator(lexer, token, WGSL_TOKEN_XOR, at + 1);
    case '~':
        return set_kind(token, WGSL_TOKEN_TILDE, at + 1);
    default:
        return lex_other(lexer, at, token);
    }
}

/* Sets the kind and the value of the token at `at`, and returns its end. */
static const char *lex_token(wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    if (wgsl_is_digit(at[0]) || (at[0] == '.' && wgsl_is_digit(at[1])))
        return gb_wgsl_lex_number(lexer, at, token);
    if (wgsl_is_word_byte(*at))
        return lex_word(lexer, at, token);
    switch (*at) {
    case 0:
        return set_kind(token, WGSL_TOKEN_END, at);
    case '(':
    case '[':
        lexer->depth++;
        return set_kind(token, *at == '(' ? WGSL_TOKEN_LEFT_PAREN : WGSL_TOKEN_LEFT_BRACKET,
                        at + 1);
    case ')':
    case ']':
        drop_candidates_at_this_depth(lexer);
        lexer->depth -= lexer->depth > 0;
        return set_kind(token, *at == ')' ? WGSL_TOKEN_RIGHT_PAREN : WGSL_TOKEN_RIGHT_BRACKET,
                        at + 1);
    case ':':
        drop_all_candidates(lexer);
        return set_kind(token, WGSL_TOKEN_COLON, at + 1);
    case '{':
        return set_kind(token, WGSL_TOKEN_LEFT_BRACE, at + 1);
    case '}':
        return set_kind(token, WGSL_TOKEN_RIGHT_BRACE, at + 1);
    case ';':
        return set_kind(token, WGSL_TOKEN_SEMICOLON, at + 1);
    case ',':
        return set_kind(token, WGSL_TOKEN_COMMA, at + 1);
    case '.':
        return set_kind(token, WGSL_TOKEN_PERIOD, at + 1);
    case '@':
        return set_kind(token, WGSL_TOKEN_AT, at + 1);
    case '"':
    case '\'':
        return lex_string(lexer, at, token);
    default:
        return lex_operators(lexer, at, token);
    }
}

/* Most tokens follow one space or none, which needs no call. */
static const char *skip_blanks(const wgsl_lexer *lexer, const char *at) {
    at += *at == ' ';
    if ((signed char)*at > ' ' && *at != '/')
        return at;
    return gb_wgsl_skip_blanks(lexer->program, lexer->module, at);
}

void gb_wgsl_lex_run(wgsl_lexer *lexer) {
    drop_all_candidates(lexer);
    lexer->tokens.count = 0;
    const char *at = lexer->at;
    wgsl_token *token;
    do {
        GB_PUSH(lexer->program->arena, &lexer->tokens, (wgsl_token){0});
        token = &lexer->tokens.items[lexer->tokens.count - 1];
        const char *start = skip_blanks(lexer, at);
        at = lex_token(lexer, start, token);
        token->span = wgsl_span_of(lexer->module, start, at);
    } while (token->kind != WGSL_TOKEN_SEMICOLON && token->kind != WGSL_TOKEN_LEFT_BRACE &&
             token->kind != WGSL_TOKEN_END);
    lexer->at = at;
}

/* Whether the word `array` comes before the `<` at `at`. The body's brace stops the search. */
static bool follows_array(const char *at) {
    do
        at--;
    while (*at == ' ' || (*at >= '\t' && *at <= '\r'));
    for (const char *letter = "yarra"; *letter; letter++) {
        if (*at-- != *letter)
            return false;
    }
    return !wgsl_is_word_byte(*at);
}

/* Whether a struct is an element anywhere bears on its size check, so a skipped body gives up that
 * much: the name, or `namespace.name`, at `at`. */
static void note_element(const wgsl_lexer *lexer, const char *at) {
    wgsl_program *program = lexer->program;
    wgsl_node *node = NULL;
    do {
        const char *start = skip_blanks(lexer, at + 1);
        const char *end = word_end(start);
        wgsl_node *left = node;
        node = GB_NEW(program->arena, wgsl_node);
        node->kind = left ? WGSL_NODE_MEMBER : WGSL_NODE_NAME;
        node->left = left;
        node->name = gb_wgsl_intern(program, start, (size_t)(end - start));
        at = skip_blanks(lexer, end);
    } while (*at == '.' && !node->left);
    GB_PUSH(program->arena, &lexer->module->body_elements, node);
}

void gb_wgsl_skip_body(wgsl_lexer *lexer) {
    const char *at = lexer->at;
    for (size_t depth = 1; depth > 0;) {
        at += strcspn(at, "{}/<");
        if (*at == 0)
            gb_wgsl_fail(lexer->program, wgsl_span_of(lexer->module, lexer->at - 1, lexer->at),
                         "wgsl.syntax", "this function's '{' is never closed");
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = gb_wgsl_skip_blanks(lexer->program, lexer->module, at);
            continue;
        }
        if (*at == '<' && follows_array(at))
            note_element(lexer, at);
        depth = depth + (*at == '{') - (*at == '}');
        at++;
    }
    lexer->at = at;
}
