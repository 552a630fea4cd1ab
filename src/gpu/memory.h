/* A device's memory: blocks from the back end, cut up by one pool for each class of memory. */
#ifndef GB_GPU_MEMORY_H
#define GB_GPU_MEMORY_H

#include <grebe/gpu.h>

#include "gpu/address_map.h"
#include "gpu/pool.h"

/* The first classes are the values of grebe_memory_kind. The rest are the back end's, for textures,
 * which have offsets where the others have addresses. */
enum {
    GB_FIRST_TEXTURE_CLASS = 3,
    GB_MEMORY_CLASSES = GB_FIRST_TEXTURE_CLASS + 32
};

typedef struct gb_block {
    /* The back end sets these. */
    grebe_address gpu;
    char *cpu;
    bool needs_cache_control; /* the CPU's caches are not coherent with it */

    uint64_t size;
    grebe_address begin, end; /* the part that the pool hands out */
    size_t taken_count;
    struct gb_memory_class *owner;
    struct gb_block *previous, *next;
} gb_block;

typedef struct gb_memory_class {
    uint32_t number;
    gb_block *blocks;
    uint64_t reserved;
    gb_span *spare; /* covers the one empty block that is kept */
    gb_pool pool;
} gb_memory_class;

typedef struct gb_memory {
    uint64_t readback_alignment; /* the back end may set it, to keep cache lines apart */
    uint64_t allocated;
    gb_span **buckets; /* a hash table of what grebe_malloc has handed out, by address */
    unsigned bucket_bits;
    size_t allocation_count;
    _Atomic uint32_t blocks_needing_cache_control;
    gb_memory_class *classes[GB_MEMORY_CLASSES];
    gb_address_map map;
} gb_memory;

typedef struct gb_request {
    uint32_t class_number;
    uint64_t size, alignment;
} gb_request;

/* The largest request that a block of this size is sure to hold. */
static inline uint64_t gb_largest_allocation(uint64_t block_size) {
    return (block_size / GB_PAGE_SIZE - 3) * GB_PAGE_SIZE;
}

grebe_result gb_memory_take_locked(grebe_device *device, gb_request request, gb_span **span);
void gb_memory_give_locked(grebe_device *device, gb_span *span);
void gb_memory_finish_locked(grebe_device *device);

/* Sends the CPU's writes to readback memory on to the GPU and, if `refresh`, makes the GPU's writes
 * visible to the CPU. Costs nothing where that memory is coherent. */
grebe_result gb_memory_sync_readback(grebe_device *device, bool refresh);

/* Returns the block that holds all of the range, or null. Takes no lock. */
static inline const gb_block *gb_memory_find(const gb_memory *memory, grebe_address address,
                                             uint64_t size) {
    const gb_block *block = gb_address_map_get(&memory->map, address);
    return block && address < block->end && size <= block->end - address ? block : NULL;
}

static inline void *gb_block_host_pointer(const gb_block *block, grebe_address address) {
    return block->cpu ? block->cpu + (address - block->gpu) : NULL;
}

#endif
