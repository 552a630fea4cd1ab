/* Inputs that are huge or deep. Each is read on a thread with a small stack, and would take hours
 * if the work were exponential, or minutes if it were quadratic. */
#include <pthread.h>
#include <unistd.h>

#include "support/shape.h"
#include "wgsl/support.h"

enum {
    MANY = 100000
};

typedef struct attempt {
    grebe_wgsl_desc desc;
    bool only_checks;
    captured messages;
    grebe_reflection *reflection;
    grebe_result with_bodies;
} attempt;

static void *run_attempt(void *context) {
    attempt *work = context;
    work->with_bodies = check_desc(&work->desc);
    if (!work->only_checks)
        (void)grebe_wgsl_reflect(&work->desc, &work->reflection);
    return NULL;
}

/* `id` is that of the limit that is passed, or null if reflecting, or only checking, succeeds. */
static void assert_desc(grebe_wgsl_desc desc, bool only_checks, const char *id) {
    attempt work = {desc, only_checks};
    work.desc.log = capture(&work.messages);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 1 << 20), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_attempt, &work), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    if (id) {
        assert_string_equal(work.messages.id, id);
        assert_int_equal(work.with_bodies, GREBE_ERROR_LIMIT);
    } else if (only_checks ? work.with_bodies != GREBE_OK : !work.reflection) {
        fail_msg("%s", work.messages.text);
    }
    grebe_reflection_destroy(work.reflection);
}

static void assert_text(shape text, int count, bool only_checks, const char *id) {
    char *source = spell_shape(text, count);
    assert_desc((grebe_wgsl_desc){.source = source}, only_checks, id);
    free(source);
}

static void assert_shape(shape text, int count, const char *id) {
    assert_text(text, count, false, id);
}

static void assert_checked(shape text, int count, const char *id) {
    assert_text(text, count, true, id);
}

static void nesting_has_a_limit(void **state) {
    (void)state;
    static const shape shapes[] = {
        {"const a = ", "(", "1", ")", ";"},
        {"const a = ", "- ", "1;"},
        {"const a = ", "abs(", "1", ")", ";"},
        {"const v = vec2(0); const a = ", "v[", "0", "]", ";"},
        {"alias A = ", "array<", "f32", ", 1>", ";"},
        {"const a = ", "array<i32, ", "1", ">(1)[0]", ";"},
        {"fn f() {", "if a {", "", "}", "}"},
        {"fn f() {", "switch a { default {", "", "}}", "}"},
    };
    for (size_t i = 0; i < GB_COUNT(shapes); i++) {
        assert_shape(shapes[i], 254, NULL);
        assert_shape(shapes[i], i == 0 ? MANY : 257, "wgsl.nesting-too-deep");
    }
    assert_shape((shape){"", "/*", "", "*/"}, MANY, NULL);
}

static void an_expression_has_a_longest_chain(void **state) {
    (void)state;
    static const shape shapes[] = {
        {"const a = 1", " + 1", ";"},
        {"override n = 1; override a = n", " * n", ";"},
        {"const v = vec2(1); const a = v", ".yx", ";"},
    };
    for (size_t i = 0; i < GB_COUNT(shapes); i++) {
        assert_shape(shapes[i], 1023, NULL);
        assert_shape(shapes[i], i == 0 ? MANY : 1024, "wgsl.expression-too-long");
    }
}

static void chains_and_lists_have_no_limit(void **state) {
    (void)state;
    static const shape shapes[] = {
        {"", "const c# = c$ + 1;", "const c30000 = 0; const_assert c0 == 30000;"},
        {"", "alias A# = A$;", "alias A30000 = f32; struct S { a: A0 }"},
        {"", "override o# = o$ + o$ - o$;", "override o30000 = 1;"},
        {"enable grebe_bindless;", "struct S# { p: ptr<device, S$> }", "struct S30000 { a: f32 }"},
        {"struct S {", "m#: f32,", "} const s = S();", "const c# = s.m#;"},
        {"", "struct S# { a: Missing# }"},
        {"struct S {", "m#: f32,", "last: bool }", "struct T# { s: S }"},
        {"const a = 1; const b = array(", "a < a, ", ");"},
        {"const a = array(", "#, ", ");", "const c#: array<f32, 30000> = a;"},
        {"fn f() { if a {}", " else if a {}", "}"},
    };
    for (size_t i = 0; i < GB_COUNT(shapes); i++)
        assert_shape(shapes[i], 30000, NULL);
}

static void doubling_takes_linear_time_until_a_size_overflows(void **state) {
    (void)state;
    shape structs = {"struct S0 { a: f32 }", "struct S$ { a: S#, b: S# }", "const zero = S60();"};
    assert_shape(structs, 60, NULL);
    assert_shape(structs, 61, "wgsl.type-too-large");
    assert_shape((shape){"const a0 = 1;", "const a$ = array(a#, a#);", "var<private> v = a200;"},
                 200, NULL);
    assert_shape((shape){"struct S { a: ", "array<", "f32", ", 2000000000>", "}"}, 3,
                 "wgsl.type-too-large");
}

static void types_have_a_greatest_depth(void **state) {
    (void)state;
    static const shape shapes[] = {
        {"alias S0 = f32;", "struct S$ { a: S# }"},
        {"alias A0 = f32;", "alias A$ = array<A#, 1>;"},
        {"enable grebe_bindless; alias P0 = f32;", "alias P$ = ptr<device, P#>;"},
        {"const a0 = 1;", "const a$ = array(a#);"},
    };
    for (size_t i = 0; i < GB_COUNT(shapes); i++) {
        assert_shape(shapes[i], 255, NULL);
        assert_shape(shapes[i], 256, "wgsl.type-too-deep");
    }
}

