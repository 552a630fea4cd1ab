#include "spirv/build.h"

#include <string.h>

#include "spirv/module.h"

enum {
    VERSION_1_6 = 0x00010600,
    FIRST_SECTION_WORDS = 64,
    FIRST_TABLE_SIZE = 256,
};

static GB_NOINLINE void grow_section(gb_arena *arena, gb_spirv_words *words, size_t more) {
    words->capacity = GB_MAX(2 * words->capacity, words->count + more + FIRST_SECTION_WORDS);
    uint32_t *larger = GB_NEW_ARRAY(arena, uint32_t, words->capacity);
    words->items =
        words->count ? memcpy(larger, words->items, words->count * sizeof *larger) : larger;
}

static inline uint32_t *extend(gb_spirv_builder *builder, gb_spirv_section section, size_t count) {
    gb_spirv_words *words = &builder->sections[section];
    if (GB_UNLIKELY(words->capacity - words->count < count))
        grow_section(builder->arena, words, count);
    words->count += count;
    return words->items + words->count - count;
}

uint32_t *gb_spirv_append(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                          size_t operand_count) {
    if (GB_UNLIKELY(operand_count > GB_SPIRV_MAX_OPERANDS))
        gb_throw(builder->arena, GREBE_ERROR_LIMIT, "spirv.instruction-too-long",
                 "a SPIR-V instruction would have %zu operands, and can have at most %d",
                 operand_count, GB_SPIRV_MAX_OPERANDS);
    uint32_t *words = extend(builder, section, 1 + operand_count);
    words[0] = (uint32_t)(1 + operand_count) << SpvWordCountShift | opcode;
    return words + 1;
}

/* Operands are few, so this is quicker than memcpy. */
static uint32_t *put(uint32_t *at, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        *at++ = words[i];
    return at;
}

void gb_spirv_add(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                  const uint32_t *operands, size_t count) {
    put(gb_spirv_append(builder, section, opcode, count), operands, count);
}

uint32_t *gb_spirv_add_text(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                            const uint32_t *operands, size_t count, const char *text, size_t size,
                            size_t extra) {
    size_t text_words = size / sizeof(uint32_t) + 1;
    uint32_t *at = gb_spirv_append(builder, section, opcode, count + text_words + extra);
    at = put(at, operands, count);
    /* Like the SPIR-V reader, this takes the host to be little-endian. */
    at[text_words - 1] = 0;
    memcpy(at, text, size);
    return at + text_words;
}

uint32_t gb_spirv_define(gb_spirv_builder *builder, gb_spirv_section section, SpvOp opcode,
                         uint32_t type, const uint32_t *operands, size_t count) {
    uint32_t *at = gb_spirv_append(builder, section, opcode, (type ? 2 : 1) + count);
    if (type)
        *at++ = type;
    *at++ = gb_spirv_new_id(builder);
    put(at, operands, count);
    return builder->last_id;
}

/* An interned instruction without its result. */
typedef struct signature {
    SpvOp opcode;
    uint32_t type;
    const uint32_t *operands;
    size_t count;
} signature;

static signature signature_at(const uint32_t *words) {
    SpvOp opcode = gb_spirv_opcode(words);
    size_t skipped = opcode >= SpvOpConstantTrue ? 3 : 2;
    return (signature){opcode, skipped == 3 ? words[1] : 0, words + skipped,
                       gb_spirv_length(words) - skipped};
}

static bool same_signature(signature a, signature b) {
    if (a.opcode != b.opcode || a.type != b.type || a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++) {
        if (a.operands[i] != b.operands[i])
            return false;
    }
    return true;
}

/* Returns the instruction's slot, or the empty one where it belongs. */
static uint32_t *probe(const gb_spirv_builder *builder, signature wanted) {
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    const uint32_t *globals = builder->sections[GB_SECTION_GLOBALS].items;
    uint64_t hash = ((uint64_t)wanted.type << 16 | wanted.opcode) * multiplier;
    for (size_t i = 0; i < wanted.count; i++)
        hash = ((hash ^ hash >> 32) + wanted.operands[i]) * multiplier;
    for (size_t i = (size_t)((hash ^ hash >> 32) * multiplier >> 32);; i++) {
        uint32_t *slot = &builder->interned[i & (builder->interned_capacity - 1)];
        if (!*slot || same_signature(signature_at(globals + *slot - 1), wanted))
            return slot;
    }
}

static GB_NOINLINE void grow_table(gb_spirv_builder *builder) {
    const uint32_t *old = builder->interned;
    size_t old_capacity = builder->interned_capacity;
    builder->interned_capacity = GB_MAX(4 * old_capacity, FIRST_TABLE_SIZE);
    builder->interned = GB_NEW_ARRAY(builder->arena, uint32_t, builder->interned_capacity);
    const uint32_t *globals = builder->sections[GB_SECTION_GLOBALS].items;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i])
            *probe(builder, signature_at(globals + old[i] - 1)) = old[i];
    }
}

uint32_t gb_spirv_intern(gb_spirv_builder *builder, SpvOp opcode, uint32_t type,
                         const uint32_t *operands, size_t count) {
    if (GB_UNLIKELY(2 * builder->interned_count >= builder->interned_capacity))
        grow_table(builder);
    const gb_spirv_words *globals = &builder->sections[GB_SECTION_GLOBALS];
    uint32_t *slot = probe(builder, (signature){opcode, type, operands, count});
    if (*slot)
        return globals->items[*slot + (type != 0)];
    *slot = (uint32_t)globals->count + 1;
    builder->interned_count++;
    return gb_spirv_define(builder, GB_SECTION_GLOBALS, opcode, type, operands, count);
}

void gb_spirv_require(gb_spirv_builder *builder, SpvCapability capability) {
    const gb_spirv_words *declared = &builder->sections[GB_SECTION_CAPABILITIES];
    for (size_t i = 1; i < declared->count; i += 2) {
        if (declared->items[i] == (uint32_t)capability)
            return;
    }
    gb_spirv_add(builder, GB_SECTION_CAPABILITIES, SpvOpCapability, GB_WORDS(capability));
}

void gb_spirv_name(gb_spirv_builder *builder, uint32_t id, const char *name) {
    gb_spirv_add_text(builder, GB_SECTION_NAMES, SpvOpName, &id, 1, name, strlen(name), 0);
}

void gb_spirv_end_function(gb_spirv_builder *builder) {
    gb_spirv_words *body = &builder->sections[GB_SECTION_BODY];
    gb_spirv_append(builder, GB_SECTION_BODY, SpvOpFunctionEnd, 0);
    memcpy(extend(builder, GB_SECTION_FUNCTIONS, body->count), body->items,
           body->count * sizeof *body->items);
    body->count = 0;
}

const uint32_t *gb_spirv_finish(const gb_spirv_builder *builder, uint32_t generator,
                                gb_arena *arena, size_t *word_count) {
    *word_count = GB_SPIRV_HEADER_WORDS;
    for (int section = 0; section < GB_SECTION_COUNT; section++)
        *word_count += builder->sections[section].count;
    uint32_t *module = GB_NEW_ARRAY(arena, uint32_t, *word_count);
    uint32_t *at =
        put(module, GB_WORDS(SpvMagicNumber, VERSION_1_6, generator, builder->last_id + 1, 0));
    for (int section = 0; section < GB_SECTION_COUNT; section++) {
        const gb_spirv_words *words = &builder->sections[section];
        if (words->count)
            memcpy(at, words->items, words->count * sizeof *at);
        at += words->count;
    }
    return module;
}
