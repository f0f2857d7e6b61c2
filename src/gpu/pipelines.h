// Compiles pipelines, and keeps them for later cases.
#pragma once

#include "gpu/layouts.h"

typedef enum {
    PIPELINE_SURFACE,
    PIPELINE_DEPTH_ONLY,  // The prepass.
    PIPELINE_DEPTH_EQUAL, // A surface after its prepass.
    PIPELINE_BACKDROP,
    PIPELINE_LIGHTING,
    PIPELINE_CULL,
    PIPELINE_EMIT,
} PipelineKind;

// All that decides a pipeline. It has no padding, so it can be hashed.
typedef struct {
    uint32_t kind;
    Surface surface;
    LayoutKey layout;
    Size size; // The viewport is fixed: a dynamic one costs NVIDIA's driver 115 ns more in each bind.
    uint32_t shading, msaa, resolve, point_lights;
    uint32_t salt; // Not zero for a pipeline that no cache has seen.
} PipelineKey;

typedef struct {
    PipelineKey key;
    VkPipelineLayout layout;
    VkRenderPass pass;
    VkPipelineCache cache; // May be null.
    VkPipeline *out;
} PipelineOrder;

typedef struct KeptPipeline KeptPipeline;
typedef struct KeptModule KeptModule;

typedef struct {
    Scope scope, kept_scope; // The second owns the pipelines, and the first all else.
    KeptPipeline *kept;
    KeptModule *modules;
    CaseLayouts *layouts; // A hash map. Vulkan 1.1 needs a layout for as long as its pipelines are in use.
} Pipelines;

CaseLayouts pipelines_layouts(Pipelines *pipelines, const Layouts *layouts, LayoutKey key);
void pipelines_finish(Pipelines *pipelines);

// Takes each from those kept, or compiles it and keeps it; on all cores. `alive` is called in between.
// Call once for a case: it may destroy the pipelines of earlier ones, so that a long sweep does not grow.
void pipelines_obtain(Pipelines *pipelines, const PipelineOrder *orders, size_t count, void (*alive)(void));

// Compiles one on this thread, for `owner`.
void pipelines_compile(Pipelines *pipelines, const PipelineOrder *order, Scope *owner);
