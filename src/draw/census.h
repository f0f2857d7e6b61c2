// What a frame must hold, counted from the scene and not from the commands.
#pragma once

#include "scene/scene.h"

// Sums over every object that is drawn; again for a prepass, and for each shadow view.
typedef struct {
    uint64_t objects; // All that are present, culled or not; each once.
    uint64_t triangles, vertices;
    double binned_triangles; // In view and facing the camera, after tessellation.
    double tile_entries;     // Of those, one for each screen tile that their bounds touch.
    double fragments, blended_fragments, depth_fragments; // As if nothing were hidden.
    double wide_fragments; // Of objects too wide to slip between the pixels' centres.
    double texture_bytes;
} Census;

Census census_take(const Scene *scene, const Options *options, uint32_t frame);
