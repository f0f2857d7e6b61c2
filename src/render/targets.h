// The images that a frame renders into. They are kept for the next case that has the same.
#pragma once

#include "draw/attachments.h"
#include "gpu/transfer.h"
#include "options/settings.h"

#define COLOR_LAYOUT VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
#define DEPTH_LAYOUT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
#define READ_LAYOUT VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
#define COLOR_STAGE VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT
#define DEPTH_STAGES (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT)
#define ATTACHMENT_WRITES                                                                                    \
    (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define ATTACHMENT_READS (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT)

// Between passes, the output and its samples rest in COLOR_LAYOUT.
typedef struct {
    Scope scope;
    Image images[IMAGE_ROLES];
    Image shadows[LIMIT_SHADOWS]; // Depth, of the frame's size.
    Image side;                   // What `target_switches` visits. It has the output's format.
} Targets;

void targets_prepare(Targets *targets, Transfer *transfer, const Options *options);

VkFormat targets_format(const Targets *targets, ImageRole role);
VkClearValue targets_clear_value(ImageRole role, View view);
VkAttachmentLoadOp targets_load_op(AttachmentUse use);
VkAttachmentStoreOp targets_store_op(AttachmentUse use);

void targets_resolve(const Targets *targets, VkCommandBuffer commands);
// Copies the output's RGBA8 pixels to the host. The device must be idle.
void targets_read(const Targets *targets, Transfer *transfer, uint8_t *pixels);
