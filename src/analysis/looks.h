// When `ab` looks at its rounds. Looking until a result appears would breed false alarms, so the looks are
// fixed beforehand, and the permitted chance of one is divided among all looks and comparisons. Every
// interval then holds at once, and any rule for stopping is sound.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For a whole run with equal sides.
#define FALSE_ALARM_CHANCE 0.01

enum { MAX_LOOKS = 5 };

typedef struct {
    uint32_t rounds; // In all, by then.
    double chance;   // Of a false alarm in one comparison.
    bool is_extra;   // Past the usual cap: only for a case that looks slower, and only if time allows.
} Look;

typedef struct {
    Look looks[MAX_LOOKS];
    size_t count;
} LookPlan;

// `fixed_rounds` asks for a single look then; 0 leaves the plan open.
LookPlan looks_plan(size_t comparisons, uint32_t fixed_rounds);
// The rounds before the extra looks.
uint32_t looks_cap(const LookPlan *plan);
