// Reasons to doubt a result's figures, each with its remedy.
#pragma once

#include "result/result.h"

typedef enum {
    WARNING_INCOMPLETE,
    WARNING_SHARDS,
    WARNING_FAILED_GATE,
    WARNING_SOFTWARE,
    WARNING_STUB,
    WARNING_LAYERS,
    WARNING_THREADS,
    WARNING_POWERSAVE,
    WARNING_TIMESTAMPS,
    WARNING_UNSTEADY,
    WARNING_WIDE,
    WARNING_IN_PROCESS,
    WARNING_CPU_ISSUED,
    WARNING_SHORT_CALLS,
    WARNING_NO_ASSETS,
    WARNING_UNVERIFIED,
    WARNING_KINDS,
} WarningId;

typedef struct {
    const char *name, *message, *remedy;
} WarningInfo;

extern const WarningInfo warning_table[WARNING_KINDS];

// Never true of a case that has no figures, but for the first three, which are about the whole result.
bool warning_applies(WarningId id, const Result *result, const CaseResult *measured);

// Half the interval's width as a share of the value; NAN if there is none.
double metric_spread(const Metric *metric);
