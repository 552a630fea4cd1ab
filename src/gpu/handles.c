#include "gpu/handles.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

const char gb_unnamed[] = "unnamed";

void gb_copy_name(char copy[GB_NAME_SIZE], const char *name) {
    if (!name)
        name = "";
    size_t length = strnlen(name, GB_NAME_SIZE - 1);
    while (length > 1 && (name[length] & 0xc0) == 0x80) /* cut between UTF-8 characters */
        length--;
    memcpy(copy, name, length);
    copy[length] = '\0';
}

const char *gb_kind_name(gb_kind kind) {
    static const char *const nouns[] = {[GB_KIND_TEXTURE] = "texture",
                                        [GB_KIND_PIPELINE] = "pipeline",
                                        [GB_KIND_TIMER] = "timer",
                                        [GB_KIND_SWAPCHAIN] = "swapchain"};
    return nouns[kind];
}

void gb_object_init(gb_object *object, gb_kind kind, const char *name) {
    gb_copy_name(object->name, name && name[0] ? name : gb_unnamed);
    object->kind = kind;
}

static gb_slot *slot_at(const gb_handles *handles, uint32_t slot) {
    return atomic_load(&handles->pages[slot / GB_SLOTS_PER_PAGE]) + slot % GB_SLOTS_PER_PAGE;
}

static grebe_result add_free_slot(gb_handles *handles, const grebe_log *log) {
    uint32_t slot = handles->count;
    if (slot == GB_SLOT_PAGES * GB_SLOTS_PER_PAGE)
        return GB_FAIL(log, GREBE_ERROR_LIMIT, "handle.limit",
                       "a device holds at most %u textures, pipelines and timers", slot);
    if (slot % GB_SLOTS_PER_PAGE == 0) {
        gb_slot *page = calloc(GB_SLOTS_PER_PAGE, sizeof *page);
        if (!page)
            return GB_OUT_OF_MEMORY(log);
        atomic_store(&handles->pages[slot / GB_SLOTS_PER_PAGE], page);
    }
    /* Generations start far apart in each table, so that another device's handle is stale here. */
    slot_at(handles, slot)->last_generation =
        (uint32_t)((uintptr_t)handles * 0x9e3779b97f4a7c15 >> 32);
    handles->first_free = ++handles->count;
    return GREBE_OK;
}

grebe_result gb_handles_add(gb_handles *handles, const grebe_log *log, gb_object *object) {
    if (!handles->first_free)
        GB_TRY(add_free_slot(handles, log));
    object->slot = handles->first_free - 1;
    gb_slot *entry = slot_at(handles, object->slot);
    handles->first_free = entry->next_free;
    entry->last_generation = entry->last_generation % UINT32_MAX + 1;
    entry->object = object;
    object->generation = entry->last_generation;
    atomic_store_explicit(&entry->live_generation, object->generation, memory_order_release);
    return GREBE_OK;
}

void gb_handles_revoke(gb_handles *handles, const gb_object *object) {
    atomic_store(&slot_at(handles, object->slot)->live_generation, 0);
}

void gb_handles_recycle(gb_handles *handles, const gb_object *object) {
    slot_at(handles, object->slot)->next_free = handles->first_free;
    handles->first_free = object->slot + 1;
}

gb_object *gb_handles_at(const gb_handles *handles, uint32_t slot) {
    const gb_slot *entry = slot_at(handles, slot);
    return atomic_load(&entry->live_generation) ? entry->object : NULL;
}

void gb_handles_finish(gb_handles *handles) {
    for (uint32_t slot = 0; slot < handles->count; slot += GB_SLOTS_PER_PAGE)
        free(slot_at(handles, slot));
}
