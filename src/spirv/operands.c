/* Checking an instruction's operands against the letters of its rule. */
#include <string.h>

#include "spirv/reader.h"

enum {
    LAST_GLSL_INSTRUCTION = 81
};

static void read_letters(gb_spirv_reader *reader, const char *letters);

static uint32_t take_word(gb_spirv_reader *reader) {
    if (GB_UNLIKELY(reader->next == reader->end))
        gb_spirv_refuse(reader, "spirv.operands", "lacks an operand");
    return *reader->next++;
}

static uint32_t take_id(gb_spirv_reader *reader) {
    uint32_t id = take_word(reader);
    if (GB_UNLIKELY(id == 0 || id >= reader->module->bound))
        gb_spirv_refuse(reader, "spirv.id-range", "has the id %u, but ids lie between 0 and %u", id,
                        reader->module->bound);
    return id;
}

static void take_string(gb_spirv_reader *reader) {
    const char *start = (const char *)reader->next;
    const char *terminator = memchr(start, 0, (size_t)(reader->end - reader->next) * 4);
    if (!terminator)
        gb_spirv_refuse(reader, "spirv.string", "has a string with no end");
    reader->next += (terminator - start) / 4 + 1;
}

/* Returns what an operand should have been, or null if `used` fits its letter. */
static const char *misfit(const gb_spirv_definition *used, char letter, uint32_t function) {
    switch (letter) {
    case 't':
    case 'y':
        return used->place == GB_PLACE_TYPE ? NULL : "a type";
    case 'v':
    case 'p':
        if (!used->type || used->opcode == SpvOpFunction)
            return "a value";
        return used->function == 0 || used->function == function ? NULL : "a value of its function";
    case 'b':
        return used->opcode == SpvOpLabel && used->function == function ? NULL
                                                                        : "a block of its function";
    case 'c':
        return used->opcode == SpvOpFunction ? NULL : "a function";
    default:
        return NULL;
    }
}

static const gb_spirv_definition *check_use(const gb_spirv_reader *reader, uint32_t id,
                                            char letter) {
    const gb_spirv_definition *used = reader->module->ids[id];
    if (GB_UNLIKELY(!used))
        gb_spirv_refuse(reader, "spirv.undefined", "uses %%%u, which is not defined%s", id,
                        strchr("tyvi", letter) ? " before it" : "; is the module cut short?");
    const char *wanted = misfit(used, letter, reader->function);
    if (GB_UNLIKELY(wanted))
        gb_spirv_refuse(reader, "spirv.operand-kind", "uses %%%u, which is not %s", id, wanted);
    return used;
}

static const gb_spirv_definition *take_earlier(gb_spirv_reader *reader, char letter) {
    gb_spirv_module *module = reader->module;
    const gb_spirv_definition *used = check_use(reader, take_id(reader), letter);
    if (used->place == GB_PLACE_VARIABLE && used->function == 0 && reader->function != 0)
        GB_PUSH(module->arena, &module->uses, used->id);
    return used;
}

static void take_later(gb_spirv_reader *reader, char letter) {
    gb_spirv_module *module = reader->module;
    uint32_t id = take_id(reader);
    if (letter == 'p' && module->ids[id]) {
        reader->next--;
        take_earlier(reader, letter);
        return;
    }
    if (letter == 'c' && reader->function != 0)
        GB_PUSH(module->arena, &module->uses, id);
    GB_PUSH(module->arena, &reader->promises,
            (gb_spirv_promise){reader->instruction, id, reader->function, letter});
}

static void take_case_literal(gb_spirv_reader *reader) {
    const gb_spirv_definition *selector = reader->module->ids[reader->instruction[1]]->type;
    if (selector->opcode != SpvOpTypeInt)
        gb_spirv_refuse(reader, "spirv.operand-kind", "switches on what is not an integer");
    take_word(reader);
    if (selector->words[2] > 32)
        take_word(reader);
}

static void take_extended_instruction(gb_spirv_reader *reader) {
    static const char non_semantic[] = "NonSemantic.";
    const gb_spirv_definition *set = take_earlier(reader, 'i');
    if (set->opcode != SpvOpExtInstImport)
        gb_spirv_refuse(reader, "spirv.operand-kind", "uses %%%u as an instruction set", set->id);
    const char *name = (const char *)(set->words + 2);
    uint32_t number = take_word(reader);
    if (strcmp(name, "GLSL.std.450") == 0) {
        if (number == 0 || number > LAST_GLSL_INSTRUCTION || reader->function == 0)
            gb_spirv_refuse(reader, "spirv.unknown", "cannot be %s's number %u", name, number);
        read_letters(reader, "v*v");
    } else if (strncmp(name, non_semantic, sizeof non_semantic - 1) == 0) {
        read_letters(reader, "*f");
    } else {
        reader->next = reader->end;
    }
}

static void take_constant_operation(gb_spirv_reader *reader) {
    uint32_t opcode = take_word(reader);
    const gb_spirv_rule *rule = gb_spirv_find_rule(GB_SPIRV_OPCODES, opcode);
    if (!rule || rule->place != GB_PLACE_BODY || strncmp(rule->operands, "trv", 3) != 0)
        gb_spirv_refuse(reader, "spirv.unknown", "cannot compute a constant by opcode %u", opcode);
    read_letters(reader, rule->operands + 2);
}

