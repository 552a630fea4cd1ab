#include <pthread.h>

#include "gpu/shaders/scale.h"

enum {
    THREADS = 4,
    DISPATCHES = 200,
    ROUNDS = 40
};

/* Threads count their failures, because cmocka's assertions belong to the main thread. */
typedef struct worker {
    pthread_t thread;
    uint32_t number;
    grebe_pipeline pipeline;
    grebe_memory values;
    grebe_commands *commands;
    int failures;
} worker;

static void run_workers(worker *workers, void *(*work)(void *)) {
    grebe_pipeline pipeline = compute_pipeline(SCALE_SHADER);
    for (uint32_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.number = i, .pipeline = pipeline};
        workers[i].values = memory_with(NULL, DISPATCHES * sizeof(float));
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
}

static void *record(void *context) {
    worker *self = context;
    self->commands = grebe_begin(queue);
    grebe_address unit = grebe_scratch_copy(self->commands, &(float){(float)self->number + 1}, 4);
    for (uint32_t i = 0; i < DISPATCHES; i++)
        record_scale(self->commands, self->pipeline,
                     (Scale){unit, self->values.gpu + i * sizeof(float), 1, (float)i});
    return NULL;
}

static void lists_recorded_on_several_threads_run_in_one_submit(void **state) {
    (void)state;
    worker workers[THREADS];
    grebe_commands *lists[THREADS];
    run_workers(workers, record);
    for (uint32_t i = 0; i < THREADS; i++)
        lists[i] = workers[i].commands;
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){lists, THREADS}, NULL));
    assert_ok(grebe_wait_idle(device));
    for (uint32_t i = 0; i < THREADS; i++)
        for (uint32_t at = 0; at < DISPATCHES; at++)
            assert_true(((float *)workers[i].values.cpu)[at] == (float)((i + 1) * at));
}

/* Sends a value through memory and a texture that are both released before the submit. */
static bool round_trip(const worker *self, uint32_t round) {
    const grebe_texture_desc desc = {.format = GREBE_FORMAT_R32_FLOAT, .width = 1, .height = 1};
    grebe_queue *own = grebe_device_queue(device, (grebe_queue_kind)(round % 2));
    grebe_memory source;
    grebe_region region = {0};
    uint32_t view = 0;
    if (grebe_malloc(device, 4 + round * 999, GREBE_MEMORY_UPLOAD, &source) ||
        grebe_texture_create(device, &desc, &region.texture) ||
        grebe_view_create(device, region.texture, NULL, &view))
        return false;
    *(float *)source.cpu = (float)(self->number * 1000 + round);
    grebe_commands *commands = grebe_begin(own);
    grebe_copy_to_texture(commands, &region, source.gpu, 0);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_copy_from_texture(commands, self->values.gpu + round * sizeof(float), 0, &region);
    grebe_point done;
    return !grebe_free(device, source.gpu) && !grebe_texture_destroy(device, region.texture) &&
           !grebe_submit(own, &(grebe_submit_desc){&commands, 1}, &done) &&
           (round % 5 || !grebe_wait(device, done, GREBE_FOREVER));
}

static void *churn(void *context) {
    worker *self = context;
    for (uint32_t round = 0; round < ROUNDS; round++)
        self->failures += !round_trip(self, round);
    return NULL;
}

static void threads_create_submit_and_free_at_once(void **state) {
    (void)state;
    worker workers[THREADS];
    run_workers(workers, churn);
    assert_ok(grebe_wait_idle(device));
    for (uint32_t i = 0; i < THREADS; i++) {
        assert_int_equal(workers[i].failures, 0);
        for (uint32_t round = 0; round < ROUNDS; round++)
            assert_true(((float *)workers[i].values.cpu)[round] == (float)(i * 1000 + round));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(lists_recorded_on_several_threads_run_in_one_submit),
        GPU_TEST(threads_create_submit_and_free_at_once),
    };
    return RUN_GPU_TESTS(tests);
}
