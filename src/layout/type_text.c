#include "layout/type_text.h"

#include <grebe/layout.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "layout/types.h"

typedef struct word {
    const char *start;
    size_t size;
} word;

typedef struct parser {
    gb_arena *arena;
    const gb_map *structs;
    const char *text, *owner, *field;
    const char *next;
} parser;

static void skip_spaces(const char **next) {
    *next += strspn(*next, " \t\r\n");
}

static word take_word(const char **next) {
    skip_spaces(next);
    word taken = {*next, strcspn(*next, "<>, \t\r\n")};
    *next += taken.size;
    return taken;
}

static bool take(const char **next, char symbol) {
    skip_spaces(next);
    if (**next != symbol)
        return false;
    ++*next;
    return true;
}

static bool is(word taken, const char *spelling) {
    return strlen(spelling) == taken.size && memcmp(taken.start, spelling, taken.size) == 0;
}

/* Takes the comma before another argument, but not a trailing one. */
static bool take_separator(const char **next) {
    const char *after = *next;
    if (!take(&after, ','))
        return false;
    *next = after;
    return !take(&after, '>');
}

static bool take_end_of_list(const char **next) {
    return !take_separator(next) && take(next, '>');
}

static grebe_scalar scalar_named(word name) {
    for (int scalar = GREBE_SCALAR_NONE + 1; scalar < GB_SCALAR_COUNT; scalar++) {
        if (is(name, gb_scalars[scalar].name))
            return (grebe_scalar)scalar;
    }
    return GREBE_SCALAR_NONE;
}

/* Reads the `f` of vec3f, or the `<f32>` of vec3<f32>. `stem` is the length of `vec3`. */
static grebe_scalar take_component(const char **next, word name, size_t stem) {
    if (name.size == stem && take(next, '<')) {
        grebe_scalar scalar = scalar_named(take_word(next));
        return take_end_of_list(next) ? scalar : GREBE_SCALAR_NONE;
    }
    for (int scalar = 0; name.size == stem + 1 && scalar < GB_SCALAR_COUNT; scalar++) {
        if (gb_scalars[scalar].suffix == name.start[stem])
            return (grebe_scalar)scalar;
    }
    return GREBE_SCALAR_NONE;
}

static uint32_t dimension(char digit) {
    return digit >= '2' && digit <= '4' ? (uint32_t)(digit - '0') : 0;
}

static bool take_basic(const char **next, word name, grebe_type *type) {
    const char *start = name.start;
    if (strncmp(start, "vec", 3) == 0 && dimension(start[3]))
        *type = gb_vector_type(take_component(next, name, 4), dimension(start[3]));
    else if (strncmp(start, "mat", 3) == 0 && dimension(start[3]) && start[4] == 'x' &&
             dimension(start[5]))
        *type =
            gb_matrix_type(take_component(next, name, 6), dimension(start[3]), dimension(start[5]));
    else if (is(name, "atomic"))
        *type = gb_atomic_type(take_component(next, name, name.size));
    else
        *type = gb_scalar_type(scalar_named(name));
    return type->scalar != GREBE_SCALAR_NONE;
}

bool grebe_basic_type(const char *name, grebe_type *layout) {
    if (name && take_basic(&name, take_word(&name), layout) && take_word(&name).size == 0 && !*name)
        return true;
    *layout = (grebe_type){0};
    return false;
}

bool gb_is_type_word(const char *name) {
    static const char words[][12] = {"array",  "atomic", "ptr",    "device", "read_write", "vec2",
                                     "vec3",   "vec4",   "mat2x2", "mat2x3", "mat2x4",     "mat3x2",
                                     "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4"};
    for (size_t i = 0; i < GB_COUNT(words); i++) {
        if (strcmp(name, words[i]) == 0)
            return true;
    }
    return grebe_basic_type(name, &(grebe_type){0});
}

static _Noreturn void refuse(const parser *p, const char *reason) {
    gb_throw(p->arena, GREBE_ERROR_INVALID_SCHEMA, "schema.bad-type",
             "host field '%s.%s' has the type '%.200s': %s", p->owner, p->field, p->text, reason);
}

static uint64_t parse_count(parser *p) {
    word digits = take_word(&p->next);
    bool hexadecimal = digits.size > 2 && (digits.start[1] == 'x' || digits.start[1] == 'X');
    char *end;
    uint64_t count = strtoull(digits.start, &end, hexadecimal ? 16 : 10);
    if (*end == 'u' || *end == 'i')
        end++;
    if (*digits.start < '0' || *digits.start > '9' || end != p->next || count == 0)
        refuse(p, "an array's count must be a whole number above 0");
    return count;
}

static const grebe_type *parse_type(parser *p, unsigned depth);

static grebe_type parse_array(parser *p, unsigned depth) {
    const grebe_type *element = parse_type(p, depth + 1);
    if (element->runtime_sized)
        refuse(p, "an array's element cannot be runtime-sized");
    grebe_type array;
    if (!gb_array_type(element, take_separator(&p->next) ? parse_count(p) : 0, &array))
        refuse(p, "it is too large");
    return array;
}

static grebe_type parse_pointer(parser *p, unsigned depth) {
    if (!is(take_word(&p->next), "device"))
        refuse(p, "a pointer is written ptr<device, T>");
    grebe_type pointer = gb_pointer_type(NULL, false);
    if (take_separator(&p->next))
        pointer.element = parse_type(p, depth + 1);
    if (take_separator(&p->next)) {
        word access = take_word(&p->next);
        pointer.writable = is(access, "read_write");
        if (!pointer.writable && !is(access, "read"))
            refuse(p, "a pointer's access is read or read_write");
    }
    return pointer;
}

static const grebe_type *parse_type(parser *p, unsigned depth) {
    if (depth > GREBE_MAX_NESTING)
        gb_throw(p->arena, GREBE_ERROR_LIMIT, "layout.too-deep",
                 "the type of host field '%s.%s' nests more than %d deep", p->owner, p->field,
                 GREBE_MAX_NESTING);
    word name = take_word(&p->next);
    const grebe_type *named = gb_map_get(p->structs, name.start, name.size);
    if (named)
        return named;

    grebe_type type;
    if (is(name, "array") || is(name, "ptr")) {
        if (!take(&p->next, '<'))
            refuse(p, "expected '<'");
        type = is(name, "array") ? parse_array(p, depth) : parse_pointer(p, depth);
        if (!take_end_of_list(&p->next))
            refuse(p, "expected '>'");
    } else if (!take_basic(&p->next, name, &type)) {
        refuse(p, gb_format(p->arena,
                            "'%.*s' is neither a host-shareable WGSL type nor one of the host's "
                            "own structs",
                            (int)GB_MIN(p->next - name.start, 200), name.start));
    }
    return gb_keep_type(p->arena, type);
}

const grebe_type *gb_parse_type(gb_arena *arena, const char *text, const gb_map *structs,
                                const char *owner, const char *field) {
    text = text ? text : "";
    parser p = {arena, structs, text, owner, field, text};
    const grebe_type *type = parse_type(&p, 0);
    skip_spaces(&p.next);
    if (*p.next)
        refuse(&p, "there is more text after the type");
    return type;
}
