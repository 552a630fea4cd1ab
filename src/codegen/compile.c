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

static const bool *find_used_bindings(const gb_lowering *lowering, const wgsl_entry *entries,
                                      size_t count, const grebe_reflection *reflection) {
    if (!reflection || reflection->binding_count == 0)
        return NULL;
    const wgsl_type *root = lowering->root->type;
    bool *by_member = GB_NEW_ARRAY(lowering->program->arena, bool, root->count);
    for (size_t i = 0; i < count; i++) {
        const wgsl_declarations *variables = &entries[i].uses.variables;
        for (size_t j = 0; j < variables->count; j++) {
            if (variables->items[j]->variable.bound)
                by_member[wgsl_root_member(lowering->root, variables->items[j])] = true;
        }
    }
    bool *used = GB_NEW_ARRAY(lowering->program->results, bool, reflection->binding_count);
    for (size_t i = 0; i < reflection->binding_count; i++)
        used[i] = by_member[reflection->bindings[i].root_member - root->layout->members];
    return used;
}

static void write_module(const gb_lowering *lowering, const grebe_reflection *reflection,
                         gb_module_request *request) {
    const wgsl_shader *shader = lowering->shader;
    bool wants_all = !request->entry && !request->stage;
    const wgsl_entry *entries = wants_all ? shader->entries.items : find_entry(shader, request);
    size_t count = wants_all ? shader->entries.count : 1;
    for (size_t i = 0; i < count; i++)
        gb_check_entry(lowering, &entries[i]);
    request->code = gb_write_spirv(lowering, entries, count, request->line_info, &request->size);
    request->bindings_used = find_used_bindings(lowering, entries, count, reflection);
}

static void compile_program(wgsl_program *program, void *context) {
    compilation *job = context;
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    if (shader->entries.count == 0)
        gb_throw(program->arena, GREBE_ERROR_NOT_FOUND, "shader.entry-missing",
                 "%s has no entry point; mark a function @compute, @vertex or @fragment",
                 program->modules.items[0]->path);
    gb_lowering lowering = gb_lower(shader);
    if (job->reflection)
        gb_wgsl_fill_reflection(program, job->reflection);
    for (size_t i = 0; i < job->count; i++)
        write_module(&lowering, job->reflection, &job->requests[i]);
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
    *(grebe_compiled *)object = (grebe_compiled){request.code, request.size, desc->format,
                                                 reflection, request.bindings_used};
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
