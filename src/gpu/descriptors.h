// Descriptor set layouts, and sets made from them.
#pragma once

#include "gpu/scope.h"

enum { MOST_BINDINGS = 5 };

typedef struct {
    VkDescriptorSetLayout handle;
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS]; // Binding n is at index n.
    uint32_t binding_count;
    VkDescriptorSetLayoutCreateFlags flags;
} SetLayout;

#define BINDING(TYPE, stages) .descriptorType = VK_DESCRIPTOR_TYPE_##TYPE, .stageFlags = (stages)

// Fills in the handle, the bindings' numbers, and a count of 1 where there is none.
SetLayout descriptors_layout(Scope *scope, SetLayout layout);
// `push` may be empty.
VkPipelineLayout descriptors_pipeline_layout(Scope *scope, const VkDescriptorSetLayout *sets, uint32_t count,
                                             VkPushConstantRange push);
// With room for so many sets.
VkDescriptorPool descriptors_pool(Scope *scope, const SetLayout *layout, uint32_t count);
// From a new pool of just that size.
void descriptors_allocate(Scope *scope, const SetLayout *layout, uint32_t count, VkDescriptorSet *sets);

static inline VkDescriptorImageInfo descriptors_sampled(VkImageView view) {
    return (VkDescriptorImageInfo){.imageView = view,
                                   .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

void descriptors_write_buffer(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, VkDescriptorBufferInfo buffer);
// One image for each descriptor of the binding.
void descriptors_write_images(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, const VkDescriptorImageInfo *images);
// A new set with a whole buffer at each binding, but for those that are null.
VkDescriptorSet descriptors_of_buffers(Scope *scope, const SetLayout *layout, const Buffer *buffers);
