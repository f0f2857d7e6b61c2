// Render pass objects with framebuffers and subpasses, as in Vulkan 1.0.
#pragma once

#include "render/technique.h"

typedef struct {
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkExtent2D extent;
    VkClearValue clears[IMAGE_ROLES];
    uint32_t attachment_count;
} ClassicPass;

typedef struct {
    ClassicPass objects[2]
                       [2]; // By whether it is the frame's first, and whether its last. All are compatible.
    ClassicPass shadows[LIMIT_SHADOWS][2]; // By whether it is the view's first. These are compatible too.
    ClassicPass lighting, side;
    VkCommandBufferInheritanceInfo inheritances[PASS_SHADOW + 1];
} ClassicPasses;

typedef struct {
    VkAttachmentDescription attachments[IMAGE_ROLES];
    VkImageView views[IMAGE_ROLES];
    VkAttachmentReference references[IMAGE_ROLES]; // By role.
    VkSubpassDescription subpasses[2];
    VkSubpassDependency dependencies[3];
    uint32_t subpass_count, dependency_count;
    ClassicPass pass;
} PassBuilder;

static VkAttachmentDescription *classic_attach(PassBuilder *builder, const Targets *targets, ImageRole role,
                                               uint32_t samples, AttachmentUse use) {
    uint32_t index = builder->pass.attachment_count++;
    VkImageLayout layout = role == IMAGE_DEPTH ? DEPTH_LAYOUT : COLOR_LAYOUT;
    builder->views[index] = targets->images[role].view;
    builder->references[role] = (VkAttachmentReference){index, layout};
    builder->attachments[index] = (VkAttachmentDescription){
        .format = targets_format(targets, role),
        .samples = (VkSampleCountFlagBits)samples,
        .loadOp = targets_load_op(use),
        .storeOp = targets_store_op(use),
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = use.load == COLOR_LOAD_KEEP ? layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = layout,
    };
    return &builder->attachments[index];
}

// Each subpass waits for whatever used its attachments before, but holds back no vertex work.
static VkSubpassDescription *classic_add_subpass(PassBuilder *builder, ImageRole first_color,
                                                 uint32_t colors) {
    builder->dependencies[builder->dependency_count++] = (VkSubpassDependency){
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .dstSubpass = builder->subpass_count,
        .srcStageMask = COLOR_STAGE | DEPTH_STAGES | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
        .dstStageMask = COLOR_STAGE | DEPTH_STAGES,
        .srcAccessMask = ATTACHMENT_WRITES,
        .dstAccessMask = ATTACHMENT_READS | ATTACHMENT_WRITES,
    };
    VkSubpassDescription *subpass = &builder->subpasses[builder->subpass_count++];
    *subpass = (VkSubpassDescription){.colorAttachmentCount = colors,
                                      .pColorAttachments = &builder->references[first_color]};
    return subpass;
}

static ClassicPass classic_create_pass(Scope *scope, PassBuilder *builder) {
    VkRenderPassCreateInfo info = {
        STYPE(RENDER_PASS_CREATE_INFO),         .attachmentCount = builder->pass.attachment_count,
        .pAttachments = builder->attachments,   .subpassCount = builder->subpass_count,
        .pSubpasses = builder->subpasses,       .dependencyCount = builder->dependency_count,
        .pDependencies = builder->dependencies,
    };
    SCOPE_CREATE(scope, RenderPass, RENDER_PASS, &info, &builder->pass.pass);
    if (builder->pass.framebuffer)
        return builder->pass;
    VkFramebufferCreateInfo framebuffer = {
        STYPE(FRAMEBUFFER_CREATE_INFO),
        .renderPass = builder->pass.pass,
        .attachmentCount = builder->pass.attachment_count,
        .pAttachments = builder->views,
        .width = builder->pass.extent.width,
        .height = builder->pass.extent.height,
        .layers = 1,
    };
    SCOPE_CREATE(scope, Framebuffer, FRAMEBUFFER, &framebuffer, &builder->pass.framebuffer);
    return builder->pass;
}

