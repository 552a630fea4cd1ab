/* grebe compile */
#include "cli/program.h"

static int write_shaders(void **state) {
    (void)state;
    put_file("two #1.wgsl", "export const two = 2u;\n");
    put_file("both.wgsl", "import { two } from \"./two #1.wgsl\";\n"
                          "@compute @workgroup_size(two) fn first() {}\n"
                          "@fragment fn second() {}\n");
    put_file("broken.wgsl", "@compute @workgroup_size(1) fn main() {\n    let a: u32 = 1.5;\n}\n");
    return 0;
}

static void a_module_holds_every_entry_point_or_the_one_named(void **state) {
    (void)state;
    assert_exits(0, grebe("compile both.wgsl -o both.spv"));
    assert_string_equal(out, "");
    assert_exits(0, grebe("reflect both.spv"));
    assert_string_equal(out, "entry point first: compute, workgroup 2 x 1 x 1\n"
                             "entry point second: fragment\n");
    assert_exits(0, grebe("compile both.wgsl --entry second --target spirv --lines >one.spv"));
    assert_exits(0, grebe("reflect one.spv"));
    assert_string_equal(out, "entry point second: fragment\n");
    assert_exits(0, shell("grep -c 'const two' one.spv && ! grep 'const two' both.spv"));
}

static void the_array_holds_the_same_bytes(void **state) {
    (void)state;
    put_file("print.c", "#include <stdio.h>\n#include \"code.h\"\n"
                        "int main(void) { return !fwrite(code, sizeof code, 1, stdout); }\n");
    assert_exits(0, grebe("compile both.wgsl --array code -o code.h"));
    assert_exits(0, grebe("compile both.wgsl -o both.spv"));
    assert_exits(
        0, shell("'" C_COMPILER "' -Wall -Werror print.c -o print && ./print | cmp - both.spv"));
}

static void make_follows_imports_through_the_depfile(void **state) {
    (void)state;
    assert_exits(0, grebe("compile both.wgsl -o 'a $.spv' --depfile rule.d"));
    put_file("Makefile", "include rule.d\n%.spv: ; @true\n");
    assert_exits(0, shell("touch -d yesterday *.wgsl && make -q 'a $.spv'"));
    assert_exits(1, shell("touch -d tomorrow 'two #1.wgsl' && make -q 'a $.spv'"));
}

static void a_failure_says_why_and_leaves_the_output(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"broken.wgsl -o kept", "broken.wgsl:2:18: error: "},
        {"both.wgsl --entry third -o kept", "no entry point named 'third'; it has 'first'"},
        {"both.wgsl broken.wgsl -o kept", "takes one file"},
        {"both.wgsl --target dxil -o kept", "not 'dxil'"},
        {"both.wgsl --array 'a;b' -o kept", "not 'a;b'"},
        {"both.wgsl --depfile kept", "--depfile needs -o"},
        {"both.wgsl -o kept --depfile absent/rule.d", "cannot write 'absent/rule.d'"},
        {"both.wgsl -o 'two #1.wgsl'", "is one of the shaders"},
        {"both.wgsl -o ./both.wgsl", "is one of the shaders"},
        {"both.wgsl -o kept --depfile both.wgsl", "is one of the shaders"},
        {"both.wgsl -o kept --depfile ./kept", "name two files"},
        {"both.wgsl -o new.spv --depfile ./new.spv", "name two files"},
        {"both.spv -o kept", "is SPIR-V already"},
    };
    assert_exits(0, grebe("compile both.wgsl -o both.spv"));
    put_file("kept", "old");
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_exits(2, grebe("compile %s", cases[i][0]));
        assert_contains(err, cases[i][1]);
    }
    assert_exits(0, shell("cat kept*"));
    assert_string_equal(out, "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_holds_every_entry_point_or_the_one_named),
        cmocka_unit_test(the_array_holds_the_same_bytes),
        cmocka_unit_test(make_follows_imports_through_the_depfile),
        cmocka_unit_test(a_failure_says_why_and_leaves_the_output),
    };
    return RUN_TESTS(tests, write_shaders, NULL);
}
