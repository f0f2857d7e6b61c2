#include "gpu/pipeline_state.h"

#include <stdio.h>
#include <string.h>

static bool draws_objects(const PipelineKey *key) {
    return key->kind <= PIPELINE_DEPTH_EQUAL;
}

static bool writes_gbuffer(const PipelineKey *key) {
    return key->shading != SHADING_FORWARD && key->kind != PIPELINE_LIGHTING;
}

// mk/shaders.mk says what the names mean.
static void add_stage(PipelineStages *stages, VkShaderStageFlagBits stage, const char *name) {
    char path[96];
    snprintf(path, sizeof path, "shaders/%s.spv", name);
    stages->stages[stages->count] = stage;
    if (!(stages->code[stages->count++] = embedded_find(path)))
        fatal("%s was not built", path);
}

static void add_object_stages(PipelineStages *stages, const PipelineKey *key) {
    static const char *const vertex[] = {[SOURCE_UNIFORM] = "surface+UNIFORM.vert",
                                         [SOURCE_PUSH] = "surface+PUSH.vert",
                                         [SOURCE_INDEXED] = "surface+INDEXED.vert",
                                         [SOURCE_MULTI] = "surface+MULTI.vert"};
    const Surface *surface = &key->surface;
    add_stage(stages, VK_SHADER_STAGE_VERTEX_BIT, vertex[key->layout.source]);
    if (surface->tessellation > 1) {
        add_stage(stages, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, "surface.tesc");
        add_stage(stages, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, "surface.tese");
    }
    if (key->kind == PIPELINE_DEPTH_ONLY && !surface->alpha_test)
        return;
    char name[64];
    if (key->layout.view != VIEW_SCENE)
        snprintf(name, sizeof name, "view%s.frag", key->layout.view == VIEW_ORDER ? "+ORDER" : "");
    else
        snprintf(name, sizeof name, "surface%s%s%s.frag",
                 writes_gbuffer(key)                    ? "+GBUFFER"
                 : surface->precision != PRECISION_FP32 ? "+HALF"
                                                        : "",
                 key->layout.bindless_textures ? "+BINDLESS" : "", surface->shader_depth ? "+DEPTH" : "");
    add_stage(stages, VK_SHADER_STAGE_FRAGMENT_BIT, name);
}

PipelineStages pipeline_stages(const PipelineKey *key) {
    PipelineStages stages = {0};
    if (draws_objects(key)) {
        add_object_stages(&stages, key);
    } else if (key->kind >= PIPELINE_CULL) {
        add_stage(&stages, VK_SHADER_STAGE_COMPUTE_BIT,
                  key->kind == PIPELINE_CULL ? "cull.comp" : "emit.comp");
    } else {
        const char *backdrop = writes_gbuffer(key) ? "backdrop+GBUFFER.frag" : "backdrop.frag";
        const char *light = key->shading == SHADING_SUBPASS ? "light+SUBPASS.frag" : "light.frag";
        add_stage(&stages, VK_SHADER_STAGE_VERTEX_BIT, "screen.vert");
        add_stage(&stages, VK_SHADER_STAGE_FRAGMENT_BIT, key->kind == PIPELINE_BACKDROP ? backdrop : light);
    }
    return stages;
}

static void specialise(const PipelineKey *key, uint32_t values[SPEC_COUNT]) {
    const Surface *surface = &key->surface;
    values[SPEC_OBJECT_VECTORS] = key->layout.constant_bytes / 16;
    values[SPEC_SHADER] = surface->shader;
    values[SPEC_WIDTH] = key->size.width;
    values[SPEC_HEIGHT] = key->size.height;
    values[SPEC_SALT] = key->salt;
    values[SPEC_BLEND] = surface->blend;
    values[SPEC_ALPHA_TEST] = surface->alpha_test;
    values[SPEC_SCATTERED_UV] = surface->uv == UV_SCATTERED;
    values[SPEC_MIXED_PRECISION] = surface->precision == PRECISION_MIXED;
    values[SPEC_POINT_LIGHTS] = key->point_lights;
    values[SPEC_DEPTH_ONLY] = key->kind == PIPELINE_DEPTH_ONLY;
    values[SPEC_TESSELLATION] = surface->tessellation;
    memcpy(&values[SPEC_DISPLACEMENT], &surface->displacement, sizeof(float));
    memcpy(&values[SPEC_MARGIN], &surface->margin, sizeof(float));
}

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
    bool counts = key->layout.view == VIEW_OVERDRAW;
    Blend blend = key->layout.view == VIEW_SCENE ? key->surface.blend
                  : counts                       ? BLEND_ADDITIVE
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

