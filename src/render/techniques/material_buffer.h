// All descriptors are written once into one descriptor buffer, which each command buffer binds once. A bind
// of a material only sets an offset in it.
#pragma once

#include "render/techniques/material_bindless.h"

#define DESCRIPTOR_BUFFER_USAGE                                                                              \
    (VK_BUFFER_USAGE_RESOURCE_DESCRIPTOR_BUFFER_BIT_EXT | VK_BUFFER_USAGE_SAMPLER_DESCRIPTOR_BUFFER_BIT_EXT)

// The materials' sets come first, or the one bindless set; then the set of each frame in flight.
typedef struct {
    const RenderContext *context;
    VkPhysicalDeviceDescriptorBufferPropertiesEXT sizes;
    Buffer buffer;
    VkDeviceSize material_bytes, frame_bytes, first_frame;
} DescriptorBuffer;

static VkPhysicalDeviceDescriptorBufferPropertiesEXT buffer_properties(const Adapter *adapter) {
    VkPhysicalDeviceDescriptorBufferPropertiesEXT properties = {
        STYPE(PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_PROPERTIES_EXT)};
    adapter_properties(adapter, &properties);
    return properties;
}

static void buffer_demand(Demands *demands) {
    VkPhysicalDeviceDescriptorBufferPropertiesEXT limits = buffer_properties(demands->adapter);
    double bytes =
        (double)round_up(limits.combinedImageSamplerDescriptorSize, limits.descriptorBufferOffsetAlignment) *
        demands->estimate.material_limit;
    demands_limit(demands, bytes, (double)limits.maxSamplerDescriptorBufferRange, "bytes of descriptors",
                  "maxSamplerDescriptorBufferRange");
    if (demands->options->bindless)
        bindless_demand(demands);
}

static void buffer_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->frame_flags = interface->material_flags =
        VK_DESCRIPTOR_SET_LAYOUT_CREATE_DESCRIPTOR_BUFFER_BIT_EXT;
}

static VkDeviceSize buffer_set_bytes(const DescriptorBuffer *descriptors, uint32_t set) {
    VkDeviceSize bytes;
    vkGetDescriptorSetLayoutSizeEXT(descriptors->context->device->handle,
                                    descriptors->context->layouts.sets[set], &bytes);
    return round_up(bytes, descriptors->sizes.descriptorBufferOffsetAlignment);
}

// `offset` is the set's in the buffer, plus that of an array's element.
static void buffer_write(const DescriptorBuffer *descriptors, uint32_t set, uint32_t binding,
                         VkDeviceSize offset, VkDescriptorType type, VkDescriptorDataEXT data, size_t bytes) {
    VkDevice device = descriptors->context->device->handle;
    VkDeviceSize within;
    vkGetDescriptorSetLayoutBindingOffsetEXT(device, descriptors->context->layouts.sets[set], binding,
                                             &within);
    VkDescriptorGetInfoEXT info = {STYPE(DESCRIPTOR_GET_INFO_EXT), .type = type, .data = data};
    vkGetDescriptorEXT(device, &info, bytes, descriptors->buffer.mapped + offset + within);
}

static void buffer_write_materials(const DescriptorBuffer *descriptors) {
    const RenderContext *context = descriptors->context;
    const VkPhysicalDeviceDescriptorBufferPropertiesEXT *sizes = &descriptors->sizes;
    const VkSampler *sampler = &context->resources->layouts.smooth;
    for (uint32_t i = 0; i < context->scene->material_limit; i++) {
        VkDescriptorImageInfo image =
            descriptors_sampled(materials_texture(&context->resources->materials, context->scene, i).view);
        image.sampler = *sampler;
        if (context->options->bindless)
            buffer_write(descriptors, SET_MATERIAL, 0, i * sizes->sampledImageDescriptorSize,
                         VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, (VkDescriptorDataEXT){.pSampledImage = &image},
                         sizes->sampledImageDescriptorSize);
        else
            buffer_write(descriptors, SET_MATERIAL, 0, i * descriptors->material_bytes,
                         VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                         (VkDescriptorDataEXT){.pCombinedImageSampler = &image},
                         sizes->combinedImageSamplerDescriptorSize);
    }
    if (context->options->bindless)
        buffer_write(descriptors, SET_MATERIAL, 1, 0, VK_DESCRIPTOR_TYPE_SAMPLER,
                     (VkDescriptorDataEXT){.pSampler = sampler}, sizes->samplerDescriptorSize);
}

