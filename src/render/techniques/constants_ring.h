// Each draw's constants are written to a mapped uniform buffer, and found by a dynamic offset. Each thread of
// each frame in flight has a region of it.
#pragma once

#include "draw/ring.h"
#include "render/technique.h"

enum { VECTOR_BYTES = 16 };

typedef struct {
    alignas(CACHE_LINE_BYTES) VkDescriptorSet set;
    char *mapped; // NULL if the memory is not kept mapped.
    VkDeviceMemory memory;
    VkDeviceAddress address;
    uint32_t offset, stride; // The offset is that of the next draw.
} RingRegion;

static Ring ring_of(const Adapter *adapter, const Options *options, uint32_t most_draws) {
    size_t alignment = options_have(options, TRAIT_DYNAMIC_OFFSET)
                           ? adapter->limits.minUniformBufferOffsetAlignment
                           : VECTOR_BYTES;
    return ring_layout(most_draws, options->threads, options->constant_bytes, alignment);
}

static void ring_demand(Demands *demands) {
    Ring ring = ring_of(demands->adapter, demands->options, demands_draws(demands));
    demands_allocation(demands, (double)ring_frame_bytes(ring), demands->options->frames_in_flight,
                       "bytes of constants");
}

static void ring_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->has_object_set = true;
    interface_add_variant(interface, "UNIFORM");
}

// Memory that is not kept mapped gets a buffer for each thread: one allocation cannot be mapped twice at
// once.
static RingRegion *ring_create_regions(const RenderContext *context, MemoryKind kind) {
    const Options *options = context->options;
    const Ring ring = ring_of(&context->device->adapter, options, context->queue->capacity);
    const uint32_t count = options->frames_in_flight * options->threads;
    const uint32_t sharers = kind == MEMORY_UNMAPPED ? 1 : options->threads;
    RingRegion *regions = scope_alloc(context->scope, count, sizeof *regions);
    VkDescriptorSet *sets = scope_alloc(context->scope, count, sizeof *sets);
    bool has_sets = context->layouts.key.has_object_set;
    if (has_sets)
        descriptors_allocate(context->scope, &context->layouts.object, count, sets);
    Buffer buffer = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i % sharers == 0)
            buffer = scope_buffer(
                context->scope, ring.region_bytes * sharers,
                has_sets ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, kind);
        VkDescriptorBufferInfo start = {buffer.handle, ring_region_offset(ring, i % sharers),
                                        options->constant_bytes};
        regions[i] = (RingRegion){sets[i], buffer.mapped ? buffer.mapped + start.offset : NULL, buffer.memory,
                                  buffer.address + start.offset, .stride = ring.stride};
        if (has_sets)
            descriptors_write_buffer(context->device, sets[i], &context->layouts.object, 0, start);
    }
    return regions;
}

static void *ring_create(RenderContext *context) {
    return ring_create_regions(context, MEMORY_STREAM);
}

typedef struct {
    const RenderContext *context;
    const RingRegion *regions; // Of one frame.
} RingRefresh;

static void ring_refresh_region(void *job, uint32_t thread) {
    const RingRefresh *refresh = job;
    const RenderContext *context = refresh->context;
    const RingRegion region = refresh->regions[thread];
    char *next = region.mapped;
    uint32_t end = context_first_draw(context, thread + 1);
    for (uint32_t i = context_first_draw(context, thread); i < end; i++, next += region.stride)
        ring_write(next, (const char *)scene_object(context->scene, context->queue->draws[i].object),
                   context->scene->constant_bytes);
}

static void ring_prepare(void *state, const RenderContext *context, uint32_t frame, bool replays) {
    if (replays)
        thread_pool_run(context->threads, ring_refresh_region,
                        &(RingRefresh){context, (RingRegion *)state + frame * context->options->threads});
}

static void *ring_start_thread(void *state, const Recorder *recorder) {
    RingRegion *region = (RingRegion *)state + recorder_number(recorder);
    region->offset = 0;
    return region;
}

static inline void ring_bind(const Loop *loop, RingRegion *region) {
    vkCmdBindDescriptorSets(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout, SET_OBJECT, 1,
                            &region->set, 1, &region->offset);
    region->offset += region->stride;
}

static inline void ring_deliver(const Loop *loop, const char *constants) {
    RingRegion *region = loop->states[AXIS_CONSTANTS];
    ring_write(region->mapped + region->offset, constants, loop->constant_bytes);
    ring_bind(loop, region);
}

static const ConstantsTechnique constants_ring = {
    {.demand = ring_demand,
     .describe = ring_describe,
     .create = ring_create,
     .prepare = ring_prepare,
     .start_thread = ring_start_thread},
    .deliver = ring_deliver,
};
