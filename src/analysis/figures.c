#include "analysis/figures.h"

#include <math.h>

static const double SMALLEST_FINDING = 0.03;
// That of three rounds. Two rounds against two lie apart by chance in one trial of three.
static const double LOWEST_LEVEL = 0.75 - 1e-6;

const char *const finding_names[] = {"unknown", "same", "helps", "hurts", NULL};

static double quotient(double dividend, double divisor) {
    return divisor > 0 ? dividend / divisor : NAN;
}

double figure_ratio(const CaseResult *measured, const CaseResult *baseline, MetricId id) {
    return baseline ? quotient(measured->metrics[id].value, baseline->metrics[id].value) : NAN;
}

double figure_count(const CaseResult *measured, CountId id) {
    return measured->counts[id] == COUNT_UNKNOWN ? NAN : (double)measured->counts[id];
}

double figure_state_changes(const CaseResult *measured) {
    return figure_count(measured, COUNT_PIPELINE_BINDS) + figure_count(measured, COUNT_MATERIAL_BINDS);
}

double figure_ns_per_draw(const CaseResult *measured) {
    return quotient(measured->metrics[METRIC_CPU].value * 1e6, figure_count(measured, COUNT_DRAW_CALLS));
}

double figure_cpu_fps(const CaseResult *measured) {
    return quotient(1000, measured->metrics[METRIC_CPU].value + measured->spec.options.logic_ms);
}

double figure_pixels_per_s(const CaseResult *measured) {
    Size size = measured->spec.options.size;
    return quotient(measured->picture.overdraw * size.width * size.height * 1000,
                    measured->metrics[METRIC_GPU].value);
}

double figure_gb_per_s_at_60_fps(double bytes) {
    return bytes * 60 / 1e9;
}

Finding figure_finding(const CaseResult *measured, const CaseResult *baseline, MetricId id) {
    double ratio = figure_ratio(measured, baseline, id);
    if (isnan(ratio) ||
        !(measured->interval_level >= LOWEST_LEVEL && baseline->interval_level >= LOWEST_LEVEL))
        return FINDING_UNKNOWN;
    const Metric *metric = &measured->metrics[id], *base = &baseline->metrics[id];
    if (metric->high < base->low && ratio < 1 - SMALLEST_FINDING)
        return FINDING_HELPS;
    return metric->low > base->high && ratio > 1 + SMALLEST_FINDING ? FINDING_HURTS : FINDING_SAME;
}
