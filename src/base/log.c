#include "base/log.h"

#include <stdio.h>
#include <stdlib.h>

const char *grebe_result_name(grebe_result result) {
    static const char *const names[] = {
        [GREBE_OK] = "ok",
        [GREBE_TIMEOUT] = "timeout",
        [GREBE_ERROR_INVALID_ARGUMENT] = "invalid argument",
        [GREBE_ERROR_INVALID_HANDLE] = "invalid handle",
        [GREBE_ERROR_INVALID_SHADER] = "invalid shader",
        [GREBE_ERROR_INVALID_SCHEMA] = "invalid schema",
        [GREBE_ERROR_NOT_FOUND] = "not found",
        [GREBE_ERROR_AMBIGUOUS] = "ambiguous",
        [GREBE_ERROR_LAYOUT_MISMATCH] = "layout mismatch",
        [GREBE_ERROR_CANNOT_CHECK] = "cannot check",
        [GREBE_ERROR_LIMIT] = "past a limit",
        [GREBE_ERROR_UNSUPPORTED] = "unsupported",
        [GREBE_ERROR_OUT_OF_HOST_MEMORY] = "out of host memory",
        [GREBE_ERROR_OUT_OF_DEVICE_MEMORY] = "out of device memory",
        [GREBE_ERROR_DEVICE_LOST] = "device lost",
        [GREBE_ERROR_WINDOW_LOST] = "window lost",
        [GREBE_ERROR_DRIVER] = "driver error",
    };
    return (size_t)result < GB_COUNT(names) ? names[result] : "unknown result";
}

const char *grebe_stage_name(grebe_stage stage) {
    static const char *const names[] = {
        [GREBE_STAGE_OTHER] = "other",
        [GREBE_STAGE_VERTEX] = "vertex",
        [GREBE_STAGE_FRAGMENT] = "fragment",
        [GREBE_STAGE_COMPUTE] = "compute",
    };
    return names[(size_t)stage < GB_COUNT(names) ? stage : GREBE_STAGE_OTHER];
}

void gb_log_deliver(const grebe_log *log, const grebe_message *message) {
    if (log && log->callback)
        log->callback(message, log->user);
    else
        grebe_message_print(message);
}

void gb_log_send(const grebe_log *log, grebe_message message, const char *format,
                 va_list arguments) {
    char short_text[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    /* With no memory for a long text, its start is better than nothing. */
    char *long_text = length >= (int)sizeof short_text ? malloc((size_t)length + 1) : NULL;
    if (long_text)
        (void)vsnprintf(long_text, (size_t)length + 1, format, again);
    va_end(again);

    message.text = long_text ? long_text : short_text;
    gb_log_deliver(log, &message);
    free(long_text);
}

void gb_log_error(const grebe_log *log, grebe_result result, const char *id, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    gb_log_send(log, (grebe_message){.result = result, .id = id}, format, arguments);
    va_end(arguments);
}
