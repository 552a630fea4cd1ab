/* A finished comparison as rows and as a table. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "base/unicode.h"
#include "layout/compare.h"
#include "layout/host.h"

enum {
    COLUMNS = 4,
    WIDEST_COLUMN = 48, /* a longer cell pushes only its own line to the right */
    FIELDS_LISTED = 4,
    PATH_STEPS_LISTED = 12,
};

static const char *const status_words[] = {
    [GREBE_ROW_OK] = "ok",
    [GREBE_ROW_MISSING] = "MISSING",
    [GREBE_ROW_SHIFTED] = "shifted",
    [GREBE_ROW_WRONG_TYPE] = "WRONG TYPE",
    [GREBE_ROW_WRONG_SIZE] = "WRONG SIZE",
    [GREBE_ROW_WRONG_NAME] = "WRONG NAME",
    [GREBE_ROW_STRADDLE] = "STRADDLES",
    [GREBE_ROW_EXTRA] = "EXTRA",
    [GREBE_ROW_INSIDE] = "differs inside",
    [GREBE_ROW_UNCHECKED] = "cannot check",
};

typedef struct line {
    const char *cells[COLUMNS];
} line;

typedef struct reporter {
    gb_arena *arena;
    const gb_section *root;
    gb_text text;
    GB_ARRAY(grebe_row) rows;
} reporter;

/* The report outlives the types. */
static const char *keep_name(gb_arena *arena, const char *name) {
    name = gb_name_or_blank(name);
    return gb_copy(arena, name, strlen(name));
}

static void write_path(const reporter *out, gb_text *path, const gb_section *section, int steps) {
    if (section == out->root || steps == PATH_STEPS_LISTED) {
        gb_text_add(path, gb_short_type_name(out->arena, out->root->link.shader));
        gb_text_add(path, section == out->root ? "" : ".(...)");
        return;
    }
    const gb_row *user = section->users.items[0];
    write_path(out, path, user->section, steps + 1);
    if (user->section->link.shader->kind == GREBE_TYPE_STRUCT)
        gb_text_format(path, "%s%s", user->section->link.step.through_pointer ? "->" : ".",
                       gb_name_or_blank(user->member->name));
    for (unsigned i = 0; i < section->link.step.subscripts; i++)
        gb_text_add(path, "[]");
}

static grebe_row public_row(gb_arena *arena, const gb_row *row, const char *path) {
    grebe_row result = {.status = row->finding.status,
                        .path = path,
                        .size = row->section->link.shader->size,
                        .field_count = row->field_count,
                        .note = row->finding.note ? row->finding.note : ""};
    if (row->field_count) {
        result.field_name = keep_name(arena, row->fields->name);
        result.field_type = gb_short_type_name(arena, row->fields->layout);
        result.field_offset = result.offset = row->fields->offset;
        result.size = row->fields->layout->size;
    }
    if (row->member) {
        result.member_name = keep_name(arena, row->member->name);
        result.member_type = gb_short_type_name(arena, row->member->layout);
        result.offset = row->member->offset;
        result.size = row->member->layout->size;
    }
    return result;
}

static const char *list_fields(gb_arena *arena, const gb_row *row) {
    if (row->field_count == 0)
        return row->finding.status == GREBE_ROW_OK ? "(padding)" : "— no schema fields —";
    gb_text text = {.arena = arena};
    for (size_t i = 0; i < GB_MIN(row->field_count, FIELDS_LISTED); i++)
        gb_text_format(&text, "%s%s: %s", i ? ", " : "", gb_name_or_blank(row->fields[i].name),
                       gb_short_type_name(arena, row->fields[i].layout));
    if (row->field_count > FIELDS_LISTED)
        gb_text_format(&text, " and %zu more", row->field_count - FIELDS_LISTED);
    return gb_text_string(&text);
}

static line table_line(gb_arena *arena, const gb_row *row, const grebe_row *data) {
    line result = {{gb_format(arena, "%" PRIu64 "..", data->offset), "(whole struct)", "",
                    status_words[data->status]}};
    if (data->size)
        result.cells[0] =
            gb_format(arena, "%s%" PRIu64, result.cells[0], data->offset + data->size);
    if (row->member || row->field_count) {
        result.cells[1] = row->member
                              ? gb_format(arena, "%s: %s", data->member_name, data->member_type)
                              : "— no member —";
        result.cells[2] = list_fields(arena, row);
    }
    if (*data->note)
        result.cells[3] = gb_format(arena, "%s (%s)", result.cells[3], data->note);
    return result;
}

