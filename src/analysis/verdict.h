// Whether a metric of one case got slower.
#pragma once

#include "analysis/signed_rank.h"
#include "result/result.h"

// Of several verdicts, the greatest stands for all.
typedef enum {
    VERDICT_NONE, // There is nothing to compare.
    VERDICT_SAME,
    VERDICT_INCONCLUSIVE,
    VERDICT_IMPROVEMENT,
    VERDICT_REGRESSION,
} Verdict;

// NULL for VERDICT_NONE.
const char *verdict_name(Verdict verdict);

typedef struct {
    Verdict verdict;
    double ratio, low, high;   // Of times, new over base, even for a rate. NAN where there is none.
    double level;              // Of the interval; NAN if unknown.
    double limit;              // The smallest ratio that counts.
    const char *reason;        // Why there is no ratio. Static.
    uint32_t rounds_to_settle; // A guess, for an inconclusive verdict on paired rounds; else 0.
} MetricVerdict;

// Inconclusive, with no figures.
MetricVerdict verdict_pending(void);
// With the ratio of the metric's own values, as it is shown: below 1 for a rate that fell.
MetricVerdict verdict_as_shown(MetricVerdict verdict, MetricId id);
// From the first test->pairs rounds of each side, which were run in pairs. A regression is a slowdown that is
// significant and whose estimate is past the threshold, a share such as 0.05.
MetricVerdict verdict_of_pairs(MetricId id, const Metric *base, const Metric *new, const SignedRankTest *test,
                               double threshold);
// The interval of fewer rounds than this misses the median too often to be taken as it stands.
enum { ENOUGH_ROUNDS = 5 };
// What a run of so many rounds adds to the margin of a change, as a share.
double verdict_extra_margin(size_t rounds);
// From the intervals of two separate runs, which must lie further apart than `margin` and that extra.
MetricVerdict verdict_of_runs(MetricId id, const Metric *base, const Metric *new, double margin);

// What more rounds are to be spent on, from the most to the least.
typedef enum {
    WANT_ALL_SETTLED,
    WANT_SUSPECTS_SETTLED,  // A time that looks slower by half the threshold or more.
    WANT_PROOF_OF_SLOWDOWN, // One that looks slower by all of it.
} Want;

// Whether a case's next interim test is worth its rounds.
bool verdicts_want_more(const MetricVerdict verdicts[METRIC_COUNT], Want want);

// For counts of instructions, which have no noise to allow for.
MetricVerdict verdict_of_counts(const Metric *base, const Metric *new, double threshold);
