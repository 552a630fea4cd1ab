#include "gpu/vulkan/instance.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define LAYER "VK_LAYER_KHRONOS_validation"

#ifdef __APPLE__
#define LOADER "libvulkan.1.dylib"
#else
#define LOADER "libvulkan.so.1"
#endif

void gb_vk_report(const grebe_log *log, grebe_result result, VkResult cause, const char *function) {
    const char *id = result == GREBE_ERROR_DEVICE_LOST ? "device.lost" : "driver.failed";
    gb_log_error(log, result, id, "%s failed: %s (VkResult %d)", function,
                 grebe_result_name(result), cause);
}

#define LOAD(name)                                                                                 \
    instance->call.name =                                                                          \
        (PFN_vk##name)instance->call.GetInstanceProcAddr(instance->handle, "vk" #name);

static grebe_result open_loader(gb_vk_instance *instance) {
    instance->library = dlopen(LOADER, RTLD_NOW | RTLD_LOCAL);
    void *entry = instance->library ? dlsym(instance->library, "vkGetInstanceProcAddr") : NULL;
    if (!entry)
        return GB_FAIL(&instance->log, GREBE_ERROR_UNSUPPORTED, "device.no-loader",
                       "Vulkan is not installed: %s", dlerror());
    memcpy(&instance->call.GetInstanceProcAddr, &entry, sizeof entry);
    GB_VK_GLOBAL_FUNCTIONS(LOAD)
    return GREBE_OK;
}

static grebe_result enumerate_extensions(const gb_vk_instance *instance, VkPhysicalDevice adapter,
                                         gb_vk_extensions *list) {
    if (adapter)
        return GB_VK_CALL(instance, EnumerateDeviceExtensionProperties, adapter, NULL, &list->count,
                          list->items);
    return GB_VK_CALL(instance, EnumerateInstanceExtensionProperties, NULL, &list->count,
                      list->items);
}

grebe_result gb_vk_list_extensions(const gb_vk_instance *instance, VkPhysicalDevice adapter,
                                   gb_vk_extensions *extensions) {
    /* Asking for the count first would make the loader scan every driver once more. */
    for (uint32_t room = 512;; room *= 2) {
        *extensions = (gb_vk_extensions){malloc(room * sizeof *extensions->items), room};
        if (!extensions->items)
            return GB_OUT_OF_MEMORY(&instance->log);
        grebe_result result = enumerate_extensions(instance, adapter, extensions);
        if (result == GREBE_OK && extensions->count < room)
            return GREBE_OK;
        free(extensions->items);
        GB_TRY(result);
    }
}

bool gb_vk_pick(gb_vk_names *picked, const gb_vk_extensions *offered, const char *name) {
    for (uint32_t i = 0; i < offered->count; i++) {
        if (strcmp(offered->items[i].extensionName, name) == 0) {
            picked->items[picked->count++] = name;
            return true;
        }
    }
    return false;
}

static VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT types,
                                           const VkDebugUtilsMessengerCallbackDataEXT *data,
                                           void *user) {
    (void)types;
    const char *name = data->pMessageIdName ? data->pMessageIdName : "";
    /* Two notices say nothing about the program: the loader's on each driver that it passes over,
     * and the layer's, to whoever reads this limit, that it has lowered it. */
    if (strcmp(name, "Loader Message") == 0 ||
        (strcmp(name, "WARNING-GPU-Assisted-Validation") == 0 &&
         strstr(data->pMessage, "::maxUpdateAfterBindDescriptorsInAllPools to")))
        return VK_FALSE;
    char id[256];
    (void)snprintf(id, sizeof id, "validation.%s", name);
    bool is_error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    gb_log_deliver(user, &(grebe_message){is_error ? GREBE_SEVERITY_ERROR : GREBE_SEVERITY_WARNING,
                                          GREBE_OK, id, data->pMessage});
    return VK_FALSE;
}

