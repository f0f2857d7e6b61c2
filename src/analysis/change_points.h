// Where a series of noisy times steps, and how far it creeps in between. docs/history.md gives the method.
#pragma once

#include <stddef.h>

typedef struct {
    size_t at;               // The first value after the step.
    size_t earliest, latest; // It lies between these with a chance of 95%.
    double before, ratio;
} Step;

typedef struct {
    Step *steps;  // A growable array (base/containers.h), in order.
    double creep; // The last value over the first, steps aside; 1 if there is no creep.
} Trend;

// Of positive values. `series_count` is how many series share the chance of a false finding.
Trend change_points_find(const double *values, size_t count, size_t series_count);
// The same for values without noise, where any two neighbours can show a step.
Trend change_points_find_exact(const double *values, size_t count);
