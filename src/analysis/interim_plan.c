#include "analysis/interim_plan.h"

#include "analysis/signed_rank.h"
#include "base/memory.h"

enum { SMALLEST_CAP = 30 };

InterimPlan interim_plan_make(size_t comparisons, uint32_t fixed_rounds) {
    double chance = FALSE_ALARM_CHANCE / (double)MAX(comparisons, 1);
    if (fixed_rounds)
        return (InterimPlan){.tests = {{fixed_rounds, chance, false}}, .count = 1};
    // The first test is the first that can decide anything. More comparisons put it off, and the cap with it.
    double minor = 0.15 * chance;
    uint32_t first = (uint32_t)signed_rank_fewest_pairs(minor), cap = MAX(SMALLEST_CAP, 2 * first + 2);
    return (InterimPlan){
        .tests = {{first, minor, false},
                  {first * 3 / 2, minor, false},
                  {cap, chance - 4 * minor, false},
                  {2 * cap, minor, true},
                  {4 * cap, minor, true}},
        .count = MAX_INTERIM_TESTS,
    };
}

uint32_t interim_plan_cap(const InterimPlan *plan) {
    size_t last = plan->count - 1;
    while (plan->tests[last].is_extra)
        last--;
    return plan->tests[last].rounds;
}
