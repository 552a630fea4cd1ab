/* What tests control and read: the record, injected errors and the count of live objects. */
#include <stdarg.h>
#include <stdio.h>

#include "icd.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char lines[1 << 20];
static size_t length;
static bool is_recording;

static uint32_t calls_left;
static VkResult planned_error;
static const char *failed_function;
static bool is_lost;

static atomic_int live_objects;

void driver_start_record(void) {
    is_recording = true;
    length = 0;
    lines[0] = '\0';
}

const char *driver_record(void) {
    return lines;
}

void record(const char *format, ...) {
    if (!is_recording)
        return;
    pthread_mutex_lock(&lock);
    va_list arguments;
    va_start(arguments, format);
    lines[length++] = '\n';
    length += (size_t)vsnprintf(lines + length, sizeof lines - length, format, arguments);
    va_end(arguments);
    if (length >= sizeof lines - 1) {
        (void)fputs("test driver: the record is full\n", stderr);
        abort();
    }
    pthread_mutex_unlock(&lock);
}

void driver_fail_call(uint32_t n, VkResult error) {
    calls_left = n;
    planned_error = error;
    failed_function = NULL;
}

const char *driver_failed_function(void) {
    return failed_function;
}

VkResult injected_error(const char *function, VkDevice device) {
    bool loses = planned_error == VK_ERROR_DEVICE_LOST;
    VkResult result = VK_SUCCESS;
    pthread_mutex_lock(&lock);
    if (device && is_lost) {
        result = VK_ERROR_DEVICE_LOST;
    } else if (calls_left && (device || !loses) && --calls_left == 0) {
        failed_function = function;
        result = planned_error;
        is_lost = loses;
        if (loses) /* a lost device runs nothing, so its objects may be destroyed at once */
            lavapipe.DeviceWaitIdle(device);
    }
    pthread_mutex_unlock(&lock);
    return result;
}

void recover_from_loss(void) {
    is_lost = false;
}

int driver_live_objects(void) {
    return live_objects;
}

VkResult count_creation(VkResult result) {
    live_objects += result == VK_SUCCESS;
    return result;
}

void count_destruction(const void *handle) {
    live_objects -= handle != NULL;
}
