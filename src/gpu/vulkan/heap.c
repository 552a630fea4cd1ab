/* The heap as one descriptor set, and the views and samplers in it. */
#include <stdlib.h>

#include "gpu/vulkan/objects.h"

typedef struct native_view {
    gb_view shared;
    VkImageView handle;
} native_view;

typedef struct native_sampler {
    gb_sampler shared;
    VkSampler handle;
} native_sampler;

enum {
    SAMPLERS,
    SAMPLED,
    STORAGE,
    BINDING_COUNT
};

static VkDescriptorSetLayoutBinding binding_of(const gb_vk_device *vk, int which) {
    const grebe_limits *limits = &vk->shared.info.limits;
    const VkDescriptorSetLayoutBinding bindings[BINDING_COUNT] = {
        [SAMPLERS] = {GB_ABI_SAMPLER_BINDING, VK_DESCRIPTOR_TYPE_SAMPLER, limits->sampler_capacity,
                      GB_VK_STAGES},
        [SAMPLED] = {GB_ABI_TEXTURE_BINDING, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                     limits->view_capacity, GB_VK_STAGES},
        [STORAGE] = {GB_ABI_STORAGE_TEXTURE_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                     limits->view_capacity, GB_VK_STAGES},
    };
    return bindings[which];
}

static bool is_supported(const gb_vk_device *vk, const VkDescriptorSetLayoutCreateInfo *info) {
    VkDescriptorSetLayoutSupport support = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_SUPPORT};
    vk->instance.call.GetDescriptorSetLayoutSupport(vk->handle, info, &support);
    return support.supported;
}

grebe_result gb_vk_heap_layout_init(gb_vk_device *vk, const grebe_device_desc *desc) {
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    VkDescriptorBindingFlags flags[BINDING_COUNT];
    for (int i = 0; i < BINDING_COUNT; i++) {
        bindings[i] = binding_of(vk, i);
        flags[i] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }
    VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, BINDING_COUNT,
        flags};
    VkDescriptorSetLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags_info,
        VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, BINDING_COUNT, bindings};
    /* No limit says how large one set may be, beyond a thousand descriptors or so. */
    grebe_limits *limits = &vk->shared.info.limits;
    while (!is_supported(vk, &info)) {
        if (desc->view_capacity || limits->view_capacity == 1)
            return GB_FAIL(&vk->shared.log, GREBE_ERROR_LIMIT, "device.heap-capacity",
                           "this device cannot hold %u views and %u samplers in one heap; lower "
                           "view_capacity or sampler_capacity",
                           limits->view_capacity, limits->sampler_capacity);
        limits->view_capacity /= 2;
        bindings[SAMPLED] = binding_of(vk, SAMPLED);
        bindings[STORAGE] = binding_of(vk, STORAGE);
    }
    return GB_VK_CREATE(vk, DescriptorSetLayout, &info, &vk->heap_layout);
}

grebe_result gb_backend_heap_create(grebe_device *device) {
    gb_vk_device *vk = gb_vk_device_of(device);
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (int i = 0; i < BINDING_COUNT; i++) {
        VkDescriptorSetLayoutBinding binding = binding_of(vk, i);
        sizes[i] = (VkDescriptorPoolSize){binding.descriptorType, binding.descriptorCount};
    }
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                       .maxSets = 1,
                                       .poolSizeCount = BINDING_COUNT,
                                       .pPoolSizes = sizes};
    GB_TRY(GB_VK_CREATE(vk, DescriptorPool, &pool, &vk->heap_pool));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       vk->heap_pool, 1, &vk->heap_layout};
    return GB_VK(vk, AllocateDescriptorSets, &set, &vk->heap);
}

void gb_backend_heap_destroy(grebe_device *device) {
    gb_vk_device *vk = gb_vk_device_of(device);
    GB_VK_DESTROY(vk, DescriptorPool, vk->heap_pool);
    vk->heap_pool = VK_NULL_HANDLE;
}

static void write_slot(gb_vk_device *vk, int which, uint32_t index, VkDescriptorImageInfo value) {
    VkDescriptorSetLayoutBinding binding = binding_of(vk, which);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = vk->heap,
                                  .dstBinding = binding.binding,
                                  .dstArrayElement = index,
                                  .descriptorCount = 1,
                                  .descriptorType = binding.descriptorType,
                                  .pImageInfo = &value};
    vk->instance.call.UpdateDescriptorSets(vk->handle, 1, &write, 0, NULL);
}

