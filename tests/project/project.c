/* Rules about the source tree and its set-up. */
#include "support/test.h"

/* Fails with the lines that a command prints. */
#define assert_prints_nothing(...)                                                                 \
    do {                                                                                           \
        char *lines = NULL;                                                                        \
        run_shell(&lines, __VA_ARGS__);                                                            \
        assert_string_equal(lines, "");                                                            \
        free(lines);                                                                               \
    } while (0)

static void dependencies_run_downward(void **state) {
    (void)state;
    static const struct {
        const char *folder, *may_use, *public_headers;
    } layers[] = {
        {"src/base", "base", "core"},
        {"src/layout", "base|layout", "core|vectors|reflection|describe|layout|uniform"},
        {"src/spirv", "base|layout|spirv", "core|vectors|reflection|layout|spirv"},
        {"src/wgsl", "base|layout|wgsl", "core|vectors|reflection|layout|wgsl"},
        {"src/codegen", "base|layout|spirv|wgsl|codegen|gpu", "wgsl|compile"},
        {"src/gpu", "base|layout|spirv|gpu", "core|vectors|layout|gpu|window|vulkan"},
    };
    for (size_t i = 0; i < GB_COUNT(layers); i++)
        assert_prints_nothing("grep -rE '#include (\"|<grebe/)' %s 2>&1 | "
                              "grep -vE '#include (\"(%s)/|<grebe/(%s)\\.h)'",
                              layers[i].folder, layers[i].may_use, layers[i].public_headers);
    assert_prints_nothing("grep -rE '#include .*vulkan' src --exclude-dir=vulkan 2>&1");
    assert_prints_nothing(
        "grep -rE '#include \"(\\.\\./)*(src/|base/|layout/|spirv/|wgsl/|codegen/)' "
        "include tools examples extras bench 2>&1");
}

static void no_public_field_is_a_keyword_of_another_language(void **state) {
    (void)state;
    const char *keywords =
        "align|and|anytype|as|assert|async|await|bit_set|box|cast|catch|class|"
        "comptime|context|crate|def|defer|del|distinct|dyn|dynamic|error|except|"
        "export|final|fn|foreign|from|global|impl|import|in|is|lambda|let|loop|"
        "macro|map|match|matrix|mod|move|mut|noalias|not|opaque|or|override|"
        "package|packed|pass|proc|pub|raise|ref|resume|self|super|suspend|test|"
        "trait|transmute|try|type|typeid|unsafe|use|using|var|when|where|with|yield";
    /* A field's line is indented once, and has no parenthesis before its semicolon or comment. */
    assert_prints_nothing(
        "grep -E '^    [a-z][^(/=]*[ *](%s)(\\[[^]]*\\])*[,;]' include/grebe/*.h 2>&1 | "
        "grep -v return",
        keywords);
}

static void with_no_conda_client_one_message_says_what_to_install(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    assert_int_equal(run_shell(NULL,
                               "mkdir %1$s/bin && cp -r scripts environment.yml %1$s && "
                               "for tool in bash cat dirname tr cc c++; do "
                               "ln -s \"$(command -v $tool)\" %1$s/bin; done",
                               folder),
                     0);
    char *message = NULL;
    assert_int_equal(
        run_shell(&message, "env -i PATH=%1$s/bin %1$s/scripts/with-deps true 2>&1", folder), 2);
    assert_contains(message, "Install micromamba, mamba or conda");
    assert_contains(message, "cmake ninja-build pkg-config glslang-tools");
    free(message);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dependencies_run_downward),
        cmocka_unit_test(no_public_field_is_a_keyword_of_another_language),
        cmocka_unit_test(with_no_conda_client_one_message_says_what_to_install),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
