/* What errors say, where they point, and how they are printed. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for pseudo-terminals */
#include <fcntl.h>
#include <unistd.h>

#include "base/unicode.h"
#include "wgsl/support.h"

/* Each text has the span that is blamed between two `|`. */
static void errors_point_at_their_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"const a = 1|| const b = 2;", "wgsl.syntax", "expected ';', found 'const'"},
        {"struct S { a: f32|;| }", "wgsl.syntax", "expected ',' or '}'"},
        {"struct |S| {}", "wgsl.syntax", "at least one member"},
        {"|strcut| S { a: f32 }", "wgsl.syntax", "did you mean 'struct'?"},
        {"|let| a = 1;", "wgsl.syntax", "use 'const'"},
        {"alias A = vec2|<|f32;", "wgsl.syntax", "no matching '>'"},
        {"fn f() |{| {}", "wgsl.syntax", "never closed"},
        {"|/*| /* */", "wgsl.unclosed-comment", "nest"},
        {"|#|define A", "wgsl.unexpected-character", "preprocessor"},
        {"struct S { |target|: f32 }", "wgsl.reserved-word", "'target'"},
        {"const |loop| = 1;", "wgsl.reserved-word", "'loop'"},
        {"const |__a| = 1;", "wgsl.reserved-word", "underscores"},
        {"const a = 1 + 2 |&| 3;", "wgsl.needs-parentheses", "'&'"},
        {"enable |f61|;", "wgsl.unknown-extension", "did you mean 'f16'?"},
        {"requires |magic|;", "wgsl.unknown-extension", "'magic'"},
        {"diagnostic(|of|, a.b);", "wgsl.unknown-severity", "'of'"},
        {"diagnostic(off, a); diagnostic(info, |a|);", "wgsl.repeated-diagnostic", "'off'"},
        {"@diagnostic(off, a.b) @diagnostic(off, a.|b|) fn f() {}", "wgsl.repeated-diagnostic",
         "'off'"},
        {"struct S { @size(|2|) a: bool }", "wgsl.invalid-size", "which is 4"},
        {"var<immediate> |a|: array<f32, 2>;", "wgsl.invalid-type", "free of arrays"},
        {"const a = 1; |enable| f16;", "wgsl.late-directive", "before all"},
        {"alias A = |vec2h|;", "wgsl.extension-not-enabled", "'enable f16;'"},
        {"alias A = ptr<|device|, f32>;", "wgsl.extension-not-enabled", "grebe_bindless"},
        {"@|compoot| fn f() {}", "wgsl.unknown-attribute", "'compoot'"},
        {"@|fragmnet| fn f() {}", "wgsl.unknown-attribute", "did you mean 'fragment'?"},
        {"@|size|(4) fn f() {}", "wgsl.misplaced-attribute", "a function"},
        {"@|group|(0) var<private> a: f32;", "wgsl.misplaced-attribute", "private"},
        {"@vertex @|fragment| fn f() {}", "wgsl.repeated-attribute", "one stage"},
        {"@id(0) @|id|(1) override a = 1;", "wgsl.repeated-attribute", "twice"},
        {"@|id|(0, 1) override a = 1;", "wgsl.attribute-arguments", "one argument"},
        {"@id(0) override a = 1; @id(|0|) override b = 1;", "wgsl.repeated-id", "'a'"},
        {"@id(|65536|) override a = 1;", "wgsl.value-out-of-range", "65535"},
        {"@compute fn |f|() {}", "wgsl.missing-attribute", "@workgroup_size"},
        {"@compute @workgroup_size(1u, |1i|) fn f() {}", "wgsl.type-mismatch", "'u32'"},
        {"@compute @workgroup_size(|0|) fn f() {}", "wgsl.value-out-of-range", "at least 1"},
        {"@group(0) var |s|: sampler;", "wgsl.missing-attribute", "@binding"},
        {"var |a|: f32;", "wgsl.invalid-space", "var<private>"},
        {"var<|unifrom|> a: f32;", "wgsl.undeclared", "did you mean 'uniform'?"},
        {"var<uniform, |read|> a: f32;", "wgsl.invalid-access", "no access mode"},
        {"var<workgroup> a = |1|;", "wgsl.invalid-initializer", "var<private>"},
        {"var<uniform> |a|: array<f32>;", "wgsl.invalid-type", "constructible"},
        {"const é = 1; fn |é|() {}", "wgsl.redeclared", "shader.wgsl:1:7"},
        {"struct S { a: f32, |a|: f32 }", "wgsl.redeclared", "member"},
        {"const COUNT = 1; alias A = array<f32, |CUONT|>;", "wgsl.undeclared", "'COUNT'?"},
        {"struct L { color: f32 } const a = L().|colour|;", "wgsl.no-member", "'color'?"},
        {"const a = 1; alias A = |a|;", "wgsl.wrong-kind-of-name", "is a const"},
        {"fn f() {} const a = |f|();", "wgsl.wrong-kind-of-name", "is a function"},
        {"override n = 1; const a = |n + 1|;", "wgsl.not-constant", "an override"},
        {"override |n| = vec2(1);", "wgsl.invalid-type", "scalar"},
        {"alias A = |vec3|;", "wgsl.template-arguments", "vec3<f32>"},
        {"alias A = mat2x2<|i32|>;", "wgsl.invalid-type", "f32 or f16"},
        {"alias A = array<f32, |2 - 2|>;", "wgsl.value-out-of-range", "not 0"},
        {"alias A = array<f32, |2.0|>;", "wgsl.type-mismatch", "integer"},
        {"alias A = |array<array<f32>, 2>|;", "wgsl.invalid-type", "fixed size"},
        {"struct S { a: |array<f32>|, b: f32 }", "wgsl.invalid-type", "last member"},
        {"struct S { a: array<f32> } struct T { s: |S| }", "wgsl.invalid-type", "fixed size"},
        {"struct S { @align(|24|) a: f32 }", "wgsl.invalid-align", "power of two"},
        {"struct S { @align(|4|) a: vec3f }", "wgsl.invalid-align", "which is 16"},
        {"struct S { @size(|8|) a: vec3f }", "wgsl.invalid-size", "which is 12"},
        {"const a = b; const b = |a|;", "wgsl.declaration-cycle", ": a -> b -> a"},
        {"struct S { a: A } alias A = array<|S|, 2>;", "wgsl.declaration-cycle", ": S -> A -> S"},
        {"enable grebe_bindless; alias A = ptr<device, |A|>;", "wgsl.declaration-cycle", "A -> A"},
        {"enable grebe_bindless; alias P = ptr<device, f32>; @vertex fn f(a: P, |b|: P) {}",
         "wgsl.second-root", "at most one"},
        {"enable grebe_bindless; struct S { p: ptr<device, |array<S>|>, a: array<f32> }",
         "wgsl.invalid-type", "fixed size"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++)
        assert_blames(refuse_text(without_bars(cases[i][0]), cases[i][1]), cases[i][0],
                      cases[i][2]);
}

