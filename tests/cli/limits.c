/* Huge, deep and damaged inputs. Each command gets 2 GiB of address space and two seconds of
 * processor time, and the system ends it with a signal if it takes more time. */
#include "cli/program.h"
#include "spirv/shaders.h"
#include "support/shape.h"

#define MAIN "@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) "
#define DOUBLING "enable grebe_bindless; struct S0 { a: f32 }", "struct S$ { a: S#, b: S# }"

enum {
    MANY = 100000,
    BAD_INPUT = 2,
};

static const char *const reading_commands[] = {
    "reflect input",
    "reflect input --json",
    "check input --struct Params --schema host.json",
    "header input -o input.h",
};

static int limited(const char *command) {
    return shell("ulimit -v %d && ulimit -t 2 && grebe %s > /dev/null", 2 << 20, command);
}

/* `refusal` is a part of the message, or null if the command succeeds. */
static void assert_ends(const char *command, const char *refusal) {
    int status = limited(command);
    if (status != (refusal ? BAD_INPUT : 0))
        fail_msg("`grebe %s` exited with %d:\n%s", command, status, err);
    if (refusal)
        assert_contains(err, refusal);
    assert_true(strlen(err) < 2000);
}

typedef struct trial {
    shape text;
    int count;
    const char *compile_refusal;
    const char *read_refusal; /* the other commands skip function bodies */
} trial;

static void run_trials(const trial *trials, size_t count) {
    for (const trial *input = trials; input < trials + count; input++) {
        print_message("%d of %s\n", input->count, input->text.open);
        char *text = spell_shape(input->text, input->count);
        put_file("input", text);
        free(text);
        assert_exits(0, shell("echo 'struct Params { a: f32 }' >> input"));
        for (size_t i = 0; i < GB_COUNT(reading_commands); i++)
            assert_ends(reading_commands[i], input->read_refusal);
        assert_ends("compile input -o input.spv", input->compile_refusal);
        if (!input->compile_refusal)
            assert_ends("reflect input.spv", NULL);
    }
}

static int write_host(void **state) {
    (void)state;
    put_file("host.json", "{\"byteSize\": 4, \"fields\": "
                          "[{\"name\": \"a\", \"type\": \"f32\", \"offset\": 0, \"size\": 4}]}");
    return 0;
}

