/* The module as a whole, and its variables. */
#include "codegen/spirv/spirv.h"

#include "codegen/spirv/writer.h"
#include "spirv/conventions.h"
#include "spirv/module.h"

enum {
    FREE_STEPS = 1 << 23,
    STEPS_PER_SOURCE_BYTE = 4,
};

void gb_check_limit(gb_writer *writer, size_t count, size_t most, const char *what) {
    if (GB_UNLIKELY(count > most))
        gb_wgsl_fail_with(writer->program, GREBE_ERROR_LIMIT, writer->span, "wgsl.spirv-limit",
                          "this needs more than the %zu %s that SPIR-V allows", most, what);
}

void gb_refuse_as_too_large(gb_writer *writer) {
    gb_wgsl_fail_with(writer->program, GREBE_ERROR_LIMIT, writer->span, "wgsl.too-complex",
                      "the code for this shader is far larger than its source; pass values in "
                      "place of pointers to parts of variables, or split the shader into several");
}

gb_global *gb_global_of(gb_writer *writer, const wgsl_declaration *declaration) {
    gb_global **slot = &writer->globals[declaration->number];
    if (!*slot)
        *slot = GB_NEW(writer->arena, gb_global);
    return *slot;
}

uint32_t gb_add_variable(gb_writer *writer, SpvStorageClass storage, uint32_t type,
                         uint32_t initializer, const char *name) {
    bool is_local = storage == SpvStorageClassFunction;
    if (is_local)
        gb_check_limit(writer, ++writer->local_count, GB_MAX_LOCALS, "local variables");
    else
        gb_check_limit(writer, ++writer->global_count, GB_MAX_GLOBALS, "global variables");
    uint32_t id =
        gb_spirv_define(&writer->out, is_local ? GB_SECTION_FUNCTIONS : GB_SECTION_GLOBALS,
                        SpvOpVariable, gb_pointer_id(writer, storage, type),
                        (const uint32_t[]){storage, initializer}, initializer ? 2 : 1);
    if (name)
        gb_spirv_name(&writer->out, id, name);
    return id;
}

void gb_use_extra(gb_writer *writer, uint32_t variable) {
    GB_PUSH(writer->arena, &writer->function->extras, variable);
}

static void begin_module(gb_writer *writer) {
    static const char glsl[] = "GLSL.std.450";
    gb_spirv_builder *out = &writer->out;
    gb_spirv_require(out, SpvCapabilityShader);
    gb_spirv_require(out, SpvCapabilityVulkanMemoryModel);
    gb_spirv_require(out, SpvCapabilityPhysicalStorageBufferAddresses);
    writer->glsl = gb_new_id(writer);
    gb_spirv_add_text(out, GB_SECTION_IMPORTS, SpvOpExtInstImport, &writer->glsl, 1, glsl,
                      sizeof glsl - 1, 0);
    gb_spirv_add(out, GB_SECTION_MEMORY_MODEL, SpvOpMemoryModel,
                 GB_WORDS(SpvAddressingModelPhysicalStorageBuffer64, SpvMemoryModelVulkan));
}

const void *gb_write_spirv(const gb_lowering *lowering, const wgsl_entry *entries, size_t count,
                           bool line_info, size_t *size) {
    wgsl_program *program = lowering->program;
    gb_arena *arena = program->arena;
    gb_writer *writer = GB_NEW(arena, gb_writer);
    writer->out.arena = writer->arena = arena;
    writer->program = program;
    writer->lowering = lowering;
    writer->step_limit = FREE_STEPS + STEPS_PER_SOURCE_BYTE * (uint64_t)program->source_size;
    writer->types = GB_NEW_ARRAY(arena, gb_type_ids, lowering->type_count);
    writer->globals = GB_NEW_ARRAY(arena, gb_global *, lowering->shader->declaration_count);
    writer->locals = GB_NEW_ARRAY(arena, gb_place, lowering->shader->declaration_count);

    begin_module(writer);
    if (line_info)
        gb_embed_sources(writer);
    gb_declare_overrides(writer);
    for (size_t i = 0; i < count; i++)
        gb_write_entry(writer, &entries[i]);
    gb_check_limit(writer, writer->out.last_id + 1, GB_SPIRV_MAX_BOUND, "ids");

    size_t word_count;
    const uint32_t *words =
        gb_spirv_finish(&writer->out, GB_SPIRV_GENERATOR, program->results, &word_count);
    *size = word_count * sizeof *words;
    return words;
}
