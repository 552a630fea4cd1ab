/* Attributes. */
#include "wgsl/names.h"
#include "wgsl/parse/parser.h"

typedef enum argument_kind {
    VALUES,
    WORDS,
    CONTROL, /* a severity and a rule */
} argument_kind;

typedef struct attribute_rule {
    wgsl_word name;
    uint32_t least, most;
    argument_kind arguments;
    unsigned places;
} attribute_rule;

static const attribute_rule rules[] = {
#define ATTRIBUTE(id, ...) {__VA_ARGS__},
#include "wgsl/attributes.def"
};

/* These words mean the same whatever the shader declares. */
static void parse_words(wgsl_parser *parser, wgsl_node *list) {
    wgsl_node **link = &list->arguments;
    do {
        wgsl_node *word = GB_NEW(parser->program->arena, wgsl_node);
        word->kind = WGSL_NODE_NAME;
        word->name = gb_wgsl_parse_word(parser, "a name", &word->span);
        *link = word;
        link = &word->next;
        list->argument_count++;
    } while (gb_wgsl_list_goes_on(parser, WGSL_TOKEN_RIGHT_PAREN));
}

static wgsl_node *parse_attribute_arguments(wgsl_parser *parser, const attribute_rule *rule,
                                            wgsl_span span, gb_map *controls) {
    wgsl_node list = {0};
    if (rule->arguments == CONTROL) {
        gb_wgsl_parse_diagnostic_control(parser, controls);
    } else if (wgsl_accept(parser, WGSL_TOKEN_LEFT_PAREN)) {
        if (rule->most == 0)
            gb_wgsl_fail(parser->program, span, "wgsl.attribute-arguments",
                         "@%s takes no arguments", rule->name);
        if (rule->arguments == WORDS)
            parse_words(parser, &list);
        else
            gb_wgsl_parse_arguments(parser, &list, WGSL_TOKEN_RIGHT_PAREN);
    }
    if (list.argument_count >= rule->least && list.argument_count <= rule->most)
        return list.arguments;
    if (rule->most == 1)
        gb_wgsl_fail(parser->program, span, "wgsl.attribute-arguments", "@%s takes one argument",
                     rule->name);
    gb_wgsl_fail(parser->program, span, "wgsl.attribute-arguments", "@%s takes %u to %u arguments",
                 rule->name, (unsigned)rule->least, (unsigned)rule->most);
}

wgsl_attribute *gb_wgsl_parse_attributes(wgsl_parser *parser) {
    wgsl_attribute *first = NULL;
    wgsl_attribute **link = &first;
    gb_map controls = {0};
    while (wgsl_accept(parser, WGSL_TOKEN_AT)) {
        wgsl_span span;
        const wgsl_name *name = gb_wgsl_parse_word(parser, "an attribute's name", &span);
        wgsl_attribute_kind kind = (wgsl_attribute_kind)gb_wgsl_expect_word(
            parser->program, WGSL_WORDS(rules), name, span, "wgsl.unknown-attribute", "attribute");
        wgsl_node *arguments = parse_attribute_arguments(parser, &rules[kind], span, &controls);
        if (!wgsl_find_attribute(first, kind)) {
            *link = GB_NEW(parser->program->arena, wgsl_attribute);
            **link = (wgsl_attribute){kind, span, arguments};
            link = &(*link)->next;
        } else if (kind != WGSL_ATTRIBUTE_DIAGNOSTIC) {
            gb_wgsl_fail(parser->program, span, "wgsl.repeated-attribute", "@%s is given twice",
                         name->text);
        }
    }
    return first;
}

void gb_wgsl_place_attributes(wgsl_parser *parser, const wgsl_attribute *list, wgsl_place place,
                              const char *what) {
    for (; list; list = list->next) {
        if (!(rules[list->kind].places & place))
            gb_wgsl_fail(parser->program, list->span, "wgsl.misplaced-attribute",
                         "@%s does not apply to %s", rules[list->kind].name, what);
    }
}
