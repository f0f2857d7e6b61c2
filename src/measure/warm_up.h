// Decides when a case has warmed up. It is told the time, so it runs no frames and reads no clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    WARM_UP_GOING,
    WARM_UP_STEADY,
    WARM_UP_OUT_OF_TIME, // Frames were still getting faster.
} WarmUpState;

typedef struct {
    double least_s;
    uint32_t windows;
    double best_cpu_ms, best_frame_ms;
} WarmUp;

// A process's first case also warms the process.
WarmUp warm_up_start(bool cold_process);
// Whether a window of frames that has lasted so long is complete.
bool warm_up_window_is_full(double seconds, uint32_t frames, bool varies);
// Takes a window's typical times. `seconds` have passed since the warm-up began.
WarmUpState warm_up_add_window(WarmUp *warm_up, double seconds, double cpu_ms, double frame_ms);
