// A whole pipeline for each program.
#pragma once

#include "render/program_parts.h"
#include "render/technique.h"

static PartHandle whole_compile(const ProgramParts *parts, uint32_t program) {
    return (PartHandle){.pipeline = pipeline_create(parts->context->device, &parts->requests[program])};
}

static void *whole_create(RenderContext *context) {
    ProgramParts *parts = scope_alloc(context->scope, 1, sizeof *parts);
    *parts = (ProgramParts){context, .type = VK_OBJECT_TYPE_PIPELINE, .compile = whole_compile};
    return parts;
}

// As an earlier run would have.
static void whole_fill_cache(const ProgramParts *parts) {
    const RenderContext *context = parts->context;
    for (uint32_t i = 0; parts->requests->cache && i < queue_program_count(context->queue); i++) {
        vkDestroyPipeline(context->device->handle, parts->compile(parts, i).pipeline, NULL);
        context->resources->gpu->alive();
    }
}

static void whole_compile_all(void *state, const RenderContext *context, const PipelineRequest *requests,
                              bool postponed) {
    ProgramParts *parts = state;
    parts->requests = requests;
    parts_start(parts, NULL);
    if (postponed)
        whole_fill_cache(parts);
    else
        pipelines_obtain(&context->resources->pipelines, requests, queue_program_count(context->queue),
                         &parts->handles->pipeline);
}

static void whole_compile_one(void *state, uint32_t number) {
    parts_obtain(state, number);
}

static ProgramHandles whole_handles(const void *state, uint32_t number) {
    return (ProgramHandles){.pipeline = ((const ProgramParts *)state)->handles[number].pipeline};
}

static void *whole_start_thread(void *state, const Recorder *recorder UNUSED) {
    return ((ProgramParts *)state)->handles;
}

static inline void whole_bind(const Loop *loop, StateKey key) {
    const PartHandle *handles = loop->states[AXIS_PROGRAM];
    vkCmdBindPipeline(loop->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handles[key_pipeline(key)].pipeline);
    loop->recorder->counts[COUNT_PIPELINE_BINDS]++;
}

static inline void whole_bind_if_other(const Loop *loop, StateKey key) {
    const PartHandle *last = loop->recorder->bound_program,
                     *next = (const PartHandle *)loop->states[AXIS_PROGRAM] + key_pipeline(key);
    loop->recorder->bound_program = next;
    if (!last || last->pipeline != next->pipeline)
        whole_bind(loop, key);
}

static const ProgramTechnique program_pipelines = {
    {.create = whole_create, .start_thread = whole_start_thread},
    .compile_all = whole_compile_all,
    .compile_one = whole_compile_one,
    .handles = whole_handles,
    .bind = whole_bind,
    .bind_if_other = whole_bind_if_other,
};
