/* One pass over a module's instructions, which checks that each stands where it may. */
#include "base/text.h"
#include "spirv/reader.h"

typedef enum position {
    AMONG_SECTIONS,
    AMONG_PARAMETERS,
    IN_BLOCK,
    AFTER_MERGE,
    BETWEEN_BLOCKS,
    BETWEEN_FUNCTIONS,
} position;

typedef struct module_walk {
    gb_spirv_reader reader;
    position position;
    gb_spirv_place section;
    size_t memory_models;
    const uint32_t *parameter, *parameters_end; /* the types that the function has yet to take */
} module_walk;

void gb_spirv_refuse(const gb_spirv_reader *reader, const char *id, const char *format, ...) {
    const gb_spirv_module *module = reader->module;
    gb_text fault = {module->arena};
    va_list arguments;
    va_start(arguments, format);
    gb_text_format_list(&fault, format, arguments);
    va_end(arguments);
    gb_throw(module->arena, GREBE_ERROR_INVALID_SHADER, id,
             "the SPIR-V module is malformed: the instruction at byte %zu (opcode %u) %s",
             (size_t)(reader->instruction - module->words) * 4,
             (unsigned)gb_spirv_opcode(reader->instruction), gb_text_string(&fault));
}

static void expect(const module_walk *walk, bool in_place) {
    if (GB_UNLIKELY(!in_place))
        gb_spirv_refuse(&walk->reader, "spirv.order", "is out of place");
}

static void enter_section(module_walk *walk, gb_spirv_place section) {
    expect(walk, walk->position == AMONG_SECTIONS && walk->section <= section);
    walk->section = section;
    walk->memory_models += section == GB_PLACE_MEMORY_MODEL;
}

static void step_through_frame(module_walk *walk, SpvOp opcode) {
    gb_spirv_reader *reader = &walk->reader;
    gb_spirv_module *module = reader->module;
    if (opcode == SpvOpFunction) {
        expect(walk, reader->function == 0);
        GB_PUSH(module->arena, &module->functions,
                (gb_spirv_function){.begin = reader->instruction, .first_use = module->uses.count});
        reader->function = (uint32_t)module->functions.count;
        walk->position = AMONG_PARAMETERS;
    } else if (opcode == SpvOpFunctionParameter) {
        expect(walk, walk->position == AMONG_PARAMETERS && walk->parameter != walk->parameters_end);
    } else if (opcode == SpvOpLabel) {
        expect(walk, walk->position == AMONG_PARAMETERS || walk->position == BETWEEN_BLOCKS);
        expect(walk, walk->parameter == walk->parameters_end);
        walk->position = IN_BLOCK;
    } else {
        expect(walk, walk->position == BETWEEN_BLOCKS);
        gb_spirv_function *function = &module->functions.items[reader->function - 1];
        function->end = reader->instruction;
        function->use_count = module->uses.count - function->first_use;
        reader->function = 0;
        walk->position = BETWEEN_FUNCTIONS;
    }
}

static void step(module_walk *walk, gb_spirv_place place, SpvOp opcode) {
    if (place == GB_PLACE_BODY || (place == GB_PLACE_VARIABLE && walk->reader.function != 0)) {
        expect(walk, walk->position == IN_BLOCK);
        if (opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge)
            walk->position = AFTER_MERGE;
    } else if (place == GB_PLACE_TERMINATOR) {
        bool branches = opcode >= SpvOpBranch && opcode <= SpvOpSwitch;
        expect(walk, walk->position == IN_BLOCK || (walk->position == AFTER_MERGE && branches));
        walk->position = BETWEEN_BLOCKS;
    } else if (place == GB_PLACE_FRAME) {
        step_through_frame(walk, opcode);
    } else if (place != GB_PLACE_ANYWHERE || walk->position == AMONG_SECTIONS) {
        enter_section(walk, GB_MIN(place, GB_PLACE_TYPE));
    }
}

static void check_signature(module_walk *walk, const gb_spirv_definition *defined) {
    bool fits;
    if (defined->opcode == SpvOpFunction) {
        const gb_spirv_definition *type = gb_spirv_operand(walk->reader.module, defined, 4);
        fits = type->opcode == SpvOpTypeFunction && type->words[2] == defined->type->id;
        walk->parameter = type->words + 3;
        walk->parameters_end = type->words + gb_spirv_length(type->words);
    } else {
        fits = *walk->parameter++ == defined->type->id;
    }
    if (!fits)
        gb_spirv_refuse(&walk->reader, "spirv.function", "does not fit its function's type");
}

