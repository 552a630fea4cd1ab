/* The tree that the parser gives a compiler. */
#include "base/text.h"
#include "wgsl/predeclared.h"
#include "wgsl/support.h"

static void add_nodes(gb_text *text, const char *open, const wgsl_node *node, const char *close);

/* Writes the node with every operation in parentheses. */
static void add_node(gb_text *text, const wgsl_node *node) {
    if (node->kind == WGSL_NODE_LITERAL) {
        gb_text_format(text, "%d", (int)node->literal.integer);
    } else if (node->kind == WGSL_NODE_NAME) {
        gb_text_add(text, node->name->text);
        if (node->arguments)
            add_nodes(text, "«", node->arguments, "»");
    } else if (node->kind == WGSL_NODE_UNARY) {
        add_nodes(text, gb_format(text->arena, "(%s", gb_wgsl_token_text(node->token)), node->left,
                  ")");
    } else if (node->kind == WGSL_NODE_BINARY) {
        add_nodes(text, "(", node->left, gb_wgsl_token_text(node->token));
        add_nodes(text, "", node->right, ")");
    } else if (node->kind == WGSL_NODE_MEMBER) {
        add_nodes(text, "", node->left, gb_format(text->arena, ".%s", node->name->text));
    } else {
        add_nodes(text, "", node->left, node->kind == WGSL_NODE_CALL ? "(" : "[");
        add_nodes(text, "", node->right, node->kind == WGSL_NODE_CALL ? ")" : "]");
    }
}

static void add_nodes(gb_text *text, const char *open, const wgsl_node *node, const char *close) {
    gb_text_add(text, open);
    for (; node; node = node->next) {
        add_node(text, node);
        gb_text_add(text, node->next ? "," : "");
    }
    gb_text_add(text, close);
}

static void add_statements(gb_text *text, const char *label, const wgsl_statement *statement) {
    static const char *const kinds[] = {"block",   "declare", "assign", "compound", "increment",
                                        "call",    "if",      "switch", "case",     "loop",
                                        "for",     "while",   "break",  "break-if", "continue",
                                        "discard", "return"};
    for (gb_text_add(text, statement ? label : ""); statement; statement = statement->next) {
        wgsl_statement_kind kind = statement->kind;
        gb_text_format(text, "{%s%s", kinds[kind], statement->is_default ? " default" : "");
        if (kind == WGSL_STATEMENT_DECLARATION)
            add_nodes(text, " ", statement->declaration->initializer, "");
        if (kind >= WGSL_STATEMENT_ASSIGN && kind <= WGSL_STATEMENT_INCREMENT)
            add_nodes(text, " ", statement->target,
                      kind == WGSL_STATEMENT_ASSIGN ? "" : gb_wgsl_token_text(statement->token));
        add_nodes(text, statement->value ? " " : "", statement->value, "");
        add_statements(text, " ", statement->body);
        if (kind == WGSL_STATEMENT_IF || kind == WGSL_STATEMENT_FOR)
            add_statements(text, kind == WGSL_STATEMENT_IF ? " else " : " from ",
                           statement->otherwise);
        add_statements(text, " then ", statement->continuing);
        gb_text_add(text, "}");
    }
}

static void compare_body(wgsl_program *program, void *expected) {
    gb_text text = {program->arena};
    add_statements(&text, "", program->modules.items[0]->declarations->function->body);
    assert_string_equal(gb_text_string(&text), expected);
}

static void assert_body(const char *body, const char *expected) {
    grebe_wgsl_desc desc = {.source = format_text("fn f() { %s }", body)};
    assert_int_equal(parse_with_bodies(&desc, compare_body, (void *)expected), GREBE_OK);
}

static void assert_expressions(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_body(format_text("return %s;", cases[i][0]),
                    format_text("{return %s}", cases[i][1]));
}

static void operators_bind_as_the_grammar_says(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a - b - c * d % e", "((a-b)-((c*d)%e))"},
        {"a + b == c << d && e && !f", "((((a+b)==(c<<d))&&e)&&(!f))"},
        {"a & &b & *c", "((a&(&b))&(*c))"},
        {"-a.b[c].d", "(-a.b[c].d)"},
        {"a--b * --c", "(a-((-b)*(-(-c))))"},
        {"space.f(a, b,).x", "space.f(a,b).x"},
    };
    assert_expressions(cases, GB_COUNT(cases));
}

