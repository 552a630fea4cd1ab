/* Describing physical devices. */
#include "gpu/adapter.h"

#include <stdio.h>

#include "gpu/vulkan/objects.h"

enum {
    MAX_ADAPTERS = 32,
    MAX_FAMILIES = 16
};

uint32_t gb_vk_find_family(const gb_vk_instance *instance, VkPhysicalDevice adapter,
                           VkQueueFlags wanted, VkQueueFlags unwanted, uint32_t *timestamp_bits) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    instance->call.GetPhysicalDeviceQueueFamilyProperties(adapter, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkExtent3D step = families[i].minImageTransferGranularity;
        if ((families[i].queueFlags & (wanted | unwanted)) == wanted && step.width == 1 &&
            step.height == 1 && step.depth == 1) {
            *timestamp_bits = families[i].timestampValidBits;
            return i;
        }
    }
    return UINT32_MAX;
}

static grebe_adapter_kind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return GREBE_ADAPTER_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return GREBE_ADAPTER_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return GREBE_ADAPTER_SOFTWARE;
    default:
        return GREBE_ADAPTER_OTHER;
    }
}

static void describe(const gb_vk_instance *instance, VkPhysicalDevice handle,
                     grebe_adapter *adapter) {
    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    instance->call.GetPhysicalDeviceProperties(handle, &all.properties);
    *adapter = (grebe_adapter){.kind = kind_of(all.properties.deviceType)};
    (void)snprintf(adapter->name, sizeof adapter->name, "%s", all.properties.deviceName);
    uint32_t major = VK_API_VERSION_MAJOR(all.properties.apiVersion);
    uint32_t minor = VK_API_VERSION_MINOR(all.properties.apiVersion);
    if (all.properties.apiVersion < VK_API_VERSION_1_3) {
        (void)snprintf(adapter->driver, sizeof adapter->driver, "Vulkan %u.%u", major, minor);
        (void)snprintf(adapter->missing, sizeof adapter->missing, "Vulkan 1.3");
        return;
    }
    instance->call.GetPhysicalDeviceProperties2(handle, &all);
    (void)snprintf(adapter->driver, sizeof adapter->driver, "%.100s %.100s, Vulkan %u.%u",
                   driver.driverName, driver.driverInfo, major, minor);

    gb_vk_features offered;
    gb_vk_features_init(&offered, NULL);
    instance->call.GetPhysicalDeviceFeatures2(handle, &offered.v10);
    gb_vk_list_missing(&offered, adapter->missing, sizeof adapter->missing);
    uint32_t bits = 0;
    if (gb_vk_find_family(instance, handle, GB_VK_MAIN_QUEUE, 0, &bits) == UINT32_MAX)
        (void)snprintf(adapter->missing, sizeof adapter->missing,
                       "a queue for graphics and compute");
}

static grebe_result describe_all(const gb_vk_instance *instance, VkPhysicalDevice *handles,
                                 grebe_adapter *adapters, uint32_t capacity, uint32_t *count) {
    uint32_t found = MAX_ADAPTERS;
    VkResult result = instance->call.EnumeratePhysicalDevices(instance->handle, &found, handles);
    if (result == VK_ERROR_INITIALIZATION_FAILED) /* the loader's word for drivers with no GPU */
        found = 0;
    else
        GB_TRY(gb_vk_check(&instance->log, result, "vkEnumeratePhysicalDevices"));
    *count = GB_MIN(found, capacity);
    for (uint32_t i = 0; i < *count; i++)
        describe(instance, handles[i], &adapters[i]);
    return GREBE_OK;
}

grebe_result gb_backend_list_adapters(const grebe_log *log, grebe_adapter *adapters,
                                      uint32_t capacity, uint32_t *count) {
    gb_vk_instance instance = {0};
    VkPhysicalDevice handles[MAX_ADAPTERS];
    grebe_result result = gb_vk_instance_init(&instance, log, GREBE_VALIDATION_NONE);
    if (result == GREBE_OK)
        result = describe_all(&instance, handles, adapters, capacity, count);
    gb_vk_instance_finish(&instance);
    return result;
}

grebe_result gb_vk_choose_adapter(const gb_vk_instance *instance, const grebe_device_desc *desc,
                                  VkPhysicalDevice *handle, grebe_adapter *adapter) {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    grebe_adapter adapters[MAX_ADAPTERS];
    uint32_t count = 0;
    uint32_t chosen = 0;
    GB_TRY(describe_all(instance, handles, adapters, MAX_ADAPTERS, &count));
    GB_TRY(gb_choose_adapter(desc, adapters, count, &chosen));
    *handle = handles[chosen];
    *adapter = adapters[chosen];
    return GREBE_OK;
}
