// What the calls that a replay leaves out would cost, by the prices of `dcbench calls`.
#pragma once

#include "analysis/diagnosis.h"
#include "options/other_calls.h"

// The label of the single call that is most like a Vulkan function, such as "compute/dispatch"; NULL if none
// is.
const char *call_price_label(const char *function);

// The CPU time of all those calls; NAN if they have no price among the measured ones.
double call_price_ms(const OtherCall *calls, const Result *prices);
// The sum over a growable array (base/containers.h) of them, less those without a price.
PricedCalls call_prices_add_up(const OtherCall *calls, const Result *prices);
