#include "report/number.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

static NumberText number_text(const char *format, int decimals, double value, const char *suffix) {
    NumberText number = {"-"};
    if (isfinite(value))
        snprintf(number.text, sizeof number.text, format, decimals, value, suffix);
    return number;
}

// For three digits.
static int decimals_of(double value) {
    return value >= 99.95                   ? 0
           : value >= 9.995                 ? 1
           : value >= 0.9995                ? 2
           : value >= 0.00995 || value == 0 ? 3
                                            : 4;
}

NumberText number_figure(double value) {
    const char *suffix = value >= 999.5e6 ? "g" : value >= 999.5e3 ? "m" : value >= 99999.5 ? "k" : "";
    value /= *suffix == 'g' ? 1e9 : *suffix == 'm' ? 1e6 : *suffix == 'k' ? 1e3 : 1;
    return number_text("%.*f%s", decimals_of(value), value, suffix);
}

NumberText number_count(double value) {
    return value < 99999.5 ? number_text("%.*f%s", 0, value, "") : number_figure(value);
}

NumberText number_whole(double value) {
    return number_text("%.*f%s", decimals_of(value), value, "");
}

NumberText number_signed(double difference) {
    return number_text("%+.*f%s", fabs(difference) < 99.95, difference, "");
}

NumberText number_ratio(double ratio) {
    return number_text("%.*f%s", ratio < 0.0995 ? decimals_of(ratio) : MIN(decimals_of(ratio), 2), ratio,
                       "x");
}

NumberText number_change(double ratio) {
    double percent = (ratio - 1) * 100;
    return number_text("%+.*f%s", fabs(percent) < 9.95, percent, "%");
}

NumberText number_spread(double share) {
    // No time is exact, which "±0.0%" would claim.
    double percent = share < 0.001 ? 0.1 : share * 100;
    return number_text("±%.*f%s", percent < 0.95, percent, "%");
}
