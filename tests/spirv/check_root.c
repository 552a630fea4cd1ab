/* The C struct that a GLSL or Slang user would write matches, and one that has drifted does not. */
#include <grebe/layout.h>
#include <stdalign.h>

#include "spirv/shaders.h"

#define PUSH_ARGS "layout(push_constant) uniform Push { Args args; };\n"
#define COMPUTE(declarations)                                                                      \
    compile_glsl("comp", declarations "\n" PUSH_ARGS "layout(local_size_x = 1) in; void main() "   \
                                      "{}")

static captured messages;

static void assert_verdict(grebe_result expected, const grebe_layout *host, binary module,
                           grebe_stage stage) {
    grebe_result result = grebe_check_root(host, module.words, module.size, NULL, stage,
                                           GREBE_CHECK_LAYOUT, capture(&messages));
    if (result != expected)
        fail_msg("%s gave '%s': %s", host->name, grebe_result_name(result), messages.text);
}

#define assert_match(Host, module)                                                                 \
    assert_verdict(GREBE_OK, GREBE_LAYOUT_OF(Host), module, GREBE_STAGE_COMPUTE)
#define assert_mismatch(Host, module)                                                              \
    assert_verdict(GREBE_ERROR_LAYOUT_MISMATCH, GREBE_LAYOUT_OF(Host), module, GREBE_STAGE_COMPUTE)

/* Defines a struct whose layout is the entries that follow. */
#define HOST(Name, fields, ...)                                                                    \
    typedef struct Name {                                                                          \
        fields                                                                                     \
    } Name;                                                                                        \
    GREBE_LAYOUT(Name, __VA_ARGS__)

/* clang-format off */
HOST(Tight, grebe_vec2f a; grebe_vec2f b; float c;, a, b, c);
HOST(Aligned, alignas(8) grebe_vec2f a; grebe_vec2f b; float c;, a, b, c);
HOST(Rounded, alignas(16) grebe_vec2f a; grebe_vec2f b; float c;, a, b, c);
HOST(Oversized, alignas(64) grebe_vec2f a; grebe_vec2f b; float c;, a, b, c);
HOST(Longer, grebe_vec2f a; grebe_vec2f b; float c; float d;, a, b, c, d);
HOST(HoldsTight, Tight inner; alignas(8) float after;, GREBE_STRUCT(inner, Tight), after);
HOST(HoldsAligned, Aligned inner; float after;, GREBE_STRUCT(inner, Aligned), after);
HOST(HoldsUnpadded, Tight inner; float after;, GREBE_STRUCT(inner, Tight), after);
HOST(OnlyTight, Tight inner;, GREBE_STRUCT(inner, Tight));
HOST(OnlyLonger, Longer inner;, GREBE_STRUCT(inner, Longer));
HOST(ToTight, grebe_address to;, GREBE_POINTER(to, Tight));
HOST(ToAligned, grebe_address to;, GREBE_POINTER(to, Aligned));
HOST(ToOnlyTight, grebe_address to;, GREBE_POINTER(to, OnlyTight));
HOST(ToFloat, grebe_address to;, GREBE_POINTER(to, float));
HOST(ToInt, grebe_address to;, GREBE_POINTER(to, int32_t));
HOST(ToAnything, grebe_address to;, to);
HOST(OneFloat, float value;, value);
HOST(ToOneFloat, grebe_address to;, GREBE_POINTER(to, OneFloat));
HOST(Weights, float all[4];, all);
HOST(Wrappers, Weights weights; ToFloat link;, GREBE_STRUCT(weights, Weights), GREBE_STRUCT(link, ToFloat));
HOST(Unwrapped, float weights[4]; grebe_address link;, weights, GREBE_POINTER(link, float));
HOST(Reference, grebe_mat4x4f mvp; uint32_t sampler; uint32_t frame;, mvp, sampler, frame);
HOST(Signed, grebe_mat4x4f mvp; uint32_t sampler; int32_t frame;, mvp, sampler, frame);
HOST(Spaced, alignas(16) grebe_mat4x4f mvp; uint32_t sampler; uint32_t frame; float _pad[6];, mvp, sampler, frame, _pad);
/* clang-format on */

#define INNER "struct Inner { vec2 a, b; float c; };\n"
#define BLOCK(name, members) "layout(buffer_reference) buffer " name " { " members " };\n"

static void a_size_that_is_not_stated_may_be_any_that_a_layout_rule_gives(void **state) {
    (void)state;
    binary module = COMPUTE(BLOCK("Args", "vec2 a, b; float c;"));
    assert_match(Tight, module);
    assert_match(Aligned, module);
    assert_match(Rounded, module);
    assert_mismatch(Oversized, module);
    assert_mismatch(Longer, module);
}

static void a_nested_struct_may_be_padded_inside_or_out(void **state) {
    (void)state;
    binary module = COMPUTE(INNER BLOCK("Args", "Inner inner; float after;"));
    assert_match(HoldsTight, module);
    assert_match(HoldsAligned, module);
    assert_mismatch(HoldsUnpadded, module);
    assert_contains(messages.text, "shifted");
}

static void elements_must_have_the_stride(void **state) {
    (void)state;
    binary module = COMPUTE(INNER BLOCK("List", "Inner all[];") BLOCK("Args", "List to;"));
    assert_match(ToAligned, module);
    assert_mismatch(ToTight, module);
    assert_verdict(GREBE_ERROR_CANNOT_CHECK, GREBE_LAYOUT_OF(ToAnything), module,
                   GREBE_STAGE_COMPUTE);
    module = COMPUTE(BLOCK("List", "float all[];") BLOCK("Args", "List to;"));
    assert_match(ToFloat, module);
    assert_mismatch(ToInt, module);
}

