// Cuts a capture's submissions into frames, and keeps only the frame that will be imported.
#pragma once

#include "import/frame_runs.h"

typedef struct {
    Recording *recording;
    uint64_t submission; // The same for those of one call.
} Submitted;

typedef struct {
    uint64_t number;      // From 1; 0 if there is no such frame.
    Submitted *submitted; // A growable array (base/containers.h).
    Tally tally;
    uint32_t *calls;        // As in a Recording, with those that are no commands too.
    uint64_t loading_draws; // Submitted before the first present, and left out.
} CapturedFrame;

// One way of dividing the submissions.
typedef struct {
    CapturedFrame open;
    CapturedFrame chosen; // The one that was asked for, or else the latest of the usual kind.
    CapturedFrame last;   // That draws.
    uint64_t count;
    struct {
        uint64_t key;
        struct KindWeight {
            uint64_t frames, weight;
        } value;
    } * kinds; // A hash map.
    uint64_t usual_weight;
    FrameRun *runs; // Only if they are listed.
} FrameSeries;

typedef struct {
    uint32_t frame; // Counted from 1; 0 for a representative one.
    bool lists;     // All frames are summed up, and none is made a scene.
} FrameChoice;

// Start with `choice` set, and the rest zeroed. Until a program presents, nobody knows whether it ever will,
// so both divisions are followed.
typedef struct {
    FrameChoice choice;
    FrameSeries presented, offscreen;
    struct {
        Handle key;
        uint64_t value; // Its submission.
    } * pending;        // A hash map of the command buffers that draw in the open offscreen frame.
    uint64_t submission, offscreen_held;
} Frames;

// For what the program does outside command buffers.
void frames_count_call(Frames *frames, uint32_t function);
void frames_add_tally(Frames *frames, const Tally *tally);
// Forgets all that came before: the program was only loading.
void frames_start_first(Frames *frames);

// Call this before the command buffers of each queue submission.
void frames_start_submission(Frames *frames);
// `recording` is NULL if the capture lacks it.
void frames_submit(Frames *frames, Handle buffer, Recording *recording);
// The program asked to learn when its work is done, which ends a frame if it never presents.
void frames_synchronise(Frames *frames);
// So does recording a command buffer of the open frame anew.
void frames_reuse_buffer(Frames *frames, Handle buffer);
void frames_present(Frames *frames);

// The division that applies so far.
const FrameSeries *frames_series(const Frames *frames);
void frames_finish(Frames *frames);
