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

double quantile_middle_mean(const double *values, size_t count) {
    double *sorted = memory_copy(values, count, sizeof *values);
    quantile_sort(sorted, count);
    size_t cut = (count + 1) / 4;
    double sum = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += sorted[i];
    free(sorted);
    return count ? sum / (double)(count - 2 * cut) : NAN;
}

double quantile_spread(const double *values, size_t count) {
    double median = quantile_of(values, count, 0.5), *distances = memory_alloc(count, sizeof *distances);
    for (size_t i = 0; i < count; i++)
        distances[i] = fabs(values[i] - median);
    double spread = 2 * quantile_of(distances, count, 0.5) / median;
    free(distances);
    return isfinite(spread) ? spread : 0;
}
