// What a frame costs the CPU, without its waits for the GPU. In the main loop a driver may wait inside any
// call, and may spin while it does, so no clock can tell its work from its waiting. Each turn therefore adds
// isolated frames, which give the driver nothing to wait for. Waiting can only add time, so each phase's cost
// is the least that any kind of frame shows.
#pragma once

#include "measure/eviction.h"
#include "measure/frame_loop.h"
#include "measure/schedule.h"

typedef enum {
    FRAMES_OF_LOOP,
    FRAMES_DRAINED,   // Each starts on an idle queue, and is complete before the next.
    FRAMES_REHEARSED, // Never submitted, so that caches do not go cold in the waits, however long.
    FRAMES_IN_PARTS,  // For the submission alone, which may wait for the start of its own long frame.
    FRAME_KINDS,
} FrameKind;

typedef struct {
    const FrameLoop *loop; // Borrowed. It has no frame in flight when any of these functions is called.
    bool is_software;
    Eviction eviction;
    FrameTimes isolated[FRAME_KINDS][CPU_METRICS];
    double turns_ms[FRAME_KINDS][CPU_METRICS][MOST_TURNS]; // Each turn's typical time; 0 where it had none.
} CpuCost;

// Draws frames that do not count, until the threads' new cores and their caches are warm.
void cpu_cost_warm_cores(const CpuCost *cost);
// Draws one turn's isolated frames.
void cpu_cost_isolate(CpuCost *cost, const Schedule *schedule, uint32_t turn);
// Takes in the frames that the main loop kept since it last resumed.
void cpu_cost_add_stretch(CpuCost *cost, uint32_t turn);

// Sets the sample's figures for preparing, sorting, recording, submitting and CPU submit.
void cpu_cost_summarise(const CpuCost *cost, Sample *sample);
// How much CPU submit varied from turn to turn, as quantile_spread() gives it.
double cpu_cost_spread(const CpuCost *cost);
void cpu_cost_finish(CpuCost *cost);
