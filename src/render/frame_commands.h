// Records a frame's command buffers on all threads, from the context's list of draws.
#pragma once

#include "gpu/frame_timer.h"
#include "render/techniques.h"

// A prologue and a primary command buffer for each thread.
enum { MOST_SUBMITTED_BUFFERS = 2 * LIMIT_THREADS };

typedef struct FrameCommands FrameCommands;

typedef struct {
    uint64_t start_ns, end_ns;
} Interval;

typedef struct {
    uint64_t primitives, fragments;
} Statistics;

typedef struct {
    uint32_t frame, submissions;
    bool counts;  // With queries for frame_commands_statistics().
    bool replays; // The kept parts have their commands.
} RecordRequest;

// Borrows all that it is given.
FrameCommands *frame_commands_create(const RenderContext *context, const Techniques *techniques,
                                     const FrameTimer *timer, uint32_t most_submissions);
void frame_commands_finish(FrameCommands *commands);

void frame_commands_record(FrameCommands *commands, RecordRequest request);
// Gives the number of primary buffers in one of the frame's submissions.
uint32_t frame_commands_of_submission(const FrameCommands *commands, uint32_t frame, uint32_t submission,
                                      VkCommandBuffer buffers[MOST_SUBMITTED_BUFFERS]);

// Of the frame last recorded. The statistics need it to be complete.
void frame_commands_counts(const FrameCommands *commands, uint64_t counts[COUNT_KINDS]);
uint32_t frame_commands_object_passes(const FrameCommands *commands);
// False if the driver has no results.
bool frame_commands_statistics(const FrameCommands *commands, Statistics *sum);

// From now on, notes when each thread records. The array has one entry a thread, rewritten by each frame.
const Interval *frame_commands_watch_threads(FrameCommands *commands);
