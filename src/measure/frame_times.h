// One time for each frame, in milliseconds, and what they come to.
#pragma once

#include "result/sample.h"

// Some drivers alternate between cheap and dear frames, so frames are averaged in blocks before a median.
enum { FRAME_BLOCK = 4 };
enum { FEWEST_FOR_A_SPREAD = 3 };
// Past this many, every other block is dropped, so that a run of hours needs no more memory.
enum { MOST_FRAME_TIMES = 1 << 18 };

typedef struct {
    double *values; // A growable array (base/containers.h).
    uint64_t seen;
    double sum, longest; // Of all that were seen.
    uint32_t halvings;
} FrameTimes;

void frame_times_add(FrameTimes *times, double ms);
void frame_times_clear(FrameTimes *times);

// The median of the blocks' means, over the part from one share of the times to another. NAN if empty.
double frame_times_typical(const FrameTimes *times, double from, double to);
double frame_times_quantile(const FrameTimes *times, double share);
// As quantile_spread(), of the blocks' means; of single frames if there are too few blocks.
double frame_times_spread(const FrameTimes *times);
// The plain mean of a part.
double frame_times_mean(const FrameTimes *times, double from, double to);
// The distribution of the times, as a sample holds it.
void frame_times_describe(const FrameTimes *times, double quantiles[FRAME_QUANTILES], SlowFrames *slow);
