// A whole pipeline for each program.
#pragma once

#include "render/technique.h"

static void *whole_create(RenderContext *context) {
    return scope_alloc(context->scope, queue_program_count(context->queue), sizeof(VkPipeline));
}

static void whole_compile_all(void *state, const RenderContext *context, const PipelineRequest *requests,
                              bool postponed) {
    uint32_t count = queue_program_count(context->queue);
    if (!postponed)
        pipelines_obtain(&context->resources->pipelines, requests, count, state);
    // As an earlier run would have filled it.
    for (uint32_t i = 0; requests->cache && i < count; i++) {
        vkDestroyPipeline(context->device->handle, pipeline_create(context->device, &requests[i]), NULL);
        context->resources->gpu->alive();
    }
}

static void whole_compile_one(void *state, const RenderContext *context, const PipelineRequest *requests,
                              uint32_t number) {
    VkPipeline *pipelines = state;
    pipelines[number] = pipeline_create(context->device, &requests[number]);
    scope_own(context->scope, VK_OBJECT_TYPE_PIPELINE, &pipelines[number]);
}

static inline void whole_bind(const Loop *loop, StateKey key) {
    const VkPipeline *pipelines = loop->states[AXIS_PROGRAM];
    vkCmdBindPipeline(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines[key_pipeline(key)]);
    loop->recorder->counts[COUNT_PIPELINE_BINDS]++;
}

static const ProgramTechnique program_pipelines = {
    {.create = whole_create},
    .compile_all = whole_compile_all,
    .compile_one = whole_compile_one,
    .bind = whole_bind,
};
