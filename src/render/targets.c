#include "render/targets.h"

#include "base/random.h"

#include <string.h>

// Exact in RGBA8, so that a G-buffer hands it on unchanged.
static const uint8_t background[4] = {20, 26, 42, 255};

VkFormat targets_format(const Targets *targets, ImageRole role) {
    if (role == IMAGE_DEPTH)
        return targets->scope.device->adapter.depth_format;
    return role == IMAGE_NORMAL ? VK_FORMAT_A2B10G10R10_UNORM_PACK32 : VK_FORMAT_R8G8B8A8_UNORM;
}

static void make_image(Targets *targets, Transfer *transfer, const Options *options, ImageRole role) {
    ImageShape shape = {targets_format(targets, role),
                        options->size.width,
                        options->size.height,
                        1,
                        attachment_samples(options, role),
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    bool resolved_later = options->resolve == RESOLVE_SEPARATE;
    if (role == IMAGE_DEPTH)
        shape.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    else if (attachment_is_gbuffer(role))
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

VkAttachmentLoadOp targets_load_op(AttachmentUse use) {
    static const VkAttachmentLoadOp loads[] = {[COLOR_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                               [COLOR_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
                                               [COLOR_LOAD_DONT_CARE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    return loads[use.load];
}

VkAttachmentStoreOp targets_store_op(AttachmentUse use) {
    return use.store ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
}

VkClearValue targets_clear_value(ImageRole role, View view) {
    VkClearValue value = {0};
    if (role == IMAGE_DEPTH)
        value.depthStencil.depth = 1;
    else if (role != IMAGE_NORMAL && view == VIEW_SCENE)
        for (int i = 0; i < 4; i++)
            value.color.float32[i] = (float)background[i] / 255;
    return value;
}

void targets_prepare(Targets *targets, Transfer *transfer, const Options *options) {
    uint32_t kind[] = {
        options->size.width, options->size.height, options->msaa,      options->resolve,
        options->shading,    options->depth_store, options->transient, options->target_switches > 0,
        options->shadows};
    if (scope_holds(&targets->scope, hash_bytes(kind, sizeof kind, 0)))
        return;
    for (ImageRole role = 0; role < IMAGE_ROLES; role++)
        if (attachment_samples(options, role))
            make_image(targets, transfer, options, role);
    for (uint32_t view = 0; view < options->shadows; view++) {
        ImageShape shape = {
            targets_format(targets, IMAGE_DEPTH),       options->size.width, options->size.height, 1, 1,
            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
        targets->shadows[view] = scope_image(&targets->scope, shape, MEMORY_DEVICE);
    }
    if (options->target_switches) {
        ImageShape shape = {targets_format(targets, IMAGE_OUTPUT), SIDE_TARGET_SIZE, SIDE_TARGET_SIZE, 1, 1,
                            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
        targets->side = scope_image(&targets->scope, shape, MEMORY_DEVICE);
    }
}

void targets_resolve(const Targets *targets, VkCommandBuffer commands) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImage samples = targets->images[IMAGE_MULTISAMPLE].handle,
            output = targets->images[IMAGE_OUTPUT].handle;
    VkExtent2D extent = targets->images[IMAGE_OUTPUT].extent;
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
    VkExtent2D extent = targets->images[IMAGE_OUTPUT].extent;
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
