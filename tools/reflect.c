/* grebe reflect */
#include "reflect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "shaders.h"

/* One long name should not push every other row's type off the screen. */
enum {
    WIDEST_NAME_COLUMN = 32
};

static const char padding_label[] = "(padding)";

const char *binding_kind_name(grebe_binding_kind kind) {
    static const char *const names[] = {
        [GREBE_BINDING_OTHER] = "other",
        [GREBE_BINDING_UNIFORM] = "uniform",
        [GREBE_BINDING_STORAGE] = "storage",
        [GREBE_BINDING_TEXTURE] = "texture",
        [GREBE_BINDING_STORAGE_TEXTURE] = "storage-texture",
        [GREBE_BINDING_SAMPLER] = "sampler",
    };
    return names[kind];
}

/* Ends a line that holds names from a file, whose control characters must not reach a terminal. */
static PRINTF(2, 3) void print_line(pool *memory, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *line = pool_format_list(memory, format, values);
    va_end(values);
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = '?';
    }
    puts(line);
}

static int code_points(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static uint64_t scalar_size(grebe_scalar scalar) {
    return scalar == GREBE_SCALAR_F16 ? 2 : scalar == GREBE_SCALAR_F64 ? 8 : 4;
}

/* Says how far apart the elements or columns are, and how much of that is padding. */
static const char *stride_note(pool *memory, const grebe_type *type) {
    uint64_t used;
    const char *part = "element";
    if (type->kind == GREBE_TYPE_ARRAY) {
        used = type->element->size;
    } else if (type->kind == GREBE_TYPE_MATRIX) {
        used = scalar_size(type->scalar) * (type->row_major ? type->columns : type->rows);
        part = type->row_major ? "row" : "column";
    } else {
        return "";
    }
    if (type->stride > used)
        return pool_format(memory, "  (stride %" PRIu64 ", with %" PRIu64 " of padding in each %s)",
                           type->stride, type->stride - used, part);
    if (type->kind == GREBE_TYPE_MATRIX)
        return type->row_major ? "  (row-major)" : "";
    return pool_format(memory, "  (stride %" PRIu64 ")", type->stride);
}

static void print_padding(uint64_t from, uint64_t to) {
    if (to > from)
        printf("  %8" PRIu64 "  %8" PRIu64 "  %s\n", from, to - from, padding_label);
}

static const char *size_note(pool *memory, const grebe_type *type) {
    if (!type->complete)
        return pool_format(memory, "incomplete, because %s", type->problem);
    const char *more = type->runtime_sized ? " before its runtime-sized array" : "";
    if (type->largest_size > type->size)
        more = pool_format(memory, " (up to %" PRIu64 " on the host)", type->largest_size);
    return pool_format(memory, "%" PRIu64 " bytes%s, align %" PRIu64, type->size, more,
                       type->alignment);
}

static void print_struct(pool *memory, const grebe_type *type) {
    print_line(memory, "struct %s (%s): %s", type->name, type->module, size_note(memory, type));
    int width = (int)strlen(padding_label);
    for (size_t i = 0; i < type->member_count; i++) {
        int length = code_points(type->members[i].name);
        if (length > width && length <= WIDEST_NAME_COLUMN)
            width = length;
    }
    if (type->member_count > 0)
        printf("  %8s  %8s  %-*s  %s\n", "offset", "size", width, "member", "type");

    uint64_t end = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *member = &type->members[i];
        const grebe_type *layout = member->layout;
        int length = code_points(member->name);
        print_padding(end, member->offset);
        print_line(memory, "  %8" PRIu64 "  %8s  %s%*s  %s%s", member->offset,
                   layout->runtime_sized ? "..." : pool_format(memory, "%" PRIu64, layout->size),
                   member->name, length < width ? width - length : 0, "", type_text(memory, layout),
                   stride_note(memory, layout));
        end = member->offset + layout->size;
    }
    if (type->complete)
        print_padding(end, type->size);
    putchar('\n');
}

static void print_entry_point(pool *memory, const grebe_entry_point *entry) {
    const uint32_t *size = entry->workgroup_size;
    const char *workgroup =
        size[0] && size[1] && size[2]
            ? pool_format(memory, ", workgroup %u x %u x %u", size[0], size[1], size[2])
            : "";
    print_line(memory, "entry point %s: %s%s%s%s", entry->name, grebe_stage_name(entry->stage),
               workgroup, entry->root ? ", root " : "",
               entry->root ? type_text(memory, entry->root) : "");
}

static void print_override(pool *memory, const grebe_override *constant) {
    print_line(memory, "override %s: %s%s%s", constant->name, constant->type_name,
               constant->has_id ? pool_format(memory, ", id %u", constant->id) : "",
               constant->has_default
                   ? pool_format(memory, ", default %.10g", constant->default_value)
                   : "");
}

static exit_code print_shaders(const arguments *given, const shader_set *shaders) {
    pool *memory = given->memory;
    const grebe_reflection *all = &shaders->all;
    if (given->options[OPTION_JSON]) {
        print_reflection_json(memory, all);
        return EXIT_DONE;
    }
    for (size_t i = 0; i < all->struct_count; i++) {
        pool lines = {0};
        print_struct(&lines, all->structs[i]);
        pool_finish(&lines);
    }
    for (size_t i = 0; i < all->entry_point_count; i++)
        print_entry_point(memory, &all->entry_points[i]);
    for (size_t i = 0; i < all->binding_count; i++) {
        const grebe_binding *binding = &all->bindings[i];
        print_line(memory, "binding %s: group %u, binding %u, %s%s, %s", binding->name,
                   binding->group, binding->binding, binding->writable ? "writable " : "",
                   binding_kind_name(binding->kind), binding->type_name);
    }
    for (size_t i = 0; i < all->override_count; i++)
        print_override(memory, &all->overrides[i]);
    if (all->struct_count + all->entry_point_count + all->binding_count + all->override_count == 0)
        puts("no structs, entry points, bindings or overrides");
    return EXIT_DONE;
}

static exit_code run(const arguments *given) {
    return with_shaders(given, print_shaders);
}

const command reflect_command = {
    .name = "reflect",
    .summary = "Print shaders' struct layouts, entry points, bindings and overrides",
    .usage = "FILE... [--json]",
    .details = "Examples:\n"
               "  grebe reflect scene.wgsl\n"
               "  grebe reflect lit.vert.spv lit.frag.spv --json\n"
               "  grebe reflect app/main.wgsl --root app --package noise=vendor/noise\n",
    .options = TAKES(JSON),
    .takes_files = true,
    .run = run,
};
