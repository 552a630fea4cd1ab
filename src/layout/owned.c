#include "layout/owned.h"

/* An object comes straight after a copy of its arena. */
typedef struct creation {
    size_t size;
    gb_owned_task *task;
    const void *input;
    char *object;
} creation;

static size_t header_size(void) {
    return (size_t)gb_align_up(sizeof(gb_arena), sizeof(uint64_t));
}

static gb_arena *arena_of(void *object) {
    return (gb_arena *)((char *)object - header_size());
}

static grebe_result run_task(gb_arena *arena, void *context) {
    creation *job = context;
    job->object = (char *)gb_alloc(arena, 1, header_size() + job->size) + header_size();
    job->task(arena, job->input, job->object);
    return GREBE_OK;
}

void *gb_owned_create(const grebe_log *log, size_t size, gb_owned_task *task, const void *input,
                      grebe_result *result) {
    gb_arena arena = {.log = log};
    creation job = {size, task, input, NULL};
    *result = gb_arena_run(&arena, run_task, &job);
    if (*result != GREBE_OK) {
        gb_arena_finish(&arena);
        return NULL;
    }
    *arena_of(job.object) = arena;
    return job.object;
}

void gb_owned_destroy(void *object) {
    if (!object)
        return;
    gb_arena arena = *arena_of(object);
    gb_arena_finish(&arena);
}
