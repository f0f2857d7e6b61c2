// Which programs a case needs, and when they are compiled.
#pragma once

#include "render/techniques.h"

typedef struct {
    const RenderContext *context;
    const Techniques *techniques;
    PipelineRequest *requests; // By a key's pipeline number.
    bool *is_due;              // Likewise; NULL unless some wait for their first use.
    uint32_t phases_seen;      // A bit for each of the VARY_PERIOD_FRAMES.
} Programs;

// Compiles them, unless prewarm is off. Call before the case obtains any other pipeline.
Programs programs_create(const RenderContext *context, const Techniques *techniques);
// Compiles those that the frame's list is the first to use.
void programs_compile_due(Programs *programs, uint32_t pose);

// As the techniques want it.
PipelineRequest programs_request(const RenderContext *context, const Techniques *techniques, PipelineKey key);
