// Dynamic rendering: no render pass objects, and barriers in place of their dependencies. Local read takes
// the place of subpasses, and a pass is suspended between the threads' primary command buffers.
#pragma once

#include "render/technique.h"

typedef struct {
    const RenderContext *context;
    uint32_t color_count; // Of the passes with objects.
    ImageRole colors[MOST_COLOR_ATTACHMENTS];
    VkFormat formats[MOST_COLOR_ATTACHMENTS];
    // By PassKind.
    VkPipelineRenderingCreateInfo kinds[PASS_LIGHTING + 1];
    VkCommandBufferInheritanceRenderingInfo inherited[PASS_SHADOW + 1];
    VkCommandBufferInheritanceInfo inheritances[PASS_SHADOW + 1];
} DynamicPasses;

// The attachments of one pass, and the barriers before it.
typedef struct {
    VkRenderingAttachmentInfo colors[MOST_COLOR_ATTACHMENTS], depth;
    VkImageMemoryBarrier barriers[IMAGE_ROLES];
    uint32_t barrier_count;
} DynamicPass;

static FeatureSet rendering_features(const Options *options) {
    return options->shading == SHADING_SUBPASS ? FEATURE(LOCAL_READ) : 0;
}

// Seen in Mesa 26: a pipeline without colour attachments turns independent blending off for the rest of the
// frame.
static void rendering_demand(Demands *demands) {
    const Options *options = demands->options;
    DEMAND(demands,
           demands->adapter->driver_kind != VK_DRIVER_ID_MESA_LLVMPIPE || !options->shadows ||
               options->shading != SHADING_SUBPASS || options_have(options, TRAIT_NO_PIPELINES),
           "lavapipe draws local read wrongly after a shadow view; use rendering=passes");
}

static void rendering_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->reads_locally = interface->subpass;
}

static VkImageLayout rendering_gbuffer_layout(const Options *options UNUSED) {
#if HAS_LOCAL_READ
    if (options->shading == SHADING_SUBPASS)
        return VK_IMAGE_LAYOUT_RENDERING_LOCAL_READ_KHR;
#endif
    return READ_LAYOUT;
}

static void *rendering_create(RenderContext *context) {
    const Options *options = context->options;
    const Targets *targets = &context->resources->targets;
    DynamicPasses *passes = scope_alloc(context->scope, 1, sizeof *passes);
    *passes = (DynamicPasses){context,
                              options->shading == SHADING_FORWARD    ? 1
                              : options->shading == SHADING_DEFERRED ? 2
                                                                     : 3,
                              .colors = {attachment_first_color(options), IMAGE_NORMAL, IMAGE_OUTPUT}};
    for (uint32_t i = 0; i < MOST_COLOR_ATTACHMENTS; i++)
        passes->formats[i] = targets_format(targets, passes->colors[i]);
    VkFormat depth = targets_format(targets, IMAGE_DEPTH);
    passes->kinds[PASS_SHADOW] = (VkPipelineRenderingCreateInfo){STYPE(PIPELINE_RENDERING_CREATE_INFO),
                                                                 .depthAttachmentFormat = depth};
    passes->kinds[PASS_OBJECTS] = (VkPipelineRenderingCreateInfo){
        STYPE(PIPELINE_RENDERING_CREATE_INFO), .colorAttachmentCount = passes->color_count,
        .pColorAttachmentFormats = passes->formats, .depthAttachmentFormat = depth};
    passes->kinds[PASS_LIGHTING] =
        (VkPipelineRenderingCreateInfo){STYPE(PIPELINE_RENDERING_CREATE_INFO), .colorAttachmentCount = 1,
                                        .pColorAttachmentFormats = &targets->images[IMAGE_OUTPUT].format};
    for (PassKind kind = PASS_OBJECTS; kind <= PASS_SHADOW; kind++) {
        passes->inherited[kind] = (VkCommandBufferInheritanceRenderingInfo){
            STYPE(COMMAND_BUFFER_INHERITANCE_RENDERING_INFO),
            .colorAttachmentCount = passes->kinds[kind].colorAttachmentCount,
            .pColorAttachmentFormats = passes->formats, .depthAttachmentFormat = depth,
            .rasterizationSamples = (VkSampleCountFlagBits)(kind == PASS_OBJECTS ? options->msaa : 1)};
        passes->inheritances[kind] = (VkCommandBufferInheritanceInfo){STYPE(COMMAND_BUFFER_INHERITANCE_INFO),
                                                                      .pNext = &passes->inherited[kind]};
    }
    return passes;
}

static void rendering_adapt_pipeline(const void *state, PipelineRequest *request) {
    const DynamicPasses *passes = state;
    bool has_own_pass = request->key.kind == PIPELINE_LIGHTING && request->key.shading == SHADING_DEFERRED;
    request->rendering = passes->kinds[has_own_pass                     ? PASS_LIGHTING
                                       : request->key.surface.is_shadow ? PASS_SHADOW
                                                                        : PASS_OBJECTS];
    request->key.choices |= CHOICE_DYNAMIC_RENDERING;
}

