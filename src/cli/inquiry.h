// What `diagnose` and `capacity` share: measuring in steps, each chosen from the last, and wording the
// answer.
#pragma once

#include "cli/command.h"
#include "report/output.h"
#include "run/checkpoint.h"

typedef struct {
    const Invocation *invocation;
    double budget_ms;
    char device[16]; // The index of the one that the first step ran on, to which the others keep.
    uint64_t start_ns;
    Checkpoint checkpoint; // Saves the cases of the step that is under way.
    bool interrupted;
} Inquiry;

typedef enum {
    STEP_ROUGH,  // One round.
    STEP_BRIEF,  // Three rounds, or --rounds.
    STEP_ANSWER, // As `measure` would, the picture check included.
} Step;

// Checks the settings and the outputs. Gives EXIT_DONE or the exit code.
ExitCode inquiry_start(Inquiry *inquiry, const Invocation *invocation, Error *error);
// Shows a growable array of cases as `measure` does for --dry-run.
ExitCode inquiry_dry_run(const Inquiry *inquiry, Case *cases, Error *error);
// As rounds_measure(), for a growable array of cases (base/containers.h).
ExitCode inquiry_measure(Inquiry *inquiry, const Case *cases, Step step, Result *result, Error *error);

// Starts a report on `result`, whose JSON is that result with the budget beside it.
Report inquiry_start_report(const Inquiry *inquiry, Result *result);
// Writes and finishes the report. Gives `code`, unless an output failed.
ExitCode inquiry_write(const Inquiry *inquiry, Report *report, ExitCode code, Error *error);
