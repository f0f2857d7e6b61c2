// What limits a frame, worked out from copies of it that each lack some of its work.
#pragma once

#include "result/result.h"

typedef enum {
    CAUSE_STATE,
    CAUSE_DRAWS,
    CAUSE_VERTICES,
    CAUSE_FILL,
    CAUSE_BANDWIDTH,
    CAUSE_LOGIC,
    CAUSE_DESCRIPTORS,
    CAUSE_TRANSFERS,
    CAUSE_COUNT,
} Cause;

typedef struct {
    const char *name;  // "fill"
    const char *label; // "fill rate"
} CauseInfo;

extern const CauseInfo cause_table[CAUSE_COUNT];

typedef enum {
    EXPERIMENT_WHOLE,       // The frame as it is.
    EXPERIMENT_RESOLUTION,  // Hardly any pixels.
    EXPERIMENT_GEOMETRY,    // Every mesh a quad.
    EXPERIMENT_TEXTURES,    // Textures that fit in a cache.
    EXPERIMENT_TRANSPARENT, // Blended objects cover hardly anything.
    EXPERIMENT_STATE,       // One shader and one material.
    EXPERIMENT_MERGED,      // That, with MERGED_OBJECTS objects made into one of their triangles and cover.
    EXPERIMENT_CALLS,       // Resolution, geometry and textures together: draws and state changes remain.
    EXPERIMENT_DRAWS,       // That, with one shader and one material.
    EXPERIMENT_DESCRIPTORS, // No descriptor is written in a frame. Nor is one without state changes.
    EXPERIMENT_TRANSFERS,   // No barriers or uploads.
    EXPERIMENT_COUNT,
} Experiment;

enum { MERGED_OBJECTS = 4 };

// The CPU's time for a program's calls that its replay leaves out.
typedef struct {
    double ms[CAUSE_COUNT], total_ms;
} PricedCalls;

// An experiment that would change nothing is the very case that it would have changed.
typedef struct {
    const CaseResult *of[EXPERIMENT_COUNT];
    PricedCalls priced;
} Findings;

typedef struct {
    Cause limit;
    Cause runner_up; // CAUSE_COUNT unless another comes close.
    Cause cpu_limit; // The largest part of CPU submit.
    bool in_turn;    // CPU and GPU time add up; otherwise only the longer counts.
    bool gpu_bound;
    bool cpu_only; // The frame lists a program's draws, so what the GPU does with them says nothing.
    double cpu_ms[CAUSE_COUNT]; // Adds up to CPU submit, priced calls and game logic.
    double gpu_ms[CAUSE_COUNT]; // Adds up to GPU time; NAN where the device gives none.
    double share[CAUSE_COUNT];  // Of the time that sets the frame rate; adds up to 1.

    // What the noise leaves open. With too few rounds to know it, the ends are NAN and nothing is clear.
    double share_low[CAUSE_COUNT], share_high[CAUSE_COUNT];
    bool rival[CAUSE_COUNT]; // It cannot be told apart from the limit.
    bool limit_is_clear, cpu_limit_is_clear;
} Diagnosis;

// Whether the case has any work of that kind that a diagnosis of it could name.
bool cause_applies(Cause cause, const Case *spec);

// The findings give the proportions, and `frame`, which may be a later measurement of the whole, the times.
// False if an experiment that it cannot do without has no figures.
bool diagnosis_make(const CaseResult *frame, const Findings *findings, Diagnosis *diagnosis);

// The share of a time that a change saves; negative if it costs. NAN where unknown.
typedef struct {
    double value, low, high;
    bool is_advice; // It stands clear of the noise, and is large enough to be worth a change.
    bool hurts;     // It is a loss that stands clear of the noise.
} Gain;

Gain gain_of(const CaseResult *changed, const CaseResult *baseline, MetricId id);
// Whether it ranks first: advice, then the larger gain, and the unknown last.
bool gain_outranks(Gain gain, Gain other);

// Of a list of draws, only the CPU's time is that of the program, and a stub has no other.
bool diagnosis_is_cpu_only(const CaseResult *frame);
