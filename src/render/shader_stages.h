// Which shaders a pipeline has, and their specialisation constants.
#pragma once

#include "base/embedded.h"
#include "render/pipeline_key.h"

enum { MOST_STAGES = 4 };

typedef struct ShaderModule ShaderModule;

// Each is made once, and lasts as long as the device.
typedef struct {
    Scope scope;
    ShaderModule *made; // A hash map.
} ShaderModules;

typedef struct {
    VkShaderStageFlagBits stage;
    const EmbeddedFile *code;
    VkShaderModule module;
} ShaderStage;

// In the order that they run.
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

void shader_modules_finish(ShaderModules *modules);

// mk/shaders.mk says what the names mean.
ShaderStage shader_stage(ShaderModules *modules, VkShaderStageFlagBits stage, const char *name);
ShaderStages shader_stages(ShaderModules *modules, const PipelineKey *key);

void shader_specialise(const PipelineKey *key, Specialisation *specialisation);
VkPipelineShaderStageCreateInfo shader_stage_info(ShaderStage stage, const Specialisation *specialisation);
