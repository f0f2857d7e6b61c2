// From a request for a pipeline to Vulkan's description of it.
#pragma once

#include "render/shader_stages.h"

typedef struct {
    PipelineKey key;
    ShaderStages stages;
    VkPipelineLayout layout;
    VkPipelineCache cache; // May be null.
    // Set by the techniques.
    VkRenderPass pass;
    uint32_t subpass;
} PipelineRequest;

// `info`, and all that it points to.
typedef struct {
    VkGraphicsPipelineCreateInfo info;
    Specialisation specialisation;
    VkPipelineShaderStageCreateInfo stages[MOST_STAGES];
    VkPipelineVertexInputStateCreateInfo vertex_input;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineTessellationStateCreateInfo tessellation;
    VkViewport viewport;
    VkRect2D scissor;
    VkPipelineViewportStateCreateInfo viewports;
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineMultisampleStateCreateInfo multisample;
    VkPipelineDepthStencilStateCreateInfo depth;
    VkPipelineColorBlendAttachmentState attachments[2];
    VkPipelineColorBlendStateCreateInfo blend;
} PipelineState;

void pipeline_describe(const PipelineRequest *request, PipelineState *state);

// Any thread may call this. The caller owns the pipeline.
VkPipeline pipeline_create(const Device *device, const PipelineRequest *request);
