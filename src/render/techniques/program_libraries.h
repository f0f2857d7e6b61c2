// Each pipeline is linked, without optimisation, from four libraries that programs share. The libraries are
// compiled as the scene loads, so with prewarm off a frame pays only for the link.
#pragma once

#include "gpu/pipeline_parts.h"
#include "render/techniques/program_pipelines.h"

static PipelineKey library_input_key(PipelineKey key) {
    return (PipelineKey){.surface.tessellation = key.surface.tessellation > 1};
}

static PipelineKey library_output_key(PipelineKey key) {
    return (PipelineKey){key.kind == PIPELINE_DEPTH_ONLY,
                         .surface = {.is_shadow = key.surface.is_shadow, .blend = key.surface.blend}};
}

// `source` has room for each program's state, which outlasts the call: the validation layer 1.3.239 reads a
// library's specialisation data again when that is linked.
static PartHandle library_compile(const ProgramParts *parts, uint32_t program) {
    const PipelineRequest *request = &parts->requests[program];
    PipelineState *state = (PipelineState *)parts->source + program;
    pipeline_describe(request, state);
    if (parts->part == LIBRARY_VERTEX_INPUT && !state->info.pVertexInputState)
        return (PartHandle){0};
    VkGraphicsPipelineLibraryCreateInfoEXT subset;
    VkGraphicsPipelineCreateInfo info = state->info;
    pipeline_narrow_to_library(&info, parts->part, &subset);
    return (PartHandle){.pipeline = pipeline_create_from(parts->context->device, request, info,
                                                         VK_PIPELINE_CREATE_LIBRARY_BIT_KHR)};
}

static PartHandle library_link(const ProgramParts *linked, uint32_t program) {
    const ProgramParts *libraries = linked->source;
    VkPipeline handles[LIBRARY_PARTS];
    VkPipelineLibraryCreateInfoKHR parts = {STYPE(PIPELINE_LIBRARY_CREATE_INFO_KHR), .pLibraries = handles};
    for (uint32_t i = 0; i < LIBRARY_PARTS; i++)
        if (libraries[i].handles[program].pipeline)
            handles[parts.libraryCount++] = libraries[i].handles[program].pipeline;
    const PipelineRequest *request = &linked->requests[program];
    // Vulkan ignores the state here too, but older validation layers demand it.
    PipelineState state;
    pipeline_describe(request, &state);
    state.info.stageCount = 0;
    vulkan_chain_if(true, &state.info, &parts);
    return (PartHandle){.pipeline = pipeline_create_from(linked->context->device, request, state.info, 0)};
}

static void library_compile_all(void *state, const RenderContext *context, const PipelineRequest *requests,
                                bool postponed) {
    static PipelineKey (*const reductions[LIBRARY_PARTS])(PipelineKey key) = {
        [LIBRARY_VERTEX_INPUT] = library_input_key,
        [LIBRARY_GEOMETRY] = parts_geometry_key,
        [LIBRARY_OUTPUT] = library_output_key};
    ProgramParts *linked = state, *libraries = scope_alloc(context->scope, LIBRARY_PARTS, sizeof *libraries);
    PipelineState *states = scope_alloc(context->scope, queue_program_count(context->queue), sizeof *states);
    for (uint32_t i = 0; i < LIBRARY_PARTS; i++) {
        libraries[i] = (ProgramParts){context, requests,         VK_OBJECT_TYPE_PIPELINE,
                                      i,       .source = states, .compile = library_compile};
        parts_start(&libraries[i], reductions[i]);
        parts_compile_all(&libraries[i]);
    }
    *linked = (ProgramParts){context, requests, VK_OBJECT_TYPE_PIPELINE, .source = libraries,
                             .compile = library_link};
    parts_start(linked, NULL);
    if (postponed)
        whole_fill_cache(linked);
    else
        parts_compile_all(linked);
}

static const ProgramTechnique program_libraries = {
    {FEATURE(GRAPHICS_LIBRARIES), .create = whole_create, .start_thread = whole_start_thread},
    .compile_all = library_compile_all,
    .compile_one = whole_compile_one,
    .handles = whole_handles,
    .bind = whole_bind,
    .bind_if_other = whole_bind_if_other,
};
