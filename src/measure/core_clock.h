// The rate at which the calling thread's core runs. Virtual machines do not report it, so it is timed.
#pragma once

#include "result/sample.h"

// Of one case in one round.
typedef struct {
    double ghz[2 * MOST_TURNS];
    uint32_t count;
} CoreClock;

// Takes less than 0.1 ms. Call it on both sides of each turn's timed work.
void core_clock_probe(CoreClock *clock);
// NAN if no probe gave a rate.
double core_clock_ghz(const CoreClock *clock);
