/* Statements. The only attribute that they take is @diagnostic, which is checked and not kept. */
#include "wgsl/parse/parser.h"

static wgsl_statement *parse_statement(wgsl_parser *parser);

static wgsl_statement *new_statement(wgsl_parser *parser, wgsl_statement_kind kind) {
    wgsl_statement *statement = GB_NEW(parser->program->arena, wgsl_statement);
    statement->kind = (uint8_t)kind;
    statement->span = parser->token->span;
    return statement;
}

static wgsl_statement *take_keyword(wgsl_parser *parser, wgsl_statement_kind kind) {
    wgsl_statement *statement = new_statement(parser, kind);
    wgsl_advance(parser);
    return statement;
}

static void open_block(wgsl_parser *parser) {
    gb_wgsl_place_attributes(parser, gb_wgsl_parse_attributes(parser), ON_BLOCK, "a block");
    gb_wgsl_nest(parser);
    wgsl_expect(parser, WGSL_TOKEN_LEFT_BRACE);
}

static void close_block(wgsl_parser *parser) {
    wgsl_expect(parser, WGSL_TOKEN_RIGHT_BRACE);
    parser->nesting--;
}

/* A run of tokens never ends with a keyword, so the one after it is there to look at. */
static bool sees_break_if(const wgsl_parser *parser) {
    return wgsl_sees(parser, WGSL_TOKEN_BREAK) && parser->token[1].kind == WGSL_TOKEN_IF;
}

/* Parses statements into `link` up to what may end a block, and returns the link after them. */
static wgsl_statement **parse_statements(wgsl_parser *parser, wgsl_statement **link) {
    while (!wgsl_sees(parser, WGSL_TOKEN_RIGHT_BRACE) && !wgsl_sees(parser, WGSL_TOKEN_END) &&
           !wgsl_sees(parser, WGSL_TOKEN_CONTINUING) && !sees_break_if(parser)) {
        if (wgsl_accept(parser, WGSL_TOKEN_SEMICOLON))
            continue;
        *link = parse_statement(parser);
        link = &(*link)->next;
    }
    return link;
}

wgsl_statement *gb_wgsl_parse_block(wgsl_parser *parser) {
    wgsl_statement *first = NULL;
    open_block(parser);
    parse_statements(parser, &first);
    if (sees_break_if(parser))
        gb_wgsl_fail(parser->program, parser->token->span, "wgsl.syntax",
                     "'break if' can only end a continuing block");
    if (wgsl_sees(parser, WGSL_TOKEN_CONTINUING))
        gb_wgsl_fail(parser->program, parser->token->span, "wgsl.syntax",
                     "'continuing' can only end the body of a loop statement");
    close_block(parser);
    return first;
}

static wgsl_statement *parse_block_statement(wgsl_parser *parser) {
    wgsl_statement *block = new_statement(parser, WGSL_STATEMENT_BLOCK);
    block->body = gb_wgsl_parse_block(parser);
    return block;
}

/* keyword condition { body } */
static wgsl_statement *parse_conditional(wgsl_parser *parser, wgsl_statement_kind kind) {
    wgsl_statement *statement = take_keyword(parser, kind);
    statement->value = gb_wgsl_parse_expression(parser);
    statement->body = gb_wgsl_parse_block(parser);
    return statement;
}

static wgsl_statement *parse_if(wgsl_parser *parser) {
    wgsl_statement *first = parse_conditional(parser, WGSL_STATEMENT_IF);
    wgsl_statement *last = first;
    while (last->kind == WGSL_STATEMENT_IF && wgsl_accept(parser, WGSL_TOKEN_ELSE)) {
        last->otherwise = wgsl_sees(parser, WGSL_TOKEN_IF)
                              ? parse_conditional(parser, WGSL_STATEMENT_IF)
                              : parse_block_statement(parser);
        last = last->otherwise;
    }
    return first;
}

static void parse_selectors(wgsl_parser *parser, wgsl_statement *clause) {
    wgsl_node **link = &clause->value;
    do {
        if (clause->is_default && wgsl_sees(parser, WGSL_TOKEN_DEFAULT))
            gb_wgsl_fail(parser->program, parser->token->span, "wgsl.syntax",
                         "this case already has 'default'");
        if (wgsl_accept(parser, WGSL_TOKEN_DEFAULT)) {
            clause->is_default = true;
        } else {
            *link = gb_wgsl_parse_expression(parser);
            link = &(*link)->next;
        }
    } while (wgsl_accept(parser, WGSL_TOKEN_COMMA) && !wgsl_sees(parser, WGSL_TOKEN_COLON) &&
             !wgsl_sees(parser, WGSL_TOKEN_LEFT_BRACE) && !wgsl_sees(parser, WGSL_TOKEN_AT));
}

