#include "measure/frame_times.h"

#include "base/containers.h"
#include "base/quantile.h"

#include <math.h>
#include <string.h>

void frame_times_add(FrameTimes *times, double ms) {
    if (times->seen++ / FRAME_BLOCK % ((uint64_t)1 << times->halvings))
        return;
    arrput(times->values, ms);
    if (arrlenu(times->values) < MOST_FRAME_TIMES)
        return;
    for (size_t to = FRAME_BLOCK; to < MOST_FRAME_TIMES / 2; to += FRAME_BLOCK)
        memcpy(times->values + to, times->values + 2 * to, FRAME_BLOCK * sizeof(double));
    arrdeln(times->values, MOST_FRAME_TIMES / 2, MOST_FRAME_TIMES / 2);
    times->halvings++;
}

void frame_times_clear(FrameTimes *times) {
    arrfree(times->values);
    *times = (FrameTimes){0};
}

double frame_times_typical(const FrameTimes *times, double from, double to) {
    double total = (double)arrlenu(times->values);
    size_t first = (size_t)floor(from * total), count = (size_t)ceil(to * total) - first;
    if (!count)
        return NAN;
    // The last block takes the frames that are left over.
    size_t blocks = MAX(count / FRAME_BLOCK, 1), last_size = count - (blocks - 1) * FRAME_BLOCK;
    double *means = memory_alloc(blocks, sizeof *means);
    for (size_t i = 0; i < count; i++) {
        size_t block = MIN(i / FRAME_BLOCK, blocks - 1);
        means[block] += times->values[first + i] / (double)(block == blocks - 1 ? last_size : FRAME_BLOCK);
    }
    double median = quantile_of(means, blocks, 0.5);
    free(means);
    return median;
}

double frame_times_quantile(const FrameTimes *times, double share) {
    return quantile_of(times->values, arrlenu(times->values), share);
}
