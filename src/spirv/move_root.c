/* Slang places each stage's root at byte 0, but Vulkan shares push constants between stages. */
#include "spirv/entry.h"
#include "spirv/stage.h"

typedef struct rewrite {
    const gb_spirv_module *module;
    const gb_spirv_definition *variable, *block;
    uint32_t new_block, new_pointer, bound;
    GB_ARRAY(uint32_t) words;
} rewrite;

/* Whether the block's offsets also lay out something other than push constants. */
static bool is_shared(const gb_spirv_module *module, const gb_spirv_definition *block) {
    for (size_t i = block->index + 1; i < module->globals.count; i++) {
        const gb_spirv_definition *type = module->globals.items[i];
        if (type->opcode == SpvOpTypePointer && type->words[3] == block->id &&
            type->words[2] != SpvStorageClassPushConstant &&
            type->words[2] != SpvStorageClassFunction && type->words[2] != SpvStorageClassPrivate)
            return true;
        if (gb_spirv_is_array(type) && gb_spirv_element(module, type) == block)
            return true;
        if (type->opcode != SpvOpTypeStruct)
            continue;
        for (uint32_t member = 0; member < gb_spirv_member_count(type); member++) {
            if (gb_spirv_member_type(module, type, member) == block)
                return true;
        }
    }
    return false;
}

static void patch_offset(gb_spirv_module *module, const gb_spirv_definition *block) {
    for (uint32_t *at = module->words + GB_SPIRV_HEADER_WORDS; at != block->words;
         at += gb_spirv_length(at)) {
        if (gb_spirv_opcode(at) == SpvOpMemberDecorate && at[1] == block->id &&
            at[3] == SpvDecorationOffset)
            at[4] = GB_ABI_FRAGMENT_ROOT_OFFSET;
    }
}

/* Returns the copy, which is valid until more is appended. */
static uint32_t *append(rewrite *job, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        GB_PUSH(job->module->arena, &job->words, words[i]);
    return job->words.items + job->words.count - count;
}

static void emit(rewrite *job, SpvOp opcode, const uint32_t *operands, size_t count) {
    uint32_t first = (uint32_t)(count + 1) << SpvWordCountShift | opcode;
    append(job, &first, 1);
    append(job, operands, count);
}

#define EMIT(job, opcode, ...)                                                                     \
    emit(job, opcode, (uint32_t[]){__VA_ARGS__}, GB_COUNT(((uint32_t[]){__VA_ARGS__})))

/* The code after a load of the whole block expects a value of the old type. */
static void copy_load(rewrite *job, const uint32_t *load) {
    uint32_t loaded = job->bound++;
    uint32_t member = job->bound++;
    uint32_t *copy = append(job, load, gb_spirv_length(load));
    copy[1] = job->new_block;
    copy[2] = loaded;
    EMIT(job, SpvOpCompositeExtract, job->block->words[2], member, loaded, 0);
    EMIT(job, SpvOpCompositeConstruct, job->block->id, load[2], member);
}

/* Returns whether the instruction is a use of the variable that suits its new type. */
static bool copy_instruction(rewrite *job, const uint32_t *at) {
    SpvOp opcode = gb_spirv_opcode(at);
    if (opcode == SpvOpLoad && at[3] == job->variable->id) {
        copy_load(job, at);
        return true;
    }
    if (at == job->variable->words) {
        EMIT(job, SpvOpTypeStruct, job->new_block, job->block->words[2]);
        EMIT(job, SpvOpTypePointer, job->new_pointer, SpvStorageClassPushConstant, job->new_block);
        append(job, at, gb_spirv_length(at))[1] = job->new_pointer;
        return false;
    }
    append(job, at, gb_spirv_length(at));
    if (opcode == SpvOpMemberDecorate && at[1] == job->block->id && at[3] == SpvDecorationOffset) {
        EMIT(job, SpvOpDecorate, job->new_block, SpvDecorationBlock);
        EMIT(job, SpvOpMemberDecorate, job->new_block, 0, SpvDecorationOffset,
             GB_ABI_FRAGMENT_ROOT_OFFSET);
    }
    return (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain) &&
           at[3] == job->variable->id && gb_spirv_length(at) > 4;
}

/* Gives the variable a block type of its own. */
static void retype(rewrite *job) {
    const gb_spirv_module *module = job->module;
    size_t uses = 0;
    for (size_t i = 0; i < module->uses.count; i++)
        uses += module->uses.items[i] == job->variable->id;

    append(job, module->words, GB_SPIRV_HEADER_WORDS);
    for (const uint32_t *at = module->words + GB_SPIRV_HEADER_WORDS;
         at != module->words + module->word_count; at += gb_spirv_length(at))
        uses -= copy_instruction(job, at);
    job->words.items[GB_SPIRV_BOUND_WORD] = job->bound;
    if (uses != 0 || job->variable->opcode != SpvOpVariable || job->bound > GB_SPIRV_MAX_BOUND)
        gb_throw(module->arena, GREBE_ERROR_INVALID_SHADER, "shader.root-unmovable",
                 "the fragment root '%s' is at byte 0 and cannot be moved, because its type is "
                 "shared and it is used other than by loads; declare it at byte %d",
                 gb_spirv_variable_name(module, job->variable), GB_ABI_FRAGMENT_ROOT_OFFSET);
}

const uint32_t *gb_spirv_move_root(gb_spirv_module *module, const gb_spirv_definition *variable,
                                   size_t *word_count) {
    const gb_spirv_definition *block = gb_spirv_variable_type(module, variable);
    if (!is_shared(module, block)) {
        patch_offset(module, block);
        *word_count = module->word_count;
        return module->words;
    }
    rewrite job = {module, variable, block, module->bound, module->bound + 1, module->bound + 2};
    retype(&job);
    *word_count = job.words.count;
    return job.words.items;
}
