#include "gpu/device.h"

#include <stdlib.h>

#include "gpu/backend.h"

enum {
    DEFAULT_VIEW_CAPACITY = 65536,
    DEFAULT_SAMPLER_CAPACITY = 1024
};

grebe_result grebe_list_adapters(const grebe_log *log, grebe_adapter *adapters, uint32_t capacity,
                                 uint32_t *count) {
    if (!count || (capacity && !adapters))
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "argument.null",
                       "grebe_list_adapters was given a null pointer");
    *count = 0;
    return gb_backend_list_adapters(log, adapters, capacity, count);
}

static grebe_result apply_environment(grebe_device_desc *desc) {
    if (!desc->adapter)
        desc->adapter = getenv("GREBE_ADAPTER");
    if (GB_BEYOND(desc->validation, GREBE_VALIDATION_GPU))
        return GB_INVALID(desc, "device.validation", "%d is not a grebe_validation",
                          desc->validation);
    if (desc->validation != GREBE_VALIDATION_DEFAULT)
        return GREBE_OK;
    const char *validation = getenv("GREBE_VALIDATION");
    if (!validation || !validation[0] || strcmp(validation, "none") == 0)
        desc->validation = GREBE_VALIDATION_NONE;
    else if (strcmp(validation, "core") == 0)
        desc->validation = GREBE_VALIDATION_CORE;
    else if (strcmp(validation, "gpu") == 0)
        desc->validation = GREBE_VALIDATION_GPU;
    else
        return GB_INVALID(desc, "device.validation",
                          "GREBE_VALIDATION is '%s'; it must be core, gpu or none", validation);
    return GREBE_OK;
}

/* Returns 0 for a word that is not a switch. */
static uint32_t debug_bit(const char *word, size_t length) {
    static const struct {
        const char *word;
        uint32_t bit;
    } switches[] = {{"checks", GREBE_DEBUG_CHECKS}, {"1", GREBE_DEBUG_CHECKS},
                    {"leaks", GREBE_DEBUG_LEAKS},   {"barriers", GREBE_DEBUG_BARRIERS},
                    {"none", GREBE_DEBUG_NONE},     {"0", GREBE_DEBUG_NONE}};
    for (size_t i = 0; i < GB_COUNT(switches); i++)
        if (strlen(switches[i].word) == length && memcmp(switches[i].word, word, length) == 0)
            return switches[i].bit;
    return 0;
}

/* Leaves in `debug` only the bits that are on. A program without the layer ignores the variable. */
static grebe_result settle_debug(grebe_device_desc *desc, bool is_linked) {
    const char *words = !desc->debug && is_linked ? getenv("GREBE_DEBUG") : NULL;
    for (const char *at = words; at && *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ", ");
        uint32_t bit = debug_bit(at, length);
        if (length && !bit)
            return GB_INVALID(desc, "device.debug",
                              "GREBE_DEBUG is '%s'; it must be none, or a list of checks, leaks "
                              "and barriers",
                              words);
        desc->debug |= bit;
        at += length;
    }
    if (desc->debug >= 2 * GREBE_DEBUG_NONE)
        return GB_INVALID(desc, "device.debug", "0x%x is not a set of GREBE_DEBUG bits",
                          desc->debug);
    if (desc->debug & GREBE_DEBUG_NONE)
        desc->debug = 0;
    if (desc->debug && !is_linked)
        return GB_FAIL(&desc->log, GREBE_ERROR_UNSUPPORTED, "device.no-debug-layer",
                       "this program has no debug layer: build it without GREBE_NO_CHECKS");
    return GREBE_OK;
}

grebe_result gb_settle_heap_capacity(const grebe_device_desc *desc, grebe_limits *limits) {
    if (desc->view_capacity > limits->view_capacity ||
        desc->sampler_capacity > limits->sampler_capacity)
        return GB_FAIL(&desc->log, GREBE_ERROR_LIMIT, "device.heap-capacity",
                       "the heap's capacity is too large: this device holds at most %u views and "
                       "%u samplers",
                       limits->view_capacity, limits->sampler_capacity);
    limits->view_capacity = desc->view_capacity
                                ? desc->view_capacity
                                : GB_MIN(limits->view_capacity, DEFAULT_VIEW_CAPACITY);
    limits->sampler_capacity = desc->sampler_capacity
                                   ? desc->sampler_capacity
                                   : GB_MIN(limits->sampler_capacity, DEFAULT_SAMPLER_CAPACITY);
    return GREBE_OK;
}

