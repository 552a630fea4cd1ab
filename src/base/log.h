/* Sending messages to a grebe_log. A null log means standard error. */
#ifndef GB_BASE_LOG_H
#define GB_BASE_LOG_H

#include <grebe/core.h>
#include <stdarg.h>

#include "base/macros.h"

void gb_log_deliver(const grebe_log *log, const grebe_message *message);

/* Sends `message`, with its text made from `format`. */
GB_PRINTF(3, 0)
void gb_log_send(const grebe_log *log, grebe_message message, const char *format,
                 va_list arguments);

GB_COLD GB_PRINTF(4, 5) void gb_log_error(const grebe_log *log, grebe_result result, const char *id,
                                          const char *format, ...);

/* Sends an error and yields `result`, for `return GB_FAIL(log, result, id, format, ...)`. It is a
 * macro so that compilers and analysers see which result comes back. */
#define GB_FAIL(log, result, ...) (gb_log_error(log, result, __VA_ARGS__), (result))

/* Returns from the calling function if `call` fails. */
#define GB_TRY(call)                                                                               \
    do {                                                                                           \
        grebe_result gb_tried = (call);                                                            \
        if (GB_UNLIKELY(gb_tried != GREBE_OK))                                                     \
            return gb_tried;                                                                       \
    } while (0)

#define GB_OUT_OF_MEMORY(log)                                                                      \
    GB_FAIL(log, GREBE_ERROR_OUT_OF_HOST_MEMORY, "host.out-of-memory", "out of host memory")

#endif
