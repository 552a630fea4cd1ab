/* Source text: its encoding, blanks, comments and lines. */
#ifndef GB_WGSL_SOURCE_H
#define GB_WGSL_SOURCE_H

#include "wgsl/program.h"

/* Adds a module with a copy of the text, having checked its size and encoding. */
wgsl_module *gb_wgsl_add_module(wgsl_program *program, const char *path, const char *text,
                                size_t size);

static inline wgsl_span wgsl_span_of(const wgsl_module *module, const char *start,
                                     const char *end) {
    return (wgsl_span){module->start + (uint32_t)(start - module->text),
                       module->start + (uint32_t)(end - module->text)};
}

static inline const char *wgsl_text_at(const wgsl_module *module, uint32_t position) {
    return module->text + (position - module->start);
}

/* Returns the first line break at or after `at`, or the end of the text. */
const char *gb_wgsl_line_end(const char *at);

/* Returns the first byte at or after `at` that is neither blank nor in a comment. */
const char *gb_wgsl_skip_blanks(wgsl_program *program, const wgsl_module *module, const char *at);

#endif
