// A diagnosis as sections, checks and JSON. docs/diagnosing.md describes them.
#pragma once

#include "analysis/experiments.h"
#include "analysis/remedies.h"
#include "report/report.h"

// All borrowed.
typedef struct {
    const Case *spec;
    const char *choice; // How it was chosen from several cases, as a sentence; else NULL.
    size_t matched_cases;
    double budget_ms;
    const Experiments *experiments;
    Findings findings;
    const CaseResult *frame;
    const Diagnosis *diagnosis; // NULL if none could be made; the two below are then not read.
    const Remedy *remedies;     // A growable array (base/containers.h); the first is the frame as it is.
    const CaseResult *remedied; // In the same order.
} DiagnosisFacts;

// Adds to a report that has its JSON object.
void diagnosis_report(Report *report, const DiagnosisFacts *facts);
