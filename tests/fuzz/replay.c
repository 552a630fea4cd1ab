/* Runs a fuzz target, without libFuzzer, on each file in its folder of inputs. */
#include <glob.h>

#include "fuzz/target.h"
#include "spirv/shaders.h"

static void every_kept_input_runs_without_a_fault(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob("tests/fuzz/inputs/" TARGET_NAME "/*", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        print_message("%s\n", files.gl_pathv[i]);
        size_t size;
        char *text = read_whole_file(files.gl_pathv[i], &size);
        if (strstr(files.gl_pathv[i], ".spvasm")) {
            binary module = assemble(text);
            LLVMFuzzerTestOneInput((const uint8_t *)module.words, module.size);
        } else {
            LLVMFuzzerTestOneInput((const uint8_t *)text, size);
        }
        free(text);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kept_input_runs_without_a_fault),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
