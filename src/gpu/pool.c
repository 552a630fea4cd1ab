#include "gpu/pool.h"

#include <stdlib.h>

enum {
    SPANS_PER_SLAB = 128,
    CACHE_LINE = 64
};

typedef struct gb_span_slab {
    struct gb_span_slab *next;
    char bytes[SPANS_PER_SLAB * sizeof(gb_span) + CACHE_LINE];
} slab;

static inline void link_free(gb_pool *pool, gb_span *span) {
    unsigned number = gb_pool_bin(span->size);
    unsigned level = number / GB_POOL_BINS;
    unsigned bin = number % GB_POOL_BINS;
    gb_span *head = pool->bins[level][bin];
    span->is_free = true;
    span->previous_free = NULL;
    span->next_free = head;
    if (head)
        head->previous_free = span;
    pool->bins[level][bin] = span;
    pool->used_bins[level] |= 1U << bin;
    pool->used_levels |= 1ULL << level;
}

static inline void unlink_free(gb_pool *pool, gb_span *span) {
    span->is_free = false;
    if (span->next_free)
        span->next_free->previous_free = span->previous_free;
    if (span->previous_free) {
        span->previous_free->next_free = span->next_free;
        return;
    }
    unsigned number = gb_pool_bin(span->size);
    unsigned level = number / GB_POOL_BINS;
    unsigned bin = number % GB_POOL_BINS;
    pool->bins[level][bin] = span->next_free;
    pool->used_bins[level] &= ~((uint32_t)!span->next_free << bin);
    pool->used_levels &= ~((uint64_t)!pool->used_bins[level] << level);
}

static void push_spare(gb_pool *pool, gb_span *span) {
    span->next_free = pool->spares;
    pool->spares = span;
    pool->spare_count++;
}

static gb_span *pop_spare(gb_pool *pool) {
    gb_span *span = pool->spares;
    pool->spares = span->next_free;
    pool->spare_count--;
    return span;
}

static GB_COLD bool add_slab(gb_pool *pool) {
    slab *added = malloc(sizeof *added);
    if (!added)
        return false;
    added->next = pool->slabs;
    pool->slabs = added;
    gb_span *spans = (gb_span *)(uintptr_t)gb_align_up((uintptr_t)added->bytes, CACHE_LINE);
    for (size_t i = SPANS_PER_SLAB; i > 0; i--)
        push_spare(pool, &spans[i - 1]);
    return true;
}

bool gb_pool_reserve(gb_pool *pool) {
    /* One for a range, and one for each side of what is taken from it. */
    return pool->spare_count >= 3 || add_slab(pool);
}

void gb_pool_finish(gb_pool *pool) {
    while (pool->slabs) {
        slab *next = pool->slabs->next;
        free(pool->slabs);
        pool->slabs = next;
    }
}

gb_span *gb_pool_add(gb_pool *pool, struct gb_block *block, uint64_t address, uint64_t size) {
    gb_span *span = pop_spare(pool);
    *span = (gb_span){.address = address, .size = size, .block = block};
    link_free(pool, span);
    return span;
}

void gb_pool_remove(gb_pool *pool, gb_span *whole) {
    unlink_free(pool, whole);
    push_spare(pool, whole);
}

static gb_span *first_from_bin(const gb_pool *pool, unsigned number) {
    unsigned level = number / GB_POOL_BINS;
    uint32_t bins = pool->used_bins[level] & (~0U << (number % GB_POOL_BINS));
    if (!bins) {
        uint64_t levels = pool->used_levels & (~1ULL << level);
        if (!levels)
            return NULL;
        level = gb_lowest_bit(levels);
        bins = pool->used_bins[level];
    }
    return pool->bins[level][gb_lowest_bit(bins)];
}

gb_span *gb_pool_find(const gb_pool *pool, uint64_t size, uint64_t alignment) {
    /* The request's own bin may hold smaller spans, but trying its first lets a hole be refilled by
     * the size that left it. */
    unsigned own = gb_pool_bin(size);
    gb_span *span = pool->bins[own / GB_POOL_BINS][own % GB_POOL_BINS];
    if (span && gb_align_up(span->address, alignment) + size <= span->address + span->size)
        return span;
    return first_from_bin(pool, gb_pool_bin(size + alignment - GB_POOL_GRANULE) + 1);
}

/* Cuts a span after `size` bytes, and returns the second part. */
static inline gb_span *split(gb_pool *pool, gb_span *span, uint64_t size) {
    gb_span *rest = pop_spare(pool);
    *rest = (gb_span){.address = span->address + size,
                      .size = span->size - size,
                      .before = span,
                      .after = span->after,
                      .block = span->block};
    if (span->after)
        span->after->before = rest;
    span->after = rest;
    span->size = size;
    return rest;
}

gb_span *gb_pool_take(gb_pool *pool, gb_span *from, uint64_t size, uint64_t alignment) {
    unlink_free(pool, from);
    gb_span *span = from;
    uint64_t gap = gb_align_up(from->address, alignment) - from->address;
    if (gap) {
        span = split(pool, from, gap);
        link_free(pool, from);
    }
    if (span->size > size)
        link_free(pool, split(pool, span, size));
    return span;
}

static inline void absorb_next(gb_pool *pool, gb_span *span) {
    gb_span *next = span->after;
    span->size += next->size;
    span->after = next->after;
    if (span->after)
        span->after->before = span;
    push_spare(pool, next);
}

gb_span *gb_pool_give(gb_pool *pool, gb_span *span) {
    if (span->after && span->after->is_free) {
        unlink_free(pool, span->after);
        absorb_next(pool, span);
    }
    if (span->before && span->before->is_free) {
        span = span->before;
        unlink_free(pool, span);
        absorb_next(pool, span);
    }
    link_free(pool, span);
    return span;
}

void gb_pool_unpark_all(gb_pool *pool) {
    for (unsigned bin = 0; pool->parked_count; bin++)
        while (pool->parked[bin])
            gb_pool_give(pool, gb_pool_unpark(pool, pool->parked[bin]->size, 1));
}