static void arithmetic_on_a_reference_fixes_the_stride(void **state) {
    (void)state;
#define INDEXED(alignment)                                                                         \
    compile_glsl("comp", "layout(buffer_reference, buffer_reference_align = " alignment ")\n"      \
                         "buffer Item { vec2 a, b; float c; };\n" BLOCK("Args", "Item to;")        \
                             PUSH_ARGS "void main() { args.to[gl_GlobalInvocationID.x].c = 1; }")
    binary module = INDEXED("8");
    assert_match(ToAligned, module);
    assert_mismatch(ToTight, module);
    module = INDEXED("4");
    assert_mismatch(ToAligned, module);
    assert_match(ToTight, module);
}

static void the_host_may_mirror_a_wrapper_or_leave_it_out(void **state) {
    (void)state;
    binary module = COMPUTE(INNER BLOCK("Args", "Inner inner;"));
    assert_match(Tight, module);
    assert_match(OnlyTight, module);
    assert_mismatch(OnlyLonger, module);

    module = COMPUTE(INNER BLOCK("One", "Inner inner;") BLOCK("Args", "One to;"));
    assert_match(ToTight, module);
    assert_match(ToOnlyTight, module);

    module = COMPUTE(BLOCK("One", "float value;") BLOCK("Args", "One to;"));
    assert_match(ToFloat, module);
    assert_match(ToOneFloat, module);
    assert_mismatch(ToInt, module);

    module = COMPUTE(BLOCK("List", "float all[];") "struct Weights { float all[4]; };\n"
                                                   "struct Link { List to; };\n" BLOCK(
                                                       "Args", "Weights weights; Link link;"));
    assert_match(Wrappers, module);
    assert_match(Unwrapped, module);
}

static void slangs_root_is_checked_with_or_without_names(void **state) {
    (void)state;
    binary module = load_slang_module("sascha_descriptorheapuntyped_cube.frag");
    for (int i = 0; i < 2; i++, module = strip_names(module)) {
        grebe_stage stage = GREBE_STAGE_FRAGMENT;
        assert_verdict(GREBE_OK, GREBE_LAYOUT_OF(Reference), module, stage);
        assert_verdict(GREBE_ERROR_LAYOUT_MISMATCH, GREBE_LAYOUT_OF(Signed), module, stage);
        assert_verdict(GREBE_ERROR_LAYOUT_MISMATCH, GREBE_LAYOUT_OF(Spaced), module, stage);
    }
}

static void names_that_were_stripped_cannot_be_checked(void **state) {
    (void)state;
    binary module = COMPUTE(BLOCK("Args", "vec2 a, b; float c;"));
    for (int i = 0; i < 2; i++, module = strip_names(module))
        assert_int_equal(grebe_check_root(GREBE_LAYOUT_OF(Tight), module.words, module.size, "main",
                                          GREBE_STAGE_COMPUTE, GREBE_CHECK_NAMES,
                                          capture(&messages)),
                         i ? GREBE_ERROR_CANNOT_CHECK : GREBE_OK);
}

static void each_stage_is_checked_against_its_own_root(void **state) {
    (void)state;
    static const char both[] = BLOCK("V", "vec2 a, b; float c;") BLOCK(
        "F", "float value;") "layout(push_constant) uniform Push { V v; F f; }; void main() {}";
    assert_verdict(GREBE_OK, GREBE_LAYOUT_OF(Tight), compile_glsl("vert", both),
                   GREBE_STAGE_VERTEX);
    assert_verdict(GREBE_OK, GREBE_LAYOUT_OF(OneFloat), compile_glsl("frag", both),
                   GREBE_STAGE_FRAGMENT);
}

static void a_missing_or_untyped_root_never_passes(void **state) {
    (void)state;
    const grebe_layout *host = GREBE_LAYOUT_OF(Tight);
    assert_verdict(GREBE_ERROR_CANNOT_CHECK, host, COMPUTE("#define Args uint64_t"),
                   GREBE_STAGE_COMPUTE);
    assert_string_equal(messages.id, "check.untyped-root");
    binary rootless = compile_glsl("vert", "void main() {}");
    assert_verdict(GREBE_ERROR_CANNOT_CHECK, host, rootless, GREBE_STAGE_VERTEX);
    assert_string_equal(messages.id, "check.no-root");
    assert_verdict(GREBE_ERROR_NOT_FOUND, host, rootless, GREBE_STAGE_COMPUTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_that_is_not_stated_may_be_any_that_a_layout_rule_gives),
        cmocka_unit_test(a_nested_struct_may_be_padded_inside_or_out),
        cmocka_unit_test(elements_must_have_the_stride),
        cmocka_unit_test(arithmetic_on_a_reference_fixes_the_stride),
        cmocka_unit_test(the_host_may_mirror_a_wrapper_or_leave_it_out),
        cmocka_unit_test(slangs_root_is_checked_with_or_without_names),
        cmocka_unit_test(names_that_were_stripped_cannot_be_checked),
        cmocka_unit_test(each_stage_is_checked_against_its_own_root),
        cmocka_unit_test(a_missing_or_untyped_root_never_passes),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
