/* Writing planned structs as a C header. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "layout/c_names.h"
#include "layout/c_plan.h"
#include "layout/host.h"
#include "layout/types.h"

enum {
    LINE_WIDTH = 100
};

typedef struct job {
    const grebe_header_desc *desc;
    char *text;
} job;

static const char *describe_source(gb_arena *arena, const gb_c_struct *mirror) {
    const grebe_type *source = mirror->source;
    if (mirror->is_wrapper)
        return gb_format(arena, "One %s in %" PRIu64 " bytes",
                         gb_short_type_name(arena, source->members[0].layout), source->size);
    return gb_format(arena, "struct %s in %s", gb_name_or_blank(source->name),
                     gb_name_or_blank(source->module));
}

static bool is_renamed(const gb_c_field *field) {
    return field->member && field->member->name && strcmp(field->member->name, field->name) != 0;
}

/* `struct` is spelt out because, in C++, a field hides a type of the same name. */
static void write_declarator(gb_text *out, const gb_c_type *type, const char *name) {
    gb_text_format(out, "%s%s %s", type->is_struct ? "struct " : "", type->name, name);
    for (unsigned i = 0; i < type->dimensions; i++)
        gb_text_format(out, "[%" PRIu64 "]", type->counts[i]);
}

static void write_field(gb_text *out, const gb_c_field *field, const char *ending) {
    gb_arena *arena = out->arena;
    gb_text_add(out, "    ");
    write_declarator(out, &field->type, field->name);
    gb_text_add(out, ending);
    const grebe_type *type = field->member ? field->member->layout : NULL;
    if (type && (is_renamed(field) || type->element || type->atomic || field->type.dimensions)) {
        const char *original =
            gb_format(arena, "%s: %s%s", gb_name_or_blank(field->member->name),
                      gb_short_type_name(arena, type), type->row_major ? ", row-major" : "");
        gb_text_format(out, " /* %s */", gb_c_comment(arena, original));
    }
    gb_text_add(out, "\n");
}

static void write_assertions(gb_text *out, const gb_c_struct *mirror) {
    const char *name = mirror->name;
    if (!mirror->tail)
        gb_text_format(out, "GREBE_STATIC_ASSERT(sizeof(%s) == %" PRIu64 ", \"size of %s\");\n",
                       name, mirror->source->size, name);
    for (size_t i = 0; i < mirror->fields.count; i++) {
        const gb_c_field *field = &mirror->fields.items[i];
        if (field->member)
            gb_text_format(
                out, "GREBE_STATIC_ASSERT(offsetof(%s, %s) == %" PRIu64 ", \"offset of %s.%s\");\n",
                name, field->name, field->offset, name, field->name);
    }
}

static void write_definition(gb_text *out, const gb_c_struct *mirror) {
    if (mirror->packed)
        gb_text_add(out, "#pragma pack(push, 1)\n");
    gb_text_format(out, "typedef struct %s {\n", mirror->name);
    for (size_t i = 0; i < mirror->fields.count; i++)
        write_field(out, &mirror->fields.items[i], ";");
    if (mirror->tail) {
        gb_text_add(out, "#ifndef __cplusplus\n");
        write_field(out, &mirror->tail->field, "[];");
        gb_text_add(out, "#endif\n");
    }
    gb_text_format(out, "} %s;\n", mirror->name);
    if (mirror->packed)
        gb_text_add(out, "#pragma pack(pop)\n");
    write_assertions(out, mirror);
}

static void write_tail(gb_text *out, const gb_c_tail *tail) {
    gb_text_format(out, "typedef %s %s;\n", tail->field.type.name, tail->element_name);
    gb_text_format(out, "#define %s %" PRIu64 "\n", tail->offset_name, tail->field.offset);
    gb_text_format(out, "#define %s %" PRIu64 "\n", tail->stride_name,
                   tail->field.member->layout->stride);
    gb_text_format(out, "GREBE_STATIC_ASSERT(sizeof(%s) == %s, \"size of %s\");\n",
                   tail->element_name, tail->stride_name, tail->element_name);
}

/* Headers for shaders that import one struct each have it. The guard comes from the text, so that
 * equal structs merge and unequal ones of one name still collide. */
static void write_guarded(gb_text *out, const char *kind, const char *name, const gb_text *part) {
    const char *guard = gb_format(out->arena, "GREBE_%s_%016" PRIX64 "_%s", kind,
                                  gb_hash_bytes(gb_text_string(part), part->size), name);
    gb_text_format(out, "#ifndef %s\n#define %s\n%s#endif\n", guard, guard, gb_text_string(part));
}

static void write_struct(gb_text *out, const gb_c_struct *mirror) {
    const char *about = describe_source(out->arena, mirror);
    if (mirror->problem)
        about = gb_format(out->arena, "%s is left out: %s", about, mirror->problem);
    gb_text_format(out, "\n/* %s */\n", gb_c_comment(out->arena, about));
    if (mirror->problem) {
        gb_log_deliver(out->arena->log, &(grebe_message){GREBE_SEVERITY_WARNING, GREBE_OK,
                                                         "header.left-out", about});
        return;
    }
    gb_text part = {.arena = out->arena};
    if (mirror->fields.count)
        write_definition(&part, mirror);
    if (mirror->tail)
        write_tail(&part, mirror->tail);
    write_guarded(out, "DEFINED", mirror->name, &part);
}

