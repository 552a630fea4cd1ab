/* Passes over an entry point's instructions until no value has gained a fact. The order of the
 * instructions does not count, and a function's calls are not told apart. */
#include "spirv/entry.h"
#include "spirv/parts.h"

enum {
    LEAST_EFFORT = 1 << 20,
    EFFORT_PER_WORD = 64,
};

static const gb_spirv_definition *definition(const gb_tracer *tracer, uint32_t id) {
    return tracer->module->ids[id];
}

/* Returns what a value points to, if it is a device pointer. */
static const gb_spirv_definition *pointee_type(const gb_tracer *tracer, uint32_t id) {
    const gb_spirv_definition *type = definition(tracer, id)->type;
    return type && gb_spirv_is_device_pointer(type) ? gb_spirv_operand(tracer->module, type, 3)
                                                    : NULL;
}

static size_t fact_count(const gb_tracer *tracer, uint32_t id) {
    return tracer->facts[id].all.count;
}

static gb_fact fact_at(const gb_tracer *tracer, uint32_t id, size_t number) {
    return tracer->facts[id].all.items[number];
}

/* Returns the part that a pointer points to by one of its facts, or null. */
static gb_part *target_at(gb_tracer *tracer, uint32_t pointer, size_t number) {
    gb_fact fact = fact_at(tracer, pointer, number);
    const gb_spirv_definition *type = pointee_type(tracer, pointer);
    if (!fact.is_address)
        return type ? gb_part_follow(tracer, fact.part, type) : NULL;
    bool was_cast = type && type != fact.part->type && fact.part->type->opcode != SpvOpTypeMatrix;
    return was_cast ? NULL : fact.part;
}

static void flow(gb_tracer *tracer, uint32_t to, uint32_t from) {
    for (size_t i = 0; i < fact_count(tracer, from); i++)
        gb_facts_add(tracer, &tracer->facts[to], fact_at(tracer, from, i));
}

static uint32_t index_of(const gb_tracer *tracer, uint32_t id) {
    const gb_spirv_definition *index = definition(tracer, id);
    return index->opcode == SpvOpConstant ? index->words[3] : GB_ANY_ELEMENT;
}

static gb_part *owned_part(gb_tracer *tracer, uint32_t id, const gb_spirv_definition *type,
                           bool is_memory) {
    if (!tracer->owned[id] && type)
        tracer->owned[id] = gb_part_create(tracer, type, is_memory);
    return tracer->owned[id];
}

/* An integer variable that is assigned twice may serve as an index only some of the time. */
static void declare(gb_tracer *tracer, const gb_spirv_definition *variable) {
    SpvStorageClass storage = gb_spirv_storage_class(variable);
    bool is_push = storage == SpvStorageClassPushConstant;
    if (tracer->stores[variable->id] > 1 ||
        (!is_push && storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate))
        return;
    gb_part *part =
        owned_part(tracer, variable->id, gb_spirv_variable_type(tracer->module, variable), is_push);
    gb_facts_add(tracer, &tracer->facts[variable->id], (gb_fact){part, true});
}

/* Returns the part that stands for a pointer's neighbours, `stride` bytes apart, or null. */
static gb_part *step_over(gb_part *part, uint64_t stride) {
    if (part && part == part->pointee && !part->stride)
        part->stride = stride;
    return part && stride && part->stride == stride ? part : NULL;
}

static void trace_chain(gb_tracer *tracer, const uint32_t *at, bool steps) {
    const gb_spirv_definition *base = definition(tracer, at[3]);
    uint32_t length = gb_spirv_length(at);
    if (base->opcode == SpvOpVariable && length > 4 &&
        gb_spirv_storage_class(base) == SpvStorageClassUniformConstant) {
        for (size_t i = 0; i < fact_count(tracer, at[4]); i++)
            if (!fact_at(tracer, at[4], i).is_address)
                gb_part_index_heap(tracer, fact_at(tracer, at[4], i).part, base);
        return;
    }
    for (size_t i = 0; i < fact_count(tracer, at[3]); i++) {
        gb_part *part = target_at(tracer, at[3], i);
        if (steps && index_of(tracer, at[4]) != 0)
            part = step_over(part, gb_spirv_note_value(&base->type->notes, GB_NOTE_ARRAY_STRIDE));
        for (uint32_t word = steps ? 5 : 4; word < length; word++)
            part = gb_part_child(tracer, part, index_of(tracer, at[word]));
        gb_facts_add(tracer, &tracer->facts[at[2]], (gb_fact){part, true});
    }
}

/* GLSL indexes a buffer_reference as an integer: uint64_t(pointer) + index * stride. */
static void trace_sum(gb_tracer *tracer, const uint32_t *at) {
    const gb_spirv_definition *base = definition(tracer, at[3]);
    const gb_spirv_definition *product = definition(tracer, at[4]);
    uint64_t stride = 0;
    if (base->opcode != SpvOpConvertPtrToU || product->opcode != SpvOpIMul ||
        !gb_spirv_constant_bits(definition(tracer, product->words[4]), &stride))
        return;
    for (size_t i = 0; i < fact_count(tracer, base->words[3]); i++)
        gb_facts_add(tracer, &tracer->facts[at[2]],
                     (gb_fact){step_over(target_at(tracer, base->words[3], i), stride), true});
}

