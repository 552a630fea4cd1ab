/* What comes before a module's declarations: enable, requires, diagnostic and import. */
#include <string.h>

#include "wgsl/names.h"
#include "wgsl/parse/parser.h"

static const wgsl_word extensions[WGSL_EXTENSION_COUNT] = {
    [WGSL_EXTENSION_CLIP_DISTANCES] = "clip_distances",
    [WGSL_EXTENSION_DUAL_SOURCE_BLENDING] = "dual_source_blending",
    [WGSL_EXTENSION_F16] = "f16",
    [WGSL_EXTENSION_BINDLESS] = "grebe_bindless",
    [WGSL_EXTENSION_PRIMITIVE_INDEX] = "primitive_index",
    [WGSL_EXTENSION_SUBGROUP_SIZE_CONTROL] = "subgroup_size_control",
    [WGSL_EXTENSION_SUBGROUPS] = "subgroups",
};

static const wgsl_word language_extensions[] = {
    "buffer_view",
    "fragment_depth",
    "immediate_address_space",
    "linear_indexing",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "readonly_and_readwrite_storage_textures",
    "subgroup_id",
    "subgroup_uniformity",
    "swizzle_assignment",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "uniform_buffer_standard_layout",
    "unrestricted_pointer_parameters",
};

static const wgsl_word severities[] = {"error", "info", "off", "warning"};

void gb_wgsl_require(wgsl_program *program, wgsl_extension extension, wgsl_span span,
                     const char *what) {
    if (!program->extensions[extension])
        gb_wgsl_fail(program, span, "wgsl.extension-not-enabled",
                     "%s needs 'enable %s;' at the top of the file", what, extensions[extension]);
}

static int parse_one_of(wgsl_parser *parser, wgsl_words words, const char *id, const char *what) {
    wgsl_span span;
    const wgsl_name *name = gb_wgsl_parse_word(parser, "a name", &span);
    return gb_wgsl_expect_word(parser->program, words, name, span, id, what);
}

static void parse_enable(wgsl_parser *parser) {
    bool *enabled = parser->program->extensions;
    do {
        enabled[parse_one_of(parser, WGSL_WORDS(extensions), "wgsl.unknown-extension",
                             "extension")] = true;
    } while (gb_wgsl_list_goes_on(parser, WGSL_TOKEN_SEMICOLON));
    enabled[WGSL_EXTENSION_SUBGROUPS] |= enabled[WGSL_EXTENSION_SUBGROUP_SIZE_CONTROL];
}

static void parse_requires(wgsl_parser *parser) {
    do {
        parse_one_of(parser, WGSL_WORDS(language_extensions), "wgsl.unknown-extension",
                     "language extension");
    } while (gb_wgsl_list_goes_on(parser, WGSL_TOKEN_SEMICOLON));
}

/* WGSL's rules are all about uniformity, which is not analysed, so a control changes nothing. */
void gb_wgsl_parse_diagnostic_control(wgsl_parser *parser, gb_map *controls) {
    wgsl_span span;
    wgsl_expect(parser, WGSL_TOKEN_LEFT_PAREN);
    int severity =
        parse_one_of(parser, WGSL_WORDS(severities), "wgsl.unknown-severity", "severity");
    wgsl_expect(parser, WGSL_TOKEN_COMMA);
    const wgsl_name *rule[2] = {gb_wgsl_parse_word(parser, "a rule's name", &span)};
    if (wgsl_accept(parser, WGSL_TOKEN_PERIOD))
        rule[1] = gb_wgsl_parse_word(parser, "a rule's name", &span);
    wgsl_accept(parser, WGSL_TOKEN_COMMA);
    wgsl_expect(parser, WGSL_TOKEN_RIGHT_PAREN);

    /* A directive may be repeated exactly, but an attribute may not. */
    void **slot = gb_map_slot(parser->program->arena, controls, rule, sizeof rule);
    const int *earlier = *slot;
    if (earlier && (*earlier != severity || controls != &parser->controls))
        gb_wgsl_fail(parser->program, span, "wgsl.repeated-diagnostic",
                     "this rule is already set to '%s' here", severities[*earlier]);
    *slot = gb_copy(parser->program->arena, &severity, sizeof severity);
}

/* `as` and `from` are reserved words, not keywords. */
static bool accept_word(wgsl_parser *parser, const char *word) {
    return wgsl_sees(parser, WGSL_TOKEN_NAME) && strcmp(parser->token->name->text, word) == 0 &&
           wgsl_accept(parser, WGSL_TOKEN_NAME);
}

static void parse_imported_names(wgsl_parser *parser, wgsl_import *import) {
    gb_arena *arena = parser->program->arena;
    wgsl_imported_name item = {0};
    if (wgsl_accept(parser, WGSL_TOKEN_STAR)) {
        if (!accept_word(parser, "as"))
            gb_wgsl_expected(parser, "'as'");
        item.local = gb_wgsl_parse_new_name(parser, &item.local_span);
        GB_PUSH(arena, &import->names, item);
        return;
    }
    if (!wgsl_accept(parser, WGSL_TOKEN_LEFT_BRACE))
        gb_wgsl_expected(parser, "'{ names }' or '* as name' after 'import'");
    if (wgsl_accept(parser, WGSL_TOKEN_RIGHT_BRACE))
        return;
    do {
        item.local = item.name = gb_wgsl_parse_new_name(parser, &item.span);
        item.local_span = item.span;
        if (accept_word(parser, "as"))
            item.local = gb_wgsl_parse_new_name(parser, &item.local_span);
        GB_PUSH(arena, &import->names, item);
    } while (gb_wgsl_list_goes_on(parser, WGSL_TOKEN_RIGHT_BRACE));
}

static void parse_import(wgsl_parser *parser) {
    gb_arena *arena = parser->program->arena;
    wgsl_module *module = parser->lexer.module;
    wgsl_import import = {0};
    parse_imported_names(parser, &import);
    if (!accept_word(parser, "from"))
        gb_wgsl_expected(parser, "'from'");
    import.span = parser->token->span;
    if (!wgsl_accept(parser, WGSL_TOKEN_STRING))
        gb_wgsl_expected(parser, "a path in quotes");
    import.specifier = gb_copy(arena, wgsl_text_at(module, import.span.start + 1),
                               import.span.end - import.span.start - 2);
    wgsl_accept(parser, WGSL_TOKEN_SEMICOLON);
    GB_PUSH(arena, &module->imports, import);
}

bool gb_wgsl_parse_directive(wgsl_parser *parser) {
    if (wgsl_accept(parser, WGSL_TOKEN_IMPORT)) {
        parse_import(parser);
    } else if (wgsl_accept(parser, WGSL_TOKEN_ENABLE)) {
        parse_enable(parser);
    } else if (wgsl_accept(parser, WGSL_TOKEN_REQUIRES)) {
        parse_requires(parser);
    } else if (wgsl_accept(parser, WGSL_TOKEN_DIAGNOSTIC)) {
        gb_wgsl_parse_diagnostic_control(parser, &parser->controls);
        wgsl_expect(parser, WGSL_TOKEN_SEMICOLON);
    } else {
        return false;
    }
    return true;
}
