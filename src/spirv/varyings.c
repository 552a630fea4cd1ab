#include "spirv/varyings.h"

#include "base/text.h"

typedef struct placement {
    gb_spirv_varyings *varyings;
    const gb_spirv_definition *variable;
    bool has_location;
    uint32_t location; /* the next that is free */
    uint32_t steps;
} placement;

/* More types than the walk of any variable that fits the locations can visit. */
enum {
    MAX_STEPS = GB_MAX_LOCATIONS * 4 * GB_SPIRV_MAX_NESTING
};

static _Noreturn void refuse(const placement *job, const char *fault) {
    const gb_spirv_module *module = job->varyings->module;
    bool is_input = gb_spirv_storage_class(job->variable) == SpvStorageClassInput;
    gb_throw(module->arena, GREBE_ERROR_INVALID_SHADER, "shader.varying", "the shader's %s '%s' %s",
             is_input ? "input" : "output", gb_spirv_variable_name(module, job->variable), fault);
}

static void place_numbers(placement *job, const gb_spirv_definition *scalar, uint32_t count,
                          uint32_t component) {
    gb_spirv_slot slot = {.variable = job->variable->id};
    if (scalar->opcode == SpvOpTypeFloat)
        slot.number_class = GB_NUMBER_FLOAT;
    else if (scalar->opcode == SpvOpTypeInt)
        slot.number_class = scalar->words[3] ? GB_NUMBER_SINT : GB_NUMBER_UINT;
    else if (gb_spirv_is_device_pointer(scalar))
        slot.number_class = GB_NUMBER_UINT;
    else
        refuse(job, "has a type that cannot pass between stages");
    slot.width = (uint8_t)(scalar->packed_size * 8);

    uint32_t needed = slot.width == 64 ? count * 2 : count;
    if (!job->has_location)
        refuse(job, "has no location");
    if (component > 3 || (component != 0 && component + needed > 4))
        refuse(job, "runs past the last component of its location");
    uint32_t locations = (component + needed + 3) / 4;
    if (job->location > GB_MAX_LOCATIONS - locations)
        refuse(job, "lies past the last location that any device has");
    for (uint32_t i = component; i < component + needed; i++)
        job->varyings->slots[job->location + i / 4][i % 4] = slot;
    job->location += locations;
    job->varyings->location_count = GB_MAX(job->varyings->location_count, job->location);
}

static void place_type(placement *job, const gb_spirv_definition *type, uint32_t component);

static void place_declared(placement *job, const gb_spirv_notes *notes,
                           const gb_spirv_definition *type) {
    if (gb_spirv_has(notes, GB_NOTE_BUILT_IN))
        return;
    if (gb_spirv_has(notes, GB_NOTE_LOCATION)) {
        job->has_location = true;
        job->location = gb_spirv_note_value(notes, GB_NOTE_LOCATION);
    }
    if (!type)
        refuse(job, "has no type");
    /* A per-vertex input is an array of what each vertex wrote. */
    if (gb_spirv_has(notes, GB_NOTE_PER_VERTEX) && gb_spirv_is_array(type))
        type = gb_spirv_element(job->varyings->module, type);
    place_type(job, type, gb_spirv_note_value(notes, GB_NOTE_COMPONENT));
}

static void place_type(placement *job, const gb_spirv_definition *type, uint32_t component) {
    const gb_spirv_module *module = job->varyings->module;
    if (++job->steps > MAX_STEPS)
        refuse(job, "is too large");
    if (type->opcode == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < gb_spirv_member_count(type); i++) {
            job->steps++;
            place_declared(job, &type->members[i], gb_spirv_member_type(module, type, i));
        }
    } else if (type->opcode == SpvOpTypeMatrix || type->opcode == SpvOpTypeArray) {
        uint64_t count = type->opcode == SpvOpTypeMatrix ? type->words[3] : 1;
        if (type->opcode == SpvOpTypeArray)
            gb_spirv_constant_bits(gb_spirv_operand(module, type, 3), &count);
        for (uint64_t i = 0; i < count; i++)
            place_type(job, gb_spirv_element(module, type), component);
    } else if (type->opcode == SpvOpTypeVector) {
        place_numbers(job, gb_spirv_element(module, type), type->words[3], component);
    } else {
        place_numbers(job, type, 1, component);
    }
}

const gb_spirv_varyings *gb_spirv_find_varyings(const gb_spirv_module *module,
                                                const gb_spirv_entry *entry,
                                                SpvStorageClass storage) {
    placement job = {GB_NEW(module->arena, gb_spirv_varyings)};
    job.varyings->module = module;
    for (const uint32_t *id = entry->interface; id != entry->interface_end; id++) {
        job.variable = module->ids[*id];
        job.has_location = false;
        if (gb_spirv_storage_class(job.variable) == storage)
            place_declared(&job, &job.variable->notes,
                           gb_spirv_variable_type(module, job.variable));
    }
    return job.varyings;
}

const gb_spirv_slot *gb_spirv_first_slot(const gb_spirv_varyings *varyings, uint32_t location) {
    for (int component = 0; component < 4; component++) {
        if (varyings->slots[location][component].variable)
            return &varyings->slots[location][component];
    }
    return NULL;
}

const char *gb_spirv_slot_name(const gb_spirv_varyings *varyings, const gb_spirv_slot *slot) {
    return gb_spirv_variable_name(varyings->module, varyings->module->ids[slot->variable]);
}

static const char *slot_type(gb_arena *arena, const gb_spirv_slot *slot) {
    static const char letters[] = {
        [GB_NUMBER_FLOAT] = 'f',
        [GB_NUMBER_SINT] = 'i',
        [GB_NUMBER_UINT] = 'u',
    };
    return gb_format(arena, "%c%u", letters[slot->number_class], slot->width);
}

static void link_slot(gb_arena *arena, const gb_spirv_varyings *outputs,
                      const gb_spirv_varyings *inputs, uint32_t location, uint32_t component) {
    const gb_spirv_slot *written = &outputs->slots[location][component];
    const gb_spirv_slot *read = &inputs->slots[location][component];
    if (!read->variable)
        return;
    if (!written->variable) {
        const gb_spirv_slot *neighbour = gb_spirv_first_slot(outputs, location);
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "shader.varying-missing",
                 "the fragment input '%s' reads location %u, component %u, which the vertex stage "
                 "does not write; %s",
                 gb_spirv_slot_name(inputs, read), location, component,
                 neighbour ? gb_format(arena, "give it the type of the vertex output '%s'",
                                       gb_spirv_slot_name(outputs, neighbour))
                           : "add a vertex output at that location, or remove the input");
    }
    if (written->number_class != read->number_class || written->width != read->width)
        gb_throw(arena, GREBE_ERROR_INVALID_SHADER, "shader.varying-type",
                 "the fragment input '%s' reads location %u as %s, but the vertex output '%s' "
                 "writes it as %s; give both the same type",
                 gb_spirv_slot_name(inputs, read), location, slot_type(arena, read),
                 gb_spirv_slot_name(outputs, written), slot_type(arena, written));
}

void gb_spirv_link_stages(gb_arena *arena, const gb_spirv_stage *vertex,
                          const gb_spirv_stage *fragment) {
    for (uint32_t location = 0; location < fragment->varyings->location_count; location++) {
        for (uint32_t component = 0; component < 4; component++)
            link_slot(arena, vertex->varyings, fragment->varyings, location, component);
    }
}
