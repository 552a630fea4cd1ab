#include "codegen/compile.h"

#include <grebe/compile.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "codegen/spirv/spirv.h"
#include "layout/owned.h"

typedef struct compilation {
    gb_module_request *requests;
    size_t count;
    grebe_reflection *reflection;
} compilation;

static grebe_stage stage_of(const wgsl_entry *entry) {
    return entry->declaration->function->stage;
}

static const char *list_entries(const wgsl_shader *shader) {
    gb_text list = {shader->program->arena};
    for (size_t i = 0; i < shader->entries.count; i++) {
        const wgsl_entry *entry = &shader->entries.items[i];
        gb_text_format(&list, "%s'%s' (%s)", i ? ", " : "", entry->name->text,
                       grebe_stage_name(stage_of(entry)));
    }
    return gb_text_string(&list);
}

static const wgsl_entry *find_entry(const wgsl_shader *shader, const gb_module_request *request) {
    gb_arena *arena = shader->program->arena;
    const char *path = shader->program->modules.items[0]->path;
    const wgsl_entry *found = NULL;
    for (size_t i = 0; i < shader->entries.count; i++) {
        const wgsl_entry *entry = &shader->entries.items[i];
        if ((request->stage && stage_of(entry) != request->stage) ||
            (request->entry && strcmp(entry->name->text, request->entry) != 0))
            continue;
        if (found)
            gb_throw(arena, GREBE_ERROR_AMBIGUOUS, "shader.entry-ambiguous",
                     "%s has several %s entry points, so name one of them: %s", path,
                     grebe_stage_name(request->stage), list_entries(shader));
        found = entry;
    }
    if (!found)
        gb_throw(arena, GREBE_ERROR_NOT_FOUND, "shader.entry-missing",
                 "%s has no %s%sentry point%s; it has %s", path,
                 request->stage ? grebe_stage_name(request->stage) : "", request->stage ? " " : "",
                 request->entry ? gb_format(arena, " named '%s'", request->entry) : "",
                 list_entries(shader));
    return found;
}

static void write_module(const gb_lowering *lowering, gb_module_request *request) {
    const wgsl_shader *shader = lowering->shader;
    bool wants_all = !request->entry && !request->stage;
    const wgsl_entry *entries = wants_all ? shader->entries.items : find_entry(shader, request);
    size_t count = wants_all ? shader->entries.count : 1;
    for (size_t i = 0; i < count; i++)
        gb_check_entry(lowering, &entries[i]);
    request->code = gb_write_spirv(lowering, entries, count, request->line_info, &request->size);
}

static void compile_program(wgsl_program *program, void *context) {
    compilation *job = context;
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    if (shader->entries.count == 0)
        gb_throw(program->arena, GREBE_ERROR_NOT_FOUND, "shader.entry-missing",
                 "%s has no entry point; mark a function @compute, @vertex or @fragment",
                 program->modules.items[0]->path);
    gb_lowering lowering = gb_lower(shader);
    for (size_t i = 0; i < job->count; i++)
        write_module(&lowering, &job->requests[i]);
    if (job->reflection)
        gb_wgsl_fill_reflection(program, job->reflection);
}

void gb_compile(gb_arena *results, const grebe_wgsl_desc *desc, gb_module_request *requests,
                size_t count, grebe_reflection *reflection) {
    gb_wgsl_run(results, desc, false, compile_program, &(compilation){requests, count, reflection});
}

static void compile_owned(gb_arena *arena, const void *input, void *object) {
    const grebe_compile_desc *desc = input;
    if (desc->format != GREBE_CODE_SPIRV)
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument",
                 "%d is not a grebe_code_format", (int)desc->format);
    gb_module_request request = {desc->entry, .line_info = desc->line_info};
    grebe_reflection *reflection = GB_NEW(arena, grebe_reflection);
    gb_compile(arena, &desc->wgsl, &request, 1, reflection);
    *(grebe_compiled *)object = (grebe_compiled){request.code, request.size, desc->format, reflection};
}

grebe_result grebe_compile(const grebe_compile_desc *desc, grebe_compiled **compiled) {
    if (compiled)
        *compiled = NULL;
    if (!desc || !compiled)
        return GB_FAIL(desc ? desc->wgsl.log : NULL, GREBE_ERROR_INVALID_ARGUMENT,
                       "wgsl.invalid-argument",
                       "grebe_compile needs a descriptor, and somewhere to put the result");
    grebe_result result;
    *compiled = gb_owned_create(desc->wgsl.log, sizeof **compiled, compile_owned, desc, &result);
    return result;
}

void grebe_compiled_destroy(grebe_compiled *compiled) {
    gb_owned_destroy(compiled);
}
