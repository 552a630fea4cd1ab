/* Declarations, and a module as a whole. */
#include "base/suggest.h"
#include "wgsl/parse/parser.h"

static const struct {
    const char *noun;
    wgsl_place place;
} kinds[] = {
    [WGSL_DECLARATION_ALIAS] = {"an alias"},
    [WGSL_DECLARATION_STRUCT] = {"a struct"},
    [WGSL_DECLARATION_MEMBER] = {"a member", ON_MEMBER},
    [WGSL_DECLARATION_CONST] = {"a const"},
    [WGSL_DECLARATION_OVERRIDE] = {"an override", ON_OVERRIDE},
    [WGSL_DECLARATION_VAR] = {"a variable", ON_VARIABLE},
    [WGSL_DECLARATION_LET] = {"a let"},
    [WGSL_DECLARATION_FUNCTION] = {"a function", ON_FUNCTION},
    [WGSL_DECLARATION_PARAMETER] = {"a parameter", ON_PARAMETER},
    [WGSL_DECLARATION_ASSERT] = {"an assertion"},
    [WGSL_DECLARATION_NAMESPACE] = {"a namespace"},
};

const char *gb_wgsl_declaration_noun(wgsl_declaration_kind kind) {
    return kinds[kind].noun;
}

static void attach(wgsl_parser *parser, wgsl_declaration *declaration, wgsl_attribute *attributes) {
    gb_wgsl_place_attributes(parser, attributes, kinds[declaration->kind].place,
                             kinds[declaration->kind].noun);
    declaration->attributes = attributes;
}

static wgsl_declaration *new_declaration(wgsl_parser *parser, wgsl_declaration_kind kind) {
    wgsl_declaration *declaration = GB_NEW(parser->program->arena, wgsl_declaration);
    declaration->kind = (uint8_t)kind;
    declaration->module = parser->lexer.module;
    declaration->span = parser->token->span;
    return declaration;
}

static wgsl_declaration *parse_named(wgsl_parser *parser, wgsl_declaration_kind kind) {
    wgsl_declaration *declaration = new_declaration(parser, kind);
    declaration->name = gb_wgsl_parse_new_name(parser, &declaration->span);
    return declaration;
}

static wgsl_declaration_kind value_kind(wgsl_token_kind keyword) {
    switch (keyword) {
    case WGSL_TOKEN_LET:
        return WGSL_DECLARATION_LET;
    case WGSL_TOKEN_VAR:
        return WGSL_DECLARATION_VAR;
    case WGSL_TOKEN_CONST:
        return WGSL_DECLARATION_CONST;
    case WGSL_TOKEN_OVERRIDE:
        return WGSL_DECLARATION_OVERRIDE;
    default:
        return WGSL_DECLARATION_ASSERT;
    }
}

wgsl_declaration *gb_wgsl_parse_value_declaration(wgsl_parser *parser) {
    wgsl_declaration_kind kind = value_kind(parser->token->kind);
    wgsl_declaration *declaration = new_declaration(parser, kind);
    wgsl_advance(parser);
    if (kind == WGSL_DECLARATION_ASSERT) {
        declaration->initializer = gb_wgsl_parse_expression(parser);
        return declaration;
    }
    if (kind == WGSL_DECLARATION_VAR && wgsl_accept(parser, WGSL_TOKEN_TEMPLATE_START)) {
        wgsl_node list = {0};
        gb_wgsl_parse_arguments(parser, &list, WGSL_TOKEN_TEMPLATE_END);
        declaration->space_syntax = list.arguments;
    }
    declaration->name = gb_wgsl_parse_new_name(parser, &declaration->span);
    if (wgsl_accept(parser, WGSL_TOKEN_COLON))
        declaration->type_syntax = gb_wgsl_parse_type(parser);
    if (wgsl_accept(parser, WGSL_TOKEN_EQUAL))
        declaration->initializer = gb_wgsl_parse_expression(parser);
    else if (kind == WGSL_DECLARATION_LET || kind == WGSL_DECLARATION_CONST)
        gb_wgsl_expected(parser, "'=' and a value");
    else if (!declaration->type_syntax)
        gb_wgsl_expected(parser, "':' and a type, or '=' and a value");
    return declaration;
}

/* Parses one or more members or parameters, and the bracket after them. */
static void parse_children(wgsl_parser *parser, wgsl_declaration *parent) {
    bool members = parent->kind == WGSL_DECLARATION_STRUCT;
    wgsl_declaration **link = &parent->children;
    do {
        wgsl_attribute *attributes = gb_wgsl_parse_attributes(parser);
        wgsl_declaration *child =
            parse_named(parser, members ? WGSL_DECLARATION_MEMBER : WGSL_DECLARATION_PARAMETER);
        if (child->name->owner == parent)
            gb_wgsl_fail(parser->program, child->span, "wgsl.redeclared",
                         "'%s' already has %s named '%s'", parent->name->text,
                         kinds[child->kind].noun, child->name->text);
        child->name->owner = parent;
        attach(parser, child, attributes);
        wgsl_expect(parser, WGSL_TOKEN_COLON);
        child->type_syntax = gb_wgsl_parse_type(parser);
        *link = child;
        link = &child->next;
    } while (
        gb_wgsl_list_goes_on(parser, members ? WGSL_TOKEN_RIGHT_BRACE : WGSL_TOKEN_RIGHT_PAREN));
}

static wgsl_declaration *parse_struct(wgsl_parser *parser) {
    wgsl_declaration *declaration = parse_named(parser, WGSL_DECLARATION_STRUCT);
    wgsl_expect(parser, WGSL_TOKEN_LEFT_BRACE);
    if (wgsl_sees(parser, WGSL_TOKEN_RIGHT_BRACE))
        gb_wgsl_fail(parser->program, declaration->span, "wgsl.syntax",
                     "struct '%s' needs at least one member", declaration->name->text);
    parse_children(parser, declaration);
    return declaration;
}

