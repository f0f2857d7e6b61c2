#include "base/quantile.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void quantile_sort(double *values, size_t count) {
    if (count)
        qsort(values, count, sizeof *values, ascending);
}

double quantile_of_sorted(const double *sorted, size_t count, double share) {
    if (!count)
        return NAN;
    double position = share * (double)(count - 1);
    size_t below = (size_t)position, above = MIN(below + 1, count - 1);
    return sorted[below] + (sorted[above] - sorted[below]) * (position - (double)below);
}

double quantile_of(const double *values, size_t count, double share) {
    double *sorted = memory_copy(values, count, sizeof *values);
    quantile_sort(sorted, count);
    double quantile = quantile_of_sorted(sorted, count, share);
    free(sorted);
    return quantile;
}
