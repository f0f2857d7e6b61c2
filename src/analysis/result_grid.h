// Results arranged for showing: by scene, then by case name, with one entry for each run that has the case.
// It borrows the results. Its arrays are growable ones (base/containers.h).
#pragma once

#include "result/result.h"

// What one result measured on one device.
typedef struct {
    const Result *result;
    const DeviceInfo *device;
    char tag[16]; // "A", "B", ... "Z", "AA": how tables refer to it.
} Run;

typedef struct {
    size_t run;
    const CaseResult *measured;
    const CaseResult *baseline; // In the same run; itself if others are shown against it. May be NULL.
} Entry;

typedef struct {
    Entry *entries; // At least one, in the order of the runs.
} GridRow;

typedef struct {
    const char *name, *question; // Either may be NULL.
    bool has_rules;              // Then it is about the GPU's time.
    bool has_calls;              // And no frames.
    GridRow *rows;
    bool is_counted; // Some of its cases have instructions in place of times.
} GridScene;

typedef struct {
    Run *runs;
    GridScene *scenes;
} ResultGrid;

ResultGrid grid_make(const Result *results, size_t count);
void grid_finish(ResultGrid *grid);

// The time that a scene's ratios are about.
static inline MetricId grid_subject(const GridScene *scene) {
    return scene->is_counted  ? METRIC_INSTRUCTIONS
           : scene->has_calls ? METRIC_CALL
           : scene->has_rules ? METRIC_GPU
                              : METRIC_CPU;
}

// NULL if the run lacks the case.
const Entry *grid_entry(const GridRow *row, size_t run);
// The first entry that has figures, which other runs are shown against; else the first.
const Entry *grid_reference(const GridRow *row);
// The case's name, with the run's tag and device where there are several runs. free() it.
char *grid_unique_name(const ResultGrid *grid, const Entry *entry);

// Every entry, in the order shown. Release with arrfree().
Entry *grid_entries(const ResultGrid *grid);
// The runs that have any of the scene's cases. Release with arrfree().
size_t *grid_scene_runs(const ResultGrid *grid, const GridScene *scene);
