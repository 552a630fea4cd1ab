/* An ordered set of ranges that do not overlap, as a treap. Each is part of its owner, so nothing
 * here allocates. A null root is empty. */
#ifndef GB_DEBUG_RANGES_H
#define GB_DEBUG_RANGES_H

#include <stdint.h>

typedef struct gb_range {
    uint64_t begin, end;
    struct gb_range *lower, *higher;
} gb_range;

void gb_ranges_insert(gb_range **root, gb_range *range);
void gb_ranges_remove(gb_range **root, const gb_range *range);

/* Returns the first range that ends after `address`, or null. */
gb_range *gb_ranges_from(gb_range *root, uint64_t address);

#endif
