#include "bare.h"

#include <stddef.h>

static const uint32_t VERTEX_CODE[] = {
#include "tests/bench/bare/quad.vert.inc"
};
static const uint32_t FRAGMENT_CODE[] = {
#include "tests/bench/bare/quad.frag.inc"
};

static void create_pass(const Gpu *gpu, Stage *stage) {
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
                                depth = {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    VkAttachmentDescription attachments[] = {{.format = VK_FORMAT_R8G8B8A8_UNORM,
                                              .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                              .finalLayout = colour.layout},
                                             {.format = VK_FORMAT_D32_SFLOAT,
                                              .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                              .finalLayout = depth.layout}};
    VkImageView views[2];
    for (int i = 0; i < 2; i++) {
        attachments[i].samples = VK_SAMPLE_COUNT_1_BIT;
        attachments[i].loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        attachments[i].stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
        attachments[i].stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        views[i] =
            gpu_image(gpu, attachments[i].format, (VkExtent3D){WIDTH, HEIGHT, 1},
                      i ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
                .view;
    }
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
                                        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    VkRenderPassCreateInfo pass = {
        TYPE(RENDER_PASS_CREATE_INFO),
        .attachmentCount = 2,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
                                              .pColorAttachments = &colour,
                                              .pDepthStencilAttachment = &depth},
        .dependencyCount = 1,
        .pDependencies =
            &(VkSubpassDependency){VK_SUBPASS_EXTERNAL, 0, stages, stages, writes,
                                   .dstAccessMask = writes | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT},
    };
    MUST(vkCreateRenderPass(gpu->device, &pass, NULL, &stage->pass));
    VkFramebufferCreateInfo target = {TYPE(FRAMEBUFFER_CREATE_INFO),
                                      .renderPass = stage->pass,
                                      .attachmentCount = 2,
                                      .pAttachments = views,
                                      .width = WIDTH,
                                      .height = HEIGHT,
                                      .layers = 1};
    MUST(vkCreateFramebuffer(gpu->device, &target, NULL, &stage->framebuffer));
}

static void create_layouts(const Gpu *gpu, Stage *stage) {
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, VK_SHADER_STAGE_VERTEX_BIT, NULL},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT, NULL},
        {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL}};
    for (uint32_t set = 0; set < 2; set++) {
        VkDescriptorSetLayoutCreateInfo info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                .bindingCount = 2 - set, .pBindings = &bindings[2 * set]};
        MUST(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &stage->set_layouts[set]));
    }
    VkPipelineLayoutCreateInfo layout = {
        TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 2, .pSetLayouts = stage->set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, MATRIX_BYTES}};
    MUST(vkCreatePipelineLayout(gpu->device, &layout, NULL, &stage->layout));
    const VkDescriptorPoolSize sizes[] = {{bindings[0].descriptorType, FRAMES_IN_FLIGHT},
                                          {bindings[1].descriptorType, FRAMES_IN_FLIGHT},
                                          {bindings[2].descriptorType, MATERIALS}};
    VkDescriptorPoolCreateInfo pool = {TYPE(DESCRIPTOR_POOL_CREATE_INFO),
                                       .maxSets = FRAMES_IN_FLIGHT + MATERIALS, .poolSizeCount = 3,
                                       .pPoolSizes = sizes};
    MUST(vkCreateDescriptorPool(gpu->device, &pool, NULL, &stage->descriptors));
}

VkDescriptorSet stage_allocate_set(const Gpu *gpu, const Stage *stage, uint32_t number) {
    VkDescriptorSetAllocateInfo info = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                        .descriptorPool = stage->descriptors, .descriptorSetCount = 1,
                                        .pSetLayouts = &stage->set_layouts[number]};
    VkDescriptorSet set;
    MUST(vkAllocateDescriptorSets(gpu->device, &info, &set));
    return set;
}

