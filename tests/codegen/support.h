/* What the compiler's tests share. */
#ifndef TESTS_CODEGEN_SUPPORT_H
#define TESTS_CODEGEN_SUPPORT_H

#include <grebe/compile.h>

#include "support/test.h"

/* Compiles what must be valid, and checks it as `spirv-val --target-env vulkan1.3` does. */
grebe_compiled *compile_valid(grebe_compile_desc desc);
grebe_compiled *compile_text(const char *source);

/* Returns how many of a module's instructions have the opcode and, unless that is negative, this
 * first operand. */
size_t count_instructions(const grebe_compiled *compiled, uint32_t opcode, int64_t first);

/* Calls `visit` with each public shader that has an entry point, and returns how many those are. */
size_t visit_corpus(void (*visit)(const grebe_wgsl_desc *desc, const grebe_reflection *reflection));

#endif
