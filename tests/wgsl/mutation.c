/* Damaged shaders give a result or one located message. The sanitizers watch for the rest. */
#include <glob.h>

#include "wgsl/support.h"

static const char *const splinters[] = {
    "<",   ">",  "(",          ")",     "{",    "}",    "[",    "]",        ",",  ";",  ".",
    "@",   "/*", "//",         "-",     "*",    "<<",   "&&",   "\xe2\x80", "\"", "0",  "1u",
    "0.5", "e9", "2147483647", "array", "vec2", "bool", "Node", "n",        "é",  "\r", "_",
};

static const char constants[] =
    "enable f16, grebe_bindless; override n = 2u; alias Nodes = array<Node>;"
    "struct Node { @align(1 << 4) @size(8 * 4) m: mat2x2f, p: ptr<device, Nodes>, h: array<f16, k> "
    "}"
    "const k = i32(length(vec2(3, 4) * mat2x2(1, 0, 0, 1))) % 7 + frexp(vec2(8.0)).exp[1];"
    "const z = array(Node(), Node())[1].m[0].yx * unpack2x16float(extractBits(60u, 2, 3));"
    "override o = select(1, clamp(n, 1, 9), n > 1 && 4 / n < 3) + bitcast<u32>(vec2h(1, 2));"
    "@compute @workgroup_size(n, array(1u, 2)[n - 1]) fn main(root: ptr<device, Node>) {}";

/* `text` has room for 64 more bytes. */
static size_t damage(char *text, size_t size, uint64_t *seed) {
    for (uint32_t edits = 1 + random_below(seed, 2); edits > 0; edits--) {
        size_t at = random_below(seed, (uint32_t)size + 1);
        size_t removed = random_below(seed, 4);
        removed = GB_MIN(removed, size - at);
        const char *added =
            random_below(seed, 4) ? splinters[random_below(seed, GB_COUNT(splinters))] : "";
        size_t added_size = strlen(added);
        memmove(text + at + added_size, text + at + removed, size - at - removed + 1);
        for (size_t i = 0; i < added_size; i++)
            text[at + i] = added[i];
        size = size + added_size - removed;
    }
    return random_below(seed, 16) ? size : random_below(seed, (uint32_t)size + 1);
}

/* Returns how many of the mutants were accepted. */
static int try_mutants(const char *original, int count, uint64_t *seed) {
    size_t size = strlen(original);
    char *text = malloc(size + 64);
    int accepted = 0;
    for (int i = 0; i < count; i++) {
        memcpy(text, original, size + 1);
        static captured messages;
        grebe_wgsl_desc desc = {
            .source = text, .source_size = damage(text, size, seed), .log = capture(&messages)};
        grebe_reflection *reflection;
        grebe_result result = grebe_wgsl_reflect(&desc, &reflection);
        assert_int_equal(messages.count, result != GREBE_OK);
        assert_true(reflection || (messages.line > 0 && messages.column > 0));
        grebe_reflection_destroy(reflection);
        accepted += result == GREBE_OK;
        desc.log = capture(&messages);
        /* Reflecting checks less than compiling does. */
        if (check_desc(&desc) == GREBE_OK)
            assert_int_equal(result, GREBE_OK);
        else
            assert_true(messages.count == 1 && messages.line > 0 && messages.column > 0);
    }
    free(text);
    return accepted;
}

static void damaged_constants_are_accepted_or_refused_cleanly(void **state) {
    (void)state;
    grebe_reflection_destroy(reflect_text(constants));
    uint64_t seed = 1;
    assert_int_in_range(try_mutants(constants, 10000, &seed), 100, 5000);
}

static void damaged_public_shaders_are_accepted_or_refused_cleanly(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(shared_path("wgsl/corpus/*/*.wgsl"), 0, NULL, &files), 0);
    uint64_t seed = 2;
    int accepted = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *text = read_whole_file(files.gl_pathv[i], NULL);
        accepted += try_mutants(text, 10, &seed);
        free(text);
    }
    assert_int_in_range(accepted, files.gl_pathc, files.gl_pathc * 9);
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_constants_are_accepted_or_refused_cleanly),
        cmocka_unit_test(damaged_public_shaders_are_accepted_or_refused_cleanly),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
