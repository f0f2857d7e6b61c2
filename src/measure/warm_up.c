#include "measure/warm_up.h"

#include "measure/schedule.h"

#include <math.h>

static const double WINDOW_S = 0.004, SLOW_WINDOW_S = 0.008;
static const double LONGEST_WARM_UP_S = 1.5;
// Frames are steady once a window is not this much faster than the best before it.
static const double STEADY_GAIN = 0.04;
enum { FEWEST_WINDOWS_TO_GIVE_UP = 4 };

WarmUp warm_up_start(bool cold_process) {
    return (WarmUp){cold_process ? PROCESS_WARM_UP_S : 0, .best_cpu_ms = INFINITY, .best_frame_ms = INFINITY};
}

bool warm_up_window_is_full(double seconds, uint32_t frames, bool varies) {
    return schedule_has_enough(seconds, frames, varies, WINDOW_S, SLOW_WINDOW_S);
}

WarmUpState warm_up_add_window(WarmUp *warm_up, double seconds, double cpu_ms, double frame_ms) {
    bool faster = cpu_ms < warm_up->best_cpu_ms * (1 - STEADY_GAIN) ||
                  frame_ms < warm_up->best_frame_ms * (1 - STEADY_GAIN);
    warm_up->best_cpu_ms = fmin(warm_up->best_cpu_ms, cpu_ms);
    warm_up->best_frame_ms = fmin(warm_up->best_frame_ms, frame_ms);
    warm_up->windows++;
    if ((!faster && seconds >= warm_up->least_s) || warm_up->best_frame_ms >= VERY_SLOW_FRAME_MS)
        return WARM_UP_STEADY;
    return seconds >= LONGEST_WARM_UP_S && warm_up->windows >= FEWEST_WINDOWS_TO_GIVE_UP ? WARM_UP_OUT_OF_TIME
                                                                                         : WARM_UP_GOING;
}
