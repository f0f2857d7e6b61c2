// The CPU writes the arguments of each draw to a buffer, and makes one call for the neighbours of one state.
#pragma once

#include "base/containers.h"
#include "draw/slices.h"
#include "render/technique.h"

// One frame's. Draw n of the list has entry n, and after them stands a count that holds no draw back.
typedef struct {
    Buffer buffer;
    const Draw *draws;
    const VkMultiDrawIndexedInfoEXT *meshes;
    Method method; // Only its parts of the list have their entries written.
    uint32_t first_written;
    bool is_counted;
    uint32_t most_draws;  // In one call.
    uint32_t object_mask; // 0 where the first instance is not used.
} IndirectArguments;

static IndirectArguments indirect_create_arguments(const RenderContext *context, Method method) {
    size_t bytes = (size_t)context->queue->capacity * INDIRECT_STRIDE;
    IndirectArguments arguments = {
        scope_buffer(context->scope, bytes + sizeof(uint32_t), VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                     MEMORY_STREAM),
        .meshes = context->meshes,
        .method = method,
        // Lavapipe applies the count of the last counted draw to a plain one after it, and so loses draws.
        .is_counted = context->device->adapter.driver_kind == VK_DRIVER_ID_MESA_LLVMPIPE &&
                      options_have(context->options, TRAIT_GPU_DRIVEN),
        .object_mask = context->layouts.key.indexes_objects ? UINT32_MAX : 0,
        .most_draws = MIN(context->queue->capacity, context->device->adapter.limits.maxDrawIndirectCount),
    };
    *(uint32_t *)(arguments.buffer.mapped + bytes) = arguments.most_draws;
    return arguments;
}

static void *indirect_create_frames(const RenderContext *context, Method method) {
    IndirectArguments *frames =
        scope_alloc(context->scope, context->options->frames_in_flight, sizeof *frames);
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        frames[frame] = indirect_create_arguments(context, method);
    return frames;
}

static void *indirect_create(RenderContext *context) {
    return indirect_create_frames(context, METHOD_INDIRECT);
}

static void indirect_write_slice(void *job, Slice slice) {
    const IndirectArguments arguments = *(const IndirectArguments *)job;
    VkDrawIndexedIndirectCommand *entries = (VkDrawIndexedIndirectCommand *)arguments.buffer.mapped;
    for (uint32_t i = arguments.first_written + slice.first; i < arguments.first_written + slice.end; i++) {
        const Draw *draw = &arguments.draws[i];
        VkMultiDrawIndexedInfoEXT mesh = arguments.meshes[key_mesh(draw->key)];
        entries[i] = (VkDrawIndexedIndirectCommand){mesh.indexCount, draw->instances, mesh.firstIndex,
                                                    mesh.vertexOffset, draw->object & arguments.object_mask};
    }
}

static void indirect_write(IndirectArguments *arguments, const RenderContext *context) {
    arguments->draws = context->queue->draws;
    const uint32_t *ends = context->queue->part_ends;
    for (size_t part = 0; part < arrlenu(context->scene->parts); part++) {
        arguments->first_written = part ? ends[part - 1] : 0;
        if (context->scene->parts[part].method == arguments->method)
            slices_run(context->threads, ends[part] - arguments->first_written, indirect_write_slice,
                       arguments);
    }
}

static void indirect_prepare(void *state, const RenderContext *context, uint32_t frame, bool replays UNUSED) {
    indirect_write((IndirectArguments *)state + frame, context);
}

static void *indirect_start_thread(void *state, const Recorder *recorder) {
    return (IndirectArguments *)state + recorder->frame;
}

static inline VkDeviceSize indirect_offset(const IndirectArguments *arguments, const Draw *draw) {
    return (VkDeviceSize)(draw - arguments->draws) * INDIRECT_STRIDE;
}

// How many draws from the first on one call can take.
static inline uint32_t indirect_run(const Loop *loop, const IndirectArguments *arguments, const Draw *first,
                                    const Draw *end) {
    uint32_t most = MIN((uint32_t)(end - first), arguments->most_draws), count = 1;
    while (count < most && loop_same_state(loop, &first[count], first) && !draw_is_bucket(&first[count]))
        count++;
    return count;
}

static inline void indirect_call(const Loop *loop, const IndirectArguments *arguments, const Draw *first,
                                 uint32_t count) {
    const Buffer *buffer = &arguments->buffer;
    if (__builtin_expect(arguments->is_counted, 0))
        loop_draw_counted(loop, buffer, indirect_offset(arguments, first), buffer->size - sizeof(uint32_t),
                          count);
    else
        loop_draw_indirect(loop, buffer, indirect_offset(arguments, first), count);
}

static inline const Draw *indirect_draw(const Loop *loop, const Draw *first, const Draw *end) {
    const IndirectArguments *arguments = loop->states[AXIS_DRAW];
    uint32_t count = indirect_run(loop, arguments, first, end);
    indirect_call(loop, arguments, first, count);
    return first + count;
}

static const DrawTechnique draw_indirect = {
    {FEATURE(MULTI_INDIRECT), .create = indirect_create, .prepare = indirect_prepare,
     .start_thread = indirect_start_thread},
    .draw = indirect_draw,
};
