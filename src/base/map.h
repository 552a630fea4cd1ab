/* A hash map in an arena, from byte strings to pointers. Zero is empty. */
#ifndef GB_BASE_MAP_H
#define GB_BASE_MAP_H

#include "base/arena.h"

typedef struct gb_map {
    struct gb_map_entry *entries;
    size_t count, capacity;
} gb_map;

/* Returns the key's value, or null. */
void *gb_map_get(const gb_map *map, const void *key, size_t key_size);

/* Returns where the key's value is kept; that holds null if the key is new, in which case the map
 * copies it. The place is valid until the next key is added. */
void **gb_map_slot(gb_arena *arena, gb_map *map, const void *key, size_t key_size);

/* The same bytes give the same hash on every machine. */
uint64_t gb_hash_bytes(const void *key, size_t size);

#endif
