// A list of cases on one device and in one environment, measured a round at a time.
#pragma once

#include "base/random.h"
#include "result/result.h"
#include "run/checkpoint.h"
#include "run/link.h"

typedef struct {
    // Set by the caller, and borrowed: these, and the same part of `link`.
    const char *device; // As for meter_open().
    const Case *cases;
    size_t count;
    Result *result;
    bool thumbnails;
    bool is_brief;          // Only typical frames matter, so no time goes into meeting a hitch.
    Checkpoint *checkpoint; // One for all the sides of a round.
    Link link;

    size_t first; // Of our cases in the result.
    bool started;
    FeatureSet shared_features; // Every worker gets these.
    uint32_t failed_opens;      // In a row.
    size_t first_of_worker;     // The place in the round's order where the present worker took over.

    // Of the case under way.
    bool takes_part, takes_turns, was_saved;
    Sample saved; // Its figures when the run was last saved, which an interrupt must not lose.
    Error cause;  // Why it has no worker.
} Series;

// Opens the device for the first round, and appends the cases to the result. If the driver breaks meanwhile,
// they are failed ones. Gives EXIT_DONE, or the exit code of a device that is not there or will not do.
ExitCode series_start(Series *series, Error *error);

// In place of that, for a driver that broke before it gave a device.
void series_fail(Series *series, const char *reason);

// One round of one or more series of the same cases: those with these indexes (NULL for the first `count`),
// but for skipped and failed ones, in shuffled order. Each series has a worker of its own. For each case they
// take short turns on the same cores, so that whatever the machine does falls on all of them. A lost worker
// fails its case, and a fresh one resumes. No worker is left afterwards. False on an interrupt.
bool series_run_round(Series *const *sides, size_t side_count, const uint32_t *indexes, uint32_t count,
                      Random *random);

// Marks the cases that have had no round as skipped. The series need not have started.
void series_skip_unmeasured(Series *series, const char *reason);
// The same after an interrupt, which also leaves the result incomplete.
void series_abandon(Series *series);
