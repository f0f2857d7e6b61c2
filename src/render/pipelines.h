// Compiles whole pipelines, and keeps them for later cases.
#pragma once

#include "render/pipeline_state.h"

typedef struct KeptPipeline KeptPipeline;

typedef struct {
    Scope scope;
    KeptPipeline *kept; // A hash map.
    void (*alive)(void);
} Pipelines;

void pipelines_finish(Pipelines *pipelines);

// Destroys them all if many would go unused, so that a long sweep does not grow. Call before a case obtains
// any.
void pipelines_trim(Pipelines *pipelines, const PipelineRequest *requests, size_t count);
// Takes each from those kept, or compiles it and keeps it; on all cores.
void pipelines_obtain(Pipelines *pipelines, const PipelineRequest *requests, size_t count, VkPipeline *out);
