/* A suballocator: two-level segregated fit over ranges of addresses that it never touches. Taking
 * and giving back are constant time, and free neighbours coalesce. It has no lock. */
#ifndef GB_GPU_POOL_H
#define GB_GPU_POOL_H

#include <stdbool.h>
#include <stddef.h>

#include "gpu/retiree.h"

/* Every address and size is a multiple of the granule. */
enum {
    GB_POOL_GRANULE = 16,
    GB_POOL_LEVELS = 56,
    GB_POOL_BINS = 32
};

/* A free or taken part of a range. It fills one cache line. */
typedef struct gb_span {
    union {
        struct {
            struct gb_span *next_free, *previous_free;
        };
        /* While the span is taken, these are its owner's. */
        struct gb_span *next_of_owner;
        gb_retiree retiree;
    };
    uint64_t address, size;
    struct gb_span *before, *after; /* neighbours in the range */
    struct gb_block *block;
    bool is_free;
} gb_span;

/* Zero is empty. */
typedef struct gb_pool {
    uint64_t used_levels;
    uint32_t used_bins[GB_POOL_LEVELS];
    gb_span *spares;
    size_t spare_count;
    struct gb_span_slab *slabs;
    gb_span *bins[GB_POOL_LEVELS][GB_POOL_BINS];
} gb_pool;

void gb_pool_finish(gb_pool *pool);

/* Sets aside the host memory for one gb_pool_add and one gb_pool_take. False if there is none. */
bool gb_pool_reserve(gb_pool *pool);

/* Adds a range, and returns the free span that covers it. */
gb_span *gb_pool_add(gb_pool *pool, struct gb_block *block, uint64_t address, uint64_t size);

/* Removes a range, given the free span that covers it. */
void gb_pool_remove(gb_pool *pool, gb_span *whole);

/* Returns a free span that can hold the request, or null. */
gb_span *gb_pool_find(const gb_pool *pool, uint64_t size, uint64_t alignment);

/* Takes the request from a free span that can hold it. */
gb_span *gb_pool_take(gb_pool *pool, gb_span *from, uint64_t size, uint64_t alignment);

/* Frees a span, and returns the free span that it became part of. */
gb_span *gb_pool_give(gb_pool *pool, gb_span *span);

static inline bool gb_span_is_whole_range(const gb_span *span) {
    return !span->before && !span->after;
}

#endif
