/* Finding a struct by its name and its module. */
#include <grebe/layout.h>
#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "base/suggest.h"
#include "base/text.h"

enum {
    STRUCTS_LISTED = 20
};

/* Each is better than the one before. */
typedef enum fit {
    FIT_NONE,
    FIT_NAME,
    FIT_SUFFIX,
    FIT_PATH,
} fit;

typedef struct search {
    const grebe_reflection *reflection;
    const char *name, *module;
    fit best;
    size_t count; /* of those that fit best */
} search;

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static const char *without_dot(const char *path) {
    while (path[0] == '.' && is_separator(path[1]))
        path += 2;
    return path;
}

static fit fit_of_module(const char *path, const char *suffix) {
    size_t path_size = strlen(path), suffix_size = strlen(suffix);
    if (suffix_size > path_size)
        return FIT_NAME;
    const char *tail = path + path_size - suffix_size;
    for (size_t i = 0; i < suffix_size; i++) {
        if (tail[i] != suffix[i] && !(is_separator(tail[i]) && is_separator(suffix[i])))
            return FIT_NAME;
    }
    if (tail == path)
        return FIT_PATH;
    return is_separator(tail[-1]) || is_separator(tail[0]) ? FIT_SUFFIX : FIT_NAME;
}

static fit fit_of(const search *wanted, const grebe_type *type) {
    if (!type->name || strcmp(type->name, wanted->name) != 0)
        return FIT_NONE;
    if (!wanted->module)
        return FIT_PATH;
    return fit_of_module(without_dot(type->module ? type->module : ""),
                         without_dot(wanted->module));
}

static const char *list_best(gb_arena *arena, const search *wanted) {
    gb_text text = {.arena = arena};
    size_t listed = 0;
    for (size_t i = 0; i < wanted->reflection->struct_count && listed < STRUCTS_LISTED; i++) {
        const grebe_type *type = wanted->reflection->structs[i];
        if (fit_of(wanted, type) != wanted->best)
            continue;
        gb_text_format(&text, "\n  %s (%s)", type->name ? type->name : "?",
                       type->module ? type->module : "no module");
        if (type->complete && !type->runtime_sized)
            gb_text_format(&text, ", %" PRIu64 " B", type->size);
        listed++;
    }
    if (listed < wanted->count)
        gb_text_format(&text, "\n  and %zu more", wanted->count - listed);
    return gb_text_string(&text);
}

static grebe_result explain(gb_arena *arena, void *context) {
    const search *wanted = context;
    const char *list = list_best(arena, wanted);
    if (wanted->best >= FIT_SUFFIX)
        return GB_FAIL(arena->log, GREBE_ERROR_AMBIGUOUS, "layout.ambiguous-struct",
                       "struct '%s' is ambiguous; give its module's path, or enough of the end of "
                       "it to tell these apart:%s",
                       wanted->name, list);
    if (wanted->best == FIT_NAME)
        return GB_FAIL(arena->log, GREBE_ERROR_NOT_FOUND, "layout.module-not-found",
                       "no module whose path ends in '%s' has a struct '%s'; these do:%s",
                       wanted->module, wanted->name, list);
    gb_suggestion suggestion = {.misspelt = wanted->name};
    for (size_t i = 0; i < wanted->reflection->struct_count; i++) {
        if (wanted->reflection->structs[i]->name)
            gb_suggest(&suggestion, wanted->reflection->structs[i]->name);
    }
    return GB_FAIL(arena->log, GREBE_ERROR_NOT_FOUND, "layout.struct-not-found",
                   "there is no struct '%s'%s\nthe shader has %s%s", wanted->name,
                   gb_suggestion_text(arena, &suggestion), wanted->count ? "these:" : "no structs",
                   list);
}

grebe_result grebe_find_struct(const grebe_reflection *reflection, const char *name,
                               const char *module, const grebe_log *log, const grebe_type **found) {
    if (found)
        *found = NULL;
    if (!reflection || !name || !found)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "layout.bad-search",
                       "finding a struct needs a reflection, a name and a place for the result");
    search wanted = {reflection, name, module && *module ? module : NULL, FIT_NONE, 0};
    const grebe_type *best = NULL;
    for (size_t i = 0; i < reflection->struct_count; i++) {
        fit next = fit_of(&wanted, reflection->structs[i]);
        if (next > wanted.best) {
            best = reflection->structs[i];
            wanted.best = next;
            wanted.count = 0;
        }
        wanted.count += next == wanted.best;
    }
    if (wanted.best < FIT_SUFFIX || wanted.count != 1)
        return gb_with_arena(log, explain, &wanted);
    *found = best;
    return GREBE_OK;
}
