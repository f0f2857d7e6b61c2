// An engine's main loop around a renderer, with the times of its frames.
#pragma once

#include "gpu/renderer.h"
#include "measure/frame_times.h"
#include "measure/timeline.h"

typedef struct {
    Renderer *renderer;
    Scene *scene;
    const Options *options;
    void (*alive)(void);
    double fps_cap;     // 0 for none.
    Timeline *timeline; // NULL unless frames are traced.

    uint32_t next_frame, next_retired;
    uint64_t step_end_ns, due_ns, first_start_ns;
    double first_frame_ms;
    uint64_t counts[COUNT_KINDS]; // Of the first frame's commands.
    const char *gpu_fault;        // Set once any frame had no GPU time.

    // Since frame_loop_restart().
    uint32_t first_kept;
    uint64_t kept_from_ns;
    FrameTimes times[METRIC_COUNT];
    double worst_frame_ms;
} FrameLoop;

// A copy of the case, resolved for this machine and device. A paced case sleeps unless told to spin, since
// spinning would heat the device whose throttling is in question.
Case frame_loop_resolve(const Gpu *gpu, const Case *spec, uint32_t cores, bool paced);

// Forgets the times so far, and starts the clock for the next frame.
void frame_loop_restart(FrameLoop *loop);
// Logic, one frame's submission, and the wait for a free place in the ring: so each step completes one frame.
void frame_loop_step(FrameLoop *loop);
// Waits for the frames still in flight.
void frame_loop_drain(FrameLoop *loop);
void frame_loop_finish(FrameLoop *loop);

static inline uint32_t frame_loop_kept(const FrameLoop *loop) {
    return loop->next_frame - loop->first_kept;
}
