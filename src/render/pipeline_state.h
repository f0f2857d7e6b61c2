// From a request for a pipeline to Vulkan's description of it.
#pragma once

#include "render/shader_stages.h"

enum { MOST_COLOR_ATTACHMENTS = 3, VERTEX_ATTRIBUTES = 3 };

typedef struct {
    PipelineKey key;
    ShaderStages stages;
    VkPipelineLayout layout;
    VkPipelineCache cache; // May be null.
    // Set by the techniques.
    VkRenderPass pass;
    uint32_t subpass;
    VkPipelineRenderingCreateInfo rendering; // In place of those two, if it has its sType.
    const void *stage_next;                  // For the pNext chain of each stage.
    VkFlags64 flags;
    uint32_t shader_flags; // What those come to for shader objects.
    const VkPipelineDynamicStateCreateInfo *dynamic;
} PipelineRequest;

// `info`, and all that it points to.
typedef struct {
    VkGraphicsPipelineCreateInfo info;
    VkPipelineRenderingCreateInfo rendering; // A copy, since the validation layer writes to it.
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
    VkPipelineColorBlendAttachmentState attachments[MOST_COLOR_ATTACHMENTS];
    VkPipelineColorBlendStateCreateInfo blend;
} PipelineState;

void pipeline_describe(const PipelineRequest *request, PipelineState *state);

// Any thread may call these. The caller owns the pipeline. The first adds the request's flags and
// `more_flags`.
VkPipeline pipeline_create_from(const Device *device, const PipelineRequest *request,
                                VkGraphicsPipelineCreateInfo info, VkPipelineCreateFlags more_flags);
VkPipeline pipeline_create(const Device *device, const PipelineRequest *request);
