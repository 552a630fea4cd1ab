/* Creating swapchains, and acquiring, pacing and presenting their frames. */
#include "gpu/swapchain.h"

#include "gpu/backend.h"

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    ACQUIRE_TRIES = 3, /* a window that is being dragged can outgrow its images at once */
};

#define REFUSE(id, format, ...)                                                                    \
    GB_INVALID(device, id, "swapchain '%s': " format, desc->name, __VA_ARGS__)

static grebe_swapchain_desc with_defaults(grebe_swapchain_desc desc) {
    if (!desc.format)
        desc.format = GREBE_FORMAT_BGRA8_SRGB;
    if (!desc.frames_in_flight)
        desc.frames_in_flight = DEFAULT_FRAMES_IN_FLIGHT;
    if (!desc.name)
        desc.name = "unnamed";
    return desc;
}

static grebe_result check_desc(const grebe_device *device, const grebe_swapchain_desc *desc) {
    grebe_window window = desc->window;
    bool needs_display =
        window.system == GREBE_WINDOW_XLIB || window.system == GREBE_WINDOW_WAYLAND;
    if (!window.system || GB_BEYOND(window.system, GREBE_WINDOW_METAL))
        return REFUSE("swapchain.window", "it needs a window of a known system, and has system %d",
                      window.system);
    if ((window.system != GREBE_WINDOW_HEADLESS && !window.handle) ||
        (needs_display && !window.display))
        return REFUSE("swapchain.window", "its window's %s is null",
                      window.handle ? "display" : "handle");
    if (!gb_is_format(desc->format))
        return REFUSE("swapchain.format", "%d is not a grebe_format", desc->format);
    if (GB_BEYOND(desc->present_mode, GREBE_PRESENT_IMMEDIATE))
        return REFUSE("swapchain.present-mode", "%d is not a grebe_present_mode",
                      desc->present_mode);
    if (desc->frames_in_flight > GREBE_MAX_FRAMES_IN_FLIGHT)
        return REFUSE("swapchain.frames-in-flight", "at most %d frames can be in flight, not %u",
                      GREBE_MAX_FRAMES_IN_FLIGHT, desc->frames_in_flight);
    if (!device->info.capabilities.swapchains)
        return GB_LACKS(device, "a swapchain", swapchains);
    return GREBE_OK;
}

static bool same_window(grebe_window a, grebe_window b) {
    return a.system != GREBE_WINDOW_HEADLESS && a.system == b.system && a.display == b.display &&
           a.handle == b.handle;
}

static grebe_result find_place_locked(const grebe_device *device, const grebe_swapchain_desc *desc,
                                      uint32_t *found) {
    *found = UINT32_MAX;
    for (uint32_t place = 0; place < GREBE_MAX_SWAPCHAINS; place++) {
        const gb_swapchain *other = device->windows.swapchains[place];
        if (!other)
            *found = place;
        else if (same_window(desc->window, other->desc.window))
            return REFUSE("swapchain.window-in-use", "its window still has swapchain '%s'",
                          other->desc.name);
    }
    if (*found == UINT32_MAX)
        return GB_FAIL(&device->log, GREBE_ERROR_LIMIT, "swapchain.too-many",
                       "a device has at most %d swapchains at once", GREBE_MAX_SWAPCHAINS);
    return GREBE_OK;
}

/* Gives a new swapchain its place and its handle; if that fails, releases it. */
static grebe_result publish_locked(grebe_device *device, gb_swapchain *swapchain) {
    grebe_result result = find_place_locked(device, &swapchain->desc, &swapchain->place);
    if (result != GREBE_OK) {
        gb_backend_swapchain_destroy(device, swapchain);
        return result;
    }
    device->windows.swapchains[swapchain->place] = swapchain;
    return gb_publish_locked(device, &swapchain->object);
}

grebe_result grebe_swapchain_create(grebe_device *device, const grebe_swapchain_desc *desc,
                                    grebe_swapchain *swapchain) {
    if (swapchain)
        *swapchain = (grebe_swapchain){0};
    if (!device || !desc || !swapchain)
        return GB_NULL_ARGUMENT(device);
    grebe_swapchain_desc settled = with_defaults(*desc);
    GB_TRY(check_desc(device, &settled));

    gb_swapchain *created = NULL;
    GB_TRY(gb_backend_swapchain_create(device, &settled, &created));
    gb_object_init(&created->object, GB_KIND_SWAPCHAIN, desc->name);
    created->desc.name = created->object.name;
    gb_lock(&device->lock);
    grebe_result result = publish_locked(device, created);
    if (result == GREBE_OK)
        *swapchain = (grebe_swapchain){created->object.slot, created->object.generation};
    gb_unlock(&device->lock);
    return result;
}

