// How many frames a case gets in each of its turns. It is told the time, so it runs no frames and reads no
// clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Frames this long need neither many repeats nor more warm-up than one of them gives.
#define VERY_SLOW_FRAME_MS 250.0
// Linux's drivers for Mali and Adreno set the GPU's clock this often.
#define GOVERNOR_PERIOD_S 0.05
// Caches and the driver's pools take this long to settle in a new process.
#define PROCESS_WARM_UP_S 0.03
// On a virtual machine, a core that was idle may run at half its speed for the first 4 ms.
#define CORE_WARM_UP_S 0.006
// A machine that is unsteady over milliseconds drifts over minutes too, which no short run can see. These
// turn the one into an allowance for the other; `scripts/calibrate coverage` checks them.
#define DRIFT_PER_TURN_SPREAD 1.25
#define DRIFT_PER_BLOCK_SPREAD 0.75

typedef struct {
    uint32_t turns;
    uint32_t frames;    // --frames, or 0.
    double duration_s;  // --duration, or 0.
    bool seeks_hitches; // Frames at a playable rate then get a whole stretch, however long that takes.
    bool varies;        // The scene's counts swing, so frames come in whole blocks.
    bool governed;      // The GPU's clock follows its load, and slowly.
    double frame_ms;    // Typical; NAN until known.
} Schedule;

// A limit on the frames of the main loop, counted over all turns so far. Whichever comes first ends a turn.
typedef struct {
    uint32_t frames;
    double seconds;
} LoopQuota;

// The count is fixed beforehand: stopping by the clock would end early on a hitch, and overstate hitches.
LoopQuota schedule_loop_quota(const Schedule *schedule, uint32_t turn);
// How long the main loop runs before its first measured frame, beyond filling the ring.
double schedule_lead_in_s(const Schedule *schedule);

// Whether the frames at the start of a turn have warmed its cores, and each place in the ring.
bool schedule_has_warm_cores(double seconds, uint32_t frames, uint32_t frames_in_flight);
// Whether a turn has isolated frames, given the time that those of earlier turns took.
bool schedule_isolates(const Schedule *schedule, uint32_t turn, double spent_s);
// Whether a turn has had enough of one kind of them.
bool schedule_has_isolated_enough(const Schedule *schedule, double seconds, uint32_t frames);

// Whole blocks of frames that last `least_s`. After `slow_s`, half a block will do, or one very slow frame.
bool schedule_has_enough(double seconds, uint32_t frames, bool varies, double least_s, double slow_s);
