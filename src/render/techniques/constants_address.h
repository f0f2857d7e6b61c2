// As constants_ring, but the shader is given the device address of each draw's constants, as a push constant.
#pragma once

#include "render/techniques/constants_ring.h"

static void address_demand(Demands *demands) {
    ring_demand(demands);
    demands->push_bytes += sizeof(VkDeviceAddress);
}

static void address_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->push_bytes += sizeof(VkDeviceAddress);
    interface_add_variant(interface, "ADDRESS");
}

static inline void address_deliver(const Loop *loop, const char *constants) {
    RingRegion *region = loop->states[AXIS_CONSTANTS];
    VkDeviceAddress address = region->address + region->offset;
    ring_write(region->mapped + region->offset, constants, loop->constant_bytes);
    region->offset += region->stride;
    loop_push_constants(loop, &address, sizeof address);
}

static const ConstantsTechnique constants_address = {
    {FEATURE(BUFFER_ADDRESS), .demand = address_demand, .describe = address_describe, .create = ring_create,
     .prepare = ring_prepare, .start_thread = ring_start_thread},
    .deliver = address_deliver,
};
