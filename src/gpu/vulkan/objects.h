/* The Vulkan half of each object. Every image is in the GENERAL layout for all of its life. */
#ifndef GB_VULKAN_OBJECTS_H
#define GB_VULKAN_OBJECTS_H

#include "gpu/backend.h"
#include "gpu/vulkan/instance.h"

enum {
    GB_VK_MAIN_QUEUE = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT,
    GB_VK_STAGES =
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT,
    GB_VK_COPY_USAGE = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
};

/* Several may share one VkQueue; each has its own timeline. */
typedef struct gb_vk_queue {
    VkQueue handle;
    uint32_t family;
    uint32_t timestamp_bits;
    VkSemaphore timeline;
    VkPipelineStageFlags2 stages[GREBE_SYNC_ALL + 1]; /* for each set of GREBE_SYNC bits */
} gb_vk_queue;

/* The driver's limits for one kind of image. */
typedef struct gb_vk_image_limits {
    struct {
        VkFormat format;
        VkImageType type;
        VkImageUsageFlags usage;
        VkImageCreateFlags flags;
    } kind;
    VkImageFormatProperties most;
} gb_vk_image_limits;

typedef struct gb_vk_device {
    grebe_device shared;
    gb_vk_instance instance;
    VkDevice handle;
    VkPhysicalDevice adapter;
    gb_vk_features features;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkFormatFeatureFlags format_features[GREBE_FORMAT_COUNT];
    VkSampleCountFlags integer_sample_counts;
    gb_vk_image_limits image_limits[8]; /* the latest answers, by format; guarded by the lock */
    bool has_memory_budget, has_swapchains, has_present_fences;
    /* What a portability driver may leave out. */
    bool lacks_slice_views, lacks_other_channels, lacks_comparisons, lacks_interpolation;
    VkShaderStageFlags subgroup_stages, quad_stages;
    uint64_t heap_used[VK_MAX_MEMORY_HEAPS];
    uint32_t allocation_count;

    gb_vk_queue queues[GB_QUEUE_COUNT];
    uint32_t families[GB_QUEUE_COUNT]; /* each one once */
    uint32_t family_count;
    VkCommandBufferSubmitInfo *submitted; /* room for a batch; guarded by the submit lock */
    uint32_t submitted_capacity;

    VkDescriptorSetLayout heap_layout;
    VkDescriptorPool heap_pool;
    VkDescriptorSet heap;
    VkPipelineLayout pipeline_layout;
    VkPipelineCache pipeline_cache;
} gb_vk_device;

typedef struct gb_vk_block {
    gb_block shared;
    VkDeviceMemory memory;
    VkBuffer buffer; /* over all of it; none in a block for textures */
    uint32_t type;
    uint64_t memory_size;
} gb_vk_block;

typedef struct gb_vk_texture {
    gb_texture shared;
    VkImage image;
    /* If it is a target, a view for each layer of each mip, made when a pass first needs it. */
    size_t target_count;
    _Atomic(VkImageView) targets[];
} gb_vk_texture;

typedef struct gb_vk_pipeline {
    gb_pipeline shared;
    VkPipeline handle;
} gb_vk_pipeline;

/* What the command buffer was last told, so that it is told only what changes. */
typedef struct gb_vk_state {
    uint8_t CullMode, FrontFace, DepthBiasEnable, StencilTestEnable;
    uint8_t DepthTestEnable, DepthWriteEnable, DepthCompareOp;
} gb_vk_state;

typedef struct gb_vk_commands {
    grebe_commands shared;
    VkCommandBuffer handle;
    const gb_vk_functions *call;
    VkPipelineLayout pipeline_layout;
    grebe_address roots[2]; /* what the push constants hold, once `has_roots` */
    bool has_roots;
    bool has_heap[2]; /* bound for compute, and for graphics */
    gb_vk_state state;
    const VkPipelineStageFlags2 *stages;
    VkMemoryBarrier2 barrier; /* kept filled in, since a barrier changes only its stages */
    uint32_t barrier_sides;   /* the GREBE_SYNC bits that those stand for, or 0 */
    VkDependencyInfo dependency;
    VkDebugUtilsLabelEXT label; /* likewise, since a driver stalls on a struct just written */
    VkCommandPool pool;
    VkQueryPool timestamps;
} gb_vk_commands;

static inline gb_vk_device *gb_vk_device_of(grebe_device *device) {
    return (gb_vk_device *)device;
}

static inline const gb_vk_device *gb_vk_const_device_of(const grebe_device *device) {
    return (const gb_vk_device *)device;
}

static inline gb_vk_commands *gb_vk_commands_of(grebe_commands *commands) {
    return (gb_vk_commands *)commands;
}

static inline void gb_vk_forget_bindings(grebe_commands *commands) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    list->has_roots = list->has_heap[0] = list->has_heap[1] = false;
    memset(&list->state, UINT8_MAX, sizeof list->state);
}

static inline VkBuffer gb_vk_buffer_of(gb_place place) {
    return ((const gb_vk_block *)place.block)->buffer;
}

