// Which shaders a pipeline has, and their specialisation constants.
#pragma once

#include "gpu/shader_modules.h"
#include "render/pipeline_key.h"

enum { MOST_STAGES = 4 };

typedef struct {
    ShaderStage of[MOST_STAGES];
    uint32_t count;
} ShaderStages;

// It points into itself.
typedef struct {
    uint32_t values[SPEC_COUNT];
    VkSpecializationMapEntry entries[SPEC_COUNT];
    VkSpecializationInfo fragment, other_stages;
} Specialisation;

ShaderStages shader_stages(ShaderModules *modules, const PipelineKey *key);

void shader_specialise(const PipelineKey *key, Specialisation *specialisation);
VkPipelineShaderStageCreateInfo shader_stage_info(ShaderStage stage, const Specialisation *specialisation);
