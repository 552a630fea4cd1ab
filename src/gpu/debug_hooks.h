/* How the shared GPU code calls the debug layer. It goes through pointers, so that a program built
 * with GREBE_NO_CHECKS links none of the layer, and only from slow paths: with the layer on, the
 * table of allocations and the scratch cursor stay empty, and a list's state has GB_LIST_WATCHED.
 */
#ifndef GB_GPU_DEBUG_HOOKS_H
#define GB_GPU_DEBUG_HOOKS_H

#include "gpu/memory.h"

struct gb_batch;
struct gb_pipeline;

typedef struct gb_debug_hooks {
    /* In place of the shared code's own. */
    grebe_result (*allocate_locked)(grebe_device *device, gb_request request, grebe_memory *memory);
    grebe_result (*free)(grebe_device *device, grebe_address address);
    grebe_result (*name_memory)(grebe_device *device, grebe_address address, const char *name);
    grebe_memory (*scratch)(grebe_commands *commands, uint64_t size, const char *type_name);

    /* Takes back what was retired as GB_KIND_WATCHED. */
    void (*release_locked)(grebe_device *device, gb_retiree *retiree);
    void (*end_quarantine_locked)(grebe_device *device);

    /* These two return false once the list has an error. */
    bool (*check_range)(grebe_commands *commands, grebe_address address, uint64_t size,
                        const char *what);
    bool (*note_roots)(grebe_commands *commands, grebe_address first, grebe_address second);
    void (*note_write)(grebe_commands *commands, grebe_address address, uint64_t size);
    grebe_result (*check_batch)(const struct gb_batch *batch);
    void (*end_list_locked)(grebe_commands *commands);

    /* `fragment` may be null, or have no code. */
    grebe_result (*trace_pipeline)(grebe_device *device, struct gb_pipeline *pipeline,
                                   const grebe_shader *first, const grebe_shader *fragment);
    void (*forget_pipeline)(struct gb_pipeline *pipeline);

    void (*report_leaks)(grebe_device *device);
    void (*finish_locked)(grebe_device *device);
} gb_debug_hooks;

/* grebe_device_create. `attach` sets the device's `debug`, and is null if the layer is not linked.
 */
grebe_result gb_device_create(const grebe_device_desc *desc,
                              grebe_result (*attach)(grebe_device *device), grebe_device **device);

#endif