grebe_result gb_backend_view_create(grebe_device *device, const gb_texture *texture,
                                    const grebe_view_desc *desc, uint32_t usage, gb_view **view) {
    native_view *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    created->shared.usage = usage;
    grebe_result result = gb_vk_image_view_create(gb_vk_device_of(device), texture, desc,
                                                  gb_select_aspect(desc->format, desc->aspect),
                                                  usage, &created->handle);
    if (result == GREBE_OK)
        *view = &created->shared;
    else
        free(created);
    return result;
}

void gb_backend_view_destroy(grebe_device *device, gb_view *view) {
    GB_VK_DESTROY(gb_vk_device_of(device), ImageView, ((native_view *)view)->handle);
    free(view);
}

void gb_backend_heap_set_view(grebe_device *device, uint32_t index, const gb_view *view) {
    VkDescriptorImageInfo value = {.imageView = ((const native_view *)view)->handle,
                                   .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (view->usage & GREBE_USAGE_SAMPLED)
        write_slot(gb_vk_device_of(device), SAMPLED, index, value);
    if (view->usage & GREBE_USAGE_STORAGE)
        write_slot(gb_vk_device_of(device), STORAGE, index, value);
}

static VkFilter filter_of(grebe_filter filter) {
    return filter == GREBE_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

static VkSamplerCreateInfo sampler_info(const gb_vk_device *vk, const grebe_sampler_desc *desc) {
    static const VkSamplerAddressMode wraps[] = {
        [GREBE_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [GREBE_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
        [GREBE_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [GREBE_WRAP_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
    };
    static const VkBorderColor borders[] = {
        [GREBE_BORDER_TRANSPARENT] = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
        [GREBE_BORDER_BLACK] = VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK,
        [GREBE_BORDER_WHITE] = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE,
    };
    float most_bias = vk->properties.limits.maxSamplerLodBias;
    return (VkSamplerCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(desc->mag_filter),
        .minFilter = filter_of(desc->min_filter),
        .mipmapMode = desc->mip_filter == GREBE_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                              : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[desc->wrap_u],
        .addressModeV = wraps[desc->wrap_v],
        .addressModeW = wraps[desc->wrap_w],
        .mipLodBias = GB_MIN(GB_MAX(desc->lod_bias, -most_bias), most_bias),
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = (float)desc->anisotropy,
        .compareEnable = desc->compare != GREBE_COMPARE_NONE,
        .compareOp = gb_vk_compare(desc->compare),
        .minLod = desc->min_lod,
        .maxLod = desc->max_lod != 0 ? desc->max_lod : GB_MAX(VK_LOD_CLAMP_NONE, desc->min_lod),
        .borderColor = borders[desc->border],
    };
}

grebe_result gb_backend_sampler_create(grebe_device *device, const grebe_sampler_desc *desc,
                                       gb_sampler **sampler) {
    gb_vk_device *vk = gb_vk_device_of(device);
    if (desc->compare && vk->lacks_comparisons)
        return GB_FAIL(&device->log, GREBE_ERROR_UNSUPPORTED, "sampler.compare",
                       "this device cannot put a comparison sampler in the heap");
    VkSamplerReductionModeCreateInfo reduction = {
        VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO, NULL,
        desc->reduction == GREBE_REDUCTION_MIN ? VK_SAMPLER_REDUCTION_MODE_MIN
                                               : VK_SAMPLER_REDUCTION_MODE_MAX};
    VkSamplerCreateInfo info = sampler_info(vk, desc);
    info.pNext = desc->reduction ? &reduction : NULL;
    native_sampler *created = calloc(1, sizeof *created);
    if (!created)
        return GB_OUT_OF_MEMORY(&device->log);
    grebe_result result = GB_VK_CREATE(vk, Sampler, &info, &created->handle);
    if (result == GREBE_OK)
        *sampler = &created->shared;
    else
        free(created);
    return result;
}

void gb_backend_sampler_destroy(grebe_device *device, gb_sampler *sampler) {
    GB_VK_DESTROY(gb_vk_device_of(device), Sampler, ((native_sampler *)sampler)->handle);
    free(sampler);
}

void gb_backend_heap_set_sampler(grebe_device *device, uint32_t index, const gb_sampler *sampler) {
    write_slot(gb_vk_device_of(device), SAMPLERS, index,
               (VkDescriptorImageInfo){.sampler = ((const native_sampler *)sampler)->handle});
}
