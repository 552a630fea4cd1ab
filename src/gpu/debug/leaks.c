/* Naming what is still there when a device is destroyed. */
#include "gpu/debug/debug.h"

#include <stdio.h>

enum {
    MAX_NAMED = 100
};

typedef struct tally {
    const grebe_device *device;
    size_t count;
} tally;

static void warn(const grebe_device *device, const char *subject, const char *predicate) {
    gb_finding finding;
    gb_find(&finding, GB_CHECK_LEAK, "%s", predicate);
    (void)gb_report_finding(device, GREBE_SEVERITY_WARNING, subject, &finding);
}

static GB_PRINTF(3, 4) void leak(tally *leaks, const char *predicate, const char *format, ...) {
    if (++leaks->count > MAX_NAMED)
        return;
    char subject[2 * GB_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    warn(leaks->device, subject, predicate);
}

static void find_allocations(tally *leaks) {
    gb_range *root = gb_debug_of(leaks->device)->records;
    for (gb_range *range = gb_ranges_from(root, 0); range;
         range = gb_ranges_from(root, range->end)) {
        const gb_record *record = (const gb_record *)range;
        if (!record->is_scratch && record->last_serial == UINT64_MAX)
            leak(leaks, "was never freed", "%s", gb_record_label(record).text);
    }
}

/* A view goes with its texture, and a frame with its swapchain. */
static void find_objects(tally *leaks) {
    const grebe_device *device = leaks->device;
    for (uint32_t slot = 0; slot < device->handles.count; slot++) {
        const gb_object *object = gb_handles_at(&device->handles, slot);
        if (object && !(object->kind == GB_KIND_TEXTURE && ((const gb_texture *)object)->swapchain))
            leak(leaks, "was never destroyed", "%s '%s'", gb_kind_name(object->kind), object->name);
    }
    for (uint32_t index = 1; index < device->heap.samplers.used; index++)
        if (device->heap.samplers.entries[index])
            leak(leaks, "was never destroyed", "sampler %u", index);
    for (const grebe_commands *list = device->lifetimes.oldest; list; list = list->newer)
        if (list->state != GB_LIST_CLOSED)
            leak(leaks, "was never submitted or discarded", "%s", "a command list");
}

void gb_debug_report_leaks(grebe_device *device) {
    tally leaks = {device};
    find_allocations(&leaks);
    find_objects(&leaks);
    if (leaks.count <= MAX_NAMED)
        return;
    char subject[32];
    (void)snprintf(subject, sizeof subject, "%zu more", leaks.count - MAX_NAMED);
    warn(device, subject, "were left");
}
