// The slowest frames of a round, in a form from which those of several rounds can be worked out.
#pragma once

#include <stddef.h>

// The slowest frames are the noisiest, so only a plain rise in their time counts as stutter.
#define SMALLEST_STUTTER_SHARE 0.25
#define SMALLEST_STUTTER_MS 1.0

enum { SLOW_FRAME_GROUPS = 32 };

// Plain data, so that it can cross a pipe.
typedef struct {
    double ms[SLOW_FRAME_GROUPS]; // The mean time of each group, slowest first; 0 once the frames run out.
    double frames_in_group, frames_in_all;
} SlowFrames;

// Of ascending times, each of which stands for `weight` frames.
SlowFrames slow_frames_of(const double *sorted_ms, size_t count, double weight);
// The mean time of the slowest 1% of all the rounds' frames, and of at least one. NAN if there are none.
double slow_frames_mean_ms(const SlowFrames *rounds, size_t count);
