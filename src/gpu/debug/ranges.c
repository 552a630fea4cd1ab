#include "gpu/debug/ranges.h"

#include <stddef.h>

static uint64_t priority(const gb_range *range) {
    uint64_t mixed = range->begin * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
}

static gb_range **toward(gb_range *from, const gb_range *range) {
    return range->begin < from->begin ? &from->lower : &from->higher;
}

void gb_ranges_insert(gb_range **root, gb_range *range) {
    while (*root && priority(*root) > priority(range))
        root = toward(*root, range);
    gb_range **lower = &range->lower;
    gb_range **higher = &range->higher;
    for (gb_range *rest = *root; rest;) {
        if (rest->begin < range->begin) {
            *lower = rest;
            lower = &rest->higher;
            rest = rest->higher;
        } else {
            *higher = rest;
            higher = &rest->lower;
            rest = rest->lower;
        }
    }
    *lower = *higher = NULL;
    *root = range;
}

void gb_ranges_remove(gb_range **root, const gb_range *range) {
    while (*root != range)
        root = toward(*root, range);
    gb_range *lower = range->lower;
    gb_range *higher = range->higher;
    while (lower && higher) {
        if (priority(lower) > priority(higher)) {
            *root = lower;
            root = &lower->higher;
            lower = lower->higher;
        } else {
            *root = higher;
            root = &higher->lower;
            higher = higher->lower;
        }
    }
    *root = lower ? lower : higher;
}

gb_range *gb_ranges_from(gb_range *root, uint64_t address) {
    gb_range *first = NULL;
    while (root && (address < root->begin || address >= root->end)) {
        if (address < root->begin)
            first = root;
        root = address < root->begin ? root->lower : root->higher;
    }
    return root ? root : first;
}
