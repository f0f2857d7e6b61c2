#pragma once

#include <stddef.h>

void quantile_sort(double *values, size_t count);
// Of ascending values, interpolated between neighbours; `share` is 0 to 1. NAN if there are none.
double quantile_of_sorted(const double *sorted, size_t count, double share);
// The same for values in any order, which it leaves as they are.
double quantile_of(const double *values, size_t count, double share);
// The mean of the middle half: smooth where values come in two clusters, and blind to a few wild ones.
double quantile_middle_mean(const double *values, size_t count);
// The width of the band around the median that holds half the values, as a share of it; 0 if that is unknown.
double quantile_spread(const double *values, size_t count);
