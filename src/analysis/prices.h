// A device's price list: a frame's time as a sum over its draws and binds.
#pragma once

#include "result/result.h"

typedef enum { PRICE_FRAME, PRICE_DRAW, PRICE_MATERIAL_BIND, PRICE_PIPELINE_BIND, PRICE_COUNT } PriceId;

typedef struct {
    double ns[PRICE_COUNT]; // NAN for one that is too small to tell from nothing.
    // How far it is off for the cases that the fit did not see, as shares of their times.
    double mean_error, worst_error;
} Prices;

// The fit sees the first ones; the others have counts and mixtures of their own.
enum { SEEN_PROBES = 6, PROBE_COUNT = 9 };

// The cases to measure for a price list, as a growable array (base/containers.h).
Case *prices_probe_cases(const DeviceInfo *device);

// Fits the first `seen` cases by least squares of their relative errors, with no price below zero, and tests
// the fit on the others. Everything is NAN if a case lacks that time.
Prices prices_fit(const CaseResult *cases, size_t seen, size_t count, MetricId id);
