// Wilcoxon's exact signed-rank test, in the form of an interval around the Hodges-Lehmann estimate.
// It assumes only that each difference is as likely to lie above the true shift as below it.
#pragma once

#include <stddef.h>

typedef struct {
    size_t pairs;
    size_t rank;   // The interval's ends are the rank-th Walsh averages from each end; 0 if there is none.
    double chance; // The exact chance that one given end lies on the wrong side of the true shift.
} SignedRankTest;

typedef struct {
    double estimate, low, high; // The ends are NAN if the test has too few pairs.
} Shift;

// The narrowest interval whose `chance` is at most `one_sided_chance`, which is below one half.
SignedRankTest signed_rank_test(size_t pairs, double one_sided_chance);
// The fewest pairs that give an interval.
size_t signed_rank_fewest_pairs(double one_sided_chance);
// Of test->pairs differences. Ties only make the interval safer.
Shift signed_rank_shift(const SignedRankTest *test, const double *differences);
