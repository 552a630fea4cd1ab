/* Source text and line numbers, for frame debuggers. */
#include <string.h>

#include "codegen/spirv/writer.h"
#include "wgsl/source.h"

/* SPIR-V headers have named it only since 2023. */
enum {
    SOURCE_LANGUAGE_WGSL = 10
};

/* What fits in one instruction, with room for its other operands. */
enum {
    PIECE_SIZE = (GB_SPIRV_MAX_OPERANDS - 4) * 4
};

typedef struct gb_lines {
    uint32_t file;
    GB_ARRAY(uint32_t) starts; /* the position of each line, as in a span */
} gb_lines;

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void embed_text(gb_writer *writer, const wgsl_module *module, uint32_t file) {
    size_t at = 0;
    do {
        size_t size = GB_MIN(module->size - at, (size_t)PIECE_SIZE);
        while (continues_character(module->text[at + size]))
            size--;
        gb_spirv_add_text(&writer->out, GB_SECTION_SOURCES, at ? SpvOpSourceContinued : SpvOpSource,
                          (const uint32_t[]){SOURCE_LANGUAGE_WGSL, 0, file}, at ? 0 : 3,
                          module->text + at, size, 0);
        at += size;
    } while (at < module->size);
}

/* Debuggers count only line feeds, whatever else WGSL takes to end a line. */
static void find_lines(gb_writer *writer, const wgsl_module *module, gb_lines *lines) {
    GB_PUSH(writer->arena, &lines->starts, module->start);
    for (const char *at = strchr(module->text, '\n'); at; at = strchr(at + 1, '\n'))
        GB_PUSH(writer->arena, &lines->starts, wgsl_span_of(module, at, at + 1).end);
}

void gb_embed_sources(gb_writer *writer) {
    size_t count = writer->program->modules.count;
    writer->lines = GB_NEW_ARRAY(writer->arena, gb_lines, count);
    for (size_t i = 0; i < count; i++) {
        const wgsl_module *module = writer->program->modules.items[i];
        gb_lines *lines = &writer->lines[i];
        lines->file = gb_new_id(writer);
        gb_spirv_add_text(&writer->out, GB_SECTION_SOURCES, SpvOpString, &lines->file, 1,
                          module->path, strlen(module->path), 0);
        embed_text(writer, module, lines->file);
        find_lines(writer, module, lines);
    }
}

static GB_NOINLINE void write_line(gb_writer *writer, uint32_t position) {
    const gb_lines *lines = writer->lines;
    for (size_t count = writer->program->modules.count; count > 1; count -= count / 2) {
        if (lines[count / 2].starts.items[0] <= position)
            lines += count / 2;
    }
    const uint32_t *start = lines->starts.items;
    for (size_t count = lines->starts.count; count > 1; count -= count / 2) {
        if (start[count / 2] <= position)
            start += count / 2;
    }
    GB_DO(writer, SpvOpLine, lines->file, (uint32_t)(start - lines->starts.items) + 1,
          position - *start + 1);
}

void gb_mark(gb_writer *writer, wgsl_span span) {
    writer->span = span;
    gb_spend(writer, 1);
    if (writer->lines)
        write_line(writer, span.start);
}
