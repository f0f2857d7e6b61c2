#include "analysis/comparison.h"

#include "analysis/differences.h"
#include "analysis/likeness.h"
#include "base/containers.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const char *const outcome_names[] = {"compared", "skipped",     "added",         "lost",      "unlike",
                                     "failed",   "base-failed", "wrong-picture", "unfinished"};

static bool has_status(const CaseResult *measured, Status status) {
    return measured && measured->status == status;
}

static const char *reason_of(const CaseResult *measured) {
    return measured->reason ? measured->reason : "no reason given";
}

static void conclude(CasePair *pair, Outcome outcome, char *reason) {
    pair->outcome = outcome;
    pair->reason = reason;
}

static char *describe_absence(const CaseResult *measured, const char *side) {
    return measured ? text_format("skipped on the %s side: %s", side, reason_of(measured))
                    : text_format("missing on the %s side", side);
}

static void find_outcome(const Comparison *comparison, CasePair *pair) {
    const CaseResult *base = pair->base, *new = pair->new;
    bool base_ok = has_status(base, STATUS_OK), new_ok = has_status(new, STATUS_OK);
    if (has_status(new, STATUS_FAILED))
        conclude(pair, OUTCOME_FAILED,
                 text_format("failed on %s: %s",
                             has_status(base, STATUS_FAILED) ? "both sides" : "the new side",
                             reason_of(new)));
    else if (has_status(base, STATUS_FAILED))
        conclude(pair, OUTCOME_BASE_FAILED, text_format("failed on the base side: %s", reason_of(base)));
    else if (!new_ok && !result_is_whole(&comparison->sides[SIDE_NEW]))
        conclude(pair, OUTCOME_UNFINISHED, describe_absence(new, "new"));
    else if (!base_ok && !result_is_whole(&comparison->sides[SIDE_BASE]))
        conclude(pair, OUTCOME_UNFINISHED, describe_absence(base, "base"));
    else if (!base_ok && !new_ok)
        conclude(pair, OUTCOME_SKIPPED, text_format("skipped: %s", reason_of(pair_case(pair))));
    else if (!new_ok)
        conclude(pair, OUTCOME_LOST, describe_absence(new, "new"));
    else if (!base_ok)
        conclude(pair, OUTCOME_ADDED, describe_absence(base, "base"));
    else if (!comparison->paired && !case_result_same_workload(base, new))
        conclude(pair, OUTCOME_UNLIKE, differences_of_workloads(base, new));
}

// Less work is an improvement, but not if a part of the same frame has gone missing. The workloads are
// known to be alike.
static void judge_counts(CasePair *pair) {
    bool same_options = case_same_options(&pair->base->spec, &pair->new->spec, ROLE_TECHNIQUE) &&
                        case_same_options(&pair->base->spec, &pair->new->spec, ROLE_QUALITY) &&
                        unknown_options_same(pair->base->unknown_options, pair->new->unknown_options, false);
    for (int id = 0; id < COUNT_KINDS; id++) {
        uint64_t base = pair->base->counts[id], new = pair->new->counts[id];
        bool must_match = same_options && (id == COUNT_OBJECTS || id == COUNT_TRIANGLES);
        if (base == COUNT_UNKNOWN || new == COUNT_UNKNOWN)
            pair->counts[id] = base == COUNT_UNKNOWN ? VERDICT_NONE : VERDICT_INCONCLUSIVE;
        else if (base == new)
            pair->counts[id] = VERDICT_SAME;
        else
            pair->counts[id] = new > base || must_match ? VERDICT_REGRESSION : VERDICT_IMPROVEMENT;
    }
}

static void check_picture(CasePair *pair) {
    double mismatch = likeness_mismatch(pair->base, pair->new);
    if (mismatch > LIKENESS_TOLERANCE)
        conclude(pair, OUTCOME_WRONG_PICTURE,
                 text_format("the new side's picture is not the base side's: %.0f%% of it differs; dcbench "
                             "--screenshot shows each",
                             mismatch * 100));
}

