/* A million submits, among which allocations, textures, views, samplers and pipelines come and go.
 */
#include <malloc.h>

#include "gpu/device.h"
#include "gpu/shaders/scale.h"

enum {
    SUBMITS = 1000000,
    WARM_UP = 50000,
    KEPT = 64,
    SUBMITS_PER_TEXTURE = 16,
    SUBMITS_PER_DISPATCH = 64,
    SUBMITS_PER_PIPELINE = 2048,
    /* `grebe_begin` lets this many lists, and so what they hold, be in flight. */
    IN_FLIGHT = 64,
};

typedef struct churn {
    uint64_t random;
    grebe_address allocations[KEPT];
    grebe_texture textures[KEPT];
    uint32_t sampler;
    grebe_pipeline pipeline;
    grebe_memory value;
} churn;

static void replace_texture(churn *state, grebe_commands *commands, grebe_address source) {
    grebe_texture *texture = &state->textures[random_below(&state->random, KEPT)];
    assert_ok(grebe_texture_destroy(device, *texture));
    *texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1 + random_below(&state->random, 64), 4, 0);
    view_of(*texture, (grebe_view_desc){0});
    assert_ok(grebe_sampler_destroy(device, state->sampler));
    state->sampler = sampler_of((grebe_sampler_desc){.min_lod = (float)(state->random % 4096)});
    grebe_copy_to_texture(commands, &(grebe_region){*texture, .width = 1, 1}, source, 0);
}

static void submit_many(churn *state, int count) {
    for (int i = 0; i < count; i++) {
        grebe_address *kept = &state->allocations[random_below(&state->random, KEPT)];
        grebe_memory memory;
        assert_ok(grebe_malloc(device, 4 + random_below(&state->random, 8192), i % 3, &memory));
        grebe_commands *commands = grebe_begin(queue);
        grebe_fill(commands, memory.gpu, 0, 4);
        assert_ok(grebe_free(device, *kept));
        *kept = memory.gpu;
        if (i % SUBMITS_PER_TEXTURE == 0)
            replace_texture(state, commands, grebe_scratch_copy(commands, &i, sizeof i));
        if (i % SUBMITS_PER_PIPELINE == 0) {
            assert_ok(grebe_pipeline_destroy(device, state->pipeline));
            state->pipeline = compute_pipeline(SCALE_SHADER);
        }
        if (i % SUBMITS_PER_DISPATCH == 0)
            record_scale(commands, state->pipeline,
                         (Scale){state->value.gpu, state->value.gpu, 1, -1});
        assert_ok(submit(commands, NULL));
    }
    assert_ok(grebe_wait_idle(device));
}

typedef struct usage {
    size_t host_bytes;
    uint64_t reserved;
    uint32_t handles, views, samplers; /* the most slots that there have been at once */
} usage;

static usage measure(const char *when) {
    struct mallinfo2 heap = mallinfo2();
    usage now = {heap.uordblks + heap.hblkhd, grebe_query_budget(device).reserved,
                 device->handles.count, device->heap.views.used, device->heap.samplers.used};
    print_message("%s: host %zu KiB, GPU blocks %zu KiB, %u handles, %u views, %u samplers\n", when,
                  now.host_bytes >> 10, (size_t)(now.reserved >> 10), now.handles, now.views,
                  now.samplers);
    return now;
}

static void memory_and_handles_stay_flat(void **state) {
    (void)state;
    churn objects = {1, .value = memory_with(&(float){3}, sizeof(float))};
    submit_many(&objects, WARM_UP);
    usage before = measure("after warming up");
    submit_many(&objects, SUBMITS);
    usage after = measure("after a million submits");

    int flips = (WARM_UP - 1) / SUBMITS_PER_DISPATCH + (SUBMITS - 1) / SUBMITS_PER_DISPATCH;
    assert_true(*(float *)objects.value.cpu == (flips % 2 ? -3 : 3));
    /* Each list that can be in flight keeps 64 KiB of scratch, if timing ever calls for it. */
    const size_t scratch = 4 << 20;
    assert_true(after.reserved <= before.reserved + scratch);
    assert_true(after.host_bytes <
                before.host_bytes + (after.reserved - before.reserved) + (2 << 20));
    assert_true(after.handles <= KEPT + IN_FLIGHT / SUBMITS_PER_TEXTURE + 8);
    assert_true(after.views <= after.handles && after.samplers <= 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {GPU_TEST(memory_and_handles_stay_flat)};
    return RUN_GPU_TESTS(tests);
}
