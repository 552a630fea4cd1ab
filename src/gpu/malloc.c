/* Allocations as users see them: known by their address alone. */
#include <inttypes.h>
#include <stdlib.h>

#include "gpu/device.h"

static inline gb_span **bucket_of(const gb_memory *memory, grebe_address address) {
    return &memory->buckets[(address * 0x9e3779b97f4a7c15) >> (64 - memory->bucket_bits)];
}

static inline void remember(gb_memory *memory, gb_span *span) {
    gb_span **bucket = bucket_of(memory, span->address);
    span->next_of_owner = *bucket;
    *bucket = span;
}

static inline size_t bucket_count(const gb_memory *memory) {
    return memory->buckets ? (size_t)1 << memory->bucket_bits : 0;
}

static GB_COLD bool add_buckets(gb_memory *memory) {
    gb_span **old = memory->buckets;
    size_t old_count = bucket_count(memory);
    unsigned bits = old ? memory->bucket_bits + 1 : 8;
    gb_span **buckets = calloc((size_t)1 << bits, sizeof *buckets);
    if (!buckets)
        return false;
    memory->buckets = buckets;
    memory->bucket_bits = bits;
    for (size_t i = 0; i < old_count; i++) {
        for (gb_span *span = old[i], *next; span; span = next) {
            next = span->next_of_owner;
            remember(memory, span);
        }
    }
    free(old);
    return true;
}

static inline gb_span *forget(gb_memory *memory, grebe_address address) {
    if (!memory->buckets)
        return NULL;
    gb_span **link = bucket_of(memory, address);
    while (*link && (*link)->address != address)
        link = &(*link)->next_of_owner;
    gb_span *span = *link;
    if (span) {
        *link = span->next_of_owner;
        memory->allocation_count--;
    }
    return span;
}

static inline grebe_result check_request(const grebe_device *device, gb_request request) {
    uint64_t limit = device->info.limits.allocation_size;
    if (request.class_number > GREBE_MEMORY_READBACK)
        return GB_INVALID(device, "malloc.kind", "%d is not a grebe_memory_kind",
                          (int)request.class_number);
    if (request.size == 0)
        return GB_INVALID(device, "malloc.zero-size", "cannot allocate 0 bytes");
    if (!gb_is_power_of_two(request.alignment))
        return GB_INVALID(device, "malloc.alignment",
                          "the alignment %" PRIu64 " is not a power of two", request.alignment);
    if (request.size > limit ||
        (request.alignment > GB_PAGE_SIZE && request.alignment > limit - request.size))
        return GB_FAIL(&device->log, GREBE_ERROR_LIMIT, "malloc.too-large",
                       "cannot allocate %" PRIu64 " bytes aligned to %" PRIu64
                       ": the most that this device allows at once is %" PRIu64,
                       request.size, request.alignment, limit);
    return GREBE_OK;
}

static inline grebe_result allocate_locked(grebe_device *device, gb_request request,
                                           grebe_memory *allocation) {
    gb_memory *memory = &device->memory;
    if (GB_UNLIKELY(memory->allocation_count >= bucket_count(memory) / 4)) {
        if (device->debug)
            return device->debug->allocate_locked(device, request, allocation);
        if (!add_buckets(memory))
            return GB_OUT_OF_MEMORY(&device->log);
    }
    gb_span *span = NULL;
    GB_TRY(gb_memory_take_locked(device, request, &span));
    remember(memory, span);
    memory->allocation_count++;
    *allocation = (grebe_memory){span->address, gb_block_host_pointer(span->block, span->address),
                                 request.size};
    return GREBE_OK;
}

grebe_result grebe_malloc_aligned(grebe_device *device, uint64_t size, uint64_t alignment,
                                  grebe_memory_kind kind, grebe_memory *memory) {
    if (memory)
        *memory = (grebe_memory){0};
    if (!device || !memory)
        return GB_NULL_ARGUMENT(device);
    gb_request request = {(uint32_t)kind, size, alignment};
    GB_TRY(check_request(device, request));
    if (kind == GREBE_MEMORY_READBACK)
        request.alignment = GB_MAX(alignment, device->memory.readback_alignment);

    gb_lock(&device->lock);
    grebe_result result = allocate_locked(device, request, memory);
    gb_unlock(&device->lock);
    return result;
}

grebe_result grebe_malloc(grebe_device *device, uint64_t size, grebe_memory_kind kind,
                          grebe_memory *memory) {
    return grebe_malloc_aligned(device, size, GB_POOL_GRANULE, kind, memory);
}

grebe_result grebe_free(grebe_device *device, grebe_address address) {
    if (!address)
        return GREBE_OK;
    if (!device)
        return GB_NULL_ARGUMENT(device);
    gb_lock(&device->lock);
    gb_span *span = forget(&device->memory, address);
    if (span)
        gb_retire_locked(device, &span->retiree, GB_KIND_ALLOCATION);
    gb_unlock(&device->lock);
    if (GB_UNLIKELY(!span) && device->debug)
        return device->debug->free(device, address);
    if (GB_UNLIKELY(!span))
        return GB_INVALID(device, "free.not-allocated",
                          "cannot free 0x%" PRIx64 ": it was freed already, or is not an address "
                          "that grebe_malloc returned",
                          address);
    return GREBE_OK;
}

grebe_result grebe_name_memory(grebe_device *device, grebe_address address, const char *name) {
    if (!device)
        return GB_NULL_ARGUMENT(device);
    return device->debug && address ? device->debug->name_memory(device, address, name) : GREBE_OK;
}

void *grebe_host_pointer(const grebe_device *device, grebe_address address) {
    const gb_block *block = device ? gb_memory_find(&device->memory, address, 1) : NULL;
    return block ? gb_block_host_pointer(block, address) : NULL;
}
