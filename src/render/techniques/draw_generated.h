// Device-generated commands. Each batch has a sequence that binds its program and draws it, and compute
// shaders give it its count of instances. One call executes all the sequences of a bucket, whatever their
// programs. Objects whose order matters are drawn as by draw_indirect.
#pragma once

#include "base/containers.h"
#include "render/sequences.h"
#include "render/techniques/draw_gpu.h"
#include "render/techniques/material_heap.h"

#if HAS_GENERATED_COMMANDS

typedef struct {
    DrivenFrames driven; // First, so that the hooks of draw_gpu serve.
    // For each bucket; with a prepass, again for that.
    VkGeneratedCommandsInfoEXT *calls[LIMIT_FRAMES_IN_FLIGHT];
} GeneratedFrames;

static void generated_demand(Demands *demands) {
    gpu_culling_demand(demands, sequences_words(options_have(demands->options, TRAIT_MESHLETS)) *
                                    (demands->options->prepass ? 2 : 1));
    VkPhysicalDeviceDeviceGeneratedCommandsPropertiesEXT limits = {
        STYPE(PHYSICAL_DEVICE_DEVICE_GENERATED_COMMANDS_PROPERTIES_EXT)};
    adapter_properties(demands->adapter, &limits);
    bool objects = options_have(demands->options, TRAIT_NO_PIPELINES);
    VkShaderStageFlags stages =
        VK_SHADER_STAGE_FRAGMENT_BIT |
        (options_have(demands->options, TRAIT_MESHLETS) ? VK_SHADER_STAGE_MESH_BIT_EXT
                                                        : VK_SHADER_STAGE_VERTEX_BIT) |
        (demands->tessellates
             ? VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT
             : 0U);
    VkShaderStageFlags bindable = objects ? limits.supportedIndirectCommandsShaderStagesShaderBinding
                                          : limits.supportedIndirectCommandsShaderStagesPipelineBinding;
    DEMAND(demands, !(stages & ~(bindable & limits.supportedIndirectCommandsShaderStages)),
           "the device lacks generated commands that bind these stages "
           "(supportedIndirectCommandsShaderStages%sBinding)",
           objects ? "Shader" : "Pipeline");
    if (objects)
        demands_limit(demands, demands->estimate.programs * __builtin_popcount(stages),
                      limits.maxIndirectShaderObjectCount, "shaders to choose from",
                      "maxIndirectShaderObjectCount");
    else
        demands_limit(demands, demands->estimate.programs, limits.maxIndirectPipelineCount,
                      "pipelines to choose from", "maxIndirectPipelineCount");
}

static void *generated_create(RenderContext *context) {
    GeneratedFrames *frames = scope_alloc(context->scope, 1, sizeof *frames);
    driven_start(context, sequences_shape(context), &frames->driven);
    return frames;
}

static void generated_adapt_pipeline(const void *state UNUSED, PipelineRequest *request) {
    if (!pipeline_draws_objects(&request->key))
        return;
    request->key.choices |= CHOICE_INDIRECT_BINDABLE;
    request->flags |= VK_PIPELINE_CREATE_2_INDIRECT_BINDABLE_BIT_EXT;
    request->shader_flags |= VK_SHADER_CREATE_INDIRECT_BINDABLE_BIT_EXT;
}

static void generated_take_programs(void *state, const RenderContext *context,
                                    const ProgramTechnique *program, const void *program_state) {
    GeneratedFrames *frames = state;
    uint32_t count = queue_program_count(context->queue);
    ProgramHandles *handles = scope_alloc(context->scope, count, sizeof *handles);
    for (uint32_t i = 0; i < count; i++)
        handles[i] = program->handles(program_state, i);
    sequences_create(context, handles, frames->driven.culling, frames->calls);
}

static inline const Draw *generated_draw(const Loop *loop, const Draw *first, const Draw *end) {
    if (!draw_is_bucket(first))
        return driven_draw_ordered(loop, first, end);
    const GeneratedFrames *frames = loop->states[AXIS_DRAW];
    const RenderContext *context = loop->recorder->context;
    bool in_prepass = key_pipeline(first->key) >= arrlenu(context->scene->surfaces);
    size_t call = draw_bucket(first) + (in_prepass ? arrlenu(context->queue->buckets.buckets) : 0);
    const VkGeneratedCommandsInfoEXT *info = &frames->calls[loop->recorder->frame][call];
    // Left to the call that executes them, preprocessing would stall the render pass each time.
    vkCmdPreprocessGeneratedCommandsEXT(loop->recorder->prologue, info, loop->commands);
    vkCmdExecuteGeneratedCommandsEXT(loop->commands, VK_TRUE, info);
#if HAS_DESCRIPTOR_HEAPS
    // A sequence that pushes some data leaves all of it undefined.
    if (loop->has_meshlets && loop->pushes_data)
        heap_push_indices(loop->recorder, key_material(first->key));
#endif
    return first + 1;
}

static void generated_await_preprocessing(Recorder *recorder) {
    vulkan_barrier(recorder->prologue, VK_PIPELINE_STAGE_COMMAND_PREPROCESS_BIT_EXT,
                   VK_ACCESS_COMMAND_PREPROCESS_WRITE_BIT_EXT, VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                   VK_ACCESS_INDIRECT_COMMAND_READ_BIT);
}

static const DrawTechnique draw_generated = {
    {FEATURE(GENERATED_COMMANDS) | FEATURE(MULTI_INDIRECT) | FEATURE(INDIRECT_COUNT),
     .demand = generated_demand, .create = generated_create, .adapt_pipeline = generated_adapt_pipeline,
     .prepare = driven_prepare, .before_passes = driven_dispatch},
    .draw = generated_draw,
    .unbinds_program = true,
    .end_prologue = generated_await_preprocessing,
    .take_programs = generated_take_programs,
};

#else
static const DrawTechnique draw_generated = {.base.features = FEATURE(GENERATED_COMMANDS)};
#endif
