// One frame of a capture as a scene, with what the capture showed beyond it.
#pragma once

#include "import/recording.h"
#include "options/case.h"

#include <stdio.h>

typedef enum { PICKED_BY_NUMBER, PICKED_AS_USUAL, PICKED_AS_LAST } Picked;

typedef struct {
    DrawList list;
    Options options; // The defaults, but for the size and the techniques that the capture shows.
    Tally tally;     // Of the captured frame.

    uint64_t frame;
    uint64_t frame_count; // Whole frames; 0 if reading stopped at the one that was asked for.
    uint64_t usual_frame;
    Picked picked;
    bool presents, cut_off, has_push_templates;
    uint64_t loading_draws;

    uint32_t shaders, materials, meshes; // Distinct ones in the capture, which may be more than in the list.
    uint32_t shrunk_meshes;              // Had more triangles than a mesh may.
    uint32_t reused_draws;               // In command buffers that were submitted more than once.
    uint32_t state_switches;             // Changes of blend or depth state within one pipeline.
    uint32_t submissions;                // That draw.
    bool several_sizes, threads_from_pools;
} Imported;

// Whether this is true of more than half of the draws.
static inline bool imported_mostly(const Imported *imported, TallyKind kind) {
    return imported->tally.of[kind] > imported->tally.of[TALLY_DRAWS] / 2;
}

// Prints the scene file. Nothing but numbers comes from the capture.
void imported_write_scene(FILE *stream, const Imported *imported);
// Prints which frame it is, what was kept, and what could not be.
void imported_write_summary(FILE *stream, const Imported *imported);
void imported_finish(Imported *imported);
