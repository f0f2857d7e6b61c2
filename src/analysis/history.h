// Each case over many results. Its arrays are growable ones (base/containers.h); it borrows the results.
#pragma once

#include "analysis/change_points.h"
#include "result/result.h"

typedef struct {
    size_t result; // In the history's order.
    const CaseResult *measured;
} HistoryPoint;

// One metric of one case, in those results that measured it on one machine and with the same options.
typedef struct {
    MetricId metric;
    HistoryPoint *points;
    Trend trend; // Of times: for a rate, of its inverse.
} Track;

typedef struct {
    const char *name;
    Track *tracks;
    double worst;          // The largest ratio of a step or a creep; 0 if there is none.
    MetricId worst_metric; // Where that is; else its first metric.
    HistoryPoint lost;     // Since when it has failed or been skipped; `measured` is NULL if it has not.
} CaseHistory;

// A result whose machine or options are new for one of its cases.
typedef struct {
    size_t result;
    char **differences;
} SetupChange;

typedef struct {
    const Result **results; // Oldest first.
    bool by_label;          // Else they are ordered by date.
    bool has_stray_order;   // Some have that label, but not all as a number.
    CaseHistory *cases;     // The worst first.
    SetupChange *changes;
} History;

// The label that orders the results, if all have it as a number.
#define ORDER_LABEL "order"

// `metrics` is empty for the usual ones. Of a stored verdict, only the new side counts.
History history_make(const Result *results, size_t count, MetricSet metrics);
void history_finish(History *history);
