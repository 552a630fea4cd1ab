/* alloc-1k and alloc-10k: with that many allocations live, free one at random and allocate another
 * of 256 B to 64 KiB. Each must end with a GPU address and a CPU pointer. */
#include <stdlib.h>

#include "ours.h"
#include "vulkan_peer.h"

#include <vk_mem_alloc.h>

enum {
    STEPS = 100000,
    ROUNDS = 21,
    SMALLEST = 256,
    LARGEST = 64 << 10
};

typedef struct step {
    uint32_t slot, size;
} step;

typedef struct slot {
    grebe_memory memory;
    VkBuffer buffer;
    VmaAllocation allocation;
} slot;

typedef struct churn {
    uint32_t live;
    uint64_t random;
    step *steps;
    slot *slots;
    grebe_device *device;
    const peer *vk;
    VmaAllocator allocator;
} churn;

static churn churn_create(uint32_t live) {
    return (churn){live, 1, bench_allocate(STEPS, sizeof(step)),
                   bench_allocate(live, sizeof(slot))};
}

/* The first steps visit every slot, so that the warm-up round fills them all. */
static void plan_steps(churn *run) {
    for (uint32_t i = 0; i < STEPS; i++)
        run->steps[i] = (step){run->slots[run->live - 1].memory.size || i >= run->live
                                   ? bench_random(&run->random, run->live)
                                   : i,
                               SMALLEST + bench_random(&run->random, LARGEST - SMALLEST + 1)};
}

static int by_address(const void *a, const void *b) {
    grebe_address left = ((const grebe_memory *)a)->gpu;
    grebe_address right = ((const grebe_memory *)b)->gpu;
    return (left > right) - (left < right);
}

static void check_no_overlap(const churn *run) {
    grebe_memory *sorted = bench_allocate(run->live, sizeof *sorted);
    for (uint32_t i = 0; i < run->live; i++)
        sorted[i] = run->slots[i].memory;
    qsort(sorted, run->live, sizeof *sorted, by_address);
    for (uint32_t i = 0; i < run->live; i++)
        BENCH_CHECK(sorted[i].cpu &&
                    (i == 0 || sorted[i - 1].gpu + sorted[i - 1].size <= sorted[i].gpu));
    free(sorted);
}

static double ours_round(void *state) {
    churn *run = state;
    plan_steps(run);
    double start = bench_thread_ns();
    for (const step *at = run->steps; at < run->steps + STEPS; at++) {
        grebe_memory *memory = &run->slots[at->slot].memory;
        BENCH_CHECK(!grebe_free(run->device, memory->gpu));
        BENCH_CHECK(!grebe_malloc(run->device, at->size, GREBE_MEMORY_UPLOAD, memory));
    }
    double cost = (bench_thread_ns() - start) / STEPS;
    check_no_overlap(run);
    return cost;
}

static double vma_round(void *state) {
    churn *run = state;
    const VmaAllocationCreateInfo wish = {
        .flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                 VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT,
        .usage = VMA_MEMORY_USAGE_AUTO};
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    plan_steps(run);
    double start = bench_thread_ns();
    for (const step *at = run->steps; at < run->steps + STEPS; at++) {
        slot *held = &run->slots[at->slot];
        VmaAllocationInfo given;
        info.size = at->size;
        vmaDestroyBuffer(run->allocator, held->buffer, held->allocation);
        BENCH_CHECK(!vmaCreateBuffer(run->allocator, &info, &wish, &held->buffer, &held->allocation,
                                     &given));
        VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                           held->buffer};
        held->memory = (grebe_memory){run->vk->GetBufferDeviceAddress(run->vk->device, &query),
                                      given.pMappedData, at->size};
    }
    double cost = (bench_thread_ns() - start) / STEPS;
    check_no_overlap(run);
    return cost;
}

static void compare_with_live(const char *row, uint32_t live) {
    churn ours = churn_create(live);
    churn theirs = churn_create(live);
    peer vk;
    ours.device = ours_open();
    peer_open(&vk, ours_name(ours.device));
    theirs.vk = &vk;
    VmaAllocatorCreateInfo info = {
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = vk.adapter,
        .device = vk.device,
        .pVulkanFunctions = &(VmaVulkanFunctions){vk.GetInstanceProcAddr, vk.GetDeviceProcAddr},
        .instance = vk.instance,
        .vulkanApiVersion = VK_API_VERSION_1_3};
    BENCH_CHECK(!vmaCreateAllocator(&info, &theirs.allocator));

    const bench_variant variants[] = {{"grebe", ours_round, &ours}, {"vma", vma_round, &theirs}};
    bench_compare(row, "ns", ROUNDS, variants, BENCH_COUNT(variants));

    for (uint32_t i = 0; i < live; i++)
        vmaDestroyBuffer(theirs.allocator, theirs.slots[i].buffer, theirs.slots[i].allocation);
    vmaDestroyAllocator(theirs.allocator);
    peer_close(&vk);
    grebe_device_destroy(ours.device);
    free(ours.steps);
    free(ours.slots);
    free(theirs.steps);
    free(theirs.slots);
}

void bench_alloc_1k(const char *row) {
    compare_with_live(row, 1000);
}

void bench_alloc_10k(const char *row) {
    compare_with_live(row, 10000);
}
