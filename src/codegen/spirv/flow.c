/* Blocks, structured branches and the frame of a function. */
#include "codegen/spirv/writer.h"
#include "spirv/module.h"

gb_target gb_new_target(gb_writer *writer) {
    return (gb_target){gb_new_id(writer)};
}

void gb_begin_block(gb_writer *writer, uint32_t label) {
    GB_DO(writer, SpvOpLabel, label);
    writer->block = label;
}

void gb_branch(gb_writer *writer, gb_target *target) {
    if (!writer->block)
        return;
    GB_DO(writer, SpvOpBranch, target->label);
    target->reached = true;
    writer->block = 0;
}

gb_target gb_begin_construct(gb_writer *writer) {
    gb_check_limit(writer, ++writer->branch_depth, GB_MAX_BRANCH_DEPTH,
                   "branches within each other (each 'else if' is one more)");
    return gb_new_target(writer);
}

gb_target gb_begin_selection(gb_writer *writer, uint32_t condition, bool wanted,
                             uint32_t otherwise) {
    gb_target merge = gb_begin_construct(writer);
    uint32_t taken = gb_new_id(writer);
    uint32_t other = otherwise ? otherwise : merge.label;
    merge.reached = !otherwise;
    GB_DO(writer, SpvOpSelectionMerge, merge.label, SpvSelectionControlMaskNone);
    GB_DO(writer, SpvOpBranchConditional, condition, wanted ? taken : other,
          wanted ? other : taken);
    gb_begin_block(writer, taken);
    return merge;
}

void gb_end_construct(gb_writer *writer, gb_target *merge) {
    gb_branch(writer, merge);
    gb_begin_block(writer, merge->label);
    writer->branch_depth--;
    if (!merge->reached) {
        gb_spirv_append(&writer->out, GB_SECTION_BODY, SpvOpUnreachable, 0);
        writer->block = 0;
    }
}

void gb_begin_function(gb_writer *writer, uint32_t id, uint32_t result,
                       const uint32_t *parameter_types, size_t count, uint32_t *parameters) {
    gb_spirv_builder *out = &writer->out;
    uint32_t signature[1 + GB_MAX_PARAMETERS];
    signature[0] = result;
    for (size_t i = 0; i < count; i++)
        signature[1 + i] = parameter_types[i];
    uint32_t type = gb_spirv_intern(out, SpvOpTypeFunction, 0, signature, 1 + count);
    gb_spirv_add(out, GB_SECTION_FUNCTIONS, SpvOpFunction,
                 GB_WORDS(result, id, SpvFunctionControlMaskNone, type));
    for (size_t i = 0; i < count; i++)
        parameters[i] = gb_spirv_define(out, GB_SECTION_FUNCTIONS, SpvOpFunctionParameter,
                                        parameter_types[i], NULL, 0);
    writer->block = gb_spirv_define(out, GB_SECTION_FUNCTIONS, SpvOpLabel, 0, NULL, 0);
    writer->local_count = 0;
}

void gb_return(gb_writer *writer, uint32_t result) {
    gb_spirv_add(&writer->out, GB_SECTION_BODY, result ? SpvOpReturnValue : SpvOpReturn, &result,
                 result != 0);
    writer->block = 0;
}

void gb_end_function(gb_writer *writer) {
    if (writer->block)
        gb_return(writer, 0);
    gb_spirv_end_function(&writer->out);
    gb_check_limit(writer, writer->out.last_id + 1, GB_SPIRV_MAX_BOUND, "ids");
}
