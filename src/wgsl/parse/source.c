#include "wgsl/source.h"

#include <string.h>

#include "base/unicode.h"

static bool starts_with(const char *text, size_t size, const char *prefix, size_t prefix_size) {
    return size >= prefix_size && memcmp(text, prefix, prefix_size) == 0;
}

/* Returns the size of the longest start of `text` that is UTF-8 with no zero byte. */
static size_t valid_prefix(const char *text, size_t size) {
    const uint64_t ones = 0x0101010101010101;
    size_t at = 0;
    while (at < size) {
        uint64_t words[2];
        if (size - at >= sizeof words) {
            /* Only a byte that is zero or past ASCII has its top bit set, or sets it by borrowing.
             */
            memcpy(words, text + at, sizeof words);
            if (!((words[0] | (words[0] - ones) | words[1] | (words[1] - ones)) & ones << 7)) {
                at += sizeof words;
                continue;
            }
        }
        for (size_t stop = GB_MIN(at + sizeof words, size); at < stop;) {
            uint32_t code_point;
            size_t length = gb_utf8_decode(text + at, size - at, &code_point);
            if (length == 0 || code_point == 0)
                return at;
            at += length;
        }
    }
    return size;
}

/* WGSL's punctuation and keywords are ASCII, so as UTF-16 many of its code units have a zero byte,
 * and nearly always on the same side. */
static bool looks_like_utf16(const char *text, size_t size) {
    if (starts_with(text, size, "\xff\xfe", 2) || starts_with(text, size, "\xfe\xff", 2))
        return true;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += text[i] == 0;
    size_t most = GB_MAX(zeros[0], zeros[1]);
    return most > 1 && most > size / 8 && GB_MIN(zeros[0], zeros[1]) < most / 4 + 1;
}

/* The module holds the text up to the fault. */
static _Noreturn void refuse_encoding(wgsl_program *program, const wgsl_module *module,
                                      const char *text, size_t size) {
    wgsl_span start = {module->start, module->start};
    wgsl_span fault = {module->start + module->size, module->start + module->size};
    if (starts_with(text, size, "\xff\xfe\0\0", 4) || starts_with(text, size, "\0\0\xfe\xff", 4))
        gb_wgsl_fail(program, start, "wgsl.utf-32", "the text is UTF-32; save it as UTF-8");
    if (looks_like_utf16(text, size))
        gb_wgsl_fail(program, start, "wgsl.utf-16", "the text is UTF-16; save it as UTF-8");
    if (text[module->size] == 0)
        gb_wgsl_fail(program, fault, "wgsl.zero-byte",
                     "the text has a zero (NUL) byte, which WGSL does not allow");
    gb_wgsl_fail(program, fault, "wgsl.invalid-utf-8",
                 "byte 0x%02X is not valid UTF-8 here; save the text as UTF-8",
                 (unsigned char)text[module->size]);
}

wgsl_module *gb_wgsl_add_module(wgsl_program *program, const char *path, const char *text,
                                size_t size) {
    if (size > WGSL_MAX_SOURCE_SIZE - program->source_size)
        gb_throw(program->arena, GREBE_ERROR_LIMIT, "wgsl.source-too-large",
                 "%s: a shader and its imports may have at most %d MiB of text", path,
                 WGSL_MAX_SOURCE_SIZE >> 20);
    if (starts_with(text, size, "\xef\xbb\xbf", 3)) {
        text += 3;
        size -= 3;
    }
    wgsl_module *module = GB_NEW(program->arena, wgsl_module);
    module->path = gb_copy(program->results, path, strlen(path));
    module->size = (uint32_t)valid_prefix(text, size);
    module->text = gb_copy(program->arena, text, module->size);
    /* The end of each module has a position too. */
    module->start = program->source_size + (uint32_t)program->modules.count;
    program->source_size += module->size;
    GB_PUSH(program->arena, &program->modules, module);
    if (module->size < size)
        refuse_encoding(program, module, text, size);
    return module;
}

/* Returns the size of the line break at `at`, or 0. */
static size_t line_break_size(const char *at) {
    if (at[0] >= '\n' && at[0] <= '\r')
        return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    if (at[0] == '\xc2' && at[1] == '\x85') /* U+0085 */
        return 2;
    if (at[0] == '\xe2' && at[1] == '\x80') /* U+2028, U+2029 */
        return at[2] == '\xa8' || at[2] == '\xa9' ? 3 : 0;
    return 0;
}

static size_t blank_size(const char *at) {
    bool direction_mark =
        at[0] == '\xe2' && at[1] == '\x80' && (at[2] == '\x8e' || at[2] == '\x8f');
    return direction_mark ? 3 : line_break_size(at);
}

const char *gb_wgsl_line_end(const char *at) {
    for (;; at++) {
        at += strcspn(at, "\n\v\f\r\xc2\xe2");
        if (*at == 0 || line_break_size(at))
            return at;
    }
}

static const char *skip_block_comment(wgsl_program *program, const wgsl_module *module,
                                      const char *start) {
    const char *at = start + 2;
    for (size_t depth = 1; depth > 0;) {
        at += strcspn(at, "*/");
        if (*at == 0)
            gb_wgsl_fail(program, wgsl_span_of(module, start, start + 2), "wgsl.unclosed-comment",
                         "this comment is never closed; comments nest, so each '/*' needs a '*/'");
        bool opens = at[0] == '/' && at[1] == '*';
        bool closes = at[0] == '*' && at[1] == '/';
        depth = depth + opens - closes;
        at += opens || closes ? 2 : 1;
    }
    return at;
}

const char *gb_wgsl_skip_blanks(wgsl_program *program, const wgsl_module *module, const char *at) {
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t')
            at++;
        if (at[0] == '/' && at[1] == '/')
            at = gb_wgsl_line_end(at + 2);
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(program, module, at);
        else if (blank_size(at))
            at += blank_size(at);
        else
            return at;
    }
}

grebe_location gb_wgsl_locate(const wgsl_program *program, wgsl_span span) {
    size_t index = program->modules.count - 1;
    while (program->modules.items[index]->start > span.start)
        index--;
    const wgsl_module *module = program->modules.items[index];
    const char *at = wgsl_text_at(module, span.start);
    grebe_location location = {.file = module->path, .line = 1, .source_line = module->text};
    const char *end = gb_wgsl_line_end(module->text);
    while (end < at) {
        location.line++;
        location.source_line = end + line_break_size(end);
        end = gb_wgsl_line_end(location.source_line);
    }
    size_t marked = GB_MIN(span.end - span.start, (size_t)(end - at));
    location.source_line_size = (size_t)(end - location.source_line);
    location.column =
        1 + (uint32_t)gb_utf8_count(location.source_line, (size_t)(at - location.source_line));
    location.length = (uint32_t)gb_utf8_count(at, marked);
    return location;
}
