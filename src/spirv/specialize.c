#include "spirv/specialize.h"

#include <float.h>
#include <grebe/vectors.h>
#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "spirv/entry.h"
#include "spirv/evaluate.h"

typedef struct namesakes {
    const gb_spirv_definition *first, *other;
} namesakes;

typedef struct specialization {
    gb_spirv_module *module;
    gb_arena *arena;
    GB_ARRAY(const gb_spirv_definition *) settable;
    gb_map by_id, by_name; /* to namesakes */
    gb_map given;          /* from an id to its gb_spirv_constant */
    size_t size_count;
} specialization;

static const struct {
    const char *name;
    double least, most;
} ranges[] = {
    {"u32", 0, UINT32_MAX},     {"i32", INT32_MIN, INT32_MAX}, {"bool", 0, 1},
    {"f32", -FLT_MAX, FLT_MAX}, {"f16", -65504, 65504},
};

static uint32_t spec_id(const gb_spirv_definition *constant) {
    return gb_spirv_note_value(&constant->notes, GB_NOTE_SPEC_ID);
}

static const char *describe(gb_arena *arena, const gb_spirv_definition *constant) {
    if (constant->notes.name)
        return gb_format(arena, "constant '%s' (id %u)", constant->notes.name, spec_id(constant));
    return gb_format(arena, "specialization constant %u", spec_id(constant));
}

static const char *type_name(gb_arena *arena, const gb_spirv_definition *type) {
    if (type->opcode == SpvOpTypeFloat)
        return gb_format(arena, "f%u", type->words[2]);
    if (type->opcode == SpvOpTypeInt)
        return gb_format(arena, "%c%u", type->words[3] ? 'i' : 'u', type->words[2]);
    return "bool";
}

static uint32_t encode(gb_arena *arena, const gb_spirv_definition *constant,
                       const gb_spirv_constant *given) {
    const char *declared = type_name(arena, constant->type);
    size_t row = 0;
    while (row < GB_COUNT(ranges) && strcmp(ranges[row].name, declared) != 0)
        row++;
    if (row == GB_COUNT(ranges) || (!given->name && strcmp(declared, given->type_name) != 0))
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.type",
                 "the %s is %s in the shader, but was given as %s", describe(arena, constant),
                 declared, given->name ? "at most 32 bits" : given->type_name);
    double value = given->value;
    bool is_float = constant->type->opcode == SpvOpTypeFloat;
    if (!(value >= ranges[row].least) || !(value <= ranges[row].most) ||
        (!is_float && (double)(int64_t)value != value))
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.value",
                 "the %s is %s, which cannot hold %.10g", describe(arena, constant), declared,
                 value);
    if (!is_float)
        return (uint32_t)(int64_t)value;
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return constant->type->words[2] == 16 ? grebe_half_from_float(single).bits : bits;
}

static void set_default(gb_spirv_module *module, const gb_spirv_definition *constant,
                        uint32_t bits) {
    uint32_t *words = module->words + (constant->words - module->words);
    if (constant->opcode == SpvOpSpecConstant) {
        words[3] = bits;
        return;
    }
    SpvOp opcode = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    words[0] = (words[0] & ~SpvOpCodeMask) | opcode;
    module->ids[constant->id]->opcode = (uint16_t)opcode;
}

static bool is_settable(const gb_spirv_definition *definition) {
    return gb_spirv_has(&definition->notes, GB_NOTE_SPEC_ID) &&
           (definition->opcode == SpvOpSpecConstant ||
            definition->opcode == SpvOpSpecConstantTrue ||
            definition->opcode == SpvOpSpecConstantFalse);
}

static _Noreturn void refuse_unknown(const specialization *job, const gb_spirv_constant *given) {
    gb_text known = {job->arena};
    for (size_t i = 0; i < job->settable.count; i++)
        gb_text_format(&known, "%s the %s", i ? "," : "",
                       describe(job->arena, job->settable.items[i]));
    gb_throw(job->arena, GREBE_ERROR_NOT_FOUND, "constant.not-found",
             "the shader has no specialization constant %s; it has%s",
             given->name ? gb_format(job->arena, "or override '%s'", given->name)
                         : gb_format(job->arena, "%u", given->id),
             job->settable.count ? gb_text_string(&known) : " none");
}

static void add_settable(specialization *job, const gb_spirv_definition *constant) {
    GB_PUSH(job->arena, &job->settable, constant);
    namesakes *own = gb_copy(job->arena, &(namesakes){constant}, sizeof(namesakes));
    *gb_map_slot(job->arena, &job->by_id, &(uint32_t){spec_id(constant)}, sizeof(uint32_t)) = own;
    const char *name = constant->notes.name;
    if (!name)
        return;
    void **slot = gb_map_slot(job->arena, &job->by_name, name, strlen(name));
    namesakes *earlier = *slot;
    if (!earlier)
        *slot = own;
    else if (spec_id(earlier->first) != spec_id(constant))
        earlier->other = constant;
}

static const gb_spirv_definition *find(const specialization *job, const gb_spirv_constant *given) {
    const namesakes *found = given->name
                                 ? gb_map_get(&job->by_name, given->name, strlen(given->name))
                                 : gb_map_get(&job->by_id, &given->id, sizeof given->id);
    if (!found)
        refuse_unknown(job, given);
    if (given->name && found->other)
        gb_throw(job->arena, GREBE_ERROR_AMBIGUOUS, "constant.ambiguous",
                 "the shader has several constants named '%s', with the ids %u and %u; give the id "
                 "instead",
                 given->name, spec_id(found->first), spec_id(found->other));
    return found->first;
}

