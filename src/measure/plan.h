// How one case is measured in one round.
#pragma once

#include "options/settings.h"

// Plain data, so that it can cross a pipe.
typedef struct {
    uint32_t frames, warmup; // As in Settings.
    uint32_t turns;
    uint32_t first_core_step; // Each turn takes the next (platform/cores.h).
    double duration_s, fps_cap;
    double earlier_frame_ms; // What the case's earlier rounds gave; NAN or 0 if nothing.
    bool verify, force;
    bool seeks_hitches;                // As in a Schedule.
    bool screenshot, thumbnail, trace; // The blobs to make.
    View view;                         // Of the screenshot.
} MeterPlan;
