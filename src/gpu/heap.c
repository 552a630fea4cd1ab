#include "gpu/heap.h"

#include <stdlib.h>

#include "gpu/backend.h"

static bool table_init(gb_heap_table *table, uint32_t capacity) {
    table->entries = calloc(capacity, sizeof *table->entries);
    table->free = calloc(capacity, sizeof *table->free);
    table->capacity = capacity;
    table->used = 1;
    return table->entries && table->free;
}

static grebe_result create_plain_views(grebe_device *device) {
    gb_heap *heap = &device->heap;
    const uint32_t usages[] = {GREBE_USAGE_SAMPLED, GREBE_USAGE_STORAGE};
    for (size_t i = 0; i < GB_COUNT(usages); i++) {
        grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_UNORM,
                                   .width = 1,
                                   .height = 1,
                                   .usage = usages[i],
                                   .name = "heap index 0"};
        GB_TRY(gb_texture_create_locked(device, &desc, &heap->plain_textures[i]));
        heap->plain_textures[i]->starts_white = true;
        GB_TRY(gb_view_create_locked(device, heap->plain_textures[i], NULL, &heap->plain_views[i]));
        gb_backend_heap_set_view(device, 0, heap->plain_views[i]);
    }
    return GREBE_OK;
}

static grebe_result start(grebe_device *device) {
    gb_heap *heap = &device->heap;
    if (!table_init(&heap->views, device->info.limits.view_capacity) ||
        !table_init(&heap->samplers, device->info.limits.sampler_capacity))
        return GB_OUT_OF_MEMORY(&device->log);
    GB_TRY(gb_backend_heap_create(device));
    GB_TRY(create_plain_views(device));
    GB_TRY(gb_backend_sampler_create(device, &(grebe_sampler_desc){0}, &heap->plain_sampler));
    gb_backend_heap_set_sampler(device, 0, heap->plain_sampler);
    return GREBE_OK;
}

grebe_result gb_heap_start_locked(grebe_device *device) {
    if (device->heap.started)
        return GREBE_OK;
    grebe_result result = start(device);
    if (result == GREBE_OK)
        device->heap.started = true;
    else
        gb_heap_finish_locked(device);
    return result;
}

/* Views have gone with their textures by now. */
void gb_heap_finish_locked(grebe_device *device) {
    gb_heap *heap = &device->heap;
    gb_backend_heap_destroy(device);
    for (uint32_t i = 1; i < heap->samplers.used; i++)
        if (heap->samplers.entries[i])
            gb_backend_sampler_destroy(device, heap->samplers.entries[i]);
    if (heap->plain_sampler)
        gb_backend_sampler_destroy(device, heap->plain_sampler);
    for (size_t i = 0; i < GB_COUNT(heap->plain_views); i++) {
        if (heap->plain_views[i])
            gb_backend_view_destroy(device, heap->plain_views[i]);
        if (heap->plain_textures[i])
            gb_texture_release_locked(device, heap->plain_textures[i]);
    }
    free(heap->views.entries);
    free(heap->views.free);
    free(heap->samplers.entries);
    free(heap->samplers.free);
    *heap = (gb_heap){0};
}

grebe_result gb_heap_take_index_locked(grebe_device *device, gb_heap_table *table, const char *what,
                                       uint32_t *index) {
    GB_TRY(gb_heap_start_locked(device));
    if (!table->free_count && table->used == table->capacity)
        GB_TRY(gb_reclaim_locked(device));
    if (table->free_count)
        *index = table->free[--table->free_count];
    else if (table->used < table->capacity)
        *index = table->used++;
    else
        return GB_FAIL(&device->log, GREBE_ERROR_LIMIT, "heap.full",
                       "the heap is full, with %u %ss; raise %s_capacity in grebe_device_desc",
                       table->capacity, what, what);
    return GREBE_OK;
}

void gb_heap_give_index_locked(gb_heap_table *table, uint32_t index) {
    table->free[table->free_count++] = index;
}

grebe_result gb_heap_find_locked(grebe_device *device, const gb_heap_table *table, const char *what,
                                 uint32_t index, void **entry) {
    *entry = index < table->used ? table->entries[index] : NULL;
    if (!*entry)
        return GB_FAIL(&device->log, GREBE_ERROR_INVALID_HANDLE, "heap.not-live",
                       "there is no %s at heap index %u: it was destroyed, or never created", what,
                       index);
    return GREBE_OK;
}
