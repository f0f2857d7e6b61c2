// Measures and reports what a draw and a bind cost on a device.
#pragma once

#include "cli/inquiry.h"

// Into an empty result. Gives what rounds_measure() does.
ExitCode price_list_measure(Inquiry *inquiry, const DeviceInfo *device, Result *probes, Error *error);
// Adds a section, and "prices" to the JSON.
void price_list_report(Report *report, const Result *probes);
