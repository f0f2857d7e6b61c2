// Times one call in one round, in short turns, as measure/timing.h does a frame.
#pragma once

#include "calls/batch.h"
#include "measure/plan.h"
#include "options/options.h"
#include "result/sample.h"

typedef struct CallTiming CallTiming;

// All is borrowed.
typedef struct {
    CallBatches *batches;
    const Options *options;
    const MeterPlan *plan;
    const CoreList *cores;
    void (*alive)(void);
    bool cold_process; // A process's first case also warms the process.
} CallTimingSetup;

// Runs the warm-up.
CallTiming *call_timing_start(CallTimingSetup setup);
// Leaves the device idle, and no thread spinning.
void call_timing_take_turn(CallTiming *timing, uint32_t turn);
// Fills the sample's figures from the turns so far.
void call_timing_summarise(const CallTiming *timing, Sample *sample);
void call_timing_finish(CallTiming *timing);
