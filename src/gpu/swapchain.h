/* The part of a swapchain that every back end shares, and what lists and submits know of frames.
 *
 * An acquired image is not ready until the window system has let go of it. The next submit to the
 * main queue waits for that, so a frame needs no submit besides its own. */
#ifndef GB_GPU_SWAPCHAIN_H
#define GB_GPU_SWAPCHAIN_H

#include <grebe/window.h>

#include "gpu/handles.h"

typedef struct gb_size {
    uint32_t width, height;
} gb_size;

/* What the back end has heard from the window system about the images. */
typedef enum gb_fit {
    GB_FIT_NONE,    /* there are none, or they cannot be shown */
    GB_FIT_DOUBTED, /* they can be shown, but the window's size may have changed */
    GB_FIT_GOOD,
} gb_fit;

typedef struct gb_swapchain {
    gb_object object;
    grebe_swapchain_desc desc; /* with no defaults left */
    uint32_t place;            /* among the device's swapchains */
    gb_fit fit;
    gb_size size;             /* of the images */
    gb_size last_frame_size;  /* as the user was told it */
    struct gb_texture *image; /* acquired and not presented; it outlasts a dropped frame */
    bool has_frame;           /* the image has a handle */
    bool is_lost;
    uint32_t turn; /* the index of the current frame */
    grebe_point turns_done[GREBE_MAX_FRAMES_IN_FLIGHT];
} gb_swapchain;

_Static_assert(GREBE_MAX_SWAPCHAINS <= 32, "a set of places fits in a word");

/* A device's swapchains, by place. */
typedef struct gb_windows {
    gb_swapchain *swapchains[GREBE_MAX_SWAPCHAINS];
    _Atomic uint32_t open_users[GREBE_MAX_SWAPCHAINS]; /* lists that have used one of its frames */
    uint32_t unready; /* those whose image no submit has waited for; guarded by the submit lock */
} gb_windows;

/* The first frame of each swapchain that a list has used. */
typedef struct gb_frame_uses {
    uint32_t places;
    uint32_t
        self_readied; /* those whose images it readies itself, since it begins by clearing them */
    bool has_native_commands; /* which may use any frame */
    grebe_texture frames[GREBE_MAX_SWAPCHAINS];
} gb_frame_uses;

struct gb_batch;

static inline void gb_frame_uses_begin(gb_frame_uses *uses) {
    uses->places = uses->self_readied = 0;
    uses->has_native_commands = false;
}

/* Notes that a list is about to draw to a frame's texture. */
void gb_frame_use_in_pass(grebe_commands *commands, const struct gb_texture *texture,
                          bool overwrites_all);

/* The same for a copy, which may not be allowed; then the list has an error. */
bool gb_frame_use_in_copy(grebe_commands *commands, const struct gb_texture *texture);

/* Notes that a list has stopped recording. */
void gb_frame_uses_end(grebe_commands *commands);

/* These two go around gb_backend_submit. The first refuses a list whose frame is over. */
grebe_result gb_frames_before_submit(struct gb_batch *batch);
void gb_frames_after_submit(const struct gb_batch *batch);

/* Makes the frame's handle stale. Needs the submit lock. */
void gb_frame_end(grebe_device *device, gb_swapchain *swapchain);

/* grebe_submit, which also hands the frame of `presented`, unless that is null, to the window. */
grebe_result gb_submit(grebe_queue *queue, const grebe_submit_desc *desc, gb_swapchain *presented,
                       grebe_point *done);

void gb_swapchain_release_locked(grebe_device *device, gb_swapchain *swapchain);

/* Destroys those that the user has not. */
void gb_swapchains_finish(grebe_device *device);

#endif