static inline VkImage gb_vk_image_of(const gb_texture *texture) {
    return ((const gb_vk_texture *)texture)->image;
}

/* Every queue may use every buffer and image, with no transfers of ownership. */
static inline VkSharingMode gb_vk_sharing(const gb_vk_device *vk) {
    return vk->family_count > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE;
}

/* Calls a function of the device that can fail, and yields a grebe_result. */
#define GB_VK(vk, function, ...) GB_VK_CALL(&(vk)->instance, function, (vk)->handle, __VA_ARGS__)

/* Calls vkCreate<type>, and leaves `*created` null if that fails, where Vulkan leaves it undefined.
 */
#define GB_VK_CREATE(vk, type, info, created)                                                      \
    gb_vk_keep_if_created(GB_VK(vk, Create##type, info, NULL, created), created, sizeof *(created))

static inline grebe_result gb_vk_keep_if_created(grebe_result result, void *handle, size_t size) {
    if (result != GREBE_OK)
        memset(handle, 0, size);
    return result;
}

#define GB_VK_DESTROY(vk, type, object)                                                            \
    (vk)->instance.call.Destroy##type((vk)->handle, object, NULL)

/* Records vkCmd<command>. */
#define GB_VK_RECORD(commands, command, ...)                                                       \
    gb_vk_commands_of(commands)->call->Cmd##command(gb_vk_commands_of(commands)->handle,           \
                                                    __VA_ARGS__)

/* Names an object for frame debuggers and validation messages. A null name does nothing. */
void gb_vk_name(const gb_vk_device *vk, VkObjectType type, uint64_t handle, const char *name);

void gb_vk_query_formats(gb_vk_device *vk);
void gb_vk_choose_queues(gb_vk_device *vk);
grebe_result gb_vk_queues_init(gb_vk_device *vk);
void gb_vk_queues_finish(gb_vk_device *vk);

/* What a submit adds for a frame: to begin one, a wait and then commands; to end it, commands and
 * then a signal. */
typedef struct gb_vk_frame_step {
    VkSemaphoreSubmitInfo semaphore;
    VkCommandBufferSubmitInfo commands;
} gb_vk_frame_step;

gb_vk_frame_step gb_vk_frame_begin(gb_swapchain *swapchain);
gb_vk_frame_step gb_vk_frame_end(gb_swapchain *swapchain);

/* Records in a list the commands that end a frame. */
void gb_vk_finish_frame(grebe_commands *commands, const gb_texture *image);

/* Lowers the default capacity for views to what one descriptor set can hold. */
grebe_result gb_vk_heap_layout_init(gb_vk_device *vk, const grebe_device_desc *desc);

/* Creates the pipeline layout and, if `desc` asks for one, the cache. */
grebe_result gb_vk_pipelines_init(gb_vk_device *vk, const grebe_device_desc *desc);

/* Describes all of a graphics pipeline but its stages and layout. */
VkGraphicsPipelineCreateInfo gb_vk_fixed_function(gb_arena *arena, const grebe_graphics_desc *desc);

/* Returns the class of memory for an image that accepts these memory types. */
uint32_t gb_vk_texture_class(const gb_vk_device *vk, uint32_t type_bits);

/* A barrier on all memory. */
void gb_vk_barrier(grebe_commands *commands, VkPipelineStageFlags2 before,
                   VkPipelineStageFlags2 after);

VkFormat gb_vk_format(grebe_format format);
VkImageAspectFlags gb_vk_aspects(gb_holds holds);
VkImageUsageFlags gb_vk_image_usage(grebe_format format, uint32_t usage);

/* No test is the same as one that always passes. */
static inline VkCompareOp gb_vk_compare(grebe_compare compare) {
    _Static_assert(GREBE_COMPARE_ALWAYS - 1 == VK_COMPARE_OP_ALWAYS, "one order");
    return compare ? (VkCompareOp)(compare - 1) : VK_COMPARE_OP_ALWAYS;
}

/* `usage` is GREBE_USAGE bits. `aspects` overrides the descriptor's. */
grebe_result gb_vk_image_view_create(gb_vk_device *vk, const gb_texture *texture,
                                     const grebe_view_desc *desc, gb_holds aspects, uint32_t usage,
                                     VkImageView *view);

static inline _Atomic(VkImageView) *gb_vk_target_slot(const gb_target *target) {
    gb_vk_texture *texture = (gb_vk_texture *)target->texture;
    return &texture->targets[target->mip * texture->shared.desc.depth + target->layer];
}

GB_COLD grebe_result gb_vk_target_view_create(gb_vk_device *vk, const gb_target *target,
                                              VkImageView *view);

/* Gives the view by which a pass draws to a target. Takes no lock. */
static inline grebe_result gb_vk_target_view(gb_vk_device *vk, const gb_target *target,
                                             VkImageView *view) {
    *view = atomic_load_explicit(gb_vk_target_slot(target), memory_order_acquire);
    return *view ? GREBE_OK : gb_vk_target_view_create(vk, target, view);
}

#endif
