/* The heap of views and samplers. It starts when something first needs it, so that a program that
 * only computes never pays for it. */
#ifndef GB_GPU_HEAP_H
#define GB_GPU_HEAP_H

#include <grebe/gpu.h>

#include "gpu/retiree.h"

enum {
    GB_SAMPLER_BUCKETS = 512
};

typedef struct gb_view {
    gb_retiree retiree;
    uint32_t index;
    uint32_t usage;               /* GREBE_USAGE_SAMPLED, GREBE_USAGE_STORAGE or both */
    struct gb_view *next, **link; /* among the views of its texture */
    const struct gb_texture *texture;
    grebe_view_desc desc; /* with no defaults left */
} gb_view;

typedef struct gb_sampler {
    gb_retiree retiree;
    uint32_t index;
    uint64_t users;
    grebe_sampler_desc desc;
    struct gb_sampler *next; /* in its bucket */
} gb_sampler;

/* The views or the samplers, by index. */
typedef struct gb_heap_table {
    void **entries; /* null where an index is free, or waits to be */
    uint32_t *free;
    uint32_t free_count;
    uint32_t used; /* indices from here on have never been handed out */
    uint32_t capacity;
} gb_heap_table;

typedef struct gb_heap {
    bool started;
    gb_heap_table views, samplers;
    /* What index 0 and every released slot hold. Stores get a texture of their own, so that a stray
     * one cannot change what is sampled. */
    struct gb_texture *plain_textures[2];
    gb_view *plain_views[2];
    gb_sampler *plain_sampler;
    gb_sampler *sampler_buckets[GB_SAMPLER_BUCKETS]; /* the live ones, by their descriptors */
} gb_heap;

grebe_result gb_heap_start_locked(grebe_device *device);
void gb_heap_finish_locked(grebe_device *device);

/* Gives a free index, whose entry the caller then sets. `what` is "view" or "sampler". */
grebe_result gb_heap_take_index_locked(grebe_device *device, gb_heap_table *table, const char *what,
                                       uint32_t *index);
void gb_heap_give_index_locked(gb_heap_table *table, uint32_t index);

/* Finds the entry that a destroy function was given. */
grebe_result gb_heap_find_locked(grebe_device *device, const gb_heap_table *table, const char *what,
                                 uint32_t index, void **entry);

/* Makes a view that is in no slot yet. */
grebe_result gb_view_create_locked(grebe_device *device, const struct gb_texture *texture,
                                   const grebe_view_desc *desc, gb_view **view);
void gb_heap_destroy_views_locked(grebe_device *device, struct gb_texture *texture);
void gb_heap_release_view_locked(grebe_device *device, gb_view *view);
void gb_heap_release_sampler_locked(grebe_device *device, gb_sampler *sampler);

#endif
