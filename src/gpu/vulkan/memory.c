/* Blocks of device memory, and the choice of memory type. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    ORDINARY = LOCAL | VISIBLE | COHERENT | CACHED, /* other flags mark special-purpose types */
};

typedef struct preference {
    VkMemoryPropertyFlags wanted, unwanted;
    bool only_within_budget; /* some drivers overcommit rather than fail */
} preference;

/* For each kind, best first. */
static const preference preferences[GB_FIRST_TEXTURE_CLASS][3] = {
    [GREBE_MEMORY_UPLOAD] = {{LOCAL | VISIBLE | COHERENT, 0, true},
                             {VISIBLE | COHERENT, LOCAL},
                             {VISIBLE | COHERENT}},
    [GREBE_MEMORY_DEVICE] = {{LOCAL, VISIBLE}, {LOCAL}},
    [GREBE_MEMORY_READBACK] = {{VISIBLE | CACHED | COHERENT}, {VISIBLE | CACHED}, {VISIBLE}},
};

static bool suits(const gb_vk_device *vk, uint32_t type, const preference *preferred) {
    VkMemoryPropertyFlags flags = vk->memory.memoryTypes[type].propertyFlags;
    return preferred->wanted && (flags & preferred->wanted) == preferred->wanted &&
           !(flags & (preferred->unwanted | ~(VkMemoryPropertyFlags)ORDINARY));
}

uint32_t gb_vk_texture_class(const gb_vk_device *vk, uint32_t type_bits) {
    for (size_t rank = 0; rank < GB_COUNT(preferences[0]); rank++)
        for (uint32_t type = 0; type < vk->memory.memoryTypeCount; type++)
            if ((type_bits >> type & 1) && suits(vk, type, &preferences[GREBE_MEMORY_DEVICE][rank]))
                return GB_FIRST_TEXTURE_CLASS + type;
    return GB_FIRST_TEXTURE_CLASS + gb_lowest_bit(type_bits);
}

/* Without the driver's figures, a fifth of each heap is left to others. */
static VkPhysicalDeviceMemoryBudgetPropertiesEXT query_budget(const gb_vk_device *vk) {
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
                                             &budget};
    if (vk->has_memory_budget) {
        vk->instance.call.GetPhysicalDeviceMemoryProperties2(vk->adapter, &all);
        return budget;
    }
    for (uint32_t heap = 0; heap < vk->memory.memoryHeapCount; heap++) {
        budget.heapUsage[heap] = vk->heap_used[heap];
        budget.heapBudget[heap] = vk->memory.memoryHeaps[heap].size / 5 * 4;
    }
    return budget;
}

void gb_backend_budget(grebe_device *device, grebe_budget *budget) {
    const gb_vk_device *vk = gb_vk_device_of(device);
    VkPhysicalDeviceMemoryBudgetPropertiesEXT heaps = query_budget(vk);
    for (uint32_t heap = 0; heap < vk->memory.memoryHeapCount; heap++) {
        if (vk->memory.memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            budget->device_used += heaps.heapUsage[heap];
            budget->device_budget += heaps.heapBudget[heap];
        }
    }
}

static bool is_within_budget(const gb_vk_device *vk, uint32_t type, uint64_t size) {
    if (vk->memory.memoryHeapCount == 1) /* there is nowhere else to go */
        return true;
    uint32_t heap = vk->memory.memoryTypes[type].heapIndex;
    VkPhysicalDeviceMemoryBudgetPropertiesEXT heaps = query_budget(vk);
    return heaps.heapUsage[heap] + size <= heaps.heapBudget[heap];
}

/* Running out of device memory gets no message here. */
static grebe_result check_quietly(const gb_vk_device *vk, VkResult result, const char *function) {
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_TOO_MANY_OBJECTS)
        return GREBE_ERROR_OUT_OF_DEVICE_MEMORY;
    return gb_vk_check(&vk->shared.log, result, function);
}

static grebe_result allocate(gb_vk_device *vk, gb_vk_block *block, uint32_t type, uint64_t size) {
    uint32_t heap = vk->memory.memoryTypes[type].heapIndex;
    if (size > vk->memory.memoryHeaps[heap].size - vk->heap_used[heap] ||
        vk->allocation_count == vk->properties.limits.maxMemoryAllocationCount)
        return GREBE_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 block->buffer ? &flags : NULL, size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    GB_TRY(check_quietly(vk, vk->instance.call.AllocateMemory(vk->handle, &info, NULL, &memory),
                         "vkAllocateMemory"));
    block->memory = memory;
    block->memory_size = size;
    block->type = type;
    vk->heap_used[heap] += size;
    vk->allocation_count++;
    return GREBE_OK;
}

