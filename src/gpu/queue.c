/* Submitting command lists, and waiting for their points. */
#include <inttypes.h>

#include "gpu/backend.h"

static grebe_result check_point(grebe_device *device, grebe_point point) {
    if (GB_BEYOND(point.queue, GREBE_QUEUE_COPY) ||
        point.value > device->queues[point.queue].submitted)
        return GB_INVALID(device, "point.not-submitted",
                          "no submit to this device returned the point %" PRIu64 " of queue %d",
                          point.value, point.queue);
    return GREBE_OK;
}

static grebe_result gather_waits(grebe_device *device, const grebe_submit_desc *desc,
                                 gb_batch *batch) {
    if (desc->wait_count && !desc->waits)
        return GB_INVALID(device, "argument.null", "a submit has a wait count but no points");
    for (uint32_t i = 0; i < desc->wait_count; i++) {
        grebe_point point = desc->waits[i];
        GB_TRY(check_point(device, point));
        batch->waits[point.queue] = GB_MAX(batch->waits[point.queue], point.value);
    }
    return GREBE_OK;
}

/* Closes a list and appends it to the batch, whatever the result, if it was open. */
static grebe_result add_list(gb_batch *batch, grebe_commands *commands) {
    grebe_device *device = batch->queue->device;
    if (!commands)
        return GB_INVALID(device, "submit.null-list",
                          "a submitted list is null, as when grebe_begin has failed");
    if (commands->device != device) {
        grebe_discard(commands);
        return GB_INVALID(device, "submit.queue", "a list was submitted to another device");
    }
    if (!gb_is_in_state(commands, GB_RECORDING | GB_LIST_FAILED, "grebe_submit"))
        return GREBE_ERROR_INVALID_HANDLE;
    commands->next = NULL;
    *(batch->first ? &batch->last->next : &batch->first) = commands;
    batch->last = commands;
    batch->count++;
    GB_TRY(gb_commands_close(commands));
    if (commands->queue != batch->queue)
        return GB_INVALID(device, "submit.queue",
                          "a list was submitted to another queue than it was begun on");
    return GREBE_OK;
}

/* Puts a batch's lists in flight, or if `result` is an error, back for reuse. */
static void settle(gb_batch *batch, grebe_result result) {
    grebe_queue *queue = batch->queue;
    gb_lock(&queue->device->lock);
    for (grebe_commands *commands = batch->first, *next; commands; commands = next) {
        next = commands->next;
        commands->done = batch->value;
        if (result != GREBE_OK)
            gb_lifetime_end_locked(commands);
    }
    if (result == GREBE_OK && batch->first) {
        *(queue->oldest_in_flight ? &queue->newest_in_flight->next : &queue->oldest_in_flight) =
            batch->first;
        queue->newest_in_flight = batch->last;
        queue->in_flight_count += batch->count;
    }
    /* An error here is the device's loss, which the next wait or submit returns. */
    (void)gb_collect_locked(queue->device);
    gb_unlock(&queue->device->lock);
}

/* Needs the submit lock. */
static grebe_result send(gb_batch *batch) {
    grebe_queue *queue = batch->queue;
    grebe_point initialized = queue->device->textures_initialized;
    batch->waits[initialized.queue] = GB_MAX(batch->waits[initialized.queue], initialized.value);
    batch->waits[queue->kind] = 0; /* a queue's submits are in order already */
    batch->value = queue->submitted + 1;
    GB_TRY(gb_frames_before_submit(batch));
    GB_TRY(gb_backend_submit(batch));
    gb_frames_after_submit(batch);
    queue->submitted = batch->value;
    return GREBE_OK;
}

static bool has_fresh_textures(grebe_device *device) {
    gb_lock(&device->lock);
    bool any = device->fresh_textures != NULL;
    gb_unlock(&device->lock);
    return any;
}

/* Textures are made without a command list, so the first submit after that brings them into a
 * usable state, and every other queue waits for it. Needs the submit lock. */
static grebe_result initialize_fresh_textures(grebe_queue *queue) {
    grebe_device *device = queue->device;
    if (!has_fresh_textures(device))
        return GREBE_OK;
    grebe_commands *commands = NULL;
    GB_TRY(gb_commands_open(queue, true, &commands));
    gb_texture *taken = gb_texture_initialize_fresh(commands);
    gb_batch batch = {.queue = queue};
    grebe_result result = add_list(&batch, commands);
    if (result == GREBE_OK)
        result = send(&batch);
    if (result == GREBE_OK)
        device->textures_initialized = (grebe_point){batch.value, queue->kind};
    else
        gb_texture_restore_fresh(device, taken);
    settle(&batch, result);
    return result;
}

static grebe_result gather(const grebe_submit_desc *desc, gb_batch *batch) {
    grebe_result result = GREBE_OK;
    for (uint32_t i = 0; i < desc->count; i++) {
        grebe_result added = add_list(batch, desc->commands[i]);
        if (result == GREBE_OK)
            result = added;
    }
    GB_TRY(result);
    GB_TRY(gather_waits(batch->queue->device, desc, batch));
    if (batch->queue->device->debug)
        GB_TRY(batch->queue->device->debug->check_batch(batch));
    return gb_memory_sync_readback(batch->queue->device, false);
}

grebe_result gb_submit(grebe_queue *queue, const grebe_submit_desc *desc, gb_swapchain *presented,
                       grebe_point *done) {
    if (done)
        *done = (grebe_point){0};
    grebe_device *device = queue ? queue->device : NULL;
    const char *function = presented ? "grebe_present" : "grebe_submit";
    if (!desc || (desc->count && !desc->commands))
        return GB_NULL_ARGUMENT_TO(device, function);
    if (!device) {
        for (uint32_t i = 0; i < desc->count; i++)
            grebe_discard(desc->commands[i]);
        return GB_NULL_ARGUMENT_TO(device, function);
    }

    gb_batch batch = {.queue = queue, .presented = presented};
    grebe_result result = gather(desc, &batch);
    gb_lock(&device->submit_lock);
    if (result == GREBE_OK)
        result = initialize_fresh_textures(queue);
    if (result == GREBE_OK)
        result = send(&batch);
    settle(&batch, result);
    gb_unlock(&device->submit_lock);
    if (result == GREBE_OK && done)
        *done = (grebe_point){batch.value, queue->kind};
    return result;
}

grebe_result grebe_submit(grebe_queue *queue, const grebe_submit_desc *desc, grebe_point *done) {
    return gb_submit(queue, desc, NULL, done);
}

grebe_result grebe_wait(grebe_device *device, grebe_point point, uint64_t timeout_ns) {
    if (!device)
        return GB_NULL_ARGUMENT(device);
    GB_TRY(check_point(device, point));
    if (point.value == 0)
        return GREBE_OK;
    GB_TRY(gb_backend_wait(&device->queues[point.queue], point.value, timeout_ns));
    gb_lock(&device->lock);
    grebe_result result = gb_collect_locked(device);
    gb_unlock(&device->lock);
    GB_TRY(result);
    return gb_memory_sync_readback(device, true);
}

grebe_result grebe_wait_idle(grebe_device *device) {
    if (!device)
        return GB_NULL_ARGUMENT(device);
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++) {
        grebe_point newest = {device->queues[kind].submitted, (grebe_queue_kind)kind};
        GB_TRY(grebe_wait(device, newest, GREBE_FOREVER));
    }
    return GREBE_OK;
}
