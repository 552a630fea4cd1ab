#include "layout/reflection.h"

#include "layout/owned.h"

typedef struct request {
    gb_reflect_task *task;
    const void *input;
} request;

static void reflect(gb_arena *arena, const void *input, void *reflection) {
    const request *job = input;
    job->task(arena, job->input, reflection);
}

grebe_result gb_reflection_create(const grebe_log *log, gb_reflect_task *task, const void *input,
                                  grebe_reflection **reflection) {
    grebe_result result;
    *reflection =
        gb_owned_create(log, sizeof **reflection, reflect, &(request){task, input}, &result);
    return result;
}

void grebe_reflection_destroy(grebe_reflection *reflection) {
    gb_owned_destroy(reflection);
}