static grebe_result find(grebe_device *device, grebe_swapchain handle, gb_swapchain **swapchain) {
    *swapchain = GB_LOOK_UP(device, handle, GB_KIND_SWAPCHAIN);
    return *swapchain ? GREBE_OK : GB_BAD_HANDLE(device, handle, GB_KIND_SWAPCHAIN);
}

grebe_result grebe_query_swapchain(grebe_device *device, grebe_swapchain swapchain,
                                   grebe_swapchain_desc *desc) {
    if (desc)
        *desc = (grebe_swapchain_desc){0};
    if (!device || !desc)
        return GB_NULL_ARGUMENT(device);
    gb_swapchain *found = NULL;
    GB_TRY(find(device, swapchain, &found));
    *desc = found->desc;
    return GREBE_OK;
}

/* Ends a frame that was not presented. The empty submit waits for its image if no other has, and
 * its point follows whatever was drawn to it. */
static grebe_result drop_frame(grebe_device *device, gb_swapchain *swapchain) {
    if (!swapchain->image)
        return GREBE_OK;
    if (swapchain->has_frame) {
        gb_lock(&device->submit_lock);
        gb_frame_end(device, swapchain);
        gb_unlock(&device->submit_lock);
    }
    return grebe_submit(&device->queues[GREBE_QUEUE_MAIN], &(grebe_submit_desc){0},
                        &swapchain->turns_done[swapchain->turn]);
}

/* Waits until neither the GPU nor the window system uses the images. */
static grebe_result drain(grebe_device *device, gb_swapchain *swapchain) {
    GB_TRY(drop_frame(device, swapchain));
    for (uint32_t turn = 0; turn < swapchain->desc.frames_in_flight; turn++)
        GB_TRY(grebe_wait(device, swapchain->turns_done[turn], GREBE_FOREVER));
    swapchain->image = NULL;
    swapchain->fit = GB_FIT_NONE;
    return gb_backend_swapchain_drain(device, swapchain);
}

static void destroy(grebe_device *device, gb_swapchain *swapchain) {
    /* The failure has been reported, and must not keep the window from being let go. */
    if (drain(device, swapchain) != GREBE_OK) {
        gb_lock(&device->submit_lock);
        device->windows.unready &= ~(1U << swapchain->place);
        gb_backend_device_quiesce(device);
        gb_unlock(&device->submit_lock);
    }
    gb_lock(&device->lock);
    gb_handles_revoke(&device->handles, &swapchain->object);
    if (device->windows.open_users[swapchain->place])
        gb_retire_locked(device, &swapchain->object.retiree, GB_KIND_SWAPCHAIN);
    else
        gb_release_locked(device, &swapchain->object.retiree, GB_KIND_SWAPCHAIN);
    gb_unlock(&device->lock);
}

grebe_result grebe_swapchain_destroy(grebe_device *device, grebe_swapchain swapchain) {
    if (!swapchain.generation)
        return GREBE_OK;
    if (!device)
        return GB_NULL_ARGUMENT(device);
    gb_swapchain *found = NULL;
    GB_TRY(find(device, swapchain, &found));
    destroy(device, found);
    return GREBE_OK;
}

void gb_swapchain_release_locked(grebe_device *device, gb_swapchain *swapchain) {
    device->windows.swapchains[swapchain->place] = NULL;
    gb_backend_swapchain_destroy(device, swapchain);
}

void gb_swapchains_finish(grebe_device *device) {
    for (uint32_t place = 0; place < GREBE_MAX_SWAPCHAINS; place++) {
        gb_swapchain *swapchain = device->windows.swapchains[place];
        if (swapchain && gb_handles_at(&device->handles, swapchain->object.slot))
            destroy(device, swapchain);
    }
}

static bool same_size(gb_size a, gb_size b) {
    return a.width == b.width && a.height == b.height;
}

/* Settles the size, and unless that is empty, makes sure that the images have it. */
static grebe_result fit_images(grebe_device *device, gb_swapchain *swapchain, gb_size *size) {
    if (swapchain->fit == GB_FIT_GOOD && same_size(*size, swapchain->size))
        return GREBE_OK;
    GB_TRY(gb_backend_swapchain_size(device, swapchain, size));
    if (!size->width || !size->height || (swapchain->fit && same_size(*size, swapchain->size)))
        return GREBE_OK;
    GB_TRY(drain(device, swapchain));
    GB_TRY(gb_backend_swapchain_build(device, swapchain, *size));
    swapchain->size = *size;
    return GREBE_OK;
}

