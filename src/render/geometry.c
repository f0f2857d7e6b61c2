#include "render/geometry.h"

#include "base/containers.h"
#include "base/random.h"

#include <string.h>

static size_t index_bytes(const Geometry *geometry) {
    return geometry->index_type == VK_INDEX_TYPE_UINT16 ? sizeof(uint16_t) : sizeof(uint32_t);
}

// Builds the mesh straight into the staging buffer.
static void upload_mesh(const Geometry *geometry, Transfer *transfer, MeshShape shape, size_t number) {
    size_t vertex_bytes = shape.vertices * sizeof(Vertex),
           index_count = 3 * (size_t)mesh_triangles(shape.vertices);
    VkDeviceSize staged = transfer_reserve(transfer, vertex_bytes + index_count * sizeof(uint32_t));
    char *vertices = transfer->staging.mapped + staged, *indices = vertices + vertex_bytes;
    mesh_build(shape, (Vertex *)vertices, (uint32_t *)indices);
    for (size_t i = 0; geometry->index_type == VK_INDEX_TYPE_UINT16 && i < index_count; i++) {
        uint16_t narrow = (uint16_t)((uint32_t *)indices)[i];
        memcpy(indices + i * sizeof narrow, &narrow, sizeof narrow);
    }
    VkMultiDrawIndexedInfoEXT range = geometry->ranges[number];
    MeshBuffer buffer = geometry->buffers[number];
    VkBufferCopy copies[] = {
        {staged, buffer.vertex_offset + (VkDeviceSize)range.vertexOffset * sizeof(Vertex), vertex_bytes},
        {staged + vertex_bytes, range.firstIndex * index_bytes(geometry),
         range.indexCount * index_bytes(geometry)},
    };
    vkCmdCopyBuffer(transfer_commands(transfer), transfer->staging.handle, buffer.buffer, COUNT_OF(copies),
                    copies);
}

static void add_buffer(Geometry *geometry, Transfer *transfer, const MeshShape *meshes, size_t first,
                       size_t end, bool fetched) {
    uint32_t vertices = 0, indices = 0;
    for (size_t i = first; i < end; i++) {
        geometry->ranges[i] =
            (VkMultiDrawIndexedInfoEXT){indices, 3 * meshes[i].triangles, (int32_t)vertices};
        vertices += meshes[i].vertices;
        indices += 3 * meshes[i].triangles;
    }
    VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
        (fetched ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT : VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    // A shader that fetches counts vertices from the buffer's start.
    size_t indices_end = indices * index_bytes(geometry);
    size_t skipped = fetched ? (indices_end + sizeof(Vertex) - 1) / sizeof(Vertex) : 0;
    VkDeviceSize vertex_offset = fetched ? 0 : round_up(indices_end, 16);
    geometry->last = scope_buffer(&geometry->scope, vertex_offset + (skipped + vertices) * sizeof(Vertex),
                                  usage, MEMORY_DEVICE);
    for (size_t i = first; i < end; i++) {
        geometry->buffers[i] = (MeshBuffer){geometry->last.handle, vertex_offset};
        geometry->ranges[i].vertexOffset += (int32_t)skipped;
        upload_mesh(geometry, transfer, meshes[i], i);
    }
}

void geometry_prepare(Geometry *geometry, Transfer *transfer, const Scene *scene, const Options *options) {
    size_t count = arrlenu(scene->meshes);
    bool fetched = options_have(options, TRAIT_SHADER_FETCH);
    if (scope_holds(&geometry->scope, hash_bytes(scene->meshes, count * sizeof(MeshShape),
                                                 2 * options->vertex_buffers + fetched)))
        return;
    geometry->ranges = memory_resize(geometry->ranges, count, sizeof *geometry->ranges);
    geometry->buffers = memory_resize(geometry->buffers, count, sizeof *geometry->buffers);
    geometry->index_type = VK_INDEX_TYPE_UINT16;
    for (size_t i = 0; i < count; i++)
        if (scene->meshes[i].vertices > UINT16_MAX)
            geometry->index_type = VK_INDEX_TYPE_UINT32;
    size_t step = options->vertex_buffers == VERTEX_BUFFERS_PER_MESH ? 1 : count;
    for (size_t first = 0; first < count; first += step)
        add_buffer(geometry, transfer, scene->meshes, first, first + step, fetched);
}

void geometry_finish(Geometry *geometry) {
    scope_clear(&geometry->scope);
    free(geometry->ranges);
    free(geometry->buffers);
}
