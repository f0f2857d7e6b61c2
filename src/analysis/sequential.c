#include "analysis/sequential.h"

#include "base/containers.h"

enum { RECENT_ROUNDS = 5 };

SequentialTest sequential_start(Comparison *comparison, uint32_t fixed_rounds) {
    SequentialTest test = {.comparison = comparison};
    // What cannot run takes no share of the chance of a false alarm.
    size_t comparisons = 0;
    for (uint32_t i = 0; i < arrlenu(comparison->pairs); i++) {
        if (comparison->pairs[i].outcome != OUTCOME_COMPARED)
            continue;
        arrput(test.open_cases, i);
        comparisons += (size_t)__builtin_popcount(comparison->pairs[i].judged);
    }
    test.plan = looks_plan(comparisons, fixed_rounds);
    comparison->fewest_rounds = (uint32_t)signed_rank_fewest_pairs(test.plan.looks[0].chance);
    return test;
}

static bool is_in_time(const SequentialTest *test, const Look *look) {
    return test->elapsed_s + test->round_s * (look->rounds - test->rounds) <= PATIENCE_S;
}

// Whether the look after the one just taken is worth its rounds to this case.
static bool wants_next_look(const SequentialTest *test, const CasePair *pair) {
    if (test->look == test->plan.count)
        return false;
    const Look *next = &test->plan.looks[test->look];
    bool in_time = is_in_time(test, next);
    if (next->is_extra && !in_time)
        return false;
    return verdicts_want_more(pair->metrics, !in_time         ? WANT_PROOF_OF_SLOWDOWN
                                             : next->is_extra ? WANT_SUSPECTS_SETTLED
                                                              : WANT_ALL_SETTLED);
}

// `ranks` is NULL except at a look. A case that one side has lost is closed at any time.
static void judge(SequentialTest *test, const SignedRankTest *ranks) {
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(test->open_cases); i++) {
        CasePair *pair = &test->comparison->pairs[test->open_cases[i]];
        comparison_judge_rounds(test->comparison, pair, ranks);
        if (pair->outcome == OUTCOME_COMPARED && (!ranks || wants_next_look(test, pair)))
            test->open_cases[kept++] = test->open_cases[i];
    }
    arrsetlen(test->open_cases, kept);
}

void sequential_add_round(SequentialTest *test, double elapsed_s) {
    test->rounds++;
    test->round_s += (elapsed_s - test->elapsed_s - test->round_s) / MIN(test->rounds, RECENT_ROUNDS);
    test->elapsed_s = elapsed_s;
    const Look *look = &test->plan.looks[test->look];
    if (test->rounds < look->rounds) {
        judge(test, NULL);
        return;
    }
    test->look++;
    SignedRankTest ranks = signed_rank_test(test->rounds, look->chance);
    judge(test, &ranks);
}

void sequential_interrupt(SequentialTest *test) {
    test->look = test->plan.count;
    SignedRankTest ranks = signed_rank_test(test->rounds, 0);
    judge(test, test->rounds ? &ranks : NULL);
}

uint32_t sequential_rounds_left(const SequentialTest *test) {
    return MAX(test->plan.looks[test->look].rounds, looks_cap(&test->plan)) - test->rounds;
}

void sequential_finish(SequentialTest *test) {
    arrfree(test->open_cases);
}
