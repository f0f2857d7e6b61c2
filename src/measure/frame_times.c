#include "measure/frame_times.h"

#include "base/containers.h"
#include "base/quantile.h"

#include <math.h>
#include <string.h>

void frame_times_add(FrameTimes *times, double ms) {
    times->sum += ms;
    times->longest = fmax(times->longest, ms);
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

// Gives the part's length.
static size_t find_part(const FrameTimes *times, double from, double to, size_t *first) {
    double total = (double)arrlenu(times->values);
    *first = (size_t)floor(from * total + 1e-6);
    return (size_t)ceil(to * total) - *first;
}

// A growable array. The last block takes the frames that are left over.
static double *block_means(const FrameTimes *times, double from, double to) {
    size_t first, count = find_part(times, from, to, &first), blocks = MAX(count / FRAME_BLOCK, 1);
    double *means = NULL;
    for (size_t block = 0; count && block < blocks; block++) {
        size_t size = block + 1 < blocks ? FRAME_BLOCK : count - block * FRAME_BLOCK;
        double sum = 0;
        for (size_t i = 0; i < size; i++)
            sum += times->values[first + block * FRAME_BLOCK + i];
        arrput(means, sum / (double)size);
    }
    return means;
}

double frame_times_typical(const FrameTimes *times, double from, double to) {
    double *means = block_means(times, from, to), median = quantile_of(means, arrlenu(means), 0.5);
    arrfree(means);
    return median;
}

double frame_times_spread(const FrameTimes *times) {
    double *means = block_means(times, 0, 1);
    const double *values = arrlenu(means) >= FEWEST_FOR_A_SPREAD ? means : times->values;
    double spread = quantile_spread(values, arrlenu(values));
    arrfree(means);
    return spread;
}

double frame_times_quantile(const FrameTimes *times, double share) {
    return quantile_of(times->values, arrlenu(times->values), share);
}

double frame_times_mean(const FrameTimes *times, double from, double to) {
    size_t first, count = find_part(times, from, to, &first);
    if (count == arrlenu(times->values))
        return count ? times->sum / (double)times->seen : NAN;
    double sum = 0;
    for (size_t i = first; i < first + count; i++)
        sum += times->values[i];
    return sum / (double)count;
}

void frame_times_describe(const FrameTimes *times, double quantiles[FRAME_QUANTILES], SlowFrames *slow) {
    size_t count = arrlenu(times->values);
    double *sorted = memory_copy(times->values, count, sizeof *sorted);
    quantile_sort(sorted, count);
    for (size_t i = 0; i < FRAME_QUANTILES; i++)
        quantiles[i] = quantile_of_sorted(sorted, count, (double)i / (FRAME_QUANTILES - 1));
    *slow = slow_frames_of(sorted, count, (double)times->seen / (double)count);
    free(sorted);
}
