// All objects' constants are in one storage buffer of the device's own memory, uploaded once.
#pragma once

#include "render/techniques/constants_storage.h"

static void static_demand(Demands *demands) {
    storage_demand_copies(demands, 1);
}

static void *static_create(RenderContext *context) {
    const Scene *scene = context->scene;
    Buffer objects =
        scope_buffer(context->scope, storage_bytes(scene),
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_DEVICE);
    transfer_to_buffer(&context->resources->gpu->transfer, objects, 0, scene->constants,
                       storage_bytes(scene));
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        context->frames[frame].buffers[BINDING_OBJECTS] = objects;
    return NULL;
}

static const ConstantsTechnique constants_static = {
    .base = {.demand = static_demand, .describe = storage_describe, .create = static_create},
};
