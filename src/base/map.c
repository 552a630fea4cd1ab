#include "base/map.h"

#include <string.h>

typedef struct gb_map_entry {
    const void *key; /* null in an empty entry */
    size_t key_size;
    uint64_t hash;
    void *value;
} entry;

/* FNV-1a, with the high half folded in because only the low bits choose an entry. */
uint64_t gb_hash_bytes(const void *key, size_t size) {
    const unsigned char *bytes = key;
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash ^ (hash >> 32);
}

/* Returns the key's entry, or the empty one where it belongs. */
static entry *probe(const gb_map *map, const void *key, size_t key_size, uint64_t hash) {
    for (size_t i = (size_t)hash;; i++) {
        entry *at = &map->entries[i & (map->capacity - 1)];
        if (!at->key ||
            (at->hash == hash && at->key_size == key_size && memcmp(at->key, key, key_size) == 0))
            return at;
    }
}

static void grow(gb_arena *arena, gb_map *map) {
    gb_map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.entries = GB_NEW_ARRAY(arena, entry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        const entry *old = &map->entries[i];
        if (old->key)
            *probe(&larger, old->key, old->key_size, old->hash) = *old;
    }
    *map = larger;
}

void *gb_map_get(const gb_map *map, const void *key, size_t key_size) {
    return map->count ? probe(map, key, key_size, gb_hash_bytes(key, key_size))->value : NULL;
}

void **gb_map_slot(gb_arena *arena, gb_map *map, const void *key, size_t key_size) {
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    uint64_t hash = gb_hash_bytes(key, key_size);
    entry *at = probe(map, key, key_size, hash);
    if (!at->key) {
        *at = (entry){gb_copy(arena, key, key_size), key_size, hash, NULL};
        map->count++;
    }
    return &at->value;
}
