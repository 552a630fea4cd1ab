/* The table behind slot-and-generation handles. One thread changes it at a time; any may look up,
 * with no lock. */
#ifndef GB_GPU_HANDLES_H
#define GB_GPU_HANDLES_H

#include <grebe/core.h>
#include <stdatomic.h>

#include "gpu/retiree.h"

enum {
    GB_SLOTS_PER_PAGE = 1024,
    GB_SLOT_PAGES = 4096,
    GB_NAME_SIZE = 64,
};

/* The start of everything that has a handle. */
typedef struct gb_object {
    gb_retiree retiree;
    uint32_t slot, generation;
    gb_kind kind;
    char name[GB_NAME_SIZE]; /* never empty */
} gb_object;

typedef struct gb_slot {
    _Atomic uint32_t live_generation; /* 0 while no handle is valid */
    uint32_t last_generation;
    union {
        gb_object *object;
        uint32_t next_free; /* plus one */
    };
} gb_slot;

/* Zero is empty. */
typedef struct gb_handles {
    uint32_t count;
    uint32_t first_free; /* plus one */
    _Atomic(gb_slot *) pages[GB_SLOT_PAGES];
} gb_handles;

/* Copies as much of a name as fits. Null is empty. */
void gb_copy_name(char copy[GB_NAME_SIZE], const char *name);

/* Of a kind that has handles. */
const char *gb_kind_name(gb_kind kind);

/* What messages call an object that was given no name. */
extern const char gb_unnamed[];

void gb_object_init(gb_object *object, gb_kind kind, const char *name);

/* Gives the object a slot and a generation. */
grebe_result gb_handles_add(gb_handles *handles, const grebe_log *log, gb_object *object);

/* Makes the object's handle stale. */
void gb_handles_revoke(gb_handles *handles, const gb_object *object);

/* Lets the slot be reused. Until then, a look-up that raced with the revoke still finds the object.
 */
void gb_handles_recycle(gb_handles *handles, const gb_object *object);

/* Returns the object in a slot below `count`, or null if no handle to it is valid. */
gb_object *gb_handles_at(const gb_handles *handles, uint32_t slot);

void gb_handles_finish(gb_handles *handles);

/* Returns null if the handle is null, stale, or of another kind. */
static inline void *gb_handles_get(const gb_handles *handles, uint32_t slot, uint32_t generation,
                                   gb_kind kind) {
    if (generation == 0 || slot / GB_SLOTS_PER_PAGE >= GB_SLOT_PAGES)
        return NULL;
    const gb_slot *page =
        atomic_load_explicit(&handles->pages[slot / GB_SLOTS_PER_PAGE], memory_order_acquire);
    if (!page)
        return NULL;
    const gb_slot *entry = &page[slot % GB_SLOTS_PER_PAGE];
    if (atomic_load_explicit(&entry->live_generation, memory_order_acquire) != generation)
        return NULL;
    return entry->object->kind == kind ? entry->object : NULL;
}

#endif
