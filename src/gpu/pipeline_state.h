// From a PipelineKey to shaders, specialisation constants and fixed state.
#pragma once

#include "base/embedded.h"
#include "gpu/pipelines.h"

enum { MOST_STAGES = 4 };

typedef struct {
    uint32_t count;
    VkShaderStageFlagBits stages[MOST_STAGES];
    const EmbeddedFile *code[MOST_STAGES];
    VkShaderModule modules[MOST_STAGES]; // For the caller to fill.
} PipelineStages;

PipelineStages pipeline_stages(const PipelineKey *key);

// Any thread may call this. The caller owns the pipeline.
void pipeline_create(const Device *device, const PipelineOrder *order, const PipelineStages *stages);
