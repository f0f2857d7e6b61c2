// As material_update, but the set is written through an update template.
#pragma once

#include "render/techniques/material_update.h"

static void *template_create(RenderContext *context) {
    VkDescriptorUpdateTemplateCreateInfo info = {
        STYPE(DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO),
        .descriptorUpdateEntryCount = 1,
        .pDescriptorUpdateEntries =
            &(VkDescriptorUpdateTemplateEntry){.descriptorCount = 1,
                                               .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                               .stride = sizeof(VkDescriptorImageInfo)},
        .templateType = VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET,
        .descriptorSetLayout = context->layouts.material.handle,
    };
    VkDescriptorUpdateTemplate template;
    SCOPE_CREATE(context->scope, DescriptorUpdateTemplate, DESCRIPTOR_UPDATE_TEMPLATE, &info, &template);
    return update_create_supplies(context, template);
}

static inline void template_bind(const Loop *loop, StateKey key) {
    const SetSupply *supply = loop->states[AXIS_MATERIAL];
    VkDescriptorSet set = update_allocate(supply);
    vkUpdateDescriptorSetWithTemplate(supply->device, set, supply->template,
                                      &supply->images[key_material(key)]);
    loop->recorder->counts[COUNT_DESCRIPTOR_WRITES]++;
    sets_bind_one(loop, &set);
}

static const MaterialTechnique material_template = {
    {.create = template_create, .start_thread = update_start_thread, .before_draws = sets_bind_frame},
    .bind = template_bind,
};
