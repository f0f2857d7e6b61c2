#include "result/common_clock.h"

#include "base/containers.h"

#include <math.h>

// A run sees only a few of the rates that the processor goes through. `scripts/calibrate coverage` checks
// this.
static const double DRIFT_PER_CLOCK_DEVIATION = 1.7;

// Sums over the logarithms of the rounds' rates.
typedef struct {
    double count, sum, squares;
} ClockSums;

static bool has_clock(const CaseResult *measured) {
    return measured->clock_ghz > 0;
}

void common_clock_apply(CaseResult *cases, size_t count) {
    ClockSums by_threads[LIMIT_THREADS + 1] = {0};
    for (const CaseResult *measured = cases; measured < cases + count; measured++)
        for (size_t round = 0; has_clock(measured) && round < arrlenu(measured->round_clocks_ghz); round++) {
            ClockSums *sums = &by_threads[measured->spec.options.threads];
            double rate = log(measured->round_clocks_ghz[round]);
            *sums = (ClockSums){sums->count + 1, sums->sum + rate, sums->squares + rate * rate};
        }
    for (CaseResult *measured = cases; measured < cases + count; measured++) {
        if (!has_clock(measured))
            continue;
        ClockSums sums = by_threads[measured->spec.options.threads];
        double mean = sums.sum / sums.count;
        double variance = fmax(sums.squares - mean * sums.sum, 0) / fmax(sums.count - 1, 1);
        case_result_scale_to_clock(measured, exp(mean), DRIFT_PER_CLOCK_DEVIATION * sqrt(variance));
    }
}
