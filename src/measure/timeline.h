// Collects the spans of the first measured frames, for --trace.
#pragma once

#include "render/renderer.h"

enum { TIMELINE_FRAMES = 100 };

typedef struct {
    uint32_t threads;
    const Interval *thread_times;
    TraceSpan *spans; // A growable array (base/containers.h).
    uint64_t submit_start_ns[TIMELINE_FRAMES];
    double gpu_offset_ns; // From the device's clock to ours.
} Timeline;

void timeline_init(Timeline *timeline, Renderer *renderer, uint32_t threads);
// Frames are numbered from the first measured one.
void timeline_add_cpu(Timeline *timeline, uint32_t frame, uint64_t start_ns, CpuTimes times);
void timeline_add_wait(Timeline *timeline, uint32_t frame, uint64_t start_ns, uint64_t wait_ns);
void timeline_add_gpu(Timeline *timeline, uint32_t frame, GpuTimes times);

// The GPU's spans are placed as early as they can be without starting before their submission.
Blob timeline_finish(Timeline *timeline);
