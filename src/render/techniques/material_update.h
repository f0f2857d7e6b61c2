// Each bind of a material allocates a descriptor set and writes it. Each thread of each frame in flight has a
// pool, which it resets whole.
#pragma once

#include "draw/slices.h"
#include "render/techniques/material_sets.h"

typedef struct {
    alignas(CACHE_LINE_BYTES) VkDevice device;
    VkDescriptorSetAllocateInfo allocation;
    const VkDescriptorImageInfo *images; // By material.
    VkDescriptorUpdateTemplate template; // Null unless material_template made one.
} SetSupply;

static VkDescriptorImageInfo *update_images(const RenderContext *context) {
    VkDescriptorImageInfo *images =
        scope_alloc(context->scope, context->scene->material_limit, sizeof *images);
    for (uint32_t i = 0; i < context->scene->material_limit; i++)
        images[i] = descriptors_sampled(context->resources->materials.textures[i].view);
    return images;
}

static SetSupply *update_create_supplies(const RenderContext *context, VkDescriptorUpdateTemplate template) {
    const Options *options = context->options;
    const SetLayout *layout = &context->layouts.material;
    const VkDescriptorImageInfo *images = update_images(context);
    uint32_t count = options->frames_in_flight * options->threads;
    uint32_t most_binds = slice_start(context->queue->capacity, 1, options->threads);
    SetSupply *supplies = scope_alloc(context->scope, count, sizeof *supplies);
    for (uint32_t i = 0; i < count; i++)
        supplies[i] = (SetSupply){context->device->handle,
                                  {STYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                   .descriptorPool = descriptors_pool(context->scope, layout, most_binds),
                                   .descriptorSetCount = 1, .pSetLayouts = &layout->handle},
                                  images,
                                  template};
    return supplies;
}

static void *update_create(RenderContext *context) {
    return update_create_supplies(context, VK_NULL_HANDLE);
}

static void *update_start_thread(void *state, const Recorder *recorder) {
    SetSupply *supply = (SetSupply *)state + recorder_number(recorder);
    VK_CHECK(vkResetDescriptorPool(supply->device, supply->allocation.descriptorPool, 0));
    return supply;
}

static inline VkDescriptorSet update_allocate(const SetSupply *supply) {
    VkDescriptorSet set;
    VK_CHECK(vkAllocateDescriptorSets(supply->device, &supply->allocation, &set));
    return set;
}

// Counts it too.
static inline VkWriteDescriptorSet update_write(const Loop *loop, VkDescriptorSet set,
                                                const VkDescriptorImageInfo *image) {
    loop->recorder->counts[COUNT_DESCRIPTOR_WRITES]++;
    return (VkWriteDescriptorSet){STYPE(WRITE_DESCRIPTOR_SET), .dstSet = set, .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = image};
}

static inline void update_bind(const Loop *loop, StateKey key) {
    const SetSupply *supply = loop->states[AXIS_MATERIAL];
    VkDescriptorSet set = update_allocate(supply);
    VkWriteDescriptorSet write = update_write(loop, set, &supply->images[key_material(key)]);
    vkUpdateDescriptorSets(supply->device, 1, &write, 0, NULL);
    sets_bind_one(loop, &set);
}

static const MaterialTechnique material_update = {
    {.create = update_create, .start_thread = update_start_thread, .before_draws = sets_bind_frame},
    .bind = update_bind,
};
