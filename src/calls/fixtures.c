#include "calls/fixtures.h"

#include <stdlib.h>
#include <string.h>

Image fixtures_image(Fixtures *fixtures, Scope *scope, ImageShape shape, VkImageLayout layout) {
    shape.levels = 1;
    shape.samples = MAX(shape.samples, 1);
    Image image = scope_image(scope, shape, MEMORY_DEVICE);
    VkImageAspectFlags aspects = shape.format == FIXTURE_FORMAT
                                     ? VK_IMAGE_ASPECT_COLOR_BIT
                                     : VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    VkImageMemoryBarrier barrier = {STYPE(IMAGE_MEMORY_BARRIER),
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .newLayout = layout,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image.handle,
                                    .subresourceRange = {aspects, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(transfer_commands(&fixtures->gpu->transfer), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    return image;
}

static Buffer create_buffer(Fixtures *fixtures) {
    char bytes[FIXTURE_BUFFER_BYTES] = {0};
    const uint32_t indices[] = {0, 1, 2};
    memcpy(bytes + INDICES_AT, indices, sizeof indices);
    memcpy(bytes + INDICES_AT + RANGE_BYTES, indices, sizeof indices);
    const VkDrawIndexedIndirectCommand draw = {.indexCount = 3, .instanceCount = 1};
    for (size_t i = 0; i < MANY_ARGUMENTS; i++)
        memcpy(bytes + ARGUMENTS_AT + i * sizeof draw, &draw, sizeof draw);
    memcpy(bytes + COUNT_AT, &(uint32_t){MANY_ARGUMENTS}, sizeof(uint32_t));
    // As the counts of workgroups, these serve a dispatch too.
    memcpy(bytes + MESH_ARGUMENTS_AT, &(VkDrawMeshTasksIndirectCommandEXT){1, 1, 1},
           sizeof(VkDrawMeshTasksIndirectCommandEXT));
    Buffer buffer =
        scope_buffer(&fixtures->scope, sizeof bytes,
                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                         VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                         VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                         VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                     MEMORY_DEVICE);
    transfer_to_buffer(&fixtures->gpu->transfer, buffer, 0, bytes, sizeof bytes);
    return buffer;
}

static void create_resources(Fixtures *fixtures, uint32_t side) {
    Scope *scope = &fixtures->scope;
    fixtures->buffers[side] = create_buffer(fixtures);
    for (size_t i = 0; i < MOST_VERTEX_ATTRIBUTES; i++)
        fixtures->vertex_buffers[side][i] = fixtures->buffers[side].handle;
    VkBufferViewCreateInfo texels = {STYPE(BUFFER_VIEW_CREATE_INFO), .buffer = fixtures->buffers[side].handle,
                                     .format = FIXTURE_FORMAT, .range = RANGE_BYTES};
    SCOPE_CREATE(scope, BufferView, BUFFER_VIEW, &texels, &fixtures->texels[side]);
    VkSamplerCreateInfo sampler = {STYPE(SAMPLER_CREATE_INFO),
                                   .magFilter = side ? VK_FILTER_LINEAR : VK_FILTER_NEAREST};
    SCOPE_CREATE(scope, Sampler, SAMPLER, &sampler, &fixtures->samplers[side]);
    ImageShape shape = {FIXTURE_FORMAT, TARGET_SIDE, TARGET_SIDE,
                        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
    fixtures->textures[side] =
        fixtures_image(fixtures, scope, shape, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    shape.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    fixtures->storage_images[side] = fixtures_image(fixtures, scope, shape, VK_IMAGE_LAYOUT_GENERAL);
}

// Every device has one of the two.
static VkFormat depth_stencil_format(const Adapter *adapter) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(adapter->handle, VK_FORMAT_D24_UNORM_S8_UINT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D24_UNORM_S8_UINT
               : VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static VkRenderPass create_render_pass(Fixtures *fixtures, const VkRenderingAttachmentInfo *uses,
                                       uint32_t targets, uint32_t textures) {
    VkAttachmentDescription attachments[MANY_TARGETS + 1];
    VkAttachmentReference references[MANY_TARGETS + 1];
    for (uint32_t i = 0; i <= targets + textures; i++) {
        attachments[i] = (VkAttachmentDescription){0,
                                                   i != targets ? FIXTURE_FORMAT : fixtures->depth.format,
                                                   VK_SAMPLE_COUNT_1_BIT,
                                                   uses[i].loadOp,
                                                   uses[i].storeOp,
                                                   uses[i].loadOp,
                                                   uses[i].storeOp,
                                                   uses[i].imageLayout,
                                                   uses[i].imageLayout};
        references[i] = (VkAttachmentReference){i, uses[i].imageLayout};
    }
    VkAttachmentReference inputs[MANY_INPUTS];
    for (uint32_t i = 0; textures && i < MANY_INPUTS; i++)
        inputs[i] = references[targets + 1 + i % textures];
    VkSubpassDescription subpass = {.inputAttachmentCount = textures ? MANY_INPUTS : 0,
                                    .pInputAttachments = inputs,
                                    .colorAttachmentCount = targets,
                                    .pColorAttachments = references,
                                    .pDepthStencilAttachment = &references[targets]};
    VkSubpassDependency after_last_pass = {VK_SUBPASS_EXTERNAL, 0,
                                           ATTACHMENT_STAGES,   ATTACHMENT_STAGES,
                                           ATTACHMENT_WRITES,   .dstAccessMask = ATTACHMENT_ACCESSES};
    VkRenderPassCreateInfo info = {
        STYPE(RENDER_PASS_CREATE_INFO),   .attachmentCount = targets + 1 + textures,
        .pAttachments = attachments,      .subpassCount = 1,
        .pSubpasses = &subpass,           .dependencyCount = 1,
        .pDependencies = &after_last_pass};
    VkRenderPass pass;
    SCOPE_CREATE(&fixtures->scope, RenderPass, RENDER_PASS, &info, &pass);
    return pass;
}

// Its attachments are the targets, the depth, and the textures that are its inputs.
static void create_pass(Fixtures *fixtures, uint32_t targets, uint32_t textures, VkAttachmentLoadOp load,
                        FixturePass *pass) {
    const VkRect2D area = {.extent = {TARGET_SIDE, TARGET_SIDE}};
    VkImageView views[MANY_TARGETS + 1];
    pass->clears[targets].depthStencil.depth = 1;
    for (uint32_t i = 0; i <= targets; i++) {
        views[i] = i < targets ? fixtures->targets[i].view : fixtures->depth.view;
        pass->attachments[i] = (VkRenderingAttachmentInfo){
            STYPE(RENDERING_ATTACHMENT_INFO),
            .imageView = views[i],
            .imageLayout = i < targets ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                       : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
            .loadOp = load,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = pass->clears[i]};
    }
    for (uint32_t i = targets + 1; i <= targets + textures; i++) {
        views[i] = fixtures->textures[i - targets - 1].view;
        pass->attachments[i] =
            (VkRenderingAttachmentInfo){.imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    }
    pass->dynamic = (VkRenderingInfo){STYPE(RENDERING_INFO),
                                      .renderArea = area,
                                      .layerCount = 1,
                                      .colorAttachmentCount = targets,
                                      .pColorAttachments = pass->attachments,
                                      .pDepthAttachment = &pass->attachments[targets]};
    pass->classic = (VkRenderPassBeginInfo){
        STYPE(RENDER_PASS_BEGIN_INFO),
        .renderPass = create_render_pass(fixtures, pass->attachments, targets, textures), .renderArea = area,
        .clearValueCount = load == VK_ATTACHMENT_LOAD_OP_CLEAR ? targets + 1 : 0,
        .pClearValues = pass->clears};
    VkFramebufferCreateInfo framebuffer = {STYPE(FRAMEBUFFER_CREATE_INFO),
                                           .renderPass = pass->classic.renderPass,
                                           .attachmentCount = targets + 1 + textures,
                                           .pAttachments = views,
                                           .width = TARGET_SIDE,
                                           .height = TARGET_SIDE,
                                           .layers = 1};
    SCOPE_CREATE(&fixtures->scope, Framebuffer, FRAMEBUFFER, &framebuffer, &pass->classic.framebuffer);
}

static void create_passes(Fixtures *fixtures) {
    const Adapter *adapter = &fixtures->gpu->device.adapter;
    ImageShape shape = {FIXTURE_FORMAT, TARGET_SIDE, TARGET_SIDE,
                        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    for (size_t i = 0; i < MANY_TARGETS; i++)
        fixtures->targets[i] =
            fixtures_image(fixtures, &fixtures->scope, shape, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    shape.format = depth_stencil_format(adapter);
    shape.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    fixtures->depth =
        fixtures_image(fixtures, &fixtures->scope, shape, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    for (VkAttachmentLoadOp load = 0; load < COUNT_OF(*fixtures->passes); load++) {
        create_pass(fixtures, 1, 0, load, &fixtures->passes[0][load]);
        if (adapter->limits.maxColorAttachments >= MANY_TARGETS)
            create_pass(fixtures, MANY_TARGETS, 0, load, &fixtures->passes[1][load]);
    }
    create_pass(fixtures, 1, COUNT_OF(fixtures->textures), VK_ATTACHMENT_LOAD_OP_CLEAR,
                &fixtures->input_pass);
}

Fixtures *fixtures_create(Gpu *gpu) {
    Fixtures *fixtures = memory_alloc(1, sizeof *fixtures);
    fixtures->gpu = gpu;
    fixtures->scope.device = fixtures->shaders.scope.device = &gpu->device;
    for (uint32_t side = 0; side < COUNT_OF(fixtures->buffers); side++)
        create_resources(fixtures, side);
    create_passes(fixtures);
    transfer_flush(&gpu->transfer);
    return fixtures;
}

void fixtures_destroy(Fixtures *fixtures) {
    scope_clear(&fixtures->scope);
    shader_modules_finish(&fixtures->shaders);
    free(fixtures);
}
