/* The test driver: a Vulkan driver that wraps lavapipe, and so sits under the validation layer. It
 * poses as other GPUs, records what reaches it, and fails calls on request.
 *
 * GREBE_TEST_PROFILE lists the traits of icd/traits.def that its adapter has, with commas between
 * them; a plus starts another adapter. It is read whenever an instance is created. */
#ifndef TESTS_DRIVER_DRIVER_H
#define TESTS_DRIVER_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

#define VK_ENABLE_BETA_EXTENSIONS /* for the portability subset */
#include <vulkan/vulkan.h>

#define DRIVER_API __attribute__((visibility("default")))

enum {
    DRIVER_MAPPABLE_HEAP = 16 << 20, /* the device memory that "mappable" lets the CPU reach */
    DRIVER_SMALL_HEAP = 48 << 20,    /* each of the other two heaps, under "small-heaps" */
    DRIVER_LARGEST_SET = 20000,      /* in descriptors; this and the next under "uneven-limits" */
    DRIVER_ALLOCATIONS = 8,
};

/* The memory types of "discrete". */
enum {
    DRIVER_SYSTEM_TYPE,
    DRIVER_DEVICE_TYPE,
    DRIVER_UNCACHED_TYPE,
    DRIVER_CACHED_TYPE,
    DRIVER_MAPPABLE_TYPE,
};

/* The families of "queue-families". */
enum {
    DRIVER_GRAPHICS_FAMILY,
    DRIVER_OPTICAL_FLOW_FAMILY,
    DRIVER_COPY_FAMILY,
    DRIVER_COMPUTE_FAMILY,
    DRIVER_FAMILY_COUNT,
};

/* Under "narrow-clock", timestamp n is n * n thousand ticks after one that is about to wrap. */
#define DRIVER_TICK_NANOSECONDS 2.5F

/* Forgets the record and starts a new one. Until the first call, nothing is recorded. */
DRIVER_API void driver_start_record(void);

/* Returns a line for each recorded call, each after a newline. Valid until the next such call. */
DRIVER_API const char *driver_record(void);

/* Makes the nth call from now, of those that may return `error`, return it; 0 means none. After
 * VK_ERROR_DEVICE_LOST, so does every later one until a device is created. */
DRIVER_API void driver_fail_call(uint32_t n, VkResult error);

/* Returns the name of the function that driver_fail_call has made fail, or null. */
DRIVER_API const char *driver_failed_function(void);

/* Counts instances, devices, allocations and objects that were created and not destroyed. */
DRIVER_API int driver_live_objects(void);

#endif