static void deep_brackets_are_refused(void **state) {
    (void)state;
    static const char refusal[] = "may nest at most 256 deep";
    static const trial trials[] = {
        {{"const a = ", "(", "1", ")", ";"}, MANY, refusal, refusal},
        {{"alias A = ", "array<", "f32", ", 1>", ";"}, MANY, refusal, refusal},
        {{MAIN "{ let a = ", "i[", "0", "]", "; }"}, MANY, refusal},
        {{MAIN, "{", "", "}"}, MANY, refusal},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void a_long_expression_is_refused(void **state) {
    (void)state;
    static const char refusal[] = "may chain at most 1024 operands";
    static const trial trials[] = {
        {{"const a = 1", " + 1", ";"}, MANY, refusal, refusal},
        {{MAIN "{ let a = i", " + i", "; }"}, MANY, refusal},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void structs_that_double_sixty_times_are_read_but_not_compiled(void **state) {
    (void)state;
    static const char refusal[] = "may hold at most 4194304 numbers";
    static const trial trials[] = {
        {{DOUBLING, MAIN "{}"}, 60, "'S30' is 4 GiB or more"},
        {{DOUBLING, MAIN "{ var v: S60; }"}, 60, refusal},
        {{DOUBLING, "var<private> v: S60;" MAIN "{ v = v; }"}, 60, refusal},
        {{DOUBLING, "var<workgroup> v: S60;" MAIN "{ v = v; }"}, 60, refusal},
        {{DOUBLING, "const c0 = S0(1);", "const c$ = S$(c#, c#);", MAIN "{ var v = c60; }"},
         60,
         refusal},
        {{DOUBLING, "fn copy(p: ptr<device, S60, read_write>) { *p = *p; }" MAIN "{}"},
         60,
         refusal},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void the_largest_doubling_that_fits_compiles(void **state) {
    (void)state;
    static const trial trials[] = {
        {{DOUBLING, "const c0 = S0(1);", "const c$ = S$(c#, c#);", MAIN "{ var v = c22; }"}, 22},
        {{DOUBLING, "@compute @workgroup_size(1) fn main(p: ptr<device, S22, read_write>) {"
                    "var v = *p; *p = v; }"},
         22},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void long_chains_and_lists_compile(void **state) {
    (void)state;
    static const trial trials[] = {
        {{"", "fn g#() { g$(); g$(); }", "fn g20000() {}" MAIN "{ g0(); }"}, 20000},
        {{"", "const c# = c$ + 1;", "const c20000 = 0;" MAIN "{ var v = c0; }"}, 20000},
        {{"", "override o# = o$ * o$;", "override o20000 = 1;" MAIN "{ var v = o0; }"}, 20000},
        {{"", "alias A# = A$;", "alias A20000 = f32;" MAIN "{ var v: A0; }"}, 20000},
        {{"struct S {", "m#: f32,", "}" MAIN "{ var s: S;", "s.m# = 1;", "}"}, 16000},
        {{MAIN "{ switch i {", "case # {}", "default {} } }"}, 16000},
        {{"const t = array(", "#, ", ");" MAIN "{ var v = 0;", "v += t[i];", "}"}, 20000},
        {{"", "@compute @workgroup_size(1) fn e#() {}"}, 20000},
        {{"", "/*", "", "*/", MAIN "{}"}, MANY},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void what_spirv_cannot_hold_is_refused(void **state) {
    (void)state;
    static const trial trials[] = {
        {{MAIN "{ if i == 0 {}", " else if i == $ {}", "}"}, MANY, "1023 branches"},
        {{MAIN "{ switch i {", "case # {}", "default {} } }"}, MANY, "16383 case selectors"},
        {{"struct S {", "m#: f32,", "}" MAIN "{ var s: S; }"}, 20000, "16383 members"},
        {{MAIN "{ var v: array<f32, ", "9", ">; }"}, 8, "at most 4194304 numbers"},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void code_far_larger_than_its_source_is_refused(void **state) {
    (void)state;
    static const char refusal[] = "far larger than its source";
    static const trial trials[] = {
        /* A function for each leaf of a tree, and then many uses for each entry point. */
        {{"struct S0 { a: f32 } fn g0(p: ptr<function, S0>) { p.a += 1; }",
          "struct S$ { a: S#, b: S# } fn g$(p: ptr<function, S$>) { g#(&p.a); g#(&p.b); }",
          MAIN "{ var v: S22; g22(&v); }"},
         22,
         refusal},
        {{"const t = array(1, 2); fn g(i: u32) {", "_ = t[i];", "}",
          "@compute @workgroup_size(1) fn e#() { g(1); }"},
         20000,
         refusal},
    };
    run_trials(trials, GB_COUNT(trials));
}

static void an_import_cycle_is_refused(void **state) {
    (void)state;
    static const char refusal[] = "imports form a cycle: input -> other.wgsl -> input";
    put_file("other.wgsl", "import {} from './input';");
    run_trials(&(trial){{"", "import {} from './other';", MAIN "{}"}, 1, refusal, refusal}, 1);
}

static void a_truncated_or_garbled_module_is_refused_or_read(void **state) {
    (void)state;
    binary module = compile_glsl("comp", "struct Params { float a; };"
                                         "layout(buffer_reference) buffer Root { Params p; };"
                                         "layout(push_constant) uniform Push { Root root; };"
                                         "void main() { root.p.a *= 2; }");
    for (size_t size = 4; size < module.size; size += module.size / 12) {
        put_bytes("input", module.words, size);
        for (size_t i = 0; i < GB_COUNT(reading_commands); i++)
            assert_ends(reading_commands[i], "SPIR-V");
        assert_ends("compile input -o input.spv", "SPIR-V");
    }
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        uint32_t *word = &module.words[1 + random_below(&seed, (uint32_t)module.size / 4 - 1)];
        uint32_t original = *word;
        *word = (uint32_t)random_next(&seed) >> random_below(&seed, 32);
        put_bytes("input", module.words, module.size);
        *word = original;
        for (size_t i = 0; i < GB_COUNT(reading_commands); i++) {
            int status = limited(reading_commands[i]);
            assert_int_in_range(status, 0, 3);
            if (status == BAD_INPUT)
                assert_contains(err, "error: ");
            assert_null(strstr(err, "out of host memory"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_brackets_are_refused),
        cmocka_unit_test(a_long_expression_is_refused),
        cmocka_unit_test(structs_that_double_sixty_times_are_read_but_not_compiled),
        cmocka_unit_test(the_largest_doubling_that_fits_compiles),
        cmocka_unit_test(long_chains_and_lists_compile),
        cmocka_unit_test(what_spirv_cannot_hold_is_refused),
        cmocka_unit_test(code_far_larger_than_its_source_is_refused),
        cmocka_unit_test(an_import_cycle_is_refused),
        cmocka_unit_test(a_truncated_or_garbled_module_is_refused_or_read),
    };
    return RUN_TESTS(tests, write_host, NULL);
}
