// Vertex and index buffers, read by the fixed vertex input.
#pragma once

#include "render/technique.h"

// With six indices to a vertex, of the widest kind.
static double input_bytes(const Demands *demands) {
    return demands->estimate.mesh_vertices * (sizeof(Vertex) + 6 * sizeof(uint32_t));
}

static void input_demand(Demands *demands) {
    if (demands->options->vertex_buffers == VERTEX_BUFFERS_SHARED)
        demands_allocation(demands, input_bytes(demands), 1, "bytes of meshes");
    else
        demands->device_bytes += input_bytes(demands);
}

static void *input_create(RenderContext *context) {
    Geometry *geometry = &context->resources->geometry;
    geometry_prepare(geometry, &context->resources->gpu->transfer, context->scene, context->options);
    context->meshes = geometry->ranges;
    return geometry;
}

static inline void input_bind(const Loop *loop, StateKey key) {
    const Geometry *geometry = loop->recorder->states[AXIS_VERTICES];
    const MeshBuffer *mesh = &geometry->buffers[key_mesh(key)];
    vkCmdBindVertexBuffers(loop->commands, 0, 1, &mesh->buffer, &mesh->vertex_offset);
    vkCmdBindIndexBuffer(loop->commands, mesh->buffer, 0, geometry->index_type);
    loop->recorder->counts[COUNT_VERTEX_BUFFER_BINDS]++;
}

static const VertexTechnique vertices_input = {{.demand = input_demand, .create = input_create},
                                               .bind = input_bind};
