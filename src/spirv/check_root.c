/* In a file of its own, so that only a program with a GREBE_LAYOUT links the checker. */
#include <grebe/layout.h>

#include "base/text.h"
#include "spirv/entry.h"
#include "spirv/reflector.h"

typedef struct root_check {
    const void *code;
    size_t size;
    const char *entry;
    grebe_stage stage;
    grebe_check_desc check;
} root_check;

static grebe_result run_check(gb_arena *arena, void *context) {
    root_check *job = context;
    const gb_spirv_module *module = gb_spirv_read(arena, job->code, job->size);
    const gb_spirv_entry *entry = gb_spirv_find_entry(module, job->entry, job->stage);
    const char *stage = grebe_stage_name(job->stage);
    grebe_reflection reflection = {0};
    gb_spirv_reflect_module(module, gb_format(arena, "%s shader '%s'", stage, entry->name),
                            &reflection);

    const grebe_type *root = reflection.entry_points[entry - module->entries.items].root;
    if (!root)
        gb_throw(arena, GREBE_ERROR_CANNOT_CHECK, "check.no-root",
                 "cannot check the root of the %s shader '%s': it has no push block of one "
                 "pointer; declare one, or give that stage no layout",
                 stage, entry->name);
    if (root->kind == GREBE_TYPE_UNKNOWN)
        gb_throw(arena, GREBE_ERROR_CANNOT_CHECK, "check.untyped-root",
                 "cannot check the root of the %s shader '%s': all that the module says of it is "
                 "that it is %s; declare it as a pointer to its struct (in GLSL, a "
                 "buffer_reference), or give that stage no layout",
                 stage, entry->name, root->name);
    job->check.shader = root;
    return grebe_check(&job->check, arena->log, NULL);
}

grebe_result grebe_check_root(const grebe_layout *host, const void *code, size_t size,
                              const char *entry, grebe_stage stage, grebe_check_mode mode,
                              const grebe_log *log) {
    root_check job = {code, size, entry, stage, {.layout = host, .mode = mode}};
    return gb_with_arena(log, run_check, &job);
}
