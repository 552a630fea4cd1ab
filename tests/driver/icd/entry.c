/* What the loader calls, and instances. Each adapter has a lavapipe instance of its own. */
#include <dlfcn.h>
#include <stdio.h>

#include "icd.h"

struct lavapipe_functions lavapipe;

static struct adapter {
    VkInstance owner, instance; /* the one that the loader knows, and its own */
    VkPhysicalDevice handle;
    profile traits;
} adapters[32];

static PFN_vkVoidFunction lavapipe_symbol(const char *name) {
    static void *library;
    if (!library)
        library = dlopen(LAVAPIPE_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        (void)fprintf(stderr, "test driver: %s\n", dlerror());
        abort();
    }
    return (PFN_vkVoidFunction)dlsym(library, name);
}

/* An extension's name for a function that has since become core counts as the core name. */
static bool is_named(const char *asked, const char *name) {
    size_t length = strlen(name);
    return strncmp(asked, name, length) == 0 &&
           (!asked[length] || strcmp(asked + length, "KHR") == 0);
}

static PFN_vkVoidFunction replace(const char *asked, PFN_vkVoidFunction found) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction hook;
        void *original;
    } hooks[] = {
#define HOOK(name) {"vk" #name, (PFN_vkVoidFunction)hook_##name, &lavapipe.name},
        ALL_HOOKS
#undef HOOK
    };
    for (size_t i = 0; found && i < GB_COUNT(hooks); i++) {
        if (is_named(asked, hooks[i].name)) {
            memcpy(hooks[i].original, &found, sizeof found);
            return hooks[i].hook;
        }
    }
    return found;
}

PFN_vkVoidFunction hook_GetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkGetInstanceProcAddr find =
        (PFN_vkGetInstanceProcAddr)lavapipe_symbol("vk_icdGetInstanceProcAddr");
    return replace(name, find(instance, name));
}

PFN_vkVoidFunction hook_GetDeviceProcAddr(VkDevice device, const char *name) {
    return replace(name, lavapipe.GetDeviceProcAddr(device, name));
}

DRIVER_API PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *pName) {
    return hook_GetInstanceProcAddr(instance, pName);
}

DRIVER_API VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *pVersion) {
    return ((PFN_vk_icdNegotiateLoaderICDInterfaceVersion)lavapipe_symbol(__func__))(pVersion);
}

static trait trait_named(const char *text, size_t length) {
    static const char *const names[] = {
#define TRAIT(name, text) text,
#include "traits.def"
#undef TRAIT
    };
    for (size_t i = 0; i < GB_COUNT(names); i++)
        if (strlen(names[i]) == length && memcmp(names[i], text, length) == 0)
            return (trait)i;
    (void)fprintf(stderr, "test driver: there is no trait '%.*s'\n", (int)length, text);
    abort();
}

/* Reads up to the next plus, or the end. */
static profile read_profile(const char **text) {
    profile traits = 0;
    while (**text && **text != '+') {
        size_t length = strcspn(*text, ",+");
        traits |= 1U << trait_named(*text, length);
        *text += length + ((*text)[length] == ',');
    }
    return traits;
}

static struct adapter *free_adapter(void) {
    for (size_t i = 0; i < GB_COUNT(adapters); i++)
        if (!adapters[i].owner)
            return &adapters[i];
    abort();
}

VkResult hook_CreateInstance(const VkInstanceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkInstance *instance) {
    MAY_FAIL();
    const char *text = getenv("GREBE_TEST_PROFILE");
    if (!text)
        text = "";
    *instance = VK_NULL_HANDLE;
    do {
        struct adapter *added = free_adapter();
        if (lavapipe.CreateInstance(info, allocator, &added->instance) != VK_SUCCESS)
            abort();
        if (!*instance)
            *instance = added->instance;
        added->owner = *instance;
        added->traits = read_profile(&text);
    } while (*text++);
    return count_creation(VK_SUCCESS);
}

void hook_DestroyInstance(VkInstance instance, const VkAllocationCallbacks *allocator) {
    count_destruction(instance);
    for (size_t i = 0; instance && i < GB_COUNT(adapters); i++) {
        if (adapters[i].owner == instance) {
            lavapipe.DestroyInstance(adapters[i].instance, allocator);
            adapters[i] = (struct adapter){0};
        }
    }
}

VkResult hook_EnumeratePhysicalDevices(VkInstance instance, uint32_t *count,
                                       VkPhysicalDevice *handles) {
    MAY_FAIL();
    uint32_t found = 0;
    for (struct adapter *at = adapters; at < adapters + GB_COUNT(adapters); at++) {
        if (at->owner != instance)
            continue;
        if (handles && found == *count)
            return VK_INCOMPLETE;
        if (lavapipe.EnumeratePhysicalDevices(at->instance, &(uint32_t){1}, &at->handle) < 0)
            abort();
        if (handles)
            handles[found] = at->handle;
        found++;
    }
    *count = found;
    return VK_SUCCESS;
}

profile profile_of(VkPhysicalDevice adapter) {
    for (size_t i = 0; i < GB_COUNT(adapters); i++)
        if (adapters[i].handle == adapter)
            return adapters[i].traits;
    abort();
}

void *find_in_chain(const void *chain, VkStructureType type) {
    const VkBaseInStructure *at = chain;
    while (at && at->sType != type)
        at = at->pNext;
    return (void *)at;
}
