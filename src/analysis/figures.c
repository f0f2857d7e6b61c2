#include "analysis/figures.h"

#include "base/containers.h"
#include "result/median.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double SMALLEST_FINDING = 0.01;
// Most of the machine's drift falls on both cases, but a busy neighbour slows some work more than other.
static const double DRIFT_LEFT_IN_A_RATIO = 0.4;
// That of three rounds. Two rounds against two lie apart by chance in one trial of three.
static const double LOWEST_LEVEL = 0.75 - 1e-6;

const char *const finding_names[] = {"unknown", "same", "helps", "hurts", NULL};

static double quotient(double dividend, double divisor) {
    return divisor > 0 ? dividend / divisor : NAN;
}

Ratio figure_ratio(const CaseResult *measured, const CaseResult *baseline, MetricId id) {
    if (!baseline)
        return (Ratio){NAN, NAN, NAN};
    const Metric *metric = &measured->metrics[id], *base = &baseline->metrics[id];
    double value = quotient(metric->value, base->value), *rounds = NULL;
    size_t count = arrlenu(metric->rounds);
    if (!measured->run || measured->run != baseline->run || count != arrlenu(base->rounds) || count < 2 ||
        isnan(value))
        return (Ratio){value, quotient(metric->low, base->high), quotient(metric->high, base->low)};
    for (size_t i = 0; i < count; i++)
        arrput(rounds, metric->rounds[i] / fmax(base->rounds[i], DBL_MIN));
    Median paired = median_of(rounds, count);
    arrfree(rounds);
    paired =
        median_widen((Median){value, fmin(paired.low, value), fmax(paired.high, value), paired.level},
                     measured == baseline ? 0 : DRIFT_LEFT_IN_A_RATIO * hypot(metric->drift, base->drift));
    return (Ratio){value, paired.low, paired.high};
}

double figure_count(const CaseResult *measured, CountId id) {
    return measured->counts[id] == COUNT_UNKNOWN ? NAN : (double)measured->counts[id];
}

double figure_state_changes(const CaseResult *measured) {
    // A result without that count was made before there were shader objects.
    return figure_count(measured, COUNT_PIPELINE_BINDS) +
           fmax(figure_count(measured, COUNT_SHADER_BINDS), 0) + figure_count(measured, COUNT_MATERIAL_BINDS);
}

double figure_ns_per_draw(const CaseResult *measured) {
    return quotient(measured->metrics[METRIC_CPU].value * 1e6, figure_count(measured, COUNT_DRAW_CALLS));
}

double figure_ns_above_baseline(const CaseResult *measured, const CaseResult *baseline) {
    // In a sweep of one call, the baseline is that call again.
    bool is_other = baseline && baseline->spec.label && measured->spec.label &&
                    strcmp(baseline->spec.label, measured->spec.label) != 0;
    return is_other ? measured->metrics[METRIC_CALL].value - baseline->metrics[METRIC_CALL].value : NAN;
}

double figure_calls_per_s(const CaseResult *measured) {
    return quotient(1e9 * measured->spec.options.threads, measured->metrics[METRIC_CALL].value);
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
    Ratio ratio = figure_ratio(measured, baseline, id);
    if (isnan(ratio.value) ||
        !(measured->interval_level >= LOWEST_LEVEL && baseline->interval_level >= LOWEST_LEVEL))
        return FINDING_UNKNOWN;
    if (ratio.high < 1 && ratio.value < 1 - SMALLEST_FINDING)
        return FINDING_HELPS;
    return ratio.low > 1 && ratio.value > 1 + SMALLEST_FINDING ? FINDING_HURTS : FINDING_SAME;
}