static void paint(VkCommandBuffer commands, VkImage image, float shade) {
    VkImageMemoryBarrier barrier = {
        TYPE(IMAGE_MEMORY_BARRIER), .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         NULL, 0, NULL, 1, &barrier);
    vkCmdClearColorImage(commands, image, barrier.newLayout, &(VkClearColorValue){{shade, 1 - shade, 1, 1}},
                         1, &barrier.subresourceRange);
    barrier.srcAccessMask = barrier.dstAccessMask;
    barrier.oldLayout = barrier.newLayout;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
}

static void create_materials(const Gpu *gpu, Stage *stage) {
    VkDescriptorImageInfo texture = {.imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    MUST(vkCreateSampler(gpu->device, &(VkSamplerCreateInfo){TYPE(SAMPLER_CREATE_INFO)}, NULL,
                         &texture.sampler));
    VkCommandPool pool;
    VkCommandBuffer commands = gpu_commands(gpu, &pool);
    MUST(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
    for (int i = 0; i < MATERIALS; i++) {
        Image image = gpu_image(gpu, VK_FORMAT_R8G8B8A8_UNORM, (VkExtent3D){64, 64, 1},
                                VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
        paint(commands, image.handle, (float)i / MATERIALS);
        texture.imageView = image.view;
        stage->materials[i] = stage_allocate_set(gpu, stage, 1);
        VkWriteDescriptorSet write = {
            TYPE(WRITE_DESCRIPTOR_SET), .dstSet = stage->materials[i], .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = &texture};
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    MUST(vkEndCommandBuffer(commands));
    MUST(vkQueueSubmit(
        gpu->queue, 1,
        &(VkSubmitInfo){TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &commands},
        VK_NULL_HANDLE));
    MUST(vkQueueWaitIdle(gpu->queue));
}

static VkPipelineShaderStageCreateInfo shader(const Gpu *gpu, VkShaderStageFlagBits kind,
                                              const uint32_t *code, size_t bytes,
                                              const VkSpecializationInfo *constants) {
    VkPipelineShaderStageCreateInfo info = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = kind,
                                            .pName = "main", .pSpecializationInfo = constants};
    MUST(vkCreateShaderModule(
        gpu->device,
        &(VkShaderModuleCreateInfo){TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = bytes, .pCode = code}, NULL,
        &info.module));
    return info;
}

static void create_pipelines(const Gpu *gpu, Stage *stage, Constants constants) {
    uint32_t values[] = {constants, 0};
    const VkSpecializationInfo specialisation = {
        2, (VkSpecializationMapEntry[]){{0, 0, sizeof *values}, {1, sizeof *values, sizeof *values}},
        sizeof values, values};
    const VkPipelineShaderStageCreateInfo shaders[] = {
        shader(gpu, VK_SHADER_STAGE_VERTEX_BIT, VERTEX_CODE, sizeof VERTEX_CODE, &specialisation),
        shader(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, FRAGMENT_CODE, sizeof FRAGMENT_CODE, &specialisation)};
    const VkPipelineVertexInputStateCreateInfo input = {
        TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){.stride = 2 * sizeof(float)},
        .vertexAttributeDescriptionCount = 1,
        .pVertexAttributeDescriptions =
            &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32G32_SFLOAT}};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                             .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
        .pViewports = &(VkViewport){.width = WIDTH, .height = HEIGHT, .maxDepth = 1}, .scissorCount = 1,
        .pScissors = &(VkRect2D){.extent = {WIDTH, HEIGHT}}};
    const VkPipelineRasterizationStateCreateInfo rasteriser = {TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                               .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO), .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendStateCreateInfo blend = {
        TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    const VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                               .stageCount = 2,
                                               .pStages = shaders,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &rasteriser,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .layout = stage->layout,
                                               .renderPass = stage->pass};
    for (; values[1] < SHADERS; values[1]++)
        MUST(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                       &stage->pipelines[values[1]]));
}

Stage stage_create(const Gpu *gpu, Constants constants) {
    Stage stage;
    create_pass(gpu, &stage);
    create_layouts(gpu, &stage);
    create_materials(gpu, &stage);
    create_pipelines(gpu, &stage, constants);
    return stage;
}
