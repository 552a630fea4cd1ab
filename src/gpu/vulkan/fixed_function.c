/* A graphics pipeline's state, other than its shaders, in Vulkan's terms. */
#include "gpu/vulkan/objects.h"

/* What the create info points to. */
typedef struct parts {
    VkPipelineRenderingCreateInfo rendering;
    VkFormat color_formats[GREBE_MAX_COLOR_TARGETS];
    VkPipelineColorBlendAttachmentState color_blends[GREBE_MAX_COLOR_TARGETS];
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineRasterizationStateCreateInfo raster;
    VkPipelineMultisampleStateCreateInfo multisample;
} parts;

static VkBlendFactor factor_of(grebe_blend_factor factor, grebe_blend_factor by_default) {
    static const VkBlendFactor factors[] = {
        [GREBE_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
        [GREBE_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
        [GREBE_FACTOR_SRC_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
        [GREBE_FACTOR_ONE_MINUS_SRC_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
        [GREBE_FACTOR_SRC_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
        [GREBE_FACTOR_ONE_MINUS_SRC_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        [GREBE_FACTOR_DST_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
        [GREBE_FACTOR_ONE_MINUS_DST_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
        [GREBE_FACTOR_DST_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
        [GREBE_FACTOR_ONE_MINUS_DST_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
        [GREBE_FACTOR_SRC_ALPHA_SATURATED] = VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
        [GREBE_FACTOR_CONSTANT] = VK_BLEND_FACTOR_CONSTANT_COLOR,
        [GREBE_FACTOR_ONE_MINUS_CONSTANT] = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
        [GREBE_FACTOR_SRC1_COLOR] = VK_BLEND_FACTOR_SRC1_COLOR,
        [GREBE_FACTOR_ONE_MINUS_SRC1_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
        [GREBE_FACTOR_SRC1_ALPHA] = VK_BLEND_FACTOR_SRC1_ALPHA,
        [GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
    };
    return factors[factor ? factor : by_default];
}

static VkPipelineColorBlendAttachmentState blend_of(const grebe_color_state *color) {
    _Static_assert((int)GREBE_BLEND_MAX == VK_BLEND_OP_MAX &&
                       (int)GREBE_CHANNEL_ALPHA == VK_COLOR_COMPONENT_A_BIT,
                   "one order");
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = gb_blends(color->color_blend) || gb_blends(color->alpha_blend),
        .srcColorBlendFactor = factor_of(color->color_blend.src, GREBE_FACTOR_ONE),
        .dstColorBlendFactor = factor_of(color->color_blend.dst, GREBE_FACTOR_ZERO),
        .colorBlendOp = (VkBlendOp)color->color_blend.op,
        .srcAlphaBlendFactor = factor_of(color->alpha_blend.src, GREBE_FACTOR_ONE),
        .dstAlphaBlendFactor = factor_of(color->alpha_blend.dst, GREBE_FACTOR_ZERO),
        .alphaBlendOp = (VkBlendOp)color->alpha_blend.op,
        .colorWriteMask = GREBE_CHANNEL_ALL & ~color->keep_channels,
    };
}

static void describe_targets(parts *state, const grebe_graphics_desc *desc) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++) {
        if (!desc->colors[i].format)
            continue;
        state->color_formats[i] = gb_vk_format(desc->colors[i].format);
        state->color_blends[i] = blend_of(&desc->colors[i]);
        count = i + 1;
    }
    gb_holds holds = gb_formats[desc->depth_format].holds;
    VkFormat depth = gb_vk_format(desc->depth_format);
    state->rendering = (VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count,
        .pColorAttachmentFormats = state->color_formats,
        .depthAttachmentFormat = holds & GB_HOLDS_DEPTH ? depth : VK_FORMAT_UNDEFINED,
        .stencilAttachmentFormat = holds & GB_HOLDS_STENCIL ? depth : VK_FORMAT_UNDEFINED,
    };
    state->blend = (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = state->color_blends,
    };
}

static void describe_primitives(parts *state, const grebe_graphics_desc *desc) {
    static const VkPrimitiveTopology topologies[] = {
        [GREBE_TOPOLOGY_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [GREBE_TOPOLOGY_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        [GREBE_TOPOLOGY_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        [GREBE_TOPOLOGY_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
        [GREBE_TOPOLOGY_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    };
    state->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[desc->topology],
        /* Metal cannot turn it off. */
        .primitiveRestartEnable = desc->topology == GREBE_TOPOLOGY_TRIANGLE_STRIP ||
                                  desc->topology == GREBE_TOPOLOGY_LINE_STRIP,
    };
    state->raster = (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = desc->depth_clamp,
        .polygonMode = desc->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1,
    };
    state->multisample = (VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)desc->sample_count,
        .alphaToCoverageEnable = desc->alpha_to_coverage,
    };
}

VkGraphicsPipelineCreateInfo gb_vk_fixed_function(gb_arena *arena,
                                                  const grebe_graphics_desc *desc) {
    static const VkDynamicState dynamic_states[] = {
        VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
        VK_DYNAMIC_STATE_CULL_MODE,          VK_DYNAMIC_STATE_FRONT_FACE,
        VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,  VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,   VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
        VK_DYNAMIC_STATE_DEPTH_BIAS,         VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
        VK_DYNAMIC_STATE_STENCIL_OP,         VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
        VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, VK_DYNAMIC_STATE_STENCIL_REFERENCE,
        VK_DYNAMIC_STATE_BLEND_CONSTANTS,
    };
    static const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = GB_COUNT(dynamic_states),
        .pDynamicStates = dynamic_states};
    static const VkPipelineVertexInputStateCreateInfo no_attributes = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    static const VkPipelineViewportStateCreateInfo one_viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    static const VkPipelineDepthStencilStateCreateInfo depth_stencil = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};

    parts *state = GB_NEW(arena, parts);
    describe_targets(state, desc);
    describe_primitives(state, desc);
    return (VkGraphicsPipelineCreateInfo){
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &state->rendering,
        .pVertexInputState = &no_attributes,
        .pInputAssemblyState = &state->assembly,
        .pViewportState = &one_viewport,
        .pRasterizationState = &state->raster,
        .pMultisampleState = &state->multisample,
        .pDepthStencilState = &depth_stencil,
        .pColorBlendState = &state->blend,
        .pDynamicState = &dynamic,
    };
}
