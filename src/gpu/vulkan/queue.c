/* Queues, their timelines, and submits. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

/* Each kind takes a family that can do no more than it needs, and else the kind before it. */
void gb_vk_choose_queues(gb_vk_device *vk) {
    static const struct {
        VkQueueFlags wanted, unwanted;
    } kinds[GB_QUEUE_COUNT] = {
        [GREBE_QUEUE_MAIN] = {GB_VK_MAIN_QUEUE, 0},
        [GREBE_QUEUE_COMPUTE] = {VK_QUEUE_COMPUTE_BIT, VK_QUEUE_GRAPHICS_BIT},
        /* Video and optical flow families can copy too, but are not meant for it. */
        [GREBE_QUEUE_COPY] = {VK_QUEUE_TRANSFER_BIT,
                              ~(VkQueueFlags)(VK_QUEUE_TRANSFER_BIT | VK_QUEUE_SPARSE_BINDING_BIT |
                                              VK_QUEUE_PROTECTED_BIT)},
    };
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++) {
        gb_vk_queue *queue = &vk->queues[kind];
        queue->family = gb_vk_find_family(&vk->instance, vk->adapter, kinds[kind].wanted,
                                          kinds[kind].unwanted, &queue->timestamp_bits);
        if (queue->family == UINT32_MAX && kind > 0)
            *queue = vk->queues[kind - 1];
        else
            vk->families[vk->family_count++] = queue->family;
    }
}

static void fill_stages(gb_vk_queue *queue, int kind) {
    static const VkPipelineStageFlags2 by_bit[] = {
        VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
        VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
        VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
            VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT |
            VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
    };
    static const uint32_t allowed[GB_QUEUE_COUNT] = {
        [GREBE_QUEUE_MAIN] = GREBE_SYNC_ALL,
        [GREBE_QUEUE_COMPUTE] = GREBE_SYNC_COPY | GREBE_SYNC_COMPUTE | GREBE_SYNC_INDIRECT,
        [GREBE_QUEUE_COPY] = GREBE_SYNC_COPY,
    };
    for (uint32_t set = 0; set <= GREBE_SYNC_ALL; set++)
        for (uint32_t bit = 0; bit < GB_COUNT(by_bit); bit++)
            if ((set & allowed[kind]) >> bit & 1)
                queue->stages[set] |= by_bit[bit];
}

grebe_result gb_vk_queues_init(gb_vk_device *vk) {
    VkSemaphoreTypeCreateInfo timeline = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                          .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &timeline};
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++) {
        gb_vk_queue *queue = &vk->queues[kind];
        vk->instance.call.GetDeviceQueue(vk->handle, queue->family, 0, &queue->handle);
        fill_stages(queue, kind);
        GB_TRY(GB_VK_CREATE(vk, Semaphore, &info, &queue->timeline));
    }
    return GREBE_OK;
}

void gb_vk_queues_finish(gb_vk_device *vk) {
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++)
        GB_VK_DESTROY(vk, Semaphore, vk->queues[kind].timeline);
    free(vk->submitted);
}

static grebe_result make_room(gb_vk_device *vk, const gb_batch *batch) {
    uint32_t count = batch->count + GREBE_MAX_SWAPCHAINS + 1; /* frames to begin, and one to end */
    if (count <= vk->submitted_capacity)
        return GREBE_OK;
    void *larger = realloc(vk->submitted, count * sizeof *vk->submitted);
    if (!larger)
        return GB_OUT_OF_MEMORY(&vk->shared.log);
    vk->submitted = larger;
    vk->submitted_capacity = count;
    return GREBE_OK;
}

static grebe_result end_lists(gb_vk_device *vk, const gb_batch *batch,
                              VkCommandBufferSubmitInfo *info) {
    if (batch->last && batch->presented)
        gb_vk_finish_frame(batch->last, batch->presented->image);
    /* A semaphore alone orders neither the next submit nor the CPU's reads. */
    if (batch->last)
        gb_vk_barrier(batch->last, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                      VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    for (grebe_commands *commands = batch->first; commands; commands = commands->next) {
        VkCommandBuffer handle = gb_vk_commands_of(commands)->handle;
        GB_TRY(GB_VK_CALL(&vk->instance, EndCommandBuffer, handle));
        *info++ =
            (VkCommandBufferSubmitInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, handle};
    }
    return GREBE_OK;
}

static VkSemaphoreSubmitInfo point_info(const gb_vk_queue *queue, uint64_t value) {
    return (VkSemaphoreSubmitInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL, queue->timeline,
                                   value, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

grebe_result gb_backend_submit(const gb_batch *batch) {
    gb_vk_device *vk = gb_vk_device_of(batch->queue->device);
    const gb_vk_queue *queue = &vk->queues[batch->queue->kind];
    GB_TRY(make_room(vk, batch));

    VkSemaphoreSubmitInfo waits[GB_QUEUE_COUNT + GREBE_MAX_SWAPCHAINS];
    uint32_t wait_count = 0;
    uint32_t count = 0;
    for (uint32_t rest = batch->unready; rest; rest &= rest - 1) {
        gb_vk_frame_step begin =
            gb_vk_frame_begin(vk->shared.windows.swapchains[gb_lowest_bit(rest)]);
        waits[wait_count++] = begin.semaphore;
        if (!(batch->self_readied >> gb_lowest_bit(rest) & 1))
            vk->submitted[count++] = begin.commands;
    }
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++)
        if (batch->waits[kind])
            waits[wait_count++] = point_info(&vk->queues[kind], batch->waits[kind]);
    GB_TRY(end_lists(vk, batch, vk->submitted + count));
    count += batch->count;

    VkSemaphoreSubmitInfo signals[2];
    uint32_t signal_count = 0;
    if (batch->presented) {
        gb_vk_frame_step end = gb_vk_frame_end(batch->presented);
        if (!batch->last)
            vk->submitted[count++] = end.commands;
        signals[signal_count++] = end.semaphore;
    }
    signals[signal_count++] = point_info(queue, batch->value);
    VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = wait_count,
        .pWaitSemaphoreInfos = waits,
        .commandBufferInfoCount = count,
        .pCommandBufferInfos = vk->submitted,
        .signalSemaphoreInfoCount = signal_count,
        .pSignalSemaphoreInfos = signals,
    };
    return GB_VK_CALL(&vk->instance, QueueSubmit2, queue->handle, 1, &info, VK_NULL_HANDLE);
}

grebe_result gb_backend_completed(grebe_queue *queue, uint64_t *value) {
    gb_vk_device *vk = gb_vk_device_of(queue->device);
    return GB_VK(vk, GetSemaphoreCounterValue, vk->queues[queue->kind].timeline, value);
}

grebe_result gb_backend_wait(grebe_queue *queue, uint64_t value, uint64_t timeout_ns) {
    gb_vk_device *vk = gb_vk_device_of(queue->device);
    VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                .semaphoreCount = 1,
                                .pSemaphores = &vk->queues[queue->kind].timeline,
                                .pValues = &value};
    VkResult result = vk->instance.call.WaitSemaphores(vk->handle, &info, timeout_ns);
    if (result == VK_TIMEOUT)
        return GREBE_TIMEOUT;
    return gb_vk_check(&vk->shared.log, result, "vkWaitSemaphores");
}
