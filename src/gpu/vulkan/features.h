/* The Vulkan features that Grebe needs or enables, and the SPIR-V capabilities that they allow. */
#ifndef GB_VULKAN_FEATURES_H
#define GB_VULKAN_FEATURES_H

#include "base/arena.h"
#include "gpu/vulkan/functions.h"

typedef struct gb_vk_features {
    VkPhysicalDeviceFeatures2 v10;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkSubgroupFeatureFlags subgroup_operations;
} gb_vk_features;

/* Zeroes the features and chains them, with `next` at the end. */
void gb_vk_features_init(gb_vk_features *set, void *next);

/* Writes the names of the needed features that are not offered. */
void gb_vk_list_missing(const gb_vk_features *offered, char *text, size_t size);

/* Turns on in `enabled` each feature that Grebe has a use for and that is offered. */
void gb_vk_enable_features(const gb_vk_features *offered, gb_vk_features *enabled);

/* Escapes with an error that names the feature, unless the SpvCapability is allowed. */
void gb_vk_require_capability(gb_arena *arena, const gb_vk_features *enabled, uint32_t capability);

#endif
