// What one process finds out about one case: a round's worth.
#pragma once

#include "base/error.h"
#include "options/options.h"
#include "result/slow_frames.h"

#include <stddef.h>

typedef enum { STATUS_OK, STATUS_SKIPPED, STATUS_FAILED } Status;

// The phases of CPU submit come first, and then their sum.
typedef enum {
    METRIC_PREPARE,
    METRIC_SORT, // Only where something is sorted.
    METRIC_RECORD,
    METRIC_SUBMIT,
    METRIC_CPU,
    METRIC_WAIT,
    METRIC_GPU,
    METRIC_FRAME,
    METRIC_FPS,
    METRIC_FPS_LOW,     // The rate of the slowest 1% of frames.
    METRIC_FIRST_FRAME, // From the first frame's start to its completion.
    METRIC_WORST_FRAME, // The longest measured frame; with prewarm off, of all frames.
    METRIC_SETUP,       // Making the scene and its resources, before the first frame.
    METRIC_CALL,        // These two are of single calls, in nanoseconds.
    METRIC_GPU_CALL,
    METRIC_INSTRUCTIONS, // Of either kind of case, in place of all the others.
    METRIC_COUNT,
} MetricId;

static inline bool metric_needs_gpu(MetricId id) {
    return (id >= METRIC_WAIT && id <= METRIC_FPS_LOW) || id == METRIC_GPU_CALL;
}

enum { CPU_METRICS = METRIC_CPU + 1 };
enum { MOST_TURNS = 10 }; // Of one case in one round.

typedef enum {
    COUNT_OBJECTS,
    COUNT_DRAW_CALLS,
    COUNT_PIPELINE_BINDS,
    COUNT_MATERIAL_BINDS,
    COUNT_BLEND_CHANGES,
    COUNT_DEPTH_CHANGES,
    COUNT_TRIANGLES,
    COUNT_VERTEX_BUFFER_BINDS,
    COUNT_RENDER_PASSES,
    COUNT_DISPATCHES,
    COUNT_SHADER_BINDS,
    COUNT_DESCRIPTOR_WRITES,
    COUNT_DYNAMIC_STATE_CALLS,
    COUNT_KINDS,
} CountId;

// A count that a call, or a stored result, does not have.
#define COUNT_UNKNOWN UINT64_MAX

typedef struct {
    bool checked;            // The rest is set only if this is.
    bool verified;           // It matched the plainest rendering.
    bool primitives_counted; // The device also counted the triangles, and they matched.
    uint64_t hash;
    double overdraw;   // Fragment shader invocations per pixel; NAN where the device does not count them.
    double difference; // Mean error against full quality, 0 to 1; NAN if no quality option is in use.
} Picture;

// Bytes per frame from a model, never a measurement.
typedef struct {
    double tiler_bytes, immediate_bytes;
} Traffic;

// The first and the last tenth of a run with --duration; else NAN. Each is indexed by MetricId.
typedef struct {
    double start[METRIC_COUNT], end[METRIC_COUNT];
} Sustained;

enum { FRAME_QUANTILES = 21 }; // Every 5%, from the fastest frame to the slowest.
enum { TRACK_GPU = 0xffff };   // Any other track is a thread's number; 0 is the main thread.

typedef enum { SPAN_LOGIC, SPAN_PREPARE, SPAN_RECORD, SPAN_SUBMIT, SPAN_WAIT, SPAN_GPU } SpanKind;

// Spans on one track never overlap.
typedef struct {
    uint64_t start_ns, end_ns; // clock_now_ns()
    uint32_t frame;
    uint16_t track;
    uint16_t kind; // A SpanKind.
} TraceSpan;

typedef struct {
    void *bytes; // Owned; NULL if there is none.
    size_t size;
} Blob;

typedef enum {
    BLOB_SCREENSHOT, // PNG
    BLOB_THUMBNAIL,  // JPEG
    BLOB_TRACE,      // TraceSpan[]
    BLOB_FUNCTIONS,  // FunctionCount[] (platform/callgrind.h)
    BLOB_KINDS,
} BlobId;

// Plain data, but for `blobs`.
typedef struct {
    Status status;
    Error reason;                 // Unless STATUS_OK; nothing below is then set.
    Options options;              // Resolved for this machine.
    double metrics[METRIC_COUNT]; // Each in its own unit; NAN if not measured.
    double p99[METRIC_COUNT];     // Over single frames; NAN where that has no meaning.
    double drift[METRIC_COUNT];   // How far the machine may carry each figure over time, as a share of it.
    double turns[METRIC_COUNT][MOST_TURNS]; // Of each turn's isolated frames, or calls; 0 where it had none.
    double clock_ghz;                       // Of the main thread's cores, while the CPU's times were taken.
    char gpu_time_reason[128];              // Why the GPU's time is NAN.
    uint64_t counts[COUNT_KINDS];
    Picture picture;
    Traffic traffic;
    Sustained sustained;
    double frame_quantiles_ms[FRAME_QUANTILES];
    SlowFrames slow_frames;
    uint32_t bad_timestamps; // Measured frames whose GPU time was left out.
    uint32_t frames;         // Measured ones.
    bool unsteady;           // The warm-up ran out of time while frames were still getting faster.
    double measuring_s;      // Spent in warm-up and measured frames.
    uint64_t peak_resident_bytes;
    bool left_memory; // Its process now holds so much that the next case would be charged for it.
    Blob blobs[BLOB_KINDS];
} Sample;

// Makes all its times and counts unknown.
void sample_clear_figures(Sample *sample);
// Makes those unknown that need a GPU, for this reason.
void sample_keep_cpu_figures(Sample *sample, const char *reason);
