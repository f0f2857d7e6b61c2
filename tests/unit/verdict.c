#include "analysis/verdict.h"

#include "analysis/looks.h"
#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MOST_ROUNDS = 120 };

// The new side takes `ratio` times as long, give or take `spread` in even steps.
static MetricVerdict judge_pairs(double base_ms, double ratio, double spread, size_t pairs) {
    double base[MOST_ROUNDS], new[MOST_ROUNDS];
    for (size_t i = 0; i < pairs; i++) {
        base[i] = base_ms * (double)(1 + i % 3);
        new[i] = base[i] * ratio *exp(spread * (2 * (double)i / (double)(pairs - 1) - 1));
    }
    SignedRankTest test = signed_rank_test(pairs, 0.0005);
    return verdict_of_pairs(&(Metric){.value = base_ms, .rounds = base},
                            &(Metric){.value = base_ms * ratio, .rounds = new}, &test, 0.05);
}

static void pairs_need_significance_and_size(void **state) {
    (void)state;
    assert_int_equal(judge_pairs(1, 1.10, 0.02, 15).verdict, VERDICT_REGRESSION);
    assert_int_equal(judge_pairs(1, 1 / 1.10, 0.02, 15).verdict, VERDICT_IMPROVEMENT);
    assert_int_equal(judge_pairs(1, 1.03, 0.01, 15).verdict, VERDICT_SAME);
    assert_int_equal(judge_pairs(1, 1.04, 0.03, 15).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_pairs(1, 1.10, 0.50, 15).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_pairs(1, 10, 0, 10).verdict, VERDICT_INCONCLUSIVE);
    assert_true(fabs(judge_pairs(1, 1.10, 0.50, 15).ratio - 1.10) < 1e-12);
}

static void the_suggested_rounds_settle_it(void **state) {
    (void)state;
    MetricVerdict early = judge_pairs(1, 1.10, 0.25, 20);
    assert_int_equal(early.verdict, VERDICT_INCONCLUSIVE);
    assert_in_range(early.rounds_to_settle, 21, MOST_ROUNDS);
    assert_int_equal(judge_pairs(1, 1.10, 0.25, early.rounds_to_settle).verdict, VERDICT_REGRESSION);
}

static void clock_ticks_are_no_regression(void **state) {
    (void)state;
    assert_int_equal(judge_pairs(0.00004, 2, 0, 15).verdict, VERDICT_SAME);
    assert_int_equal(judge_pairs(0.00004, 100, 0, 15).verdict, VERDICT_REGRESSION);
    assert_int_equal(judge_pairs(0, 1, 0, 15).verdict, VERDICT_SAME);
}

static Verdict judge_runs(double low, double value, double high) {
    return verdict_of_runs(&(Metric){.low = 0.98, .value = 1, .high = 1.02},
                           &(Metric){.low = low, .value = value, .high = high}, 0.15)
        .verdict;
}

static void runs_must_lie_a_margin_apart(void **state) {
    (void)state;
    assert_int_equal(judge_runs(1.18, 1.2, 1.3), VERDICT_REGRESSION);
    assert_int_equal(judge_runs(1.17, 1.2, 1.3), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_runs(0.90, 1.1, 1.12), VERDICT_SAME);
    assert_int_equal(judge_runs(0.7, 0.8, 0.85), VERDICT_IMPROVEMENT);
    assert_int_equal(judge_runs(NAN, 9, NAN), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_runs(NAN, NAN, NAN), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_of_runs(&(Metric){.value = NAN}, &(Metric){.value = NAN}, 0.15).verdict,
                     VERDICT_NONE);
}

// A machine that drifts, and now and then stalls a process; the side that runs second always pays 5% more.
static void simulate_rounds(Random *random, double slowdown, double base[], double new[]) {
    double pace = 1;
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        bool new_goes_first = random_below(random, 2);
        for (int turn = 0; turn < 2; turn++) {
            pace *= exp(0.1 * (random_unit(random) - 0.5));
            double ms = pace * (1 + 0.05 * turn) * (1 + 0.1 * random_unit(random)) *
                        (random_below(random, 12) ? 1 : 2);
            if (new_goes_first == !turn)
                new[round] = ms *slowdown;
            else
                base[round] = ms;
        }
    }
}

static int count_alarms(int runs, double slowdown, double threshold) {
    LookPlan plan = looks_plan(GATED_METRICS, 0);
    SignedRankTest tests[MAX_LOOKS];
    for (size_t i = 0; i < plan.count; i++)
        tests[i] = signed_rank_test(plan.looks[i].rounds, plan.looks[i].chance);
    Random random = {1};
    int alarms = 0;
    for (int run = 0; run < runs; run++) {
        double base[GATED_METRICS][MOST_ROUNDS], new[GATED_METRICS][MOST_ROUNDS];
        MetricVerdict verdicts[GATED_METRICS];
        for (size_t i = 0; i < GATED_METRICS; i++)
            simulate_rounds(&random, i ? 1 : slowdown, base[i], new[i]);
        Verdict greatest = VERDICT_NONE;
        for (size_t look = 0;
             look < plan.count && (!look || verdicts_want_more(verdicts, plan.looks[look].is_extra));
             look++) {
            greatest = VERDICT_NONE;
            for (size_t i = 0; i < GATED_METRICS; i++) {
                verdicts[i] =
                    verdict_of_pairs(&(Metric){.value = 1, .rounds = base[i]},
                                     &(Metric){.value = 1, .rounds = new[i]}, &tests[look], threshold);
                greatest = MAX(greatest, verdicts[i].verdict);
            }
        }
        alarms += greatest == VERDICT_REGRESSION;
    }
    return alarms;
}

static void planned_looks_hold_the_error_rate(void **state) {
    (void)state;
    // Without a threshold to hide behind.
    assert_in_range(count_alarms(500, 1, 0), 0, 5);
    assert_in_range(count_alarms(100, 1.10, 0.05), 95, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_need_significance_and_size),  cmocka_unit_test(the_suggested_rounds_settle_it),
        cmocka_unit_test(clock_ticks_are_no_regression),     cmocka_unit_test(runs_must_lie_a_margin_apart),
        cmocka_unit_test(planned_looks_hold_the_error_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
