// Unlinked shader objects, which programs share stage by stage. A bind names only the stages that change, and
// commands set all the state that a pipeline would hold.
#pragma once

#include "gpu/pipeline_parts.h"
#include "render/program_parts.h"
#include "render/techniques/state_dynamic.h"

#if HAS_SHADER_OBJECTS

enum { OBJECT_GEOMETRY, OBJECT_CONTROL, OBJECT_EVALUATION, OBJECT_FRAGMENT };

typedef struct {
    ProgramHandles *programs;
    VkShaderStageFlagBits stages[MOST_STAGES];
    ProgramParts parts[MOST_STAGES];
    PipelineState fixed[2]; // What all programs have in common: in the main view, and in a shadow view.
} ShaderObjects;

static PartHandle objects_compile(const ProgramParts *parts, uint32_t program) {
    const PipelineRequest *request = &parts->requests[program];
    const CaseLayouts *layouts = &parts->context->layouts;
    const ShaderStage *stage = request->stages.of, *end = stage + request->stages.count;
    while (stage < end && stage->stage != parts->part)
        stage++;
    PartHandle made = {0};
    if (stage == end)
        return made;
    Specialisation specialisation;
    shader_specialise(&request->key, &specialisation);
    bool is_fragment = stage->stage == VK_SHADER_STAGE_FRAGMENT_BIT;
    VkShaderCreateInfoEXT info = {
        STYPE(SHADER_CREATE_INFO_EXT),
        .pNext = request->stage_next,
        .flags =
            request->shader_flags |
            (stage->stage == VK_SHADER_STAGE_MESH_BIT_EXT ? VK_SHADER_CREATE_NO_TASK_SHADER_BIT_EXT : 0U),
        .stage = stage->stage,
        // A program of the prepass may share the shader, and lack the fragment stage.
        .nextStage = is_fragment       ? 0
                     : stage + 1 < end ? stage[1].stage
                                       : VK_SHADER_STAGE_FRAGMENT_BIT,
        .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
        .codeSize = stage->code->size,
        .pCode = stage->code->bytes,
        .pName = "main",
        .setLayoutCount = layouts->set_count,
        .pSetLayouts = layouts->set_count ? layouts->sets : NULL,
        .pushConstantRangeCount = layouts->push.size > 0,
        .pPushConstantRanges = layouts->push.size ? &layouts->push : NULL,
        .pSpecializationInfo = shader_stage_info(*stage, &specialisation).pSpecializationInfo,
    };
    VK_CHECK(vkCreateShadersEXT(parts->context->device->handle, 1, &info, NULL, &made.shader));
    return made;
}

static void *objects_create(RenderContext *context) {
    ShaderObjects *objects = scope_alloc(context->scope, 1, sizeof *objects);
    *objects = (ShaderObjects){
        scope_alloc(context->scope, queue_program_count(context->queue), sizeof(ProgramHandles)),
        .stages = {context->layouts.key.geometry_stage, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                   VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_FRAGMENT_BIT},
    };
    return objects;
}

static void objects_compile_one(void *state, uint32_t number) {
    ShaderObjects *objects = state;
    for (uint32_t i = 0; i < MOST_STAGES; i++)
        objects->programs[number].shaders[i] = parts_obtain(&objects->parts[i], number).shader;
}

static void objects_compile_all(void *state, const RenderContext *context, const PipelineRequest *requests,
                                bool postponed) {
    ShaderObjects *objects = state;
    pipeline_describe(requests, &objects->fixed[false]);
    pipeline_describe(&requests[arrlenu(context->scene->surfaces) - 1], &objects->fixed[true]);
    for (uint32_t i = 0; i < MOST_STAGES; i++) {
        objects->parts[i] = (ProgramParts){context, requests, VK_OBJECT_TYPE_SHADER_EXT, objects->stages[i],
                                           .compile = objects_compile};
        parts_start(&objects->parts[i], i == OBJECT_FRAGMENT ? NULL : parts_geometry_key);
        if (!postponed)
            parts_compile_all(&objects->parts[i]);
    }
    for (uint32_t i = 0; !postponed && i < queue_program_count(context->queue); i++)
        objects_compile_one(objects, i);
}

