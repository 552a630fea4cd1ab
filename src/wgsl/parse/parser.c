#include "wgsl/parse/parser.h"

#include "base/text.h"
#include "wgsl/names.h"

static const char *describe_token(const wgsl_parser *parser) {
    wgsl_span span = parser->token->span;
    if (wgsl_sees(parser, WGSL_TOKEN_END))
        return "the end of the file";
    if (wgsl_sees(parser, WGSL_TOKEN_NUMBER) || wgsl_sees(parser, WGSL_TOKEN_STRING))
        return wgsl_sees(parser, WGSL_TOKEN_NUMBER) ? "a number" : "a string";
    return gb_format(parser->program->arena, "'%.*s'", (int)(span.end - span.start),
                     wgsl_text_at(parser->lexer.module, span.start));
}

void gb_wgsl_expected(wgsl_parser *parser, const char *what) {
    wgsl_span span = parser->token->span;
    /* What is missing belongs after the last token, not on some line further down. */
    if (wgsl_sees(parser, WGSL_TOKEN_END) || (what[0] == '\'' && what[1] == ';'))
        span = (wgsl_span){parser->previous_end, parser->previous_end};
    gb_wgsl_fail(parser->program, span, "wgsl.syntax", "expected %s, found %s", what,
                 describe_token(parser));
}

void gb_wgsl_expected_token(wgsl_parser *parser, wgsl_token_kind kind) {
    gb_wgsl_expected(parser, gb_format(parser->program->arena, "'%s'", gb_wgsl_token_text(kind)));
}

bool gb_wgsl_list_goes_on(wgsl_parser *parser, wgsl_token_kind closer) {
    bool comma = wgsl_accept(parser, WGSL_TOKEN_COMMA);
    if (wgsl_accept(parser, closer))
        return false;
    if (!comma)
        gb_wgsl_expected(
            parser, gb_format(parser->program->arena, "',' or '%s'", gb_wgsl_token_text(closer)));
    return true;
}

void gb_wgsl_nest(wgsl_parser *parser) {
    if (++parser->nesting > WGSL_MAX_NESTING)
        gb_wgsl_fail_with(
            parser->program, GREBE_ERROR_LIMIT, parser->token->span, "wgsl.nesting-too-deep",
            "blocks, brackets and unary operators may nest at most %d deep", WGSL_MAX_NESTING);
}

wgsl_name *gb_wgsl_parse_word(wgsl_parser *parser, const char *what, wgsl_span *span) {
    if (!wgsl_is_word(parser->token->kind))
        gb_wgsl_expected(parser, what);
    wgsl_name *name = parser->token->name;
    *span = parser->token->span;
    wgsl_advance(parser);
    return name;
}

wgsl_name *gb_wgsl_parse_new_name(wgsl_parser *parser, wgsl_span *span) {
    wgsl_name *name = gb_wgsl_parse_word(parser, "a name", span);
    if (name->token != WGSL_TOKEN_NAME || gb_wgsl_is_reserved(name))
        gb_wgsl_fail(parser->program, *span, "wgsl.reserved-word",
                     "'%s' is a reserved word in WGSL; choose another name", name->text);
    return name;
}
