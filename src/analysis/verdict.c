#include "analysis/verdict.h"

#include "base/containers.h"
#include "base/quantile.h"

#include <math.h>
#include <stdlib.h>

static const double FAR_SLOWER = 1.5;
enum { FEWEST_PAIRED_TURNS = 3 };
// Clocks are too coarse for a smaller difference to count, whatever its ratio.
static const double SMALLEST_DIFFERENCE_MS = 0.0005;

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {NULL, "same", "inconclusive", "improvement", "regression"};
    return names[verdict];
}

// A time below the clock's tick may read as zero.
static double ratio_of(double new_ms, double base_ms) {
    return isnan(new_ms) || isnan(base_ms) ? NAN : MAX(new_ms, 1e-6) / MAX(base_ms, 1e-6);
}

MetricVerdict verdict_pending(void) {
    return (MetricVerdict){VERDICT_INCONCLUSIVE, .ratio = NAN, .low = NAN, .high = NAN, .level = NAN};
}

MetricVerdict verdict_as_shown(MetricVerdict verdict, MetricId id) {
    MetricVerdict shown = verdict;
    if (metric_table[id].higher_is_better) {
        shown.ratio = 1 / verdict.ratio;
        shown.low = 1 / verdict.high;
        shown.high = 1 / verdict.low;
    }
    return shown;
}

// The metric in milliseconds, even if it is a rate. Release its rounds with arrfree().
static Metric times_of(MetricId id, const Metric *metric) {
    bool is_rate = metric_table[id].higher_is_better;
    Metric times =
        is_rate
            ? (Metric){.value = 1000 / metric->value, .low = 1000 / metric->high, .high = 1000 / metric->low}
            : (Metric){
                  .value = metric->value, .low = metric->low, .high = metric->high, .turns = metric->turns};
    for (size_t i = 0; i < arrlenu(metric->rounds); i++)
        arrput(times.rounds, is_rate ? 1000 / metric->rounds[i] : metric->rounds[i]);
    return times;
}

static MetricVerdict undecided(MetricId id, const Metric *base, const Metric *new, double margin) {
    MetricVerdict result = verdict_pending();
    bool is_stutter = id == METRIC_FPS_LOW;
    result.limit = 1 + fmax(is_stutter ? fmax(margin, SMALLEST_STUTTER_SHARE) : margin,
                            ratio_of(is_stutter ? SMALLEST_STUTTER_MS : SMALLEST_DIFFERENCE_MS,
                                     fmin(base->value, new->value)));
    if (isnan(base->value) && isnan(new->value)) {
        result.verdict = VERDICT_NONE;
        result.reason = "measured on neither side";
    } else if (isnan(base->value) || isnan(new->value)) {
        result.reason = isnan(base->value) ? "not measured on the base side" : "not measured on the new side";
    }
    return result;
}

// One stall of the machine widens the interval of the slowest frames, so they are open only if they look
// slower.
static bool is_same(MetricId id, const MetricVerdict *result) {
    if (id == METRIC_FPS_LOW)
        return !isnan(result->high) && result->ratio <= result->limit;
    return result->high <= result->limit && result->low >= 1 / result->limit;
}

// An interval narrows with the root of the rounds, and must clear either "no change" or the limit.
static uint32_t guess_rounds(Shift shift, double limit, size_t rounds) {
    double distance = fabs(shift.estimate), reach = log(limit);
    double room = distance > reach ? distance : MAX(reach - distance, reach / 2);
    double shrink = (shift.high - shift.low) / 2 / room;
    return (uint32_t)fmin((double)rounds * fmax(shrink * shrink, 2), UINT32_MAX);
}

// On a busy host a core changes speed every few turns, so the sides' turns are held against each other one by
// one. That is four times as precise as the ratio of the rounds' own values.
static double log_ratio_of_round(const Metric *base, const Metric *new, size_t round) {
    double ratios[MOST_TURNS];
    size_t count = 0;
    for (size_t i = round * MOST_TURNS; base->turns && new->turns &&i < (round + 1) * MOST_TURNS; i++)
        if (base->turns[i] > 0 && new->turns[i] > 0)
            ratios[count++] = log(new->turns[i] / base->turns[i]);
    return count >= FEWEST_PAIRED_TURNS ? quantile_of(ratios, count, 0.5)
                                        : log(ratio_of(new->rounds[round], base->rounds[round]));
}

static MetricVerdict judge_pairs(MetricId id, const Metric *base, const Metric *new,
                                 const SignedRankTest *test, double threshold) {
    MetricVerdict result = undecided(id, base, new, threshold);
    if (result.reason)
        return result;
    double *differences = memory_alloc(test->pairs, sizeof *differences);
    for (size_t i = 0; i < test->pairs; i++)
        differences[i] = log_ratio_of_round(base, new, i);
    Shift shift = signed_rank_shift(test, differences);
    free(differences);
    result.ratio = exp(shift.estimate);
    if (!test->rank)
        return result;
    result.low = exp(shift.low);
    result.high = exp(shift.high);
    result.level = 1 - 2 * test->chance;
    if (result.low > 1 && result.ratio > result.limit)
        result.verdict = VERDICT_REGRESSION;
    else if (result.high < 1 && result.ratio < 1 / result.limit)
        result.verdict = VERDICT_IMPROVEMENT;
    else if (is_same(id, &result))
        result.verdict = VERDICT_SAME;
    else
        result.rounds_to_settle = guess_rounds(shift, result.limit, test->pairs);
    return result;
}

