#include "analysis/looks.h"

#include "analysis/signed_rank.h"
#include "base/memory.h"

enum { SMALLEST_CAP = 30 };

LookPlan looks_plan(size_t comparisons, uint32_t fixed_rounds) {
    double chance = FALSE_ALARM_CHANCE / (double)MAX(comparisons, 1);
    if (fixed_rounds)
        return (LookPlan){.looks = {{fixed_rounds, chance, false}}, .count = 1};
    // The first look is the first that can decide anything. More comparisons put it off, and the cap with it.
    double minor = 0.15 * chance;
    uint32_t first = (uint32_t)signed_rank_fewest_pairs(minor), cap = MAX(SMALLEST_CAP, 2 * first + 2);
    return (LookPlan){
        .looks = {{first, minor, false},
                  {first * 3 / 2, minor, false},
                  {cap, chance - 4 * minor, false},
                  {2 * cap, minor, true},
                  {4 * cap, minor, true}},
        .count = MAX_LOOKS,
    };
}

uint32_t looks_cap(const LookPlan *plan) {
    size_t last = plan->count - 1;
    while (plan->looks[last].is_extra)
        last--;
    return plan->looks[last].rounds;
}
