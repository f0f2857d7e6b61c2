// Compute shaders cull and batch the objects, and the CPU makes one counted indirect call for each state.
// Objects whose order matters are drawn as by draw_indirect.
#pragma once

#include "render/gpu_culling.h"
#include "render/techniques/draw_indirect.h"

typedef struct {
    GpuCulling culling[LIMIT_FRAMES_IN_FLIGHT];
    IndirectArguments ordered[LIMIT_FRAMES_IN_FLIGHT];
} DrivenFrames;

static void driven_demand(Demands *demands) {
    gpu_culling_demand(demands, ARGUMENT_WORDS);
}

static void driven_start(const RenderContext *context, SequenceShape sequences, DrivenFrames *frames) {
    gpu_culling_create(context, sequences, frames->culling);
    for (uint32_t frame = 0; frame < context->options->frames_in_flight; frame++)
        frames->ordered[frame] = indirect_create_arguments(context, context->options->method);
}

static void *driven_create(RenderContext *context) {
    DrivenFrames *frames = scope_alloc(context->scope, 1, sizeof *frames);
    driven_start(context, (SequenceShape){0}, frames);
    return frames;
}

static void driven_prepare(void *state, const RenderContext *context, uint32_t frame, bool replays UNUSED) {
    indirect_write(&((DrivenFrames *)state)->ordered[frame], context);
}

static void driven_dispatch(Recorder *recorder) {
    const DrivenFrames *frames = recorder->states[AXIS_DRAW];
    gpu_culling_dispatch(&frames->culling[recorder->frame], recorder);
}

static inline const Draw *driven_draw_ordered(const Loop *loop, const Draw *first, const Draw *end) {
    const DrivenFrames *frames = loop->states[AXIS_DRAW];
    const IndirectArguments *arguments = &frames->ordered[loop->recorder->frame];
    uint32_t count = indirect_run(loop, arguments, first, end);
    indirect_call(loop, arguments, first, count);
    return first + count;
}

static inline const Draw *driven_draw(const Loop *loop, const Draw *first, const Draw *end) {
    if (!draw_is_bucket(first))
        return driven_draw_ordered(loop, first, end);
    const DrivenFrames *frames = loop->states[AXIS_DRAW];
    const GpuCulling *culling = &frames->culling[loop->recorder->frame];
    Bucket bucket = loop->recorder->context->queue->buckets.buckets[draw_bucket(first)];
    loop_draw_counted(loop, &culling->work,
                      culling->arguments_offset + (VkDeviceSize)bucket.first_batch * INDIRECT_STRIDE,
                      draw_bucket(first) * sizeof(uint32_t), bucket.batch_count);
    return first + 1;
}

static const DrawTechnique draw_gpu = {
    {FEATURE(MULTI_INDIRECT) | FEATURE(INDIRECT_COUNT), .demand = driven_demand, .create = driven_create,
     .prepare = driven_prepare, .before_passes = driven_dispatch},
    .draw = driven_draw,
};
