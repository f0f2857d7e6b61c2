// A descriptor set for each material, written once.
#pragma once

#include "render/techniques/material_bindless.h"

static void *sets_create(RenderContext *context) {
    const Scene *scene = context->scene;
    const SetLayout *layout = &context->layouts.material;
    VkDescriptorSet *sets = scope_alloc(context->scope, scene->material_limit, sizeof *sets);
    descriptors_allocate(context->scope, layout, scene->material_limit, sets);
    for (uint32_t i = 0; i < scene->material_limit; i++) {
        VkDescriptorImageInfo image = descriptors_sampled(context->resources->materials.textures[i].view);
        if (scene->material_used[i])
            descriptors_write_images(context->device, sets[i], layout, 0, &image);
    }
    return sets;
}

static void sets_bind_frame(Recorder *recorder) {
    recorder_bind_frame_sets(recorder, recorder->context->layouts.objects, VK_NULL_HANDLE);
}

static inline void sets_bind_one(const Loop *loop, const VkDescriptorSet *set) {
    vkCmdBindDescriptorSets(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout, SET_MATERIAL, 1,
                            set, 0, NULL);
    loop->recorder->counts[COUNT_MATERIAL_BINDS]++;
}

static inline void sets_bind(const Loop *loop, StateKey key) {
    const VkDescriptorSet *sets = loop->states[AXIS_MATERIAL];
    sets_bind_one(loop, &sets[key_material(key)]);
}

static const MaterialTechnique material_sets = {
    {.create = sets_create, .before_draws = sets_bind_frame},
    .bindless = &material_bindless,
    .bind = sets_bind,
};
