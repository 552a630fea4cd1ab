/* Text as people save it. */
#include "wgsl/support.h"

static const char *const line_breaks[] = {"\n", "\r\n",     "\r",     "\v",
                                          "\f", "\xc2\x85", "\u2028", "\u2029"};

static void every_line_break_ends_a_comment_and_counts_once(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(line_breaks); i++) {
        const char *end = line_breaks[i];
        const char *text = format_text(
            "// — ©%sfn f() { // }%s}%sstruct S { a: f32, // a%s  b: f32 }", end, end, end, end);
        grebe_reflection *reflection = reflect_text(text);
        assert_int_equal(reflection->structs[0]->size, 8);
        grebe_reflection_destroy(reflection);
        const captured *message =
            refuse_text(format_text("%s $", text), "wgsl.unexpected-character");
        assert_int_equal(message->line, 5);
        assert_int_equal(message->column, 12);
    }
}

static void a_byte_order_mark_and_odd_blanks_change_nothing(void **state) {
    (void)state;
    grebe_reflection *reflection = reflect_text(
        "\ufeffstruct\xe2\x80\x8eS\xe2\x80\x8f{\ta/**/:/*/**/*/f32}// no final newline");
    assert_string_equal(reflection->structs[0]->name, "S");
    grebe_reflection_destroy(reflection);
    assert_int_equal(refuse_text("\ufeff$", "wgsl.unexpected-character")->column, 1);
    assert_contains(refuse_text("const\u00a0a = 1;", "wgsl.unexpected-character")->text, "U+00A0");
}

static void an_empty_file_is_an_empty_shader(void **state) {
    (void)state;
    const char *path = format_text("%s/empty.wgsl", scratch_folder());
    write_whole_file(path, "", 0);
    grebe_reflection *reflection = reflect_desc(&(grebe_wgsl_desc){.path = path});
    assert_int_equal(reflection->struct_count + reflection->entry_point_count, 0);
    grebe_reflection_destroy(reflection);
}

static void a_source_with_a_size_needs_no_terminator(void **state) {
    (void)state;
    grebe_reflection *reflection =
        reflect_desc(&(grebe_wgsl_desc){.source = "struct S { a: f32 } $", .source_size = 19});
    assert_int_equal(reflection->struct_count, 1);
    grebe_reflection_destroy(reflection);
}

static void utf16_is_named_with_or_without_a_mark(void **state) {
    (void)state;
    static const uint16_t units[] = u"\ufeff// 位置\nstruct S { a: f32 }";
    for (size_t variant = 0; variant < 4; variant++) {
        size_t low = variant % 2;
        char bytes[sizeof units];
        size_t size = 0;
        for (size_t i = variant / 2; units[i]; i++, size += 2) {
            bytes[size + low] = (char)units[i];
            bytes[size + 1 - low] = (char)(units[i] >> 8);
        }
        grebe_wgsl_desc desc = {.source = bytes, .source_size = size};
        assert_contains(refuse_desc(desc, "wgsl.utf-16")->text, "UTF-16");
    }
}

static void bad_bytes_are_located(void **state) {
    (void)state;
    static const char *const malformed[] = {
        "\xe9 ", "\x80", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"};
    for (size_t i = 0; i < GB_COUNT(malformed); i++) {
        const captured *message =
            refuse_text(format_text("const a_long_enough_name = 1;\n// é%s", malformed[i]),
                        "wgsl.invalid-utf-8");
        assert_true(message->line == 2 && message->column == 5);
    }
    static const char zero[] = "fn f() {\n \0 } // in a body that is skipped";
    const captured *message = refuse_desc(
        (grebe_wgsl_desc){.source = zero, .source_size = sizeof zero - 1}, "wgsl.zero-byte");
    assert_true(message->line == 2 && message->column == 2);
}

static void identifiers_are_those_of_unicode_14(void **state) {
    (void)state;
    static const char *const valid[] = {"Δέλτα", "_1", "e\u0301", "a·b", "朝焼け", "\U00010570"};
    for (size_t i = 0; i < GB_COUNT(valid); i++) {
        grebe_reflection *reflection = reflect_text(format_text("override %s = 1;", valid[i]));
        assert_string_equal(reflection->overrides[0].name, valid[i]);
        grebe_reflection_destroy(reflection);
    }
    /* The last is a letter from Unicode 15. */
    static const char *const invalid[] = {"\u0301e", "·", "a€", "😀", "\U00011f04"};
    for (size_t i = 0; i < GB_COUNT(invalid); i++)
        refuse_text(format_text("override %s = 1;", invalid[i]), "wgsl.unexpected-character");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_break_ends_a_comment_and_counts_once),
        cmocka_unit_test(a_byte_order_mark_and_odd_blanks_change_nothing),
        cmocka_unit_test(an_empty_file_is_an_empty_shader),
        cmocka_unit_test(a_source_with_a_size_needs_no_terminator),
        cmocka_unit_test(utf16_is_named_with_or_without_a_mark),
        cmocka_unit_test(bad_bytes_are_located),
        cmocka_unit_test(identifiers_are_those_of_unicode_14),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
