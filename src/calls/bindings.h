// Two lots of descriptors of one type, in each form that Vulkan takes them in.
#pragma once

#include "calls/programs.h"

enum { MOST_DESCRIPTORS = 16 };

// The types that a shader reads by themselves: ROW(name, TYPE, how many "many" are).
#define READ_TYPES(ROW)                                                                                      \
    ROW("uniform-buffer", UNIFORM_BUFFER, 12)                                                                \
    ROW("storage-buffer", STORAGE_BUFFER, 8)                                                                 \
    ROW("combined-sampler", COMBINED_IMAGE_SAMPLER, 16)                                                      \
    ROW("sampled-image", SAMPLED_IMAGE, 16)                                                                  \
    ROW("storage-image", STORAGE_IMAGE, 16)                                                                  \
    ROW("uniform-texels", UNIFORM_TEXEL_BUFFER, 16)                                                          \
    ROW("storage-texels", STORAGE_TEXEL_BUFFER, 16)

// Those that need a render pass, or an image.
#define INPUT_TYPE(ROW) ROW("input-attachment", INPUT_ATTACHMENT, 4)
#define SAMPLER_TYPE(ROW) ROW("sampler", SAMPLER, 16)

// For a row's `program`.
#define READS(TYPE, count, flags) .program = {VK_DESCRIPTOR_TYPE_##TYPE, count, .set_flags = (flags)}

typedef union {
    VkDescriptorBufferInfo buffers[MOST_DESCRIPTORS];
    VkDescriptorImageInfo images[MOST_DESCRIPTORS];
    VkBufferView texels[MOST_DESCRIPTORS];
} DescriptorInfos;

typedef struct {
    DescriptorInfos infos[2];
    VkDescriptorUpdateTemplateEntry entry; // That reads one of those.
    VkWriteDescriptorSet writes[2];        // Of each lot, to the third set.
    VkDescriptorSet sets[3];               // The first two hold the lots.

    // For descriptor buffers: the first descriptor of each lot.
    VkDescriptorAddressInfoEXT addresses[2];
    VkDescriptorGetInfoEXT gets[2];
} Bindings;

// For the layout's first binding; a second gets an image. Without sets, their handles are null.
Bindings *bindings_create(Scope *scope, const Fixtures *fixtures, const SetLayout *layout, bool with_sets);
// The bytes of one descriptor in a descriptor buffer.
size_t bindings_descriptor_bytes(const Adapter *adapter, VkDescriptorType type);
