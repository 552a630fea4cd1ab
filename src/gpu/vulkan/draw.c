/* Binding pipelines and roots, draws and dispatches. */
#include "gpu/vulkan/objects.h"

_Static_assert(GB_ABI_ROOT_OFFSET == 0 && GB_ABI_FRAGMENT_ROOT_OFFSET == sizeof(grebe_address) &&
                   GB_ABI_PUSH_SIZE == 2 * sizeof(grebe_address),
               "the roots are pushed as an array");

static inline void push_roots(gb_vk_commands *list, uint32_t size) {
    list->call->CmdPushConstants(list->handle, list->pipeline_layout, GB_VK_STAGES, 0, size,
                                 list->roots);
}

static inline void set_compute_root(grebe_commands *commands, grebe_address root) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    if (!GB_UNLIKELY(root == list->roots[0])) {
        list->roots[0] = root;
        push_roots(list, sizeof root);
    }
}

static inline void set_draw_roots(grebe_commands *commands, grebe_address vertex,
                                  grebe_address fragment) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    if (vertex != list->roots[0] || fragment != list->roots[1]) {
        list->roots[0] = vertex;
        list->roots[1] = fragment;
        push_roots(list, sizeof list->roots);
    }
}

/* All pipelines share one layout, so the roots and the heap outlast a change of pipeline. */
void gb_backend_set_pipeline(grebe_commands *commands, const gb_pipeline *pipeline) {
    gb_vk_commands *list = gb_vk_commands_of(commands);
    VkPipelineBindPoint point =
        pipeline->is_graphics ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
    if (GB_UNLIKELY(!list->has_roots)) {
        list->has_roots = true;
        push_roots(list, sizeof list->roots);
    }
    if (GB_UNLIKELY(pipeline->uses_heap && !list->has_heap[pipeline->is_graphics])) {
        list->has_heap[pipeline->is_graphics] = true;
        GB_VK_RECORD(commands, BindDescriptorSets, point, list->pipeline_layout, 0, 1,
                     &gb_vk_device_of(commands->device)->heap, 0, NULL);
    }
    GB_VK_RECORD(commands, BindPipeline, point, ((const gb_vk_pipeline *)pipeline)->handle);
}

void gb_backend_dispatch(grebe_commands *commands, grebe_address root, uint32_t x, uint32_t y,
                         uint32_t z) {
    /* Loaded first, so that the second call into the driver does not wait for them. */
    VkCommandBuffer handle = gb_vk_commands_of(commands)->handle;
    PFN_vkCmdDispatch dispatch = gb_vk_commands_of(commands)->call->CmdDispatch;
    set_compute_root(commands, root);
    dispatch(handle, x, y, z);
}

void gb_backend_dispatch_indirect(grebe_commands *commands, grebe_address root, gb_place args) {
    set_compute_root(commands, root);
    GB_VK_RECORD(commands, DispatchIndirect, gb_vk_buffer_of(args), args.offset);
}

void gb_backend_draw(grebe_commands *commands, grebe_address vertex_root,
                     grebe_address fragment_root, uint32_t vertex_count, uint32_t instance_count,
                     uint32_t first_vertex, uint32_t first_instance) {
    set_draw_roots(commands, vertex_root, fragment_root);
    GB_VK_RECORD(commands, Draw, vertex_count, instance_count, first_vertex, first_instance);
}

void gb_backend_bind_indices(grebe_commands *commands, gb_place place, grebe_index_format format) {
    GB_VK_RECORD(commands, BindIndexBuffer, gb_vk_buffer_of(place), place.offset,
                 format == GREBE_INDEX_U32 ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
}

void gb_backend_draw_indexed(grebe_commands *commands, grebe_address vertex_root,
                             grebe_address fragment_root, uint32_t first_index,
                             uint32_t index_count, uint32_t instance_count, int32_t base_vertex,
                             uint32_t first_instance) {
    set_draw_roots(commands, vertex_root, fragment_root);
    GB_VK_RECORD(commands, DrawIndexed, index_count, instance_count, first_index, base_vertex,
                 first_instance);
}

void gb_backend_draw_indirect(grebe_commands *commands, grebe_address vertex_root,
                              grebe_address fragment_root, const gb_indirect *draws, bool indexed) {
    const gb_vk_commands *list = gb_vk_commands_of(commands);
    const gb_vk_functions *call = list->call;
    VkBuffer args = gb_vk_buffer_of(draws->args);
    set_draw_roots(commands, vertex_root, fragment_root);
    if (draws->count_place.block)
        (indexed ? call->CmdDrawIndexedIndirectCount : call->CmdDrawIndirectCount)(
            list->handle, args, draws->args.offset, gb_vk_buffer_of(draws->count_place),
            draws->count_place.offset, draws->count, draws->stride);
    else
        (indexed ? call->CmdDrawIndexedIndirect : call->CmdDrawIndirect)(
            list->handle, args, draws->args.offset, draws->count, draws->stride);
}