static wgsl_statement *parse_case(wgsl_parser *parser) {
    wgsl_statement *clause = new_statement(parser, WGSL_STATEMENT_CASE);
    if (wgsl_accept(parser, WGSL_TOKEN_DEFAULT))
        clause->is_default = true;
    else if (wgsl_accept(parser, WGSL_TOKEN_CASE))
        parse_selectors(parser, clause);
    else
        gb_wgsl_expected(parser, "'case' or 'default'");
    wgsl_accept(parser, WGSL_TOKEN_COLON);
    clause->body = gb_wgsl_parse_block(parser);
    return clause;
}

static wgsl_statement *parse_switch(wgsl_parser *parser) {
    wgsl_statement *statement = take_keyword(parser, WGSL_STATEMENT_SWITCH);
    statement->value = gb_wgsl_parse_expression(parser);
    open_block(parser);
    /* A switch and its cases are one level, as WGSL counts towards its minimum of 127. */
    parser->nesting--;
    wgsl_statement **link = &statement->body;
    do {
        *link = parse_case(parser);
        link = &(*link)->next;
    } while (!wgsl_accept(parser, WGSL_TOKEN_RIGHT_BRACE));
    return statement;
}

static wgsl_statement *parse_loop(wgsl_parser *parser) {
    wgsl_statement *loop = take_keyword(parser, WGSL_STATEMENT_LOOP);
    open_block(parser);
    parse_statements(parser, &loop->body);
    if (wgsl_accept(parser, WGSL_TOKEN_CONTINUING)) {
        open_block(parser);
        wgsl_statement **link = parse_statements(parser, &loop->continuing);
        if (sees_break_if(parser)) {
            *link = take_keyword(parser, WGSL_STATEMENT_BREAK_IF);
            wgsl_advance(parser);
            (*link)->value = gb_wgsl_parse_expression(parser);
            wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
        }
        close_block(parser);
    }
    close_block(parser);
    return loop;
}

/* Whether the grammar lets the node stand on the left of an assignment. */
static bool is_target(const wgsl_node *node) {
    while (node->kind == WGSL_NODE_MEMBER || node->kind == WGSL_NODE_INDEX ||
           (node->kind == WGSL_NODE_UNARY &&
            (node->token == WGSL_TOKEN_STAR || node->token == WGSL_TOKEN_AND)))
        node = node->left;
    return node->kind == WGSL_NODE_CALL || (node->kind == WGSL_NODE_NAME && !node->arguments);
}

/* An assignment, an increment or a call. */
static wgsl_statement *parse_update(wgsl_parser *parser) {
    wgsl_statement *statement = new_statement(parser, WGSL_STATEMENT_ASSIGN);
    if (wgsl_accept(parser, WGSL_TOKEN_UNDERSCORE)) {
        wgsl_expect(parser, WGSL_TOKEN_EQUAL);
        statement->value = gb_wgsl_parse_expression(parser);
        return statement;
    }
    bool starts_with_name = wgsl_sees(parser, WGSL_TOKEN_NAME);
    if (!starts_with_name && !wgsl_sees(parser, WGSL_TOKEN_LEFT_PAREN) &&
        !wgsl_sees(parser, WGSL_TOKEN_STAR) && !wgsl_sees(parser, WGSL_TOKEN_AND))
        gb_wgsl_expected(parser, "a statement");
    wgsl_node *left = gb_wgsl_parse_unary(parser);
    wgsl_token token = *parser->token;
    if (wgsl_accept(parser, WGSL_TOKEN_EQUAL) || wgsl_accept(parser, WGSL_TOKEN_COMPOUND_EQUAL)) {
        if (token.kind == WGSL_TOKEN_COMPOUND_EQUAL)
            statement->kind = WGSL_STATEMENT_COMPOUND;
        statement->token = token.detail;
        statement->value = gb_wgsl_parse_expression(parser);
    } else if (wgsl_accept(parser, WGSL_TOKEN_PLUS_PLUS) ||
               wgsl_accept(parser, WGSL_TOKEN_MINUS_MINUS)) {
        statement->kind = WGSL_STATEMENT_INCREMENT;
        statement->token = token.kind == WGSL_TOKEN_PLUS_PLUS ? WGSL_TOKEN_PLUS : WGSL_TOKEN_MINUS;
    } else if (left->kind == WGSL_NODE_CALL && starts_with_name) {
        statement->kind = WGSL_STATEMENT_CALL;
        statement->value = left;
        return statement;
    } else {
        gb_wgsl_expected(parser, "an assignment");
    }
    if (!is_target(left))
        gb_wgsl_fail(parser->program, left->span, "wgsl.syntax", "this cannot be assigned to");
    statement->target = left;
    return statement;
}

