// All descriptors are written once into a resource heap and a sampler heap. The shaders' bindings are mapped
// to them, and a bind of a material only pushes its index.
#pragma once

#include "render/technique.h"

#if HAS_DESCRIPTOR_HEAPS

// After all other push data.
typedef struct {
    uint32_t frame, material;
} HeapIndices;

// The resource heap has the buffers of each frame that there could be, and then the textures. Each heap ends
// with the range that the driver reserves.
typedef struct {
    uint32_t indices_offset; // Of the HeapIndices.
    VkBindHeapInfoEXT resources, samplers;
    VkDescriptorSetAndBindingMappingEXT mappings[3];
    VkShaderDescriptorSetAndBindingMappingInfoEXT mapping;
} Heaps;

typedef struct {
    VkPhysicalDeviceDescriptorHeapPropertiesEXT limits;
    uint32_t buffer_bytes, frame_bytes, image_bytes, first_image;
} HeapShape;

static HeapShape heap_shape(const Adapter *adapter) {
    HeapShape shape = {.limits = {STYPE(PHYSICAL_DEVICE_DESCRIPTOR_HEAP_PROPERTIES_EXT)}};
    adapter_properties(adapter, &shape.limits);
    shape.buffer_bytes =
        (uint32_t)round_up(shape.limits.bufferDescriptorSize, shape.limits.bufferDescriptorAlignment);
    shape.image_bytes =
        (uint32_t)round_up(shape.limits.imageDescriptorSize, shape.limits.imageDescriptorAlignment);
    shape.frame_bytes = MOST_BINDINGS * shape.buffer_bytes;
    shape.first_image = (uint32_t)round_up((size_t)LIMIT_FRAMES_IN_FLIGHT * shape.frame_bytes,
                                           shape.limits.imageDescriptorAlignment);
    return shape;
}

// Every device's heap has room for LIMIT_MATERIALS textures.
static void heap_demand(Demands *demands) {
    demands_limit(demands, (double)(demands->push_bytes + sizeof(HeapIndices)),
                  (double)heap_shape(demands->adapter).limits.maxPushDataSize, "bytes of push data",
                  "maxPushDataSize");
}

static void heap_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->has_no_layout = true;
}

// Gives where to write the descriptors.
static char *heap_allocate(Scope *scope, VkDeviceSize bytes, VkDeviceSize reserved, VkDeviceSize alignment,
                           VkBindHeapInfoEXT *heap) {
    bytes = round_up(bytes, alignment);
    Buffer buffer = scope_buffer_as(scope, (VkMemoryRequirements){bytes + reserved, alignment, UINT32_MAX},
                                    VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT, MEMORY_STREAM);
    *heap = (VkBindHeapInfoEXT){STYPE(BIND_HEAP_INFO_EXT), .heapRange = {buffer.address, buffer.size},
                                .reservedRangeOffset = bytes, .reservedRangeSize = reserved};
    return buffer.mapped;
}

static void heap_write(const RenderContext *context, VkDescriptorType type, VkResourceDescriptorDataEXT data,
                       VkHostAddressRangeEXT place) {
    VkResourceDescriptorInfoEXT info = {STYPE(RESOURCE_DESCRIPTOR_INFO_EXT), .type = type, .data = data};
    VK_CHECK(vkWriteResourceDescriptorsEXT(context->device->handle, 1, &info, &place));
}