grebe_result gb_device_create(const grebe_device_desc *desc,
                              grebe_result (*attach)(grebe_device *device), grebe_device **device) {
    if (!device)
        return GB_NULL_ARGUMENT_TO(desc, "grebe_device_create");
    *device = NULL;
    grebe_device_desc settings = desc ? *desc : (grebe_device_desc){0};
    GB_TRY(apply_environment(&settings));
    GB_TRY(settle_debug(&settings, attach));
    gb_unwrap_pipeline_cache(&settings);

    grebe_device *created = NULL;
    GB_TRY(gb_backend_device_create(&settings, &created));
    created->caches_pipelines = settings.cache_pipelines;
    gb_mutex_init(&created->lock);
    gb_mutex_init(&created->submit_lock);
    for (int kind = 0; kind < GB_QUEUE_COUNT; kind++) {
        created->queues[kind].device = created;
        created->queues[kind].kind = (grebe_queue_kind)kind;
    }
    grebe_result result = attach && settings.debug ? attach(created) : GREBE_OK;
    if (result != GREBE_OK) {
        grebe_device_destroy(created);
        return result;
    }
    created->debug_bits = settings.debug;
    *device = created;
    return GREBE_OK;
}

grebe_result grebe_device_create_unchecked(const grebe_device_desc *desc, grebe_device **device) {
    return gb_device_create(desc, NULL, device);
}

static void destroy_locked(grebe_device *device, gb_object *object) {
    gb_handles_revoke(&device->handles, object);
    if (object->kind == GB_KIND_TEXTURE)
        gb_heap_destroy_views_locked(device, (gb_texture *)object);
    gb_retire_locked(device, &object->retiree, object->kind);
}

void grebe_device_destroy(grebe_device *device) {
    if (!device)
        return;
    if (device->debug_bits & GREBE_DEBUG_LEAKS)
        device->debug->report_leaks(device);
    gb_swapchains_finish(device);
    gb_backend_device_quiesce(device);

    gb_lock(&device->lock);
    gb_lifetimes_finish_locked(device);
    for (uint32_t slot = 0; slot < device->handles.count; slot++) {
        gb_object *object = gb_handles_at(&device->handles, slot);
        if (object)
            destroy_locked(device, object);
    }
    gb_heap_finish_locked(device);
    if (device->debug)
        device->debug->finish_locked(device);
    gb_memory_finish_locked(device);
    gb_handles_finish(&device->handles);
    gb_unlock(&device->lock);

    gb_mutex_finish(&device->lock);
    gb_mutex_finish(&device->submit_lock);
    gb_backend_device_destroy(device);
}

const grebe_device_info *grebe_query_device(const grebe_device *device) {
    return device ? &device->info : NULL;
}

grebe_queue *grebe_device_queue(grebe_device *device, grebe_queue_kind kind) {
    return device && !GB_BEYOND(kind, GREBE_QUEUE_COPY) ? &device->queues[kind] : NULL;
}

void gb_report_handle(const grebe_device *device, uint32_t generation, gb_kind kind) {
    if (generation == 0)
        gb_log_error(&device->log, GREBE_ERROR_INVALID_HANDLE, "handle.null",
                     "the %s handle is null", gb_kind_name(kind));
    else
        gb_log_error(&device->log, GREBE_ERROR_INVALID_HANDLE, "handle.stale",
                     "the %s handle is stale: it was destroyed, or belongs to another device",
                     gb_kind_name(kind));
}

grebe_result gb_publish_locked(grebe_device *device, gb_object *object) {
    grebe_result result = gb_handles_add(&device->handles, &device->log, object);
    if (result != GREBE_OK)
        gb_release_locked(device, &object->retiree, object->kind);
    return result;
}

grebe_result gb_destroy_handle(grebe_device *device, uint32_t slot, uint32_t generation,
                               gb_kind kind) {
    if (generation == 0)
        return GREBE_OK;
    if (!device)
        return GB_FAIL(NULL, GREBE_ERROR_INVALID_ARGUMENT, "argument.null",
                       "a handle was destroyed with a null device");
    gb_lock(&device->lock);
    gb_object *object = gb_handles_get(&device->handles, slot, generation, kind);
    bool found = object != NULL;
    bool is_frame = found && kind == GB_KIND_TEXTURE && ((gb_texture *)object)->swapchain;
    if (found && !is_frame)
        destroy_locked(device, object);
    gb_unlock(&device->lock);
    if (is_frame)
        return GB_INVALID(device, "frame.destroyed",
                          "a frame's texture belongs to its swapchain, and cannot be destroyed");
    if (!found)
        gb_report_handle(device, generation, kind);
    return found ? GREBE_OK : GREBE_ERROR_INVALID_HANDLE;
}
