/* The rows of calls.h in hand-written Vulkan, which knows its buffers and offsets, sets only the
 * state that changes, and makes its structs ahead of each loop. */
#include <stdlib.h>

#include "amount.frag.h"
#include "calls.h"
#include "cover.vert.h"
#include "vulkan_peer.h"

#define FORMAT VK_FORMAT_R32_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT_S8_UINT
#define GENERAL VK_IMAGE_LAYOUT_GENERAL
#define COLOR VK_IMAGE_ASPECT_COLOR_BIT
#define BOTH_FACES VK_STENCIL_FACE_FRONT_AND_BACK

typedef struct scene {
    call_kind kind;
    peer vk;
    peer_buffer inputs, outputs;
    peer_pipeline compute, graphics[2];
    peer_image target, depth, layers, source, destination, chains[CHAINS];
    VkImageView layer_views[LAYERS];
} scene;

#define WORKLOAD(name)                                                                             \
    static void name(const peer *vk, VkCommandBuffer commands,                                     \
                     __attribute__((unused)) const scene *all,                                     \
                     __attribute__((unused)) VkBuffer in)

static inline void push_root(const peer *vk, VkCommandBuffer commands, const scene *all,
                             uint32_t i) {
    VkDeviceAddress root = all->inputs.gpu + INPUT(roots, i);
    vk->CmdPushConstants(commands, all->graphics[0].layout, VK_SHADER_STAGE_FRAGMENT_BIT, 8, 8,
                         &root);
}

WORKLOAD(dispatch_indirect) {
    EACH_CALL {
        VkDeviceAddress root = all->inputs.gpu + INPUT(roots, i);
        vk->CmdPushConstants(commands, all->compute.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, 8,
                             &root);
        vk->CmdDispatchIndirect(commands, in, INPUT(dispatches, i));
    }
}

WORKLOAD(draw_plain) {
    EACH_CALL {
        push_root(vk, commands, all, i);
        vk->CmdDraw(commands, 3, 1, 0, i);
    }
}

WORKLOAD(draw_indirect) {
    EACH_CALL {
        push_root(vk, commands, all, i);
        vk->CmdDrawIndirect(commands, in, INPUT(draws, i), 1, sizeof(grebe_draw_args));
    }
}

WORKLOAD(draw_indexed_indirect) {
    vk->CmdBindIndexBuffer(commands, in, INPUT(indices, 0), VK_INDEX_TYPE_UINT32);
    EACH_CALL {
        push_root(vk, commands, all, i);
        vk->CmdDrawIndexedIndirect(commands, in, INPUT(indexed_draws, i), 1,
                                   sizeof(grebe_draw_indexed_args));
    }
}

WORKLOAD(draw_count) {
    vk->CmdBindIndexBuffer(commands, in, INPUT(indices, 0), VK_INDEX_TYPE_UINT32);
    EACH_CALL {
        push_root(vk, commands, all, i);
        vk->CmdDrawIndexedIndirectCount(commands, in, INPUT(indexed_draws, i), in, INPUT(counts, i),
                                        CALLS - i, sizeof(grebe_draw_indexed_args));
    }
}

WORKLOAD(set_pipeline) {
    EACH_CALL {
        vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, all->graphics[i % 2].handle);
    }
}

WORKLOAD(set_viewport) {
    static const VkViewport viewports[] = {{0, 1, 1, -1, 0, 1}, {2, 1, 2, -1, 0, 1}};
    EACH_CALL {
        vk->CmdSetViewport(commands, 0, 1, &viewports[i % 2]);
    }
}

WORKLOAD(set_scissor) {
    static const VkRect2D scissors[] = {{{0, 0}, {1, 1}}, {{2, 0}, {2, 1}}};
    EACH_CALL {
        vk->CmdSetScissor(commands, 0, 1, &scissors[i % 2]);
    }
}

