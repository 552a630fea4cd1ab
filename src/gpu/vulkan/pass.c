/* Passes as dynamic rendering, and dynamic state. */
#include <math.h>

#include "gpu/vulkan/objects.h"

static grebe_result describe_target(gb_vk_device *vk, const gb_target *target, grebe_load load,
                                    grebe_store store, VkRenderingAttachmentInfo *info) {
    static const VkAttachmentLoadOp loads[] = {
        [GREBE_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
        [GREBE_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
        [GREBE_LOAD_DISCARD] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
    };
    *info = (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (!target->texture)
        return GREBE_OK;
    info->imageLayout = info->resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL;
    info->loadOp = loads[load];
    info->storeOp =
        store == GREBE_STORE_KEEP ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
    return gb_vk_target_view(vk, target, &info->imageView);
}

/* Vulkan leaves the result undefined if an integer does not fit its channel. */
static GB_NOINLINE VkClearColorValue clear_integers(const double color[4], grebe_format format) {
    VkClearColorValue value;
    for (int i = 0; i < 4; i++) {
        int64_t count = (int64_t)1 << gb_channel_bits(format, i);
        int64_t least = gb_formats[format].holds == GB_HOLDS_SINT ? -count / 2 : 0;
        double fitted = GB_MIN(GB_MAX(color[i], (double)least), (double)(least + count - 1));
        value.uint32[i] = isnan(color[i]) ? 0 : (uint32_t)(int64_t)fitted;
    }
    return value;
}

static VkClearColorValue clear_color(const double color[4], grebe_format format) {
    if (gb_formats[format].holds != GB_HOLDS_FLOAT)
        return clear_integers(color, format);
    return (VkClearColorValue){
        {(float)color[0], (float)color[1], (float)color[2], (float)color[3]}};
}

static grebe_result describe_color(gb_vk_device *vk, const gb_pass *pass, uint32_t place,
                                   VkRenderingAttachmentInfo *info) {
    const grebe_color_target *color = &pass->desc->colors[place];
    const gb_texture *texture = pass->colors[place].texture;
    GB_TRY(describe_target(vk, &pass->colors[place], color->load, color->store, info));
    if (texture)
        info->clearValue.color = clear_color(color->clear, texture->desc.format);
    if (!pass->resolves[place].texture)
        return GREBE_OK;
    info->resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
    return gb_vk_target_view(vk, &pass->resolves[place], &info->resolveImageView);
}

grebe_result gb_backend_begin_pass(grebe_commands *commands, const gb_pass *pass) {
    gb_vk_device *vk = gb_vk_device_of(commands->device);
    VkRenderingAttachmentInfo colors[GREBE_MAX_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth;
    VkRenderingAttachmentInfo stencil;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = {.extent = {pass->width, pass->height}},
                            .layerCount = 1,
                            .colorAttachmentCount = pass->color_count,
                            .pColorAttachments = colors};
    for (uint32_t i = 0; i < pass->color_count; i++)
        GB_TRY(describe_color(vk, pass, i, &colors[i]));

    const grebe_depth_target *target = &pass->desc->depth;
    gb_holds holds = gb_formats[commands->pass_formats.depth].holds;
    if (holds & GB_HOLDS_DEPTH) {
        GB_TRY(describe_target(vk, &pass->depth, target->load, target->store, &depth));
        depth.clearValue.depthStencil.depth = target->clear;
        info.pDepthAttachment = &depth;
    }
    if (holds & GB_HOLDS_STENCIL) {
        GB_TRY(describe_target(vk, &pass->depth, target->stencil_load, target->stencil_store,
                               &stencil));
        stencil.clearValue.depthStencil.stencil = target->stencil_clear;
        info.pStencilAttachment = &stencil;
    }
    GB_VK_RECORD(commands, BeginRendering, &info);
    return GREBE_OK;
}

void gb_backend_end_pass(grebe_commands *commands) {
    const gb_vk_commands *list = gb_vk_commands_of(commands);
    list->call->CmdEndRendering(list->handle);
}

/* A negative height turns Vulkan's clip space Y up. */
void gb_backend_set_viewport(grebe_commands *commands, float x, float y, float width, float height,
                             float min_depth, float max_depth) {
    VkViewport viewport = {x, y + height, width, -height, min_depth, max_depth};
    GB_VK_RECORD(commands, SetViewport, 0, 1, &viewport);
}

void gb_backend_set_scissor(grebe_commands *commands, uint32_t x, uint32_t y, uint32_t width,
                            uint32_t height) {
    VkRect2D scissor = {{(int32_t)x, (int32_t)y}, {width, height}};
    GB_VK_RECORD(commands, SetScissor, 0, 1, &scissor);
}

/* Records vkCmdSet<name>, unless the state has that value already. */
#define UPDATE(commands, name, value)                                                              \
    do {                                                                                           \
        uint8_t *known = &gb_vk_commands_of(commands)->state.name;                                 \
        uint8_t wanted = (uint8_t)(value);                                                         \
        if (*known != wanted)                                                                      \
            GB_VK_RECORD(commands, Set##name, *known = wanted);                                    \
    } while (0)

void gb_backend_set_cull(grebe_commands *commands, grebe_cull cull, grebe_winding front) {
    static const VkCullModeFlags modes[] = {[GREBE_CULL_NONE] = VK_CULL_MODE_NONE,
                                            [GREBE_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
                                            [GREBE_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT};
    UPDATE(commands, CullMode, modes[cull]);
    UPDATE(commands, FrontFace,
           front == GREBE_WINDING_CLOCKWISE ? VK_FRONT_FACE_CLOCKWISE
                                            : VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

static void set_stencil_face(grebe_commands *commands, VkStencilFaceFlags which,
                             const grebe_stencil_face *face) {
    _Static_assert((int)GREBE_STENCIL_DECREMENT_WRAP == VK_STENCIL_OP_DECREMENT_AND_WRAP,
                   "one order");
    GB_VK_RECORD(commands, SetStencilOp, which, (VkStencilOp)face->on_fail,
                 (VkStencilOp)face->on_pass, (VkStencilOp)face->on_depth_fail,
                 gb_vk_compare(face->compare));
}

/* What a disabled test would use need not be set. */
void gb_backend_set_depth_stencil(grebe_commands *commands, const grebe_depth_stencil *state) {
    UPDATE(commands, DepthTestEnable, gb_uses_depth(state));
    UPDATE(commands, DepthWriteEnable, state->depth_write);
    UPDATE(commands, DepthCompareOp, gb_vk_compare(state->depth_compare));
    bool uses_stencil = gb_uses_stencil(state);
    UPDATE(commands, StencilTestEnable, uses_stencil);
    if (!uses_stencil)
        return;
    const VkStencilFaceFlags both = VK_STENCIL_FACE_FRONT_AND_BACK;
    set_stencil_face(commands, VK_STENCIL_FACE_FRONT_BIT, &state->front);
    set_stencil_face(commands, VK_STENCIL_FACE_BACK_BIT, &state->back);
    GB_VK_RECORD(commands, SetStencilReference, both, state->stencil_reference);
    GB_VK_RECORD(commands, SetStencilCompareMask, both,
                 state->stencil_read_mask ? state->stencil_read_mask : UINT8_MAX);
    GB_VK_RECORD(commands, SetStencilWriteMask, both,
                 state->stencil_write_mask ? state->stencil_write_mask : UINT8_MAX);
}

void gb_backend_set_depth_bias(grebe_commands *commands, float constant, float slope, float clamp) {
    bool enabled = constant != 0 || slope != 0;
    UPDATE(commands, DepthBiasEnable, enabled);
    if (enabled)
        GB_VK_RECORD(commands, SetDepthBias, constant, clamp, slope);
}

void gb_backend_set_blend_constant(grebe_commands *commands, const float color[4]) {
    GB_VK_RECORD(commands, SetBlendConstants, color);
}