static void skip_block(wgsl_parser *parser) {
    gb_wgsl_place_attributes(parser, gb_wgsl_parse_attributes(parser), ON_BLOCK, "a block");
    if (!wgsl_sees(parser, WGSL_TOKEN_LEFT_BRACE))
        gb_wgsl_expected_token(parser, WGSL_TOKEN_LEFT_BRACE);
    gb_wgsl_skip_body(&parser->lexer);
    wgsl_advance(parser);
}

static wgsl_declaration *parse_function(wgsl_parser *parser) {
    wgsl_declaration *declaration = parse_named(parser, WGSL_DECLARATION_FUNCTION);
    wgsl_function *function = GB_NEW(parser->program->arena, wgsl_function);
    declaration->function = function;
    wgsl_expect(parser, WGSL_TOKEN_LEFT_PAREN);
    if (!wgsl_accept(parser, WGSL_TOKEN_RIGHT_PAREN))
        parse_children(parser, declaration);
    if (wgsl_accept(parser, WGSL_TOKEN_ARROW)) {
        function->result_attributes = gb_wgsl_parse_attributes(parser);
        gb_wgsl_place_attributes(parser, function->result_attributes, ON_PARAMETER, "a result");
        declaration->type_syntax = gb_wgsl_parse_type(parser);
    }
    if (parser->program->reflecting)
        skip_block(parser);
    else
        function->body = gb_wgsl_parse_block(parser);
    return declaration;
}

static wgsl_declaration *parse_alias(wgsl_parser *parser) {
    wgsl_declaration *declaration = parse_named(parser, WGSL_DECLARATION_ALIAS);
    wgsl_expect(parser, WGSL_TOKEN_EQUAL);
    declaration->type_syntax = gb_wgsl_parse_type(parser);
    return declaration;
}

static _Noreturn void refuse_declaration(wgsl_parser *parser) {
    static const wgsl_token_kind starters[] = {
        WGSL_TOKEN_ALIAS,  WGSL_TOKEN_CONST, WGSL_TOKEN_CONST_ASSERT, WGSL_TOKEN_ENABLE,
        WGSL_TOKEN_EXPORT, WGSL_TOKEN_FN,    WGSL_TOKEN_IMPORT,       WGSL_TOKEN_OVERRIDE,
        WGSL_TOKEN_STRUCT, WGSL_TOKEN_VAR,
    };
    wgsl_program *program = parser->program;
    wgsl_token token = *parser->token;
    if (token.kind == WGSL_TOKEN_LET)
        gb_wgsl_fail(program, token.span, "wgsl.syntax",
                     "'let' is only for use in functions; use 'const' here");
    if (gb_wgsl_parse_directive(parser))
        gb_wgsl_fail(program, token.span, "wgsl.late-directive",
                     "'%s' must come before all declarations", token.name->text);
    if (token.kind != WGSL_TOKEN_NAME)
        gb_wgsl_expected(parser, "a declaration");
    gb_suggestion suggestion = {token.name->text};
    for (size_t i = 0; i < GB_COUNT(starters); i++)
        gb_suggest(&suggestion, gb_wgsl_token_text(starters[i]));
    gb_wgsl_fail(program, token.span, "wgsl.syntax", "expected a declaration, found '%s'%s",
                 token.name->text, gb_suggestion_text(program->arena, &suggestion));
}

static wgsl_declaration *parse_bare_declaration(wgsl_parser *parser) {
    if (wgsl_accept(parser, WGSL_TOKEN_FN))
        return parse_function(parser);
    if (wgsl_accept(parser, WGSL_TOKEN_STRUCT))
        return parse_struct(parser);
    wgsl_declaration *declaration;
    if (wgsl_accept(parser, WGSL_TOKEN_ALIAS))
        declaration = parse_alias(parser);
    else if (wgsl_sees(parser, WGSL_TOKEN_VAR) || wgsl_sees(parser, WGSL_TOKEN_CONST) ||
             wgsl_sees(parser, WGSL_TOKEN_OVERRIDE) || wgsl_sees(parser, WGSL_TOKEN_CONST_ASSERT))
        declaration = gb_wgsl_parse_value_declaration(parser);
    else
        refuse_declaration(parser);
    wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
    return declaration;
}

static wgsl_declaration *parse_global(wgsl_parser *parser) {
    /* `export` may stand on either side of the attributes. */
    bool exported = wgsl_accept(parser, WGSL_TOKEN_EXPORT);
    wgsl_attribute *attributes = gb_wgsl_parse_attributes(parser);
    exported = exported || wgsl_accept(parser, WGSL_TOKEN_EXPORT);
    wgsl_declaration *declaration = parse_bare_declaration(parser);
    attach(parser, declaration, attributes);
    if (exported && !declaration->name)
        gb_wgsl_fail(parser->program, declaration->span, "wgsl.syntax",
                     "const_assert has no name to export");
    declaration->exported = exported;
    return declaration;
}

void gb_wgsl_parse_module(wgsl_program *program, wgsl_module *module) {
    wgsl_parser parser = {program, {program, module, module->text}, .previous_end = module->start};
    gb_wgsl_lex_run(&parser.lexer);
    parser.token = parser.lexer.tokens.items;
    while (gb_wgsl_parse_directive(&parser))
        continue;
    wgsl_declaration **link = &module->declarations;
    while (!wgsl_sees(&parser, WGSL_TOKEN_END)) {
        if (wgsl_accept(&parser, WGSL_TOKEN_SEMICOLON))
            continue;
        *link = parse_global(&parser);
        link = &(*link)->next;
    }
}