static const char *entry_for(gb_arena *arena, const gb_c_struct *mirror, const gb_c_field *field) {
    const char *entry = field->name;
    if (mirror->tail && field == &mirror->tail->field)
        entry = gb_format(arena, "GREBE_TAIL(%s, %s, %s)", entry, field->type.name,
                          mirror->tail->offset_name);
    else if (field->pointee)
        entry = gb_format(arena, "GREBE_POINTER(%s, %s)", entry, field->pointee);
    else if (field->type.is_struct)
        entry = gb_format(arena, "GREBE_STRUCT(%s, %s)", entry, field->type.name);
    if (!is_renamed(field))
        return entry;
    return gb_format(arena, "GREBE_NAMED(%s, %s)", gb_c_string(arena, field->member->name), entry);
}

static void write_short_layout(gb_text *out, const char *name, const char **entries, size_t count) {
    size_t line_start = out->size;
    gb_text_format(out, "GREBE_LAYOUT(%s", name);
    for (size_t i = 0; i < count; i++) {
        gb_text_add(out, ",");
        if (out->size - line_start + strlen(entries[i]) + strlen(" );") > LINE_WIDTH) {
            line_start = out->size + 1;
            gb_text_format(out, "\n%*s", (int)strlen("GREBE_LAYOUT"), "");
        }
        gb_text_format(out, " %s", entries[i]);
    }
    gb_text_add(out, ");\n");
}

static void write_long_layout(gb_text *out, const char *name, const char **entries, size_t count) {
    gb_text_add(out, "#ifndef GREBE_NO_CHECKS\n");
    for (size_t i = 0; i < count; i++)
        gb_text_format(out, "GREBE_DECLARE_FIELD(%s, %zu, %s)\n", name, i, entries[i]);
    gb_text_format(out, "GREBE_LAYOUT_BEGIN(%s)\n", name);
    for (size_t i = 0; i < count; i++)
        gb_text_format(out, "GREBE_DESCRIBE_FIELD(%s, %zu, %s)\n", name, i, entries[i]);
    gb_text_format(out, "GREBE_LAYOUT_END(%s);\n#endif\n", name);
}

static void write_layout(gb_text *out, const gb_c_struct *mirror) {
    size_t count = mirror->fields.count;
    if (mirror->problem || count == 0)
        return;
    const char **entries = GB_NEW_ARRAY(out->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        entries[i] = entry_for(out->arena, mirror, &mirror->fields.items[i]);
    if (mirror->tail)
        entries[count++] = entry_for(out->arena, mirror, &mirror->tail->field);
    gb_text part = {.arena = out->arena};
    if (count <= GREBE_MAX_ENTRIES)
        write_short_layout(&part, mirror->name, entries, count);
    else
        write_long_layout(&part, mirror->name, entries, count);
    write_guarded(out, "DESCRIBED", mirror->name, &part);
}

static grebe_result write_header(gb_arena *arena, void *context) {
    job *work = context;
    gb_c_plan plan = gb_plan_header(arena, work->desc);
    gb_text body = {.arena = arena};
    for (size_t i = 0; i < plan.count; i++)
        write_struct(&body, plan.items[i]);
    /* The layouts come last, because a pointee must be complete and may come after its pointer. */
    gb_text_add(&body, "\n");
    for (size_t i = 0; i < plan.count; i++)
        write_layout(&body, plan.items[i]);

    const char *guard = gb_format(arena, "GREBE_HEADER_%016" PRIX64,
                                  gb_hash_bytes(gb_text_string(&body), body.size));
    gb_text whole = {.arena = arena};
    gb_text_format(&whole,
                   "/* Written by Grebe from a shader's structs. Write it again rather than edit "
                   "it. */\n#ifndef %s\n#define %s\n\n#include <grebe/describe.h>\n",
                   guard, guard);
    gb_text_append(&whole, body.bytes, body.size);
    gb_text_add(&whole, "\n#endif\n");
    work->text = malloc(whole.size + 1);
    if (!work->text)
        return GB_OUT_OF_MEMORY(arena->log);
    memcpy(work->text, whole.bytes, whole.size + 1);
    return GREBE_OK;
}

grebe_result grebe_write_header(const grebe_header_desc *desc, const grebe_log *log, char **text) {
    if (text)
        *text = NULL;
    bool valid = desc && text && (desc->reflections || !desc->reflection_count);
    for (size_t i = 0; valid && i < desc->reflection_count; i++)
        valid = desc->reflections[i] != NULL;
    if (!valid)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "header.null",
                       "grebe_write_header needs reflections and a place for the text");
    if (desc->prefix && !gb_is_plain_c_name(desc->prefix))
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "header.bad-prefix",
                       "'%s' cannot start a C name, or is reserved", desc->prefix);
    job work = {desc, NULL};
    grebe_result result = gb_with_arena(log, write_header, &work);
    *text = work.text;
    return result;
}

typedef struct name_job {
    const char *name, *prefix;
    char *text;
} name_job;

static grebe_result choose_name(gb_arena *arena, void *context) {
    name_job *work = context;
    gb_c_names names = {.arena = arena, .prefix = work->prefix ? work->prefix : ""};
    work->text = strdup(gb_c_type_name(&names, work->name));
    return work->text ? GREBE_OK : GB_OUT_OF_MEMORY(arena->log);
}

grebe_result grebe_c_struct_name(const char *name, const char *prefix, const grebe_log *log,
                                 char **text) {
    name_job work = {name, prefix, NULL};
    grebe_result result = gb_with_arena(log, choose_name, &work);
    *text = work.text;
    return result;
}
