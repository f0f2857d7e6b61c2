// What a run found: the one model behind every output format.
#pragma once

#include "options/case.h"
#include "options/settings.h"
#include "options/shard.h"
#include "options/value.h"
#include "platform/host.h"
#include "result/label.h"
#include "result/metrics.h"
#include "result/unknown_option.h"

#include <math.h>

enum { RESULT_FORMAT = 1 };
// Rises when the same frame on the same machine would give other figures.
enum { MEASUREMENT_VERSION = 2 };

// How a result was measured. NAN stands for what dcbench chose by itself; version 1 stored none of it.
typedef struct {
    uint32_t version;
    double frames, warmup, duration_s;
    bool counts_instructions;
} Measurement;

typedef struct {
    double value, low, high, p99; // NAN where there is none.
    double drift;                 // The share of `value` that the interval allows for the machine's drift.
    double *rounds;               // A growable array (base/containers.h), in the order measured.
    double *round_p99s;           // Likewise; not stored.
    double *turns; // Likewise: MOST_TURNS for each round, as in a Sample. Only where metric_has_turns().
    char *reason;  // Why `value` is NAN, as it is if any round's is.
} Metric;

typedef struct {
    Case spec; // Resolved. Its list is NULL: `list_digest` stands for it.
    uint64_t list_digest;
    UnknownOption *unknown_options; // Growable. Where one has a known name, `spec` holds the default.
    char *overrides;                // "draws=50, size=64x64": the flags that its name does not show, or NULL.
    Status status;
    char *reason;
    DeviceInfo device;
    uint64_t counts[COUNT_KINDS];
    Picture picture;
    Traffic traffic;
    Sustained sustained;
    Metric metrics[METRIC_COUNT];
    double interval_level; // Of every metric's interval, such as 0.9375; NAN for one round.
    Bound stated_bound;    // What a stored result said. Ask result_bound().
    double frame_quantiles_ms[FRAME_QUANTILES];
    double *round_distributions;   // Growable: each round's quantiles and `sustained` in turn. Not stored.
    SlowFrames *round_slow_frames; // Growable too, and not stored.
    double clock_ghz;              // Of the processor, for the CPU's times; NAN if unknown.
    double *round_clocks_ghz;      // Growable, and not stored.
    uint64_t run;                  // Cases that have it in common shared their rounds. 0 if unknown.
    uint64_t frames;               // Measured in the main loop, over all rounds; COUNT_UNKNOWN if not stored.
    uint32_t bad_timestamps, unsteady_rounds;
    double measuring_s;
    uint64_t peak_resident_bytes;
    Blob blobs[BLOB_KINDS];
} CaseResult;

typedef enum { RESULT_ALONE, RESULT_BASE_SIDE, RESULT_NEW_SIDE } ResultSide;

// Owns all that it points to. Its arrays are growable ones.
typedef struct {
    char version[32];
    char date[32];   // UTC, ISO 8601.
    char *command;   // Fit to publish (result/privacy.h), as are `environment` and the reasons.
    bool complete;   // False if the run was interrupted.
    bool dry_run;    // Its cases have only names and options.
    bool in_process; // Its rounds shared one process.
    double fps_cap;  // 0 if uncapped.
    double wall_s;
    Measurement measurement;
    Host host;
    char **environment; // As privacy_variable() gives them.
    Label *labels;
    Shard *shards;        // Those that it is made of; none without --shard.
    char *missing_shards; // "2/4, 3/4": what merging found lacking, or NULL.
    ResultSide side;      // In the stored verdict that it was read from. Not stored, nor is the next.
    bool failed_gate;     // Its stored verdict or answer did not pass.
    char **remarks;       // Sentences to show above it, such as a stored verdict. Not stored.
    CaseResult *cases;
} Result;

// Starts an empty result of this version, date and host, to be measured with these settings.
void result_init(Result *result, const Settings *settings);
void result_finish(Result *result);

// Records what privacy_variable() keeps of "NAME=VALUE", replacing an earlier value.
void result_note_variable(Result *result, const char *assignment);

// Appends a case with no rounds yet, and gives its index. `device` may be NULL for a dry run.
size_t result_add_case(Result *result, const Case *spec, const DeviceInfo *device);

// A view of a run that is under way: incomplete, with the cases that have had no round as skipped. It borrows
// all but its `cases`, which arrfree() releases.
Result result_snapshot(const Result *result);

// Makes it a dry run, with these unresolved cases.
void result_plan(Result *result, const Case *cases, size_t count);

// Adds a round and brings the medians and intervals up to date. Takes the sample's blobs. A sample that is
// skipped or failed makes the case so, for good.
void result_add_sample(CaseResult *measured, Sample *sample);

// Scales a case's CPU times in each round to one clock rate. `drift` widens their intervals: it is how far
// the rate may lie from the machine's long-run one, as a share of it.
void case_result_scale_to_clock(CaseResult *measured, double clock_ghz, double drift);

// Makes a case skipped or failed, unless it is either already.
void case_result_end(CaseResult *measured, Status status, const char *reason);

// A case with nothing measured or known, and no spec.
CaseResult case_result_empty(void);
void case_result_finish(CaseResult *measured);
size_t case_result_rounds(const CaseResult *measured);
// As option_text() spells it; for a value that this version does not know, as it was stored. It is borrowed.
const char *case_result_option(const CaseResult *measured, const Option *option, int group, ValueText *room);
// Never NULL.
const char *case_result_overrides(const CaseResult *measured);

// Whether two cases drew the same frame, so that their times may be compared.
bool case_result_same_workload(const CaseResult *left, const CaseResult *right);
// Whether its slowest frames took plainly longer than its median one.
bool case_result_stutters(const CaseResult *measured);
Bound result_bound(const Result *result, const CaseResult *measured);

static inline bool case_result_is_counted(const CaseResult *measured) {
    return !isnan(measured->metrics[METRIC_INSTRUCTIONS].value);
}

// The time that stands for the whole case. A single call never waits, and a stub has no frame time.
static inline MetricId case_result_overall_metric(const CaseResult *measured) {
    return measured->spec.call || measured->device.type == DEVICE_STUB ? metric_on_cpu(&measured->spec)
                                                                       : METRIC_FRAME;
}

// Neither interrupted nor short of shards.
static inline bool result_is_whole(const Result *result) {
    return result->complete && !result->missing_shards;
}

// EXIT_CASE_FAILED if a case failed or the run is incomplete; EXIT_NOTHING_RAN if all were skipped.
ExitCode result_exit_code(const Result *result);
