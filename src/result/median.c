#include "result/median.h"

#include "base/memory.h"
#include "base/quantile.h"

#include <math.h>
#include <stdlib.h>

// How many values to leave out at each end. The median lies below the interval if no more than that many
// values fall below it, and their number is binomial. Logarithms, since 2^-count may underflow.
static size_t values_left_out(size_t count, double *level) {
    double log_term = -(double)count * log(2), tail = exp(log_term);
    size_t left_out = 0;
    for (;; left_out++) {
        *level = 1 - 2 * tail;
        log_term += log((double)(count - left_out) / (double)(left_out + 1));
        tail += exp(log_term);
        if (1 - 2 * tail < MEDIAN_WANTED_LEVEL)
            return left_out;
    }
}

Median median_of(const double *values, size_t count) {
    double *sorted = memory_copy(values, count, sizeof *values);
    quantile_sort(sorted, count);
    Median median = {quantile_of_sorted(sorted, count, 0.5), NAN, NAN, NAN};
    if (count > 1) {
        size_t left_out = values_left_out(count, &median.level);
        median.low = sorted[left_out];
        median.high = sorted[count - 1 - left_out];
    }
    free(sorted);
    return median;
}

Median median_widen(Median median, double share) {
    // On a scale of ratios, so that the low end stays above zero, and a rate's interval is its time's.
    if (share > 0 && median.low > 0) {
        median.low = median.value / exp(hypot(log(median.value / median.low), share));
        median.high = median.value * exp(hypot(log(median.high / median.value), share));
    }
    return median;
}
