#include "fuzz/target.h"

static struct {
    int errors;
    grebe_result result;
    char id[64];
    char text[1024];
} heard;

/* Sums what is read only so that the sanitizers see the reads. */
static volatile size_t bytes_read;

static void touch(const char *text) {
    bytes_read += text ? strlen(text) : 0;
}

void report_fault(const char *file, int line, const char *condition) {
    (void)fprintf(stderr, "%s:%d: fault: expected %s\n", file, line, condition);
    if (heard.errors)
        (void)fprintf(stderr, "the last error was [%s] %s\n", heard.id, heard.text);
    abort();
}

static void hear(const grebe_message *message, void *user) {
    (void)user;
    REQUIRE(message->id && message->id[0] && message->text && message->text[0]);
    const grebe_location *at = &message->location;
    REQUIRE(!at->line || (at->file && at->column > 0));
    touch(at->file);
    if (at->source_line_size)
        REQUIRE(!memchr(at->source_line, '\n', at->source_line_size));
    if (message->severity != GREBE_SEVERITY_ERROR)
        return;
    heard.errors++;
    heard.result = message->result;
    (void)snprintf(heard.id, sizeof heard.id, "%s", message->id);
    (void)snprintf(heard.text, sizeof heard.text, "%s", message->text);
}

const grebe_log *watch(void) {
    static const grebe_log log = {hear};
    heard.errors = 0;
    return &log;
}

bool succeeded(grebe_result result) {
    REQUIRE(result != GREBE_ERROR_OUT_OF_HOST_MEMORY);
    REQUIRE(result == GREBE_OK ? heard.errors == 0 : heard.errors > 0 && heard.result == result);
    return result == GREBE_OK;
}

bool last_error_is(const char *prefix) {
    return heard.errors > 0 && strncmp(heard.id, prefix, strlen(prefix)) == 0;
}

grebe_result check_layouts(grebe_check_desc desc) {
    grebe_report *report;
    grebe_result result = grebe_check(&desc, watch(), &report);
    bool is_verdict = succeeded(result) || result == GREBE_ERROR_LAYOUT_MISMATCH ||
                      result == GREBE_ERROR_CANNOT_CHECK;
    REQUIRE(is_verdict == (report != NULL));
    if (!report)
        return result;
    touch(report->text);
    size_t faulty_rows = 0;
    for (size_t i = 0; i < report->row_count; i++) {
        const grebe_row *row = &report->rows[i];
        REQUIRE(row->path && row->note);
        const char *texts[] = {row->path,        row->note,       row->member_name,
                               row->member_type, row->field_name, row->field_type};
        for (size_t j = 0; j < GB_COUNT(texts); j++)
            touch(texts[j]);
        faulty_rows += row->status != GREBE_ROW_OK;
    }
    REQUIRE((faulty_rows == 0) == (result == GREBE_OK));
    grebe_report_destroy(report);
    return result;
}

static void inspect_type(const grebe_type *type) {
    char name[40];
    size_t length = grebe_type_name(type, name, sizeof name);
    REQUIRE(strlen(name) == GB_MIN(length, sizeof name - 1));
}

static void inspect_struct(const grebe_type *type) {
    REQUIRE(type->kind == GREBE_TYPE_STRUCT && type->name && type->module);
    REQUIRE(type->complete || type->problem);
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *member = &type->members[i];
        REQUIRE(member->name && member->layout);
        touch(member->name);
        inspect_type(member->layout);
        if (type->complete && !type->runtime_sized)
            REQUIRE(member->offset <= type->size && member->size <= type->size - member->offset);
    }
}

void inspect_reflection(const grebe_reflection *reflection) {
    for (size_t i = 0; i < reflection->struct_count; i++)
        inspect_struct(reflection->structs[i]);
    for (size_t i = 0; i < reflection->entry_point_count; i++) {
        touch(reflection->entry_points[i].name);
        if (reflection->entry_points[i].root)
            inspect_type(reflection->entry_points[i].root);
    }
    for (size_t i = 0; i < reflection->binding_count; i++) {
        const grebe_binding *binding = &reflection->bindings[i];
        REQUIRE(binding->name && binding->type_name);
        touch(binding->name);
        touch(binding->type_name);
        if (binding->layout)
            inspect_type(binding->layout);
    }
    for (size_t i = 0; i < reflection->override_count; i++) {
        REQUIRE(reflection->overrides[i].name && reflection->overrides[i].type_name);
        touch(reflection->overrides[i].name);
    }
}

void write_header(const grebe_reflection *reflection, const char *prefix) {
    char *text;
    grebe_header_desc desc = {&reflection, 1, prefix};
    bool written = succeeded(grebe_write_header(&desc, watch(), &text));
    REQUIRE(written == (text != NULL));
    touch(text);
    free(text);
}

char *copy_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, data, size);
}

char *split_off(char **rest, const char *separator) {
    char *part = *rest;
    char *end = part ? strstr(part, separator) : NULL;
    *rest = end ? end + strlen(separator) : NULL;
    if (end)
        *end = '\0';
    return part;
}
