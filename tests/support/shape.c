#include "support/shape.h"

#include "support/test.h"

static void write_repeats(FILE *stream, const char *pattern, int count) {
    for (int i = 0; pattern && i < count; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#' || *at == '$')
                (void)fprintf(stream, "%d", i + (*at == '$'));
            else
                (void)fputc(*at, stream);
        }
    }
}

char *spell_shape(shape text, int count) {
    char *source;
    size_t size;
    FILE *stream = open_memstream(&source, &size);
    write_repeats(stream, text.start, 1);
    write_repeats(stream, text.open, count);
    write_repeats(stream, text.middle, 1);
    write_repeats(stream, text.close, count);
    write_repeats(stream, text.end, 1);
    assert_int_equal(fclose(stream), 0);
    return source;
}
