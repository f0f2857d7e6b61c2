// One frame of a capture as a scene, with what the capture showed beyond it.
#pragma once

#include "base/stream.h"
#include "import/frame_runs.h"
#include "options/case.h"

typedef enum { PICKED_BY_NUMBER, PICKED_AS_USUAL, PICKED_AS_LAST } Picked;

typedef struct {
    DrawList list;
    Options options; // The defaults, but for the size and the techniques that the capture shows.
    Tally tally;     // Of the captured frame.

    uint64_t frame;
    uint64_t frame_count; // Whole frames; 0 if reading stopped at the one that was asked for.
    uint64_t usual_frame;
    Picked picked;
    bool has_ends;         // Presents or marks show where frames end.
    bool lost_marks;       // The program can mark them, but the capture shows no mark.
    bool start_is_guessed; // It is the first frame, and nothing marks where the loading ends.
    bool cut_off, has_push_templates;
    FrameRun
        *runs; // A growable array (base/containers.h), if the frames are listed. The scene is then empty.
    OtherCall *not_understood; // Another.
    uint64_t loading_draws;

    uint32_t shaders, materials, meshes; // Distinct ones in the capture, which may be more than in the list.
    uint32_t shrunk_meshes;              // Had more triangles than a mesh may.
    uint32_t reused_draws;               // In command buffers that were submitted more than once.
    uint32_t state_switches;             // Changes of blend or depth state within one pipeline.
    uint32_t submissions;                // That draw.
    uint32_t pipeline_changes, material_changes, mesh_changes;
    bool several_sizes, several_samples, threads_from_pools;
} Imported;

// Whether this is true of more than half of the draws.
static inline bool imported_mostly(const Imported *imported, TallyKind kind) {
    return imported->tally.of[kind] > imported->tally.of[TALLY_DRAWS] / 2;
}

static inline uint32_t imported_passes(const Imported *imported) {
    return imported->list.draws[imported->list.draw_count - 1].pass + 1U;
}

// Prints the scene file. Nothing but numbers and the names of Vulkan functions comes from the capture.
void imported_write_scene(Stream *stream, const Imported *imported);
// Prints which frame it is, what was kept, and what could not be.
void imported_write_summary(Stream *stream, const Imported *imported);
// Prints the runs of frames to `stream`, and what may be wrong with them to `notes`.
void imported_write_runs(Stream *stream, Stream *notes, const Imported *imported);
void imported_finish(Imported *imported);
