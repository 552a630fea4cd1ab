#include "wgsl/support.h"

#include "base/unicode.h"
#include "wgsl/shader.h"

grebe_reflection *reflect_desc(const grebe_wgsl_desc *desc) {
    grebe_reflection *reflection;
    assert_int_equal(grebe_wgsl_reflect(desc, &reflection), GREBE_OK);
    return reflection;
}

grebe_reflection *reflect_text(const char *source) {
    return reflect_desc(&(grebe_wgsl_desc){.source = source});
}

const captured *refuse_desc(grebe_wgsl_desc desc, const char *id) {
    static captured messages;
    desc.log = capture(&messages);
    grebe_reflection *reflection = &(grebe_reflection){0};
    grebe_result result = grebe_wgsl_reflect(&desc, &reflection);
    if (result == GREBE_OK || strcmp(messages.id, id) != 0)
        fail_msg("expected %s, got '%s' (%s) for:\n%.300s", id, messages.id, messages.text,
                 desc.source ? desc.source : "a file");
    assert_null(reflection);
    assert_int_equal(messages.count, 1);
    assert_int_equal(messages.result, result);
    return &messages;
}

const captured *refuse_text(const char *source, const char *id) {
    return refuse_desc((grebe_wgsl_desc){.source = source}, id);
}

const char *without_bars(const char *marked) {
    const char *start = strchr(marked, '|');
    const char *end = strrchr(marked, '|');
    return format_text("%.*s%.*s%s", (int)(start - marked), marked, (int)(end - start - 1),
                       start + 1, end + 1);
}

void assert_blames(const captured *message, const char *marked, const char *part) {
    const char *start = strchr(marked, '|');
    const char *end = strrchr(marked, '|');
    assert_contains(message->text, part);
    assert_int_equal(message->result, GREBE_ERROR_INVALID_SHADER);
    if (message->line != 1 ||
        message->column != 1 + gb_utf8_count(marked, (size_t)(start - marked)) ||
        message->length != gb_utf8_count(start + 1, (size_t)(end - start - 1)))
        fail_msg("'%s' blames %u characters at column %u of:\n%s", message->text,
                 (unsigned)message->length, (unsigned)message->column, marked);
}

static grebe_result read_memory(const char *path, const char **text, size_t *size, void *user) {
    for (const memory_file *file = user; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *text = file->text;
            *size = strlen(file->text);
            return GREBE_OK;
        }
    }
    return GREBE_ERROR_NOT_FOUND;
}

grebe_wgsl_desc from_memory(const memory_file *files) {
    return (grebe_wgsl_desc){.path = files[0].path, .reader = {read_memory, (void *)files}};
}

typedef struct parse_job {
    const grebe_wgsl_desc *desc;
    wgsl_program_task *task;
    void *context;
} parse_job;

static void run_task(wgsl_program *program, void *context) {
    const parse_job *job = context;
    if (job->task)
        job->task(program, job->context);
}

static grebe_result run_job(gb_arena *arena, void *context) {
    gb_wgsl_run(arena, ((parse_job *)context)->desc, false, run_task, context);
    return GREBE_OK;
}

grebe_result parse_with_bodies(const grebe_wgsl_desc *desc, wgsl_program_task *task,
                               void *context) {
    return gb_with_arena(desc->log, run_job, &(parse_job){desc, task, context});
}

static void check_shader(wgsl_program *program, void *context) {
    (void)context;
    gb_wgsl_check_shader(program);
}

grebe_result check_desc(const grebe_wgsl_desc *desc) {
    return parse_with_bodies(desc, check_shader, NULL);
}

const grebe_type *struct_named(const grebe_reflection *reflection, const char *name) {
    for (size_t i = 0; i < reflection->struct_count; i++) {
        if (strcmp(reflection->structs[i]->name, name) == 0)
            return reflection->structs[i];
    }
    fail_msg("no struct named %s", name);
    abort();
}

const char *format_text(const char *format, ...) {
    static char texts[10][2048];
    static size_t next;
    char *text = texts[next++ % GB_COUNT(texts)];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof texts[0], format, arguments);
    va_end(arguments);
    assert_true(size < (int)sizeof texts[0]);
    return text;
}
