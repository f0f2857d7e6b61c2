#include "gpu/pipeline_parts.h"

void pipeline_narrow_to_library(VkGraphicsPipelineCreateInfo *info, LibraryPart part,
                                VkGraphicsPipelineLibraryCreateInfoEXT *subset) {
    static const VkGraphicsPipelineLibraryFlagsEXT subsets[] = {
        [LIBRARY_VERTEX_INPUT] = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
        [LIBRARY_GEOMETRY] = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
        [LIBRARY_FRAGMENT] = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
        [LIBRARY_OUTPUT] = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
    };
    *subset = (VkGraphicsPipelineLibraryCreateInfoEXT){STYPE(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT),
                                                       .flags = subsets[part]};
    vulkan_chain_if(true, info, subset);
    // Vulkan ignores the state of the other subsets, but not their stages.
    uint32_t fragment = info->pStages[info->stageCount - 1].stage == VK_SHADER_STAGE_FRAGMENT_BIT;
    if (part == LIBRARY_FRAGMENT)
        info->pStages += info->stageCount - fragment;
    info->stageCount = part == LIBRARY_GEOMETRY   ? info->stageCount - fragment
                       : part == LIBRARY_FRAGMENT ? fragment
                                                  : 0;
}

void pipeline_vertex_input(const VkPipelineVertexInputStateCreateInfo *state, VertexInput *input) {
    input->binding_count = state->vertexBindingDescriptionCount;
    input->attribute_count = state->vertexAttributeDescriptionCount;
    for (uint32_t i = 0; i < input->binding_count; i++) {
        const VkVertexInputBindingDescription *binding = &state->pVertexBindingDescriptions[i];
        input->bindings[i] = (VkVertexInputBindingDescription2EXT){
            STYPE(VERTEX_INPUT_BINDING_DESCRIPTION_2_EXT), .binding = binding->binding,
            .stride = binding->stride, .inputRate = binding->inputRate, .divisor = 1};
    }
    for (uint32_t i = 0; i < input->attribute_count; i++) {
        const VkVertexInputAttributeDescription *attribute = &state->pVertexAttributeDescriptions[i];
        input->attributes[i] = (VkVertexInputAttributeDescription2EXT){
            STYPE(VERTEX_INPUT_ATTRIBUTE_DESCRIPTION_2_EXT), .location = attribute->location,
            .binding = attribute->binding, .format = attribute->format, .offset = attribute->offset};
    }
}

uint32_t pipeline_set_fixed_state(VkCommandBuffer commands, const VkGraphicsPipelineCreateInfo *info) {
#define SET(Name, ...) (vkCmdSet##Name##EXT(commands, __VA_ARGS__), calls++)
    uint32_t calls = 0;
    const VkPipelineRasterizationStateCreateInfo *rasterization = info->pRasterizationState;
    VkSampleCountFlagBits samples = info->pMultisampleState->rasterizationSamples;
    SET(ViewportWithCount, 1, info->pViewportState->pViewports);
    SET(ScissorWithCount, 1, info->pViewportState->pScissors);
    SET(RasterizerDiscardEnable, VK_FALSE);
    SET(PolygonMode, rasterization->polygonMode);
    SET(CullMode, rasterization->cullMode);
    SET(FrontFace, rasterization->frontFace);
    SET(RasterizationSamples, samples);
    SET(SampleMask, samples, &(VkSampleMask){UINT32_MAX});
    SET(AlphaToCoverageEnable, VK_FALSE);
    SET(DepthBiasEnable, VK_FALSE);
    SET(StencilTestEnable, VK_FALSE);
    if (info->pVertexInputState) {
        VertexInput input;
        pipeline_vertex_input(info->pVertexInputState, &input);
        SET(VertexInput, input.binding_count, input.bindings, input.attribute_count, input.attributes);
        SET(PrimitiveRestartEnable, VK_FALSE);
    }
    return calls;
}
