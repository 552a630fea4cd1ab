/* Choosing a struct's definition, and following its pointers. */
#include "dwarf/object.h"

#include <grebe/layout.h>
#include <inttypes.h>
#include <stdlib.h>

#include "dwarf/types.h"

enum {
    MAX_LISTED = 8
};

static const char unused_type_advice[] =
    "compilers drop a type that no variable uses, unless given -fno-eliminate-unused-debug-types, "
    "and -g1 has no types at all; with -fdebug-types-section, check the linked program or library, "
    "not an object file";

/* One of the layouts that a name has. */
typedef struct candidate {
    const named_die *entry;
    const host_type *type; /* null if it cannot be compared */
    const char *problem;
} candidate;

static uint64_t fingerprint(const candidate *one) {
    return one->type ? one->type->fingerprint : 0;
}

static exit_code fail_ambiguous(converter *job, const char *name, const candidate *candidates,
                                size_t count) {
    const char *list = "";
    for (size_t i = 0; i < count; i++) {
        Dwarf_Die die = candidates[i].entry->die;
        Dwarf_Die unit;
        const char *source = dwarf_diecu(&die, &unit, NULL, NULL) ? dwarf_diename(&unit) : NULL;
        list = pool_format(job->memory, "%s\n  %s, of %" PRIu64 " bytes, in %s", list,
                           qualified_name(job->memory, candidates[i].entry), size_of(&die),
                           source ? source : "a unit with no name");
    }
    return FAIL(EXIT_BAD_INPUT,
                "the host struct '%s' is ambiguous, for these differ:%s\ngive its namespace in "
                "--host-struct, or check the one object file that has it",
                name, list);
}

/* Yields null, and succeeds, if there is no such struct. */
static exit_code find_struct(converter *job, const char *name, const grebe_type *shader,
                             const host_type **found) {
    candidate candidates[MAX_LISTED];
    size_t count = 0;
    Dwarf_Die definition;
    for (const named_die *entry = NULL;
         count < MAX_LISTED && (entry = find_definition(job->index, name, entry, &definition));) {
        job->field = name;
        job->typedef_name = NULL;
        job->field_count = 0;
        const host_type *type = convert_record(job, &definition, shader, true);
        candidates[count] = (candidate){entry, type, job->problem};
        size_t same = 0;
        while (fingerprint(&candidates[same]) != fingerprint(&candidates[count]))
            same++;
        if (same == count)
            count++;
    }
    *found = count ? candidates[0].type : NULL;
    if (count > 1)
        return fail_ambiguous(job, name, candidates, count);
    if (count == 1 && !*found)
        return FAIL(EXIT_CANNOT_CHECK, "cannot check the host struct '%s': %s", name,
                    candidates[0].problem);
    if (count == 1 && !job->scope) {
        const named_die *scope = candidates[0].entry->scope;
        job->scope =
            scope ? pool_format(job->memory, "::%s::", qualified_name(job->memory, scope)) : "::";
    }
    return EXIT_DONE;
}

static const char *host_name(const converter *job, const grebe_type *shader) {
    const char *prefix = job->request->prefix;
    return pool_format(job->memory, "%s%s", prefix ? prefix : "", shader->name);
}

/* A name that C cannot have is also tried as `grebe header` respells it. */
static exit_code find_namesake(converter *job, const grebe_type *shader, const host_type **found) {
    exit_code code = find_struct(job, host_name(job, shader), shader, found);
    if (code != EXIT_DONE || *found)
        return code;
    char *respelled;
    if (grebe_c_struct_name(shader->name, job->request->prefix, NULL, &respelled) != GREBE_OK)
        return EXIT_BAD_INPUT;
    code = find_struct(job, respelled, shader, found);
    free(respelled);
    return code;
}

/* C has no struct that is only a flexible array, so a host points to such a one's elements. */
static bool is_only_a_tail(const grebe_type *shader) {
    return shader->runtime_sized && shader->member_count == 1;
}

