/* Formats and usages in Vulkan's terms, and what the device does with each format. */
#include "gpu/vulkan/objects.h"

VkFormat gb_vk_format(grebe_format format) {
    static const VkFormat formats[GREBE_FORMAT_COUNT] = {
#define FORMAT(name, bytes, width, height, holds, linear, vulkan)                                  \
    [GREBE_FORMAT_##name] = VK_FORMAT_##vulkan,
#include "gpu/format_table.h"
#undef FORMAT
    };
    return formats[format];
}

VkImageAspectFlags gb_vk_aspects(gb_holds holds) {
    return (holds & GB_HOLDS_COLOR ? VK_IMAGE_ASPECT_COLOR_BIT : 0U) |
           (holds & GB_HOLDS_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : 0U) |
           (holds & GB_HOLDS_STENCIL ? VK_IMAGE_ASPECT_STENCIL_BIT : 0U);
}

VkImageUsageFlags gb_vk_image_usage(grebe_format format, uint32_t usage) {
    VkImageUsageFlags target = gb_formats[format].holds & GB_HOLDS_COLOR
                                   ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                   : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return (usage & GREBE_USAGE_SAMPLED ? VK_IMAGE_USAGE_SAMPLED_BIT : 0U) |
           (usage & GREBE_USAGE_STORAGE ? VK_IMAGE_USAGE_STORAGE_BIT : 0U) |
           (usage & GREBE_USAGE_TARGET ? target : 0U);
}

/* These limits bind pipelines, and every format that can be a target reaches them. */
static uint32_t target_sample_counts(const gb_vk_device *vk, gb_holds holds) {
    const VkPhysicalDeviceLimits *limits = &vk->properties.limits;
    if (holds & GB_HOLDS_COLOR)
        return holds == GB_HOLDS_FLOAT ? limits->framebufferColorSampleCounts
                                       : vk->integer_sample_counts;
    return (holds & GB_HOLDS_DEPTH ? limits->framebufferDepthSampleCounts : UINT32_MAX) &
           (holds & GB_HOLDS_STENCIL ? limits->framebufferStencilSampleCounts : UINT32_MAX);
}

void gb_vk_query_formats(gb_vk_device *vk) {
    for (grebe_format format = GREBE_FORMAT_NONE + 1; format < GREBE_FORMAT_COUNT; format++) {
        VkFormatProperties properties;
        vk->instance.call.GetPhysicalDeviceFormatProperties(vk->adapter, gb_vk_format(format),
                                                            &properties);
        vk->format_features[format] = properties.optimalTilingFeatures;
    }
}

void gb_backend_format_support(const grebe_device *device, grebe_format format,
                               grebe_format_info *info) {
    const gb_vk_device *vk = gb_vk_const_device_of(device);
    VkFormatFeatureFlags has = vk->format_features[format];
    if (!gb_has_all(has, VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT))
        return;
    bool is_color = gb_formats[format].holds & GB_HOLDS_COLOR;
    if (has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)
        info->usage |= GREBE_USAGE_SAMPLED;
    if ((has & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) && is_color)
        info->usage |= GREBE_USAGE_STORAGE;
    if (has &
        (VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
        info->usage |= GREBE_USAGE_TARGET;
        info->sample_counts = target_sample_counts(vk, gb_formats[format].holds);
    }
    if (info->usage && is_color)
        info->usage |= GREBE_USAGE_REINTERPRET;
    info->filterable = has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    info->blendable = has & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    info->generates_mips =
        gb_formats[format].holds == GB_HOLDS_FLOAT && info->filterable &&
        gb_has_all(has, VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT);
}
