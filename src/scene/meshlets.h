// Cuts meshes into meshlets with meshoptimizer, which is loaded only for that.
#pragma once

#include "base/error.h"
#include "scene/mesh.h"

#include <stddef.h>

// Growable arrays (base/containers.h).
typedef struct {
    uint32_t
        *words; // Vertices and the meshlets' data, and then the meshlets, as shaders/shared.h lays them out.
    uint32_t *firsts; // Each mesh's first meshlet, and last the end of all. They count in meshlets from the
                      // first word.
} Meshlets;

// False, with what to install, if the library is missing. Call it before the next.
bool meshlets_load(Error *error);
// `alive` is called for each mesh.
Meshlets meshlets_build(const MeshShape *meshes, size_t count, void (*alive)(void));
void meshlets_finish(Meshlets *meshlets);
