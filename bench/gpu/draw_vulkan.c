/* The draw workload in hand-written Vulkan: all state is baked or bound once, so a draw writes its
 * arguments, pushes 16 bytes and draws. */
#include <stdlib.h>

#include "draw.frag.h"
#include "draw.h"
#include "draw.vert.h"
#include "vulkan_peer.h"

#define FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
static const VkRect2D area = {{0, 0}, {TARGET_WIDTH, TARGET_HEIGHT}};

typedef struct their_side {
    peer vk;
    peer_pipeline pipeline;
    peer_buffer meshes, arguments, pixels;
    peer_image target, textures[TEXTURES];
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} their_side;

static void create_set(their_side *side) {
    const peer *vk = &side->vk;
    PEER_CREATE(vk, Sampler, &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO},
                &side->sampler);
    side->set = peer_set_create(vk, 1, TEXTURES, &side->sampler, &side->set_layout, &side->pool);
}

static void create_images(their_side *side) {
    const peer *vk = &side->vk;
    VkDescriptorImageInfo views[TEXTURES];
    peer_begin(vk);
    side->target =
        peer_image_create(vk, (peer_image_desc){FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                                TARGET_WIDTH, TARGET_HEIGHT, 1, 1});
    for (uint32_t i = 0; i < TEXTURES; i++) {
        side->textures[i] = peer_image_create(
            vk, (peer_image_desc){FORMAT, VK_IMAGE_USAGE_SAMPLED_BIT, 1, 1, 1, 1});
        vk->CmdClearColorImage(vk->commands, side->textures[i].handle, VK_IMAGE_LAYOUT_GENERAL,
                               &(VkClearColorValue){{(float)i / 255}}, 1, &whole);
        views[i] = (VkDescriptorImageInfo){VK_NULL_HANDLE, side->textures[i].view,
                                           VK_IMAGE_LAYOUT_GENERAL};
    }
    peer_run(vk);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = side->set,
                                  .dstBinding = 2,
                                  .descriptorCount = TEXTURES,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                  .pImageInfo = views};
    vk->UpdateDescriptorSets(vk->device, 1, &write, 0, NULL);
}

static void create_pipeline(their_side *side) {
    const peer *vk = &side->vk;
    side->pipeline.layout = peer_layout(vk, side->set_layout, STAGES);
    side->pipeline.handle = peer_graphics_pipeline(
        vk, &(peer_graphics_desc){side->pipeline.layout, draw_vert, sizeof draw_vert, draw_frag,
                                  sizeof draw_frag, FORMAT, .baked_size = area.extent});
}

void *draw_vulkan_open(const char *adapter_name) {
    their_side *side = bench_allocate(1, sizeof *side);
    peer_open(&side->vk, adapter_name);
    side->meshes = peer_buffer_create(&side->vk, sizeof(draw_meshes), false);
    side->arguments = peer_buffer_create(&side->vk, DRAWS * sizeof(Draw), false);
    side->pixels = peer_buffer_create(&side->vk, TARGET_BYTES, true);
    draw_fill_meshes(side->meshes.cpu);
    create_set(side);
    create_images(side);
    create_pipeline(side);
    return side;
}

static void record_pass(const their_side *side) {
    const peer *vk = &side->vk;
    VkCommandBuffer commands = vk->commands;
    VkPipelineLayout layout = side->pipeline.layout;
    const VkDeviceAddress vertices = side->meshes.gpu;
    const VkDeviceAddress base = side->arguments.gpu;
    Draw *arguments = side->arguments.cpu;
    VkRenderingAttachmentInfo target = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = side->target.view,
                                        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    vk->CmdBeginRendering(commands, &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0,
                                                       area, 1, 0, 1, &target});
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, side->pipeline.handle);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &side->set,
                              0, NULL);
    vk->CmdBindIndexBuffer(commands, side->meshes.handle, offsetof(draw_meshes, indices),
                           VK_INDEX_TYPE_UINT32);
    for (uint32_t i = 0; i < DRAWS; i++) {
        const VkDeviceAddress roots[2] = {base + i * sizeof(Draw), base + i * sizeof(Draw)};
        arguments[i] = (Draw){DRAW_ARGUMENTS(i, vertices, draw_texture_of(i))};
        vk->CmdPushConstants(commands, layout, STAGES, 0, sizeof roots, roots);
        vk->CmdDrawIndexed(commands, MESH_INDICES, 1, MESH_INDICES * draw_mesh_of(i), 0, 0);
    }
    vk->CmdEndRendering(commands);
}

double draw_vulkan_round(void *state) {
    const their_side *side = state;
    const peer *vk = &side->vk;
    peer_begin(vk);
    double start = bench_thread_ns();
    record_pass(side);
    double cost = (bench_thread_ns() - start) / DRAWS;
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {TARGET_WIDTH, TARGET_HEIGHT, 1}};
    peer_full_barrier(vk);
    vk->CmdCopyImageToBuffer(vk->commands, side->target.handle, VK_IMAGE_LAYOUT_GENERAL,
                             side->pixels.handle, 1, &region);
    peer_run(vk);
    draw_check_picture(side->pixels.cpu);
    return cost;
}

void draw_vulkan_close(void *state) {
    their_side *side = state;
    const peer *vk = &side->vk;
    peer_pipeline_destroy(vk, side->pipeline);
    PEER_DESTROY(vk, DescriptorPool, side->pool);
    PEER_DESTROY(vk, DescriptorSetLayout, side->set_layout);
    PEER_DESTROY(vk, Sampler, side->sampler);
    for (uint32_t i = 0; i < TEXTURES; i++)
        peer_image_destroy(vk, side->textures[i]);
    peer_image_destroy(vk, side->target);
    peer_buffer_destroy(vk, side->meshes);
    peer_buffer_destroy(vk, side->arguments);
    peer_buffer_destroy(vk, side->pixels);
    peer_close(&side->vk);
    free(side);
}
