#include "gpu/lifetime.h"

#include <stdlib.h>

#include "gpu/backend.h"

/* The serial of the oldest live list would do too, but lists that overlap would then hand it on for
 * ever, and nothing would be released. */
static uint64_t serial_before_fresh_textures(const grebe_device *device) {
    uint64_t serial = device->lifetimes.serial;
    for (const gb_texture *texture = device->fresh_textures; texture; texture = texture->next_fresh)
        serial = GB_MIN(serial, texture->first_serial);
    return serial;
}

void gb_lifetime_begin_locked(grebe_commands *commands, bool guards_fresh) {
    gb_lifetimes *lifetimes = &commands->device->lifetimes;
    commands->serial =
        guards_fresh ? serial_before_fresh_textures(commands->device) : ++lifetimes->serial;
    commands->newer = NULL;
    commands->older = lifetimes->newest;
    while (commands->older && commands->older->serial > commands->serial) {
        commands->newer = commands->older;
        commands->older = commands->older->older;
    }
    *(commands->older ? &commands->older->newer : &lifetimes->oldest) = commands;
    *(commands->newer ? &commands->newer->older : &lifetimes->newest) = commands;
}

void gb_lifetime_end_locked(grebe_commands *commands) {
    gb_lifetimes *lifetimes = &commands->device->lifetimes;
    *(commands->older ? &commands->older->newer : &lifetimes->oldest) = commands->newer;
    *(commands->newer ? &commands->newer->older : &lifetimes->newest) = commands->older;
    gb_scratch_recycle_locked(commands);
    if (commands->watched)
        commands->device->debug->end_list_locked(commands);
    commands->next = commands->queue->idle;
    commands->queue->idle = commands;
}

static void release_pipeline(grebe_device *device, gb_pipeline *pipeline) {
    if (pipeline->traced)
        device->debug->forget_pipeline(pipeline);
    gb_backend_pipeline_destroy(device, pipeline);
}

static GB_NOINLINE void release_object(grebe_device *device, gb_object *object) {
    if (object->generation)
        gb_handles_recycle(&device->handles, object);
    if (object->kind == GB_KIND_TEXTURE)
        gb_texture_release_locked(device, (gb_texture *)object);
    else if (object->kind == GB_KIND_PIPELINE)
        release_pipeline(device, (gb_pipeline *)object);
    else if (object->kind == GB_KIND_SWAPCHAIN)
        gb_swapchain_release_locked(device, (gb_swapchain *)object);
    else
        free(object);
}

void gb_release_locked(grebe_device *device, gb_retiree *retiree, gb_kind kind) {
    if (kind == GB_KIND_ALLOCATION)
        gb_memory_give_locked(device, (gb_span *)retiree);
    else if (kind == GB_KIND_VIEW)
        gb_heap_release_view_locked(device, (gb_view *)retiree);
    else if (kind == GB_KIND_SAMPLER)
        gb_heap_release_sampler_locked(device, (gb_sampler *)retiree);
    else if (kind == GB_KIND_WATCHED)
        device->debug->release_locked(device, retiree);
    else
        release_object(device, (gb_object *)retiree);
}

void gb_retire_locked(grebe_device *device, gb_retiree *retiree, gb_kind kind) {
    gb_lifetimes *lifetimes = &device->lifetimes;
    if (!lifetimes->oldest) {
        gb_release_locked(device, retiree, kind);
        return;
    }
    *retiree = (gb_retiree){NULL, lifetimes->serial & GB_SERIAL_MASK, (uint8_t)kind};
    *(lifetimes->first_due ? &lifetimes->last_due->next : &lifetimes->first_due) = retiree;
    lifetimes->last_due = retiree;
}

static void release_due(grebe_device *device) {
    gb_lifetimes *lifetimes = &device->lifetimes;
    uint64_t oldest = lifetimes->oldest ? lifetimes->oldest->serial : UINT64_MAX;
    while (lifetimes->first_due && lifetimes->first_due->serial < oldest) {
        gb_retiree *retiree = lifetimes->first_due;
        lifetimes->first_due = retiree->next;
        gb_release_locked(device, retiree, (gb_kind)retiree->kind);
    }
}

static grebe_result end_finished_lists(grebe_queue *queue) {
    uint64_t completed = 0;
    if (queue->oldest_in_flight)
        GB_TRY(gb_backend_completed(queue, &completed));
    while (queue->oldest_in_flight && queue->oldest_in_flight->done <= completed) {
        grebe_commands *commands = queue->oldest_in_flight;
        GB_TRY(gb_timers_finish_locked(commands));
        queue->oldest_in_flight = commands->next;
        queue->in_flight_count--;
        gb_lifetime_end_locked(commands);
    }
    return GREBE_OK;
}

grebe_result gb_collect_locked(grebe_device *device) {
    grebe_result result = GREBE_OK;
    for (int kind = 0; kind < GB_QUEUE_COUNT && result == GREBE_OK; kind++)
        result = end_finished_lists(&device->queues[kind]);
    release_due(device);
    return result;
}

grebe_result gb_reclaim_locked(grebe_device *device) {
    for (int kind = 0; kind < GB_QUEUE_COUNT && device->lifetimes.first_due; kind++) {
        grebe_queue *queue = &device->queues[kind];
        if (queue->oldest_in_flight)
            GB_TRY(gb_backend_wait(queue, queue->newest_in_flight->done, GREBE_FOREVER));
    }
    return gb_collect_locked(device);
}

void gb_lifetimes_finish_locked(grebe_device *device) {
    while (device->lifetimes.oldest)
        gb_lifetime_end_locked(device->lifetimes.oldest);
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++) {
        grebe_queue *queue = &device->queues[kind];
        while (queue->idle) {
            grebe_commands *commands = queue->idle;
            queue->idle = commands->next;
            gb_backend_commands_destroy(commands);
        }
    }
    release_due(device);
}
