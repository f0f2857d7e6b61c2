#include "gpu/descriptors.h"

#include <stdlib.h>

SetLayout descriptors_layout(Scope *scope, SetLayout layout) {
    for (uint32_t i = 0; i < layout.binding_count; i++) {
        layout.bindings[i].binding = i;
        layout.bindings[i].descriptorCount = MAX(layout.bindings[i].descriptorCount, 1);
    }
    VkDescriptorSetLayoutCreateInfo info = {STYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .flags = layout.flags,
                                            .bindingCount = layout.binding_count,
                                            .pBindings = layout.bindings};
    SCOPE_CREATE(scope, DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT, &info, &layout.handle);
    return layout;
}

VkPipelineLayout descriptors_pipeline_layout(Scope *scope, const VkDescriptorSetLayout *sets, uint32_t count,
                                             VkPushConstantRange push) {
    VkPipelineLayout layout;
    VkPipelineLayoutCreateInfo info = {
        STYPE(PIPELINE_LAYOUT_CREATE_INFO),      .setLayoutCount = count,      .pSetLayouts = sets,
        .pushConstantRangeCount = push.size > 0, .pPushConstantRanges = &push,
    };
    SCOPE_CREATE(scope, PipelineLayout, PIPELINE_LAYOUT, &info, &layout);
    return layout;
}

VkDescriptorPool descriptors_pool(Scope *scope, const SetLayout *layout, uint32_t count) {
    VkDescriptorPoolSize sizes[MOST_BINDINGS];
    for (uint32_t i = 0; i < layout->binding_count; i++)
        sizes[i] = (VkDescriptorPoolSize){layout->bindings[i].descriptorType,
                                          layout->bindings[i].descriptorCount * count};
    VkDescriptorPoolCreateInfo pool_info = {STYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = count,
                                            .poolSizeCount = layout->binding_count, .pPoolSizes = sizes};
    VkDescriptorPool pool;
    SCOPE_CREATE(scope, DescriptorPool, DESCRIPTOR_POOL, &pool_info, &pool);
    return pool;
}

void descriptors_allocate(Scope *scope, const SetLayout *layout, uint32_t count, VkDescriptorSet *sets) {
    VkDescriptorSetAllocateInfo info = {STYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                        .descriptorPool = descriptors_pool(scope, layout, count),
                                        .descriptorSetCount = 1, .pSetLayouts = &layout->handle};
    for (uint32_t i = 0; i < count; i++)
        VK_CHECK(vkAllocateDescriptorSets(scope->device->handle, &info, &sets[i]));
}

static void write_binding(const Device *device, VkDescriptorSet set, VkDescriptorSetLayoutBinding binding,
                          const VkDescriptorBufferInfo *buffer, const VkDescriptorImageInfo *images) {
    VkWriteDescriptorSet write = {
        STYPE(WRITE_DESCRIPTOR_SET),
        .dstSet = set,
        .dstBinding = binding.binding,
        .descriptorCount = binding.descriptorCount,
        .descriptorType = binding.descriptorType,
        .pImageInfo = images,
        .pBufferInfo = buffer,
    };
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

void descriptors_write_buffer(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, VkDescriptorBufferInfo buffer) {
    write_binding(device, set, layout->bindings[binding], &buffer, NULL);
}

void descriptors_write_images(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, const VkDescriptorImageInfo *images) {
    write_binding(device, set, layout->bindings[binding], NULL, images);
}

VkDescriptorSet descriptors_of_buffers(Scope *scope, const SetLayout *layout, const Buffer *buffers) {
    VkDescriptorSet set;
    descriptors_allocate(scope, layout, 1, &set);
    for (uint32_t i = 0; i < layout->binding_count; i++)
        if (buffers[i].handle)
            descriptors_write_buffer(scope->device, set, layout, i,
                                     (VkDescriptorBufferInfo){buffers[i].handle, 0, VK_WHOLE_SIZE});
    return set;
}