// The submission alone is too noisy to gate on; it is a part of CPU submit.
static MetricSet usual_metrics(const CaseResult *base, const CaseResult *new) {
    if (case_result_is_counted(base))
        return 1U << METRIC_INSTRUCTIONS;
    if (base->spec.call)
        return 1U << METRIC_CALL;
    MetricSet set = 1U << METRIC_RECORD | 1U << METRIC_CPU | 1U << METRIC_GPU | 1U << METRIC_FRAME;
    // The first version of the method had no such figure.
    if (!isnan(base->metrics[METRIC_FPS_LOW].value + new->metrics[METRIC_FPS_LOW].value))
        set |= 1U << METRIC_FPS_LOW;
    if (!base->spec.options.prewarm || !new->spec.options.prewarm)
        set |= 1U << METRIC_FIRST_FRAME;
    return set;
}

// A list for both kinds of case is shared out. One for the other kind alone stays, to show as not measured.
static MetricSet judged_metrics(const Comparison *comparison, const CaseResult *base, const CaseResult *new) {
    MetricSet chosen = 0;
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        chosen |= metric_applies(id, &base->spec) ? comparison->metrics & 1U << id : 0;
    return chosen ? chosen : comparison->metrics ? comparison->metrics : usual_metrics(base, new);
}

static void add_pair(Comparison *comparison, const CaseResult *base, const CaseResult *new) {
    CasePair pair = {.base = base, .new = new};
    find_outcome(comparison, &pair);
    if (pair.outcome == OUTCOME_COMPARED)
        pair.judged = judged_metrics(comparison, base, new);
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (metric_set_has(pair.judged, id))
            pair.metrics[id] =
                id == METRIC_INSTRUCTIONS
                    ? verdict_of_counts(&base->metrics[id], &new->metrics[id], comparison->threshold)
                : comparison->paired ? verdict_pending()
                                     : verdict_of_runs(id, &base->metrics[id], &new->metrics[id],
                                                       comparison->threshold + comparison->drift);
    if (pair.outcome == OUTCOME_COMPARED && comparison->paired)
        check_picture(&pair);
    if (pair.outcome == OUTCOME_COMPARED && !comparison->paired)
        judge_counts(&pair);
    if (pair.outcome == OUTCOME_COMPARED && (!comparison->paired || comparison_is_of_counts(comparison)))
        pair.rounds = MIN(case_result_rounds(base), case_result_rounds(new));
    arrput(comparison->pairs, pair);
}

// From the strictest to the loosest: a name alone matches across devices.
typedef enum { MATCH_DEVICE_INDEX, MATCH_DEVICE_NAME, MATCH_CASE_NAME, MATCH_KINDS } Match;

static char *match_key(const CaseResult *measured, Match match) {
    return text_format("%u\n%s\n%s", match == MATCH_DEVICE_INDEX ? measured->device.index : 0,
                       match == MATCH_CASE_NAME ? "" : measured->device.name, measured->spec.name);
}

static void match_remaining(const Result *sides, Match match, const CaseResult **partners, bool *taken) {
    struct {
        char *key;
        size_t value;
    } *unmatched = NULL;
    sh_new_strdup(unmatched);
    for (size_t i = arrlenu(sides[SIDE_NEW].cases); i--;) {
        if (taken[i])
            continue;
        char *key = match_key(&sides[SIDE_NEW].cases[i], match);
        shput(unmatched, key, i);
        free(key);
    }
    for (size_t i = 0; i < arrlenu(sides[SIDE_BASE].cases); i++) {
        if (partners[i])
            continue;
        char *key = match_key(&sides[SIDE_BASE].cases[i], match);
        ptrdiff_t found = shgeti(unmatched, key);
        if (found >= 0 && !taken[unmatched[found].value]) {
            taken[unmatched[found].value] = true;
            partners[i] = &sides[SIDE_NEW].cases[unmatched[found].value];
        }
        free(key);
    }
    shfree(unmatched);
}

