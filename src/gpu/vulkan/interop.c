/* Native handles, for users who mix in Vulkan code of their own. */
#include "gpu/vulkan/objects.h"

#include <grebe/vulkan.h>
#include <inttypes.h>

grebe_vulkan_device grebe_vulkan_query_device(const grebe_device *device) {
    const gb_vk_device *vk = gb_vk_const_device_of(device);
    if (!vk)
        return (grebe_vulkan_device){0};
    return (grebe_vulkan_device){vk->instance.call.GetInstanceProcAddr, vk->instance.handle,
                                 vk->adapter, vk->handle, &vk->features.v10};
}

grebe_vulkan_queue grebe_vulkan_query_queue(const grebe_queue *queue) {
    if (!queue)
        return (grebe_vulkan_queue){0};
    const gb_vk_queue *native = &gb_vk_device_of(queue->device)->queues[queue->kind];
    return (grebe_vulkan_queue){native->handle, native->family, native->timeline};
}

void grebe_vulkan_lock_queues(grebe_device *device) {
    if (device)
        gb_lock(&device->submit_lock);
}

void grebe_vulkan_unlock_queues(grebe_device *device) {
    if (device)
        gb_unlock(&device->submit_lock);
}

void grebe_vulkan_record(grebe_commands *commands,
                         void (*record)(VkCommandBuffer buffer, void *user), void *user) {
    if (!GB_EXPECT(commands, GB_RECORDING) || !GB_REQUIRE_POINTER(commands, record))
        return;
    record(gb_vk_commands_of(commands)->handle, user);
    commands->frame_uses.has_native_commands = true;
    gb_vk_forget_bindings(commands);
    gb_forget_state(commands);
}

grebe_result grebe_vulkan_query_texture(grebe_device *device, grebe_texture texture,
                                        grebe_vulkan_texture *native) {
    if (native)
        *native = (grebe_vulkan_texture){0};
    if (!device || !native)
        return GB_NULL_ARGUMENT(device);
    const gb_texture *found = GB_LOOK_UP(device, texture, GB_KIND_TEXTURE);
    if (!found)
        return GB_BAD_HANDLE(device, texture, GB_KIND_TEXTURE);
    *native = (grebe_vulkan_texture){gb_vk_image_of(found), gb_vk_format(found->desc.format)};
    return GREBE_OK;
}

grebe_result grebe_vulkan_query_address(const grebe_device *device, grebe_address address,
                                        grebe_vulkan_address *native) {
    if (native)
        *native = (grebe_vulkan_address){0};
    if (!device || !native)
        return GB_NULL_ARGUMENT(device);
    const gb_block *block = gb_memory_find(&device->memory, address, 1);
    if (!block)
        return GB_INVALID(device, "address.not-allocated",
                          "0x%" PRIx64 " is not within allocated memory", address);
    gb_place place = {block, address - block->gpu};
    *native = (grebe_vulkan_address){gb_vk_buffer_of(place), place.offset};
    return GREBE_OK;
}