static VkValidationFeaturesEXT validation_features(grebe_validation validation) {
    static const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    static const VkValidationFeatureEnableEXT gpu = VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT;
    /* The layer warns against running its GPU checks and its core checks together. */
    static const VkValidationFeatureDisableEXT core = VK_VALIDATION_FEATURE_DISABLE_CORE_CHECKS_EXT;
    bool on_gpu = validation == GREBE_VALIDATION_GPU;
    return (VkValidationFeaturesEXT){
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = on_gpu ? &gpu : &synchronization,
        .disabledValidationFeatureCount = on_gpu,
        .pDisabledValidationFeatures = &core,
    };
}

static grebe_result create(gb_vk_instance *instance, const VkInstanceCreateInfo *info) {
    VkInstance handle = VK_NULL_HANDLE;
    VkResult result = instance->call.CreateInstance(info, NULL, &handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return GB_FAIL(&instance->log, GREBE_ERROR_UNSUPPORTED, "device.no-driver",
                       "no Vulkan 1.3 driver is installed");
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return GB_FAIL(&instance->log, GREBE_ERROR_UNSUPPORTED, "device.no-validation",
                       "validation needs " LAYER ", which is not installed");
    GB_TRY(gb_vk_check(&instance->log, result, "vkCreateInstance"));
    instance->handle = handle;
    return GREBE_OK;
}

static grebe_result choose_extensions(gb_vk_instance *instance, gb_vk_names *names) {
    gb_vk_extensions offered;
    GB_TRY(gb_vk_list_extensions(instance, VK_NULL_HANDLE, &offered));
    instance->has_debug_utils = gb_vk_pick(names, &offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    /* Without it the loader hides MoltenVK and other drivers that are built on another API. */
    instance->lists_portability =
        gb_vk_pick(names, &offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    gb_vk_pick_surfaces(instance, names, &offered);
    free(offered.items);
    return GREBE_OK;
}

grebe_result gb_vk_instance_init(gb_vk_instance *instance, const grebe_log *log,
                                 grebe_validation validation) {
    instance->log = log ? *log : (grebe_log){0};
    GB_TRY(open_loader(instance));

    gb_vk_names names = {0};
    GB_TRY(choose_extensions(instance, &names));
    bool validates = validation != GREBE_VALIDATION_NONE;
    if (validates)
        names.items[names.count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = &instance->log,
    };
    VkValidationFeaturesEXT features = validation_features(validation);
    features.pNext = &messenger;
#ifdef VK_EXT_layer_settings
    /* In safe mode the layer skips a bad access instead of crashing on it. Its check of ray queries
     * would warn that Grebe does not enable them. */
    const VkLayerSettingEXT settings[] = {
        {LAYER, "gpuav_safe_mode", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &(VkBool32){VK_TRUE}},
        {LAYER, "gpuav_validate_ray_query", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
         &(VkBool32){VK_FALSE}},
    };
    VkLayerSettingsCreateInfoEXT settings_info = {VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                  &messenger, GB_COUNT(settings), settings};
    features.pNext = &settings_info;
#endif
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validates ? &features : NULL,
        .flags = instance->lists_portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Grebe",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = validates,
        .ppEnabledLayerNames = (const char *const[]){LAYER},
        .enabledExtensionCount = names.count,
        .ppEnabledExtensionNames = names.items,
    };
    GB_TRY(create(instance, &info));
    GB_VK_INSTANCE_FUNCTIONS(LOAD)
    if (!instance->has_debug_utils)
        return GREBE_OK;
    GB_VK_DEBUG_FUNCTIONS(LOAD)
    if (!validates)
        return GREBE_OK;
    return GB_VK_CALL(instance, CreateDebugUtilsMessengerEXT, instance->handle, &messenger, NULL,
                      &instance->messenger);
}

void gb_vk_instance_finish(gb_vk_instance *instance) {
    if (instance->messenger)
        instance->call.DestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->handle)
        instance->call.DestroyInstance(instance->handle, NULL);
    if (instance->library)
        dlclose(instance->library);
}
