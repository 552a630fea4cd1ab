/* A suballocator: two-level segregated fit over ranges of addresses that it never touches. Taking
 * and giving back are constant time, and free neighbours coalesce. It has no lock.
 *
 * Coalescing and splitting touch several cold cache lines, so a few small spans of each size can be
 * parked whole instead, for the next request of that size. */
#ifndef GB_GPU_POOL_H
#define GB_GPU_POOL_H

#include <stdbool.h>
#include <stddef.h>

#include "base/macros.h"
#include "gpu/retiree.h"

/* Every address and size is a multiple of the granule. */
enum {
    GB_POOL_GRANULE = 16,
    GB_POOL_LEVELS = 56,
    GB_POOL_BIN_BITS = 5,
    GB_POOL_BINS = 1 << GB_POOL_BIN_BITS
};

enum {
    GB_POOL_LARGEST_PARKED = 128 << 10,
    GB_POOL_PARKING_BINS = 9 * GB_POOL_BINS + 1, /* up to that size */
    GB_POOL_PARKED_PER_BIN = 16,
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
    size_t parked_count;
    uint8_t parked_counts[GB_POOL_PARKING_BINS];
    gb_span *parked[GB_POOL_PARKING_BINS];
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

/* Frees every parked span. */
void gb_pool_unpark_all(gb_pool *pool);

/* Bins are numbered in order of size: one granule apart at first, then 32 to each power of two. */
static inline unsigned gb_pool_bin_shift(uint64_t size) {
    return gb_highest_bit(size / GB_POOL_GRANULE | GB_POOL_BINS) - GB_POOL_BIN_BITS;
}

static inline unsigned gb_pool_bin(uint64_t size) {
    unsigned shift = gb_pool_bin_shift(size);
    return (shift << GB_POOL_BIN_BITS) + (unsigned)(size / GB_POOL_GRANULE >> shift);
}

/* Rounds a request up to the granule or, if it could be parked, by up to 3% to its bin's size. */
static inline uint64_t gb_pool_round(uint64_t size) {
    unsigned shift = size <= GB_POOL_LARGEST_PARKED ? gb_pool_bin_shift(size) : 0;
    return gb_align_up(size, (uint64_t)GB_POOL_GRANULE << shift);
}

/* Parks a taken span whose size was rounded, and returns true; or returns false. */
static inline bool gb_pool_park(gb_pool *pool, gb_span *span) {
    unsigned bin = gb_pool_bin(span->size);
    if (span->size > GB_POOL_LARGEST_PARKED || pool->parked_counts[bin] == GB_POOL_PARKED_PER_BIN)
        return false;
    span->next_free = pool->parked[bin];
    pool->parked[bin] = span;
    pool->parked_counts[bin]++;
    pool->parked_count++;
    return true;
}

/* Takes a parked span for a request whose size was rounded, or returns null. */
static inline gb_span *gb_pool_unpark(gb_pool *pool, uint64_t size, uint64_t alignment) {
    unsigned bin = gb_pool_bin(size);
    gb_span *span = size <= GB_POOL_LARGEST_PARKED ? pool->parked[bin] : NULL;
    if (!span || (span->address & (alignment - 1)))
        return NULL;
    pool->parked[bin] = span->next_free;
    pool->parked_counts[bin]--;
    pool->parked_count--;
    return span;
}

#endif