WORKLOAD(set_cull) {
    EACH_CALL {
        vk->CmdSetCullMode(commands, i % 2 ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
        vk->CmdSetFrontFace(commands,
                            i % 2 ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
}

WORKLOAD(set_depth) {
    EACH_CALL {
        vk->CmdSetDepthCompareOp(commands, i % 2 ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_EQUAL);
        vk->CmdSetDepthWriteEnable(commands, i % 2 == 0);
    }
}

WORKLOAD(set_stencil) {
    const VkStencilOp keep = VK_STENCIL_OP_KEEP;
    vk->CmdSetStencilTestEnable(commands, VK_TRUE);
    EACH_CALL {
        vk->CmdSetStencilOp(commands, VK_STENCIL_FACE_FRONT_BIT, i % 2 ? keep : VK_STENCIL_OP_ZERO,
                            keep, keep, i % 2 ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_ALWAYS);
        vk->CmdSetStencilOp(commands, VK_STENCIL_FACE_BACK_BIT, i % 2 ? VK_STENCIL_OP_INVERT : keep,
                            keep, keep, i % 2 ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_NEVER);
        vk->CmdSetStencilReference(commands, BOTH_FACES, 2 - i % 2);
        vk->CmdSetStencilCompareMask(commands, BOTH_FACES, i % 2 ? 0x0f : 0xf0);
        vk->CmdSetStencilWriteMask(commands, BOTH_FACES, i % 2 ? 0xf0 : 0x0f);
    }
}

WORKLOAD(set_depth_bias) {
    vk->CmdSetDepthBiasEnable(commands, VK_TRUE);
    EACH_CALL {
        vk->CmdSetDepthBias(commands, (float)i, 0, 1);
    }
}

WORKLOAD(set_blend_constant) {
    EACH_CALL {
        vk->CmdSetBlendConstants(commands, (const float[4]){(float)i, 0, 0, 1});
    }
}

WORKLOAD(group) {
    const VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, "opaque"};
    EACH_CALL {
        vk->CmdBeginDebugUtilsLabelEXT(commands, &label);
        vk->CmdEndDebugUtilsLabelEXT(commands);
    }
}

static VkRenderingAttachmentInfo cleared(VkImageView view) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = view,
                                       .imageLayout = GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
}

WORKLOAD(pass) {
    VkRenderingAttachmentInfo target = cleared(VK_NULL_HANDLE);
    const VkRenderingInfo info = {
        VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0, {.extent = {1, 1}}, 1, 0, 1, &target};
    EACH_CALL {
        if (i % LAYERS == 0)
            peer_full_barrier(vk);
        target.imageView = all->layer_views[i % LAYERS];
        target.clearValue.color.float32[0] = (float)i;
        vk->CmdBeginRendering(commands, &info);
        vk->CmdEndRendering(commands);
    }
}

#define BARRIER(before, after)                                                                     \
    {                                                                                              \
        VK_STRUCTURE_TYPE_DEPENDENCY_INFO, NULL, 0, 1, &(VkMemoryBarrier2) {                       \
            VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, NULL, VK_PIPELINE_STAGE_2_##before##_BIT,          \
                VK_ACCESS_2_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_2_##after##_BIT,                   \
                VK_ACCESS_2_MEMORY_READ_BIT                                                        \
        }                                                                                          \
    }

WORKLOAD(barrier) {
    const VkDependencyInfo barriers[] = {BARRIER(COPY, COMPUTE_SHADER),
                                         BARRIER(COMPUTE_SHADER, COPY)};
    EACH_CALL {
        vk->CmdPipelineBarrier2(commands, &barriers[i % 2]);
    }
}

WORKLOAD(copy) {
    VkBufferCopy2 region = {VK_STRUCTURE_TYPE_BUFFER_COPY_2, .size = sizeof(float)};
    const VkCopyBufferInfo2 info = {
        VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2, NULL, in, all->outputs.handle, 1, &region};
    EACH_CALL {
        region.srcOffset = INPUT(values, MIRRORED(i));
        region.dstOffset = OUTPUT(i);
        vk->CmdCopyBuffer2(commands, &info);
    }
}

WORKLOAD(fill) {
    EACH_CALL {
        vk->CmdFillBuffer(commands, all->outputs.handle, OUTPUT(i), sizeof(float),
                          i % 128 * 0x01010101);
    }
}

static inline VkOffset3D texel(uint32_t i) {
    return (VkOffset3D){(int32_t)(i % SIDE), (int32_t)(i / SIDE), 0};
}

static VkBufferImageCopy2 box(VkDeviceSize offset, uint32_t width, uint32_t height) {
    return (VkBufferImageCopy2){VK_STRUCTURE_TYPE_BUFFER_IMAGE_COPY_2,
                                NULL,
                                offset,
                                0,
                                0,
                                {COLOR, 0, 0, 1},
                                {0},
                                {width, height, 1}};
}

static VkCopyBufferToImageInfo2 writing(const scene *all, peer_image image,
                                        const VkBufferImageCopy2 *region) {
    return (VkCopyBufferToImageInfo2){VK_STRUCTURE_TYPE_COPY_BUFFER_TO_IMAGE_INFO_2,
                                      NULL,
                                      all->inputs.handle,
                                      image.handle,
                                      GENERAL,
                                      1,
                                      region};
}

static VkCopyImageToBufferInfo2 reading(const scene *all, peer_image image,
                                        const VkBufferImageCopy2 *region) {
    return (VkCopyImageToBufferInfo2){VK_STRUCTURE_TYPE_COPY_IMAGE_TO_BUFFER_INFO_2,
                                      NULL,
                                      image.handle,
                                      GENERAL,
                                      all->outputs.handle,
                                      1,
                                      region};
}

WORKLOAD(copy_to_texture) {
    VkBufferImageCopy2 region = box(0, 1, 1);
    const VkCopyBufferToImageInfo2 info = writing(all, all->destination, &region);
    EACH_CALL {
        region.bufferOffset = INPUT(values, MIRRORED(i));
        region.imageOffset = texel(i);
        vk->CmdCopyBufferToImage2(commands, &info);
    }
}

WORKLOAD(copy_from_texture) {
    VkBufferImageCopy2 region = box(0, 1, 1);
    const VkCopyImageToBufferInfo2 info = reading(all, all->source, &region);
    EACH_CALL {
        region.bufferOffset = OUTPUT(i);
        region.imageOffset = texel(MIRRORED(i));
        vk->CmdCopyImageToBuffer2(commands, &info);
    }
}

WORKLOAD(copy_texture) {
    VkImageCopy2 region = {VK_STRUCTURE_TYPE_IMAGE_COPY_2,
                           NULL,
                           {COLOR, 0, 0, 1},
                           {0},
                           {COLOR, 0, 0, 1},
                           {0},
                           {1, 1, 1}};
    const VkCopyImageInfo2 info = {VK_STRUCTURE_TYPE_COPY_IMAGE_INFO_2,
                                   NULL,
                                   all->source.handle,
                                   GENERAL,
                                   all->destination.handle,
                                   GENERAL,
                                   1,
                                   &region};
    EACH_CALL {
        region.srcOffset = texel(MIRRORED(i));
        region.dstOffset = texel(i);
        vk->CmdCopyImage2(commands, &info);
    }
}

WORKLOAD(mips) {
    const VkDependencyInfo between = BARRIER(BLIT, BLIT);
    VkImageBlit2 blit = {VK_STRUCTURE_TYPE_IMAGE_BLIT_2, .srcSubresource = {COLOR, 0, 0, 1},
                         .dstSubresource = {COLOR, 0, 0, 1}};
    for (const peer_image *chain = all->chains; chain < all->chains + CHAINS; chain++) {
        const VkBlitImageInfo2 info = {VK_STRUCTURE_TYPE_BLIT_IMAGE_INFO_2,
                                       NULL,
                                       chain->handle,
                                       GENERAL,
                                       chain->handle,
                                       GENERAL,
                                       1,
                                       &blit,
                                       VK_FILTER_LINEAR};
        for (uint32_t mip = 1; mip < MIPS; mip++) {
            int32_t side = SIDE >> mip;
            blit.srcSubresource.mipLevel = mip - 1;
            blit.srcOffsets[1] = (VkOffset3D){2 * side, 2 * side, 1};
            blit.dstSubresource.mipLevel = mip;
            blit.dstOffsets[1] = (VkOffset3D){side, side, 1};
            if (mip > 1)
                vk->CmdPipelineBarrier2(commands, &between);
            vk->CmdBlitImage2(commands, &info);
        }
    }
}

static peer_image create_with_values(const scene *all, uint32_t mips) {
    peer_image image = peer_image_create(
        &all->vk, (peer_image_desc){FORMAT, VK_IMAGE_USAGE_SAMPLED_BIT, SIDE, SIDE, mips, 1});
    const VkBufferImageCopy2 region = box(INPUT(values, 0), SIDE, SIDE);
    const VkCopyBufferToImageInfo2 info = writing(all, image, &region);
    all->vk.CmdCopyBufferToImage2(all->vk.commands, &info);
    return image;
}

static void create_images(scene *all) {
    const peer *vk = &all->vk;
    const VkImageUsageFlags target = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    peer_begin(vk);
    all->target = peer_image_create(vk, (peer_image_desc){FORMAT, target, PIXELS, 1, 1, 1});
    all->depth = peer_image_create(
        vk, (peer_image_desc){DEPTH_FORMAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, PIXELS, 1,
                              1, 1});
    all->layers = peer_image_create(vk, (peer_image_desc){FORMAT, target, 1, 1, 1, LAYERS});
    for (uint32_t i = 0; i < LAYERS; i++)
        all->layer_views[i] = peer_view_create(vk, all->layers.handle, FORMAT, i);
    all->source = create_with_values(all, 1);
    all->destination = create_with_values(all, 1);
    for (uint32_t i = 0; i < CHAINS; i++)
        all->chains[i] = create_with_values(all, MIPS);
    peer_run(vk);
}

void *calls_vulkan_open(const char *adapter_name, call_kind kind) {
    scene *all = bench_allocate(1, sizeof *all);
    const peer *vk = &all->vk;
    all->kind = kind;
    peer_open_fully(&all->vk, adapter_name);
    all->inputs = peer_buffer_create(vk, sizeof(call_inputs), false);
    all->outputs = peer_buffer_create(vk, sizeof(call_outputs), true);
    calls_fill_inputs(all->inputs.cpu, all->outputs.gpu);
    memset(all->outputs.cpu, 0, sizeof(call_outputs));
    create_images(all);
    all->compute = peer_compute_pipeline(vk, add_comp, sizeof add_comp);
    for (int i = 0; i < 2; i++) {
        all->graphics[i].layout = peer_layout(vk, VK_NULL_HANDLE, VK_SHADER_STAGE_FRAGMENT_BIT);
        all->graphics[i].handle = peer_graphics_pipeline(
            vk, &(peer_graphics_desc){
                    all->graphics[i].layout, cover_vert, sizeof cover_vert, amount_frag,
                    sizeof amount_frag, FORMAT, DEPTH_FORMAT,
                    .blend = {VK_TRUE, VK_BLEND_FACTOR_CONSTANT_COLOR, VK_BLEND_FACTOR_ONE,
                              i ? VK_BLEND_OP_REVERSE_SUBTRACT : VK_BLEND_OP_ADD}});
    }
    return all;
}

static void set_scene(const peer *vk, VkCommandBuffer commands, const scene *all) {
    if (calls_stage_of(all->kind) == COMPUTING)
        vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, all->compute.handle);
    if (calls_stage_of(all->kind) != DRAWING)
        return;
    const VkRect2D area = {.extent = {PIXELS, 1}};
    VkRenderingAttachmentInfo color = cleared(all->target.view);
    VkRenderingAttachmentInfo depth = cleared(all->depth.view);
    depth.clearValue.depthStencil.depth = 0.5F;
    vk->CmdBeginRendering(commands, &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0,
                                                       area, 1, 0, 1, &color, &depth, &depth});
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, all->graphics[0].handle);
    vk->CmdSetViewport(commands, 0, 1, &(VkViewport){0, 1, PIXELS, -1, 0, 1});
    vk->CmdSetScissor(commands, 0, 1, &area);
    vk->CmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vk->CmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vk->CmdSetDepthCompareOp(commands, VK_COMPARE_OP_LESS_OR_EQUAL);
    vk->CmdSetDepthWriteEnable(commands, VK_FALSE);
    vk->CmdSetDepthBiasEnable(commands, VK_FALSE);
    vk->CmdSetStencilTestEnable(commands, VK_FALSE);
    vk->CmdSetBlendConstants(commands, (const float[4]){1, 1, 1, 1});
}