MetricVerdict verdict_of_pairs(MetricId id, const Metric *base, const Metric *new, const SignedRankTest *test,
                               double threshold) {
    Metric base_ms = times_of(id, base), new_ms = times_of(id, new);
    MetricVerdict result = judge_pairs(id, &base_ms, &new_ms, test, threshold);
    arrfree(base_ms.rounds);
    arrfree(new_ms.rounds);
    return result;
}

// The interval of a few rounds reaches to the slowest, so a stalled process would blind the gate. Leaving
// that out gives the verdict of an undisturbed run. No disturbance makes a round faster, so the low end
// stays. Two slow rounds may be the machine's other pace, at which the whole of the other run went: they are
// left out only if they are far slower than that run too.
static double high_without_stalls(const Metric *metric, const Metric *other, double limit) {
    size_t count = arrlenu(metric->rounds);
    if (count < ENOUGH_ROUNDS)
        return metric->high;
    double *sorted = memory_copy(metric->rounds, count, sizeof *sorted);
    quantile_sort(sorted, count);
    double slowest = sorted[count - 1], second = sorted[count - 2], high = metric->high;
    if (high >= second && second > fmax(metric->value * limit, other->value * FAR_SLOWER))
        high = sorted[count - 3];
    else if (high >= slowest && slowest > second * limit)
        high = second;
    free(sorted);
    return high;
}

// From replays of real rounds: about what brings false alarms down to the rate of five rounds.
double verdict_extra_margin(size_t rounds) {
    static const double extra[ENOUGH_ROUNDS] = {[2] = 0.6, [3] = 0.1, [4] = 0.05};
    return rounds < ENOUGH_ROUNDS ? extra[rounds] : 0;
}

static MetricVerdict judge_runs(MetricId id, const Metric *base, const Metric *new, double margin) {
    MetricVerdict result = undecided(id, base, new, margin);
    if (result.reason)
        return result;
    result.ratio = ratio_of(new->value, base->value);
    result.low = ratio_of(new->low, high_without_stalls(base, new, result.limit));
    result.high = ratio_of(high_without_stalls(new, base, result.limit), base->low);
    // Only a change needs more proof: `same` must not come easier for want of rounds.
    double proof = result.limit + fmax(verdict_extra_margin(arrlenu(base->rounds)),
                                       verdict_extra_margin(arrlenu(new->rounds)));
    if (result.low > proof)
        result.verdict = VERDICT_REGRESSION;
    else if (result.high < 1 / proof)
        result.verdict = VERDICT_IMPROVEMENT;
    else if (is_same(id, &result))
        result.verdict = VERDICT_SAME;
    return result;
}

MetricVerdict verdict_of_runs(MetricId id, const Metric *base, const Metric *new, double margin) {
    Metric base_ms = times_of(id, base), new_ms = times_of(id, new);
    MetricVerdict result = judge_runs(id, &base_ms, &new_ms, margin);
    arrfree(base_ms.rounds);
    arrfree(new_ms.rounds);
    return result;
}

MetricVerdict verdict_of_counts(const Metric *base, const Metric *new, double threshold) {
    MetricVerdict result = undecided(METRIC_INSTRUCTIONS, base, new, threshold);
    if (result.reason)
        return result;
    result.ratio = ratio_of(new->value, base->value);
    result.verdict = result.ratio > result.limit       ? VERDICT_REGRESSION
                     : result.ratio < 1 / result.limit ? VERDICT_IMPROVEMENT
                                                       : VERDICT_SAME;
    return result;
}

bool verdicts_want_more(const MetricVerdict verdicts[METRIC_COUNT], Want want) {
    bool wanted = false;
    for (const MetricVerdict *one = verdicts; one < verdicts + METRIC_COUNT; one++) {
        if (one->verdict == VERDICT_NONE || one->reason)
            continue;
        // An early estimate is rough, so only a whole interval past the limit ends a case early.
        if (want == WANT_ALL_SETTLED ? one->low > one->limit : one->verdict == VERDICT_REGRESSION)
            return false;
        double suspect = want == WANT_ALL_SETTLED        ? 0
                         : want == WANT_SUSPECTS_SETTLED ? sqrt(one->limit)
                                                         : one->limit;
        wanted |= one->verdict == VERDICT_REGRESSION ||
                  (one->verdict == VERDICT_INCONCLUSIVE && one->ratio > suspect);
    }
    return wanted;
}
