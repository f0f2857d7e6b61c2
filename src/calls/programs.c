#include "calls/programs.h"

#include "base/containers.h"

#include <stdio.h>

struct KeptProgram {
    ProgramKey key;
    Program value;
};

FeatureSet program_features(const ProgramKey *key) {
    return (key->renders_dynamically ? FEATURE(DYNAMIC_RENDERING) : 0) |
           (key->has_mesh_shader ? FEATURE(MESH_SHADERS) : 0) |
           (key->set_flags & PUSHED_SET ? FEATURE(PUSH_DESCRIPTORS) : 0) |
           (key->set_flags & BUFFERED_SET ? FEATURE(DESCRIPTOR_BUFFER) : 0);
}

static bool is_within(uint32_t needed, uint32_t limit, const char *name, Error *reason) {
    return needed <= limit || error_set(reason, "needs %u, and the device's %s is %u", needed, name, limit);
}

bool program_fits(const Adapter *adapter, const ProgramKey *key, Error *reason) {
#define WITHIN(needed, limit) is_within(needed, adapter->limits.limit, #limit, reason)
    // Every device allows as many of the other types as a call binds.
    bool is_image =
        key->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE || key->type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    uint32_t targets = key->has_many_targets ? MANY_TARGETS : 1, images = is_image ? key->descriptors : 0;
    uint32_t buffers = key->type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                               key->type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC
                           ? key->descriptors
                           : 0;
    return WITHIN(targets, maxColorAttachments) && WITHIN(targets, maxFragmentOutputAttachments) &&
           WITHIN(buffers, maxPerStageDescriptorStorageBuffers) &&
           WITHIN(images, maxPerStageDescriptorStorageImages) &&
           WITHIN(targets + buffers + images, maxFragmentCombinedOutputResources);
}

Program program_lay_out(Scope *scope, const ProgramKey *key) {
    VkShaderStageFlags stage = key->computes ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
    Program program = {0};
    if (key->descriptors)
        program.set = descriptors_layout(
            scope, (SetLayout){.bindings = {{0, key->type, key->descriptors, .stageFlags = stage},
                                            {BINDING(SAMPLED_IMAGE, stage)}},
                               key->samples_image ? 2 : 1,
                               key->set_flags});
    program.layout = descriptors_pipeline_layout(scope, &program.set.handle, key->descriptors > 0,
                                                 (VkPushConstantRange){stage, 0, key->push_bytes});
    return program;
}

