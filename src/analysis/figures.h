// Figures worked out from a case's metrics and counts. Each is NAN where a part of it is missing.
#pragma once

#include "result/result.h"

typedef struct {
    double value, low, high;
} Ratio;

// `baseline` may be NULL. Where the two shared their rounds, the interval is that of the rounds' own ratios,
// in which most of the machine's drift cancels. Otherwise it runs between the far ends of their two
// intervals.
Ratio figure_ratio(const CaseResult *measured, const CaseResult *baseline, MetricId id);
double figure_count(const CaseResult *measured, CountId id);

// Pipeline binds and material binds.
double figure_state_changes(const CaseResult *measured);
// CPU submit over draw calls.
double figure_ns_per_draw(const CaseResult *measured);
// Of a single call: what it adds to the plain draw or dispatch, and its repetitions on all threads.
double figure_ns_above_baseline(const CaseResult *measured, const CaseResult *baseline);
double figure_calls_per_s(const CaseResult *measured);
// The frame rate that CPU submit and game logic alone would allow.
double figure_cpu_fps(const CaseResult *measured);
// Fragment shader invocations per second of GPU time.
double figure_pixels_per_s(const CaseResult *measured);
// From bytes per frame.
double figure_gb_per_s_at_60_fps(double bytes);

typedef enum { FINDING_UNKNOWN, FINDING_SAME, FINDING_HELPS, FINDING_HURTS } Finding;

extern const char *const finding_names[];

// What a case did to a time against its baseline. It helps or hurts if the ratio's interval leaves out 1, and
// the ratio differs from 1 by more than 1%. It is unknown with fewer than three rounds.
Finding figure_finding(const CaseResult *measured, const CaseResult *baseline, MetricId id);
