#include "render/extra_sets.h"

ExtraSets extra_sets_create(const RenderContext *context) {
    const Options *options = context->options;
    if (!options->extra_sets)
        return (ExtraSets){0};
    SetLayout layout = {.bindings = {{BINDING(COMBINED_IMAGE_SAMPLER, VK_SHADER_STAGE_FRAGMENT_BIT),
                                      .pImmutableSamplers = &context->resources->layouts.smooth}},
                        1};
    ExtraSets sets = {descriptors_layout(context->scope, layout),
                      .image = descriptors_sampled(
                          materials_texture(&context->resources->materials, context->scene, 0).view)};
    for (uint32_t frame = 0; frame < options->frames_in_flight; frame++)
        sets.pools[frame] = descriptors_pool(context->scope, &sets.layout, options->extra_sets);
    return sets;
}

void extra_sets_write(const ExtraSets *sets, Recorder *recorder) {
    const Device *device = recorder->context->device;
    uint32_t count = recorder->context->options->extra_sets;
    if (!count)
        return;
    VkDescriptorSetAllocateInfo allocation = {STYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                              .descriptorPool = sets->pools[recorder->frame],
                                              .descriptorSetCount = 1, .pSetLayouts = &sets->layout.handle};
    VK_CHECK(vkResetDescriptorPool(device->handle, allocation.descriptorPool, 0));
    for (uint32_t i = 0; i < count; i++) {
        VkDescriptorSet set;
        VK_CHECK(vkAllocateDescriptorSets(device->handle, &allocation, &set));
        descriptors_write_images(device, set, &sets->layout, 0, &sets->image);
    }
    recorder->counts[COUNT_DESCRIPTOR_WRITES] += count;
}
