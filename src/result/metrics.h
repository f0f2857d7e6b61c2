// The names of what is measured and counted. JSON keys, CSV columns and the schema all come from here.
#pragma once

#include "options/case.h"
#include "result/device.h"
#include "result/sample.h"

typedef struct {
    const char *name;  // "cpu_ms"
    const char *label; // "CPU submit"
    const char *unit;  // "ms", "ns", "fps" or "instructions"
    const char *help;
    bool higher_is_better;
} MetricInfo;

typedef struct {
    const char *name;
    const char *help;
} CountInfo;

// What limits the frame rate.
typedef enum { BOUND_UNKNOWN, BOUND_CPU, BOUND_GPU, BOUND_LOGIC, BOUND_CAP } Bound;

extern const MetricInfo metric_table[METRIC_COUNT];
extern const CountInfo count_table[COUNT_KINDS];

// Each is indexed by its enum, and ends with NULL.
extern const char *const status_names[];
extern const char *const bound_names[];

// A frame and a single call have no time in common.
static inline bool metric_applies(MetricId id, const Case *spec) {
    return id == METRIC_INSTRUCTIONS || (id >= METRIC_CALL) == (spec->call != NULL);
}

// The case's main time on each processor.
static inline MetricId metric_on_cpu(const Case *spec) {
    return spec->call ? METRIC_CALL : METRIC_CPU;
}

static inline MetricId metric_on_gpu(const Case *spec) {
    return spec->call ? METRIC_GPU_CALL : METRIC_GPU;
}

static inline bool metric_has_turns(MetricId id) {
    return id <= METRIC_CPU || id == METRIC_CALL;
}

// A bit for each MetricId.
typedef uint32_t MetricSet;

static inline bool metric_set_has(MetricSet set, MetricId id) {
    return set >> id & 1;
}

// Reads names such as "cpu_ms,gpu_ms". NULL gives the empty set.
bool metric_set_read(const char *text, MetricSet *set, Error *error);
