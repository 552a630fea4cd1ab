/* Expressions and types. WGSL leaves many pairs of operators without a precedence. */
#include "wgsl/parse/parser.h"

typedef enum level {
    LEVEL_NONE,
    LEVEL_PRODUCT,
    LEVEL_SUM,
    LEVEL_SHIFT,
    LEVEL_COMPARISON,
    LEVEL_BITWISE,
    LEVEL_LOGICAL,
} level;

static level next_level(const wgsl_parser *parser) {
    static const uint8_t levels[WGSL_TOKEN_COUNT] = {
#define TOKEN(id, text, level) LEVEL_##level,
#include "wgsl/tokens.def"
    };
    /* After an operand, `--` is a subtraction and a negation. */
    return wgsl_sees(parser, WGSL_TOKEN_MINUS_MINUS) ? LEVEL_SUM : levels[parser->token->kind];
}

/* Takes an operator, or the first half of `--`. */
static uint8_t take_operator(wgsl_parser *parser) {
    uint8_t kind = parser->token->kind;
    if (kind != WGSL_TOKEN_MINUS_MINUS) {
        wgsl_advance(parser);
        return kind;
    }
    parser->token->kind = WGSL_TOKEN_MINUS;
    parser->token->span.start++;
    return WGSL_TOKEN_MINUS;
}

static wgsl_node *new_node(wgsl_parser *parser, wgsl_node_kind kind, wgsl_span span) {
    wgsl_node *node = GB_NEW(parser->program->arena, wgsl_node);
    node->kind = (uint8_t)kind;
    node->span = span;
    node->height = 1;
    return node;
}

/* Accounts for a child that has just been parsed, and returns it. */
static wgsl_node *adopt(wgsl_parser *parser, wgsl_node *parent, wgsl_node *child) {
    if (child->height >= WGSL_MAX_EXPRESSION_HEIGHT)
        gb_wgsl_fail_with(parser->program, GREBE_ERROR_LIMIT, parser->token->span,
                          "wgsl.expression-too-long",
                          "an expression may chain at most %d operands; split it into several",
                          WGSL_MAX_EXPRESSION_HEIGHT);
    parent->height = (uint16_t)GB_MAX(parent->height, child->height + 1);
    parent->span.end = parser->previous_end;
    return child;
}

/* Starts a node that begins with `left`. */
static wgsl_node *extend(wgsl_parser *parser, wgsl_node_kind kind, wgsl_node *left) {
    wgsl_node *node = new_node(parser, kind, left->span);
    node->left = adopt(parser, node, left);
    return node;
}

void gb_wgsl_parse_arguments(wgsl_parser *parser, wgsl_node *parent, wgsl_token_kind closer) {
    wgsl_node **link = &parent->arguments;
    do {
        *link = adopt(parser, parent, gb_wgsl_parse_expression(parser));
        link = &(*link)->next;
        parent->argument_count++;
    } while (gb_wgsl_list_goes_on(parser, closer));
    parent->span.end = parser->previous_end;
}

static wgsl_node *parse_name(wgsl_parser *parser) {
    wgsl_node *node = new_node(parser, WGSL_NODE_NAME, parser->token->span);
    node->name = parser->token->name;
    wgsl_advance(parser);
    if (wgsl_accept(parser, WGSL_TOKEN_TEMPLATE_START))
        gb_wgsl_parse_arguments(parser, node, WGSL_TOKEN_TEMPLATE_END);
    return node;
}

/* The period has been taken. */
static wgsl_node *parse_member(wgsl_parser *parser, wgsl_node *left) {
    if (!wgsl_sees(parser, WGSL_TOKEN_NAME))
        gb_wgsl_expected(parser, "a name after '.'");
    wgsl_token token = *parser->token;
    wgsl_advance(parser);
    wgsl_node *node = extend(parser, WGSL_NODE_MEMBER, left);
    node->name = token.name;
    node->name_start = token.span.start;
    return node;
}

wgsl_node *gb_wgsl_parse_type(wgsl_parser *parser) {
    if (!wgsl_sees(parser, WGSL_TOKEN_NAME))
        gb_wgsl_expected(parser, "a type");
    wgsl_node *node = parse_name(parser);
    if (!node->arguments && wgsl_accept(parser, WGSL_TOKEN_PERIOD))
        return parse_member(parser, node);
    if (wgsl_sees(parser, WGSL_TOKEN_LESS))
        gb_wgsl_fail(parser->program, parser->token->span, "wgsl.syntax",
                     "this '<' has no matching '>'");
    return node;
}

/* A name, perhaps in a namespace, and the arguments if it is called. */
static wgsl_node *parse_name_or_call(wgsl_parser *parser) {
    wgsl_node *node = parse_name(parser);
    if (!node->arguments && wgsl_accept(parser, WGSL_TOKEN_PERIOD))
        node = parse_member(parser, node);
    if (!wgsl_accept(parser, WGSL_TOKEN_LEFT_PAREN))
        return node;
    wgsl_node *call = extend(parser, WGSL_NODE_CALL, node);
    if (!wgsl_accept(parser, WGSL_TOKEN_RIGHT_PAREN))
        gb_wgsl_parse_arguments(parser, call, WGSL_TOKEN_RIGHT_PAREN);
    call->span.end = parser->previous_end;
    return call;
}

