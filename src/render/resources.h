// What the cases on one device hand on to each other.
#pragma once

#include "gpu/gpu.h"
#include "render/geometry.h"
#include "render/materials.h"
#include "render/pipelines.h"
#include "render/targets.h"

typedef struct {
    Gpu *gpu; // Borrowed.
    Layouts layouts;
    ShaderModules shaders;
    Pipelines pipelines;
    Targets targets;
    Geometry geometry;
    Materials materials;
} Resources;

Resources *resources_create(Gpu *gpu);
void resources_destroy(Resources *resources);

// Makes whichever of the case's targets and textures the last case did not leave.
void resources_prepare(Resources *resources, const Scene *scene, const Options *options);
