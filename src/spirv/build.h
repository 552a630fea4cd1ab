/* Building a SPIR-V module. Instructions go into sections in any order, and the sections are joined
 * at the end. The builder knows the binary form, and nothing of what makes a module valid. */
#ifndef GB_SPIRV_BUILD_H
#define GB_SPIRV_BUILD_H

#include <spirv/unified1/spirv.h>

#include "base/arena.h"

/* In the order of a module. */
typedef enum gb_spirv_section {
    GB_SECTION_CAPABILITIES,
    GB_SECTION_IMPORTS,
    GB_SECTION_MEMORY_MODEL,
    GB_SECTION_ENTRY_POINTS,
    GB_SECTION_MODES,
    GB_SECTION_SOURCES,
    GB_SECTION_NAMES,
    GB_SECTION_DECORATIONS,
    GB_SECTION_GLOBALS,
    GB_SECTION_FUNCTIONS, /* finished ones, then the open one as far as its variables */
    GB_SECTION_BODY,      /* the rest of the open function */
    GB_SECTION_COUNT,
} gb_spirv_section;

enum {
    GB_SPIRV_MAX_OPERANDS = 65534
};

typedef struct gb_spirv_words {
    uint32_t *items;
    size_t count, capacity;
} gb_spirv_words;

/* Zero, with `arena` set, is an empty module. */
typedef struct gb_spirv_builder {
    gb_arena *arena;
    uint32_t last_id;
    gb_spirv_words sections[GB_SECTION_COUNT];
    uint32_t *interned; /* a hash table of places in GB_SECTION_GLOBALS, counted from 1 */
    size_t interned_count, interned_capacity;
} gb_spirv_builder;

/* Stands for two arguments: the words, and how many there are. */
#define GB_WORDS(...)                                                                              \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

static inline uint32_t gb_spirv_new_id(gb_spirv_builder *builder) {
    return ++builder->last_id;
}

/* Adds an instruction, and returns its operands for the caller to fill in before adding another.
 * Escapes with an error if there are too many. */
uint32_t *gb_spirv_append(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                          size_t operand_count);

void gb_spirv_add(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                  const uint32_t *operands, size_t count);

/* Adds an instruction whose operands go on with a string, and returns `extra` more after that. */
uint32_t *gb_spirv_add_text(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                            const uint32_t *operands, size_t count, const char *text, size_t size,
                            size_t extra);

/* Adds an instruction that has a result, and returns its id. `type` is 0 if it takes none. */
uint32_t gb_spirv_define(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                         uint32_t type, const uint32_t *operands, size_t count);

/* The same for a type or a constant, unless an equal one has been interned. */
uint32_t gb_spirv_intern(gb_spirv_builder *builder, SpvOp opcode, uint32_t type,
                         const uint32_t *operands, size_t count);

/* Declares a capability, once. */
void gb_spirv_require(gb_spirv_builder *builder, SpvCapability capability);

void gb_spirv_name(gb_spirv_builder *builder, uint32_t id, const char *name);

/* Closes the open function, whose last block has been ended. */
void gb_spirv_end_function(gb_spirv_builder *builder);

/* Returns the module, in `arena`. */
const uint32_t *gb_spirv_finish(const gb_spirv_builder *builder, uint32_t generator,
                                gb_arena *arena, size_t *word_count);

#endif
