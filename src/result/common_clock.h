// A processor changes its clock rate by a tenth from one second to the next, as its other cores get busy.
// That would be most of the noise between two cases, so a run's CPU times are scaled to its mean rate.
#pragma once

#include "result/result.h"

// For the cases of one run on one device, once their last round is in. More threads can lower the rate, which
// is a part of their cost, so each count of threads has a mean of its own.
void common_clock_apply(CaseResult *cases, size_t count);