static size_t display_width(const char *text) {
    size_t width = 0;
    for (size_t left = strlen(text); left != 0;) {
        uint32_t code_point;
        size_t size = gb_utf8_decode(text, left, &code_point);
        width += size ? gb_code_point_width(code_point) : 1;
        text += GB_MAX(size, 1);
        left -= GB_MAX(size, 1);
    }
    return width;
}

static void write_table(gb_text *text, const line *lines, size_t count) {
    size_t widths[COLUMNS - 1] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int column = 0; column < COLUMNS - 1; column++) {
            size_t width = display_width(lines[i].cells[column]);
            if (width <= WIDEST_COLUMN)
                widths[column] = GB_MAX(widths[column], width);
        }
    }
    for (size_t i = 0; i < count; i++) {
        gb_text_add(text, "\n");
        size_t gap = 0;
        for (int column = 0; column < COLUMNS && lines[i].cells[column]; column++) {
            gb_text_format(text, "  %*s%s", (int)gap, "", lines[i].cells[column]);
            size_t width = display_width(lines[i].cells[column]);
            gap = column < COLUMNS - 1 && width < widths[column] ? widths[column] - width : 0;
        }
    }
}

static void write_size(gb_text *text, const grebe_type *type) {
    gb_text_format(text, "%" PRIu64 " B%s", type->size,
                   type->runtime_sized ? " and a runtime-sized array" : "");
}

static void write_heading(reporter *out, const gb_link *link) {
    const grebe_type *shader = link->shader;
    gb_text_format(&out->text, "%s '%s'", shader->kind == GREBE_TYPE_STRUCT ? "struct" : "type",
                   gb_short_type_name(out->arena, shader));
    if (shader->module)
        gb_text_format(&out->text, " (%s)", shader->module);
    if (shader->kind == GREBE_TYPE_STRUCT && !shader->complete) {
        gb_text_add(&out->text, " is incomplete.");
        return;
    }
    gb_text_add(&out->text, " is ");
    write_size(&out->text, shader);
    if (!link->subdivided) {
        gb_text_add(&out->text, "; schema is ");
        write_size(&out->text, link->host);
    }
    gb_text_add(&out->text, ".");
}

static bool is_from_wgsl(const grebe_type *type) {
    const char *extension = type->module ? strrchr(type->module, '.') : NULL;
    return extension && strcmp(extension, ".wgsl") == 0;
}

static void write_section(reporter *out, const gb_section *section) {
    gb_text path = {.arena = out->arena};
    write_path(out, &path, section, 0);
    if (section != out->root)
        gb_text_format(&out->text,
                       "\n%s %s: ", section->link.step.through_pointer ? "behind" : "in",
                       gb_text_string(&path));
    write_heading(out, &section->link);

    line *lines = GB_NEW_ARRAY(out->arena, line, section->rows.count + 1);
    lines[0] =
        (line){{"offset", is_from_wgsl(section->link.shader) ? "WGSL member" : "shader member",
                "schema field(s)"}};
    for (size_t i = 0; i < section->rows.count; i++) {
        const gb_row *row = &section->rows.items[i];
        grebe_row data = public_row(out->arena, row, gb_text_string(&path));
        GB_PUSH(out->arena, &out->rows, data);
        lines[i + 1] = table_line(out->arena, row, &data);
    }
    write_table(&out->text, lines, section->rows.count + 1);
}

void gb_write_report(gb_comparison *comparison, grebe_result verdict, grebe_report *report) {
    gb_arena *arena = comparison->arena;
    reporter out = {
        .arena = arena, .root = comparison->sections.items[0], .text = {.arena = arena}};
    if (verdict == GREBE_ERROR_CANNOT_CHECK)
        gb_text_add(&out.text, "cannot check: ");
    for (size_t i = 0; i < comparison->sections.count; i++) {
        if (i == 0 || comparison->sections.items[i]->faulty)
            write_section(&out, comparison->sections.items[i]);
    }
    *report = (grebe_report){out.rows.items, out.rows.count, gb_text_string(&out.text)};
}
