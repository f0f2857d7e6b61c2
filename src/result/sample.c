#include "result/sample.h"

#include <math.h>

void sample_clear_figures(Sample *sample) {
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        sample->metrics[id] = sample->p99[id] = sample->sustained.start[id] = sample->sustained.end[id] = NAN;
    for (CountId id = 0; id < COUNT_KINDS; id++)
        sample->counts[id] = COUNT_UNKNOWN;
    for (size_t i = 0; i < FRAME_QUANTILES; i++)
        sample->frame_quantiles_ms[i] = NAN;
}
