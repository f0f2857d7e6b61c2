// The objects that fit, and the price list, as sections, checks and JSON. docs/diagnosing.md describes them.
#pragma once

#include "report/report.h"

// Adds to a report that has its JSON object, and whose result answers `cases` one by one. `probes` may be
// empty.
void capacity_report(Report *report, const Case *cases, const Result *probes, double budget_ms);
