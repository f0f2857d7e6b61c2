// An engine's main loop around a renderer, with the times of its frames.
#pragma once

#include "measure/frame_times.h"
#include "measure/timeline.h"
#include "render/renderer.h"

typedef struct {
    Renderer *renderer;
    Scene *scene;
    const Options *options;
    void (*alive)(void);
    double fps_cap;     // 0 for none.
    bool polls;         // For the GPU, where it would otherwise sleep.
    bool is_animated;   // Otherwise it repeats the scene's first few frames, so that all cases do equal work.
    Timeline *timeline; // NULL unless frames are traced.

    uint32_t next_frame, next_retired;
    uint32_t first_kept;  // Of the stretch that is under way; UINT32_MAX while no frames are kept.
    uint32_t kept_before; // The frames of earlier stretches.
    uint64_t step_end_ns, due_ns, first_start_ns;
    double first_frame_ms, worst_of_all_ms;
    uint64_t counts[COUNT_KINDS]; // Of the first frame's commands.

    // Of the frames kept since frame_loop_forget().
    uint32_t kept;
    FrameTimes times[METRIC_COUNT];
    uint32_t bad_timestamps;
    const char *gpu_fault; // What was wrong with the last of those.
} FrameLoop;

// A copy of the case, resolved for this machine and device. A paced case sleeps unless told to spin, since
// spinning would heat the device whose throttling is in question.
Case frame_loop_resolve(const Gpu *gpu, const Case *spec, uint32_t cores, bool paced);
// Creates the scene and the renderer of a resolved case, which it borrows.
FrameLoop frame_loop_create(Resources *resources, const Case *spec, void (*alive)(void));
void frame_loop_destroy(FrameLoop *loop);

// Starts the clock for the next frame, and says whether the times are kept from there on.
void frame_loop_resume(FrameLoop *loop, bool keep);
// Logic, one frame's submission, and the wait for a free place in the ring: so each step completes one frame.
void frame_loop_step(FrameLoop *loop);
// Waits for the frames still in flight.
void frame_loop_drain(FrameLoop *loop);
// Drops the times kept so far.
void frame_loop_forget(FrameLoop *loop);

// False if the timestamps are missing, or so often wrong that the rest cannot be trusted.
bool frame_loop_has_gpu_time(const FrameLoop *loop);

// Adds a frame's phases on the CPU to `times`, which has an entry for each of the CPU_METRICS.
void frame_loop_add_cpu(const FrameLoop *loop, CpuTimes cpu, FrameTimes *times);
// For a frame that was retired straight after its submission: if it was complete by then, and its GPU time
// fits, the GPU did its work inside that call.
void frame_loop_discount_gpu(CpuTimes *cpu, GpuTimes gpu);
