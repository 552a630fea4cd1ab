/* dispatch: record dispatches that each have their own arguments and a barrier after them.
 * debug-layer: the same and its submit, with the debug layer, Khronos validation, or neither. */
#include "add.h"
#include "ours.h"
#include "vulkan_peer.h"

enum {
    DISPATCHES = 20000,
    ROUNDS = 31,
    CHECKED_ROUNDS = 5,
    EXPECTED_TOTAL = DISPATCHES / 2 * (DISPATCHES - 1)
};

typedef struct our_side {
    grebe_device *device;
    grebe_pipeline pipeline;
    grebe_memory total;
} our_side;

typedef struct their_side {
    peer vk;
    peer_pipeline pipeline;
    peer_buffer total, arguments;
} their_side;

static grebe_commands *record_ours(const our_side *side, double *cost) {
    const grebe_address total = side->total.gpu;
    *(Total *)side->total.cpu = (Total){0};
    grebe_commands *commands = ours_begin(side->device);
    double start = bench_thread_ns();
    grebe_set_pipeline(commands, side->pipeline);
    for (uint32_t i = 0; i < DISPATCHES; i++) {
        grebe_dispatch(commands, GREBE_ARGS(commands, Add, total, i), 1, 1, 1);
        grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_COMPUTE);
    }
    *cost = (bench_thread_ns() - start) / DISPATCHES;
    return commands;
}

static double ours_round(void *state) {
    const our_side *side = state;
    double cost = 0;
    ours_run(side->device, record_ours(side, &cost));
    BENCH_CHECK(((Total *)side->total.cpu)->value == EXPECTED_TOTAL);
    return cost;
}

/* Both layers do part of their work in the submit. */
static double checked_round(void *state) {
    const our_side *side = state;
    double recording = 0;
    double start = bench_thread_ns();
    ours_run(side->device, record_ours(side, &recording));
    BENCH_CHECK(((Total *)side->total.cpu)->value == EXPECTED_TOTAL);
    return (bench_thread_ns() - start) / DISPATCHES;
}

static double vulkan_round(void *state) {
    const their_side *side = state;
    const peer *vk = &side->vk;
    const VkMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                      NULL,
                                      VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                      VK_ACCESS_2_SHADER_WRITE_BIT,
                                      VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                      VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT};
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .memoryBarrierCount = 1,
                                         .pMemoryBarriers = &barrier};
    VkCommandBuffer commands = vk->commands;
    VkPipelineLayout layout = side->pipeline.layout;
    const VkDeviceAddress total = side->total.gpu;
    const VkDeviceAddress base = side->arguments.gpu;
    Add *arguments = side->arguments.cpu;
    *(Total *)side->total.cpu = (Total){0};
    peer_begin(vk);
    double start = bench_thread_ns();
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, side->pipeline.handle);
    for (uint32_t i = 0; i < DISPATCHES; i++) {
        VkDeviceAddress root = base + i * sizeof(Add);
        arguments[i] = (Add){total, i};
        vk->CmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof root, &root);
        vk->CmdDispatch(commands, 1, 1, 1);
        vk->CmdPipelineBarrier2(commands, &dependency);
    }
    double cost = (bench_thread_ns() - start) / DISPATCHES;
    peer_run(vk);
    BENCH_CHECK(((Total *)side->total.cpu)->value == EXPECTED_TOTAL);
    return cost;
}

static our_side ours_on(grebe_device *device) {
    our_side ours = {device};
    grebe_compute_desc desc = {{add_comp, sizeof add_comp, .root = GREBE_LAYOUT_OF(Add)}};
    BENCH_CHECK(!grebe_compute_pipeline_create(ours.device, &desc, &ours.pipeline));
    ours.total = ours_malloc(ours.device, sizeof(Total), GREBE_MEMORY_READBACK);
    return ours;
}

void bench_dispatch(const char *row) {
    our_side ours = ours_on(ours_open());
    their_side theirs;
    const peer *vk = &theirs.vk;
    peer_open(&theirs.vk, ours_name(ours.device));
    theirs.pipeline = peer_compute_pipeline(vk, add_comp, sizeof add_comp);
    theirs.total = peer_buffer_create(vk, sizeof(Total), true);
    theirs.arguments = peer_buffer_create(vk, DISPATCHES * sizeof(Add), false);

    const bench_variant variants[] = {{"grebe", ours_round, &ours},
                                      {"vulkan", vulkan_round, &theirs}};
    bench_compare(row, "ns", ROUNDS, variants, BENCH_COUNT(variants));

    peer_buffer_destroy(vk, theirs.total);
    peer_buffer_destroy(vk, theirs.arguments);
    peer_pipeline_destroy(vk, theirs.pipeline);
    peer_close(&theirs.vk);
    grebe_device_destroy(ours.device);
}

void bench_debug_layer(const char *row) {
    our_side sides[] = {
        ours_on(ours_open_checked(GREBE_DEBUG_CHECKS, GREBE_VALIDATION_NONE)),
        ours_on(ours_open_checked(GREBE_DEBUG_NONE, GREBE_VALIDATION_CORE)),
        ours_on(ours_open()),
    };
    const bench_variant variants[] = {{"grebe", checked_round, &sides[0]},
                                      {"khronos", checked_round, &sides[1]},
                                      {"unchecked", checked_round, &sides[2]}};
    bench_compare(row, "ns", CHECKED_ROUNDS, variants, BENCH_COUNT(variants));
    for (size_t i = 0; i < BENCH_COUNT(sides); i++)
        grebe_device_destroy(sides[i].device);
}
