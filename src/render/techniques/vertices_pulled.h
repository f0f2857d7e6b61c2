// The vertex shader reads its vertex from a storage buffer. Indices still come from an index buffer, so that
// the GPU can reuse shaded vertices.
#pragma once

#include "render/techniques/vertices_input.h"

static void pulled_demand(Demands *demands) {
    input_demand(demands);
    DEMAND_LIMIT(demands, input_bytes(demands), "bytes of meshes", maxStorageBufferRange);
}

static void pulled_describe(ShaderInterface *interface, const Scene *scene UNUSED) {
    interface->fetches_vertices = true;
    interface_add_variant(interface, "FETCHES");
}

static void pulled_share(RenderContext *context, Buffer geometry) {
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        context->frames[frame].buffers[BINDING_GEOMETRY] = geometry;
}

static void *pulled_create(RenderContext *context) {
    Geometry *geometry = input_create(context);
    pulled_share(context, geometry->last);
    return geometry;
}

static inline void pulled_bind(const Loop *loop, StateKey key UNUSED) {
    const Geometry *geometry = loop->recorder->states[AXIS_VERTICES];
    vkCmdBindIndexBuffer(loop->commands, geometry->last.handle, 0, geometry->index_type);
}

static const VertexTechnique vertices_pulled = {
    {.demand = pulled_demand, .describe = pulled_describe, .create = pulled_create},
    .bind = pulled_bind,
};