static VkRenderingAttachmentInfo rendering_attach(DynamicPass *pass, Image image, VkImageLayout layout,
                                                  AttachmentUse use) {
    bool is_depth = layout == DEPTH_LAYOUT;
    pass->barriers[pass->barrier_count++] = (VkImageMemoryBarrier){
        STYPE(IMAGE_MEMORY_BARRIER),
        .srcAccessMask = ATTACHMENT_WRITES,
        .dstAccessMask = ATTACHMENT_READS | ATTACHMENT_WRITES,
        .oldLayout = use.load == COLOR_LOAD_KEEP ? layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = layout,
        .image = image.handle,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    return (VkRenderingAttachmentInfo){STYPE(RENDERING_ATTACHMENT_INFO), .imageView = image.view,
                                       .imageLayout = layout, .loadOp = targets_load_op(use),
                                       .storeOp = targets_store_op(use)};
}

static VkRenderingAttachmentInfo rendering_attach_role(DynamicPass *pass, const RenderContext *context,
                                                       ImageRole role, PassUse use) {
    const Options *options = context->options;
    VkImageLayout layout = role == IMAGE_DEPTH ? DEPTH_LAYOUT
                           : attachment_is_gbuffer(role) && options->shading == SHADING_SUBPASS
                               ? rendering_gbuffer_layout(options)
                               : COLOR_LAYOUT;
    VkRenderingAttachmentInfo attachment =
        rendering_attach(pass, context->resources->targets.images[role], layout,
                         attachment_use(options, role, use.is_first, use.is_last));
    attachment.clearValue = targets_clear_value(role, context->layouts.key.view);
    return attachment;
}

static void rendering_attach_objects(DynamicPass *pass, const DynamicPasses *passes, PassUse use) {
    const RenderContext *context = passes->context;
    for (uint32_t i = 0; i < passes->color_count; i++)
        pass->colors[i] = rendering_attach_role(pass, context, passes->colors[i], use);
    pass->depth = rendering_attach_role(pass, context, IMAGE_DEPTH, use);
    if (context->options->msaa > 1 && context->options->resolve == RESOLVE_IN_PASS) {
        pass->colors->resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        pass->colors->resolveImageView = rendering_attach_role(pass, context, IMAGE_OUTPUT, use).imageView;
        pass->colors->resolveImageLayout = COLOR_LAYOUT;
    }
}

static void rendering_begin(const void *state, VkCommandBuffer commands, PassUse use) {
    const DynamicPasses *passes = state;
    const Targets *targets = &passes->context->resources->targets;
    Image output = use.kind == PASS_SIDE ? targets->side : targets->images[IMAGE_OUTPUT];
    DynamicPass pass = {0};
    if (use.kind == PASS_OBJECTS) {
        rendering_attach_objects(&pass, passes, use);
    } else if (use.kind == PASS_SHADOW) {
        pass.depth = rendering_attach(&pass, targets->shadows[use.view], DEPTH_LAYOUT,
                                      attachment_shadow_use(use.is_first));
        pass.depth.clearValue = targets_clear_value(IMAGE_DEPTH, VIEW_SCENE);
    } else {
        *pass.colors = rendering_attach(&pass, output, COLOR_LAYOUT,
                                        (AttachmentUse){.load = use.kind == PASS_SIDE
                                                                    ? COLOR_LOAD_CLEAR
                                                                    : passes->context->options->color_load,
                                                        .store = true});
    }
    // It waits for whatever used its attachments before, but holds back no vertex work.
    if (!use.resumes)
        vkCmdPipelineBarrier(commands, COLOR_STAGE | DEPTH_STAGES | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                             COLOR_STAGE | DEPTH_STAGES, 0, 0, NULL, 0, NULL, pass.barrier_count,
                             pass.barriers);
    VkRenderingInfo info = {
        STYPE(RENDERING_INFO),
        .flags = (use.has_secondaries ? VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT : 0U) |
                 (use.resumes ? VK_RENDERING_RESUMING_BIT : 0U) |
                 (use.suspends ? VK_RENDERING_SUSPENDING_BIT : 0U),
        .renderArea.extent = output.extent,
        .layerCount = 1,
        .colorAttachmentCount = use.kind == PASS_SIDE ? 1 : passes->kinds[use.kind].colorAttachmentCount,
        .pColorAttachments = pass.colors,
        .pDepthAttachment = pass.depth.imageView ? &pass.depth : NULL,
    };
    vkCmdBeginRenderingKHR(commands, &info);
}

// By region is what lets a tiler keep the G-buffer on the chip.
static void rendering_next_subpass(const void *state UNUSED, VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {STYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_INPUT_ATTACHMENT_READ_BIT};
    vkCmdPipelineBarrier(commands, COLOR_STAGE, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                         VK_DEPENDENCY_BY_REGION_BIT, 1, &barrier, 0, NULL, 0, NULL);
}

static void rendering_end(const void *state, VkCommandBuffer commands, PassUse use) {
    const RenderContext *context = ((const DynamicPasses *)state)->context;
    vkCmdEndRenderingKHR(commands);
    if (use.kind == PASS_OBJECTS && use.is_last && !use.suspends &&
        context->options->shading == SHADING_DEFERRED)
        for (ImageRole role = IMAGE_ALBEDO; role <= IMAGE_NORMAL; role++)
            vulkan_transition(commands, context->resources->targets.images[role].handle, COLOR_LAYOUT,
                              READ_LAYOUT);
}

static const VkCommandBufferInheritanceInfo *rendering_inheritance(const void *state, PassKind kind) {
    return &((const DynamicPasses *)state)->inheritances[kind];
}

static const PassTechnique pass_dynamic = {
    {FEATURE(DYNAMIC_RENDERING), rendering_features, .demand = rendering_demand,
     .describe = rendering_describe, .create = rendering_create, .adapt_pipeline = rendering_adapt_pipeline},
    .begin = rendering_begin,
    .next_subpass = rendering_next_subpass,
    .end = rendering_end,
    .inheritance = rendering_inheritance,
    .gbuffer_layout = rendering_gbuffer_layout,
    .keeps_contents = true,
};
