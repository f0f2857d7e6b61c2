// All that decides a graphics pipeline.
#pragma once

#include "render/layouts.h"

typedef enum {
    PIPELINE_SURFACE,
    PIPELINE_DEPTH_ONLY,  // The prepass, and shadow views.
    PIPELINE_DEPTH_EQUAL, // A surface after its prepass.
    PIPELINE_BACKDROP,
    PIPELINE_LIGHTING,
} PipelineKind;

typedef enum {
    CHOICE_DYNAMIC_RENDERING = 1 << 0,
    CHOICE_DYNAMIC_STATE = 1 << 1,
    CHOICE_INDIRECT_BINDABLE = 1 << 2,
} PipelineChoice;

// It has no padding, so it can be hashed.
typedef struct {
    uint32_t kind;
    Surface surface;
    ShaderInterface interface;
    Size size; // The viewport is fixed: a dynamic one costs NVIDIA's driver 115 ns more in each bind.
    uint32_t shading, msaa, resolve, point_lights;
    uint32_t mesh_threads; // In a workgroup of the mesh shader.
    uint32_t choices;      // PipelineChoice bits, which the techniques set.
    uint32_t salt;         // Not zero for a pipeline that no cache has seen.
} PipelineKey;

static inline bool pipeline_draws_objects(const PipelineKey *key) {
    return key->kind != PIPELINE_BACKDROP && key->kind != PIPELINE_LIGHTING;
}

static inline bool pipeline_writes_gbuffer(const PipelineKey *key) {
    return key->shading != SHADING_FORWARD && key->kind != PIPELINE_LIGHTING;
}
