/* Types as WGSL text, and the names that mark padding. */
#include <grebe/layout.h>
#include <string.h>

#include "layout/types.h"

/* Counts all that is put, and keeps what fits. */
typedef struct writer {
    char *text;
    size_t capacity, length;
    bool short_names;
} writer;

static void put(writer *out, const char *part) {
    for (; *part; part++, out->length++) {
        if (out->length + 1 < out->capacity)
            out->text[out->length] = *part;
    }
}

static void put_number(writer *out, uint64_t number) {
    char digits[24] = {0};
    char *first = &digits[sizeof digits - 1];
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    put(out, first);
}

static void put_basic(writer *out, const grebe_type *type) {
    const gb_scalar_facts *scalar = &gb_scalars[type->scalar];
    if (type->kind == GREBE_TYPE_SCALAR && !type->atomic) {
        put(out, scalar->name);
        return;
    }
    if (type->kind == GREBE_TYPE_SCALAR) {
        put(out, "atomic");
    } else if (type->kind == GREBE_TYPE_VECTOR) {
        put(out, "vec");
        put_number(out, type->rows);
    } else {
        put(out, "mat");
        put_number(out, type->columns);
        put(out, "x");
        put_number(out, type->rows);
    }
    if (out->short_names && scalar->suffix && type->kind != GREBE_TYPE_SCALAR) {
        put(out, (char[]){scalar->suffix, '\0'});
        return;
    }
    put(out, "<");
    put(out, scalar->name);
    put(out, ">");
}

/* The depth is bounded because SPIR-V can make a pointer that points to itself. */
static void put_type(writer *out, const grebe_type *type, unsigned depth) {
    if (depth > GREBE_MAX_NESTING) {
        put(out, "...");
    } else if (type->kind == GREBE_TYPE_ARRAY) {
        put(out, "array<");
        put_type(out, type->element, depth + 1);
        if (!type->runtime_sized) {
            put(out, ", ");
            put_number(out, type->count);
        }
        put(out, ">");
    } else if (type->kind == GREBE_TYPE_POINTER) {
        put(out, "ptr<device");
        if (type->element) {
            put(out, ", ");
            put_type(out, type->element, depth + 1);
        }
        put(out, type->element && type->writable ? ", read_write>" : ">");
    } else if (type->kind == GREBE_TYPE_STRUCT || type->kind == GREBE_TYPE_UNKNOWN) {
        put(out, type->name ? type->name : "?");
    } else {
        put_basic(out, type);
    }
}

static size_t write_name(writer out, const grebe_type *type) {
    put_type(&out, type, 0);
    if (out.capacity)
        out.text[GB_MIN(out.length, out.capacity - 1)] = '\0';
    return out.length;
}

size_t grebe_type_name(const grebe_type *layout, char *text, size_t capacity) {
    return write_name((writer){.text = text, .capacity = capacity}, layout);
}

static const char *name_in_arena(gb_arena *arena, const grebe_type *type, bool short_names) {
    writer out = {.short_names = short_names};
    out.capacity = write_name(out, type) + 1;
    out.text = gb_alloc(arena, out.capacity, 1);
    write_name(out, type);
    return out.text;
}

const char *gb_type_name(gb_arena *arena, const grebe_type *type) {
    return name_in_arena(arena, type, false);
}

const char *gb_short_type_name(gb_arena *arena, const grebe_type *type) {
    return name_in_arena(arena, type, true);
}

/* Steps over `word`, which is in small letters, if the text starts with it in any case. */
static bool skip_word(const char **text, const char *word) {
    size_t length = 0;
    for (; word[length]; length++) {
        if (((*text)[length] | ('a' - 'A')) != word[length])
            return false;
    }
    *text += length;
    return true;
}

/* `pad_left` and `paddle` are data, so only a leading underscore allows words after `pad`. */
bool grebe_is_padding_name(const char *name) {
    if (!name)
        return false;
    const char *rest = name + strspn(name, "_");
    if (!skip_word(&rest, "padding") && !skip_word(&rest, "pad"))
        return false;
    if (name[0] == '_')
        return *rest < 'a' || *rest > 'z';
    return rest[strspn(rest, "_0123456789")] == '\0';
}
