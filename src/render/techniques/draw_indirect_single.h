// The CPU writes the arguments of each draw to a buffer, and makes one indirect call for each. That needs no
// multiDrawIndirect.
#pragma once

#include "render/techniques/draw_indirect.h"

// The first instance stays 0, so these arguments need no drawIndirectFirstInstance.
static void single_write_slice(void *job, Slice slice) {
    const IndirectArguments arguments = *(const IndirectArguments *)job;
    VkDrawIndexedIndirectCommand *entries = (VkDrawIndexedIndirectCommand *)arguments.buffer.mapped;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        const Draw *draw = &arguments.draws[i];
        VkMultiDrawIndexedInfoEXT mesh = arguments.meshes[key_mesh(draw->key)];
        entries[i] = (VkDrawIndexedIndirectCommand){mesh.indexCount, draw->instances, mesh.firstIndex,
                                                    mesh.vertexOffset, 0};
    }
}

static void single_prepare(void *state, const RenderContext *context, uint32_t frame, bool replays UNUSED) {
    IndirectArguments *arguments = (IndirectArguments *)state + frame;
    arguments->draws = context->queue->draws;
    slices_run(context->threads, context->queue->count,
               options_have(context->options, TRAIT_PER_DRAW) ? single_write_slice : indirect_write_slice,
               arguments);
}

static inline const Draw *single_draw(const Loop *loop, const Draw *draw, const Draw *end UNUSED) {
    indirect_call(loop, loop->states[AXIS_DRAW], draw, 1);
    return draw + 1;
}

static const DrawTechnique draw_indirect_single = {
    {.create = indirect_create, .prepare = single_prepare, .start_thread = indirect_start_thread},
    .draw = single_draw,
};
