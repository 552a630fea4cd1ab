#include "gpu/address_map.h"

#include <stdlib.h>

enum {
    TOP_LEVEL = 3
};

/* Returns the lowest table for an address, making those that are missing; null if that fails. */
static gb_address_map *leaf_table(gb_address_map *table, uint64_t address) {
    for (unsigned level = TOP_LEVEL; table && level > 0; level--) {
        gb_address_map *child = gb_table_entry(table, address, level);
        if (!child) {
            child = calloc(1, sizeof *child);
            atomic_store_explicit(&table->entries[gb_table_index(address, level)], child,
                                  memory_order_release);
        }
        table = child;
    }
    return table;
}

bool gb_address_map_set(gb_address_map *map, uint64_t begin, uint64_t end, struct gb_block *block) {
    uint64_t pages = (end - begin + GB_PAGE_SIZE - 1) / GB_PAGE_SIZE;
    for (uint64_t page = 0; page < pages; page++)
        if (!leaf_table(map, begin + page * GB_PAGE_SIZE))
            return false;
    for (uint64_t page = 0; page < pages; page++) {
        uint64_t address = begin + page * GB_PAGE_SIZE;
        atomic_store_explicit(&leaf_table(map, address)->entries[gb_table_index(address, 0)], block,
                              memory_order_release);
    }
    return true;
}

static void free_children(gb_address_map *table, unsigned level) {
    for (size_t i = 0; level > 0 && i < GB_TABLE_SIZE; i++) {
        gb_address_map *child = atomic_load_explicit(&table->entries[i], memory_order_relaxed);
        if (child) {
            free_children(child, level - 1);
            free(child);
        }
    }
}

void gb_address_map_finish(gb_address_map *map) {
    free_children(map, TOP_LEVEL);
}
