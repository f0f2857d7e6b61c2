#include "analysis/signed_rank.h"

#include "analysis/interim_plan.h"
#include "base/memory.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// Textbook tables give the greatest sum of ranks that is significant, which is one less than our rank.
static void ranks_match_the_published_table(void **state) {
    (void)state;
    static const double levels[] = {0.05, 0.025, 0.01, 0.005};
    static const struct {
        size_t pairs;
        int critical[4];
    } table[] = {
        {5, {0, -1, -1, -1}},       {8, {5, 3, 1, 0}},          {10, {10, 8, 5, 3}},
        {15, {30, 25, 19, 15}},     {20, {60, 52, 43, 37}},     {25, {100, 89, 76, 68}},
        {30, {151, 137, 120, 109}}, {50, {466, 434, 397, 373}},
    };
    for (size_t row = 0; row < COUNT_OF(table); row++)
        for (size_t i = 0; i < COUNT_OF(levels); i++)
            assert_int_equal(signed_rank_test(table[row].pairs, levels[i]).rank, table[row].critical[i] + 1);
}

// From SciPy 1.10's exact distribution.
static void far_tails_match_scipy(void **state) {
    (void)state;
    static const struct {
        double asked;
        SignedRankTest test;
    } expected[] = {
        {0.000125, {13, 1, 0.0001220703125}},
        {0.000125, {19, 12, 0.0001049041748046875}},
        {0.0003, {30, 73, 0.0002774130553007126}},
        {0.000125, {60, 431, 0.00012375185800891312}},
        {0.000125, {120, 2250, 0.00012430009216254315}},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        SignedRankTest test = signed_rank_test(expected[i].test.pairs, expected[i].asked);
        assert_int_equal(test.rank, expected[i].test.rank);
        assert_true(fabs(test.chance / expected[i].test.chance - 1) < 1e-12);
    }
}

// scipy.stats.wilcoxon's verdict on these, less a shift, turns at 0.010 and 0.786, and is even at 0.460.
static void interval_matches_scipy(void **state) {
    (void)state;
    static const double differences[] = {0.952, -0.147, 1.022, 0.43, 0.62, 0.59, 0.49, -0.08, 0.01};
    SignedRankTest test = signed_rank_test(COUNT_OF(differences), 0.025);
    Shift shift = signed_rank_shift(&test, differences);
    assert_true(fabs(shift.low - 0.010) < 1e-12);
    assert_true(fabs(shift.high - 0.786) < 1e-12);
    assert_true(fabs(shift.estimate - 0.460) < 1e-12);
    assert_true(test.chance == 0.01953125);
}

static void too_few_pairs_give_no_interval(void **state) {
    (void)state;
    static const double differences[] = {1, 2, 3, 4, 5, 6};
    assert_int_equal(signed_rank_fewest_pairs(0.01), 7);
    SignedRankTest test = signed_rank_test(COUNT_OF(differences), 0.01);
    Shift shift = signed_rank_shift(&test, differences);
    assert_true(shift.estimate == 3.5 && isnan(shift.low) && isnan(shift.high));
}

static void every_look_can_decide_and_none_overspends(void **state) {
    (void)state;
    for (size_t comparisons = 1; comparisons < 100000; comparisons *= 3) {
        InterimPlan plan = interim_plan_make(comparisons, 0);
        double spent = 0;
        for (size_t i = 0; i < plan.count; i++) {
            assert_true(signed_rank_test(plan.tests[i].rounds, plan.tests[i].chance).rank > 0);
            assert_true(!i || plan.tests[i].rounds > plan.tests[i - 1].rounds);
            spent += plan.tests[i].chance * (double)comparisons;
        }
        assert_true(fabs(spent - FALSE_ALARM_CHANCE) < 1e-12);
        assert_true(interim_plan_cap(&plan) >= 30);
    }
    InterimPlan fixed = interim_plan_make(4, 12);
    assert_true(fixed.count == 1 && interim_plan_cap(&fixed) == 12 &&
                fixed.tests[0].chance == FALSE_ALARM_CHANCE / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_match_the_published_table),
        cmocka_unit_test(far_tails_match_scipy),
        cmocka_unit_test(interval_matches_scipy),
        cmocka_unit_test(too_few_pairs_give_no_interval),
        cmocka_unit_test(every_look_can_decide_and_none_overspends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
