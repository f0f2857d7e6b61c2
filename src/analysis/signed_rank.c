#include "analysis/signed_rank.h"

#include "base/memory.h"
#include "base/quantile.h"

#include <math.h>
#include <stdlib.h>

SignedRankTest signed_rank_test(size_t pairs, double one_sided_chance) {
    // The chance of each sum of ranks up to the middle, where each rank is in the sum with chance one half.
    size_t sums = pairs * (pairs + 1) / 4 + 1;
    double *chances = memory_alloc(sums, sizeof *chances);
    chances[0] = 1;
    for (size_t rank = 1; rank <= pairs; rank++)
        for (size_t sum = MIN(sums, rank * (rank + 1) / 2 + 1); sum--;)
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
    SignedRankTest test = {.pairs = pairs};
    while (test.rank < sums && test.chance + chances[test.rank] <= one_sided_chance)
        test.chance += chances[test.rank++];
    free(chances);
    return test;
}

size_t signed_rank_fewest_pairs(double one_sided_chance) {
    return (size_t)ceil(-log2(one_sided_chance));
}

Shift signed_rank_shift(const SignedRankTest *test, const double *differences) {
    double *averages = memory_alloc(test->pairs * (test->pairs + 1) / 2, sizeof *averages);
    size_t count = 0;
    for (size_t i = 0; i < test->pairs; i++)
        for (size_t j = i; j < test->pairs; j++)
            averages[count++] = (differences[i] + differences[j]) / 2;
    quantile_sort(averages, count);
    Shift shift = {
        .estimate = quantile_of_sorted(averages, count, 0.5),
        .low = test->rank ? averages[test->rank - 1] : NAN,
        .high = test->rank ? averages[count - test->rank] : NAN,
    };
    free(averages);
    return shift;
}
