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

typedef struct image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
} image;

typedef struct their_side {
    peer vk;
    peer_pipeline pipeline;
    peer_buffer meshes, arguments, pixels;
    image target, textures[TEXTURES];
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} their_side;

/* Records its move to the general layout. */
static image create_image(const peer *vk, VkExtent2D size, VkImageUsageFlags usage) {
    image created = {0};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = FORMAT,
                              .extent = {size.width, size.height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage};
    PEER_CREATE(vk, Image, &info, &created.handle);
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(vk->device, created.handle, &needs);
    created.memory = peer_allocate(vk, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    PEER_CALL(vk, BindImageMemory, vk->device, created.handle, created.memory, 0);
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = created.handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = FORMAT,
                                  .subresourceRange = whole};
    PEER_CREATE(vk, ImageView, &view, &created.view);
    VkImageMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                     .dstAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .image = created.handle,
                                     .subresourceRange = whole};
    vk->CmdPipelineBarrier2(vk->commands,
                            &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                .imageMemoryBarrierCount = 1,
                                                .pImageMemoryBarriers = &barrier});
    return created;
}

static void destroy_image(const peer *vk, image destroyed) {
    PEER_DESTROY(vk, ImageView, destroyed.view);
    PEER_DESTROY(vk, Image, destroyed.handle);
    vk->FreeMemory(vk->device, destroyed.memory, NULL);
}

static void create_set(their_side *side) {
    const peer *vk = &side->vk;
    PEER_CREATE(vk, Sampler, &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO},
                &side->sampler);
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &side->sampler},
        {2, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, TEXTURES, VK_SHADER_STAGE_FRAGMENT_BIT}};
    VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                              NULL, 0, 2, bindings};
    PEER_CREATE(vk, DescriptorSetLayout, &layout, &side->set_layout);
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, TEXTURES}};
    VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 2, sizes};
    PEER_CREATE(vk, DescriptorPool, &pool, &side->pool);
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       side->pool, 1, &side->set_layout};
    PEER_CALL(vk, AllocateDescriptorSets, vk->device, &set, &side->set);
}

static void create_images(their_side *side) {
    const peer *vk = &side->vk;
    VkDescriptorImageInfo views[TEXTURES];
    peer_begin(vk);
    side->target = create_image(
        vk, area.extent, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    for (uint32_t i = 0; i < TEXTURES; i++) {
        side->textures[i] = create_image(
            vk, (VkExtent2D){1, 1}, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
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
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &side->set_layout, 1,
        &(VkPushConstantRange){STAGES, 0, 16}};
    PEER_CREATE(vk, PipelineLayout, &layout, &side->pipeline.layout);
    const VkPipelineShaderStageCreateInfo stages[] = {
        peer_stage(vk, VK_SHADER_STAGE_VERTEX_BIT, draw_vert, sizeof draw_vert),
        peer_stage(vk, VK_SHADER_STAGE_FRAGMENT_BIT, draw_frag, sizeof draw_frag)};
    const VkViewport viewport = {0, TARGET_HEIGHT, TARGET_WIDTH, -TARGET_HEIGHT, 0, 1};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  NULL, 0, 1, &(VkFormat){FORMAT}},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1,
                &area},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
        .layout = side->pipeline.layout};
    PEER_CALL(vk, CreateGraphicsPipelines, vk->device, VK_NULL_HANDLE, 1, &info, NULL,
              &side->pipeline.handle);
    PEER_DESTROY(vk, ShaderModule, stages[0].module);
    PEER_DESTROY(vk, ShaderModule, stages[1].module);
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
        destroy_image(vk, side->textures[i]);
    destroy_image(vk, side->target);
    peer_buffer_destroy(vk, side->meshes);
    peer_buffer_destroy(vk, side->arguments);
    peer_buffer_destroy(vk, side->pixels);
    peer_close(&side->vk);
    free(side);
}
