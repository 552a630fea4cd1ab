/* Opening and closing command lists, their errors, and the commands that belong to no stage. */
#include "gpu/commands.h"

#include <inttypes.h>

#include "gpu/backend.h"

enum {
    MAX_LISTS_IN_FLIGHT = 64
};

static const gb_block no_block;

static grebe_result take_list_locked(grebe_queue *queue, grebe_commands **commands) {
    if (!queue->idle)
        GB_TRY(gb_collect_locked(queue->device));
    if (queue->idle) {
        *commands = queue->idle;
        queue->idle = queue->idle->next;
        return GREBE_OK;
    }
    GB_TRY(gb_backend_commands_create(queue, commands));
    (*commands)->device = queue->device;
    (*commands)->queue = queue;
    return GREBE_OK;
}

grebe_result gb_commands_open(grebe_queue *queue, bool guards_fresh, grebe_commands **commands) {
    grebe_commands *list = NULL;
    gb_lock(&queue->device->lock);
    grebe_result result = take_list_locked(queue, &list);
    if (result == GREBE_OK)
        gb_lifetime_begin_locked(list, guards_fresh);
    gb_unlock(&queue->device->lock);
    GB_TRY(result);

    list->state = GB_LIST_IDLE;
    list->error = GREBE_OK;
    list->recent_block = &no_block;
    gb_forget_state(list);
    list->group_depth = 0;
    list->measurement_count = 0;
    gb_frame_uses_begin(&list->frame_uses);
    result = gb_backend_commands_begin(list);
    if (result == GREBE_OK)
        *commands = list;
    else
        grebe_discard(list);
    return result;
}

static grebe_result wait_for_room(grebe_queue *queue) {
    grebe_point oldest = {0, queue->kind};
    gb_lock(&queue->device->lock);
    if (queue->in_flight_count >= MAX_LISTS_IN_FLIGHT)
        oldest.value = queue->oldest_in_flight->done;
    gb_unlock(&queue->device->lock);
    return oldest.value ? grebe_wait(queue->device, oldest, GREBE_FOREVER) : GREBE_OK;
}

grebe_commands *grebe_begin(grebe_queue *queue) {
    grebe_commands *commands = NULL;
    if (!queue)
        gb_log_error(NULL, GREBE_ERROR_INVALID_ARGUMENT, "argument.null",
                     "grebe_begin was given a null queue");
    else if (wait_for_room(queue) == GREBE_OK)
        (void)gb_commands_open(queue, false, &commands);
    return commands;
}

static void stop_recording(grebe_commands *commands) {
    commands->state = GB_LIST_CLOSED;
    gb_frame_uses_end(commands);
    commands->scratch.cursor = (grebe_scratch_cursor){0};
}

static bool nothing_is_left_open(grebe_commands *commands) {
    for (uint32_t i = 0; i < commands->measurement_count; i++)
        if (!commands->measurements[i].ended)
            return GB_REFUSE(commands, "timer.not-ended", "a timer was begun and not ended");
    return GB_REQUIRE(commands, commands->state & GB_OUTSIDE_PASS, "pass.not-ended",
                      "the list was submitted inside a pass; call grebe_end_pass") &&
           GB_REQUIRE(commands, commands->group_depth == 0, "group.not-popped",
                      "a debug group was pushed and not popped");
}

grebe_result gb_commands_close(grebe_commands *commands) {
    if (commands->state != GB_LIST_FAILED)
        (void)nothing_is_left_open(commands);
    stop_recording(commands);
    return commands->error;
}

void grebe_discard(grebe_commands *commands) {
    if (!GB_EXPECT(commands, GB_RECORDING | GB_LIST_FAILED))
        return;
    stop_recording(commands);
    grebe_device *device = commands->device;
    gb_lock(&device->lock);
    gb_lifetime_end_locked(commands);
    (void)gb_collect_locked(device);
    gb_unlock(&device->lock);
}

bool gb_commands_keep(grebe_commands *commands, grebe_result result) {
    if (result != GREBE_OK && commands->state != GB_LIST_FAILED) {
        commands->state = GB_LIST_FAILED;
        commands->error = result;
    }
    return result == GREBE_OK;
}

