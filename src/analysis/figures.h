// Figures worked out from a case's metrics and counts. Each is NAN where a part of it is missing.
#pragma once

#include "result/result.h"

// `baseline` may be NULL.
double figure_ratio(const CaseResult *measured, const CaseResult *baseline, MetricId id);
double figure_count(const CaseResult *measured, CountId id);

// Pipeline binds and material binds.
double figure_state_changes(const CaseResult *measured);
// CPU submit over draw calls.
double figure_ns_per_draw(const CaseResult *measured);
// The frame rate that CPU submit and game logic alone would allow.
double figure_cpu_fps(const CaseResult *measured);
// Fragment shader invocations per second of GPU time.
double figure_pixels_per_s(const CaseResult *measured);
// From bytes per frame.
double figure_gb_per_s_at_60_fps(double bytes);

typedef enum { FINDING_UNKNOWN, FINDING_SAME, FINDING_HELPS, FINDING_HURTS } Finding;

extern const char *const finding_names[];

// What a case did to a time against its baseline. It helps or hurts only if the two intervals lie apart and
// the medians differ by more than 3%; it is unknown with fewer than three rounds.
Finding figure_finding(const CaseResult *measured, const CaseResult *baseline, MetricId id);
