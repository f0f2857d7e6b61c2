#include "gpu/targets.h"

#include "base/random.h"

#include <string.h>

#define COLOR_LAYOUT VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
#define DEPTH_LAYOUT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
#define READ_LAYOUT VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
#define COLOR_STAGE VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT
#define DEPTH_STAGES (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT)
#define WRITES (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define READS (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT)

// Exact in RGBA8, so that a G-buffer hands it on unchanged.
static const uint8_t background[4] = {20, 26, 42, 255};

// A render pass in the making.
typedef struct {
    VkAttachmentDescription attachments[IMAGE_ROLES];
    VkImageView views[IMAGE_ROLES];
    VkAttachmentReference references[IMAGE_ROLES]; // By role.
    VkSubpassDescription subpasses[2];
    VkSubpassDependency dependencies[3];
    uint32_t subpass_count, dependency_count;
    Pass pass;
} Draft;

static VkFormat format_of(const Targets *targets, ImageRole role) {
    if (role == IMAGE_DEPTH)
        return targets->scope.device->adapter.depth_format;
    return role == IMAGE_NORMAL ? VK_FORMAT_A2B10G10R10_UNORM_PACK32 : VK_FORMAT_R8G8B8A8_UNORM;
}

static bool is_gbuffer(ImageRole role) {
    return role == IMAGE_ALBEDO || role == IMAGE_NORMAL;
}