/* Sets `found` to whether the swapchain now has an image for the window. */
static grebe_result find_image(grebe_device *device, gb_swapchain *swapchain, gb_size wanted,
                               bool *found) {
    for (int tries = 0; tries < ACQUIRE_TRIES && wanted.width && wanted.height; tries++) {
        gb_size size = wanted;
        GB_TRY(fit_images(device, swapchain, &size));
        if (!size.width || !size.height)
            break;
        if (swapchain->fit && !swapchain->image) {
            GB_TRY(gb_backend_swapchain_acquire(device, swapchain));
            gb_lock(&device->submit_lock);
            device->windows.unready |= swapchain->image ? 1U << swapchain->place : 0;
            gb_unlock(&device->submit_lock);
        }
        *found = swapchain->image != NULL;
        if (swapchain->fit)
            break;
    }
    return GREBE_OK;
}

static grebe_result begin_frame(grebe_device *device, gb_swapchain *swapchain, grebe_frame *frame) {
    gb_object *texture = &swapchain->image->object;
    gb_lock(&device->lock);
    grebe_result result = gb_handles_add(&device->handles, &device->log, texture);
    gb_unlock(&device->lock);
    GB_TRY(result);
    *frame = (grebe_frame){.texture = {texture->slot, texture->generation},
                           .width = swapchain->size.width,
                           .height = swapchain->size.height,
                           .index = swapchain->turn,
                           .resized = !same_size(swapchain->size, swapchain->last_frame_size)};
    swapchain->has_frame = true;
    swapchain->last_frame_size = swapchain->size;
    return GREBE_OK;
}

static grebe_result note_loss(gb_swapchain *swapchain, grebe_result result) {
    swapchain->is_lost |= result == GREBE_ERROR_WINDOW_LOST;
    return result;
}

grebe_result grebe_acquire(grebe_device *device, grebe_swapchain swapchain, uint32_t width,
                           uint32_t height, grebe_frame *frame) {
    if (frame)
        *frame = (grebe_frame){0};
    if (!device || !frame)
        return GB_NULL_ARGUMENT(device);
    gb_swapchain *found = NULL;
    GB_TRY(find(device, swapchain, &found));
    if (found->is_lost)
        return GB_WINDOW_LOST(device, found);
    if (found->has_frame)
        GB_TRY(drop_frame(device, found));
    GB_TRY(grebe_wait(device, found->turns_done[found->turn], GREBE_FOREVER));

    bool has_image = false;
    GB_TRY(note_loss(found, find_image(device, found, (gb_size){width, height}, &has_image)));
    if (has_image)
        return begin_frame(device, found, frame);
    frame->hidden = true;
    return GREBE_OK;
}

static grebe_result find_with_frame(grebe_device *device, grebe_swapchain handle,
                                    gb_swapchain **swapchain) {
    if (!device)
        return GB_NULL_ARGUMENT_TO(device, "grebe_present");
    GB_TRY(find(device, handle, swapchain));
    if (!(*swapchain)->has_frame)
        return GB_INVALID(device, "present.no-frame",
                          "swapchain '%s' has no frame to present: call grebe_acquire first, and "
                          "skip the frames that are hidden",
                          (*swapchain)->desc.name);
    return GREBE_OK;
}

grebe_result grebe_present(grebe_device *device, grebe_swapchain swapchain,
                           const grebe_submit_desc *work, grebe_point *done) {
    if (done)
        *done = (grebe_point){0};
    grebe_submit_desc desc = work ? *work : (grebe_submit_desc){0};
    gb_swapchain *found = NULL;
    grebe_result result = find_with_frame(device, swapchain, &found);
    if (result != GREBE_OK) {
        for (uint32_t i = 0; desc.commands && i < desc.count; i++)
            grebe_discard(desc.commands[i]);
        return result;
    }

    grebe_point point;
    GB_TRY(gb_submit(&device->queues[GREBE_QUEUE_MAIN], &desc, found, &point));
    found->turns_done[found->turn] = point;
    found->turn = (found->turn + 1) % found->desc.frames_in_flight;
    gb_lock(&device->submit_lock);
    result = gb_backend_present(device, found);
    gb_unlock(&device->submit_lock);
    found->image = NULL;
    if (result == GREBE_OK && done)
        *done = point;
    return note_loss(found, result);
}
