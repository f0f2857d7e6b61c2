// Times one case in one round: a warm-up, then short turns, between which another process may have its own.
#pragma once

#include "measure/core_clock.h"
#include "measure/cpu_cost.h"
#include "measure/plan.h"

typedef struct {
    // Borrowed.
    FrameLoop *loop;
    const MeterPlan *plan;
    const CoreList *cores;

    Schedule schedule;
    CpuCost cpu_cost;
    CoreClock clock;
    Timeline timeline;
    double isolated_s, measuring_s;
    bool unsteady, mid_turn;
} Timing;

// Runs the warm-up. The caller sets the three borrowed members first. A process's first case also warms the
// process.
void timing_start(Timing *timing, DeviceType device, bool cold_process);
// Leaves no frame in flight, and no thread spinning. False if a long turn has a part to come: call again.
bool timing_take_turn(Timing *timing, uint32_t turn);
// Fills the sample's times from the turns so far.
void timing_summarise(const Timing *timing, Sample *sample);
// Gives the trace, if the plan asked for one.
Blob timing_finish(Timing *timing);
