// Decides after each round of `ab` which cases get another. It is told the time, and reads no clock.
#pragma once

#include "analysis/comparison.h"
#include "analysis/interim_plan.h"

// No round is begun that would end later than this, but for a case that looks slower.
#define PATIENCE_S 42.0

typedef struct {
    Comparison *comparison; // Borrowed. Its pairs are in the order of the cases.
    InterimPlan plan;
    size_t next_interim;
    uint32_t *open_cases; // A growable array (base/containers.h) of those that get further rounds.
    uint32_t rounds;
    double elapsed_s, round_s; // The second is the mean of the last few.
} SequentialTest;

// For a comparison that was matched after the first round, which is yet to be added. `fixed_rounds` is as for
// interim_plan_make().
SequentialTest sequential_start(Comparison *comparison, uint32_t fixed_rounds);
// Takes in a round that ended so long after the run began, and judges the open cases if an interim test is
// due.
void sequential_add_round(SequentialTest *test, double elapsed_s);
// Ends the test between two interim tests. The open cases get a ratio, but no interval and no verdict.
void sequential_interrupt(SequentialTest *test);
// Up to the next test, or to the usual cap if that is later.
uint32_t sequential_rounds_left(const SequentialTest *test);
void sequential_finish(SequentialTest *test);