/* `mask` is where the instruction's memory operands would start. */
static uint32_t claimed_alignment(const uint32_t *at, uint32_t mask) {
    return gb_spirv_length(at) > mask + 1 && (at[mask] & SpvMemoryAccessAlignedMask) ? at[mask + 1]
                                                                                     : 0;
}

static void trace_load(gb_tracer *tracer, uint32_t pointer, uint32_t alignment, gb_facts *loaded) {
    for (size_t i = 0; i < fact_count(tracer, pointer); i++) {
        gb_part *part = target_at(tracer, pointer, i);
        if (part && part->pointee)
            gb_part_access(part, alignment, false);
        gb_part_load(tracer, part, loaded);
    }
}

static void store_all(gb_tracer *tracer, gb_part *part, const gb_facts *values) {
    for (size_t i = 0; i < values->all.count; i++)
        gb_part_store(tracer, part, values->all.items[i]);
}

static void trace_store(gb_tracer *tracer, uint32_t pointer, uint32_t alignment,
                        const gb_facts *values) {
    for (size_t i = 0; i < fact_count(tracer, pointer); i++) {
        gb_part *part = target_at(tracer, pointer, i);
        if (part && part->pointee)
            gb_part_access(part, alignment, true);
        else
            store_all(tracer, part, values);
    }
}

static void trace_extract(gb_tracer *tracer, const uint32_t *at) {
    for (size_t i = 0; i < fact_count(tracer, at[3]); i++) {
        gb_fact whole = fact_at(tracer, at[3], i);
        gb_part *part = whole.is_address ? NULL : whole.part;
        for (uint32_t word = 4; word < gb_spirv_length(at); word++)
            part = gb_part_child(tracer, part, at[word]);
        gb_part_load(tracer, part, &tracer->facts[at[2]]);
    }
}

static void trace_construct(gb_tracer *tracer, const uint32_t *at) {
    const gb_spirv_definition *type = definition(tracer, at[1]);
    if (type->opcode != SpvOpTypeStruct && type->opcode != SpvOpTypeArray)
        return;
    for (uint32_t word = 3; word < gb_spirv_length(at); word++) {
        if (!fact_count(tracer, at[word]))
            continue;
        gb_part *whole = owned_part(tracer, at[2], type, false);
        store_all(tracer, gb_part_child(tracer, whole, word - 3), &tracer->facts[at[word]]);
        gb_part_load(tracer, whole, &tracer->facts[at[2]]);
    }
}

static void trace_call(gb_tracer *tracer, const uint32_t *at) {
    const gb_spirv_function *callee =
        &tracer->module->functions.items[definition(tracer, at[3])->function - 1];
    const uint32_t *next = callee->begin;
    for (uint32_t word = 4; word < gb_spirv_length(at) && next != callee->end;
         next += gb_spirv_length(next), tracer->effort--)
        if (gb_spirv_opcode(next) == SpvOpFunctionParameter)
            flow(tracer, next[2], at[word++]);
    flow(tracer, at[2], at[3]);
}

/* A cast between vectors may regroup their components. */
static void trace_cast(gb_tracer *tracer, const uint32_t *at) {
    const gb_spirv_definition *from = definition(tracer, at[3])->type;
    if (definition(tracer, at[1])->opcode != SpvOpTypeVector || from->opcode != SpvOpTypeVector)
        flow(tracer, at[2], at[3]);
}

static void trace_memory(gb_tracer *tracer, const uint32_t *at) {
    static const gb_facts nothing;
    SpvOp opcode = gb_spirv_opcode(at);
    if (opcode == SpvOpLoad) {
        trace_load(tracer, at[3], claimed_alignment(at, 4), &tracer->facts[at[2]]);
    } else if (opcode == SpvOpStore) {
        trace_store(tracer, at[1], claimed_alignment(at, 3), &tracer->facts[at[2]]);
    } else if (opcode == SpvOpAtomicStore) {
        trace_store(tracer, at[1], 0, &nothing);
    } else if (opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicXor) {
        trace_store(tracer, at[3], 0, &nothing);
    } else if (opcode == SpvOpAtomicLoad) {
        trace_load(tracer, at[3], 0, &tracer->facts[at[2]]);
    } else if (opcode == SpvOpCopyMemory) {
        gb_facts copied = {0};
        bool had_changed = tracer->has_changed;
        trace_load(tracer, at[2], 0, &copied);
        tracer->has_changed = had_changed;
        trace_store(tracer, at[1], 0, &copied);
    }
}

