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
} StagedRun;

typedef enum {
    EFFORT_ROUGH, // One round.
    EFFORT_BRIEF, // Three rounds, or --rounds.
    EFFORT_FULL,  // As `measure` would, the picture check included.
} Effort;

// Checks the settings and the outputs. Gives EXIT_DONE or the exit code.
ExitCode staged_run_start(StagedRun *staged, const Invocation *invocation, Error *error);
// Shows a growable array of cases as `measure` does for --dry-run.
ExitCode staged_run_dry_run(const StagedRun *staged, Case *cases, Error *error);
// As rounds_measure(), for a growable array of cases (base/containers.h).
ExitCode staged_run_measure(StagedRun *staged, const Case *cases, Effort effort, Result *result,
                            Error *error);

// Starts a report on `result`, whose JSON is that result with the budget beside it.
Report staged_run_start_report(const StagedRun *staged, Result *result);
// Writes and finishes the report. Gives `code`, unless an output failed.
ExitCode staged_run_write(const StagedRun *staged, Report *report, ExitCode code, Error *error);
