// Descriptor set layouts, and sets made from them.
#pragma once

#include "gpu/scope.h"

enum { MOST_BINDINGS = 5 };

typedef struct {
    VkDescriptorSetLayout handle;
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS]; // Binding n is at index n.
    uint32_t binding_count;
} SetLayout;

// Fills in the handle, the bindings' numbers, and a count of 1 where there is none.
SetLayout descriptors_layout(Scope *scope, SetLayout layout);
// From a new pool of just that size.
void descriptors_allocate(Scope *scope, const SetLayout *layout, uint32_t count, VkDescriptorSet *sets);

static inline VkDescriptorBufferInfo descriptors_whole(Buffer buffer) {
    return (VkDescriptorBufferInfo){buffer.handle, 0, VK_WHOLE_SIZE};
}

void descriptors_write_buffer(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, VkDescriptorBufferInfo buffer);
// One image for each descriptor of the binding.
void descriptors_write_images(const Device *device, VkDescriptorSet set, const SetLayout *layout,
                              uint32_t binding, const VkDescriptorImageInfo *images);
