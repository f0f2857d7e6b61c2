// The names of what is measured and counted. JSON keys, CSV columns and the schema all come from here.
#pragma once

#include "result/device.h"
#include "result/sample.h"

typedef struct {
    const char *name;  // "cpu_ms"
    const char *label; // "CPU submit"
    const char *unit;  // "ms" or "fps"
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

// A bit for each MetricId.
typedef uint32_t MetricSet;

static inline bool metric_set_has(MetricSet set, MetricId id) {
    return set >> id & 1;
}

// Reads names such as "cpu_ms,gpu_ms". NULL gives the empty set.
bool metric_set_read(const char *text, MetricSet *set, Error *error);
