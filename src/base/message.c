/* Printing a message for a person, with its source line and a caret. */
#include <grebe/core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "base/macros.h"
#include "base/unicode.h"

enum {
    TAB_WIDTH = 4,
    WINDOW = 120,     /* the most code points of a line that are shown */
    WINDOW_LEAD = 60, /* how many of them come before the caret, if the line is cut */
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"

/* Standard error is unbuffered. Collecting a message keeps those of two threads apart. */
typedef struct printer {
    bool colour;
    size_t size;
    char bytes[4096];
} printer;

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((refusal && refusal[0]) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(stderr));
}

static void flush(printer *out) {
    (void)fwrite(out->bytes, 1, out->size, stderr);
    out->size = 0;
}

static void put_bytes(printer *out, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (out->size == sizeof out->bytes)
            flush(out);
        out->bytes[out->size++] = bytes[i];
    }
}

static void put(printer *out, const char *string) {
    put_bytes(out, string, strlen(string));
}

static void put_repeated(printer *out, char character, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_bytes(out, &character, 1);
}

static void put_style(printer *out, const char *style) {
    if (out->colour)
        put(out, style);
}

/* Whether a terminal would obey it, or reorder the text around it, rather than show it. */
static bool is_control(uint32_t code_point) {
    static const uint32_t controls[] = {0,      0x20,   0x7f,   0xa0,   0x61c,  0x61d,
                                        0x200e, 0x2010, 0x2028, 0x202f, 0x2066, 0x206a};
    return gb_in_ranges(controls, GB_COUNT(controls), code_point);
}

/* Reads a code point, or one malformed byte as a zero. */
static size_t decode(const char *at, const char *end, uint32_t *code_point) {
    size_t size = gb_utf8_decode(at, (size_t)(end - at), code_point);
    if (size == 0)
        *code_point = 0;
    return GB_MAX(size, 1);
}

/* Prints the code point at `*at`, moves past it and returns its width. */
static size_t put_code_point(printer *out, const char **at, const char *end, size_t cell) {
    uint32_t code_point;
    const char *start = *at;
    *at += decode(start, end, &code_point);
    if (code_point == '\t') {
        put_repeated(out, ' ', TAB_WIDTH - cell % TAB_WIDTH);
        return TAB_WIDTH - cell % TAB_WIDTH;
    }
    if (is_control(code_point)) {
        put(out, "\xef\xbf\xbd");
        return 1;
    }
    put_bytes(out, start, (size_t)(*at - start));
    return gb_code_point_width(code_point);
}

static void put_text(printer *out, const char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        if (*text == '\n')
            put_bytes(out, text++, 1);
        else
            put_code_point(out, &text, end, 0);
    }
}

static void put_source_line(printer *out, const grebe_location *location, const char *style) {
    const char *at = location->source_line;
    const char *end = at + location->source_line_size;
    size_t caret = location->column ? location->column - 1 : 0;
    bool cut = caret > WINDOW_LEAD && gb_utf8_count(at, location->source_line_size) > WINDOW;
    size_t first = cut ? caret - WINDOW_LEAD : 0;
    uint32_t skipped;
    for (size_t i = 0; i < first && at < end; i++)
        at += decode(at, end, &skipped);

    char gutter[16];
    int gutter_width = snprintf(gutter, sizeof gutter, "%5u", (unsigned)location->line);
    put(out, gutter);
    put(out, cut ? " | ..." : " | ");
    size_t before = cut ? 3 : 0;
    size_t marked = 0;
    size_t cell = before;
    for (size_t i = first; i < first + WINDOW && at < end; i++) {
        size_t width = put_code_point(out, &at, end, cell);
        cell += width;
        if (i < caret)
            before += width;
        else if (i - caret < location->length)
            marked += width;
    }
    put(out, at < end ? "...\n" : "\n");

    put_repeated(out, ' ', (size_t)gutter_width);
    put(out, " | ");
    put_repeated(out, ' ', before);
    put_style(out, style);
    put(out, "^");
    put_repeated(out, '~', marked ? marked - 1 : 0);
    put_style(out, PLAIN);
    put(out, "\n");
}

void grebe_message_print(const grebe_message *message) {
    const grebe_location *location = &message->location;
    bool is_error = message->severity == GREBE_SEVERITY_ERROR;
    const char *style = is_error ? RED : YELLOW;
    printer out = {.colour = wants_colour()};

    put_style(&out, BOLD);
    put_text(&out, location->file ? location->file : "grebe");
    if (location->line) {
        char position[32];
        (void)snprintf(position, sizeof position, ":%u:%u", (unsigned)location->line,
                       (unsigned)location->column);
        put(&out, position);
    }
    put(&out, ": ");
    put_style(&out, style);
    put(&out, is_error ? "error: " : "warning: ");
    put_style(&out, PLAIN);
    put_text(&out, message->text);
    put(&out, "\n");
    if (location->source_line)
        put_source_line(&out, location, style);
    flush(&out);
}
