/* What every part of Grebe shares: results, messages and GPU addresses. */
#ifndef GREBE_CORE_H
#define GREBE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GREBE_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define GREBE_API __attribute__((visibility("default")))
#else
#define GREBE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* An address in GPU memory. Add to it as to a `char *`; 0 is null. */
typedef uint64_t grebe_address;

/* Every result but GREBE_OK and GREBE_TIMEOUT comes with a message that names the cause, and leaves
 * the call's outputs zeroed. */
typedef enum grebe_result {
    GREBE_OK,
    GREBE_TIMEOUT,                /* the work is still running; not an error */
    GREBE_ERROR_INVALID_ARGUMENT, /* a value or a call that the API forbids */
    GREBE_ERROR_INVALID_HANDLE,   /* null, destroyed or never created */
    GREBE_ERROR_INVALID_SHADER,   /* malformed, or outside the shader ABI */
    GREBE_ERROR_INVALID_SCHEMA,   /* a host layout that contradicts itself */
    GREBE_ERROR_NOT_FOUND,        /* no struct, field, entry point or file of that name */
    GREBE_ERROR_AMBIGUOUS,        /* several of that name */
    GREBE_ERROR_LAYOUT_MISMATCH,  /* the host struct differs from the shader's */
    GREBE_ERROR_CANNOT_CHECK,     /* too little is known to compare the structs */
    GREBE_ERROR_LIMIT,            /* past a documented limit of Grebe or of the device */
    GREBE_ERROR_UNSUPPORTED,      /* no device, or not this device, can do it */
    GREBE_ERROR_OUT_OF_HOST_MEMORY,
    GREBE_ERROR_OUT_OF_DEVICE_MEMORY,
    GREBE_ERROR_DEVICE_LOST,
    GREBE_ERROR_WINDOW_LOST,
    GREBE_ERROR_DRIVER, /* the driver failed in some other way */
} grebe_result;

/* Returns a few static words for a result, such as "layout mismatch". Any thread. */
GREBE_API const char *grebe_result_name(grebe_result result);

typedef enum grebe_severity {
    GREBE_SEVERITY_ERROR,
    GREBE_SEVERITY_WARNING,
} grebe_severity;

/* A span within one line of source text. All zero when a message is not about source text. */
typedef struct grebe_location {
    const char *file;
    uint32_t line;           /* from 1 */
    uint32_t column;         /* from 1, in code points */
    uint32_t length;         /* in code points */
    const char *source_line; /* UTF-8, without its line ending or a terminator */
    size_t source_line_size; /* in bytes */
} grebe_location;

/* A message and its strings are valid only during the callback that receives it. */
typedef struct grebe_message {
    grebe_severity severity;
    grebe_result result; /* what the failing call returns; GREBE_OK if no call fails */
    const char *id;      /* stable, such as "malloc.zero-size" */
    const char *text;    /* for people; may span lines */
    grebe_location location;
} grebe_message;

/* Where messages go. With no callback, or a null `grebe_log *`, they go to standard error. The
 * callback runs on the thread that made the failing call, and must not call the GPU layer. */
typedef struct grebe_log {
    void (*callback)(const grebe_message *message, void *user);
    void *user;
} grebe_log;

/* Prints a message to standard error, as Grebe does when there is no callback: with its source line
 * and a caret if it has them, and in colour on a terminal unless NO_COLOR is set. Any thread. */
GREBE_API void grebe_message_print(const grebe_message *message);

typedef enum grebe_stage {
    GREBE_STAGE_OTHER, /* one that Grebe reflects but cannot run, such as a ray tracing stage */
    GREBE_STAGE_VERTEX,
    GREBE_STAGE_FRAGMENT,
    GREBE_STAGE_COMPUTE,
} grebe_stage;

/* Returns "vertex", "fragment", "compute" or "other". Any thread. */
GREBE_API const char *grebe_stage_name(grebe_stage stage);

#ifdef __cplusplus
}
#endif

#endif