static grebe_result allocate_for_kind(gb_vk_device *vk, gb_vk_block *block, uint32_t kind) {
    VkMemoryRequirements needs;
    vk->instance.call.GetBufferMemoryRequirements(vk->handle, block->buffer, &needs);
    uint32_t untried = needs.memoryTypeBits;
    for (size_t rank = 0; rank < GB_COUNT(preferences[0]); rank++) {
        const preference *preferred = &preferences[kind][rank];
        for (uint32_t type = 0; type < vk->memory.memoryTypeCount; type++) {
            if (!(untried >> type & 1) || !suits(vk, type, preferred) ||
                (preferred->only_within_budget && !is_within_budget(vk, type, needs.size)))
                continue;
            untried &= ~(1U << type);
            grebe_result result = allocate(vk, block, type, needs.size);
            if (result != GREBE_ERROR_OUT_OF_DEVICE_MEMORY)
                return result;
        }
    }
    return GREBE_ERROR_OUT_OF_DEVICE_MEMORY;
}

static grebe_result init_addressable(gb_vk_device *vk, gb_vk_block *block, uint32_t kind,
                                     uint64_t size) {
    const gb_vk_functions *call = &vk->instance.call;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        .sharingMode = gb_vk_sharing(vk),
        .queueFamilyIndexCount = vk->family_count,
        .pQueueFamilyIndices = vk->families,
    };
    VkBuffer buffer = VK_NULL_HANDLE;
    GB_TRY(
        check_quietly(vk, call->CreateBuffer(vk->handle, &info, NULL, &buffer), "vkCreateBuffer"));
    block->buffer = buffer;
    GB_TRY(allocate_for_kind(vk, block, kind));
    GB_TRY(check_quietly(vk, call->BindBufferMemory(vk->handle, buffer, block->memory, 0),
                         "vkBindBufferMemory"));
    block->shared.gpu = call->GetBufferDeviceAddress(
        vk->handle,
        &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL, buffer});
    if (kind == GREBE_MEMORY_DEVICE)
        return GREBE_OK;

    void *cpu = NULL;
    GB_TRY(check_quietly(vk, call->MapMemory(vk->handle, block->memory, 0, VK_WHOLE_SIZE, 0, &cpu),
                         "vkMapMemory"));
    block->shared.cpu = cpu;
    block->shared.needs_cache_control =
        !(vk->memory.memoryTypes[block->type].propertyFlags & COHERENT);
    return GREBE_OK;
}

grebe_result gb_backend_block_create(grebe_device *device, uint32_t class_number, uint64_t size,
                                     gb_block **block) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_block *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    grebe_result result = class_number < GB_FIRST_TEXTURE_CLASS
                              ? init_addressable(vk, created, class_number, size)
                              : allocate(vk, created, class_number - GB_FIRST_TEXTURE_CLASS, size);
    if (result == GREBE_OK)
        *block = &created->shared;
    else
        gb_backend_block_destroy(device, &created->shared);
    return result;
}

void gb_backend_block_destroy(grebe_device *device, gb_block *block) {
    gb_vk_device *vk = gb_vk_device_of(device);
    gb_vk_block *native = (gb_vk_block *)block;
    GB_VK_DESTROY(vk, Buffer, native->buffer);
    vk->instance.call.FreeMemory(vk->handle, native->memory, NULL);
    vk->heap_used[vk->memory.memoryTypes[native->type].heapIndex] -= native->memory_size;
    vk->allocation_count -= native->memory != VK_NULL_HANDLE;
    free(native);
}

grebe_result gb_backend_block_sync(grebe_device *device, const gb_block *block, bool refresh) {
    gb_vk_device *vk = gb_vk_device_of(device);
    VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, NULL,
                                 ((const gb_vk_block *)block)->memory, 0, VK_WHOLE_SIZE};
    /* Invalidating would make any write that was not flushed undefined. */
    GB_TRY(GB_VK(vk, FlushMappedMemoryRanges, 1, &range));
    return refresh ? GB_VK(vk, InvalidateMappedMemoryRanges, 1, &range) : GREBE_OK;
}