static ProgramHandles objects_handles(const void *state, uint32_t number) {
    return ((const ShaderObjects *)state)->programs[number];
}

static void objects_set_fixed_state(Recorder *recorder) {
    const PipelineState *fixed =
        &((const ShaderObjects *)recorder->states[AXIS_PROGRAM])->fixed[recorder->in_shadow_view];
    recorder->counts[COUNT_DYNAMIC_STATE_CALLS] += pipeline_set_fixed_state(recorder->commands, &fixed->info);
    if (recorder->context->layouts.key.tessellates) {
        SET_STATE(recorder, PatchControlPoints, fixed->tessellation.patchControlPoints);
        SET_STATE(recorder, TessellationDomainOrigin, VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT);
    }
}

// Every stage that the device has enabled must be bound, if only to nothing.
__attribute__((noinline)) static void objects_bind_stages(Recorder *recorder, const ShaderObjects *objects,
                                                          const ProgramHandles *next) {
    const ProgramHandles *last = recorder->bound_program;
    bool has_tessellation = recorder->context->device->features & FEATURE(TESSELLATION);
    bool has_meshlets = objects->stages[OBJECT_GEOMETRY] == VK_SHADER_STAGE_MESH_BIT_EXT;
    VkShaderStageFlagBits stages[MOST_STAGES + 2] = {VK_SHADER_STAGE_VERTEX_BIT,
                                                     VK_SHADER_STAGE_TASK_BIT_EXT};
    VkShaderEXT shaders[MOST_STAGES + 2] = {VK_NULL_HANDLE};
    uint32_t count = has_meshlets && !last ? 2 : 0;
    for (uint32_t i = 0; i < MOST_STAGES; i++) {
        if (last ? last->shaders[i] == next->shaders[i]
                 : !has_tessellation && (i == OBJECT_CONTROL || i == OBJECT_EVALUATION))
            continue;
        stages[count] = objects->stages[i];
        shaders[count++] = next->shaders[i];
    }
    vkCmdBindShadersEXT(recorder->commands, count, stages, shaders);
    bool patches = next->shaders[OBJECT_CONTROL];
    if (!has_meshlets && (!last || patches != (bool)last->shaders[OBJECT_CONTROL]))
        SET_STATE(recorder, PrimitiveTopology,
                  patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
}

// Programs that share their first shader share all but the fragment one.
static inline void objects_bind(const Loop *loop, StateKey key) {
    const ShaderObjects *objects = loop->states[AXIS_PROGRAM];
    Recorder *recorder = loop->recorder;
    const ProgramHandles *last = recorder->bound_program, *next = &objects->programs[key_pipeline(key)];
    if (!last || last->shaders[OBJECT_GEOMETRY] != next->shaders[OBJECT_GEOMETRY])
        objects_bind_stages(recorder, objects, next);
    else if (last->shaders[OBJECT_FRAGMENT] != next->shaders[OBJECT_FRAGMENT])
        vkCmdBindShadersEXT(loop->commands, 1, &objects->stages[OBJECT_FRAGMENT],
                            &next->shaders[OBJECT_FRAGMENT]);
    else
        return;
    recorder->bound_program = next;
    recorder->counts[COUNT_SHADER_BINDS]++;
}

static const ProgramTechnique program_objects = {
    {FEATURE(SHADER_OBJECTS), .create = objects_create, .before_objects = objects_set_fixed_state},
    .compile_all = objects_compile_all,
    .compile_one = objects_compile_one,
    .handles = objects_handles,
    .bind_if_other = objects_bind,
};

#else
static const ProgramTechnique program_objects = {.base.features = FEATURE(SHADER_OBJECTS)};
#endif
