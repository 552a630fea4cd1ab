/* Samplers, and their shared slots in the heap. */
#include <math.h>

#include "gpu/backend.h"

static grebe_result check(const grebe_device *device, const grebe_sampler_desc *desc) {
    const grebe_capabilities *can = &device->info.capabilities;
    if (GB_BEYOND(desc->min_filter | desc->mag_filter | desc->mip_filter, GREBE_FILTER_NEAREST) ||
        GB_BEYOND(desc->wrap_u | desc->wrap_v | desc->wrap_w, GREBE_WRAP_BORDER) ||
        GB_BEYOND(desc->border, GREBE_BORDER_WHITE) ||
        GB_BEYOND(desc->compare, GREBE_COMPARE_ALWAYS) ||
        GB_BEYOND(desc->reduction, GREBE_REDUCTION_MAX))
        return GB_INVALID(device, "sampler.enum", "a sampler has a value that its enum lacks");
    if (!(desc->min_lod >= 0) || !(desc->max_lod == 0 || desc->max_lod >= desc->min_lod) ||
        !isfinite(desc->min_lod) || !isfinite(desc->lod_bias))
        return GB_INVALID(device, "sampler.lod",
                          "a sampler's levels of detail are out of order: from %g to %g, bias %g",
                          desc->min_lod, desc->max_lod, desc->lod_bias);
    if (desc->compare && desc->reduction)
        return GB_INVALID(device, "sampler.reduction",
                          "a comparison sampler cannot take a minimum or a maximum");
    if (desc->reduction && !can->sampler_min_max)
        return GB_LACKS(device, "a sampler's reduction", sampler_min_max);
    if (desc->lod_bias != 0 && !can->sampler_lod_bias)
        return GB_LACKS(device, "a sampler's bias", sampler_lod_bias);
    return GREBE_OK;
}

/* Gives descriptors that mean the same, the same bytes. */
static grebe_sampler_desc normalize(const grebe_device *device, grebe_sampler_desc desc) {
    desc.anisotropy = GB_MIN(desc.anisotropy, device->info.limits.anisotropy);
    if (desc.anisotropy == 1)
        desc.anisotropy = 0;
    if (desc.wrap_u != GREBE_WRAP_BORDER && desc.wrap_v != GREBE_WRAP_BORDER &&
        desc.wrap_w != GREBE_WRAP_BORDER)
        desc.border = GREBE_BORDER_TRANSPARENT;
    desc.min_lod += 0.0F; /* turns -0 into 0 */
    desc.max_lod += 0.0F;
    desc.lod_bias += 0.0F;
    return desc;
}

static bool are_equal(const grebe_sampler_desc *a, const grebe_sampler_desc *b) {
    _Static_assert(sizeof *a == 13 * sizeof(uint32_t), "no padding");
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

/* Returns the link to the live sampler with that descriptor, or the null one that ends its bucket.
 */
static gb_sampler **link_to_locked(grebe_device *device, const grebe_sampler_desc *desc) {
    uint32_t words[sizeof *desc / sizeof(uint32_t)];
    uint64_t hash = 0;
    memcpy(words, desc, sizeof words);
    for (size_t i = 0; i < GB_COUNT(words); i++)
        hash = hash * 9 + words[i];
    gb_sampler **link =
        &device->heap.sampler_buckets[(hash * 0x9e3779b97f4a7c15 >> 32) * GB_SAMPLER_BUCKETS >> 32];
    while (*link && !are_equal(&(*link)->desc, desc))
        link = &(*link)->next;
    return link;
}

static grebe_result add_sampler_locked(grebe_device *device, const grebe_sampler_desc *desc,
                                       uint32_t *index) {
    gb_heap_table *table = &device->heap.samplers;
    gb_sampler **link = link_to_locked(device, desc);
    if (*link) {
        (*link)->users++;
        *index = (*link)->index;
        return GREBE_OK;
    }
    uint32_t taken = 0;
    gb_sampler *sampler = NULL;
    GB_TRY(gb_heap_take_index_locked(device, table, "sampler", &taken));
    grebe_result result = gb_backend_sampler_create(device, desc, &sampler);
    if (result != GREBE_OK) {
        gb_heap_give_index_locked(table, taken);
        return result;
    }
    sampler->index = *index = taken;
    sampler->users = 1;
    sampler->desc = *desc;
    table->entries[taken] = *link = sampler;
    gb_backend_heap_set_sampler(device, taken, sampler);
    return GREBE_OK;
}

grebe_result grebe_sampler_create(grebe_device *device, const grebe_sampler_desc *desc,
                                  uint32_t *sampler) {
    if (sampler)
        *sampler = 0;
    if (!device || !sampler)
        return GB_NULL_ARGUMENT(device);
    if (!desc)
        return GREBE_OK;
    GB_TRY(check(device, desc));
    grebe_sampler_desc settled = normalize(device, *desc);
    if (are_equal(&settled, &(grebe_sampler_desc){0}))
        return GREBE_OK;
    gb_lock(&device->lock);
    grebe_result result = add_sampler_locked(device, &settled, sampler);
    gb_unlock(&device->lock);
    return result;
}

grebe_result grebe_sampler_destroy(grebe_device *device, uint32_t sampler) {
    if (sampler == 0)
        return GREBE_OK;
    if (!device)
        return GB_NULL_ARGUMENT(device);
    gb_heap_table *table = &device->heap.samplers;
    void *entry = NULL;
    gb_lock(&device->lock);
    grebe_result result = gb_heap_find_locked(device, table, "sampler", sampler, &entry);
    gb_sampler *found = entry;
    if (result == GREBE_OK && --found->users == 0) {
        table->entries[sampler] = NULL;
        *link_to_locked(device, &found->desc) = found->next;
        gb_retire_locked(device, &found->retiree, GB_KIND_SAMPLER);
    }
    gb_unlock(&device->lock);
    return result;
}

void gb_heap_release_sampler_locked(grebe_device *device, gb_sampler *sampler) {
    gb_backend_heap_set_sampler(device, sampler->index, device->heap.plain_sampler);
    gb_heap_give_index_locked(&device->heap.samplers, sampler->index);
    gb_backend_sampler_destroy(device, sampler);
}
