#pragma once

#include <stddef.h>

void quantile_sort(double *values, size_t count);
// Of ascending values, interpolated between neighbours; `share` is 0 to 1. NAN if there are none.
double quantile_of_sorted(const double *sorted, size_t count, double share);
// The same for values in any order, which it leaves as they are.
double quantile_of(const double *values, size_t count, double share);
