// Two results, case against case: what `ab` and `compare` conclude.
#pragma once

#include "analysis/verdict.h"

typedef enum {
    OUTCOME_COMPARED,
    OUTCOME_SKIPPED, // On both sides, or on the only side that has it.
    OUTCOME_ADDED,   // Only the new side measured it.
    OUTCOME_LOST,    // Only the base side did.
    OUTCOME_UNLIKE,  // One name for two workloads.
    OUTCOME_FAILED,  // On the new side.
    OUTCOME_BASE_FAILED,
    OUTCOME_WRONG_PICTURE, // The new side's is not the base side's.
    OUTCOME_UNFINISHED,    // An interrupt came first, or its shard is missing.
    OUTCOME_KINDS,
} Outcome;

extern const char *const outcome_names[OUTCOME_KINDS];

typedef struct {
    const CaseResult *base, *new; // Either may be NULL.
    Outcome outcome;
    char *reason;  // Unless compared.
    size_t rounds; // The pairs behind the verdicts of `ab`; else those of the side that has fewer.
    MetricSet judged;
    MetricVerdict metrics[METRIC_COUNT]; // VERDICT_NONE for the others.
    Verdict counts[COUNT_KINDS];         // Only `compare` gates on them.
} CasePair;

// Its arrays are growable ones (base/containers.h).
typedef struct {
    // Set by the caller.
    const Result *sides;     // The base, then the new one. Borrowed.
    bool paired;             // From `ab`.
    double threshold, drift; // Shares, such as 0.05.
    MetricSet metrics;       // Those to judge; empty for the usual ones.
    bool strict;

    CasePair *pairs;        // The base's cases in their order, then those that only the new side has.
    char **differences;     // Sentences.
    char **doubts;          // Likewise.
    uint32_t fewest_rounds; // That `ab` needs for any verdict.
} Comparison;

enum { SIDE_BASE, SIDE_NEW, SIDE_COUNT };

// Matches the cases by name and device. Stored results are judged at once; for `ab`, see below.
void comparison_match(Comparison *comparison);
// Brings a pair of `ab` up to date after a round. `test` is NULL except at an interim test.
void comparison_judge_rounds(const Comparison *comparison, CasePair *pair, const SignedRankTest *test);
void comparison_finish(Comparison *comparison);

// The new side's case, if it has one.
const CaseResult *pair_case(const CasePair *pair);
Verdict pair_verdict(const CasePair *pair);
ExitCode pair_exit_code(const Comparison *comparison, const CasePair *pair);

// Never VERDICT_NONE.
Verdict comparison_verdict(const Comparison *comparison);
// Whether its sides counted instructions.
bool comparison_is_of_counts(const Comparison *comparison);
// As a share: --threshold, or its default for results like this one.
double comparison_threshold(const Settings *settings, const Result *base);
bool comparison_is_complete(const Comparison *comparison);
// Whether no case has any of the metrics that were asked for, so that the gate could never fail.
bool comparison_lacks_its_metrics(const Comparison *comparison);
ExitCode comparison_exit_code(const Comparison *comparison);
