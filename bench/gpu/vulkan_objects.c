/* The peer's images, descriptor sets and graphics pipelines. */
#include "vulkan_peer.h"

VkImageCreateInfo peer_image_info(peer_image_desc desc) {
    return (VkImageCreateInfo){.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = desc.format,
                               .extent = {desc.width, desc.height, 1},
                               .mipLevels = desc.mips,
                               .arrayLayers = desc.layers,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = desc.usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT};
}

static VkImageAspectFlags aspects_of(VkFormat format) {
    return format == VK_FORMAT_D32_SFLOAT_S8_UINT
               ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
               : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageView peer_view_create(const peer *vk, VkImage image, VkFormat format, uint32_t layer) {
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = {aspects_of(format), 0, 1, layer, 1}};
    VkImageView view = VK_NULL_HANDLE;
    PEER_CREATE(vk, ImageView, &info, &view);
    return view;
}

peer_image peer_image_create(const peer *vk, peer_image_desc desc) {
    peer_image created = {0};
    VkImageCreateInfo info = peer_image_info(desc);
    PEER_CREATE(vk, Image, &info, &created.handle);
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(vk->device, created.handle, &needs);
    created.memory = peer_allocate(vk, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    PEER_CALL(vk, BindImageMemory, vk->device, created.handle, created.memory, 0);
    created.view = peer_view_create(vk, created.handle, desc.format, 0);
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .image = created.handle,
        .subresourceRange = {aspects_of(desc.format), 0, desc.mips, 0, desc.layers}};
    vk->CmdPipelineBarrier2(vk->commands,
                            &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                .imageMemoryBarrierCount = 1,
                                                .pImageMemoryBarriers = &barrier});
    return created;
}

void peer_image_destroy(const peer *vk, peer_image image) {
    PEER_DESTROY(vk, ImageView, image.view);
    PEER_DESTROY(vk, Image, image.handle);
    vk->FreeMemory(vk->device, image.memory, NULL);
}

VkDescriptorSet peer_set_create(const peer *vk, uint32_t samplers, uint32_t views,
                                const VkSampler *fixed, VkDescriptorSetLayout *layout,
                                VkDescriptorPool *pool) {
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_SAMPLER, samplers, VK_SHADER_STAGE_FRAGMENT_BIT, fixed},
        {2, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, views, VK_SHADER_STAGE_FRAGMENT_BIT}};
    VkDescriptorSetLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 2, bindings};
    PEER_CREATE(vk, DescriptorSetLayout, &layout_info, layout);
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_SAMPLER, samplers},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, views}};
    VkDescriptorPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 2, sizes};
    PEER_CREATE(vk, DescriptorPool, &pool_info, pool);
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, *pool,
                                        1, layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    PEER_CALL(vk, AllocateDescriptorSets, vk->device, &info, &set);
    return set;
}

VkPipelineLayout peer_layout(const peer *vk, VkDescriptorSetLayout set, VkShaderStageFlags stages) {
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, set != VK_NULL_HANDLE, &set, 1,
        &(VkPushConstantRange){stages, 0, 16}};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    PEER_CREATE(vk, PipelineLayout, &info, &layout);
    return layout;
}

VkPipeline peer_graphics_pipeline(const peer *vk, const peer_graphics_desc *desc) {
    static const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                            VK_DYNAMIC_STATE_SCISSOR,
                                            VK_DYNAMIC_STATE_CULL_MODE,
                                            VK_DYNAMIC_STATE_FRONT_FACE,
                                            VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
                                            VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
                                            VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
                                            VK_DYNAMIC_STATE_DEPTH_BIAS,
                                            VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
                                            VK_DYNAMIC_STATE_STENCIL_OP,
                                            VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
                                            VK_DYNAMIC_STATE_STENCIL_WRITE_MASK,
                                            VK_DYNAMIC_STATE_STENCIL_REFERENCE,
                                            VK_DYNAMIC_STATE_BLEND_CONSTANTS};
    const VkPipelineShaderStageCreateInfo stages[] = {
        peer_stage(vk, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex, desc->vertex_size),
        peer_stage(vk, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment, desc->fragment_size)};
    const VkExtent2D size = desc->baked_size;
    const VkViewport viewport = {0, (float)size.height, (float)size.width, -(float)size.height, 0,
                                 1};
    VkPipelineColorBlendAttachmentState blend = desc->blend;
    blend.colorWriteMask = 0xf;
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  NULL, 0, 1, &desc->color_format,
                                                  desc->depth_format, desc->depth_format},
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
                &(VkRect2D){.extent = size}},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                .depthTestEnable = desc->depth_format != VK_FORMAT_UNDEFINED},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
                .pAttachments = &blend},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0,
                size.width ? 0 : BENCH_COUNT(states), states},
        .layout = desc->layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    PEER_CALL(vk, CreateGraphicsPipelines, vk->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    PEER_DESTROY(vk, ShaderModule, stages[0].module);
    PEER_DESTROY(vk, ShaderModule, stages[1].module);
    return pipeline;
}