static wgsl_statement *parse_declaration(wgsl_parser *parser) {
    wgsl_statement *statement = new_statement(parser, WGSL_STATEMENT_DECLARATION);
    statement->declaration = gb_wgsl_parse_value_declaration(parser);
    return statement;
}

/* What may start a for loop. */
static wgsl_statement *parse_declaration_or_update(wgsl_parser *parser) {
    bool declares = wgsl_sees(parser, WGSL_TOKEN_LET) || wgsl_sees(parser, WGSL_TOKEN_VAR) ||
                    wgsl_sees(parser, WGSL_TOKEN_CONST);
    return declares ? parse_declaration(parser) : parse_update(parser);
}

static wgsl_statement *parse_for(wgsl_parser *parser) {
    wgsl_statement *loop = take_keyword(parser, WGSL_STATEMENT_FOR);
    wgsl_expect(parser, WGSL_TOKEN_LEFT_PAREN);
    if (!wgsl_sees(parser, WGSL_TOKEN_SEMICOLON))
        loop->initializer = parse_declaration_or_update(parser);
    wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
    if (!wgsl_sees(parser, WGSL_TOKEN_SEMICOLON))
        loop->value = gb_wgsl_parse_expression(parser);
    wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
    if (!wgsl_sees(parser, WGSL_TOKEN_RIGHT_PAREN))
        loop->continuing = parse_update(parser);
    wgsl_expect(parser, WGSL_TOKEN_RIGHT_PAREN);
    loop->body = gb_wgsl_parse_block(parser);
    return loop;
}

/* A statement that ends with a semicolon, without that. */
static wgsl_statement *parse_simple(wgsl_parser *parser) {
    switch (parser->token->kind) {
    case WGSL_TOKEN_BREAK:
        return take_keyword(parser, WGSL_STATEMENT_BREAK);
    case WGSL_TOKEN_CONTINUE:
        return take_keyword(parser, WGSL_STATEMENT_CONTINUE);
    case WGSL_TOKEN_DISCARD:
        return take_keyword(parser, WGSL_STATEMENT_DISCARD);
    case WGSL_TOKEN_CONST_ASSERT:
        return parse_declaration(parser);
    case WGSL_TOKEN_RETURN: {
        wgsl_statement *statement = take_keyword(parser, WGSL_STATEMENT_RETURN);
        if (!wgsl_sees(parser, WGSL_TOKEN_SEMICOLON))
            statement->value = gb_wgsl_parse_expression(parser);
        return statement;
    }
    default:
        return parse_declaration_or_update(parser);
    }
}

static wgsl_statement *parse_statement(wgsl_parser *parser) {
    const wgsl_attribute *attributes = gb_wgsl_parse_attributes(parser);
    gb_wgsl_place_attributes(parser, attributes, ON_BLOCK, "a statement");
    switch (parser->token->kind) {
    case WGSL_TOKEN_LEFT_BRACE:
        return parse_block_statement(parser);
    case WGSL_TOKEN_IF:
        return parse_if(parser);
    case WGSL_TOKEN_SWITCH:
        return parse_switch(parser);
    case WGSL_TOKEN_LOOP:
        return parse_loop(parser);
    case WGSL_TOKEN_FOR:
        return parse_for(parser);
    case WGSL_TOKEN_WHILE:
        return parse_conditional(parser, WGSL_STATEMENT_WHILE);
    default: {
        gb_wgsl_place_attributes(parser, attributes, ON_NOTHING, "a statement without a block");
        wgsl_statement *statement = parse_simple(parser);
        wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
        return statement;
    }
    }
}