static void heap_write_resources(const RenderContext *context, const HeapShape *shape, char *heap) {
    const SetLayout *layout = &context->layouts.frame;
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        for (uint32_t i = 0; i < layout->binding_count; i++) {
            const Buffer *buffer = &context->frames[frame].buffers[i];
            if (buffer->handle)
                heap_write(
                    context, layout->bindings[i].descriptorType,
                    (VkResourceDescriptorDataEXT){
                        .pAddressRange = &(VkDeviceAddressRangeEXT){buffer->address, buffer->size}},
                    (VkHostAddressRangeEXT){heap + frame * shape->frame_bytes + i * shape->buffer_bytes,
                                            shape->buffer_bytes});
        }
    for (uint32_t i = 0; i < context->scene->material_limit; i++) {
        Image texture = materials_texture(&context->resources->materials, context->scene, i);
        VkImageViewCreateInfo view = {
            STYPE(IMAGE_VIEW_CREATE_INFO), .image = texture.handle, .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = texture.format,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
        VkImageDescriptorInfoEXT image = {STYPE(IMAGE_DESCRIPTOR_INFO_EXT), .pView = &view,
                                          .layout = READ_LAYOUT};
        heap_write(
            context, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, (VkResourceDescriptorDataEXT){.pImage = &image},
            (VkHostAddressRangeEXT){heap + shape->first_image + i * shape->image_bytes, shape->image_bytes});
    }
}

static VkDescriptorSetAndBindingMappingEXT heap_mapping(uint32_t set, uint32_t binding, uint32_t count,
                                                        VkDescriptorMappingSourceEXT source) {
    return (VkDescriptorSetAndBindingMappingEXT){STYPE(DESCRIPTOR_SET_AND_BINDING_MAPPING_EXT),
                                                 .descriptorSet = set,
                                                 .firstBinding = binding,
                                                 .bindingCount = count,
                                                 .resourceMask = VK_SPIRV_RESOURCE_TYPE_ALL_EXT,
                                                 .source = source};
}

// The one sampler is at the start of its heap, so all that concerns it stays zero.
static void heap_map_bindings(Heaps *heaps, const HeapShape *shape, bool bindless) {
    const VkDescriptorMappingSourceEXT pushed = VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_PUSH_INDEX_EXT,
                                       constant = VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_CONSTANT_OFFSET_EXT;
    VkDescriptorSetAndBindingMappingEXT *frame = &heaps->mappings[0], *textures = &heaps->mappings[1],
                                        *sampler = &heaps->mappings[2];
    uint32_t material_offset = heaps->indices_offset + (uint32_t)offsetof(HeapIndices, material);
    *frame = heap_mapping(SET_FRAME, 0, MOST_BINDINGS, pushed);
    frame->sourceData.pushIndex =
        (VkDescriptorMappingSourcePushIndexEXT){.pushOffset = heaps->indices_offset,
                                                .heapIndexStride = shape->frame_bytes,
                                                .heapArrayStride = shape->buffer_bytes};
    *textures = heap_mapping(SET_MATERIAL, 0, 1, bindless ? constant : pushed);
    if (bindless)
        textures->sourceData.constantOffset = (VkDescriptorMappingSourceConstantOffsetEXT){
            .heapOffset = shape->first_image, .heapArrayStride = shape->image_bytes};
    else
        textures->sourceData.pushIndex =
            (VkDescriptorMappingSourcePushIndexEXT){.heapOffset = shape->first_image,
                                                    .pushOffset = material_offset,
                                                    .heapIndexStride = shape->image_bytes,
                                                    .samplerPushOffset = material_offset};
    *sampler = heap_mapping(SET_MATERIAL, 1, 1, constant);
    heaps->mapping = (VkShaderDescriptorSetAndBindingMappingInfoEXT){
        STYPE(SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT), .mappingCount = bindless ? 3 : 2,
        .pMappings = heaps->mappings};
}

static void *heap_create(RenderContext *context) {
    const HeapShape shape = heap_shape(&context->device->adapter);
    const VkPhysicalDeviceDescriptorHeapPropertiesEXT *limits = &shape.limits;
    Heaps *heaps = scope_alloc(context->scope, 1, sizeof *heaps);
    heaps->indices_offset = context->layouts.key.push_bytes;
    VkDeviceSize bytes = shape.first_image + (VkDeviceSize)context->scene->material_limit * shape.image_bytes;
    heap_write_resources(context, &shape,
                         heap_allocate(context->scope, bytes, limits->minResourceHeapReservedRange,
                                       limits->resourceHeapAlignment, &heaps->resources));
    char *sampler =
        heap_allocate(context->scope, limits->samplerDescriptorSize, limits->minSamplerHeapReservedRange,
                      limits->samplerHeapAlignment, &heaps->samplers);
    VK_CHECK(vkWriteSamplerDescriptorsEXT(context->device->handle, 1, &SMOOTH_SAMPLER,
                                          &(VkHostAddressRangeEXT){sampler, limits->samplerDescriptorSize}));
    heap_map_bindings(heaps, &shape, context->options->bindless);
    return heaps;
}

static void heap_adapt_pipeline(const void *state, PipelineRequest *request) {
    if (request->key.kind == PIPELINE_LIGHTING)
        return;
    request->flags |= VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT;
    request->shader_flags |= VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT;
    request->stage_next = &((const Heaps *)state)->mapping;
}

// A bind of a heap can make the GPU wait, so secondary command buffers take over those of their primary.
static void heap_inherit(void *state, Scope *scope, VkCommandBufferInheritanceInfo *inheritance) {
    Heaps *heaps = state;
    VkCommandBufferInheritanceDescriptorHeapInfoEXT *inherited = scope_alloc(scope, 1, sizeof *inherited);
    *inherited = (VkCommandBufferInheritanceDescriptorHeapInfoEXT){
        STYPE(COMMAND_BUFFER_INHERITANCE_DESCRIPTOR_HEAP_INFO_EXT), .pNext = inheritance->pNext,
        .pSamplerHeapBindInfo = &heaps->samplers, .pResourceHeapBindInfo = &heaps->resources};
    inheritance->pNext = inherited;
}

static void heap_bind_heaps(Recorder *recorder) {
    const Heaps *heaps = recorder->states[AXIS_MATERIAL];
    vkCmdBindResourceHeapEXT(recorder->commands, &heaps->resources);
    vkCmdBindSamplerHeapEXT(recorder->commands, &heaps->samplers);
}

static void heap_push_indices(Recorder *recorder, uint32_t material) {
    const Heaps *heaps = recorder->states[AXIS_MATERIAL];
    recorder_push_data(recorder->commands, heaps->indices_offset, &(HeapIndices){recorder->frame, material},
                       sizeof(HeapIndices));
}

static void heap_bind_frame(Recorder *recorder) {
    if (recorder->context->options->command_buffers == COMMAND_BUFFERS_PRIMARY)
        heap_bind_heaps(recorder);
    heap_push_indices(recorder, 0);
}

static inline void heap_bind(const Loop *loop, StateKey key) {
    const Heaps *heaps = loop->states[AXIS_MATERIAL];
    uint32_t material = key_material(key);
    recorder_push_data(loop->commands, heaps->indices_offset + (uint32_t)offsetof(HeapIndices, material),
                       &material, sizeof material);
    loop->recorder->counts[COUNT_MATERIAL_BINDS]++;
}

static const MaterialTechnique material_heap = {
    {FEATURE(DESCRIPTOR_HEAP), .demand = heap_demand, .describe = heap_describe, .create = heap_create,
     .adapt_pipeline = heap_adapt_pipeline, .before_secondaries = heap_bind_heaps,
     .before_draws = heap_bind_frame},
    .inherit = heap_inherit,
    .bind = heap_bind,
    .pushes_data = true,
};

#else
static const MaterialTechnique material_heap = {.base.features = FEATURE(DESCRIPTOR_HEAP)};
#endif