/* Reflects with no log, while standard error is `output`, which it closes. */
static void reflect_with_stderr(const char *source, int output) {
    assert_true(output >= 0);
    int saved = dup(STDERR_FILENO);
    dup2(output, STDERR_FILENO);
    grebe_reflection *reflection;
    grebe_result result = grebe_wgsl_reflect(&(grebe_wgsl_desc){.source = source}, &reflection);
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(output);
    assert_int_not_equal(result, GREBE_OK);
}

static const char *read_and_close(int input) {
    static char text[4096];
    size_t size = 0;
    for (ssize_t more; (more = read(input, text + size, sizeof text - 1 - size)) > 0;)
        size += (size_t)more;
    text[size] = 0;
    close(input);
    return text;
}

static const char *printed(const char *source) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    reflect_with_stderr(source, ends[1]);
    return read_and_close(ends[0]);
}

static const char *printed_on_a_terminal(const char *source) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    reflect_with_stderr(source, open(ptsname(terminal), O_WRONLY | O_NOCTTY));
    return read_and_close(terminal);
}

static void a_message_shows_its_line_and_a_caret(void **state) {
    (void)state;
    assert_string_equal(
        printed("struct Light { color: f32 }\r\nconst tint = Light().colour;\r\n"),
        "shader.wgsl:2:22: error: 'Light' has no member 'colour'; did you mean 'color'?\n"
        "    2 | const tint = Light().colour;\n"
        "      |                      ^~~~~~\n");
}

static void the_caret_allows_for_tabs_and_wide_text(void **state) {
    (void)state;
    assert_contains(printed("\tconst 位置e\u0301 =\t朝;"), "    1 |     const 位置e\u0301 =   朝;\n"
                                                           "      |                     ^~\n");
}

static void a_long_line_is_cut_around_the_caret(void **state) {
    (void)state;
    const char *text = printed(format_text("const a = %900s + %900s;", "oops", "1"));
    assert_contains(text,
                    format_text("    1 | ...%60soops +%54s...\n      | %63s^~~~\n", "", "", ""));
}

static void control_characters_do_not_reach_the_terminal(void **state) {
    (void)state;
    const char *text = printed("import {} from './\033[2J\xc2\x9b\a';");
    assert_null(strpbrk(text, "\033\x9b\a"));
    assert_contains(text, "'./\ufffd[2J\ufffd\ufffd';");
}

static void a_terminal_gets_colour_unless_it_is_refused(void **state) {
    (void)state;
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    assert_contains(printed_on_a_terminal("$"), "\033[1;31merror: ");
    setenv("NO_COLOR", "1", 1);
    assert_contains(printed_on_a_terminal("$"), "shader.wgsl:1:1: error: unexpected");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_point_at_their_cause),
        cmocka_unit_test(a_message_shows_its_line_and_a_caret),
        cmocka_unit_test(the_caret_allows_for_tabs_and_wide_text),
        cmocka_unit_test(a_long_line_is_cut_around_the_caret),
        cmocka_unit_test(control_characters_do_not_reach_the_terminal),
        cmocka_unit_test(a_terminal_gets_colour_unless_it_is_refused),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
