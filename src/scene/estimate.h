// The size of a resolved case, found without making its scene.
#pragma once

#include "options/case.h"

typedef struct {
    double mesh_vertices; // Of all distinct meshes.
    double materials;     // In use, at most.
    uint32_t material_limit;
    double programs;       // At most.
    bool lists_instances;  // A listed draw has several.
    double batches;        // Pairs of a mesh and a state, at most.
    double most_instances; // Of one such pair.
    double most_triangles; // Of all those instances.
    double triangles;      // Drawn in a frame, after tessellation.
    double fragments;      // Covered in a frame, with nothing hidden.
} SceneEstimate;

// The vertices that a mesh keeps under the group's `lod`.
uint32_t estimate_detail(const Options *group, uint32_t vertices);

SceneEstimate scene_estimate(const Case *spec);
