#include "ours.h"

grebe_device *ours_open(void) {
    return ours_open_checked(GREBE_DEBUG_NONE, GREBE_VALIDATION_NONE);
}

grebe_device *ours_open_checked(uint32_t debug, grebe_validation validation) {
    grebe_device *device = NULL;
    grebe_device_desc desc = {.validation = validation, .debug = debug};
    BENCH_CHECK(!grebe_device_create(&desc, &device));
    bench_set_device(ours_name(device));
    return device;
}

const char *ours_name(const grebe_device *device) {
    return grebe_query_device(device)->adapter.name;
}

grebe_memory ours_malloc(grebe_device *device, uint64_t size, grebe_memory_kind kind) {
    grebe_memory memory;
    BENCH_CHECK(!grebe_malloc(device, size, kind, &memory));
    return memory;
}

grebe_commands *ours_begin(grebe_device *device) {
    return grebe_begin(grebe_device_queue(device, GREBE_QUEUE_MAIN));
}

void ours_run(grebe_device *device, grebe_commands *commands) {
    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    grebe_point done;
    BENCH_CHECK(!grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, &done));
    BENCH_CHECK(!grebe_wait(device, done, GREBE_FOREVER));
}
