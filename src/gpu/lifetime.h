/* Deferred release. Each command list gets a serial number when it opens, and is live until it is
 * discarded or has finished. What is freed meanwhile waits for every list that was live then. */
#ifndef GB_GPU_LIFETIME_H
#define GB_GPU_LIFETIME_H

#include <grebe/gpu.h>

#include "gpu/retiree.h"

typedef struct gb_lifetimes {
    uint64_t serial;                  /* of the newest list */
    grebe_commands *oldest, *newest;  /* the live lists, in order of serial */
    gb_retiree *first_due, *last_due; /* in order of serial */
} gb_lifetimes;

/* Makes a list live. With `guards_fresh`, it also holds back the fresh textures that were destroyed
 * before it. */
void gb_lifetime_begin_locked(grebe_commands *commands, bool guards_fresh);

/* Ends a list's life and puts it back for reuse. gb_collect_locked then releases what it held. */
void gb_lifetime_end_locked(grebe_commands *commands);

/* Releases an object once no live list can use it. */
void gb_retire_locked(grebe_device *device, gb_retiree *retiree, gb_kind kind);

/* Releases an object at once. */
void gb_release_locked(grebe_device *device, gb_retiree *retiree, gb_kind kind);

/* Asks the queues how far they are, ends the lists that have finished and releases what is due. */
grebe_result gb_collect_locked(grebe_device *device);

/* The same, but first waits for the work in flight if any release depends on it. */
grebe_result gb_reclaim_locked(grebe_device *device);

/* Destroys every list and releases everything that waits. The device must be idle. */
void gb_lifetimes_finish_locked(grebe_device *device);

#endif
