#include "base/containers.h"
#include "gpu/frame.h"

static void create_lanes(Renderer *renderer, Slot *slot) {
    const Options *options = renderer->options;
    Scope *scope = &renderer->scope;
    slot->lanes = memory_alloc(options->threads, sizeof(Lane));
    for (uint32_t thread = 0; thread < options->threads; thread++)
        slot->lanes[thread].pool = scope_command_pool(scope);
    if (renderer->layouts.key.source != SOURCE_UNIFORM)
        return;

    const SetLayout *layout = &renderer->gpu->layouts.object;
    VkDescriptorSet sets[LIMIT_THREADS];
    descriptors_allocate(scope, layout, options->threads, sets);
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if (options->constants == CONSTANTS_RING)
        slot->constants = scope_buffer(scope, ring_frame_bytes(renderer->ring), usage, MEMORY_STREAM);
    for (uint32_t thread = 0; thread < options->threads; thread++) {
        Lane *lane = &slot->lanes[thread];
        VkDescriptorBufferInfo region = {slot->constants.handle, 0, options->constant_bytes};
        if (options->constants == CONSTANTS_RING) {
            region.offset = ring_region_offset(renderer->ring, thread);
            lane->ring = slot->constants.mapped + region.offset;
        } else {
            // One allocation cannot be mapped by two threads at once.
            Buffer own = scope_buffer(scope, renderer->ring.region_bytes, usage, MEMORY_UNMAPPED);
            region.buffer = own.handle;
            lane->ring_memory = own.memory;
        }
        lane->ring_set = sets[thread];
        descriptors_write_buffer(scope->device, lane->ring_set, layout, 0, region);
    }
}

static void create_indexed_buffers(Renderer *renderer, Slot *slot) {
    const Options *options = renderer->options;
    const Scene *scene = renderer->scene;
    Scope *scope = &renderer->scope;
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    size_t bytes = (size_t)scene->object_count * scene->constant_bytes;
    if (options->constants == CONSTANTS_STORAGE) {
        slot->constants = scope_buffer(scope, bytes, storage, MEMORY_STREAM);
    } else if (slot == renderer->slots) {
        slot->constants =
            scope_buffer(scope, bytes, storage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
        transfer_to_buffer(&renderer->gpu->transfer, slot->constants, 0, scene->constants, bytes);
    } else {
        slot->constants = renderer->slots[0].constants;
    }
    bool driven = options->method == METHOD_GPU;
    size_t slot_bytes = driven || queue_lists_instances(options) ? scene->object_count * sizeof(uint32_t) : 0;
    slot->slots = scope_buffer(scope, slot_bytes, storage, driven ? MEMORY_DEVICE : MEMORY_STREAM);
    if (driven || options->method == METHOD_INDIRECT) {
        // After the arguments stands a count that holds no draw back.
        size_t argument_bytes = renderer->queue.capacity * sizeof(VkDrawIndexedIndirectCommand);
        slot->arguments = scope_buffer(scope, argument_bytes + sizeof(uint32_t),
                                       VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, MEMORY_STREAM);
        *(uint32_t *)(slot->arguments.mapped + argument_bytes) =
            MIN(renderer->queue.capacity, scope->device->adapter.limits.maxDrawIndirectCount);
    }
    descriptors_write_buffer(scope->device, slot->set, &renderer->layouts.frame, BINDING_OBJECTS,
                             descriptors_whole(slot->constants));
    descriptors_write_buffer(scope->device, slot->set, &renderer->layouts.frame, BINDING_INSTANCES,
                             descriptors_whole(slot->slots));
}

void frame_memory_create(Renderer *renderer) {
    const Options *options = renderer->options;
    Scope *scope = &renderer->scope;
    const SetLayout *layout = &renderer->layouts.frame;
    renderer->ring = ring_layout(renderer->queue.capacity, options->threads, options->constant_bytes,
                                 scope->device->adapter.limits.minUniformBufferOffsetAlignment);
    Buffer counter = {0};
    if (renderer->layouts.key.view == VIEW_ORDER) {
        counter = scope_buffer(
            scope, 0, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
        vkCmdFillBuffer(transfer_commands(&renderer->gpu->transfer), counter.handle, 0, VK_WHOLE_SIZE, 0);
    }
    VkDescriptorSet sets[LIMIT_FRAMES_IN_FLIGHT];
    descriptors_allocate(scope, layout, options->frames_in_flight, sets);
    for (uint32_t i = 0; i < options->frames_in_flight; i++) {
        Slot *slot = &renderer->slots[i];
        slot->set = sets[i];
        slot->fence = scope_fence(scope);
        slot->primaries = memory_alloc(frame_most_pieces(renderer), sizeof(VkCommandBuffer));
        slot->camera = scope_buffer(scope, sizeof(Camera), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MEMORY_STREAM);
        descriptors_write_buffer(scope->device, slot->set, layout, BINDING_CAMERA,
                                 descriptors_whole(slot->camera));
        if (counter.handle)
            descriptors_write_buffer(scope->device, slot->set, layout, BINDING_TABLES,
                                     descriptors_whole(counter));
        if (renderer->layouts.key.source >= SOURCE_INDEXED)
            create_indexed_buffers(renderer, slot);
        create_lanes(renderer, slot);
    }
}

void frame_memory_finish(Renderer *renderer) {
    for (Slot *slot = renderer->slots; slot < renderer->slots + renderer->options->frames_in_flight; slot++) {
        for (uint32_t thread = 0; thread < renderer->options->threads; thread++)
            for (size_t level = 0; level < COUNT_OF(slot->lanes->buffers); level++)
                arrfree(slot->lanes[thread].buffers[level]);
        free(slot->lanes);
        free(slot->primaries);
    }
}

static void write_arguments(void *context, Slice slice) {
    const Renderer *renderer = context;
    const Draw *draws = renderer->queue.draws;
    const VkMultiDrawIndexedInfoEXT *meshes = renderer->gpu->geometry.ranges;
    VkDrawIndexedIndirectCommand *arguments =
        (VkDrawIndexedIndirectCommand *)renderer->slot->arguments.mapped;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        VkMultiDrawIndexedInfoEXT mesh = meshes[key_mesh(draws[i].key)];
        arguments[i] = (VkDrawIndexedIndirectCommand){mesh.indexCount, draws[i].instances, mesh.firstIndex,
                                                      mesh.vertexOffset, draws[i].object};
    }
}

void frame_memory_write_arguments(Renderer *renderer) {
    slices_run(renderer->pool, renderer->queue.count, write_arguments, renderer);
}

static void refresh_region(void *context, uint32_t thread) {
    const Renderer *renderer = context;
    const DrawQueue *queue = &renderer->queue;
    char *next = renderer->slot->lanes[thread].ring;
    uint32_t end = slice_start(queue->count, thread + 1, renderer->ring.threads);
    for (uint32_t i = slice_start(queue->count, thread, renderer->ring.threads); i < end;
         i++, next += renderer->ring.stride)
        ring_write(next, (const char *)scene_object(renderer->scene, queue->draws[i].object),
                   renderer->scene->constant_bytes);
}

void frame_memory_refresh_ring(Renderer *renderer) {
    thread_pool_run(renderer->pool, refresh_region, renderer);
}