void gb_report_state(grebe_commands *commands, unsigned allowed, const char *function) {
    if (!commands || commands->state == GB_LIST_FAILED)
        return;
    if (commands->state == GB_LIST_CLOSED)
        gb_log_error(&commands->device->log, GREBE_ERROR_INVALID_HANDLE, "commands.closed",
                     "%s was given a list that was already submitted or discarded", function);
    else if (!(allowed & GB_INSIDE_PASS) && (commands->state & GB_INSIDE_PASS))
        (void)GB_REFUSE(commands, "commands.inside-pass", "%s is not allowed inside a pass",
                        function);
    else if (!(allowed & GB_OUTSIDE_PASS) && (commands->state & GB_OUTSIDE_PASS))
        (void)GB_REFUSE(commands, "commands.outside-pass", "%s is allowed only inside a pass",
                        function);
    else
        (void)GB_REFUSE(commands, "commands.no-pipeline",
                        "%s needs a pipeline: call grebe_set_pipeline, and again after a pass "
                        "begins or ends",
                        function);
}

bool gb_require_queue(grebe_commands *commands, grebe_queue_kind kind, const char *what) {
    return GB_REQUIRE(commands, commands->queue->kind <= kind, "commands.queue",
                      "%s needs a list of the main %squeue", what,
                      kind == GREBE_QUEUE_COMPUTE ? "or the compute " : "");
}

/* Returns null after keeping an error. The debug layer checks each range, so it gets no shortcut.
 */
static const gb_block *find_block(grebe_commands *commands, grebe_address address, uint64_t size,
                                  const char *what) {
    const gb_debug_hooks *debug = commands->device->debug;
    if (GB_UNLIKELY(debug) && !debug->check_range(commands, address, size, what))
        return NULL;
    const gb_block *block = gb_memory_find(&commands->device->memory, address, size);
    if (GB_REQUIRE(commands, block, "address.not-allocated",
                   "%s, %" PRIu64 " bytes at 0x%" PRIx64 ", is not within allocated memory", what,
                   size, address) &&
        !debug)
        commands->recent_block = block;
    return block;
}

bool gb_require_range(grebe_commands *commands, grebe_address address, uint64_t size,
                      uint32_t alignment, const char *what, gb_place *place) {
    const gb_block *block = commands->recent_block;
    if (GB_UNLIKELY(address < block->begin || address >= block->end || size > block->end - address))
        block = find_block(commands, address, size, what);
    if (!block)
        return false;
    *place = (gb_place){block, address - block->gpu};
    return GB_REQUIRE(commands, (address & (alignment - 1)) == 0, "address.misaligned",
                      "%s, at 0x%" PRIx64 ", is not aligned to %u bytes", what, address, alignment);
}

void *gb_require_object(grebe_commands *commands, uint32_t slot, uint32_t generation,
                        gb_kind kind) {
    void *object = gb_handles_get(&commands->device->handles, slot, generation, kind);
    if (GB_UNLIKELY(!object)) {
        gb_report_handle(commands->device, generation, kind);
        gb_commands_keep(commands, GREBE_ERROR_INVALID_HANDLE);
    }
    return object;
}

static bool is_stage_mask(uint32_t stages) {
    return stages - 1 < GREBE_SYNC_ALL;
}

/* Apart from grebe_barrier, so that its common case saves no registers. */
static GB_COLD void refuse_barrier(grebe_commands *commands) {
    if (gb_is_in_state(commands, GB_OUTSIDE_PASS, "grebe_barrier"))
        (void)GB_REFUSE(commands, "barrier.stages",
                        "each side of a barrier is one or more GREBE_SYNC bits");
}

GB_FLATTEN void grebe_barrier(grebe_commands *commands, uint32_t before, uint32_t after) {
    if (GB_UNLIKELY(!commands) || GB_UNLIKELY(!(commands->state & GB_OUTSIDE_PASS)) ||
        GB_UNLIKELY(!is_stage_mask(before)) || GB_UNLIKELY(!is_stage_mask(after)))
        refuse_barrier(commands);
    else
        gb_backend_barrier(commands, before, after);
}

void gb_add_full_barrier(grebe_commands *commands) {
    gb_backend_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_ALL);
}

GB_FLATTEN void grebe_push_group(grebe_commands *commands, const char *name) {
    if (!GB_EXPECT(commands, GB_RECORDING) || !GB_REQUIRE_POINTER(commands, name))
        return;
    commands->group_depth++;
    gb_backend_push_group(commands, name);
}

GB_FLATTEN void grebe_pop_group(grebe_commands *commands) {
    if (!GB_EXPECT(commands, GB_RECORDING))
        return;
    uint32_t floor = commands->state & GB_INSIDE_PASS ? commands->group_depth_at_pass : 0;
    if (!GB_REQUIRE(commands, commands->group_depth > floor, "group.not-pushed",
                    "there is no debug group to pop; groups nest inside or around a pass"))
        return;
    commands->group_depth--;
    gb_backend_pop_group(commands);
}
