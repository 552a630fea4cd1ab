#include "gpu/memory.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gpu/backend.h"

enum {
    SMALLEST_BLOCK = 4 << 20,
    LARGEST_BLOCK = 256 << 20,
    /* lavapipe loads one element past the end of a loop, which must not leave the block. */
    BLOCK_SLACK = 256,
};

static bool has_addresses(const gb_memory_class *owner) {
    return owner->number < GB_FIRST_TEXTURE_CLASS;
}

static void destroy_block(grebe_device *device, gb_block *block) {
    gb_memory_class *owner = block->owner;
    if (has_addresses(owner))
        gb_address_map_set(&device->memory.map, block->begin, block->end, NULL);
    *(block->previous ? &block->previous->next : &owner->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    owner->reserved -= block->size;
    device->memory.blocks_needing_cache_control -= block->needs_cache_control;
    gb_backend_block_destroy(device, block);
}

/* Frees a block, given the free span that covers it. */
static void drop_empty_block(grebe_device *device, gb_span *whole) {
    gb_block *block = whole->block;
    gb_pool_remove(&block->owner->pool, whole);
    destroy_block(device, block);
}

static void drop_spare(grebe_device *device, gb_memory_class *owner) {
    if (owner && owner->spare) {
        drop_empty_block(device, owner->spare);
        owner->spare = NULL;
    }
}

/* Fails with no message if the device is out of memory. */
static grebe_result add_block(grebe_device *device, gb_memory_class *owner, uint64_t size,
                              gb_span **whole) {
    gb_block *block = NULL;
    GB_TRY(gb_backend_block_create(device, owner->number, size, &block));
    block->size = size;
    block->owner = owner;
    block->end = size;
    if (has_addresses(owner)) {
        block->begin = gb_align_up(GB_MAX(block->gpu, 1), GB_PAGE_SIZE);
        block->end = (block->gpu + size - BLOCK_SLACK) / GB_POOL_GRANULE * GB_POOL_GRANULE;
        if (!gb_address_map_set(&device->memory.map, block->begin, block->end, block)) {
            gb_backend_block_destroy(device, block);
            return GB_OUT_OF_MEMORY(&device->log);
        }
    }
    block->next = owner->blocks;
    if (block->next)
        block->next->previous = block;
    owner->blocks = block;
    owner->reserved += size;
    device->memory.blocks_needing_cache_control += block->needs_cache_control;
    *whole = gb_pool_add(&owner->pool, block, block->begin, block->end - block->begin);
    return GREBE_OK;
}

/* Blocks grow with the class, so that a small program stays small and a large one needs few. When
 * memory is short, ever smaller ones are tried. */
static grebe_result add_block_for(grebe_device *device, gb_memory_class *owner, gb_request request,
                                  gb_span **whole) {
    uint64_t lost =
        has_addresses(owner) ? GB_MAX(request.alignment, GB_PAGE_SIZE) + BLOCK_SLACK : 0;
    uint64_t least = gb_align_up(request.size + lost, GB_PAGE_SIZE);
    uint64_t size = gb_align_up(owner->reserved / 2, SMALLEST_BLOCK);
    size = GB_MIN(GB_MAX(size, SMALLEST_BLOCK), LARGEST_BLOCK);
    for (;; size /= 4) {
        size = GB_MAX(gb_align_up(size, GB_PAGE_SIZE), least);
        grebe_result result = add_block(device, owner, size, whole);
        if (result != GREBE_ERROR_OUT_OF_DEVICE_MEMORY || size == least)
            return result;
    }
}

/* Finds room by ever dearer means: releases that are due and parked spans, a new block, then the
 * spare blocks and whatever the work in flight still holds. */
static GB_COLD grebe_result make_room(grebe_device *device, gb_memory_class *owner,
                                      gb_request request, gb_span **room) {
    GB_TRY(gb_collect_locked(device));
    for (bool last_try = false;; last_try = true) {
        gb_pool_unpark_all(&owner->pool);
        *room = gb_pool_find(&owner->pool, request.size, request.alignment);
        if (*room)
            return GREBE_OK;
        drop_spare(device, owner); /* it is too small */
        for (size_t i = 0; last_try && i < GB_MEMORY_CLASSES; i++)
            drop_spare(device, device->memory.classes[i]);
        grebe_result result = add_block_for(device, owner, request, room);
        if (result != GREBE_ERROR_OUT_OF_DEVICE_MEMORY)
            return result;
        if (last_try)
            return GB_FAIL(&device->log, GREBE_ERROR_OUT_OF_DEVICE_MEMORY, "memory.exhausted",
                           "out of GPU memory: %" PRIu64 " bytes were asked for, with %" PRIu64
                           " already allocated",
                           request.size, device->memory.allocated);
        GB_TRY(gb_reclaim_locked(device));
        if (device->debug)
            device->debug->end_quarantine_locked(device);
    }
}

static GB_COLD gb_memory_class *add_class(gb_memory *memory, uint32_t number) {
    gb_memory_class *owner = memory->classes[number] = calloc(1, sizeof *owner);
    if (owner)
        owner->number = number;
    return owner;
}

static GB_NOINLINE grebe_result carve(grebe_device *device, gb_request request, gb_span **span) {
    gb_memory_class *owner = device->memory.classes[request.class_number];
    if (GB_UNLIKELY(!owner))
        owner = add_class(&device->memory, request.class_number);
    if (GB_UNLIKELY(!owner || !gb_pool_reserve(&owner->pool)))
        return GB_OUT_OF_MEMORY(&device->log);
    gb_span *room = gb_pool_find(&owner->pool, request.size, request.alignment);
    if (GB_UNLIKELY(!room))
        GB_TRY(make_room(device, owner, request, &room));
    if (room == owner->spare)
        owner->spare = NULL;
    *span = gb_pool_take(&owner->pool, room, request.size, request.alignment);
    return GREBE_OK;
}

grebe_result gb_memory_take_locked(grebe_device *device, gb_request request, gb_span **span) {
    gb_memory_class *owner = device->memory.classes[request.class_number];
    request.alignment = GB_MAX(request.alignment, GB_POOL_GRANULE);
    request.size = gb_pool_round(request.size);
    *span = owner ? gb_pool_unpark(&owner->pool, request.size, request.alignment) : NULL;
    if (!*span)
        GB_TRY(carve(device, request, span));
    (*span)->block->taken_count++;
    device->memory.allocated += request.size;
    return GREBE_OK;
}

/* Each class keeps one empty block, so that allocating and freeing at its edge stays cheap. */
static GB_NOINLINE void give_last_of_block(grebe_device *device, gb_memory_class *owner,
                                           gb_span *span) {
    gb_pool_unpark_all(&owner->pool);
    gb_span *whole = gb_pool_give(&owner->pool, span);
    if (whole->size > 2 * (uint64_t)LARGEST_BLOCK ||
        (owner->spare && owner->spare->size >= whole->size)) {
        drop_empty_block(device, whole);
    } else {
        drop_spare(device, owner);
        owner->spare = whole;
    }
}

void gb_memory_give_locked(grebe_device *device, gb_span *span) {
    gb_memory_class *owner = span->block->owner;
    device->memory.allocated -= span->size;
    if (GB_UNLIKELY(--span->block->taken_count == 0))
        give_last_of_block(device, owner, span);
    else if (!gb_pool_park(&owner->pool, span))
        gb_pool_give(&owner->pool, span);
}

void gb_memory_finish_locked(grebe_device *device) {
    for (size_t i = 0; i < GB_MEMORY_CLASSES; i++) {
        gb_memory_class *owner = device->memory.classes[i];
        if (!owner)
            continue;
        while (owner->blocks)
            destroy_block(device, owner->blocks);
        gb_pool_finish(&owner->pool);
        free(owner);
    }
    free(device->memory.buckets);
    gb_address_map_finish(&device->memory.map);
}

grebe_result gb_memory_sync_readback(grebe_device *device, bool refresh) {
    if (!device->memory.blocks_needing_cache_control)
        return GREBE_OK;
    grebe_result result = GREBE_OK;
    gb_lock(&device->lock);
    const gb_block *block = device->memory.classes[GREBE_MEMORY_READBACK]->blocks;
    for (; block && result == GREBE_OK; block = block->next)
        if (block->needs_cache_control)
            result = gb_backend_block_sync(device, block, refresh);
    gb_unlock(&device->lock);
    return result;
}

grebe_budget grebe_query_budget(grebe_device *device) {
    grebe_budget budget = {0};
    if (!device)
        return budget;
    gb_lock(&device->lock);
    (void)gb_collect_locked(device);
    budget.allocated = device->memory.allocated;
    for (size_t i = 0; i < GB_MEMORY_CLASSES; i++)
        if (device->memory.classes[i])
            budget.reserved += device->memory.classes[i]->reserved;
    gb_backend_budget(device, &budget);
    gb_unlock(&device->lock);
    return budget;
}
