// The median of independent values, with an interval that assumes nothing about their distribution.
#pragma once

#include <stddef.h>

#define MEDIAN_WANTED_LEVEL 0.9

typedef struct {
    double value;
    double low, high; // Two of the values; NAN if there is only one.
    double level;     // The exact chance that they enclose the true median; NAN likewise.
} Median;

// The narrowest symmetric interval whose level is at least 90%; with fewer than five values, the widest.
Median median_of(const double *values, size_t count);

// Adds an independent uncertainty, a share of the value, to each end of the interval.
Median median_widen(Median median, double share);