// `whole` is the pass that is both first and last, or NULL for that one itself.
static ClassicPass classic_object_pass(const RenderContext *context, const ClassicPass *whole, bool first,
                                       bool last) {
    const Options *options = context->options;
    const Targets *targets = &context->resources->targets;
    PassBuilder builder = {.pass.extent = {options->size.width, options->size.height}};
    // All four share one framebuffer. A tiler may plan its tiles by the pass that a framebuffer is made from,
    // so that is the pass of a whole frame, which stores no more than it must.
    if (whole)
        builder.pass.framebuffer = whole->framebuffer;
    bool forward = options->shading == SHADING_FORWARD, subpass = options->shading == SHADING_SUBPASS;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++) {
        AttachmentUse use = attachment_use(options, role, first, last);
        if (!use.attached)
            continue;
        builder.pass.clears[builder.pass.attachment_count] =
            targets_clear_value(role, context->layouts.key.view);
        VkAttachmentDescription *attachment =
            classic_attach(&builder, targets, role, attachment_samples(options, role), use);
        if (attachment_is_gbuffer(role) && last)
            attachment->finalLayout = READ_LAYOUT;
    }
    VkSubpassDescription *drawing =
        classic_add_subpass(&builder, attachment_first_color(options), forward ? 1 : 2);
    drawing->pDepthStencilAttachment = &builder.references[IMAGE_DEPTH];
    if (options->msaa > 1 && options->resolve == RESOLVE_IN_PASS)
        drawing->pResolveAttachments = &builder.references[IMAGE_OUTPUT];

    VkAttachmentReference inputs[] = {{builder.references[IMAGE_ALBEDO].attachment, READ_LAYOUT},
                                      {builder.references[IMAGE_NORMAL].attachment, READ_LAYOUT}};
    if (subpass) {
        VkSubpassDescription *lighting = classic_add_subpass(&builder, IMAGE_OUTPUT, 1);
        lighting->inputAttachmentCount = COUNT_OF(inputs);
        lighting->pInputAttachments = inputs;
    }
    // By region is what lets a tiler keep the G-buffer on the chip. Discarding it at the end counts as a
    // write.
    if (!forward)
        builder.dependencies[builder.dependency_count++] = (VkSubpassDependency){
            .dstSubpass = subpass ? 1 : VK_SUBPASS_EXTERNAL,
            .srcStageMask = COLOR_STAGE,
            .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | (subpass ? COLOR_STAGE : 0),
            .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
            .dstAccessMask = subpass
                                 ? VK_ACCESS_INPUT_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT
                                 : VK_ACCESS_SHADER_READ_BIT,
            .dependencyFlags = subpass ? VK_DEPENDENCY_BY_REGION_BIT : 0,
        };
    return classic_create_pass(context->scope, &builder);
}

static ClassicPass classic_plain_pass(const RenderContext *context, Image image, ColorLoad load) {
    PassBuilder builder = {.pass.extent = image.extent};
    classic_attach(&builder, &context->resources->targets, IMAGE_OUTPUT, 1,
                   (AttachmentUse){.load = load, .store = true});
    builder.views[0] = image.view;
    classic_add_subpass(&builder, IMAGE_OUTPUT, 1);
    return classic_create_pass(context->scope, &builder);
}

static ClassicPass classic_shadow_pass(const RenderContext *context, uint32_t view, bool first) {
    const Targets *targets = &context->resources->targets;
    PassBuilder builder = {.pass = {.extent = targets->shadows[view].extent,
                                    .clears = {targets_clear_value(IMAGE_DEPTH, VIEW_SCENE)}}};
    classic_attach(&builder, targets, IMAGE_DEPTH, 1, attachment_shadow_use(first));
    builder.views[0] = targets->shadows[view].view;
    classic_add_subpass(&builder, IMAGE_OUTPUT, 0)->pDepthStencilAttachment =
        &builder.references[IMAGE_DEPTH];
    return classic_create_pass(context->scope, &builder);
}

