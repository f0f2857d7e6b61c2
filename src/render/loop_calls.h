// The calls that several techniques make, but whose form another one decides. An inlined loop knows which.
#pragma once

#include "render/recorder.h"

enum { INDIRECT_STRIDE = sizeof(VkDrawIndexedIndirectCommand) };

// The first push constants of a mesh shader, whose calls have no first meshlet or instance of their own.
typedef struct {
    uint32_t first_meshlet, first_instance;
    VkDeviceAddress arguments; // Of an indirect call, whose entries have those two instead; else 0.
} MeshDraw;

static inline void recorder_push_data(VkCommandBuffer commands, uint32_t offset, const void *data,
                                      uint32_t size) {
#if HAS_DESCRIPTOR_HEAPS
    vkCmdPushDataEXT(commands,
                     &(VkPushDataInfoEXT){STYPE(PUSH_DATA_INFO_EXT), .offset = offset, .data = {data, size}});
#else
    (void)commands, (void)offset, (void)data, (void)size;
#endif
}

static inline void loop_push(const Loop *loop, uint32_t offset, const void *data, uint32_t size) {
    if (loop->pushes_data)
        recorder_push_data(loop->commands, offset, data, size);
    else
        vkCmdPushConstants(loop->commands, loop->layout,
                           loop->has_meshlets ? VK_SHADER_STAGE_MESH_BIT_EXT : VK_SHADER_STAGE_VERTEX_BIT,
                           offset, size, data);
}

static inline void loop_push_constants(const Loop *loop, const void *data, uint32_t size) {
    loop_push(loop, loop->has_meshlets ? sizeof(MeshDraw) : 0, data, size);
}

static inline void loop_draw(const Loop *loop, const VkMultiDrawIndexedInfoEXT *mesh, uint32_t instances,
                             uint32_t first_instance) {
    if (!loop->has_meshlets) {
        vkCmdDrawIndexed(loop->commands, mesh->indexCount, instances, mesh->firstIndex, mesh->vertexOffset,
                         first_instance);
        return;
    }
    loop_push(loop, 0, &(MeshDraw){(uint32_t)mesh->vertexOffset, first_instance, 0}, sizeof(MeshDraw));
    vkCmdDrawMeshTasksEXT(loop->commands, mesh->indexCount, instances, 1);
}

static inline void loop_point_to_arguments(const Loop *loop, const Buffer *buffer, VkDeviceSize offset) {
    if (loop->has_meshlets)
        loop_push(loop, 0, &(MeshDraw){.arguments = buffer->address + offset}, sizeof(MeshDraw));
}

static inline void loop_draw_indirect(const Loop *loop, const Buffer *buffer, VkDeviceSize offset,
                                      uint32_t count) {
    loop_point_to_arguments(loop, buffer, offset);
    (loop->has_meshlets ? vkCmdDrawMeshTasksIndirectEXT : vkCmdDrawIndexedIndirect)(
        loop->commands, buffer->handle, offset, count, INDIRECT_STRIDE);
}

// The count is in the same buffer.
static inline void loop_draw_counted(const Loop *loop, const Buffer *buffer, VkDeviceSize offset,
                                     VkDeviceSize count_offset, uint32_t most) {
    loop_point_to_arguments(loop, buffer, offset);
    (loop->has_meshlets ? vkCmdDrawMeshTasksIndirectCountEXT : vkCmdDrawIndexedIndirectCountKHR)(
        loop->commands, buffer->handle, offset, buffer->handle, count_offset, most, INDIRECT_STRIDE);
}