static void describe_differences(Comparison *comparison) {
    char ***sentences = &comparison->differences;
    const CasePair *pairs = comparison->pairs;
    const Result *base = &comparison->sides[SIDE_BASE], *new = &comparison->sides[SIDE_NEW];
    if (pairs && arrlenu(pairs) == arrlenu(base->cases) + arrlenu(new->cases))
        differences_of_disjoint_runs(sentences, base, new);
    for (size_t i = 0; i < arrlenu(pairs); i++)
        if (pairs[i].base && pairs[i].new && !device_same(&pairs[i].base->device, &pairs[i].new->device))
            differences_of_devices(sentences, &pairs[i].base->device, &pairs[i].new->device);
    differences_of_runs(sentences, base, new);
    for (size_t i = 0; i < arrlenu(pairs); i++)
        if (pairs[i].base && pairs[i].new) {
            differences_of_cases(sentences, pairs[i].base, pairs[i].new);
            if (!comparison->paired)
                differences_of_clocks(sentences, pairs[i].base, pairs[i].new);
        }
}

void comparison_match(Comparison *comparison) {
    const CaseResult *base = comparison->sides[SIDE_BASE].cases, *new = comparison->sides[SIDE_NEW].cases;
    const CaseResult **partners = memory_alloc(arrlenu(base), sizeof *partners);
    bool *taken = memory_alloc(arrlenu(new), sizeof *taken);
    for (Match match = 0; match < MATCH_KINDS; match++)
        match_remaining(comparison->sides, match, partners, taken);
    for (size_t i = 0; i < arrlenu(base); i++)
        add_pair(comparison, &base[i], partners[i]);
    for (size_t i = 0; i < arrlenu(new); i++)
        if (!taken[i])
            add_pair(comparison, NULL, &new[i]);
    free(partners);
    free(taken);
    describe_differences(comparison);
}

void comparison_judge_rounds(const Comparison *comparison, CasePair *pair, const SignedRankTest *test) {
    if (pair->outcome == OUTCOME_COMPARED)
        find_outcome(comparison, pair);
    if (pair->outcome != OUTCOME_COMPARED || !test)
        return;
    pair->rounds = test->pairs;
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (metric_set_has(pair->judged, id))
            pair->metrics[id] = verdict_of_pairs(id, &pair->base->metrics[id], &pair->new->metrics[id], test,
                                                 comparison->threshold);
}

void comparison_finish(Comparison *comparison) {
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++)
        free(comparison->pairs[i].reason);
    arrfree(comparison->pairs);
    texts_free(comparison->differences);
    texts_free(comparison->doubts);
}

const CaseResult *pair_case(const CasePair *pair) {
    return pair->new ? pair->new : pair->base;
}

// A bit for each verdict that some metric or count has.
static unsigned verdicts_in(const CasePair *pair) {
    unsigned metrics = 0, counts = 0;
    for (size_t i = 0; i < METRIC_COUNT; i++)
        metrics |= 1U << pair->metrics[i].verdict;
    for (size_t i = 0; i < COUNT_KINDS; i++)
        counts |= 1U << pair->counts[i];
    // A case without one time to compare has shown nothing.
    return counts | (metrics == 1U << VERDICT_NONE ? 1U << VERDICT_INCONCLUSIVE : metrics);
}

