#include "analysis/verdict.h"

#include "base/containers.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MOST_ROUNDS = 120 };

// The new side takes `ratio` times as long, give or take `spread` in even steps.
static MetricVerdict judge_pairs(double base_ms, double ratio, double spread, size_t pairs) {
    double *base = NULL, *new = NULL;
    arrsetlen(base, pairs);
    arrsetlen(new, pairs);
    for (size_t i = 0; i < pairs; i++) {
        base[i] = base_ms * (double)(1 + i % 3);
        new[i] = base[i] * ratio *exp(spread * (2 * (double)i / (double)(pairs - 1) - 1));
    }
    SignedRankTest test = signed_rank_test(pairs, 0.0005);
    MetricVerdict verdict = verdict_of_pairs(METRIC_CPU, &(Metric){.value = base_ms, .rounds = base},
                                             &(Metric){.value = base_ms * ratio, .rounds = new}, &test, 0.05);
    arrfree(base);
    arrfree(new);
    return verdict;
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

static void turns_are_paired_one_by_one(void **state) {
    (void)state;
    // The core is slow in half the turns, and changes its speed between the sides in the fifth.
    enum { ROUNDS = 12 };
    Metric base = {.value = 1}, new = {.value = 1};
    for (int round = 0; round < ROUNDS; round++) {
        arrput(base.rounds, 1.2);
        arrput(new.rounds, round % 2 ? 1.0 : 1.6);
        for (int turn = 0; turn < MOST_TURNS; turn++) {
            arrput(base.turns, turn < 4 ? 1 : turn < 8 ? 1.6 : 0);
            arrput(new.turns, 1.08 * (turn < 5 ? 1 : 1.6));
        }
    }
    SignedRankTest test = signed_rank_test(ROUNDS, 0.0005);
    MetricVerdict verdict = verdict_of_pairs(METRIC_CPU, &base, &new, &test, 0.05);
    assert_int_equal(verdict.verdict, VERDICT_REGRESSION);
    assert_true(fabs(verdict.low - 1.08) + fabs(verdict.high - 1.08) < 1e-9);
    double *arrays[] = {base.rounds, base.turns, new.rounds, new.turns};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        arrfree(arrays[i]);
}

static void clock_ticks_are_no_regression(void **state) {
    (void)state;
    assert_int_equal(judge_pairs(0.00004, 2, 0, 15).verdict, VERDICT_SAME);
    assert_int_equal(judge_pairs(0.00004, 100, 0, 15).verdict, VERDICT_REGRESSION);
    assert_int_equal(judge_pairs(0, 1, 0, 15).verdict, VERDICT_SAME);
}

static Verdict judge_runs(double low, double value, double high) {
    return verdict_of_runs(METRIC_CPU, &(Metric){.low = 0.98, .value = 1, .high = 1.02},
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
    assert_int_equal(
        verdict_of_runs(METRIC_CPU, &(Metric){.value = NAN}, &(Metric){.value = NAN}, 0.15).verdict,
        VERDICT_NONE);
}

static MetricVerdict judge_stutter(double base_fps, double new_fps) {
    return verdict_of_runs(METRIC_FPS_LOW,
                           &(Metric){.low = base_fps * 0.9, .value = base_fps, .high = base_fps * 1.1},
                           &(Metric){.low = new_fps * 0.9, .value = new_fps, .high = new_fps * 1.1}, 0.15);
}

static void stutter_is_a_plain_fall_of_the_slowest_frames(void **state) {
    (void)state;
    assert_int_equal(judge_stutter(50, 20).verdict, VERDICT_REGRESSION);
    assert_int_equal(judge_stutter(20, 50).verdict, VERDICT_IMPROVEMENT);
    assert_int_equal(judge_stutter(50, 36).verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_stutter(50, 42).verdict, VERDICT_SAME);
    assert_int_equal(judge_stutter(10000, 2000).verdict, VERDICT_SAME);
    assert_true(fabs(verdict_as_shown(judge_stutter(50, 20), METRIC_FPS_LOW).ratio - 0.4) < 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_need_significance_and_size),
        cmocka_unit_test(the_suggested_rounds_settle_it),
        cmocka_unit_test(turns_are_paired_one_by_one),
        cmocka_unit_test(clock_ticks_are_no_regression),
        cmocka_unit_test(runs_must_lie_a_margin_apart),
        cmocka_unit_test(stutter_is_a_plain_fall_of_the_slowest_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
