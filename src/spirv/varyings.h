/* The locations and components that a stage's inputs or outputs take up. */
#ifndef GB_SPIRV_VARYINGS_H
#define GB_SPIRV_VARYINGS_H

#include "spirv/module.h"
#include "spirv/stage.h"

/* Twice what any device has. */
enum {
    GB_MAX_LOCATIONS = 64
};

/* One 32-bit component. Zero is unused. */
typedef struct gb_spirv_slot {
    uint32_t variable;
    uint8_t number_class;
    uint8_t width; /* in bits */
} gb_spirv_slot;

typedef struct gb_spirv_varyings {
    const gb_spirv_module *module;
    gb_spirv_slot slots[GB_MAX_LOCATIONS][4];
    uint32_t location_count; /* one past the last in use */
} gb_spirv_varyings;

/* Lays out the entry point's variables of one storage class, leaving out built-ins. */
const gb_spirv_varyings *gb_spirv_find_varyings(const gb_spirv_module *module,
                                                const gb_spirv_entry *entry,
                                                SpvStorageClass storage);

/* Returns the first slot that is in use at a location, or null. */
const gb_spirv_slot *gb_spirv_first_slot(const gb_spirv_varyings *varyings, uint32_t location);

const char *gb_spirv_slot_name(const gb_spirv_varyings *varyings, const gb_spirv_slot *slot);

#endif
