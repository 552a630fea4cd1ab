/* Telling SPIR-V from other bytes, and checking its first five words. */
#include <grebe/spirv.h>
#include <string.h>

#include "spirv/reader.h"

enum {
    NEWEST_MINOR_VERSION = 6,
    TEXT_SAMPLE_SIZE = 256
};

static uint32_t swap_bytes(uint32_t word) {
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

bool grebe_is_spirv(const void *code, size_t size) {
    uint32_t magic;
    if (!code || size < sizeof magic)
        return false;
    memcpy(&magic, code, sizeof magic);
    return magic == SpvMagicNumber || swap_bytes(magic) == SpvMagicNumber;
}

static bool looks_like_text(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < GB_MIN(size, TEXT_SAMPLE_SIZE); i++) {
        bool is_terminator = bytes[i] == 0 && i > 0 && i == size - 1;
        if (bytes[i] < ' ' && !(bytes[i] >= '\t' && bytes[i] <= '\r') && !is_terminator)
            return false;
    }
    return true;
}

static _Noreturn void refuse_other_bytes(gb_arena *arena, const void *code, size_t size) {
    if (looks_like_text(code, size))
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.source-text",
                 "the shader's code is text, such as GLSL or WGSL source, and not a SPIR-V binary; "
                 "compile it first (for GLSL: glslang --target-env vulkan1.3)");
    gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.magic",
             "the shader's code is not SPIR-V: it does not start with the word 0x%08x",
             SpvMagicNumber);
}

static void check_size(gb_arena *arena, size_t size) {
    if (size > GB_SPIRV_MAX_BYTES)
        gb_throw(arena, GREBE_ERROR_LIMIT, "spirv.too-large",
                 "the SPIR-V module is %zu bytes; the limit is %d MiB", size,
                 GB_SPIRV_MAX_BYTES >> 20);
    if (size % 4 != 0 || size < GB_SPIRV_HEADER_WORDS * sizeof(uint32_t))
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.size",
                 "the SPIR-V module is cut short: %zu bytes is not a header followed by whole "
                 "words (a shader's size is in bytes, not words)",
                 size);
}

static void check_fields(gb_arena *arena, const uint32_t *header) {
    uint32_t major = header[1] >> 16;
    uint32_t minor = header[1] >> 8 & 0xff;
    if (major != 1 || minor > NEWEST_MINOR_VERSION || (header[1] & 0xff) != 0)
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.version",
                 "the module's version word is 0x%08x; Grebe reads SPIR-V 1.0 to 1.%d", header[1],
                 NEWEST_MINOR_VERSION);
    if (header[GB_SPIRV_BOUND_WORD] > GB_SPIRV_MAX_BOUND)
        gb_throw(arena, GREBE_ERROR_LIMIT, "spirv.bound",
                 "the SPIR-V module's id bound is %u; the limit is %d (spirv-opt --compact-ids "
                 "lowers it)",
                 header[GB_SPIRV_BOUND_WORD], GB_SPIRV_MAX_BOUND);
    if (header[4] != 0)
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.schema",
                 "the SPIR-V module is malformed: the last word of its header is not 0");
}

void gb_spirv_read_header(gb_spirv_module *module, const void *code, size_t size) {
    gb_arena *arena = module->arena;
    if (!code || size == 0)
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "spirv.empty", "the shader has no code: its %s",
                 code ? "size is 0" : "pointer is null");
    if (!grebe_is_spirv(code, size))
        refuse_other_bytes(arena, code, size);
    check_size(arena, size);

    module->words = memcpy(gb_alloc(arena, size, 1), code, size);
    module->word_count = size / 4;
    if (module->words[0] != SpvMagicNumber) {
        for (size_t i = 0; i < module->word_count; i++)
            module->words[i] = swap_bytes(module->words[i]);
    }
    check_fields(arena, module->words);
    module->bound = module->words[GB_SPIRV_BOUND_WORD];
}
