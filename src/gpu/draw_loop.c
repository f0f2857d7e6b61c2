// The loop that dcbench measures: whatever it adds to a draw is an error in the answer. It is written once
// and specialised at compile time, and has no lock, allocation, clock read or option test.
#include "gpu/frame.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// The least that maxMultiDrawCount may be.
enum { MULTI_DRAW_LIMIT = 1024 };

// Copies of what the loop needs: the compiler would reload anything shared after each call to the driver.
typedef struct {
    VkCommandBuffer commands;
    VkPipelineLayout layout;
    const Draw *draws;
    const VkMultiDrawIndexedInfoEXT *meshes;
    const VkPipeline *pipelines;
    const VkDescriptorSet *materials;
    const char *constants;
    uint32_t constant_bytes;
    StateKey state_mask;
} Loop;

ALWAYS_INLINE void bind_mesh(Recorder *recorder, StateKey key) {
    const Geometry *geometry = &recorder->renderer->gpu->geometry;
    const MeshBuffer *mesh = &geometry->buffers[key_mesh(key)];
    vkCmdBindVertexBuffers(recorder->commands, 0, 1, &mesh->buffer, &mesh->vertex_offset);
    vkCmdBindIndexBuffer(recorder->commands, mesh->buffer, 0, geometry->index_type);
    recorder->counts[COUNT_VERTEX_BUFFER_BINDS]++;
}

// `changed` has the bits in which the key differs from what is bound; `stale` those that need a bind.
ALWAYS_INLINE void bind_state(Recorder *recorder, const Loop *loop, StateKey key, StateKey changed,
                              StateKey stale) {
    if (stale & KEY_PIPELINE) {
        vkCmdBindPipeline(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          loop->pipelines[key_pipeline(key)]);
        recorder->counts[COUNT_PIPELINE_BINDS]++;
        if (__builtin_expect((changed & (KEY_BLEND | KEY_DEPTH)) != 0, 0)) {
            recorder->counts[COUNT_BLEND_CHANGES] += (changed & KEY_BLEND) != 0;
            recorder->counts[COUNT_DEPTH_CHANGES] += (changed & KEY_DEPTH) != 0;
        }
    }
    if (stale & KEY_MATERIAL) {
        vkCmdBindDescriptorSets(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout, SET_MATERIAL,
                                1, &loop->materials[key_material(key)], 0, NULL);
        recorder->counts[COUNT_MATERIAL_BINDS]++;
    }
    if (__builtin_expect((stale & KEY_MESH) != 0, 0))
        bind_mesh(recorder, key);
}

ALWAYS_INLINE void deliver_constants(const Recorder *recorder, const Loop *loop, Constants way,
                                     uint32_t object, char *ring, uint32_t offset,
                                     const VkDescriptorSet *ring_set) {
    const char *constants = loop->constants + (size_t)object * loop->constant_bytes;
    if (way == CONSTANTS_PUSH) {
        vkCmdPushConstants(loop->commands, loop->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, loop->constant_bytes,
                           constants);
        return;
    }
    if (way == CONSTANTS_MAP) {
        VkDevice device = recorder->renderer->gpu->device.handle;
        void *mapped;
        VK_CHECK(vkMapMemory(device, recorder->lane->ring_memory, offset, loop->constant_bytes, 0, &mapped));
        ring_write(mapped, constants, loop->constant_bytes);
        vkUnmapMemory(device, recorder->lane->ring_memory);
    } else {
        ring_write(ring + offset, constants, loop->constant_bytes);
    }
    vkCmdBindDescriptorSets(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, loop->layout, SET_OBJECT, 1,
                            ring_set, 1, &offset);
}

// A multi-draw has one instance count and one first instance, to which the shader adds gl_DrawID.
// Both of these give the first draw that they did not take.
ALWAYS_INLINE const Draw *draw_multi(const Loop *loop, const Draw *first, const Draw *end) {
    VkMultiDrawIndexedInfoEXT ranges[MULTI_DRAW_LIMIT];
    uint32_t most = first->instances > 1 ? 1 : (uint32_t)MIN(end - first, MULTI_DRAW_LIMIT), count = 0;
    do
        ranges[count] = loop->meshes[key_mesh(first[count].key)];
    while (++count < most && !((first[count].key ^ first->key) & loop->state_mask) &&
           first[count].instances == 1);
    vkCmdDrawMultiIndexedEXT(loop->commands, count, ranges, first->instances, first->object, sizeof *ranges,
                             NULL);
    return first + count;
}