static void read_image(const scene *all, peer_image image, VkBufferImageCopy2 region, uint32_t mip,
                       uint32_t layers) {
    region.imageSubresource = (VkImageSubresourceLayers){COLOR, mip, 0, layers};
    const VkCopyImageToBufferInfo2 info = reading(all, image, &region);
    all->vk.CmdCopyImageToBuffer2(all->vk.commands, &info);
}

static void read_scene(const peer *vk, VkCommandBuffer commands, const scene *all) {
    bool draws = calls_stage_of(all->kind) == DRAWING;
    if (draws) {
        push_root(vk, commands, all, 0);
        vk->CmdDraw(commands, 3, 1, 0, 0);
        vk->CmdEndRendering(commands);
    }
    peer_full_barrier(vk);
    if (draws)
        read_image(all, all->target, box(offsetof(call_outputs, pixels), PIXELS, 1), 0, 1);
    if (all->kind == CALL_pass)
        read_image(all, all->layers, box(OUTPUT(0), 1, 1), 0, LAYERS);
    if (all->kind == CALL_copy_to_texture || all->kind == CALL_copy_texture)
        read_image(all, all->destination, box(OUTPUT(0), SIDE, SIDE), 0, 1);
    for (uint32_t i = 0; all->kind == CALL_mips && i < CHAINS; i++)
        read_image(all, all->chains[i], box(OUTPUT(i), 1, 1), MIPS - 1, 1);
}

