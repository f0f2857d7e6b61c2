// A scene's meshes on the device. They are kept for the next case that has the same ones.
#pragma once

#include "gpu/transfer.h"
#include "scene/scene.h"

typedef struct {
    // Indices come first: lavapipe 22 ignores an index buffer's offset in indirect draws.
    VkBuffer buffer;
    VkDeviceSize vertex_offset;
} MeshBuffer;

typedef struct {
    Scope scope;
    VkMultiDrawIndexedInfoEXT *ranges; // For each mesh, what any kind of draw needs to know.
    MeshBuffer *buffers;               // For each mesh; all the same unless there is one per mesh.
    VkIndexType index_type;
    Buffer last; // The only one, unless there is one per mesh.
} Geometry;

void geometry_prepare(Geometry *geometry, Transfer *transfer, const Scene *scene, const Options *options);
void geometry_finish(Geometry *geometry);