static void trace_instruction(gb_tracer *tracer, uint32_t function, const uint32_t *at) {
    switch (gb_spirv_opcode(at)) {
    case SpvOpVariable:
        declare(tracer, definition(tracer, at[2]));
        break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        trace_chain(tracer, at, false);
        break;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        trace_chain(tracer, at, true);
        break;
    case SpvOpIAdd:
        trace_sum(tracer, at);
        break;
    case SpvOpCompositeExtract:
        trace_extract(tracer, at);
        break;
    case SpvOpCompositeConstruct:
        trace_construct(tracer, at);
        break;
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        flow(tracer, at[2], at[3]);
        break;
    case SpvOpBitcast:
    case SpvOpUConvert:
        trace_cast(tracer, at);
        break;
    case SpvOpSelect:
        flow(tracer, at[2], at[4]);
        flow(tracer, at[2], at[5]);
        break;
    case SpvOpPhi:
        for (uint32_t word = 3; word < gb_spirv_length(at); word += 2)
            flow(tracer, at[2], at[word]);
        break;
    case SpvOpFunctionCall:
        trace_call(tracer, at);
        break;
    case SpvOpReturnValue:
        flow(tracer, function, at[1]);
        break;
    default:
        trace_memory(tracer, at);
    }
}

static void count_store(gb_tracer *tracer, uint32_t function, const uint32_t *at) {
    (void)function;
    if (gb_spirv_opcode(at) != SpvOpStore)
        return;
    const gb_spirv_definition *value = definition(tracer, at[2]);
    if (value->function && value->type->opcode == SpvOpTypeInt && tracer->stores[at[1]] < 2)
        tracer->stores[at[1]]++;
}

static void visit_code(gb_tracer *tracer, const gb_spirv_reach *reach,
                       void (*visit)(gb_tracer *tracer, uint32_t function, const uint32_t *at)) {
    const gb_spirv_module *module = tracer->module;
    for (size_t i = 0; i < module->functions.count; i++) {
        const gb_spirv_function *function = &module->functions.items[module->call_order[i]];
        if (!reach->functions[module->call_order[i]])
            continue;
        for (const uint32_t *at = function->begin; at != function->end && tracer->effort >= 0;
             at += gb_spirv_length(at), tracer->effort--)
            visit(tracer, function->begin[2], at);
    }
}

/* Finds the tests of sizes that conventions.h describes. */
static void find_bindings(gb_tracer *tracer, const gb_spirv_entry *entry) {
    const gb_spirv_module *module = tracer->module;
    if (module->words[GB_SPIRV_GENERATOR_WORD] != GB_SPIRV_GENERATOR)
        return;
    const gb_spirv_function *function = &module->functions.items[entry->function->function - 1];
    for (const uint32_t *at = function->begin; at != function->end; at += gb_spirv_length(at)) {
        if (gb_spirv_opcode(at) != SpvOpSelect)
            continue;
        const gb_spirv_definition *test = definition(tracer, at[3]);
        uint64_t least = 0;
        if (test->opcode == SpvOpUGreaterThanEqual && fact_count(tracer, at[4]) &&
            fact_count(tracer, test->words[3]) &&
            gb_spirv_constant_bits(definition(tracer, test->words[4]), &least))
            gb_part_bind(fact_at(tracer, at[4], 0).part, fact_at(tracer, test->words[3], 0).part,
                         (uint32_t)least);
    }
}

static void collect_roots(const gb_part *part, uint64_t shift, gb_spirv_trace *trace) {
    uint64_t place = (part->position + shift) / sizeof(uint64_t);
    if (part->target && place < GB_ROOT_COUNT)
        trace->roots[place] = part;
    for (const gb_part *child = part->children; child; child = child->sibling)
        collect_roots(child, shift, trace);
}

gb_spirv_trace gb_spirv_trace_entry(const gb_spirv_module *module, const gb_spirv_entry *entry) {
    gb_arena *arena = module->arena;
    gb_spirv_reach reach = gb_spirv_find_reach(module, entry);
    gb_tracer tracer = {module, GB_NEW_ARRAY(arena, gb_facts, module->bound),
                        GB_NEW_ARRAY(arena, gb_part *, module->bound),
                        GB_NEW_ARRAY(arena, uint8_t, module->bound),
                        LEAST_EFFORT + EFFORT_PER_WORD * (int64_t)module->word_count};
    visit_code(&tracer, &reach, count_store);
    for (size_t i = 0; i < module->globals.count; i++)
        if (reach.globals[i])
            declare(&tracer, module->globals.items[i]);
    while (tracer.has_changed && tracer.effort >= 0) {
        tracer.has_changed = false;
        visit_code(&tracer, &reach, trace_instruction);
    }
    find_bindings(&tracer, entry);

    gb_spirv_trace trace = {0};
    for (size_t i = 0; i < module->globals.count; i++) {
        const gb_spirv_definition *variable = module->globals.items[i];
        const gb_part *block = reach.globals[i] ? tracer.owned[variable->id] : NULL;
        if (!block || !block->pointee)
            continue;
        bool is_moved =
            entry->stage == GREBE_STAGE_FRAGMENT && !gb_spirv_find_roots(module, variable).second;
        collect_roots(block, is_moved ? GB_ABI_FRAGMENT_ROOT_OFFSET : 0, &trace);
    }
    return trace;
}
