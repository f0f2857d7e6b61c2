#include "calls/bindings.h"

static bool is_texels(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

static bool is_image_or_sampler(VkDescriptorType type) {
    return type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE || type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
}

// Each descriptor differs from its neighbours, and from the one that the other lot has in its place. But an
// input attachment must be the render pass's.
static void fill_infos(const Fixtures *fixtures, VkDescriptorType type, uint32_t side,
                       DescriptorInfos *infos) {
    for (uint32_t i = 0; i < MOST_DESCRIPTORS; i++, side ^= 1) {
        if (is_texels(type))
            infos->texels[i] = fixtures->texels[side];
        else if (type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
            infos->images[i] = (VkDescriptorImageInfo){VK_NULL_HANDLE, fixtures->storage_images[side].view,
                                                       VK_IMAGE_LAYOUT_GENERAL};
        else if (type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
            infos->images[i] = descriptors_sampled(fixtures->textures[i % 2].view);
        else if (is_image_or_sampler(type))
            infos->images[i] =
                (VkDescriptorImageInfo){fixtures->samplers[side], fixtures->textures[side].view,
                                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        else
            infos->buffers[i] = (VkDescriptorBufferInfo){fixtures->buffers[side].handle, 0, RANGE_BYTES};
    }
}

static void describe_get(const Fixtures *fixtures, VkDescriptorType type, uint32_t side, Bindings *bindings) {
    bindings->addresses[side] = (VkDescriptorAddressInfoEXT){
        STYPE(DESCRIPTOR_ADDRESS_INFO_EXT), .address = fixtures->buffers[side].address, .range = RANGE_BYTES,
        .format = is_texels(type) ? FIXTURE_FORMAT : VK_FORMAT_UNDEFINED};
    // The members of the union that have one type are interchangeable.
    bindings->gets[side] = (VkDescriptorGetInfoEXT){STYPE(DESCRIPTOR_GET_INFO_EXT), .type = type,
                                                    .data.pUniformBuffer = &bindings->addresses[side]};
    if (type == VK_DESCRIPTOR_TYPE_SAMPLER)
        bindings->gets[side].data.pSampler = &fixtures->samplers[side];
    else if (is_image_or_sampler(type))
        bindings->gets[side].data.pSampledImage = bindings->infos[side].images;
}

Bindings *bindings_create(Scope *scope, const Fixtures *fixtures, const SetLayout *layout, bool with_sets) {
    Bindings *bindings = scope_alloc(scope, 1, sizeof *bindings);
    VkDescriptorType type = layout->bindings->descriptorType;
    uint32_t count = layout->bindings->descriptorCount;
    bool has_buffers = !is_texels(type) && !is_image_or_sampler(type);
    bindings->entry =
        (VkDescriptorUpdateTemplateEntry){.descriptorCount = count,
                                          .descriptorType = type,
                                          .stride = has_buffers       ? sizeof(VkDescriptorBufferInfo)
                                                    : is_texels(type) ? sizeof(VkBufferView)
                                                                      : sizeof(VkDescriptorImageInfo)};
    if (with_sets)
        descriptors_allocate(scope, layout, COUNT_OF(bindings->sets), bindings->sets);
    for (uint32_t side = 0; side < COUNT_OF(bindings->infos); side++) {
        DescriptorInfos *infos = &bindings->infos[side];
        fill_infos(fixtures, type, side, infos);
        describe_get(fixtures, type, side, bindings);
        VkWriteDescriptorSet *write = &bindings->writes[side];
        *write = (VkWriteDescriptorSet){STYPE(WRITE_DESCRIPTOR_SET),
                                        .dstSet = bindings->sets[side],
                                        .descriptorCount = count,
                                        .descriptorType = type,
                                        .pImageInfo = is_image_or_sampler(type) ? infos->images : NULL,
                                        .pBufferInfo = has_buffers ? infos->buffers : NULL,
                                        .pTexelBufferView = is_texels(type) ? infos->texels : NULL};
        if (with_sets)
            vkUpdateDescriptorSets(scope->device->handle, 1, write, 0, NULL);
        if (layout->binding_count > 1)
            descriptors_write_images(scope->device, write->dstSet, layout, 1, infos->images);
        write->dstSet = bindings->sets[2];
    }
    return bindings;
}

size_t bindings_descriptor_bytes(const Adapter *adapter, VkDescriptorType type) {
    VkPhysicalDeviceDescriptorBufferPropertiesEXT device = {
        STYPE(PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_PROPERTIES_EXT)};
    adapter_properties(adapter, &device);
    const size_t sizes[] = {
        [VK_DESCRIPTOR_TYPE_SAMPLER] = device.samplerDescriptorSize,
        [VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT] = device.inputAttachmentDescriptorSize,
        [VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER] = device.combinedImageSamplerDescriptorSize,
        [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = device.sampledImageDescriptorSize,
        [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = device.storageImageDescriptorSize,
        [VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] = device.uniformTexelBufferDescriptorSize,
        [VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] = device.storageTexelBufferDescriptorSize,
        [VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] = device.uniformBufferDescriptorSize,
        [VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] = device.storageBufferDescriptorSize,
    };
    return sizes[type];
}
