// Each bind pushes the material's descriptor into the command buffer. There is no set to allocate.
#pragma once

#include "render/techniques/material_update.h"

static void push_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->material_flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
}

static void *push_create(RenderContext *context) {
    return update_images(context);
}

static inline void push_bind(const Loop *loop, StateKey key) {
    const VkDescriptorImageInfo *images = loop->states[AXIS_MATERIAL];
    VkWriteDescriptorSet write = update_write(loop, VK_NULL_HANDLE, &images[key_material(key)]);
    vkCmdPushDescriptorSetKHR(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout, SET_MATERIAL, 1,
                              &write);
    loop->recorder->counts[COUNT_MATERIAL_BINDS]++;
}

static const MaterialTechnique material_push = {
    {FEATURE(PUSH_DESCRIPTORS), .describe = push_describe, .create = push_create,
     .before_draws = sets_bind_frame},
    .bind = push_bind,
};
