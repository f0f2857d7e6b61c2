// When `ab` tests its rounds so far. Testing until a result appears would breed false alarms, so the interim
// tests are fixed beforehand, and the permitted chance of one is divided among all interim tests and
// comparisons. Every interval then holds at once, and any rule for stopping is sound.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For a whole run with equal sides.
#define FALSE_ALARM_CHANCE 0.01

enum { MAX_INTERIM_TESTS = 5 };

typedef struct {
    uint32_t rounds; // In all, by then.
    double chance;   // Of a false alarm in one comparison.
    bool is_extra;   // Past the usual cap: only for a case that looks slower, and only if time allows.
} InterimTest;

typedef struct {
    InterimTest tests[MAX_INTERIM_TESTS];
    size_t count;
} InterimPlan;

// `fixed_rounds` asks for a single test then; 0 leaves the plan open.
InterimPlan interim_plan_make(size_t comparisons, uint32_t fixed_rounds);
// The rounds before the extra interim tests.
uint32_t interim_plan_cap(const InterimPlan *plan);
