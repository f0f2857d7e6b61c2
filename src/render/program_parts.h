// One part of each of a case's programs, such as its vertex shader. Programs that are alike in that part
// share it.
#pragma once

#include "render/context.h"

typedef union {
    VkPipeline pipeline;
    VkShaderEXT shader;
} PartHandle;

typedef struct ProgramParts ProgramParts;

struct ProgramParts {
    // Set by the caller, and borrowed.
    const RenderContext *context;
    const PipelineRequest *requests;
    VkObjectType type;
    uint32_t part; // Which one it is, and what else `compile` needs. Both are the caller's own.
    void *source;
    // Any thread may call it. It gives a null handle if that program has no such part.
    PartHandle (*compile)(const ProgramParts *parts, uint32_t program);

    // By program.
    uint32_t *owners; // The first one that is alike.
    PartHandle *handles;
};

// `reduce` leaves only what decides the part; NULL keeps the whole key.
void parts_start(ProgramParts *parts, PipelineKey (*reduce)(PipelineKey key));
// On all cores.
void parts_compile_all(ProgramParts *parts);
// On this thread, unless a program that is alike has it already.
PartHandle parts_obtain(ProgramParts *parts, uint32_t program);

// For `reduce`: what the stages before the rasteriser depend on.
PipelineKey parts_geometry_key(PipelineKey key);