ALWAYS_INLINE const Draw *draw_indirect(Recorder *recorder, const Loop *loop, const Draw *first,
                                        const Draw *end, bool follows_counted) {
    if (!first->instances) {
        driven_draw(recorder, first->object);
        return first + 1;
    }
    const Adapter *adapter = &recorder->renderer->gpu->device.adapter;
    uint32_t limit = adapter->limits.maxDrawIndirectCount;
    uint32_t most = MIN((uint32_t)(end - first), limit), count = 1;
    while (count < most && !((first[count].key ^ first->key) & loop->state_mask) && first[count].instances)
        count++;
    const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    const Buffer *arguments = &recorder->slot->arguments;
    VkDeviceSize offset = (VkDeviceSize)(first - loop->draws) * stride;
    // Lavapipe applies the count of the last counted draw to a plain one after it, and so loses draws.
    if (follows_counted && adapter->driver_kind == VK_DRIVER_ID_MESA_LLVMPIPE)
        vkCmdDrawIndexedIndirectCountKHR(loop->commands, arguments->handle, offset, arguments->handle,
                                         arguments->size - sizeof(uint32_t), count, stride);
    else
        vkCmdDrawIndexedIndirect(loop->commands, arguments->handle, offset, count, stride);
    return first + count;
}

ALWAYS_INLINE void record_draws(Recorder *recorder, uint32_t first, uint32_t end, Method method,
                                Constants way) {
    const Renderer *renderer = recorder->renderer;
    const Loop loop = {
        .commands = recorder->commands,
        .layout = renderer->layouts.objects,
        .draws = renderer->queue.draws,
        .meshes = renderer->gpu->geometry.ranges,
        .pipelines = renderer->pipelines,
        .materials = renderer->gpu->materials.sets,
        .constants = renderer->scene->constants,
        .constant_bytes = renderer->scene->constant_bytes,
        .state_mask = renderer->queue.state_mask,
    };
    if (first == end)
        return;
    const StateKey always_stale = renderer->options->rebind ? loop.state_mask | KEY_MESH : 0;
    const VkDescriptorSet ring_set = recorder->lane->ring_set;
    char *const ring = recorder->lane->ring;
    const uint32_t stride = renderer->ring.stride;
    uint32_t offset = (first - recorder->slice_first) * stride;

    const Draw *draw = loop.draws + first, *const stop = loop.draws + end;
    StateKey bound = recorder->bound;
    if (bound == NOTHING_BOUND || bound == SCREEN_BOUND) {
        // Whatever is unknown counts as the opposite of the first draw's. The mesh is bound here.
        bound &= ~draw->key ^ KEY_MESH;
        if (!always_stale)
            bind_mesh(recorder, draw->key);
    }
    if (method == METHOD_DIRECT)
        recorder->counts[COUNT_DRAW_CALLS] += end - first;
    do {
        StateKey key = draw->key, changed = key ^ bound, stale = (changed & loop.state_mask) | always_stale;
        bound = key;
        if (stale)
            bind_state(recorder, &loop, key, changed, stale);
        if (method == METHOD_DIRECT) {
            if (way != CONSTANTS_STATIC)
                deliver_constants(recorder, &loop, way, draw->object, ring, offset, &ring_set);
            offset += stride;
            const VkMultiDrawIndexedInfoEXT *mesh = &loop.meshes[key_mesh(key)];
            vkCmdDrawIndexed(loop.commands, mesh->indexCount, draw->instances, mesh->firstIndex,
                             mesh->vertexOffset, way == CONSTANTS_STATIC ? draw->object : 0);
            draw++;
        } else {
            draw = method == METHOD_MULTI ? draw_multi(&loop, draw, stop)
                                          : draw_indirect(recorder, &loop, draw, stop, method == METHOD_GPU);
            recorder->counts[COUNT_DRAW_CALLS]++;
        }
    } while (draw < stop);
    recorder->bound = bound;
}

// CONSTANTS_STATIC stands for both indexed ways: they differ only in what happens before recording.
#define SPECIALISE(name, method, way)                                                                        \
    static void name(Recorder *recorder, uint32_t first, uint32_t end) {                                     \
        record_draws(recorder, first, end, method, way);                                                     \
    }

SPECIALISE(loop_ring, METHOD_DIRECT, CONSTANTS_RING)
SPECIALISE(loop_map, METHOD_DIRECT, CONSTANTS_MAP)
SPECIALISE(loop_push, METHOD_DIRECT, CONSTANTS_PUSH)
SPECIALISE(loop_indexed, METHOD_DIRECT, CONSTANTS_STATIC)
SPECIALISE(loop_multi, METHOD_MULTI, CONSTANTS_STATIC)
SPECIALISE(loop_indirect, METHOD_INDIRECT, CONSTANTS_STATIC)
SPECIALISE(loop_gpu, METHOD_GPU, CONSTANTS_STATIC)

DrawLoop *draw_loop_for(const Options *options) {
    static DrawLoop *const direct[] = {[CONSTANTS_RING] = loop_ring,
                                       [CONSTANTS_MAP] = loop_map,
                                       [CONSTANTS_PUSH] = loop_push,
                                       [CONSTANTS_STORAGE] = loop_indexed,
                                       [CONSTANTS_STATIC] = loop_indexed};
    static DrawLoop *const merged[] = {[METHOD_MULTI] = loop_multi,
                                       [METHOD_INDIRECT] = loop_indirect,
                                       [METHOD_GPU] = loop_gpu,
                                       [METHOD_REUSE] = NULL};
    return merged[options->method] ? merged[options->method] : direct[options->constants];
}
