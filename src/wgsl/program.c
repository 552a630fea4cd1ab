#include "wgsl/program.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"

static GB_PRINTF(5, 0) void report(const wgsl_program *program, grebe_result result, wgsl_span span,
                                   const char *id, const char *format, va_list arguments) {
    grebe_message message = {.result = result, .id = id, .location = gb_wgsl_locate(program, span)};
    gb_log_send(program->arena->log, message, format, arguments);
}

void gb_wgsl_fail(wgsl_program *program, wgsl_span span, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(program, GREBE_ERROR_INVALID_SHADER, span, id, format, arguments);
    va_end(arguments);
    gb_escape(program->arena, GREBE_ERROR_INVALID_SHADER);
}

void gb_wgsl_fail_with(wgsl_program *program, grebe_result result, wgsl_span span, const char *id,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(program, result, span, id, format, arguments);
    va_end(arguments);
    gb_escape(program->arena, result);
}

const char *gb_wgsl_place(wgsl_program *program, wgsl_span span) {
    grebe_location location = gb_wgsl_locate(program, span);
    return gb_format(program->arena, "%s:%u:%u", location.file, (unsigned)location.line,
                     (unsigned)location.column);
}

typedef struct job {
    wgsl_program program;
    gb_arena arena;
    wgsl_program_task *task;
    void *context;
} job;

static grebe_result run_phases(gb_arena *arena, void *context) {
    (void)arena;
    job *work = context;
    gb_wgsl_load_modules(&work->program);
    gb_wgsl_order_declarations(&work->program);
    gb_wgsl_check_declarations(&work->program);
    work->task(&work->program, work->context);
    return GREBE_OK;
}

/* Either arena may be escaped from, and both ways must lead to the same clean-up. */
static grebe_result run_in_both_arenas(gb_arena *results, void *context) {
    (void)results;
    job *work = context;
    return gb_arena_run(&work->arena, run_phases, work);
}

static void check_desc(gb_arena *arena, const grebe_wgsl_desc *desc) {
    if (!desc || (!desc->path && !desc->source))
        gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument",
                 "grebe_wgsl_desc needs a path or a source");
    for (size_t i = 0; i < desc->package_count; i++) {
        if (!desc->packages || !desc->packages[i].name || !desc->packages[i].folder)
            gb_throw(arena, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument",
                     "grebe_wgsl_desc.packages[%zu] needs a name and a folder", i);
    }
}

void gb_wgsl_run(gb_arena *results, const grebe_wgsl_desc *desc, bool reflecting,
                 wgsl_program_task *task, void *context) {
    check_desc(results, desc);
    job work = {{&work.arena, results, desc, reflecting}, {.log = results->log}, task, context};
    grebe_result result = gb_arena_run(results, run_in_both_arenas, &work);
    free(work.program.file_text);
    gb_arena_finish(&work.arena);
    if (result != GREBE_OK)
        gb_escape(results, result);
}