static void *classic_create(RenderContext *context) {
    const Options *options = context->options;
    const Targets *targets = &context->resources->targets;
    ClassicPasses *passes = scope_alloc(context->scope, 1, sizeof *passes);
    ClassicPass *whole = &passes->objects[true][true];
    for (int first = 1; first >= 0; first--)
        for (int last = 1; last >= 0; last--)
            passes->objects[first][last] =
                classic_object_pass(context, first && last ? NULL : whole, first, last);
    if (options->shading == SHADING_DEFERRED)
        passes->lighting = classic_plain_pass(context, targets->images[IMAGE_OUTPUT], options->color_load);
    if (options->target_switches)
        passes->side = classic_plain_pass(context, targets->side, COLOR_LOAD_CLEAR);
    for (uint32_t view = 0; view < options->shadows; view++)
        for (int first = 0; first <= 1; first++)
            passes->shadows[view][first] = classic_shadow_pass(context, view, first);
    passes->inheritances[PASS_SHADOW] = (VkCommandBufferInheritanceInfo){
        STYPE(COMMAND_BUFFER_INHERITANCE_INFO), .renderPass = passes->shadows[0][true].pass};
    passes->inheritances[PASS_OBJECTS] = (VkCommandBufferInheritanceInfo){
        STYPE(COMMAND_BUFFER_INHERITANCE_INFO), .renderPass = whole->pass, .framebuffer = whole->framebuffer};
    return passes;
}

static void classic_adapt_pipeline(const void *state, PipelineRequest *request) {
    const ClassicPasses *passes = state;
    bool lights = request->key.kind == PIPELINE_LIGHTING, has_own_pass = lights && passes->lighting.pass;
    request->pass =
        has_own_pass
            ? passes->lighting.pass
            : passes->inheritances[request->key.surface.is_shadow ? PASS_SHADOW : PASS_OBJECTS].renderPass;
    request->subpass = lights && !has_own_pass;
}

static void classic_begin(const void *state, VkCommandBuffer commands, PassUse use) {
    const ClassicPasses *passes = state;
    const ClassicPass *pass = use.kind == PASS_OBJECTS    ? &passes->objects[use.is_first][use.is_last]
                              : use.kind == PASS_SHADOW   ? &passes->shadows[use.view][use.is_first]
                              : use.kind == PASS_LIGHTING ? &passes->lighting
                                                          : &passes->side;
    VkRenderPassBeginInfo info = {
        STYPE(RENDER_PASS_BEGIN_INFO),
        .renderPass = pass->pass,
        .framebuffer = pass->framebuffer,
        .renderArea.extent = pass->extent,
        .clearValueCount = pass->attachment_count,
        .pClearValues = pass->clears,
    };
    vkCmdBeginRenderPass(commands, &info,
                         use.has_secondaries ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS
                                             : VK_SUBPASS_CONTENTS_INLINE);
}

static void classic_next_subpass(const void *state UNUSED, VkCommandBuffer commands) {
    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
}

static void classic_end(const void *state UNUSED, VkCommandBuffer commands, PassUse use UNUSED) {
    vkCmdEndRenderPass(commands);
}

static const VkCommandBufferInheritanceInfo *classic_inheritance(const void *state, PassKind kind) {
    return &((const ClassicPasses *)state)->inheritances[kind];
}

static VkImageLayout classic_gbuffer_layout(const Options *options UNUSED) {
    return READ_LAYOUT;
}

static const PassTechnique pass_classic = {
    {.create = classic_create, .adapt_pipeline = classic_adapt_pipeline},
    .begin = classic_begin,
    .next_subpass = classic_next_subpass,
    .end = classic_end,
    .inheritance = classic_inheritance,
    .gbuffer_layout = classic_gbuffer_layout,
};
