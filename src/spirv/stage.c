#include "spirv/stage.h"

#include "base/text.h"
#include "spirv/entry.h"
#include "spirv/varyings.h"

typedef struct preparation {
    gb_spirv_module *module;
    const gb_spirv_entry *entry;
    gb_spirv_reach reach;
    gb_spirv_stage stage;
} preparation;

static GB_PRINTF(3, 4) _Noreturn void refuse(const preparation *job, const char *id,
                                             const char *format, ...) {
    gb_text fault = {job->module->arena};
    va_list arguments;
    va_start(arguments, format);
    gb_text_format_list(&fault, format, arguments);
    va_end(arguments);
    gb_throw(job->module->arena, GREBE_ERROR_INVALID_SHADER, id, "the %s shader '%s' %s",
             grebe_stage_name(job->entry->stage), job->entry->name, gb_text_string(&fault));
}

/* Whether the code takes the second address out of its push block. */
static bool reads_second_root(const preparation *job, const gb_spirv_roots *roots) {
    const gb_spirv_module *module = job->module;
    for (size_t i = 0; i < module->functions.count; i++) {
        const gb_spirv_function *function = &module->functions.items[i];
        for (const uint32_t *at = function->begin; job->reach.functions[i] && at != function->end;
             at += gb_spirv_length(at)) {
            if (gb_spirv_opcode(at) != SpvOpAccessChain &&
                gb_spirv_opcode(at) != SpvOpInBoundsAccessChain)
                continue;
            const gb_spirv_definition *type = module->ids[at[1]];
            uint64_t member;
            if (type->opcode == SpvOpTypePointer && type->words[2] == SpvStorageClassPushConstant &&
                type->words[3] == roots->second->id &&
                gb_spirv_constant_bits(module->ids[at[gb_spirv_length(at) - 1]], &member) &&
                member == roots->second_member)
                return true;
        }
    }
    return false;
}

static void prepare_push_block(preparation *job, const gb_spirv_definition *variable) {
    gb_spirv_module *module = job->module;
    gb_spirv_roots roots = gb_spirv_find_roots(module, variable);
    if (!roots.first && !roots.second)
        refuse(job, "shader.push-block",
               "has a push block '%s' that is not one root pointer; put its contents in a struct, "
               "and make a pointer to that the block's only member",
               gb_spirv_variable_name(module, variable));
    if (job->entry->stage == GREBE_STAGE_FRAGMENT) {
        if (!roots.second)
            job->stage.words = gb_spirv_move_root(module, variable, &job->stage.word_count);
        return;
    }
    /* A vertex stage may share the declaration of both roots with its fragment stage. */
    if (roots.second && (!roots.first || job->entry->stage == GREBE_STAGE_COMPUTE ||
                         reads_second_root(job, &roots)))
        refuse(job, "shader.push-block",
               "has a pointer at byte %d of its push block '%s', where a fragment stage's root "
               "goes; it gets one root pointer, at byte %d, so put any other behind that",
               GB_ABI_FRAGMENT_ROOT_OFFSET, gb_spirv_variable_name(module, variable),
               GB_ABI_ROOT_OFFSET);
}

/* Yields the heap's binding for a type. Returns null if it has one, else what to do about it. */
static const char *find_heap_binding(const gb_spirv_definition *type, uint32_t *binding) {
    switch (type->opcode) {
    case SpvOpTypeSampler:
        *binding = GB_ABI_SAMPLER_BINDING;
        return NULL;
    case SpvOpTypeImage:
        if (type->words[3] == SpvDimBuffer || type->words[3] == SpvDimSubpassData)
            return "a texel buffer or input attachment; use a pointer or a texture of the heap";
        *binding = type->words[7] == 2 ? GB_ABI_STORAGE_TEXTURE_BINDING : GB_ABI_TEXTURE_BINDING;
        return NULL;
    case SpvOpTypeSampledImage:
        return "a combined image and sampler; take a texture and a sampler from the heap by index";
    case SpvOpTypeStruct:
        return "a buffer; pass its address in the root struct instead";
    default:
        return "a kind of resource that the heap does not hold";
    }
}

static void check_binding(const preparation *job, const gb_spirv_definition *variable) {
    const gb_spirv_module *module = job->module;
    const gb_spirv_notes *notes = &variable->notes;
    const gb_spirv_definition *type = gb_spirv_variable_type(module, variable);
    if (!type || !gb_spirv_has(notes, GB_NOTE_SET) || !gb_spirv_has(notes, GB_NOTE_BINDING))
        refuse(job, "shader.binding",
               "uses '%s', which has no set and binding; declare the heap as Grebe's include file "
               "for the language does",
               gb_spirv_variable_name(module, variable));
    uint32_t set = gb_spirv_note_value(notes, GB_NOTE_SET);
    uint32_t binding = gb_spirv_note_value(notes, GB_NOTE_BINDING);
    uint32_t wanted = 0;
    const char *advice = find_heap_binding(gb_spirv_innermost(module, type), &wanted);
    if (advice)
        refuse(job, "shader.binding", "uses '%s' (set %u, binding %u), which is %s",
               gb_spirv_variable_name(module, variable), set, binding, advice);
    if (set != 0 || binding != wanted)
        refuse(job, "shader.binding",
               "uses '%s' at set %u, binding %u, but the heap has that kind at set 0, binding %u",
               gb_spirv_variable_name(module, variable), set, binding, wanted);
}