static void template_lists_are_told_from_comparisons(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"array<vec2<f32>>()", "array«vec2«f32»»()"},
        {"f(a < b, c > (d))", "f(a«b,c»(d))"},
        {"f((a < b), c > d)", "f((a<b),(c>d))"},
        {"a < b || c > d", "((a<b)||(c>d))"},
        {"a<(b || c)>()", "a«(b||c)»()"},
        {"a<b << c>()", "a«(b<<c)»()"},
        {"a<(b >> c)>()", "a«(b>>c)»()"},
        {"a<b <= c, d != e,>()", "a«(b<=c),(d!=e)»()"},
        {"a[b < c] > d", "(a[(b<c)]>d)"},
        {"f(1 < b, c >= d)", "f((1<b),(c>=d))"},
    };
    assert_expressions(cases, GB_COUNT(cases));
    assert_body("var a: vec2<f32>= b; c = d < e; f >>= g;",
                "{declare b}{assign c (d<e)}{compound f>> g}");
}

static void every_statement_parses(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {";; _ = a; *p += 1; (b).x--; f(); discard; return;",
         "{assign  a}{compound (*p)+ 1}{increment b.x-}{call f()}{discard}{return}"},
        {"let a = 1; const b = 2; var<function> c: f32; const_assert d;",
         "{declare 1}{declare 2}{declare }{declare d}"},
        {"if a { f(); } else if b {} else { g(); }",
         "{if a {call f()} else {if b else {block {call g()}}}}"},
        {"switch a { case 1, default, 2,: { break; } case 3 {} default {} }",
         "{switch a {case default 1,2 {break}}{case 3}{case default}}"},
        {"loop { continue; continuing { i++; break if a; } }",
         "{loop {continue} then {increment i+}{break-if a}}"},
        {"for (var i = 0; i < n; i++) { f(); } for (;;) {}",
         "{for (i<n) {call f()} from {declare 0} then {increment i+}}{for}"},
        {"@diagnostic(off, a) while a @diagnostic(info, b.c,) { {} }", "{while a {block}}"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++)
        assert_body(cases[i][0], cases[i][1]);
}

static void malformed_statements_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a;", "wgsl.syntax"},
        {"(f());", "wgsl.syntax"},
        {"(a + b) = c;", "wgsl.syntax"},
        {"_ += 1;", "wgsl.syntax"},
        {"let a;", "wgsl.syntax"},
        {"var a;", "wgsl.syntax"},
        {"if a f();", "wgsl.syntax"},
        {"if a {} else {} else {}", "wgsl.syntax"},
        {"switch a {}", "wgsl.syntax"},
        {"break if a;", "wgsl.syntax"},
        {"continuing {}", "wgsl.syntax"},
        {"loop { continuing {} f(); }", "wgsl.syntax"},
        {"for (;; let a = 1) {}", "wgsl.syntax"},
        {"override a = 1;", "wgsl.syntax"},
        {"a = b++;", "wgsl.syntax"},
        {"{", "wgsl.syntax"},
        {"a = b && c || d;", "wgsl.needs-parentheses"},
        {"a = b == c == d;", "wgsl.needs-parentheses"},
        {"a = b << c + d;", "wgsl.needs-parentheses"},
        {"a = b | c & d;", "wgsl.needs-parentheses"},
        {"let new = 1;", "wgsl.reserved-word"},
        {"@diagnostic(off, a) f();", "wgsl.misplaced-attribute"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        captured messages;
        grebe_wgsl_desc desc = {.source = format_text("fn f() { %s }", cases[i][0]),
                                .log = capture(&messages)};
        assert_int_equal(parse_with_bodies(&desc, NULL, NULL), GREBE_ERROR_INVALID_SHADER);
        assert_string_equal(messages.id, cases[i][1]);
    }
}

/* The tables are searched by halves, so a row out of order would be lost. */
static void every_predeclared_word_is_found(void **state) {
    (void)state;
    for (int kind = WGSL_MEANS_TYPE; kind < WGSL_MEANS_NOTHING; kind++) {
        wgsl_words words = gb_wgsl_predeclared_words(kind);
        for (size_t i = 0; i < words.count; i++)
            assert_int_equal(gb_wgsl_find_word(words, wgsl_word_at(words, i)), i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_the_grammar_says),
        cmocka_unit_test(template_lists_are_told_from_comparisons),
        cmocka_unit_test(every_statement_parses),
        cmocka_unit_test(malformed_statements_are_refused),
        cmocka_unit_test(every_predeclared_word_is_found),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
