#include "analysis/prices.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "options/value.h"

#include <math.h>

// A price that adds less than this to every case is rounding.
static const double SMALLEST_SHARE = 1e-4;
enum { SWEEPS = 20000 };

typedef struct {
    uint32_t draws, batch;
    Pattern pattern;
} Probe;

static const Probe PROBES[PROBE_COUNT] = {
    {4000, 1, PATTERN_SAME},      {16000, 1, PATTERN_SAME},     {4000, 1, PATTERN_MATERIAL},
    {16000, 1, PATTERN_MATERIAL}, {4000, 1, PATTERN_SHADER},    {16000, 1, PATTERN_SHADER},
    {8000, 1, PATTERN_RANDOM},    {12000, 2, PATTERN_MATERIAL}, {10000, 3, PATTERN_SHADER},
};
// A software device takes about this much longer over a draw.
enum { SOFTWARE_DIVISOR = 8 };

// Quads of under a pixel, so that the calls are all that there is.
static Case probe_case(Probe probe, const DeviceInfo *device) {
    Group group = {.options = options_default()};
    Options *options = &group.options;
    options->draws = probe.draws / (device->type == DEVICE_SOFTWARE ? SOFTWARE_DIVISOR : 1);
    options->batch = probe.batch;
    options->pattern = probe.pattern;
    options->vertices = (Range){4, 4};
    options->meshes = 1;
    options->size = (Size){256, 256};
    options->coverage = 1e-5;
    options->texture_size = 32;
    return case_copy(&(Case){.name = "price list", .options = *options, .groups = &group, .group_count = 1});
}

Case *prices_probe_cases(const DeviceInfo *device) {
    Case *cases = NULL;
    for (size_t i = 0; i < PROBE_COUNT; i++)
        arrput(cases, probe_case(PROBES[i], device));
    return cases;
}

// What one nanosecond of this price would add to a case, as a share of its time.
static double weight(const CaseResult *measured, PriceId price, MetricId id) {
    static const CountId counted[] = {[PRICE_DRAW] = COUNT_DRAW_CALLS,
                                      [PRICE_MATERIAL_BIND] = COUNT_MATERIAL_BINDS,
                                      [PRICE_PIPELINE_BIND] = COUNT_PIPELINE_BINDS};
    double amount = price == PRICE_FRAME ? 1 : figure_count(measured, counted[price]);
    return amount / (measured->metrics[id].value * 1e6);
}

static double relative_error(const CaseResult *measured, const double ns[PRICE_COUNT], MetricId id) {
    double predicted = 0;
    for (PriceId price = 0; price < PRICE_COUNT; price++)
        predicted += ns[price] * weight(measured, price, id);
    return predicted - 1;
}

// Coordinate descent: each price in turn takes the best value that the others leave it.
static void descend(const CaseResult *cases, size_t seen, MetricId id, double ns[PRICE_COUNT]) {
    for (int step = 0; step < SWEEPS * PRICE_COUNT; step++) {
        PriceId price = (PriceId)(step % PRICE_COUNT);
        double slope = 0, curvature = 0;
        for (size_t i = 0; i < seen; i++) {
            double own = weight(&cases[i], price, id);
            slope += own * relative_error(&cases[i], ns, id);
            curvature += own * own;
        }
        ns[price] = fmax(ns[price] - slope / curvature, 0);
    }
}

Prices prices_fit(const CaseResult *cases, size_t seen, size_t count, MetricId id) {
    for (size_t i = 0; i < count; i++)
        if (cases[i].status != STATUS_OK || !(cases[i].metrics[id].value > 0))
            return (Prices){{NAN, NAN, NAN, NAN}, NAN, NAN};
    Prices prices = {0};
    descend(cases, seen, id, prices.ns);
    for (size_t i = seen; i < count; i++) {
        double error = fabs(relative_error(&cases[i], prices.ns, id));
        prices.mean_error += error / (double)(count - seen);
        prices.worst_error = fmax(prices.worst_error, error);
    }
    for (PriceId price = 0; price < PRICE_COUNT; price++) {
        double largest = 0;
        for (size_t i = 0; i < seen; i++)
            largest = fmax(largest, prices.ns[price] * weight(&cases[i], price, id));
        if (largest < SMALLEST_SHARE)
            prices.ns[price] = NAN;
    }
    return prices;
}
