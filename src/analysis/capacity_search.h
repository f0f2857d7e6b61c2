// One case's search for its capacity. It names the number of objects to measure next, and is told the result.
#pragma once

#include "analysis/capacity.h"
#include "result/result.h"

typedef struct {
    Case held; // Resolved.
    CapacityGoal goal;
    CapacityPoint *points; // A growable array.
    uint32_t objects;      // To try next.
    bool open;             // It takes part in the next step.
    bool ended;            // It has no answer, and `last` says why.
    CaseResult last;
} CapacitySearch;

// `auto` is resolved once, for the case's own number of objects.
CapacitySearch capacity_search_start(const Case *spec, double budget_ms);
// May take `measured`, and leave another in its place. A count that is skipped after a smaller one ran was
// too large for the device.
void capacity_search_advance(CapacitySearch *search, CaseResult *measured, bool rough);
// Gives the best measurement, which is the caller's.
CaseResult capacity_search_finish(CapacitySearch *search);
