// One descriptor set with all the textures, which the shader indexes by the object's material.
#pragma once

#include "render/technique.h"

static void bindless_demand(Demands *demands) {
    const VkPhysicalDeviceLimits *limits = &demands->adapter->limits;
    demands_limit(demands, demands->estimate.material_limit,
                  MIN(limits->maxPerStageDescriptorSampledImages, limits->maxDescriptorSetSampledImages),
                  "bindless textures", "maxPerStageDescriptorSampledImages");
}

static void *bindless_create(RenderContext *context) {
    const Scene *scene = context->scene;
    VkDescriptorImageInfo *images = scope_alloc(context->scope, scene->material_limit, sizeof *images);
    for (uint32_t i = 0; i < scene->material_limit; i++)
        images[i] = descriptors_sampled(materials_texture(&context->resources->materials, scene, i).view);
    VkDescriptorSet *set = scope_alloc(context->scope, 1, sizeof *set);
    descriptors_allocate(context->scope, &context->layouts.material, 1, set);
    descriptors_write_images(context->device, *set, &context->layouts.material, 0, images);
    return set;
}

static void bindless_bind_frame(Recorder *recorder) {
    const VkDescriptorSet *set = recorder->states[AXIS_MATERIAL];
    recorder_bind_frame_sets(recorder, recorder->context->layouts.objects, *set);
}

static const MaterialTechnique material_bindless = {
    .base = {.demand = bindless_demand, .create = bindless_create, .before_draws = bindless_bind_frame},
};
