/* Keeping lists and submits within the life of the frames that they use. */
#include "gpu/backend.h"

/* Returns whether this is the list's first use of the frame. */
static bool note_use(grebe_commands *commands, const gb_texture *texture) {
    gb_frame_uses *uses = &commands->frame_uses;
    uint32_t place = texture->swapchain->place;
    if (uses->places >> place & 1)
        return false;
    uses->places |= 1U << place;
    uses->frames[place] = (grebe_texture){texture->object.slot, texture->object.generation};
    commands->device->windows.open_users[place]++;
    return true;
}

/* Readying an image loses its contents, so a list that will overwrite them may do it whichever list
 * is submitted first. That saves the submit a command buffer. */
void gb_frame_use_in_pass(grebe_commands *commands, const gb_texture *texture,
                          bool overwrites_all) {
    if (note_use(commands, texture) && overwrites_all) {
        commands->frame_uses.self_readied |= 1U << texture->swapchain->place;
        gb_backend_ready_frame(commands, texture);
    }
}

bool gb_frame_use_in_copy(grebe_commands *commands, const gb_texture *texture) {
    (void)note_use(commands, texture);
    return gb_require_queue(commands, GREBE_QUEUE_MAIN, "a copy to or from a frame") &&
           GB_REQUIRE(commands, !texture->swapchain->desc.target_only, "frame.target-only",
                      "the frames of swapchain '%s' are targets only, so they cannot be in a copy",
                      texture->desc.name);
}

void gb_frame_uses_end(grebe_commands *commands) {
    for (uint32_t rest = commands->frame_uses.places; rest; rest &= rest - 1)
        commands->device->windows.open_users[gb_lowest_bit(rest)]--;
}

grebe_result gb_frames_before_submit(gb_batch *batch) {
    grebe_device *device = batch->queue->device;
    if (batch->queue->kind != GREBE_QUEUE_MAIN)
        return GREBE_OK;
    uint32_t used = 0;
    for (const grebe_commands *list = batch->first; list; list = list->next) {
        const gb_frame_uses *uses = &list->frame_uses;
        for (uint32_t rest = uses->places; rest; rest &= rest - 1)
            if (!GB_LOOK_UP(device, uses->frames[gb_lowest_bit(rest)], GB_KIND_TEXTURE))
                return GB_FAIL(&device->log, GREBE_ERROR_INVALID_HANDLE, "frame.over",
                               "a list uses a frame that is over; submit it before the frame is "
                               "presented or dropped, or its swapchain destroyed");
        used |= uses->has_native_commands ? UINT32_MAX : 0;
        batch->self_readied |= uses->self_readied & ~used;
        used |= uses->places;
    }
    batch->unready = device->windows.unready;
    return GREBE_OK;
}

void gb_frames_after_submit(const gb_batch *batch) {
    grebe_device *device = batch->queue->device;
    device->windows.unready &= ~batch->unready;
    if (batch->presented)
        gb_frame_end(device, batch->presented);
}

void gb_frame_end(grebe_device *device, gb_swapchain *swapchain) {
    gb_lock(&device->lock);
    gb_handles_revoke(&device->handles, &swapchain->image->object);
    gb_handles_recycle(&device->handles, &swapchain->image->object);
    gb_unlock(&device->lock);
    swapchain->has_frame = false;
}
