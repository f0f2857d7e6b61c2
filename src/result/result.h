// What a run found: the one model behind every output format.
#pragma once

#include "options/case.h"
#include "platform/host.h"
#include "result/device.h"
#include "result/sample.h"

enum { RESULT_FORMAT = 1 };

typedef struct {
    double value, low, high, p99; // NAN where there is none.
    double *rounds;               // A growable array (base/containers.h), in the order measured.
    char *reason;                 // Why `value` is NAN.
} Metric;

typedef struct {
    Case spec; // Resolved. Its list is NULL: `list_digest` stands for it.
    uint64_t list_digest;
    Status status;
    char *reason;
    DeviceInfo device;
    uint64_t counts[COUNT_KINDS];
    Picture picture;
    Traffic traffic;
    Sustained sustained;
    Metric metrics[METRIC_COUNT];
    double frame_quantiles_ms[FRAME_QUANTILES];
    uint32_t unsteady_rounds;
    double measuring_s;
    uint64_t peak_resident_bytes;
    Blob blobs[BLOB_KINDS];
} CaseResult;

// Owns all that it points to. Its arrays are growable ones.
typedef struct {
    char version[32];
    char date[32];  // UTC, ISO 8601.
    char *command;  // With folders taken out of its paths.
    bool complete;  // False if the run was interrupted.
    bool dry_run;   // Its cases have only names and options.
    double fps_cap; // 0 if uncapped.
    double wall_s;
    Host host;
    char **environment; // NAME=VALUE, for the variables that steer drivers and layers.
    CaseResult *cases;
} Result;

// Starts an empty result of this version, date and host.
void result_init(Result *result);
void result_finish(Result *result);

// Appends a case with no rounds yet, and gives its index. `device` may be NULL for a dry run.
size_t result_add_case(Result *result, const Case *spec, const DeviceInfo *device);

// Adds a round and brings the medians and intervals up to date. Takes the sample's blobs. A sample that is
// skipped or failed makes the case so, for good.
void result_add_sample(CaseResult *measured, Sample *sample);

// EXIT_CASE_FAILED if a case failed or the run is incomplete; EXIT_NOTHING_RAN if all were skipped.
ExitCode result_exit_code(const Result *result);
