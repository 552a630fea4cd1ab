#include "layout/c_names.h"

#include <grebe/layout.h>
#include <string.h>

#include "base/text.h"
#include "base/unicode.h"
#include "layout/types.h"

/* The keywords of C and C++, the macros of their standard headers and compilers that are not
 * function-like, and the types that a generated header uses. */
static const char reserved_everywhere[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq "
    "complex imaginary noreturn errno stdin stdout stderr math_errhandling linux unix i386 WIN32 "
    "NULL EOF BUFSIZ NAN INFINITY HUGE_VAL HUGE_VALF NDEBUG TRUE FALSE RAND_MAX EXIT_SUCCESS "
    "EXIT_FAILURE CHAR_BIT EDOM ERANGE M_E M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_LN2 M_LN10 M_SQRT2 "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t std";

/* What a typedef would clash with in the usual standard headers. */
static const char reserved_at_file_scope[] =
    "main offsetof assert FILE abort abs acos asin atan atan2 ceil clock cos cosh div erf exit exp "
    "exp2 fabs floor fma fmax fmin fmod free gamma hypot index j0 j1 jn link log log2 log10 malloc "
    "nan pause pipe pow printf puts rand random read remainder remove rename rewind round select "
    "signal sin sinh sleep sqrt sync system tan tanh time tm trunc uint ulong ushort write y0 y1 "
    "yn";

/* Limits such as INT32_MAX and FLT_EPSILON are a stem and an ending. */
static const char *const limit_stems[] = {"INT",  "UINT",  "SIZE",  "PTRDIFF", "WCHAR", "WINT",
                                          "SIG_", "CHAR",  "SCHAR", "UCHAR",   "SHRT",  "USHRT",
                                          "LONG", "ULONG", "LLONG", "ULLONG",  "FLT",   "DBL"};
static const char *const limit_endings[] = {"_MIN", "_MAX", "_WIDTH", "_EPSILON"};

static bool starts_with(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

static bool ends_with(const char *name, const char *ending) {
    size_t size = strlen(name), ending_size = strlen(ending);
    return size >= ending_size && strcmp(name + size - ending_size, ending) == 0;
}

static bool is_limit(const char *name) {
    bool has_stem = false, has_ending = false;
    for (size_t i = 0; i < GB_COUNT(limit_stems) && *name >= 'A' && *name <= 'Z'; i++)
        has_stem |= starts_with(name, limit_stems[i]);
    for (size_t i = 0; i < GB_COUNT(limit_endings) && has_stem; i++)
        has_ending |= ends_with(name, limit_endings[i]);
    return has_ending;
}

static bool has(const gb_map *set, const char *name) {
    return gb_map_get(set, name, strlen(name)) != NULL;
}

static void add_words(gb_arena *arena, gb_map *set, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        *gb_map_slot(arena, set, words, size) = set;
        words += size + (words[size] == ' ');
    }
}

/* No suffix rescues a name that starts like this. */
static bool starts_badly(const char *name) {
    return (*name >= '0' && *name <= '9') || starts_with(name, "grebe_") ||
           starts_with(name, "GREBE_") ||
           (name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')));
}

bool gb_is_plain_c_name(const char *wanted) {
    const char *end = wanted;
    while (gb_is_word_character(*end))
        end++;
    return !*end && !starts_badly(wanted);
}

/* Spells a letter outside ASCII by its code point, and any other character as an underscore. */
static const char *spell_in_ascii(gb_arena *arena, const char *name) {
    gb_text text = {.arena = arena};
    for (size_t left = strlen(name); left != 0;) {
        uint32_t code_point;
        size_t size = gb_utf8_decode(name, left, &code_point);
        if (size > 1)
            gb_text_format(&text, "u%04X", (unsigned)code_point);
        else
            gb_text_append(&text, gb_is_word_character(*name) ? name : "_", 1);
        name += GB_MAX(size, 1);
        left -= GB_MAX(size, 1);
    }
    return text.size ? gb_text_string(&text) : "unnamed";
}

typedef enum name_kind {
    MEMBER,
    TYPE,
    MACRO
} name_kind;

static bool is_taken(gb_c_names *names, const gb_map *scope, name_kind kind, const char *name) {
    if (!names->reserved_everywhere.count) {
        add_words(names->arena, &names->reserved_everywhere, reserved_everywhere);
        add_words(names->arena, &names->reserved_at_file_scope, reserved_at_file_scope);
    }
    if (has(scope, name) || has(&names->macros, name) || has(&names->reserved_everywhere, name) ||
        is_limit(name))
        return true;
    if (kind != MEMBER && (has(&names->reserved_at_file_scope, name) || ends_with(name, "_t")))
        return true;
    return kind == MACRO && has(&names->members, name);
}

/* A scope remembers, for each name, the last number that was tried after it. */
static const char *claim(gb_c_names *names, gb_map *scope, name_kind kind, const char *wanted) {
    gb_arena *arena = names->arena;
    const char *stem = spell_in_ascii(arena, wanted);
    if (starts_badly(stem) || (grebe_is_padding_name(stem) && !grebe_is_padding_name(wanted)))
        stem = gb_format(arena, "x%s", stem);
    const char *name = stem;
    if (is_taken(names, scope, kind, name) && !has(scope, stem))
        name = gb_format(arena, "%s_", stem);
    for (size_t *tried = NULL; is_taken(names, scope, kind, name);) {
        if (!tried) {
            void **slot = gb_map_slot(arena, scope, stem, strlen(stem));
            tried = *slot = *slot ? *slot : GB_NEW(arena, size_t);
        }
        name = gb_format(arena, "%s_%zu", stem, ++*tried + 1);
    }
    *gb_map_slot(arena, scope, name, strlen(name)) = GB_NEW(arena, size_t);
    if (kind != TYPE)
        *gb_map_slot(arena, kind == MACRO ? &names->macros : &names->members, name, strlen(name)) =
            names;
    return name;
}

const char *gb_c_type_name(gb_c_names *names, const char *wanted) {
    return gb_c_derived_type_name(names, gb_format(names->arena, "%s%s", names->prefix, wanted));
}

const char *gb_c_derived_type_name(gb_c_names *names, const char *wanted) {
    return claim(names, &names->file_scope, TYPE, wanted);
}

const char *gb_c_macro_name(gb_c_names *names, const char *wanted) {
    return claim(names, &names->file_scope, MACRO, wanted);
}

const char *gb_c_member_name(gb_c_names *names, gb_map *scope, const char *wanted) {
    return claim(names, scope, MEMBER, wanted);
}

/* Controls, line separators and the marks that reorder text, which compilers warn of. */
static bool is_invisible(uint32_t code_point) {
    return code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0) ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

const char *gb_c_comment(gb_arena *arena, const char *text) {
    gb_text safe = {.arena = arena};
    for (size_t left = strlen(text); left != 0;) {
        uint32_t code_point;
        size_t size = gb_utf8_decode(text, left, &code_point);
        if (size == 0 || is_invisible(code_point))
            gb_text_add(&safe, "_");
        else
            gb_text_append(&safe, text, size);
        if (starts_with(text, "*/") || starts_with(text, "/*") || starts_with(text, "??"))
            gb_text_add(&safe, " ");
        text += GB_MAX(size, 1);
        left -= GB_MAX(size, 1);
    }
    return gb_text_string(&safe);
}

const char *gb_c_string(gb_arena *arena, const char *text) {
    gb_text literal = {.arena = arena};
    gb_text_add(&literal, "\"");
    for (; *text; text++) {
        if (gb_is_word_character(*text))
            gb_text_append(&literal, text, 1);
        else
            gb_text_format(&literal, "\\%03o", (unsigned char)*text);
    }
    gb_text_add(&literal, "\"");
    return gb_text_string(&literal);
}
