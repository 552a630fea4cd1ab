/* Attaching the layer, its messages, and what it learns of each pipeline. Only a call of
 * grebe_device_create links this file, and through it the rest. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu/debug/debug.h"
#include "spirv/entry.h"

static const struct {
    const char *id, *way_out;
} checks[] = {
#define CHECK(name, id, when, catches, way_out) [GB_CHECK_##name] = {id, way_out},
#include "gpu/debug/check_table.h"
#undef CHECK
};

_Static_assert(GB_COUNT(checks) <= 32, "a set of checks fits in a word");

bool gb_find(gb_finding *finding, gb_check check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    finding->check = check;
    (void)vsnprintf(finding->text, sizeof finding->text, format, arguments);
    va_end(arguments);
    return false;
}

static GB_PRINTF(3, 4) void say(const grebe_log *log, grebe_message message, const char *format,
                                ...) {
    va_list arguments;
    va_start(arguments, format);
    gb_log_send(log, message, format, arguments);
    va_end(arguments);
}

grebe_result gb_report_finding(const grebe_device *device, grebe_severity severity,
                               const char *subject, const gb_finding *finding) {
    grebe_result result =
        severity == GREBE_SEVERITY_ERROR ? GREBE_ERROR_INVALID_ARGUMENT : GREBE_OK;
    say(&device->log, (grebe_message){severity, result, checks[finding->check].id}, "%s %s; %s",
        subject, finding->text, checks[finding->check].way_out);
    return result;
}

typedef struct tracing {
    gb_pipeline *pipeline;
    const grebe_shader *shaders[2];
} tracing;

static grebe_result trace_stages(gb_arena *arena, void *context) {
    const tracing *job = context;
    gb_traced_pipeline *traced = job->pipeline->traced;
    const grebe_stage stages[] = {job->pipeline->is_graphics ? GREBE_STAGE_VERTEX
                                                             : GREBE_STAGE_COMPUTE,
                                  GREBE_STAGE_FRAGMENT};
    for (size_t i = 0; i < GB_COUNT(stages); i++) {
        const grebe_shader *shader = job->shaders[i];
        if (!shader || !shader->code)
            continue;
        const gb_spirv_module *module = gb_spirv_read(arena, shader->code, shader->size);
        gb_spirv_trace trace =
            gb_spirv_trace_entry(module, gb_spirv_find_entry(module, shader->entry, stages[i]));
        memcpy(traced->roots[i], trace.roots, sizeof trace.roots);
        if (shader->root && shader->root->name) {
            traced->root_types[i] = gb_copy(arena, shader->root->name, strlen(shader->root->name));
            traced->root_sizes[i] = shader->root->size;
        }
    }
    return GREBE_OK;
}

static grebe_result trace_pipeline(grebe_device *device, gb_pipeline *pipeline,
                                   const grebe_shader *first, const grebe_shader *fragment) {
    pipeline->traced = calloc(1, sizeof *pipeline->traced);
    if (!pipeline->traced)
        return GB_OUT_OF_MEMORY(&device->log);
    pipeline->traced->arena.log = &device->log;
    return gb_arena_run(&pipeline->traced->arena, trace_stages,
                        &(tracing){pipeline, {first, fragment}});
}

static void forget_pipeline(gb_pipeline *pipeline) {
    gb_arena_finish(&pipeline->traced->arena);
    free(pipeline->traced);
}

static void finish_locked(grebe_device *device) {
    gb_records_finish_locked(device);
    free(device->debug);
    device->debug = NULL;
}

static grebe_result attach(grebe_device *device) {
    gb_debug *debug = calloc(1, sizeof *debug);
    if (!debug)
        return GB_OUT_OF_MEMORY(&device->log);
    debug->hooks = (gb_debug_hooks){
        .allocate_locked = gb_debug_allocate_locked,
        .free = gb_debug_free,
        .name_memory = gb_debug_name_memory,
        .scratch = gb_debug_scratch,
        .release_locked = gb_debug_release_locked,
        .end_quarantine_locked = gb_debug_end_quarantine_locked,
        .check_range = gb_debug_check_range,
        .note_roots = gb_debug_note_roots,
        .note_write = gb_debug_note_write,
        .check_batch = gb_debug_check_batch,
        .end_list_locked = gb_debug_end_list_locked,
        .trace_pipeline = trace_pipeline,
        .forget_pipeline = forget_pipeline,
        .report_leaks = gb_debug_report_leaks,
        .finish_locked = finish_locked,
    };
    device->debug = &debug->hooks;
    return GREBE_OK;
}

grebe_result grebe_device_create(const grebe_device_desc *desc, grebe_device **device) {
    return gb_device_create(desc, attach, device);
}