static void set_constants(specialization *job, const gb_spirv_constant *constants, size_t count) {
    gb_spirv_module *module = job->module;
    for (size_t i = 0; i < count; i++) {
        const gb_spirv_definition *constant = find(job, &constants[i]);
        void **slot =
            gb_map_slot(job->arena, &job->given, &(uint32_t){spec_id(constant)}, sizeof(uint32_t));
        if (*slot)
            gb_throw(job->arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.repeated",
                     "the %s is given twice", describe(job->arena, constant));
        *slot = gb_copy(job->arena, &constants[i], sizeof constants[i]);
    }
    for (size_t i = 0; count > 0 && i < module->globals.count; i++) {
        const gb_spirv_definition *constant = module->globals.items[i];
        uint32_t hidden = gb_spirv_hidden_kind(module, constant);
        uint32_t id = spec_id(constant) & ~hidden;
        const gb_spirv_constant *given = gb_map_get(&job->given, &id, sizeof id);
        if (given && is_settable(constant) && hidden != GB_SPEC_SIZE)
            set_default(module, constant, hidden ? 1 : encode(job->arena, constant, given));
    }
}

/* Returns the constant if the instruction is the kind of note that conventions.h describes. */
static const gb_spirv_definition *noted(const gb_spirv_module *module, const uint32_t *at,
                                        SpvOp opcode, uint32_t kind) {
    if (gb_spirv_opcode(at) != opcode)
        return NULL;
    const gb_spirv_definition *constant = module->ids[at[3]];
    return is_settable(constant) && gb_spirv_hidden_kind(module, constant) == kind ? constant
                                                                                   : NULL;
}

static void require_values(const specialization *job, const gb_spirv_entry *entry,
                           const gb_spirv_function *function) {
    const uint32_t *end = gb_spirv_first_block_end(function);
    for (const uint32_t *at = function->begin; at != end; at += gb_spirv_length(at)) {
        const gb_spirv_definition *flag = noted(job->module, at, SpvOpCopyObject, GB_SPEC_REQUIRED);
        if (!flag || flag->opcode == SpvOpSpecConstantTrue)
            continue;
        gb_spirv_constant wanted = {.id = spec_id(flag) & ~(uint32_t)GB_SPEC_REQUIRED};
        gb_throw(job->arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.missing",
                 "the %s shader '%s' needs a value for the %s, an override with no default",
                 grebe_stage_name(entry->stage), entry->name,
                 describe(job->arena, find(job, &wanted)));
    }
}

static void set_sizes(const specialization *job, const gb_spirv_entry *entry,
                      const gb_spirv_function *function) {
    const gb_spirv_value **values = gb_spirv_evaluate(job->module, function);
    const uint32_t *end = gb_spirv_first_block_end(function);
    for (const uint32_t *at = function->begin; at != end; at += gb_spirv_length(at)) {
        const gb_spirv_definition *size = noted(job->module, at, SpvOpIEqual, GB_SPEC_SIZE);
        if (!size)
            continue;
        if (!values[at[4]])
            gb_throw(job->arena, GREBE_ERROR_UNSUPPORTED, "constant.size",
                     "the shader '%s' sizes its workgroup or an array by a function that only the "
                     "GPU can compute; use an override that holds the size itself",
                     entry->name);
        uint32_t bits = values[at[4]]->bits;
        bool is_signed = size->type->opcode == SpvOpTypeInt && size->type->words[3];
        if (bits == 0 || (is_signed && bits > INT32_MAX))
            gb_throw(job->arena, GREBE_ERROR_INVALID_ARGUMENT, "constant.size",
                     "with these overrides, the shader '%s' gives its workgroup or an array the "
                     "size %d; a size must be at least 1",
                     entry->name, (int32_t)bits);
        set_default(job->module, size, bits);
    }
}

/* An optimizer takes the code that computes a size for dead, and would leave the size stale. */
static void check_sizes_are_computed(const specialization *job) {
    const gb_spirv_module *module = job->module;
    const uint32_t *end = module->words + module->word_count;
    bool *seen = GB_NEW_ARRAY(job->arena, bool, module->bound);
    size_t count = 0;
    for (const uint32_t *at = module->functions.items[0].begin; at != end;
         at += gb_spirv_length(at)) {
        const gb_spirv_definition *size = noted(module, at, SpvOpIEqual, GB_SPEC_SIZE);
        if (size && !seen[size->id]) {
            seen[size->id] = true;
            count++;
        }
    }
    if (count < job->size_count)
        gb_throw(job->arena, GREBE_ERROR_INVALID_SHADER, "constant.size",
                 "the code that sizes the shader's workgroup or arrays from its overrides has been "
                 "removed; use the module as Grebe compiled it");
}

const void *gb_spirv_specialize(gb_arena *arena, const void *code, size_t size, const char *entry,
                                grebe_stage stage, const gb_spirv_constant *constants,
                                size_t count) {
    gb_spirv_module *module = gb_spirv_read(arena, code, size);
    specialization job = {module, arena};
    for (size_t i = 0; i < module->globals.count; i++) {
        const gb_spirv_definition *global = module->globals.items[i];
        uint32_t hidden = gb_spirv_hidden_kind(module, global);
        job.size_count += hidden == GB_SPEC_SIZE;
        if (is_settable(global) && !hidden)
            add_settable(&job, global);
    }
    set_constants(&job, constants, count);
    if (!gb_spirv_is_ours(module))
        return module->words;
    const gb_spirv_entry *chosen = gb_spirv_find_entry(module, entry, stage);
    const gb_spirv_function *function = &module->functions.items[chosen->function->function - 1];
    require_values(&job, chosen, function);
    if (job.size_count > 0) {
        check_sizes_are_computed(&job);
        set_sizes(&job, chosen, function);
    }
    return module->words;
}
