/* The memory of a discrete GPU, on top of lavapipe's one type. */
#include <sys/mman.h>
#include <unistd.h>

#include "icd.h"

enum {
    DEVICE_HEAP,
    SYSTEM_HEAP,
    MAPPABLE_HEAP,
    CACHE_LINE = 64,
    PAGE = 4096,
};

typedef struct allocation {
    struct allocation *next;
    VkDeviceMemory handle;
    size_t size;
    VkMemoryType type;
    char *device_bytes, *host_bytes;
    bool is_aliased; /* both are mappings of one file */
    /* In non-coherent memory, the host's bytes are its cache. These are what the cache held when it
     * last agreed with the device, so a line that differs from them is dirty. */
    char *clean_bytes;
} allocation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static allocation *allocations;
static uint32_t allocation_count;
static VkDeviceSize heap_used[VK_MAX_MEMORY_HEAPS];

static VkPhysicalDeviceMemoryProperties memory_of(profile traits) {
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    const VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags cached =
        VK_MEMORY_PROPERTY_HOST_CACHED_BIT | (has(traits, NON_COHERENT) ? visible : coherent);
    VkDeviceSize size = has(traits, SMALL_HEAPS) ? DRIVER_SMALL_HEAP : 4ULL << 30;
    if (!has(traits, DISCRETE))
        return (VkPhysicalDeviceMemoryProperties){
            1, {{local | coherent | cached}}, 1, {{size, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
    return (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = DRIVER_MAPPABLE_TYPE + has(traits, MAPPABLE),
        .memoryTypes = {[DRIVER_SYSTEM_TYPE] = {0, SYSTEM_HEAP},
                        [DRIVER_DEVICE_TYPE] = {local, DEVICE_HEAP},
                        [DRIVER_UNCACHED_TYPE] = {coherent, SYSTEM_HEAP},
                        [DRIVER_CACHED_TYPE] = {cached, SYSTEM_HEAP},
                        [DRIVER_MAPPABLE_TYPE] = {local | coherent, MAPPABLE_HEAP}},
        .memoryHeapCount = MAPPABLE_HEAP + has(traits, MAPPABLE),
        .memoryHeaps = {[DEVICE_HEAP] = {size, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                        [SYSTEM_HEAP] = {size},
                        [MAPPABLE_HEAP] = {DRIVER_MAPPABLE_HEAP, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
}

void hook_GetPhysicalDeviceMemoryProperties(VkPhysicalDevice adapter,
                                            VkPhysicalDeviceMemoryProperties *properties) {
    *properties = memory_of(profile_of(adapter));
}

void hook_GetPhysicalDeviceMemoryProperties2(VkPhysicalDevice adapter,
                                             VkPhysicalDeviceMemoryProperties2 *all) {
    all->memoryProperties = memory_of(profile_of(adapter));
    VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget =
        find_in_chain(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
    pthread_mutex_lock(&lock);
    for (uint32_t heap = 0; budget && heap < all->memoryProperties.memoryHeapCount; heap++) {
        budget->heapBudget[heap] = all->memoryProperties.memoryHeaps[heap].size / 4 * 3;
        budget->heapUsage[heap] = heap_used[heap];
    }
    pthread_mutex_unlock(&lock);
}

static void change_needs(VkMemoryRequirements *needs, uint32_t types, VkDeviceSize alignment) {
    if (has(device_profile, DISCRETE))
        needs->memoryTypeBits = types & ((1U << memory_of(device_profile).memoryTypeCount) - 1);
    if (has(device_profile, STRICT_ALIGNMENT)) {
        needs->alignment = GB_MAX(needs->alignment, alignment);
        needs->size = gb_align_up(needs->size + 1, PAGE);
    }
}

void hook_GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                      VkMemoryRequirements *needs) {
    lavapipe.GetBufferMemoryRequirements(device, buffer, needs);
    change_needs(needs, UINT32_MAX, 256);
}

void hook_GetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *needs) {
    lavapipe.GetImageMemoryRequirements(device, image, needs);
    change_needs(needs, 1 << DRIVER_SYSTEM_TYPE | 1 << DRIVER_DEVICE_TYPE, 128 << 10);
}

static void map_twice(allocation *memory) {
    int file = memfd_create("device memory", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)memory->size) != 0)
        abort();
    memory->device_bytes = mmap(NULL, memory->size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    memory->host_bytes = mmap(NULL, memory->size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory->device_bytes == MAP_FAILED || memory->host_bytes == MAP_FAILED)
        abort();
    close(file);
    memory->is_aliased = true;
}

static char *copy_of(const char *bytes, size_t size) {
    char *copy = aligned_alloc(PAGE, size);
    if (!copy)
        abort();
    return memcpy(copy, bytes, size);
}

static void back_with_lavapipe(VkDevice device, allocation *memory) {
    VkMemoryPropertyFlags flags = memory->type.propertyFlags;
    bool is_coherent = flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkImportMemoryHostPointerInfoEXT import = {
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, NULL,
        VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT};
    if (is_coherent && has(device_profile, DISTINCT_ADDRESSES)) {
        map_twice(memory);
        import.pHostPointer = memory->device_bytes;
    }
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 memory->is_aliased ? &import : NULL, memory->size};
    if (lavapipe.AllocateMemory(device, &info, NULL, &memory->handle) != VK_SUCCESS)
        abort();
    if (memory->is_aliased || !(flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT))
        return;
    void *bytes = NULL;
    if (lavapipe.MapMemory(device, memory->handle, 0, VK_WHOLE_SIZE, 0, &bytes) != VK_SUCCESS)
        abort();
    memory->device_bytes = memory->host_bytes = bytes;
    if (!is_coherent) {
        memory->host_bytes = copy_of(bytes, memory->size);
        memory->clean_bytes = copy_of(bytes, memory->size);
    }
}

static VkResult allocate_locked(VkDevice device, const VkMemoryAllocateInfo *info,
                                VkDeviceMemory *handle) {
    VkPhysicalDeviceMemoryProperties offered = memory_of(device_profile);
    VkMemoryType type = offered.memoryTypes[info->memoryTypeIndex];
    size_t size = gb_align_up(info->allocationSize, PAGE);
    if (has(device_profile, FEW_ALLOCATIONS) && allocation_count == 4096)
        return VK_ERROR_TOO_MANY_OBJECTS;
    if (heap_used[type.heapIndex] + size > offered.memoryHeaps[type.heapIndex].size)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    allocation *memory = malloc(sizeof *memory);
    if (!memory)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    *memory = (allocation){.next = allocations, .size = size, .type = type};
    back_with_lavapipe(device, memory);
    allocations = memory;
    allocation_count++;
    heap_used[type.heapIndex] += size;
    *handle = memory->handle;
    record("allocate type=%u", info->memoryTypeIndex);
    return VK_SUCCESS;
}

VkResult hook_AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDeviceMemory *handle) {
    (void)allocator;
    MAY_FAIL();
    pthread_mutex_lock(&lock);
    VkResult result = allocate_locked(device, info, handle);
    pthread_mutex_unlock(&lock);
    return count_creation(result);
}

static allocation **link_to_locked(VkDeviceMemory handle) {
    allocation **link = &allocations;
    while ((*link)->handle != handle)
        link = &(*link)->next;
    return link;
}

void hook_FreeMemory(VkDevice device, VkDeviceMemory handle,
                     const VkAllocationCallbacks *allocator) {
    (void)allocator;
    if (!handle)
        return;
    pthread_mutex_lock(&lock);
    allocation **link = link_to_locked(handle);
    allocation *memory = *link;
    *link = memory->next;
    allocation_count--;
    heap_used[memory->type.heapIndex] -= memory->size;
    pthread_mutex_unlock(&lock);

    count_destruction(handle);
    lavapipe.FreeMemory(device, handle, NULL);
    if (memory->is_aliased) {
        munmap(memory->device_bytes, memory->size);
        munmap(memory->host_bytes, memory->size);
    } else if (memory->clean_bytes) {
        free(memory->host_bytes);
        free(memory->clean_bytes);
    }
    free(memory);
}

VkResult hook_MapMemory(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset,
                        VkDeviceSize size, VkMemoryMapFlags flags, void **mapped) {
    (void)device, (void)size, (void)flags;
    MAY_FAIL();
    pthread_mutex_lock(&lock);
    char *bytes = (*link_to_locked(handle))->host_bytes;
    pthread_mutex_unlock(&lock);
    *mapped = bytes ? bytes + offset : NULL;
    return bytes ? VK_SUCCESS : VK_ERROR_MEMORY_MAP_FAILED;
}

/* Moves each line in which `from` differs from `reference`. Whole pages are compared first. */
static void move_lines(const allocation *memory, const VkMappedMemoryRange *range, char *to,
                       const char *from, const char *reference) {
    size_t end = range->size == VK_WHOLE_SIZE ? memory->size : range->offset + range->size;
    for (size_t at = range->offset; at < end; at += CACHE_LINE) {
        if (at % PAGE == 0 && memcmp(from + at, reference + at, PAGE) == 0) {
            at += PAGE - CACHE_LINE;
        } else if (memcmp(from + at, reference + at, CACHE_LINE) != 0) {
            memcpy(memory->clean_bytes + at, from + at, CACHE_LINE);
            memcpy(to + at, memory->clean_bytes + at, CACHE_LINE);
        }
    }
}

/* A flush writes dirty lines back. An invalidation reloads every line, so dirty ones are lost. */
static VkResult synchronize(uint32_t count, const VkMappedMemoryRange *ranges, bool is_flush) {
    record(is_flush ? "flush" : "invalidate");
    pthread_mutex_lock(&lock);
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const allocation *memory = *link_to_locked(range->memory);
        if (memory->clean_bytes && is_flush)
            move_lines(memory, range, memory->device_bytes, memory->host_bytes,
                       memory->clean_bytes);
        else if (memory->clean_bytes)
            move_lines(memory, range, memory->host_bytes, memory->device_bytes, memory->host_bytes);
    }
    pthread_mutex_unlock(&lock);
    return VK_SUCCESS;
}

VkResult hook_FlushMappedMemoryRanges(VkDevice device, uint32_t count,
                                      const VkMappedMemoryRange *ranges) {
    (void)device;
    MAY_FAIL();
    return synchronize(count, ranges, true);
}

VkResult hook_InvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                           const VkMappedMemoryRange *ranges) {
    (void)device;
    MAY_FAIL();
    return synchronize(count, ranges, false);
}
