// What `diagnose` found out, before it is put into words.
#pragma once

#include "analysis/experiments.h"
#include "analysis/remedies.h"

// All borrowed.
typedef struct {
    const Case *spec;
    const char *choice; // How it was chosen from several cases, as a sentence; else NULL.
    size_t matched_cases;
    double budget_ms;
    double real_frame_ms, real_cpu_ms; // Of the program that the scene stands for; 0 if not given.
    const Result *prices;              // Of the single calls that price the list's other calls.
    const Experiments *experiments;
    Findings findings;
    const CaseResult *frame;
    const Diagnosis *diagnosis; // NULL if none could be made; the two below are then not read.
    const Remedy *remedies;     // A growable array (base/containers.h); the first is the frame as it is.
    const CaseResult *remedied; // In the same order.
} DiagnosisFacts;
