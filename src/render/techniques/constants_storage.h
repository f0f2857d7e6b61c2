// All objects' constants are in a storage buffer for each frame in flight. It is mapped, so the queue of
// draws writes those of the objects that it keeps.
#pragma once

#include "render/technique.h"

static void storage_demand_copies(Demands *demands, uint32_t copies) {
    double bytes = (double)demands->options->draws * demands->options->constant_bytes;
    DEMAND_LIMIT(demands, bytes, "bytes of constants", maxStorageBufferRange);
    DEMAND_LIMIT(demands, (double)demands_instances(demands) * sizeof(uint32_t),
                 "bytes in the list of instances", maxStorageBufferRange);
    demands_allocation(demands, bytes, copies, "bytes of constants");
}

static void storage_demand(Demands *demands) {
    storage_demand_copies(demands, demands->options->frames_in_flight);
}

static void storage_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->indexes_objects = true;
    interface_add_variant(interface, "INDEXED");
}

static size_t storage_bytes(const Scene *scene) {
    return (size_t)scene->object_count * scene->constant_bytes;
}

static void *storage_create(RenderContext *context) {
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        context->frames[frame].buffers[BINDING_OBJECTS] = scope_buffer(
            context->scope, storage_bytes(context->scene), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MEMORY_STREAM);
    return NULL;
}

static const ConstantsTechnique constants_storage = {
    .base = {.demand = storage_demand, .describe = storage_describe, .create = storage_create},
};
