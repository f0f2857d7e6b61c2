#include "render/pipeline_state.h"

static VkPipelineDepthStencilStateCreateInfo depth_state(const PipelineKey *key) {
    const Surface *surface = &key->surface;
    bool equal = key->kind == PIPELINE_DEPTH_EQUAL;
    return (VkPipelineDepthStencilStateCreateInfo){
        STYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
        // Vulkan writes depth only while the test is on.
        .depthTestEnable = surface->depth_test || surface->depth_write,
        .depthWriteEnable = surface->depth_write && !equal,
        // "Or equal", so that an object's own overlapping triangles settle the same way with a prepass.
        .depthCompareOp = equal                 ? VK_COMPARE_OP_EQUAL
                          : surface->depth_test ? VK_COMPARE_OP_LESS_OR_EQUAL
                                                : VK_COMPARE_OP_ALWAYS,
    };
}

static VkPipelineColorBlendAttachmentState blend_state(const PipelineKey *key) {
    bool counts = key->interface.view == VIEW_OVERDRAW;
    Blend blend = key->interface.view == VIEW_SCENE ? key->surface.blend
                  : counts                          ? BLEND_ADDITIVE
                                                    : BLEND_OPAQUE;
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != BLEND_OPAQUE,
        .srcColorBlendFactor = counts ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor =
            blend == BLEND_ALPHA ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = key->kind == PIPELINE_DEPTH_ONLY ? 0 : all,
    };
}

static VkPipelineVertexInputStateCreateInfo vertex_input_state(bool has_vertices) {
    static const VkVertexInputBindingDescription binding = {.stride = sizeof(Vertex)};
    static const VkVertexInputAttributeDescription attributes[VERTEX_ATTRIBUTES] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
        {1, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(Vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
    };
    return (VkPipelineVertexInputStateCreateInfo){
        STYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
        .vertexBindingDescriptionCount = has_vertices,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = has_vertices ? COUNT_OF(attributes) : 0,
        .pVertexAttributeDescriptions = attributes,
    };
}

void pipeline_describe(const PipelineRequest *request, PipelineState *state) {
    const PipelineKey *key = &request->key;
    bool patches = key->surface.tessellation > 1;
    uint32_t attachments = key->surface.is_shadow         ? 0
                           : key->interface.reads_locally ? MOST_COLOR_ATTACHMENTS
                           : pipeline_writes_gbuffer(key) ? 2
                                                          : 1;
    *state = (PipelineState){
        .rendering = request->rendering,
        .vertex_input = vertex_input_state(pipeline_draws_objects(key) && !key->interface.fetches_vertices),
        .assembly = {STYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                     .topology =
                         patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .tessellation = {STYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO), .patchControlPoints = 3},
        .viewport = {.width = (float)key->size.width, .height = (float)key->size.height, .maxDepth = 1},
        .scissor.extent = {key->size.width, key->size.height},
        .viewports = {STYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
                      .pViewports = &state->viewport, .scissorCount = 1, .pScissors = &state->scissor},
        .rasterization = {STYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                          .cullMode = pipeline_draws_objects(key) ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
                          .lineWidth = 1},
        .multisample = {STYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                        .rasterizationSamples = (VkSampleCountFlagBits)key->msaa},
        .depth = depth_state(key),
        .blend = {STYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = attachments,
                  .pAttachments = state->attachments},
    };
    // With local read, the G-buffer and the output are attached all along, and each draw writes only its own.
    for (uint32_t i = 0; i < attachments; i++) {
        state->attachments[i] = blend_state(key);
        if (key->interface.reads_locally && (i + 1 < attachments) != pipeline_writes_gbuffer(key))
            state->attachments[i].colorWriteMask = 0;
    }
    shader_specialise(key, &state->specialisation);
    for (uint32_t i = 0; i < request->stages.count; i++) {
        state->stages[i] = shader_stage_info(request->stages.of[i], &state->specialisation);
        state->stages[i].pNext = request->stage_next;
    }
    bool has_meshlets = request->stages.of->stage == VK_SHADER_STAGE_MESH_BIT_EXT;
    state->info = (VkGraphicsPipelineCreateInfo){
        STYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .pNext = state->rendering.sType ? &state->rendering : NULL,
        .stageCount = request->stages.count,
        .pStages = state->stages,
        .pVertexInputState = has_meshlets ? NULL : &state->vertex_input,
        .pInputAssemblyState = has_meshlets ? NULL : &state->assembly,
        .pTessellationState = patches ? &state->tessellation : NULL,
        .pViewportState = &state->viewports,
        .pRasterizationState = &state->rasterization,
        .pMultisampleState = &state->multisample,
        .pDepthStencilState = &state->depth,
        .pColorBlendState = &state->blend,
        .pDynamicState = request->dynamic,
        .layout = request->layout,
        .renderPass = request->pass,
        .subpass = request->subpass,
    };
}

VkPipeline pipeline_create_from(const Device *device, const PipelineRequest *request,
                                VkGraphicsPipelineCreateInfo info, VkPipelineCreateFlags more_flags) {
    VkFlags64 flags = request->flags | more_flags;
    info.flags = flags > UINT32_MAX ? 0 : (VkPipelineCreateFlags)flags;
#if HAS_GENERATED_COMMANDS
    VkPipelineCreateFlags2CreateInfoKHR wide = {STYPE(PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR),
                                                .flags = flags};
    vulkan_chain_if(flags > UINT32_MAX, &info, &wide);
#endif
    VkPipeline pipeline;
    VK_CHECK(vkCreateGraphicsPipelines(device->handle, request->cache, 1, &info, NULL, &pipeline));
    return pipeline;
}

VkPipeline pipeline_create(const Device *device, const PipelineRequest *request) {
    PipelineState state;
    pipeline_describe(request, &state);
    return pipeline_create_from(device, request, state.info, 0);
}
