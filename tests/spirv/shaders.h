/* Making SPIR-V for tests, with glslang and SPIRV-Tools. A test is skipped if they are absent. */
#ifndef TESTS_SPIRV_SHADERS_H
#define TESTS_SPIRV_SHADERS_H

#include "support/test.h"

/* Lives until the process exits. */
typedef struct binary {
    uint32_t *words;
    size_t size; /* in bytes */
} binary;

/* `stage` is "vert", "frag" or "comp". The source needs no #version or #extension lines. */
binary compile_glsl(const char *stage, const char *source);
binary compile_glsl_with(const char *stage, const char *options, const char *source);
binary assemble(const char *source);
binary load_binary(const char *path);
binary strip_names(binary module);

void assert_valid_spirv(const uint32_t *words, size_t size);

/* Returns spirv-dis's text, for the caller to free. */
char *disassemble(const uint32_t *words, size_t size);

/* The modules in the shared folder's spirv/, without their ".spv". */
extern const char *const slang_modules[13];
binary load_slang_module(const char *name);

#endif
