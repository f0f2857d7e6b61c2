// A diagnosis as sections, checks and JSON. docs/diagnosing.md describes them.
#pragma once

#include "report/diagnosis_facts.h"
#include "report/report.h"

// Adds to a report that has its JSON object.
void diagnosis_report(Report *report, const DiagnosisFacts *facts);