static void read_instruction(module_walk *walk) {
    gb_spirv_reader *reader = &walk->reader;
    gb_spirv_module *module = reader->module;
    SpvOp opcode = gb_spirv_opcode(reader->instruction);
    const gb_spirv_rule *rule = gb_spirv_find_rule(GB_SPIRV_OPCODES, opcode);
    if (!rule)
        gb_spirv_refuse(reader, "spirv.unknown", "is none that Grebe knows Vulkan to have");
    step(walk, rule->place, opcode);

    gb_spirv_definition *defined = gb_spirv_read_operands(reader, rule);
    if (!defined)
        return;
    if (opcode == SpvOpFunction || opcode == SpvOpFunctionParameter)
        check_signature(walk, defined);
    if (rule->place < GB_PLACE_TYPE || rule->place > GB_PLACE_VARIABLE)
        return;
    gb_spirv_check_declaration(reader, defined);
    if (reader->function == 0 && opcode != SpvOpTypeForwardPointer) {
        defined->index = (uint32_t)module->globals.count;
        GB_PUSH(module->arena, &module->globals, defined);
    }
}

static _Noreturn void refuse_module(const gb_spirv_module *module, const char *id,
                                    const char *fault) {
    gb_throw(module->arena, GREBE_ERROR_INVALID_SHADER, id, "the SPIR-V module is %s", fault);
}

/* Adds `change` to the count of callers of each function that `caller` calls, and appends those
 * that reach 0 to the call order. */
static void count_calls(gb_spirv_module *module, size_t caller, int change, int64_t *callers,
                        size_t *ordered) {
    const gb_spirv_function *function = &module->functions.items[caller];
    for (size_t i = 0; i < function->use_count; i++) {
        uint32_t callee = module->ids[module->uses.items[function->first_use + i]]->function;
        if (callee == 0)
            continue;
        callers[callee - 1] += change;
        if (callers[callee - 1] == 0)
            module->call_order[(*ordered)++] = callee - 1;
    }
}

/* Drivers inline every call, so recursion would exhaust their memory. */
static void order_calls(gb_spirv_module *module) {
    size_t count = module->functions.count;
    int64_t *callers = GB_NEW_ARRAY(module->arena, int64_t, count);
    module->call_order = GB_NEW_ARRAY(module->arena, uint32_t, count);
    size_t ordered = 0;
    for (size_t i = 0; i < count; i++)
        count_calls(module, i, 1, callers, &ordered);
    for (uint32_t i = 0; i < count; i++) {
        if (callers[i] == 0)
            module->call_order[ordered++] = i;
    }
    for (size_t i = 0; i < ordered; i++)
        count_calls(module, module->call_order[i], -1, callers, &ordered);
    if (ordered != count)
        refuse_module(module, "spirv.recursion", "recursive, which Vulkan does not allow");
}

gb_spirv_module *gb_spirv_read(gb_arena *arena, const void *code, size_t size) {
    gb_spirv_module *module = GB_NEW(arena, gb_spirv_module);
    module->arena = arena;
    gb_spirv_read_header(module, code, size);
    module->ids = GB_NEW_ARRAY(arena, gb_spirv_definition *, module->bound);

    module_walk walk = {.reader.module = module};
    const uint32_t *end = module->words + module->word_count;
    for (const uint32_t *at = module->words + GB_SPIRV_HEADER_WORDS; at != end;
         at += gb_spirv_length(at)) {
        walk.reader.instruction = at;
        if (gb_spirv_length(at) == 0)
            gb_spirv_refuse(&walk.reader, "spirv.length", "has a length of 0");
        if (gb_spirv_length(at) > (size_t)(end - at))
            gb_spirv_refuse(&walk.reader, "spirv.cut-short",
                            "runs past the end (a shader's size is in bytes, not words)");
        read_instruction(&walk);
    }
    if (walk.position != BETWEEN_FUNCTIONS)
        refuse_module(module, "spirv.cut-short",
                      "cut short: it does not end with a whole function (a shader's size is in "
                      "bytes, not words)");
    if (walk.memory_models != 1)
        refuse_module(module, "spirv.order", "malformed: it must have one OpMemoryModel");

    gb_spirv_keep_promises(&walk.reader);
    gb_spirv_read_preamble(&walk.reader);
    if (module->entries.count == 0)
        refuse_module(module, "spirv.no-entry", "not a shader: it has no entry point");
    order_calls(module);
    return module;
}