static void make_image(Targets *targets, Transfer *transfer, const Options *options, ImageRole role) {
    ImageShape shape = {format_of(targets, role),
                        options->size.width,
                        options->size.height,
                        1,
                        attachment_samples(options, role),
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    bool resolved_later = options->resolve == RESOLVE_SEPARATE;
    if (role == IMAGE_DEPTH)
        shape.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    else if (is_gbuffer(role))
        shape.usage |= options->shading == SHADING_SUBPASS ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT
                                                           : VK_IMAGE_USAGE_SAMPLED_BIT;
    else if (role == IMAGE_OUTPUT)
        shape.usage |=
            VK_IMAGE_USAGE_TRANSFER_SRC_BIT | (resolved_later ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0);
    else if (resolved_later)
        shape.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    bool transient = options->transient && !attachment_use(options, role, true, true).store;
    shape.usage |= transient ? VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT : 0;
    targets->images[role] = scope_image(&targets->scope, shape, transient ? MEMORY_LAZY : MEMORY_DEVICE);
    if (role == IMAGE_OUTPUT || role == IMAGE_MULTISAMPLE)
        vulkan_transition(transfer_commands(transfer), targets->images[role].handle,
                          VK_IMAGE_LAYOUT_UNDEFINED, COLOR_LAYOUT);
}

static VkAttachmentDescription *attach(Draft *draft, const Targets *targets, ImageRole role, uint32_t samples,
                                       AttachmentUse use) {
    static const VkAttachmentLoadOp loads[] = {[COLOR_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                               [COLOR_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
                                               [COLOR_LOAD_DONT_CARE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    uint32_t index = draft->pass.attachment_count++;
    VkImageLayout layout = role == IMAGE_DEPTH ? DEPTH_LAYOUT : COLOR_LAYOUT;
    draft->views[index] = targets->images[role].view;
    draft->references[role] = (VkAttachmentReference){index, layout};
    draft->attachments[index] = (VkAttachmentDescription){
        .format = format_of(targets, role),
        .samples = (VkSampleCountFlagBits)samples,
        .loadOp = loads[use.load],
        .storeOp = use.store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = use.load == COLOR_LOAD_KEEP ? layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = layout,
    };
    return &draft->attachments[index];
}

// Each subpass waits for whatever used its attachments before, but holds back no vertex work.
static VkSubpassDescription *add_subpass(Draft *draft, ImageRole first_color, uint32_t colors) {
    draft->dependencies[draft->dependency_count++] = (VkSubpassDependency){
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .dstSubpass = draft->subpass_count,
        .srcStageMask = COLOR_STAGE | DEPTH_STAGES | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
        .dstStageMask = COLOR_STAGE | DEPTH_STAGES,
        .srcAccessMask = WRITES,
        .dstAccessMask = READS | WRITES,
    };
    VkSubpassDescription *subpass = &draft->subpasses[draft->subpass_count++];
    *subpass = (VkSubpassDescription){.colorAttachmentCount = colors,
                                      .pColorAttachments = &draft->references[first_color]};
    return subpass;
}

static Pass make_pass(Scope *scope, Draft *draft) {
    VkRenderPassCreateInfo info = {
        STYPE(RENDER_PASS_CREATE_INFO),       .attachmentCount = draft->pass.attachment_count,
        .pAttachments = draft->attachments,   .subpassCount = draft->subpass_count,
        .pSubpasses = draft->subpasses,       .dependencyCount = draft->dependency_count,
        .pDependencies = draft->dependencies,
    };
    SCOPE_CREATE(scope, RenderPass, RENDER_PASS, &info, &draft->pass.pass);
    if (draft->pass.framebuffer)
        return draft->pass;
    VkFramebufferCreateInfo framebuffer = {
        STYPE(FRAMEBUFFER_CREATE_INFO),
        .renderPass = draft->pass.pass,
        .attachmentCount = draft->pass.attachment_count,
        .pAttachments = draft->views,
        .width = draft->pass.extent.width,
        .height = draft->pass.extent.height,
        .layers = 1,
    };
    SCOPE_CREATE(scope, Framebuffer, FRAMEBUFFER, &framebuffer, &draft->pass.framebuffer);
    return draft->pass;
}

static VkClearValue clear_value(ImageRole role, View view) {
    VkClearValue value = {0};
    if (role == IMAGE_DEPTH)
        value.depthStencil.depth = 1;
    else if (role != IMAGE_NORMAL && view == VIEW_SCENE)
        for (int i = 0; i < 4; i++)
            value.color.float32[i] = (float)background[i] / 255;
    return value;
}

static Pass make_object_pass(Targets *targets, const Options *options, View view, bool first, bool last) {
    Draft draft = {.pass.extent = {options->size.width, options->size.height}};
    // All four share one framebuffer. A tiler may plan its tiles by the pass that a framebuffer is made from,
    // so that is the pass of a whole frame, which stores no more than it must.
    if (!first || !last)
        draft.pass.framebuffer = targets->objects[1][1].framebuffer;
    bool forward = options->shading == SHADING_FORWARD, subpass = options->shading == SHADING_SUBPASS;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++) {
        AttachmentUse use = attachment_use(options, role, first, last);
        if (!use.attached)
            continue;
        draft.pass.clears[draft.pass.attachment_count] = clear_value(role, view);
        VkAttachmentDescription *attachment =
            attach(&draft, targets, role, attachment_samples(options, role), use);
        if (is_gbuffer(role) && last)
            attachment->finalLayout = READ_LAYOUT;
    }
    ImageRole color = !forward ? IMAGE_ALBEDO : options->msaa > 1 ? IMAGE_MULTISAMPLE : IMAGE_OUTPUT;
    VkSubpassDescription *drawing = add_subpass(&draft, color, forward ? 1 : 2);
    drawing->pDepthStencilAttachment = &draft.references[IMAGE_DEPTH];
    if (options->msaa > 1 && options->resolve == RESOLVE_IN_PASS)
        drawing->pResolveAttachments = &draft.references[IMAGE_OUTPUT];

    VkAttachmentReference inputs[] = {{draft.references[IMAGE_ALBEDO].attachment, READ_LAYOUT},
                                      {draft.references[IMAGE_NORMAL].attachment, READ_LAYOUT}};
    if (subpass) {
        VkSubpassDescription *lighting = add_subpass(&draft, IMAGE_OUTPUT, 1);
        lighting->inputAttachmentCount = COUNT_OF(inputs);
        lighting->pInputAttachments = inputs;
    }
    // By region is what lets a tiler keep the G-buffer on the chip. Discarding it at the end counts as a
    // write.
    if (!forward)
        draft.dependencies[draft.dependency_count++] = (VkSubpassDependency){
            .dstSubpass = subpass ? 1 : VK_SUBPASS_EXTERNAL,
            .srcStageMask = COLOR_STAGE,
            .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | (subpass ? COLOR_STAGE : 0),
            .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
            .dstAccessMask = subpass
                                 ? VK_ACCESS_INPUT_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT
                                 : VK_ACCESS_SHADER_READ_BIT,
            .dependencyFlags = subpass ? VK_DEPENDENCY_BY_REGION_BIT : 0,
        };
    return make_pass(&targets->scope, &draft);
}

static Pass make_plain_pass(Targets *targets, VkImageView view, VkExtent2D extent, ColorLoad load) {
    Draft draft = {.pass.extent = extent};
    attach(&draft, targets, IMAGE_OUTPUT, 1, (AttachmentUse){.load = load, .store = true});
    draft.views[0] = view;
    add_subpass(&draft, IMAGE_OUTPUT, 1);
    return make_pass(&targets->scope, &draft);
}

static void describe_gbuffer(Targets *targets, const SetLayout *layout) {
    descriptors_allocate(&targets->scope, layout, 1, &targets->gbuffer);
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        VkDescriptorImageInfo image = {.imageView = targets->images[IMAGE_ALBEDO + i].view,
                                       .imageLayout = READ_LAYOUT};
        descriptors_write_images(targets->scope.device, targets->gbuffer, layout, i, &image);
    }
}

void targets_prepare(Targets *targets, Transfer *transfer, const Layouts *layouts, const Options *options,
                     View view) {
    uint32_t kind[] = {options->size.width,
                       options->size.height,
                       options->msaa,
                       options->resolve,
                       options->shading,
                       options->color_load,
                       options->depth_store,
                       options->transient,
                       options->target_switches > 0,
                       view};
    if (scope_holds(&targets->scope, hash_bytes(kind, sizeof kind, 0)))
        return;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++)
        if (attachment_samples(options, role))
            make_image(targets, transfer, options, role);
    for (int first = 1; first >= 0; first--)
        for (int last = 1; last >= 0; last--)
            targets->objects[first][last] = make_object_pass(targets, options, view, first, last);
    if (options->shading != SHADING_FORWARD)
        describe_gbuffer(targets, &layouts->lighting[options->shading == SHADING_SUBPASS]);
    if (options->shading == SHADING_DEFERRED)
        targets->lighting = make_plain_pass(targets, targets->images[IMAGE_OUTPUT].view,
                                            targets->objects[0][0].extent, options->color_load);
    if (options->target_switches) {
        ImageShape shape = {format_of(targets, IMAGE_OUTPUT),   SIDE_TARGET_SIZE, SIDE_TARGET_SIZE, 1, 1,
                            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
        targets->side = make_plain_pass(targets, scope_image(&targets->scope, shape, MEMORY_DEVICE).view,
                                        (VkExtent2D){shape.width, shape.height}, COLOR_LOAD_CLEAR);
    }
}

void targets_begin(VkCommandBuffer commands, const Pass *pass, VkSubpassContents contents) {
    VkRenderPassBeginInfo info = {
        STYPE(RENDER_PASS_BEGIN_INFO),
        .renderPass = pass->pass,
        .framebuffer = pass->framebuffer,
        .renderArea.extent = pass->extent,
        .clearValueCount = pass->attachment_count,
        .pClearValues = pass->clears,
    };
    vkCmdBeginRenderPass(commands, &info, contents);
}

void targets_resolve(const Targets *targets, VkCommandBuffer commands) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImage samples = targets->images[IMAGE_MULTISAMPLE].handle,
            output = targets->images[IMAGE_OUTPUT].handle;
    VkExtent2D extent = targets->objects[0][0].extent;
    VkImageSubresourceLayers whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkImageResolve region = {
        .srcSubresource = whole, .dstSubresource = whole, .extent = {extent.width, extent.height, 1}};
    vulkan_transition(commands, samples, COLOR_LAYOUT, source);
    vulkan_transition(commands, output, COLOR_LAYOUT, destination);
    vkCmdResolveImage(commands, samples, source, output, destination, 1, &region);
    vulkan_transition(commands, samples, source, COLOR_LAYOUT);
    vulkan_transition(commands, output, destination, COLOR_LAYOUT);
}

void targets_read(const Targets *targets, Transfer *transfer, uint8_t *pixels) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkImage output = targets->images[IMAGE_OUTPUT].handle;
    VkExtent2D extent = targets->objects[0][0].extent;
    size_t bytes = (size_t)extent.width * extent.height * ATTACHMENT_TEXEL_BYTES;
    VkBufferImageCopy copy = {.bufferOffset = transfer_reserve(transfer, bytes),
                              .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {extent.width, extent.height, 1}};
    VkCommandBuffer commands = transfer_commands(transfer);
    vulkan_transition(commands, output, COLOR_LAYOUT, source);
    vkCmdCopyImageToBuffer(commands, output, source, transfer->staging.handle, 1, &copy);
    vulkan_transition(commands, output, source, COLOR_LAYOUT);
    transfer_flush(transfer);
    memcpy(pixels, transfer->staging.mapped + copy.bufferOffset, bytes);
}
