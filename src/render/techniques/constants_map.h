// As constants_ring, but the memory is mapped and unmapped for each draw.
#pragma once

#include "render/techniques/constants_ring.h"

static void *map_create(RenderContext *context) {
    return ring_create_regions(context, MEMORY_UNMAPPED);
}

static inline void map_deliver(const Loop *loop, const char *constants) {
    RingRegion *region = loop->states[AXIS_CONSTANTS];
    VkDevice device = loop->recorder->context->device->handle;
    void *mapped;
    VK_CHECK(vkMapMemory(device, region->memory, region->offset, loop->constant_bytes, 0, &mapped));
    ring_write(mapped, constants, loop->constant_bytes);
    vkUnmapMemory(device, region->memory);
    ring_bind(loop, region);
}

static const ConstantsTechnique constants_map = {
    {.demand = ring_demand,
     .describe = ring_describe,
     .create = map_create,
     .start_thread = ring_start_thread},
    .deliver = map_deliver,
};
