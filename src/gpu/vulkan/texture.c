/* Images and their views. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

static VkImageCreateInfo image_info(const gb_vk_device *vk, const grebe_texture_desc *desc) {
    bool is_3d = desc->shape == GREBE_SHAPE_3D;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = is_3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = gb_vk_format(desc->format),
        .extent = {desc->width, desc->height, is_3d ? desc->depth : 1},
        .mipLevels = desc->mip_count,
        .arrayLayers = gb_layer_count(desc),
        .samples = (VkSampleCountFlagBits)desc->sample_count,
        .usage = gb_vk_image_usage(desc->format, desc->usage) | GB_VK_COPY_USAGE,
        .sharingMode = gb_vk_sharing(vk),
        .queueFamilyIndexCount = vk->family_count,
        .pQueueFamilyIndices = vk->families,
    };
    if (desc->shape == GREBE_SHAPE_1D)
        info.imageType = VK_IMAGE_TYPE_1D;
    if (gb_is_cube(desc->shape))
        info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (is_3d && (desc->usage & GREBE_USAGE_TARGET))
        info.flags |= VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    if (desc->usage & GREBE_USAGE_REINTERPRET)
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    return info;
}

/* The limits are all 0 if the device has no such images. */
static grebe_result find_limits(gb_vk_device *vk, const VkImageCreateInfo *info,
                                VkImageFormatProperties *most) {
    gb_vk_image_limits asked = {{info->format, info->imageType, info->usage, info->flags}};
    gb_vk_image_limits *known = &vk->image_limits[info->format % GB_COUNT(vk->image_limits)];
    if (memcmp(&known->kind, &asked.kind, sizeof asked.kind) != 0) {
        VkResult result = vk->instance.call.GetPhysicalDeviceImageFormatProperties(
            vk->adapter, info->format, info->imageType, info->tiling, info->usage, info->flags,
            &asked.most);
        if (result == VK_ERROR_FORMAT_NOT_SUPPORTED)
            asked.most = (VkImageFormatProperties){0};
        else
            GB_TRY(
                gb_vk_check(&vk->shared.log, result, "vkGetPhysicalDeviceImageFormatProperties"));
        *known = asked;
    }
    *most = known->most;
    return GREBE_OK;
}

/* A format that the device has may still be limited in one shape, or with one mix of usages. */
static grebe_result check_support(gb_vk_device *vk, const grebe_texture_desc *desc,
                                  const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    GB_TRY(find_limits(vk, info, &most));
    if (info->extent.width > most.maxExtent.width || info->extent.height > most.maxExtent.height ||
        info->extent.depth > most.maxExtent.depth || info->mipLevels > most.maxMipLevels ||
        info->arrayLayers > most.maxArrayLayers || !(info->samples & most.sampleCounts) ||
        (vk->lacks_slice_views && (info->flags & VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT)))
        return GB_FAIL(&vk->shared.log, GREBE_ERROR_UNSUPPORTED, "texture.unsupported",
                       "texture '%s': this device does not support %s with this shape, size and "
                       "usage",
                       desc->name, gb_formats[desc->format].name);
    return GREBE_OK;
}

grebe_result gb_backend_texture_create(grebe_device *device, const grebe_texture_desc *desc,
                                       gb_texture **texture, gb_request *request) {
    gb_vk_device *vk = gb_vk_device_of(device);
    VkImageCreateInfo info = image_info(vk, desc);
    GB_TRY(check_support(vk, desc, &info));

    size_t targets = desc->usage & GREBE_USAGE_TARGET ? (size_t)desc->mip_count * desc->depth : 0;
    gb_vk_texture *created = calloc(1, sizeof *created + targets * sizeof created->targets[0]);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    grebe_result result = GB_VK_CREATE(vk, Image, &info, &created->image);
    if (result != GREBE_OK) {
        free(created);
        return result;
    }
    created->shared.desc = *desc;
    created->target_count = targets;
    if (desc->name != gb_unnamed)
        gb_vk_name(vk, VK_OBJECT_TYPE_IMAGE, (uint64_t)created->image, desc->name);

    VkMemoryRequirements needs;
    vk->instance.call.GetImageMemoryRequirements(vk->handle, created->image, &needs);
    *request =
        (gb_request){gb_vk_texture_class(vk, needs.memoryTypeBits), needs.size, needs.alignment};
    *texture = &created->shared;
    return GREBE_OK;
}

