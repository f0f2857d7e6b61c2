#include "measure/schedule.h"

#include "base/memory.h"
#include "measure/frame_times.h"

#include <math.h>

// The main loop's share of each turn, and the most that it takes to reach STRETCH_FRAMES.
static const double LOOP_MS = 5, SLOW_LOOP_MS = 16;
// Frames in a row, so that a hitch that comes once or twice a second at 60 FPS falls among them.
enum { STRETCH_FRAMES = 48 };
static const double PLAYABLE_FRAME_MS = 40;
enum { GOVERNOR_PERIODS_TO_SETTLE = 6, GOVERNOR_PERIODS_TO_MEASURE = 3 };

// One kind of isolated frames in one turn; and all kinds, as a mean over the turns.
static const double ISOLATED_S = 0.002, SLOW_ISOLATED_S = 0.008, ISOLATED_BUDGET_S = 0.013;
static const double SLOW_CORE_WARM_UP_S = 2 * CORE_WARM_UP_S;

static uint32_t frames_in_all(const Schedule *schedule) {
    if (schedule->frames)
        return schedule->frames;
    if (isnan(schedule->frame_ms))
        return FRAME_BLOCK;
    if (schedule->frame_ms >= VERY_SLOW_FRAME_MS && !schedule->varies)
        return FRAME_BLOCK / 2;
    double least_ms = fmax(LOOP_MS * schedule->turns,
                           schedule->governed ? GOVERNOR_PERIODS_TO_MEASURE * GOVERNOR_PERIOD_S * 1000 : 0);
    double most_ms = schedule->seeks_hitches && schedule->frame_ms <= PLAYABLE_FRAME_MS
                         ? INFINITY
                         : SLOW_LOOP_MS * schedule->turns;
    double wanted_ms = fmax(least_ms, fmin(STRETCH_FRAMES * schedule->frame_ms, most_ms));
    return FRAME_BLOCK * (uint32_t)fmax(round(wanted_ms / schedule->frame_ms / FRAME_BLOCK), 1);
}

LoopQuota schedule_loop_quota(const Schedule *schedule, uint32_t turn) {
    uint32_t done = turn + 1;
    if (schedule->duration_s > 0)
        return (LoopQuota){schedule->frames
                               ? MAX((uint32_t)((uint64_t)schedule->frames * done / schedule->turns), 1)
                               : UINT32_MAX,
                           schedule->duration_s * done / schedule->turns};
    uint32_t frames = frames_in_all(schedule);
    // A pause would let a governor lower the clock.
    uint32_t stretches = schedule->governed ? 1 : MIN(MAX(frames / STRETCH_FRAMES, 1), schedule->turns);
    uint32_t due = (stretches * done + schedule->turns - 1) / schedule->turns;
    return (LoopQuota){due == stretches ? frames : frames / stretches / FRAME_BLOCK * FRAME_BLOCK * due,
                       INFINITY};
}

double schedule_lead_in_s(const Schedule *schedule) {
    return schedule->governed ? GOVERNOR_PERIODS_TO_SETTLE * GOVERNOR_PERIOD_S : 0;
}

bool schedule_has_warm_cores(double seconds, uint32_t frames, uint32_t frames_in_flight) {
    return seconds >= (frames >= frames_in_flight ? CORE_WARM_UP_S : SLOW_CORE_WARM_UP_S);
}

bool schedule_isolates(const Schedule *schedule, uint32_t turn, double spent_s) {
    // A long run reports its last turn against its first.
    return spent_s <= ISOLATED_BUDGET_S * turn || (schedule->duration_s > 0 && turn + 1 == schedule->turns);
}

bool schedule_has_isolated_enough(const Schedule *schedule, double seconds, uint32_t frames) {
    return schedule_has_enough(seconds, frames, schedule->varies, ISOLATED_S, SLOW_ISOLATED_S);
}

bool schedule_has_enough(double seconds, uint32_t frames, bool varies, double least_s, double slow_s) {
    if (frames % FRAME_BLOCK == 0)
        return frames && seconds >= least_s;
    return !varies && seconds >= slow_s && (frames % 2 == 0 || seconds * 1000 >= VERY_SLOW_FRAME_MS * frames);
}