static bool leads_to_a_struct(const grebe_type *shader) {
    while (shader && shader->kind != GREBE_TYPE_STRUCT)
        shader = shader->element;
    return shader != NULL;
}

/* For a type that leads to no struct, so that the host has nothing of its own to compare. */
static const host_type *copy_type(converter *job, const grebe_type *shader) {
    grebe_type copy = *shader;
    if (shader->element)
        copy.element = &copy_type(job, shader->element)->layout;
    return keep_type(job, copy);
}

static exit_code find_pointee_struct(converter *job, const grebe_type *shader,
                                     const host_type **found) {
    const host_type **known = recall(job, NULL, shader);
    const char *neighbour = pool_format(job->memory, "%s%s", job->scope, host_name(job, shader));
    exit_code code = *known ? EXIT_DONE : find_struct(job, neighbour, shader, known);
    if (code == EXIT_DONE && !*known)
        code = find_namesake(job, shader, known);
    if (code == EXIT_DONE && !*known && !is_only_a_tail(shader))
        add_note(job, "the host has no struct '%s' for the shader's pointer to lead to; %s",
                 host_name(job, shader), unused_type_advice);
    *found = *known;
    return code;
}

/* Yields the shader's pointee with the host's struct in the place of its own, or null if either has
 * no struct. The host's arrays are dense, as C's are. */
static exit_code mirror(converter *job, const grebe_type *shader, int depth,
                        const host_type **mirrored) {
    *mirrored = NULL;
    if (!shader || depth > GREBE_MAX_NESTING)
        return EXIT_DONE;
    if (shader->kind == GREBE_TYPE_STRUCT) {
        exit_code code = find_pointee_struct(job, shader, mirrored);
        if (code != EXIT_DONE || *mirrored || !is_only_a_tail(shader))
            return code;
        const grebe_type *tail = shader->members[0].layout;
        if (leads_to_a_struct(tail))
            return mirror(job, tail, depth + 1, mirrored);
        *mirrored = copy_type(job, tail);
        return EXIT_DONE;
    }
    const host_type *inner;
    exit_code code = mirror(job, shader->element, depth + 1, &inner);
    if (inner && shader->kind == GREBE_TYPE_ARRAY)
        *mirrored = array_of(job, inner, shader->count, inner->layout.size);
    else if (inner)
        *mirrored = keep_type(job, (grebe_type){.kind = GREBE_TYPE_POINTER,
                                                .size = shader->size,
                                                .element = &inner->layout});
    return code;
}

static exit_code read_struct(converter *job) {
    const char *name = job->request->name;
    const grebe_type *shader = job->request->shader;
    const host_type **root = recall(job, NULL, shader);
    exit_code code = name ? find_struct(job, name, shader, root) : find_namesake(job, shader, root);
    if (code != EXIT_DONE)
        return code;
    if (!*root)
        return FAIL(EXIT_BAD_INPUT,
                    "'%s' has no struct named '%s'; if the host calls it something else, say so "
                    "with --host-struct. Also, %s",
                    job->request->path, name ? name : host_name(job, shader), unused_type_advice);
    job->result->layout = &(*root)->layout;
    for (size_t i = 0; i < job->pointer_count && code == EXIT_DONE; i++) {
        const host_type *pointee;
        code = mirror(job, job->pointers[i].shader, 0, &pointee);
        job->pointers[i].pointer->element = pointee ? &pointee->layout : NULL;
    }
    return code;
}

exit_code read_object_struct(pool *memory, const object_request *request, object_struct *host) {
    *host = (object_struct){0};
    type_index index;
    exit_code code = open_index(memory, request->path, &index);
    if (code == EXIT_DONE) {
        converter job = {memory, &index, request, host, .known = must_have(json_object())};
        code = read_struct(&job);
        json_decref(job.known);
    }
    close_index(&index);
    return code;
}