Verdict pair_verdict(const CasePair *pair) {
    switch (pair->outcome) {
    case OUTCOME_COMPARED: {
        Verdict greatest = VERDICT_REGRESSION;
        while (!(verdicts_in(pair) >> greatest))
            greatest--;
        return greatest;
    }
    case OUTCOME_SKIPPED:
    case OUTCOME_ADDED:
        return VERDICT_NONE;
    case OUTCOME_LOST:
    case OUTCOME_UNLIKE:
    case OUTCOME_WRONG_PICTURE:
        return VERDICT_REGRESSION;
    case OUTCOME_FAILED:
        return has_status(pair->base, STATUS_OK) ? VERDICT_REGRESSION : VERDICT_INCONCLUSIVE;
    default:
        return VERDICT_INCONCLUSIVE;
    }
}

// Whether some metric stays open, even if another is decided.
static bool pair_is_inconclusive(const CasePair *pair) {
    return pair->outcome == OUTCOME_COMPARED ? verdicts_in(pair) >> VERDICT_INCONCLUSIVE & 1
                                             : pair_verdict(pair) == VERDICT_INCONCLUSIVE;
}

ExitCode pair_exit_code(const Comparison *comparison, const CasePair *pair) {
    // A failure in a stored baseline is history; the change that mends it must be able to pass.
    if (pair->outcome == OUTCOME_FAILED || pair->outcome == OUTCOME_WRONG_PICTURE ||
        pair->outcome == OUTCOME_UNFINISHED || (pair->outcome == OUTCOME_BASE_FAILED && comparison->paired))
        return EXIT_CASE_FAILED;
    if (pair_verdict(pair) == VERDICT_REGRESSION || (comparison->strict && pair_is_inconclusive(pair)))
        return EXIT_REGRESSION;
    return EXIT_DONE;
}

bool comparison_is_of_counts(const Comparison *comparison) {
    return comparison->sides[SIDE_BASE].measurement.counts_instructions;
}

double comparison_threshold(const Settings *settings, const Result *base) {
    return (!isnan(settings->threshold)             ? settings->threshold
            : base->measurement.counts_instructions ? 1
                                                    : 5) /
           100;
}

bool comparison_is_complete(const Comparison *comparison) {
    return result_is_whole(&comparison->sides[SIDE_BASE]) && result_is_whole(&comparison->sides[SIDE_NEW]);
}

Verdict comparison_verdict(const Comparison *comparison) {
    Verdict greatest = VERDICT_NONE;
    bool whole = comparison_is_complete(comparison);
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++) {
        const CasePair *pair = &comparison->pairs[i];
        greatest = MAX(greatest, pair_verdict(pair));
        whole = whole && (pair->outcome == OUTCOME_COMPARED || pair_verdict(pair) == VERDICT_NONE);
    }
    return greatest == VERDICT_REGRESSION || (whole && greatest != VERDICT_NONE) ? greatest
                                                                                 : VERDICT_INCONCLUSIVE;
}

bool comparison_lacks_its_metrics(const Comparison *comparison) {
    bool any_compared = false;
    for (const CasePair *pair = comparison->pairs; pair < comparison->pairs + arrlenu(comparison->pairs);
         pair++) {
        any_compared |= pair->outcome == OUTCOME_COMPARED;
        for (MetricId id = 0; id < METRIC_COUNT; id++)
            if (pair->metrics[id].verdict != VERDICT_NONE)
                return false;
    }
    return comparison->metrics && any_compared;
}

ExitCode comparison_exit_code(const Comparison *comparison) {
    ExitCode code = comparison_is_complete(comparison) && !comparison_lacks_its_metrics(comparison)
                        ? EXIT_DONE
                        : EXIT_CASE_FAILED;
    size_t compared = 0;
    for (size_t i = 0; i < arrlenu(comparison->pairs); i++) {
        code = MAX(code, pair_exit_code(comparison, &comparison->pairs[i]));
        compared += comparison->pairs[i].outcome == OUTCOME_COMPARED;
    }
    bool is_empty_shard = comparison->sides[SIDE_NEW].shards && !arrlenu(comparison->pairs);
    return code == EXIT_DONE && !compared && !is_empty_shard ? EXIT_NOTHING_RAN : code;
}