grebe_result gb_backend_texture_bind(grebe_device *device, gb_texture *texture) {
    const gb_vk_block *block = (const gb_vk_block *)texture->memory->block;
    return GB_VK(gb_vk_device_of(device), BindImageMemory, gb_vk_image_of(texture), block->memory,
                 texture->memory->address);
}

void gb_backend_texture_destroy(grebe_device *device, gb_texture *texture) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_texture *native = (gb_vk_texture *)texture;
    for (size_t i = 0; i < native->target_count; i++)
        GB_VK_DESTROY(vk, ImageView, atomic_load(&native->targets[i]));
    GB_VK_DESTROY(vk, Image, native->image);
    free(native);
}

grebe_result gb_vk_image_view_create(gb_vk_device *vk, const gb_texture *texture,
                                     const grebe_view_desc *desc, gb_holds aspects, uint32_t usage,
                                     VkImageView *view) {
    static const VkImageViewType types[] = {
        [GREBE_SHAPE_1D] = VK_IMAGE_VIEW_TYPE_1D,
        [GREBE_SHAPE_2D] = VK_IMAGE_VIEW_TYPE_2D,
        [GREBE_SHAPE_2D_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        [GREBE_SHAPE_3D] = VK_IMAGE_VIEW_TYPE_3D,
        [GREBE_SHAPE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
        [GREBE_SHAPE_CUBE_ARRAY] = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
    };
    if (vk->lacks_other_channels &&
        gb_channel_bits(desc->format, 0) != gb_channel_bits(texture->desc.format, 0))
        return GB_FAIL(&vk->shared.log, GREBE_ERROR_UNSUPPORTED, "view.format",
                       "a view of texture '%s': this device cannot divide %s into other channels",
                       texture->desc.name, gb_formats[texture->desc.format].name);
    VkImageViewUsageCreateInfo narrowed = {VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, NULL,
                                           gb_vk_image_usage(desc->format, usage)};
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext = &narrowed,
        .image = gb_vk_image_of(texture),
        .viewType = types[desc->shape],
        .format = gb_vk_format(desc->format),
        .subresourceRange = {gb_vk_aspects(aspects), desc->mip, desc->mip_count, desc->layer,
                             desc->layer_count},
    };
    return GB_VK_CREATE(vk, ImageView, &info, view);
}

grebe_result gb_vk_target_view_create(gb_vk_device *vk, const gb_target *target,
                                      VkImageView *view) {
    const grebe_texture_desc *desc = &target->texture->desc;
    grebe_view_desc part = {
        GREBE_SHAPE_2D, desc->format, GREBE_ASPECT_DEFAULT, target->mip, 1, target->layer, 1};
    VkImageView created = VK_NULL_HANDLE;
    GB_TRY(gb_vk_image_view_create(vk, target->texture, &part, gb_formats[desc->format].holds,
                                   GREBE_USAGE_TARGET, &created));
    *view = VK_NULL_HANDLE;
    if (atomic_compare_exchange_strong(gb_vk_target_slot(target), view, created))
        *view = created;
    else /* another thread was first */
        GB_VK_DESTROY(vk, ImageView, created);
    return GREBE_OK;
}

void gb_backend_initialize_textures(grebe_commands *commands, const gb_texture *chain) {
    VkImageMemoryBarrier2 barriers[64];
    VkDependencyInfo info = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                             .pImageMemoryBarriers = barriers};
    for (const gb_texture *texture = chain; texture; texture = texture->next_fresh) {
        barriers[info.imageMemoryBarrierCount++] = (VkImageMemoryBarrier2){
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
            .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
            .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
            .newLayout = VK_IMAGE_LAYOUT_GENERAL,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = gb_vk_image_of(texture),
            .subresourceRange = {gb_vk_aspects(gb_formats[texture->desc.format].holds), 0,
                                 VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS},
        };
        if (!texture->next_fresh || info.imageMemoryBarrierCount == GB_COUNT(barriers)) {
            GB_VK_RECORD(commands, PipelineBarrier2, &info);
            info.imageMemoryBarrierCount = 0;
        }
    }
}