static void create_graphics(const Device *device, const PipelineOrder *order,
                            const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count) {
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
        {1, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(Vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
    };
    const PipelineKey *key = &order->key;
    VkRect2D scissor = {.extent = {key->size.width, key->size.height}};
    VkViewport viewport = {.width = (float)key->size.width, .height = (float)key->size.height, .maxDepth = 1};
    bool patches = key->surface.tessellation > 1;
    VkPipelineDepthStencilStateCreateInfo depth = depth_state(key);
    VkGraphicsPipelineCreateInfo info = {
        STYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                STYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
                .vertexBindingDescriptionCount = draws_objects(key),
                .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = sizeof(Vertex)},
                .vertexAttributeDescriptionCount = draws_objects(key) ? COUNT_OF(attributes) : 0,
                .pVertexAttributeDescriptions = attributes},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                STYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                .topology = patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pTessellationState =
            patches ? &(VkPipelineTessellationStateCreateInfo){STYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO),
                                                               .patchControlPoints = 3}
                    : NULL,
        .pViewportState = &(VkPipelineViewportStateCreateInfo){STYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                               .viewportCount = 1, .pViewports = &viewport,
                                                               .scissorCount = 1, .pScissors = &scissor},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                STYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                .cullMode = draws_objects(key) ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){STYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = (VkSampleCountFlagBits)key->msaa},
        .pDepthStencilState = &depth,
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                STYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = writes_gbuffer(key) ? 2 : 1,
                .pAttachments = (VkPipelineColorBlendAttachmentState[]){blend_state(key), blend_state(key)}},
        .layout = order->layout,
        .renderPass = order->pass,
        .subpass = key->kind == PIPELINE_LIGHTING && key->shading == SHADING_SUBPASS,
    };
    VK_CHECK(vkCreateGraphicsPipelines(device->handle, order->cache, 1, &info, NULL, order->out));
}

void pipeline_create(const Device *device, const PipelineOrder *order, const PipelineStages *stages) {
    uint32_t values[SPEC_COUNT];
    specialise(&order->key, values);
    VkSpecializationMapEntry entries[SPEC_COUNT];
    for (uint32_t i = 0; i < SPEC_COUNT; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * (uint32_t)sizeof *values, sizeof *values};
    VkSpecializationInfo specialisation = {SPEC_COUNT, entries, sizeof values, values};
    // Without the shader's number, so that drivers compile the one vertex shader once.
    VkSpecializationInfo before_fragments = {SPEC_COUNT - 1, entries, sizeof values - sizeof *values, values};
    VkPipelineShaderStageCreateInfo infos[MOST_STAGES];
    for (uint32_t i = 0; i < stages->count; i++)
        infos[i] = (VkPipelineShaderStageCreateInfo){
            STYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stages->stages[i],
            .module = stages->modules[i], .pName = "main",
            .pSpecializationInfo =
                stages->stages[i] == VK_SHADER_STAGE_FRAGMENT_BIT ? &specialisation : &before_fragments};
    if (order->key.kind < PIPELINE_CULL) {
        create_graphics(device, order, infos, stages->count);
        return;
    }
    VkComputePipelineCreateInfo info = {STYPE(COMPUTE_PIPELINE_CREATE_INFO), .stage = infos[0],
                                        .layout = order->layout};
    VK_CHECK(vkCreateComputePipelines(device->handle, order->cache, 1, &info, NULL, order->out));
}
