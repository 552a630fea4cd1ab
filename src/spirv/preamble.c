/* The instructions before the types, which say things about ids that are defined after them. */
#include <string.h>

#include "spirv/reader.h"

static grebe_stage stage_of(uint32_t model) {
    switch (model) {
    case SpvExecutionModelVertex:
        return GREBE_STAGE_VERTEX;
    case SpvExecutionModelFragment:
        return GREBE_STAGE_FRAGMENT;
    case SpvExecutionModelGLCompute:
        return GREBE_STAGE_COMPUTE;
    default:
        return GREBE_STAGE_OTHER;
    }
}

static void read_entry_point(const gb_spirv_reader *reader, const uint32_t *words) {
    gb_spirv_module *module = reader->module;
    gb_spirv_entry entry = {
        .name = (const char *)(words + 3),
        .stage = stage_of(words[1]),
        .function = module->ids[words[2]],
        .interface_end = words + gb_spirv_length(words),
    };
    entry.interface = words + 3 + strlen(entry.name) / 4 + 1;
    if (entry.function->type->opcode != SpvOpTypeVoid ||
        gb_spirv_length(gb_spirv_operand(module, entry.function, 4)->words) != 3)
        gb_spirv_refuse(reader, "spirv.function", "names a function with a result or parameters");
    for (const uint32_t *id = entry.interface; id != entry.interface_end; id++) {
        if (module->ids[*id]->place != GB_PLACE_VARIABLE || module->ids[*id]->function != 0)
            gb_spirv_refuse(reader, "spirv.operand-kind",
                            "uses %%%u, which is not a global variable", *id);
    }
    GB_PUSH(module->arena, &module->entries, entry);
}

static gb_spirv_notes *member_notes(const gb_spirv_reader *reader, const uint32_t *words) {
    const gb_spirv_definition *type = reader->module->ids[words[1]];
    if (type->opcode != SpvOpTypeStruct || words[2] >= gb_spirv_member_count(type))
        gb_spirv_refuse(reader, "spirv.operand-kind", "is about member %u of %%%u, which has none",
                        words[2], words[1]);
    return &type->members[words[2]];
}

static void read_name(gb_spirv_notes *notes, const uint32_t *string) {
    const char *name = (const char *)string;
    notes->name = *name ? name : NULL;
}

static gb_spirv_note note_for(uint32_t decoration) {
    switch (decoration) {
#define CASE(note, name)                                                                           \
    case SpvDecoration##name:                                                                      \
        return GB_NOTE_##note;
        GB_SPIRV_NOTES(CASE)
#undef CASE
    default:
        return GB_NOTE_COUNT;
    }
}

static void read_decoration(const gb_spirv_reader *reader, gb_spirv_notes *notes,
                            const uint32_t *decoration) {
    gb_spirv_note note = note_for(decoration[0]);
    if (note == GB_NOTE_COUNT)
        return;
    if (decoration + 1 != reader->end) {
        if (!notes->values)
            notes->values = GB_NEW_ARRAY(reader->module->arena, uint32_t, GB_NOTE_COUNT);
        if (gb_spirv_has(notes, note) && notes->values[note] != decoration[1])
            gb_spirv_refuse(reader, "spirv.decoration", "contradicts an earlier decoration");
        notes->values[note] = decoration[1];
    }
    notes->present |= 1u << note;
}

static void read_instruction(const gb_spirv_reader *reader, const uint32_t *words) {
    gb_spirv_module *module = reader->module;
    switch (gb_spirv_opcode(words)) {
    case SpvOpCapability:
        GB_PUSH(module->arena, &module->capabilities, words[1]);
        break;
    case SpvOpEntryPoint:
        read_entry_point(reader, words);
        break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        if (words[2] == SpvExecutionModeLocalSize || words[2] == SpvExecutionModeLocalSizeId)
            module->size_modes[module->ids[words[1]]->function - 1] = words;
        break;
    case SpvOpName:
        read_name(&module->ids[words[1]]->notes, words + 2);
        break;
    case SpvOpMemberName:
        read_name(member_notes(reader, words), words + 3);
        break;
    case SpvOpDecorate:
        read_decoration(reader, &module->ids[words[1]]->notes, words + 2);
        if (words[2] == SpvDecorationBuiltIn && words[3] == SpvBuiltInWorkgroupSize &&
            module->ids[words[1]]->place == GB_PLACE_CONSTANT)
            module->size_builtin = module->ids[words[1]];
        break;
    case SpvOpMemberDecorate:
        read_decoration(reader, member_notes(reader, words), words + 3);
        break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        gb_throw(module->arena, GREBE_ERROR_INVALID_SHADER, "spirv.decoration-group",
                 "the SPIR-V module uses decoration groups, which are deprecated; remove them with "
                 "spirv-opt --flatten-decorations");
    default:
        break;
    }
}

void gb_spirv_read_preamble(gb_spirv_reader *reader) {
    gb_spirv_module *module = reader->module;
    module->size_modes = GB_NEW_ARRAY(module->arena, const uint32_t *, module->functions.count);
    const uint32_t *end = module->globals.items[0]->words;
    for (const uint32_t *at = module->words + GB_SPIRV_HEADER_WORDS; at != end; at = reader->end) {
        reader->instruction = at;
        reader->end = at + gb_spirv_length(at);
        read_instruction(reader, at);
    }
}