static wgsl_node *parse_literal(wgsl_parser *parser) {
    const wgsl_token *token = parser->token;
    wgsl_node *node = new_node(parser, WGSL_NODE_LITERAL, token->span);
    if (token->kind == WGSL_TOKEN_NUMBER) {
        node->scalar = token->detail;
        node->literal = token->number;
    } else {
        node->scalar = WGSL_BOOL;
        node->literal.integer = token->kind == WGSL_TOKEN_TRUE;
    }
    wgsl_advance(parser);
    return node;
}

static wgsl_node *parse_parenthesized(wgsl_parser *parser) {
    uint32_t start = parser->token->span.start;
    wgsl_advance(parser);
    wgsl_node *node = gb_wgsl_parse_expression(parser);
    wgsl_expect(parser, WGSL_TOKEN_RIGHT_PAREN);
    node->span = (wgsl_span){start, parser->previous_end};
    return node;
}

static wgsl_node *parse_suffixes(wgsl_parser *parser, wgsl_node *node) {
    for (;;) {
        if (wgsl_accept(parser, WGSL_TOKEN_PERIOD)) {
            node = parse_member(parser, node);
        } else if (wgsl_accept(parser, WGSL_TOKEN_LEFT_BRACKET)) {
            node = extend(parser, WGSL_NODE_INDEX, node);
            wgsl_node *index = gb_wgsl_parse_expression(parser);
            wgsl_expect(parser, WGSL_TOKEN_RIGHT_BRACKET);
            node->right = adopt(parser, node, index);
        } else {
            return node;
        }
    }
}

static wgsl_node *parse_prefixed(wgsl_parser *parser) {
    wgsl_node *node = new_node(parser, WGSL_NODE_UNARY, parser->token->span);
    node->token = take_operator(parser);
    node->left = adopt(parser, node, gb_wgsl_parse_unary(parser));
    return node;
}

wgsl_node *gb_wgsl_parse_unary(wgsl_parser *parser) {
    wgsl_node *node;
    gb_wgsl_nest(parser);
    switch (parser->token->kind) {
    case WGSL_TOKEN_NAME:
        node = parse_suffixes(parser, parse_name_or_call(parser));
        break;
    case WGSL_TOKEN_NUMBER:
    case WGSL_TOKEN_TRUE:
    case WGSL_TOKEN_FALSE:
        node = parse_suffixes(parser, parse_literal(parser));
        break;
    case WGSL_TOKEN_LEFT_PAREN:
        node = parse_suffixes(parser, parse_parenthesized(parser));
        break;
    case WGSL_TOKEN_MINUS:
    case WGSL_TOKEN_MINUS_MINUS:
    case WGSL_TOKEN_BANG:
    case WGSL_TOKEN_TILDE:
    case WGSL_TOKEN_STAR:
    case WGSL_TOKEN_AND:
        node = parse_prefixed(parser);
        break;
    default:
        gb_wgsl_expected(parser, "an expression");
    }
    parser->nesting--;
    return node;
}

static wgsl_node *parse_level(wgsl_parser *parser, wgsl_node *left, level loosest);

/* Takes an operator and its right operand, which may hold operators up to `loosest`. */
static wgsl_node *parse_binary(wgsl_parser *parser, wgsl_node *left, level loosest) {
    wgsl_node *node = extend(parser, WGSL_NODE_BINARY, left);
    node->token = take_operator(parser);
    node->right = adopt(parser, node, parse_level(parser, gb_wgsl_parse_unary(parser), loosest));
    return node;
}

/* Continues from the unary expression `left` through operators up to a comparison. */
static wgsl_node *parse_level(wgsl_parser *parser, wgsl_node *left, level loosest) {
    if (loosest >= LEVEL_SHIFT && next_level(parser) == LEVEL_SHIFT) {
        left = parse_binary(parser, left, LEVEL_NONE);
    } else {
        while (loosest >= LEVEL_PRODUCT && next_level(parser) == LEVEL_PRODUCT)
            left = parse_binary(parser, left, LEVEL_NONE);
        while (loosest >= LEVEL_SUM && next_level(parser) == LEVEL_SUM)
            left = parse_binary(parser, left, LEVEL_PRODUCT);
    }
    if (loosest >= LEVEL_COMPARISON && next_level(parser) == LEVEL_COMPARISON)
        left = parse_binary(parser, left, LEVEL_SHIFT);
    return left;
}

/* Takes every repeat of the operator that comes next. */
static wgsl_node *parse_chain(wgsl_parser *parser, wgsl_node *left, level loosest) {
    wgsl_token_kind repeated = parser->token->kind;
    while (wgsl_sees(parser, repeated))
        left = parse_binary(parser, left, loosest);
    return left;
}

wgsl_node *gb_wgsl_parse_expression(wgsl_parser *parser) {
    wgsl_node *node = gb_wgsl_parse_unary(parser);
    if (next_level(parser) == LEVEL_NONE)
        return node;
    if (next_level(parser) == LEVEL_BITWISE) {
        node = parse_chain(parser, node, LEVEL_NONE);
    } else {
        node = parse_level(parser, node, LEVEL_COMPARISON);
        if (next_level(parser) == LEVEL_LOGICAL)
            node = parse_chain(parser, node, LEVEL_COMPARISON);
    }
    if (next_level(parser) != LEVEL_NONE)
        gb_wgsl_fail(parser->program, parser->token->span, "wgsl.needs-parentheses",
                     "WGSL needs parentheses to combine '%s' with the operator before it",
                     gb_wgsl_token_text(parser->token->kind));
    return node;
}