static ShaderStage fragment_shader(ShaderModules *modules, const ProgramKey *key) {
    static const char *const readers[] = {
        [VK_DESCRIPTOR_TYPE_SAMPLER] = "SAMPLER",
        [VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER] = "COMBINED",
        [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = "SAMPLED",
        [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = "IMAGE",
        [VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] = "TEXELS",
        [VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] = "STORAGE_TEXELS",
        [VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] = "UNIFORM",
        [VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] = "STORAGE",
        [VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC] = "UNIFORM",
        [VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC] = "STORAGE",
        [VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT] = "INPUT",
    };
    char name[48];
    if (key->descriptors || key->push_bytes)
        snprintf(name, sizeof name, "call+%s+X%u.frag", key->descriptors ? readers[key->type] : "PUSHED",
                 key->descriptors + key->push_bytes / ATTRIBUTE_BYTES);
    else
        snprintf(name, sizeof name, "call%s.frag", key->has_many_targets ? "+TARGETS" : "");
    return shader_stage(modules, VK_SHADER_STAGE_FRAGMENT_BIT, name);
}

static void describe_stages(ShaderModules *modules, const ProgramKey *key, ProgramInfo *info) {
    static const VkSpecializationMapEntry entry = {0, 0, sizeof info->shader};
    info->shader = key->shader;
    info->specialisation = (VkSpecializationInfo){1, &entry, sizeof info->shader, &info->shader};
    info->shaders[0] = key->has_mesh_shader
                           ? shader_stage(modules, VK_SHADER_STAGE_MESH_BIT_EXT, "call.mesh")
                           : shader_stage(modules, VK_SHADER_STAGE_VERTEX_BIT,
                                          key->has_many_attributes ? "call+WIDE.vert" : "call.vert");
    info->shaders[1] = key->computes ? shader_stage(modules, VK_SHADER_STAGE_COMPUTE_BIT, "call.comp")
                                     : fragment_shader(modules, key);
    for (size_t i = 0; i < COUNT_OF(info->stages); i++)
        info->stages[i] = (VkPipelineShaderStageCreateInfo){
            STYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = info->shaders[i].stage,
            .module = info->shaders[i].module, .pName = "main",
            .pSpecializationInfo = i ? &info->specialisation : NULL};
}

static void describe_vertex_input(const ProgramKey *key, ProgramInfo *info) {
    uint32_t buffers = program_vertex_buffers(key),
             attributes = key->has_many_attributes ? MOST_VERTEX_ATTRIBUTES : 1;
    for (uint32_t i = 0; i < attributes; i++) {
        info->bindings[i] = (VkVertexInputBindingDescription){i, VERTEX_STRIDE, VK_VERTEX_INPUT_RATE_VERTEX};
        info->attributes[i] = (VkVertexInputAttributeDescription){
            i, i % buffers, key->packs_attributes ? FIXTURE_FORMAT : VK_FORMAT_R32G32B32A32_SFLOAT,
            i * ATTRIBUTE_BYTES};
    }
    info->vertex_input = (VkPipelineVertexInputStateCreateInfo){
        STYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), .vertexBindingDescriptionCount = buffers,
        .pVertexBindingDescriptions = info->bindings, .vertexAttributeDescriptionCount = attributes,
        .pVertexAttributeDescriptions = info->attributes};
}

static bool sets_dynamically(const ProgramKey *key, VkDynamicState state) {
    return key->has_dynamic_state && key->dynamic_state == state;
}

// A driver may ignore a dynamic value that has no effect, so the state that uses it is switched on.
static void describe_output(const ProgramKey *key, VkFormat depth_format, ProgramInfo *info) {
    uint32_t targets = key->has_many_targets ? MANY_TARGETS : 1;
    bool blends_constant = sets_dynamically(key, VK_DYNAMIC_STATE_BLEND_CONSTANTS);
    for (uint32_t i = 0; i < targets; i++) {
        info->formats[i] = FIXTURE_FORMAT;
        info->target_blends[i] = (VkPipelineColorBlendAttachmentState){
            key->blends || blends_constant ||
                sets_dynamically(key, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT),
            blends_constant ? VK_BLEND_FACTOR_CONSTANT_COLOR : VK_BLEND_FACTOR_SRC_ALPHA,
            VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, .colorWriteMask = ALL_COLORS};
    }
    info->blend = (VkPipelineColorBlendStateCreateInfo){STYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                        .attachmentCount = targets,
                                                        .pAttachments = info->target_blends};
    const VkStencilOpState stencil = {
        .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 1};
    info->depth = (VkPipelineDepthStencilStateCreateInfo){
        STYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
        .depthTestEnable = !key->ignores_depth,
        .depthWriteEnable = !key->ignores_depth,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .stencilTestEnable = sets_dynamically(key, VK_DYNAMIC_STATE_STENCIL_REFERENCE),
        .front = stencil,
        .back = stencil};
    info->rasterization = (VkPipelineRasterizationStateCreateInfo){
        STYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
        .depthBiasEnable = sets_dynamically(key, VK_DYNAMIC_STATE_DEPTH_BIAS), .lineWidth = 1};
    info->rendering = (VkPipelineRenderingCreateInfo){
        STYPE(PIPELINE_RENDERING_CREATE_INFO), .colorAttachmentCount = targets,
        .pColorAttachmentFormats = info->formats, .depthAttachmentFormat = depth_format};
}

void program_describe(Fixtures *fixtures, const ProgramKey *key, VkPipelineLayout layout, ProgramInfo *info) {
    static const VkViewport viewport = {0, 0, TARGET_SIDE, TARGET_SIDE, 0, 1};
    static const VkRect2D scissor = {.extent = {TARGET_SIDE, TARGET_SIDE}};
    static const VkPipelineViewportStateCreateInfo view = {STYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                           .viewportCount = 1, .pViewports = &viewport,
                                                           .scissorCount = 1, .pScissors = &scissor};
    static const VkPipelineInputAssemblyStateCreateInfo triangles = {
        STYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO), .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    static const VkPipelineMultisampleStateCreateInfo one_sample = {
        STYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO), .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    describe_stages(&fixtures->shaders, key, info);
    describe_vertex_input(key, info);
    describe_output(key, fixtures->depth.format, info);
    info->dynamic_state = key->dynamic_state;
    info->dynamic = (VkPipelineDynamicStateCreateInfo){STYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                       .dynamicStateCount = key->has_dynamic_state,
                                                       .pDynamicStates = &info->dynamic_state};
    info->compute = (VkComputePipelineCreateInfo){STYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                                  .stage = info->stages[1], .layout = layout};
    info->info = (VkGraphicsPipelineCreateInfo){
        STYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .pNext = key->renders_dynamically ? &info->rendering : NULL,
        .flags = key->set_flags & BUFFERED_SET ? VK_PIPELINE_CREATE_DESCRIPTOR_BUFFER_BIT_EXT : 0,
        .stageCount = COUNT_OF(info->stages),
        .pStages = info->stages,
        .pVertexInputState = key->has_mesh_shader ? NULL : &info->vertex_input,
        .pInputAssemblyState = key->has_mesh_shader ? NULL : &triangles,
        .pViewportState = &view,
        .pRasterizationState = &info->rasterization,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &info->depth,
        .pColorBlendState = &info->blend,
        .pDynamicState = &info->dynamic,
        .layout = layout,
        .renderPass =
            key->renders_dynamically ? VK_NULL_HANDLE : program_pass(fixtures, key)->classic.renderPass,
    };
}

Program program_obtain(Fixtures *fixtures, ProgramKey key) {
    if (hmgeti(fixtures->programs, key) >= 0)
        return hmget(fixtures->programs, key);
    Program program = program_lay_out(&fixtures->scope, &key);
    ProgramInfo info;
    program_describe(fixtures, &key, program.layout, &info);
    VkDevice device = fixtures->gpu->device.handle;
    if (key.computes)
        VK_CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info.compute, NULL, &program.pipeline));
    else
        VK_CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info.info, NULL, &program.pipeline));
    scope_own(&fixtures->scope, VK_OBJECT_TYPE_PIPELINE, &program.pipeline);
    hmput(fixtures->programs, key, program);
    return program;
}

void programs_forget(Fixtures *fixtures) {
    hmfree(fixtures->programs);
}

#if HAS_SHADER_OBJECTS
VkShaderCreateInfoEXT program_shader_info(const ProgramInfo *info, uint32_t stage) {
    const ShaderStage *shader = &info->shaders[stage];
    return (VkShaderCreateInfoEXT){STYPE(SHADER_CREATE_INFO_EXT),
                                   .stage = shader->stage,
                                   .nextStage = stage ? 0 : VK_SHADER_STAGE_FRAGMENT_BIT,
                                   .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                   .codeSize = shader->code->size,
                                   .pCode = shader->code->bytes,
                                   .pName = "main",
                                   .pSpecializationInfo = info->stages[stage].pSpecializationInfo};
}
#endif
