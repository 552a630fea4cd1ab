/* Large and deep shaders: output stays in proportion, and past SPIR-V's limits they are refused. */
#include <pthread.h>

#include "codegen/support.h"

#define MAIN "@compute @workgroup_size(1) fn main() "

/* The source is `start`, then `step` for each number from 1, then `end`. In `step`, %1$d is the
 * number and %2$d the one before; in `end`, %1$d is the last. */
typedef struct pattern {
    const char *start, *step, *end;
    int count;
} pattern;

static char *expand(pattern shape) {
    char *source;
    size_t size;
    FILE *stream = open_memstream(&source, &size);
    assert_non_null(stream);
    (void)fputs(shape.start, stream);
    for (int i = 1; i <= shape.count; i++)
        (void)fprintf(stream, shape.step, i, i - 1);
    (void)fprintf(stream, shape.end, shape.count);
    assert_int_equal(fclose(stream), 0);
    return source;
}

static void *compile_source(void *source) {
    grebe_compiled *compiled;
    grebe_compile(&(grebe_compile_desc){{.source = source}}, &compiled);
    return compiled;
}

/* A sanitizer's frames are several times as large. */
static grebe_compiled *compile_on_a_small_stack(char *source) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *compiled;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, (GB_ADDRESS_SANITIZER ? 8 : 1) << 20),
                     0);
    assert_int_equal(pthread_create(&thread, &attributes, compile_source, source), 0);
    assert_int_equal(pthread_join(thread, &compiled), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
    assert_non_null(compiled);
    return compiled;
}

static void output_stays_in_proportion_to_the_source(void **state) {
    (void)state;
    static const struct {
        pattern shape;
        bool validated; /* the validator itself is too slow for the others */
    } cases[] = {
        {{"@group(0) @binding(0) var<storage, read_write> s: array<array<vec3f, 60000>, 2>;"
          "var<workgroup> w: array<vec3f, 60000>;" MAIN "{ var v: array<vec3f, 60000>;",
          "", "v = s[0]; w = v; s[1] = w; }"},
         true},
        {{"enable grebe_bindless; struct S0 { p: ptr<device, u32>, b: u32 }",
          "struct S%1$d { a: S%2$d, b: S%2$d }",
          "@group(0) @binding(0) var<storage, read_write> s: S%1$d;" MAIN "{ let v = s; s = v; }",
          20}},
        {{"struct S0 { a: vec3f }", "struct S%1$d { a: S%2$d }",
          "@group(0) @binding(0) var<storage, read_write> s: S%1$d;" MAIN "{ s = S%1$d(); }", 250},
         true},
        {{"const c0 = array(1u, 2u);", "const c%1$d = array(c%2$d, c%2$d);",
          MAIN "{ var i = 0; let v = c%1$d[i]; }", 12},
         true},
        {{"override o0 = 1;", "override o%1$d = o%2$d * o%2$d;",
          "@compute @workgroup_size(o%1$d) fn main() {}", 5000},
         true},
        {{"enable grebe_bindless; struct S0 { a: u32 }", "struct S%1$d { a: ptr<device, S%2$d> }",
          "@compute @workgroup_size(1) fn main(p: ptr<device, S%1$d>) {}", 20000}},
        {{"fn f0(p: ptr<function, u32>) {}",
          "fn f%1$d(p: ptr<function, u32>) { f%2$d(p); f%2$d(p); }",
          MAIN "{ var v = vec2u(); var a: array<u32, 2>; f%1$d(&a[v.x]); }", 20000}},
        {{MAIN "{ var v = 1; v = v", " / v", "; }", 1000}, true},
        {{"fn f() -> bool { return true; }" MAIN "{ _ = f()", " && f()", "; }", 1000}},
        {{MAIN "{ var v = 1; if v == 0 {}", " else if v == %1$d { v++; }", "}", 1000}},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        char *source = expand(cases[i].shape);
        grebe_compiled *compiled = compile_on_a_small_stack(source);
        if (compiled->size > 2000 + 50 * strlen(source))
            fail_msg("case %zu takes %zu bytes", i, compiled->size);
        if (cases[i].validated)
            grebe_compiled_destroy(compile_text(source));
        grebe_compiled_destroy(compiled);
        free(source);
    }
}

static void a_long_source_is_embedded_in_pieces(void **state) {
    (void)state;
    char *source = expand((pattern){"//", "\xe2\x82\xac", "\n" MAIN "{}", 200000});
    grebe_compiled *compiled =
        compile_valid((grebe_compile_desc){{.source = source}, .line_info = true});
    assert_true(compiled->size > strlen(source));
    grebe_compiled_destroy(compiled);
    free(source);
}

static void past_the_limits_of_spirv_a_shader_is_refused(void **state) {
    (void)state;
    static const struct {
        pattern shape;
        const char *what;
    } cases[] = {
        {{MAIN "{ var v = 1; if v == 0 {}", " else if v == %1$d {}", "}", 1023}, "branches"},
        {{MAIN "{ switch 0 { default {}", "case %1$d {}", "} }", 16384}, "case selectors"},
        {{"struct S {", "m%1$d: u32,", "}" MAIN "{ var s: S; }", 16384}, "members"},
        {{"struct S0 { a: u32 } fn f0(p: ptr<function, S0>) {}",
          "struct S%1$d { a: S%2$d, b: S%2$d }"
          "fn f%1$d(p: ptr<function, S%1$d>) { f%2$d(&p.a); f%2$d(&p.b); }",
          MAIN "{ var s: S%1$d; f%1$d(&s); }", 21},
         "far larger than its source"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        captured messages;
        grebe_compile_desc desc = {{.source = expand(cases[i].shape), .log = capture(&messages)}};
        grebe_compiled *compiled;
        assert_int_equal(grebe_compile(&desc, &compiled), GREBE_ERROR_LIMIT);
        assert_contains(messages.text, cases[i].what);
        assert_int_equal(messages.line, 1);
        free((char *)desc.wgsl.source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_stays_in_proportion_to_the_source),
        cmocka_unit_test(a_long_source_is_embedded_in_pieces),
        cmocka_unit_test(past_the_limits_of_spirv_a_shader_is_refused),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
