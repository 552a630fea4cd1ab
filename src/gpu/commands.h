/* The part of a command list that every back end shares, and the checks that recording makes. */
#ifndef GB_GPU_COMMANDS_H
#define GB_GPU_COMMANDS_H

#include "gpu/device.h"
#include "gpu/pipeline.h"

enum {
    GB_MAX_MEASUREMENTS = 64
};

/* Bits, so that one test tells whether a command is allowed. */
typedef enum gb_list_state {
    GB_LIST_CLOSED = 0,
    GB_LIST_FAILED = 1,
    GB_LIST_IDLE = 2,
    GB_LIST_CAN_DISPATCH = 4,
    GB_LIST_IN_PASS = 8,
    GB_LIST_CAN_DRAW = 16,
    GB_LIST_WATCHED = 32, /* beside a CAN bit, it turns work away from the fast paths */
    GB_OUTSIDE_PASS = GB_LIST_IDLE | GB_LIST_CAN_DISPATCH,
    GB_INSIDE_PASS = GB_LIST_IN_PASS | GB_LIST_CAN_DRAW,
    GB_RECORDING = GB_OUTSIDE_PASS | GB_INSIDE_PASS,
} gb_list_state;

/* Bits for the groups of dynamic state. */
enum {
    GB_DYNAMIC_CULL = 1,
    GB_DYNAMIC_DEPTH_STENCIL = 2,
    GB_DYNAMIC_BIAS = 4,
    GB_DYNAMIC_BLEND = 8,
    GB_DYNAMIC_AREA = 16, /* the viewport and the scissor */
    GB_DYNAMIC_ALL = 31,
};

typedef struct gb_scratch {
    grebe_scratch_cursor cursor;
    gb_span *chunks, *current; /* kept from one use of the list to the next */
    gb_span *oversized;        /* for this use only */
    uint32_t underused_count;  /* uses in a row that left a chunk untouched */
} gb_scratch;

/* The addresses that are bound as indices. Draws within them need no new binding. */
typedef struct gb_bound_indices {
    grebe_address begin;
    uint64_t count;
    grebe_index_format format;
    uint32_t shift; /* from bytes to indices */
} gb_bound_indices;

typedef struct gb_measurement {
    struct gb_timer *timer;
    bool ended;
} gb_measurement;

struct grebe_commands {
    gb_scratch scratch; /* first, where gpu.h's inline functions find its cursor */
    gb_list_state state;
    gb_bound_indices indices;
    const gb_block *recent_block; /* where its last address lay, which the list keeps alive */

    grebe_device *device;
    grebe_queue *queue;
    grebe_result error;
    gb_pass_formats pass_formats;
    uint32_t pass_width, pass_height;
    uint32_t changed_state; /* the GB_DYNAMIC groups that may not be at their defaults */
    uint32_t group_depth, group_depth_at_pass;
    uint32_t measurement_count;
    gb_measurement measurements[GB_MAX_MEASUREMENTS];
    gb_frame_uses frame_uses;
    struct gb_watched_list *watched; /* these two are the debug layer's */
    const gb_pipeline *watched_pipeline;

    /* Guarded by the device's lock. */
    uint64_t serial;
    uint64_t done; /* its point, once it is in flight */
    grebe_commands *older, *newer;
    grebe_commands *next; /* among its queue's idle lists, or those in flight */
};

/* Opens a list. `guards_fresh` is as for gb_lifetime_begin_locked. */
grebe_result gb_commands_open(grebe_queue *queue, bool guards_fresh, grebe_commands **commands);

/* Stops recording. Fails if the list has an error or something in it was left open. */
grebe_result gb_commands_close(grebe_commands *commands);

/* Assumes nothing about what is bound or set, and inside a pass sets the defaults again. */
void gb_forget_state(grebe_commands *commands);

/* Keeps an error that has been reported. GREBE_OK does nothing. Returns whether it was that. */
bool gb_commands_keep(grebe_commands *commands, grebe_result result);

/* Reports an error and keeps it. Yields false. */
#define GB_REFUSE_AS(commands, result, ...)                                                        \
    ((void)gb_commands_keep(commands, GB_FAIL(&(commands)->device->log, result, __VA_ARGS__)),     \
     false)
#define GB_REFUSE(commands, ...) GB_REFUSE_AS(commands, GREBE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* Yields whether `condition` holds; if it does not, reports and keeps an error. */
#define GB_REQUIRE(commands, condition, ...)                                                       \
    (!GB_UNLIKELY(!(condition)) || GB_REFUSE(commands, __VA_ARGS__))

#define GB_REQUIRE_POINTER(commands, pointer)                                                      \
    GB_REQUIRE(commands, pointer, "argument.null", "%s was given a null pointer", __func__)

#define GB_REQUIRE_CAPABILITY(commands, what, capability)                                          \
    ((commands)->device->info.capabilities.capability ||                                           \
     gb_commands_keep(commands, GB_LACKS((commands)->device, what, capability)))

GB_COLD void gb_report_state(grebe_commands *commands, unsigned allowed, const char *function);

static inline bool gb_is_in_state(grebe_commands *commands, unsigned allowed,
                                  const char *function) {
    if (GB_UNLIKELY(!commands || !(commands->state & allowed))) {
        gb_report_state(commands, allowed, function);
        return false;
    }
    return true;
}

/* Yields whether the calling command may be recorded; if not, the list has an error. */
#define GB_EXPECT(commands, allowed) gb_is_in_state(commands, allowed, __func__)

GB_COLD void gb_add_full_barrier(grebe_commands *commands);

/* Puts a full barrier here, if the device is to have one between any two commands. Returns true. */
static inline bool gb_isolate(grebe_commands *commands) {
    if (GB_UNLIKELY(commands->device->debug_bits & GREBE_DEBUG_BARRIERS))
        gb_add_full_barrier(commands);
    return true;
}

/* GB_EXPECT, for a copy or the start of a pass. */
#define GB_EXPECT_WORK(commands) (GB_EXPECT(commands, GB_OUTSIDE_PASS) && gb_isolate(commands))

/* Whether the list's queue can do all that `kind` can. */
bool gb_require_queue(grebe_commands *commands, grebe_queue_kind kind, const char *what);

/* Where an address lies. */
typedef struct gb_place {
    const gb_block *block;
    uint64_t offset;
} gb_place;

/* Finds a range, which must be aligned and lie in one block. `what` names it in the error. */
bool gb_require_range(grebe_commands *commands, grebe_address address, uint64_t size,
                      uint32_t alignment, const char *what, gb_place *place);

/* The same, for a range that the command writes. */
static inline bool gb_require_destination(grebe_commands *commands, grebe_address address,
                                          uint64_t size, uint32_t alignment, const char *what,
                                          gb_place *place) {
    if (GB_UNLIKELY(commands->device->debug))
        commands->device->debug->note_write(commands, address, size);
    return gb_require_range(commands, address, size, alignment, what, place);
}

/* Returns the object behind a handle, or null after keeping an error. */
void *gb_require_object(grebe_commands *commands, uint32_t slot, uint32_t generation, gb_kind kind);
#define GB_REQUIRE_OBJECT(commands, handle, kind)                                                  \
    gb_require_object(commands, (handle).slot, (handle).generation, kind)

void gb_scratch_recycle_locked(grebe_commands *commands);

/* Hands a finished list's measurements to their timers. */
grebe_result gb_timers_finish_locked(grebe_commands *commands);

#endif
