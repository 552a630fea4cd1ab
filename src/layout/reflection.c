#include "layout/reflection.h"

/* Lives in the arena that it holds. */
typedef struct owned_reflection {
    grebe_reflection reflection;
    gb_arena arena;
} owned_reflection;

typedef struct creation {
    gb_reflect_task *task;
    const void *input;
    owned_reflection *owned;
} creation;

static grebe_result run_task(gb_arena *arena, void *context) {
    creation *job = context;
    job->owned = GB_NEW(arena, owned_reflection);
    job->task(arena, job->input, &job->owned->reflection);
    return GREBE_OK;
}

grebe_result gb_reflection_create(const grebe_log *log, gb_reflect_task *task, const void *input,
                                  grebe_reflection **reflection) {
    *reflection = NULL;
    gb_arena arena = {.log = log};
    creation job = {task, input, NULL};
    grebe_result result = gb_arena_run(&arena, run_task, &job);
    if (result != GREBE_OK) {
        gb_arena_finish(&arena);
        return result;
    }
    job.owned->arena = arena;
    *reflection = &job.owned->reflection;
    return GREBE_OK;
}

void grebe_reflection_destroy(grebe_reflection *reflection) {
    if (!reflection)
        return;
    gb_arena arena = ((owned_reflection *)reflection)->arena;
    gb_arena_finish(&arena);
}
