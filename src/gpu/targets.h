// The images that a frame renders into, and its render passes. Kept for the next case that has the same.
#pragma once

#include "draw/attachments.h"
#include "gpu/layouts.h"
#include "gpu/transfer.h"

typedef struct {
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkExtent2D extent;
    VkClearValue clears[IMAGE_ROLES];
    uint32_t attachment_count;
} Pass;

// Between passes, colour images rest in COLOR_ATTACHMENT_OPTIMAL.
typedef struct {
    Scope scope;
    Image images[IMAGE_ROLES];
    Pass objects[2][2]; // By whether it is the frame's first, and whether its last. All are compatible.
    Pass lighting;      // For deferred shading in a pass of its own.
    Pass side;          // What `target_switches` visits.
    VkDescriptorSet gbuffer;
} Targets;

void targets_prepare(Targets *targets, Transfer *transfer, const Layouts *layouts, const Options *options,
                     View view);
void targets_begin(VkCommandBuffer commands, const Pass *pass, VkSubpassContents contents);
void targets_resolve(const Targets *targets, VkCommandBuffer commands);
// Copies the output's RGBA8 pixels to the host. The device must be idle.
void targets_read(const Targets *targets, Transfer *transfer, uint8_t *pixels);
