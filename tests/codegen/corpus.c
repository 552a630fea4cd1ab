/* Public shaders: their SPIR-V is valid, and has the layouts that their WGSL has. */
#include <grebe/spirv.h>

#include "codegen/support.h"

enum {
    CORPUS_ENTRY_POINTS = 384 + 69
};

static const char *current_path;
static size_t roots_compared;

static void assert_same_layout(const grebe_type *wgsl, const grebe_type *spirv) {
    if (wgsl->kind != spirv->kind || wgsl->size != spirv->size || wgsl->scalar != spirv->scalar ||
        wgsl->rows != spirv->rows || wgsl->columns != spirv->columns ||
        wgsl->count != spirv->count || wgsl->stride != spirv->stride ||
        wgsl->runtime_sized != spirv->runtime_sized || wgsl->member_count != spirv->member_count)
        fail_msg("%s: a type of %llu bytes differs in SPIR-V", current_path,
                 (unsigned long long)wgsl->size);
    for (size_t i = 0; i < wgsl->member_count; i++) {
        assert_string_equal(wgsl->members[i].name, spirv->members[i].name);
        assert_int_equal(wgsl->members[i].offset, spirv->members[i].offset);
        assert_same_layout(wgsl->members[i].layout, spirv->members[i].layout);
    }
    if (wgsl->element)
        assert_same_layout(wgsl->element, spirv->element);
}

static void assert_reflects_alike(const grebe_compiled *compiled, const grebe_reflection *wgsl) {
    grebe_reflection *spirv;
    assert_int_equal(
        grebe_spirv_reflect(&(grebe_spirv_desc){compiled->code, compiled->size}, &spirv), GREBE_OK);
    assert_int_equal(spirv->entry_point_count, wgsl->entry_point_count);
    assert_int_equal(spirv->override_count, wgsl->override_count);
    for (size_t i = 0; i < wgsl->entry_point_count; i++) {
        const grebe_entry_point *expected = &wgsl->entry_points[i],
                                *entry = &spirv->entry_points[i];
        assert_string_equal(entry->name, expected->name);
        assert_int_equal(entry->stage, expected->stage);
        if (expected->workgroup_size[0])
            assert_memory_equal(entry->workgroup_size, expected->workgroup_size,
                                3 * sizeof(uint32_t));
        assert_int_equal(entry->root != NULL, expected->root != NULL);
        if (!expected->root)
            continue;
        assert_same_layout(expected->root, entry->root);
        roots_compared++;
    }
    grebe_reflection_destroy(spirv);
}

static void check_whole_module(const grebe_wgsl_desc *desc, const grebe_reflection *reflection) {
    current_path = desc->path;
    grebe_compiled *compiled = compile_valid((grebe_compile_desc){*desc}), *again;
    assert_reflects_alike(compiled, reflection);
    assert_int_equal(grebe_compile(&(grebe_compile_desc){*desc}, &again), GREBE_OK);
    assert_int_equal(again->size, compiled->size);
    assert_memory_equal(again->code, compiled->code, compiled->size);
    grebe_compiled_destroy(again);
    grebe_compiled_destroy(compiled);
}

static void modules_are_valid_repeatable_and_reflect_as_their_source(void **state) {
    (void)state;
    assert_true(visit_corpus(check_whole_module) >= CORPUS_ENTRY_POINTS);
    assert_true(roots_compared >= CORPUS_ENTRY_POINTS / 2);
}

static void check_each_entry(const grebe_wgsl_desc *desc, const grebe_reflection *reflection) {
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        grebe_compiled_destroy(compile_valid(
            (grebe_compile_desc){*desc, reflection->entry_points[i].name, .line_info = true}));
}

static void each_entry_point_is_valid_alone_with_line_information(void **state) {
    (void)state;
    assert_true(visit_corpus(check_each_entry) >= CORPUS_ENTRY_POINTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modules_are_valid_repeatable_and_reflect_as_their_source),
        cmocka_unit_test(each_entry_point_is_valid_alone_with_line_information),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
