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
    test.plan = interim_plan_make(comparisons, fixed_rounds);
    comparison->fewest_rounds = (uint32_t)signed_rank_fewest_pairs(test.plan.tests[0].chance);
    return test;
}

static bool is_in_time(const SequentialTest *test, const InterimTest *interim) {
    return test->elapsed_s + test->round_s * (interim->rounds - test->rounds) <= PATIENCE_S;
}

// Whether the next test is worth its rounds to this case. That can change between two tests, if the machine
// slows down; the case then keeps the verdict of the earlier one.
static bool wants_next_interim(const SequentialTest *test, const CasePair *pair) {
    if (test->next_interim == test->plan.count)
        return false;
    const InterimTest *next = &test->plan.tests[test->next_interim];
    bool in_time = is_in_time(test, next);
    if (next->is_extra && !in_time)
        return false;
    return verdicts_want_more(pair->metrics, !in_time         ? WANT_PROOF_OF_SLOWDOWN
                                             : next->is_extra ? WANT_SUSPECTS_SETTLED
                                                              : WANT_ALL_SETTLED);
}

// `ranks` is NULL except at an interim test. A case that one side has lost is closed at any time.
static void judge(SequentialTest *test, const SignedRankTest *ranks) {
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(test->open_cases); i++) {
        CasePair *pair = &test->comparison->pairs[test->open_cases[i]];
        comparison_judge_rounds(test->comparison, pair, ranks);
        if (pair->outcome == OUTCOME_COMPARED && (!test->next_interim || wants_next_interim(test, pair)))
            test->open_cases[kept++] = test->open_cases[i];
    }
    arrsetlen(test->open_cases, kept);
}

void sequential_add_round(SequentialTest *test, double elapsed_s) {
    test->rounds++;
    test->round_s += (elapsed_s - test->elapsed_s - test->round_s) / MIN(test->rounds, RECENT_ROUNDS);
    test->elapsed_s = elapsed_s;
    const InterimTest *interim = &test->plan.tests[test->next_interim];
    if (test->rounds < interim->rounds) {
        judge(test, NULL);
        return;
    }
    test->next_interim++;
    SignedRankTest ranks = signed_rank_test(test->rounds, interim->chance);
    judge(test, &ranks);
}

void sequential_interrupt(SequentialTest *test) {
    test->next_interim = test->plan.count;
    SignedRankTest ranks = signed_rank_test(test->rounds, 0);
    judge(test, test->rounds ? &ranks : NULL);
}

uint32_t sequential_rounds_left(const SequentialTest *test) {
    return MAX(test->plan.tests[test->next_interim].rounds, interim_plan_cap(&test->plan)) - test->rounds;
}

void sequential_finish(SequentialTest *test) {
    arrfree(test->open_cases);
}