static void take_parameters(gb_spirv_reader *reader, char kind, uint32_t value) {
    const gb_spirv_rule *rule = gb_spirv_find_rule(kind, value);
    if (!rule)
        gb_spirv_refuse(reader, "spirv.unknown", "has an operand whose value Grebe does not know");
    read_letters(reader, rule->operands);
}

static void take_enumeration(gb_spirv_reader *reader, char kind) {
    uint32_t value = take_word(reader);
    const gb_spirv_rule *first = gb_spirv_find_rule(kind, 0);
    if (!first || first->place != GB_PLACE_BIT) {
        take_parameters(reader, kind, value);
        return;
    }
    for (; value != 0; value &= value - 1)
        take_parameters(reader, kind, gb_lowest_bit(value));
}

static void take_operand(gb_spirv_reader *reader, char letter) {
    switch (letter) {
    case 't':
        reader->result_type = take_earlier(reader, letter);
        break;
    case 'r':
        reader->result = take_id(reader);
        break;
    case 'l':
        take_word(reader);
        break;
    case 's':
        take_string(reader);
        break;
    case 'v':
    case 'y':
    case 'i':
        take_earlier(reader, letter);
        break;
    case 'b':
    case 'c':
    case 'p':
    case 'f':
        take_later(reader, letter);
        break;
    case 'w':
        take_case_literal(reader);
        break;
    case 'e':
        take_extended_instruction(reader);
        break;
    case 'o':
        take_constant_operation(reader);
        break;
    default:
        take_enumeration(reader, letter);
    }
}

static void read_letters(gb_spirv_reader *reader, const char *letters) {
    for (; *letters; letters++) {
        if (*letters == '*') {
            while (reader->next != reader->end)
                read_letters(reader, letters + 1);
            return;
        }
        if (*letters != '?')
            take_operand(reader, *letters);
        else if (reader->next == reader->end)
            return;
    }
}

/* A forward pointer's definition is completed in place, since other types already refer to it. */
static gb_spirv_definition *define(gb_spirv_reader *reader, const gb_spirv_rule *rule) {
    gb_spirv_module *module = reader->module;
    SpvOp opcode = gb_spirv_opcode(reader->instruction);
    gb_spirv_definition *defined = module->ids[reader->result];
    if (!defined) {
        defined = module->ids[reader->result] = GB_NEW(module->arena, gb_spirv_definition);
    } else if (defined->opcode != SpvOpTypeForwardPointer || opcode != SpvOpTypePointer) {
        gb_spirv_refuse(reader, "spirv.redefined", "defines %%%u a second time", reader->result);
    } else if (reader->instruction[2] != defined->words[2] ||
               module->ids[reader->instruction[3]]->opcode != SpvOpTypeStruct) {
        gb_spirv_refuse(reader, "spirv.declaration",
                        "completes a forward pointer with other than a device pointer to a struct");
    }
    defined->words = reader->instruction;
    defined->type = reader->result_type;
    defined->id = reader->result;
    defined->function = reader->function;
    defined->opcode = (uint16_t)opcode;
    defined->place = rule->place;
    return defined;
}

gb_spirv_definition *gb_spirv_read_operands(gb_spirv_reader *reader, const gb_spirv_rule *rule) {
    reader->next = reader->instruction + 1;
    reader->end = reader->instruction + gb_spirv_length(reader->instruction);
    reader->result_type = NULL;
    reader->result = 0;
    read_letters(reader, rule->operands);
    if (reader->next != reader->end)
        gb_spirv_refuse(reader, "spirv.operands", "has more operands than it takes");
    if (gb_spirv_opcode(reader->instruction) == SpvOpTypeForwardPointer) {
        const gb_spirv_definition *known = reader->module->ids[reader->instruction[1]];
        if (!known ||
            (known->opcode != SpvOpTypeForwardPointer && known->opcode != SpvOpTypePointer))
            reader->result = reader->instruction[1];
    }
    return reader->result ? define(reader, rule) : NULL;
}

static void check_arguments(const gb_spirv_reader *reader, const gb_spirv_definition *callee) {
    const gb_spirv_module *module = reader->module;
    const uint32_t *call = reader->instruction;
    const uint32_t *signature = gb_spirv_operand(module, callee, 4)->words;
    if (gb_spirv_length(call) - 4 != gb_spirv_length(signature) - 3 || call[1] != signature[2])
        gb_spirv_refuse(reader, "spirv.function", "does not fit the function that it calls");
}

void gb_spirv_keep_promises(gb_spirv_reader *reader) {
    for (size_t i = 0; i < reader->promises.count; i++) {
        const gb_spirv_promise *promise = &reader->promises.items[i];
        reader->instruction = promise->instruction;
        reader->function = promise->function;
        const gb_spirv_definition *used = check_use(reader, promise->id, promise->letter);
        if (used->opcode == SpvOpTypeForwardPointer)
            gb_spirv_refuse(reader, "spirv.undefined",
                            "uses %%%u, a forward pointer that is never completed", used->id);
        if (gb_spirv_opcode(promise->instruction) == SpvOpFunctionCall)
            check_arguments(reader, used);
    }
}