double calls_vulkan_round(void *state) {
    static void (*const workloads[])(const peer *, VkCommandBuffer, const scene *, VkBuffer) = {
#define X(row, name, stage) name,
        CALL_ROWS(X)
#undef X
    };
    const scene *all = state;
    const peer *vk = &all->vk;
    peer_begin(vk);
    set_scene(vk, vk->commands, all);
    double start = bench_thread_ns();
    workloads[all->kind](vk, vk->commands, all, all->inputs.handle);
    double cost = bench_thread_ns() - start;
    read_scene(vk, vk->commands, all);
    peer_run(vk);
    return calls_finish_round(all->kind, all->outputs.cpu, cost);
}

void calls_vulkan_close(void *state) {
    scene *all = state;
    const peer *vk = &all->vk;
    for (uint32_t i = 0; i < LAYERS; i++)
        PEER_DESTROY(vk, ImageView, all->layer_views[i]);
    const peer_image images[] = {all->target, all->depth, all->layers, all->source,
                                 all->destination};
    for (size_t i = 0; i < BENCH_COUNT(images); i++)
        peer_image_destroy(vk, images[i]);
    for (uint32_t i = 0; i < CHAINS; i++)
        peer_image_destroy(vk, all->chains[i]);
    peer_pipeline_destroy(vk, all->compute);
    peer_pipeline_destroy(vk, all->graphics[0]);
    peer_pipeline_destroy(vk, all->graphics[1]);
    peer_buffer_destroy(vk, all->inputs);
    peer_buffer_destroy(vk, all->outputs);
    peer_close(&all->vk);
    free(all);
}
