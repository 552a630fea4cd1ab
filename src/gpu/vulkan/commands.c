/* Command buffers, barriers, debug groups and timestamps. Each list has a pool of its own, so any
 * thread can record it with no lock. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

enum {
    TIMESTAMP_COUNT = 2 * GB_MAX_MEASUREMENTS
};

static grebe_result init(gb_vk_device *vk, gb_vk_commands *list, const gb_vk_queue *queue) {
    list->call = &vk->instance.call;
    list->pipeline_layout = vk->pipeline_layout;
    list->stages = queue->stages;
    list->barrier = (VkMemoryBarrier2){.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                       .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT |
                                                        VK_ACCESS_2_MEMORY_WRITE_BIT};
    list->dependency = (VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                          .memoryBarrierCount = 1,
                                          .pMemoryBarriers = &list->barrier};
    list->label.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, queue->family};
    GB_TRY(GB_VK_CREATE(vk, CommandPool, &pool, &list->pool));
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                          list->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    return GB_VK(vk, AllocateCommandBuffers, &buffer, &list->handle);
}

static void destroy(gb_vk_device *vk, gb_vk_commands *list) {
    GB_VK_DESTROY(vk, CommandPool, list->pool);
    GB_VK_DESTROY(vk, QueryPool, list->timestamps);
    free(list);
}

grebe_result gb_backend_commands_create(grebe_queue *queue, grebe_commands **commands) {
    gb_vk_device *vk = gb_vk_device_of(queue->device);
    gb_vk_commands *list = calloc(1, sizeof *list);
    if (!list)
        return GB_OUT_OF_MEMORY(&vk->shared.log);
    grebe_result result = init(vk, list, &vk->queues[queue->kind]);
    if (result == GREBE_OK)
        *commands = &list->shared;
    else
        destroy(vk, list);
    return result;
}

void gb_backend_commands_destroy(grebe_commands *commands) {
    destroy(gb_vk_device_of(commands->device), gb_vk_commands_of(commands));
}

grebe_result gb_backend_commands_begin(grebe_commands *commands) {
    gb_vk_device *vk = gb_vk_device_of(commands->device);
    gb_vk_commands *list = gb_vk_commands_of(commands);
    gb_vk_forget_bindings(commands);
    GB_TRY(GB_VK(vk, ResetCommandPool, list->pool, 0));
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                     VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return GB_VK_CALL(&vk->instance, BeginCommandBuffer, list->handle, &info);
}

static void record_barrier(const gb_vk_commands *list) {
    list->call->CmdPipelineBarrier2(list->handle, &list->dependency);
}

void gb_vk_barrier(grebe_commands *commands, VkPipelineStageFlags2 before,
                   VkPipelineStageFlags2 after) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    if (list->barrier.srcStageMask != before || list->barrier.dstStageMask != after) {
        list->barrier.srcStageMask = before;
        list->barrier.dstStageMask = after;
        list->barrier_sides = 0;
    }
    record_barrier(list);
}

void gb_backend_barrier(grebe_commands *commands, uint32_t before, uint32_t after) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    uint32_t sides = before << 8 | after;
    if (GB_UNLIKELY(sides != list->barrier_sides)) {
        if (!list->stages[before] || !list->stages[after]) /* this queue has no such work */
            return;
        list->barrier.srcStageMask = list->stages[before];
        list->barrier.dstStageMask = list->stages[after];
        list->barrier_sides = sides;
    }
    record_barrier(list);
}

void gb_backend_push_group(grebe_commands *commands, const char *name) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    if (list->label.pLabelName != name)
        list->label.pLabelName = name;
    if (list->call->CmdBeginDebugUtilsLabelEXT)
        list->call->CmdBeginDebugUtilsLabelEXT(list->handle, &list->label);
}

void gb_backend_pop_group(grebe_commands *commands) {
    const gb_vk_commands *list = gb_vk_commands_of(commands);
    if (list->call->CmdEndDebugUtilsLabelEXT)
        list->call->CmdEndDebugUtilsLabelEXT(list->handle);
}

grebe_result gb_backend_timestamp(grebe_commands *commands, uint32_t number) {
    gb_vk_device *vk = gb_vk_device_of(commands->device);
    gb_vk_commands *list = gb_vk_commands_of(commands);
    if (!list->timestamps) {
        VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = TIMESTAMP_COUNT};
        GB_TRY(GB_VK_CREATE(vk, QueryPool, &info, &list->timestamps));
    }
    if (number == 0)
        list->call->ResetQueryPool(vk->handle, list->timestamps, 0, TIMESTAMP_COUNT);
    GB_VK_RECORD(commands, WriteTimestamp2, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, list->timestamps,
                 number);
    return GREBE_OK;
}

grebe_result gb_backend_read_measurements(grebe_commands *commands, uint32_t count,
                                          uint64_t *nanoseconds) {
    gb_vk_device *vk = gb_vk_device_of(commands->device);
    uint64_t ticks[GB_MAX_MEASUREMENTS][2];
    GB_TRY(GB_VK(vk, GetQueryPoolResults, gb_vk_commands_of(commands)->timestamps, 0, 2 * count,
                 sizeof ticks, ticks, sizeof ticks[0][0],
                 VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    uint64_t mask = UINT64_MAX >> (64 - vk->queues[commands->queue->kind].timestamp_bits);
    for (uint32_t i = 0; i < count; i++)
        nanoseconds[i] = (uint64_t)((double)((ticks[i][1] - ticks[i][0]) & mask) *
                                    vk->properties.limits.timestampPeriod);
    return GREBE_OK;
}