static void the_deepest_bodies_are_checked_on_a_small_stack(void **state) {
    (void)state;
    static const shape nested[] = {
        {"fn f(a: bool) {", "if a {", "", "}", "}"},
        {"fn f(a: i32) {", "switch a { default {", "", "}}", "}"},
        {"fn f() {", "for (var i = 0; i < 2; i++) {", "", "}", "}"},
        {"fn f() {", "loop { break; continuing {", "", "}}", "}"},
        {"fn g(a: i32) -> i32 { return ", "h(", "a", ")", "; } fn h(a: i32) -> i32 { return a; }"},
        {"fn f() { var v = vec2(0); _ = ", "v.yx[", "0", "]", "; }"},
    };
    for (size_t i = 0; i < GB_COUNT(nested); i++)
        assert_checked(nested[i], i == 3 ? 127 : 253, NULL);
    assert_checked((shape){"fn f() { var v = vec2(1); _ = v", ".yx", "; }"}, 1023, NULL);
    assert_checked((shape){"fn f() { var a = 1; _ = a", " + a", "; }"}, 1023, NULL);
}

static void long_bodies_and_call_chains_take_linear_time(void **state) {
    (void)state;
    static const shape shapes[] = {
        {"fn f(a: bool) { if a {}", " else if a {}", "}"},
        {"fn f() { var x = 0; let p0 = &x;", "let p$ = p#; *p$ += 1;", "}"},
        {"fn f(a: i32) { switch a { default {}", "case # {}", "}}"},
        {"fn f() { loop { break;", "let a# = 1; continue;", "}}"},
        {"@fragment fn main() { f0(); }", "fn f#() { f$(); f$(); }", "fn f30000() { discard; }"},
        {"var<private> x = 0; fn g() { f0(&x); }", "fn f#(p: ptr<private, i32>) { f$(p); }",
         "fn f30000(p: ptr<private, i32>) { *p = 1; }"},
        {"", "@group(0) @binding(#) var s#: sampler;", "@fragment fn main() {", "_ = s#;", "}"},
        {"@fragment fn main(", "@location(#) a#: f32,", ") {}"},
        {"", "@fragment fn main#() {}"},
    };
    for (size_t i = 0; i < GB_COUNT(shapes); i++)
        assert_checked(shapes[i], 30000, NULL);
}

static void work_that_multiplies_has_a_limit(void **state) {
    (void)state;
    shape entries = {"fn f0() {}", "fn f$() { f#(); } @fragment fn main$() { f$(); }"};
    assert_checked(entries, 1000, NULL);
    assert_checked(entries, 4000, "wgsl.too-complex");
    shape pointers = {"fn g(p: ptr<private, i32>) { *p = 1; }",
                      "var<private> v# = 0; fn f#() { g(&v#); }"};
    assert_checked(pointers, 3000, NULL);
    assert_checked(pointers, 12000, "wgsl.too-complex");
}

static void values_and_compiled_types_have_a_greatest_size(void **state) {
    (void)state;
    assert_checked((shape){"var<private> a: array<vec4f, 1048576>;"}, 0, NULL);
    static const char *const too_large[] = {
        "var<private> a: array<vec4f, 1048577>;",
        "fn f() { var a: array<array<f32, 65536>, 65536>; }",
        "fn f() { let a = array<f32, 5000000>(); }",
        "@group(0) @binding(0) var<storage> a: array<f32, 5000000>; fn f() { let b = a; }",
    };
    for (size_t i = 0; i < GB_COUNT(too_large); i++)
        assert_checked((shape){too_large[i]}, 0, "wgsl.value-too-large");
    assert_checked((shape){"const a0 = 1;", "const a$ = array(a#, a#);"}, 23,
                   "wgsl.value-too-large");
    assert_checked((shape){"alias A = array<f32, 1073741823>;"}, 0, NULL);
    assert_checked((shape){"alias A = array<f32, 1073741824>;"}, 0, "wgsl.type-too-large");
}

static grebe_result read_endless_chain(const char *path, const char **text, size_t *size,
                                       void *user) {
    *size = (size_t)snprintf(user, 64, "import {} from './%ld';", strtol(path, NULL, 10) + 1);
    *text = user;
    return GREBE_OK;
}

static void names_text_and_modules_have_limits(void **state) {
    (void)state;
    assert_shape((shape){"const ", "a", " = 1;"}, 1024, NULL);
    assert_shape((shape){"const ", "a", " = 1;"}, 1025, "wgsl.name-too-long");
    char text[64];
    assert_desc((grebe_wgsl_desc){.path = "0", .reader = {read_endless_chain, text}}, false,
                "wgsl.too-many-modules");
    const char *path = format_text("%s/huge.wgsl", scratch_folder());
    write_whole_file(path, "", 0);
    assert_int_equal(truncate(path, WGSL_MAX_SOURCE_SIZE + 1), 0);
    assert_desc((grebe_wgsl_desc){.path = path}, false, "wgsl.source-too-large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(an_expression_has_a_longest_chain),
        cmocka_unit_test(chains_and_lists_have_no_limit),
        cmocka_unit_test(doubling_takes_linear_time_until_a_size_overflows),
        cmocka_unit_test(types_have_a_greatest_depth),
        cmocka_unit_test(the_deepest_bodies_are_checked_on_a_small_stack),
        cmocka_unit_test(long_bodies_and_call_chains_take_linear_time),
        cmocka_unit_test(work_that_multiplies_has_a_limit),
        cmocka_unit_test(values_and_compiled_types_have_a_greatest_size),
        cmocka_unit_test(names_text_and_modules_have_limits),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