static void buffer_write_frame(const DescriptorBuffer *descriptors, uint32_t frame) {
    const SetLayout *layout = &descriptors->context->layouts.frame;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        const Buffer *source = &descriptors->context->frames[frame].buffers[i];
        VkDescriptorType type = layout->bindings[i].descriptorType;
        VkDescriptorAddressInfoEXT range = {STYPE(DESCRIPTOR_ADDRESS_INFO_EXT), .address = source->address,
                                            .range = source->size};
        if (source->handle)
            buffer_write(
                descriptors, SET_FRAME, i, descriptors->first_frame + frame * descriptors->frame_bytes, type,
                (VkDescriptorDataEXT){.pStorageBuffer = &range},
                type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ? descriptors->sizes.uniformBufferDescriptorSize
                                                          : descriptors->sizes.storageBufferDescriptorSize);
    }
}

static void *buffer_create(RenderContext *context) {
    const Options *options = context->options;
    DescriptorBuffer *descriptors = scope_alloc(context->scope, 1, sizeof *descriptors);
    *descriptors = (DescriptorBuffer){context, .sizes = buffer_properties(&context->device->adapter)};
    descriptors->material_bytes = buffer_set_bytes(descriptors, SET_MATERIAL);
    descriptors->frame_bytes = buffer_set_bytes(descriptors, SET_FRAME);
    descriptors->first_frame =
        descriptors->material_bytes * (options->bindless ? 1 : context->scene->material_limit);
    VkMemoryRequirements wanted = {descriptors->first_frame +
                                       descriptors->frame_bytes * options->frames_in_flight,
                                   descriptors->sizes.descriptorBufferOffsetAlignment, UINT32_MAX};
    descriptors->buffer = scope_buffer_as(context->scope, wanted, DESCRIPTOR_BUFFER_USAGE, MEMORY_STREAM);
    buffer_write_materials(descriptors);
    for (uint32_t frame = 0; frame < options->frames_in_flight; frame++)
        buffer_write_frame(descriptors, frame);
    return descriptors;
}

static void buffer_adapt_pipeline(const void *state UNUSED, PipelineRequest *request) {
    if (request->key.kind != PIPELINE_LIGHTING)
        request->flags |= VK_PIPELINE_CREATE_DESCRIPTOR_BUFFER_BIT_EXT;
}

static void buffer_bind_frame(Recorder *recorder) {
    const DescriptorBuffer *descriptors = recorder->states[AXIS_MATERIAL];
    bool bindless = recorder->context->options->bindless;
    VkDescriptorBufferBindingInfoEXT binding = {
        STYPE(DESCRIPTOR_BUFFER_BINDING_INFO_EXT), .address = descriptors->buffer.address,
        .usage = DESCRIPTOR_BUFFER_USAGE | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkDeviceSize offsets[] = {[SET_FRAME] =
                                  descriptors->first_frame + recorder->frame * descriptors->frame_bytes,
                              [SET_MATERIAL] = 0};
    vkCmdBindDescriptorBuffersEXT(recorder->commands, 1, &binding);
    vkCmdSetDescriptorBufferOffsetsEXT(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       recorder->context->layouts.objects, SET_FRAME, bindless ? 2 : 1,
                                       (uint32_t[]){0, 0}, offsets);
    recorder->counts[COUNT_MATERIAL_BINDS] += bindless;
}

static inline void buffer_bind(const Loop *loop, StateKey key) {
    static const uint32_t only_buffer = 0;
    const DescriptorBuffer *descriptors = loop->states[AXIS_MATERIAL];
    VkDeviceSize offset = key_material(key) * descriptors->material_bytes;
    vkCmdSetDescriptorBufferOffsetsEXT(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout,
                                       SET_MATERIAL, 1, &only_buffer, &offset);
    loop->recorder->counts[COUNT_MATERIAL_BINDS]++;
}

static const MaterialTechnique material_buffer = {
    {FEATURE(DESCRIPTOR_BUFFER), .demand = buffer_demand, .describe = buffer_describe,
     .create = buffer_create, .adapt_pipeline = buffer_adapt_pipeline, .before_draws = buffer_bind_frame},
    .bind = buffer_bind,
};
