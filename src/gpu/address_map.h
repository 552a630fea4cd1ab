/* A page table from GPU addresses to blocks. One thread writes at a time; any may read, with no
 * lock. A page belongs to the block that holds its first byte, so a block's addresses are usable
 * only from its first page boundary on. */
#ifndef GB_GPU_ADDRESS_MAP_H
#define GB_GPU_ADDRESS_MAP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GB_PAGE_BITS = 16,
    GB_PAGE_SIZE = 1 << GB_PAGE_BITS,
    GB_TABLE_BITS = 12,
    GB_TABLE_SIZE = 1 << GB_TABLE_BITS,
};

struct gb_block;

/* Four levels cover all 64 bits. Tables are never freed before the map is. Zero is empty. */
typedef struct gb_address_map {
    _Atomic(void *) entries[GB_TABLE_SIZE];
} gb_address_map;

/* Gives the pages from `begin`, a page boundary, up to `end` to `block`, which may be null. False
 * if memory ran out; then nothing has changed. */
bool gb_address_map_set(gb_address_map *map, uint64_t begin, uint64_t end, struct gb_block *block);

void gb_address_map_finish(gb_address_map *map);

static inline size_t gb_table_index(uint64_t address, unsigned level) {
    return (address >> (GB_PAGE_BITS + level * GB_TABLE_BITS)) % GB_TABLE_SIZE;
}

static inline void *gb_table_entry(const gb_address_map *table, uint64_t address, unsigned level) {
    if (!table)
        return NULL;
    return atomic_load_explicit(&table->entries[gb_table_index(address, level)],
                                memory_order_acquire);
}

/* Returns the block that owns the address's page, or null. */
static inline struct gb_block *gb_address_map_get(const gb_address_map *map, uint64_t address) {
    map = gb_table_entry(map, address, 3);
    map = gb_table_entry(map, address, 2);
    map = gb_table_entry(map, address, 1);
    return gb_table_entry(map, address, 0);
}

#endif