static void prepare_variables(preparation *job) {
    const gb_spirv_module *module = job->module;
    const gb_spirv_definition *push_block = NULL;
    for (size_t i = 0; i < module->globals.count; i++) {
        if (!job->reach.globals[i])
            continue;
        const gb_spirv_definition *variable = module->globals.items[i];
        const gb_spirv_definition *type = gb_spirv_variable_type(module, variable);
        SpvStorageClass storage = gb_spirv_storage_class(variable);
        if (storage == SpvStorageClassPushConstant) {
            if (push_block)
                refuse(job, "shader.push-block", "uses two push blocks, '%s' and '%s'; keep one",
                       gb_spirv_variable_name(module, push_block),
                       gb_spirv_variable_name(module, variable));
            push_block = variable;
        } else if (storage == SpvStorageClassWorkgroup && type) {
            /* Workgroup variables that are blocks lie over one another. */
            uint64_t before =
                gb_spirv_has(&type->notes, GB_NOTE_BLOCK) ? 0 : job->stage.workgroup_memory;
            job->stage.workgroup_memory =
                GB_MAX(job->stage.workgroup_memory, before + type->packed_size);
        } else if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
                   storage == SpvStorageClassStorageBuffer) {
            check_binding(job, variable);
            job->stage.uses_heap = true;
        }
    }
    if (push_block)
        prepare_push_block(job, push_block);
}

static void prepare_compute(preparation *job) {
    const uint32_t *size = job->stage.workgroup_size;
    if (!gb_spirv_workgroup_size(job->module, job->entry, job->stage.workgroup_size))
        refuse(job, "shader.workgroup-size",
               "does not state its workgroup size as constants or specialization constants");
    if (size[0] == 0 || size[1] == 0 || size[2] == 0)
        refuse(job, "shader.workgroup-size", "has an empty workgroup of %u x %u x %u", size[0],
               size[1], size[2]);
}

static void prepare_vertex(preparation *job) {
    const gb_spirv_varyings *inputs =
        gb_spirv_find_varyings(job->module, job->entry, SpvStorageClassInput);
    for (uint32_t location = 0; location < inputs->location_count; location++) {
        const gb_spirv_slot *slot = gb_spirv_first_slot(inputs, location);
        if (slot)
            refuse(job, "shader.vertex-attribute",
                   "has the attribute '%s' at location %u, but there are no vertex buffers; read "
                   "it through a pointer in the root, by the vertex index",
                   gb_spirv_slot_name(inputs, slot), location);
    }
    job->stage.varyings = gb_spirv_find_varyings(job->module, job->entry, SpvStorageClassOutput);
}

static void prepare_fragment(preparation *job) {
    const gb_spirv_varyings *outputs =
        gb_spirv_find_varyings(job->module, job->entry, SpvStorageClassOutput);
    for (uint32_t location = 0; location < outputs->location_count; location++) {
        const gb_spirv_slot *slot = gb_spirv_first_slot(outputs, location);
        if (!slot)
            continue;
        if (location >= GB_MAX_COLOR_OUTPUTS)
            refuse(job, "shader.color-output",
                   "has the output '%s' at location %u, but a pass has at most %d colour targets",
                   gb_spirv_slot_name(outputs, slot), location, GB_MAX_COLOR_OUTPUTS);
        job->stage.color_outputs[location] = (gb_number_class)slot->number_class;
    }
    job->stage.varyings = gb_spirv_find_varyings(job->module, job->entry, SpvStorageClassInput);
}

static void find_subgroup_operations(preparation *job) {
    for (size_t i = 0; i < job->module->functions.count; i++) {
        const gb_spirv_function *function = &job->module->functions.items[i];
        for (const uint32_t *at = function->begin; job->reach.functions[i] && at != function->end;
             at += gb_spirv_length(at)) {
            SpvOp opcode = gb_spirv_opcode(at);
            if (opcode < SpvOpGroupNonUniformElect || opcode > SpvOpGroupNonUniformQuadSwap)
                continue;
            job->stage.uses_subgroups = true;
            job->stage.uses_quads |= opcode >= SpvOpGroupNonUniformQuadBroadcast;
        }
    }
}

gb_spirv_stage gb_spirv_prepare_stage(gb_arena *arena, const void *code, size_t size,
                                      const char *entry, grebe_stage stage) {
    gb_spirv_module *module = gb_spirv_read(arena, code, size);
    preparation job = {module, gb_spirv_find_entry(module, entry, stage)};
    job.reach = gb_spirv_find_reach(module, job.entry);
    job.stage = (gb_spirv_stage){
        .words = module->words,
        .word_count = module->word_count,
        .entry = job.entry->name,
        .capabilities = module->capabilities.items,
        .capability_count = module->capabilities.count,
    };
    prepare_variables(&job);
    find_subgroup_operations(&job);
    if (stage == GREBE_STAGE_COMPUTE)
        prepare_compute(&job);
    else if (stage == GREBE_STAGE_VERTEX)
        prepare_vertex(&job);
    else
        prepare_fragment(&job);
    if (job.stage.varyings)
        job.stage.varying_locations = job.stage.varyings->location_count;
    return job.stage;
}
