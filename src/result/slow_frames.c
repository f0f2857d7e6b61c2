#include "result/slow_frames.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static const double SLOW_SHARE = 0.01;
// One round may hold all the slowest frames of a default run's five.
static const double KEPT_SHARE = 5 * SLOW_SHARE;

typedef struct {
    double ms, frames;
} FrameGroup;

SlowFrames slow_frames_of(const double *sorted_ms, size_t count, double weight) {
    size_t size = (size_t)ceil((double)count * KEPT_SHARE / SLOW_FRAME_GROUPS);
    SlowFrames slow = {.frames_in_group = (double)size * weight, .frames_in_all = (double)count * weight};
    for (size_t i = 0; i < MIN(count, size * SLOW_FRAME_GROUPS); i++)
        slow.ms[i / size] += sorted_ms[count - 1 - i] / (double)size;
    return slow;
}

static int slowest_first(const void *left, const void *right) {
    double one = ((const FrameGroup *)left)->ms, other = ((const FrameGroup *)right)->ms;
    return (one < other) - (one > other);
}

double slow_frames_mean_ms(const SlowFrames *rounds, size_t count) {
    FrameGroup *groups = memory_alloc(count * SLOW_FRAME_GROUPS, sizeof *groups);
    double frames = 0;
    for (size_t round = 0; round < count; round++) {
        frames += rounds[round].frames_in_all;
        for (size_t i = 0; i < SLOW_FRAME_GROUPS; i++)
            groups[round * SLOW_FRAME_GROUPS + i] =
                (FrameGroup){rounds[round].ms[i], rounds[round].frames_in_group};
    }
    qsort(groups, count * SLOW_FRAME_GROUPS, sizeof *groups, slowest_first);
    double wanted = fmax(frames * SLOW_SHARE, 1), taken = 0, sum_ms = 0;
    for (size_t i = 0; i < count * SLOW_FRAME_GROUPS && taken < wanted; i++) {
        double part = fmin(groups[i].frames, wanted - taken);
        sum_ms += part * groups[i].ms;
        taken += part;
    }
    free(groups);
    return taken > 0 ? sum_ms / taken : NAN;
}
