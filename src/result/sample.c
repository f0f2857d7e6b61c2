#include "result/sample.h"

#include "base/utf8.h"

#include <math.h>

static void clear_metric(Sample *sample, MetricId id) {
    sample->metrics[id] = sample->p99[id] = sample->sustained.start[id] = sample->sustained.end[id] = NAN;
    for (size_t i = 0; id == METRIC_FRAME && i < FRAME_QUANTILES; i++)
        sample->frame_quantiles_ms[i] = NAN;
}

void sample_clear_figures(Sample *sample) {
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        clear_metric(sample, id);
    for (CountId id = 0; id < COUNT_KINDS; id++)
        sample->counts[id] = COUNT_UNKNOWN;
}

void sample_keep_cpu_figures(Sample *sample, const char *reason) {
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (metric_needs_gpu(id))
            clear_metric(sample, id);
    sample->bad_timestamps = 0;
    utf8_store(sample->gpu_time_reason, sizeof sample->gpu_time_reason, reason);
}
