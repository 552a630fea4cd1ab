/* The part of a device that every back end shares.
 *
 * `lock` guards the memory, the handles, the heap and the lifetimes; a function whose name ends in
 * _locked needs it held. `submit_lock` orders submits, and is taken first. Recording takes neither.
 */
#ifndef GB_GPU_DEVICE_H
#define GB_GPU_DEVICE_H

#include <grebe/gpu.h>

#include "base/log.h"
#include "base/thread.h"
#include "gpu/debug_hooks.h"
#include "gpu/handles.h"
#include "gpu/heap.h"
#include "gpu/lifetime.h"
#include "gpu/memory.h"
#include "gpu/swapchain.h"

enum {
    GB_QUEUE_COUNT = 3
};

struct grebe_queue {
    grebe_device *device;
    grebe_queue_kind kind;
    _Atomic uint64_t submitted; /* the newest point */
    grebe_commands *idle;       /* lists to reuse */
    grebe_commands *oldest_in_flight, *newest_in_flight;
    uint32_t in_flight_count;
};

struct grebe_device {
    grebe_log log;
    grebe_device_info info;
    bool caches_pipelines;
    uint32_t debug_bits;
    gb_debug_hooks *debug; /* null unless the debug layer is on */
    grebe_queue queues[GB_QUEUE_COUNT];
    gb_mutex lock, submit_lock;
    gb_lifetimes lifetimes;
    struct gb_texture *fresh_textures; /* those that the next submit must first initialize */
    grebe_point textures_initialized;  /* guarded by `submit_lock` */
    gb_windows windows;
    gb_heap heap;
    gb_memory memory;
    gb_handles handles;
};

#define GB_INVALID(device, ...) GB_FAIL(&(device)->log, GREBE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

#define GB_LACKS_TEXT(capability) "%s needs the capability " #capability ", which this device lacks"
#define GB_LACKS(device, what, capability)                                                         \
    GB_FAIL(&(device)->log, GREBE_ERROR_UNSUPPORTED, "device.capability",                          \
            GB_LACKS_TEXT(capability), what)

/* Reports that a public function got a null pointer where it needs one. `device` may be null. */
#define GB_NULL_ARGUMENT(device) GB_NULL_ARGUMENT_TO(device, __func__)
#define GB_NULL_ARGUMENT_TO(device, function)                                                      \
    GB_FAIL((device) ? &(device)->log : NULL, GREBE_ERROR_INVALID_ARGUMENT, "argument.null",       \
            "%s was given a null pointer", function)

/* Reports a handle that gb_handles_get does not find. */
GB_COLD void gb_report_handle(const grebe_device *device, uint32_t generation, gb_kind kind);
#define GB_BAD_HANDLE(device, handle, kind)                                                        \
    (gb_report_handle(device, (handle).generation, kind), GREBE_ERROR_INVALID_HANDLE)

#define GB_LOOK_UP(device, handle, kind)                                                           \
    gb_handles_get(&(device)->handles, (handle).slot, (handle).generation, kind)

/* Turns the device's largest heap capacities in `limits` into those that `desc` asks for. */
grebe_result gb_settle_heap_capacity(const grebe_device_desc *desc, grebe_limits *limits);

/* Leaves in `desc` only the driver's bytes of a saved cache, or none if it is damaged. */
void gb_unwrap_pipeline_cache(grebe_device_desc *desc);

/* Gives a new object its handle; if that fails, releases the object. */
grebe_result gb_publish_locked(grebe_device *device, gb_object *object);

/* What every public destroy function does. */
grebe_result gb_destroy_handle(grebe_device *device, uint32_t slot, uint32_t generation,
                               gb_kind kind);

/* Whether `value`, of any enum that starts at 0, lies beyond `last`. */
#define GB_BEYOND(value, last) ((unsigned)(value) > (unsigned)(last))

#endif
