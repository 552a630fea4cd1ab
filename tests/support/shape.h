/* Long and deep texts, made by repeating patterns. */
#ifndef TESTS_SUPPORT_SHAPE_H
#define TESTS_SUPPORT_SHAPE_H

/* The text is `start`, `count` of `open`, `middle`, `count` of `close`, and `end`. In `open` and
 * `close`, # stands for the number of the repeat and $ for the one after it. */
typedef struct shape {
    const char *start, *open, *middle, *close, *end;
} shape;

/* Returns the text, for the caller to free. */
char *spell_shape(shape text, int count);

#endif
