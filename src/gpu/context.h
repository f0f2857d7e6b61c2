// The inside of a Gpu: the device, and what cases hand on to each other.
#pragma once

#include "gpu/geometry.h"
#include "gpu/gpu.h"
#include "gpu/materials.h"
#include "gpu/pipelines.h"
#include "gpu/targets.h"

struct Gpu {
    Instance instance;
    Device device;
    void (*alive)(void);
    uint32_t peers; // As in GpuRequest.
    Transfer transfer;
    Layouts layouts;
    Pipelines pipelines;
    Targets targets;
    Geometry geometry;
    Materials materials;
};
