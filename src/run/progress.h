// A progress bar on standard error, if that is a terminal. Each function accepts NULL.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool shown;
    bool is_upper_bound; // The work may end before its last step.
    size_t done, total;
    double step_s; // Expected; 0 until known.
    size_t timed_steps;
    uint64_t step_start_ns, drawn_ns;
    const char *label;
} Progress;

// `step_s` is 0 unless the length of a step is known beforehand.
Progress progress_start(size_t steps, double step_s);
void progress_begin_step(Progress *progress, const char *label);
// A step that was left out says nothing about the time of the others.
void progress_end_step(Progress *progress, bool was_run);
// Draws at most a few times a second, however often it is called.
void progress_draw(Progress *progress);
// Leaves the line empty.
void progress_erase(const Progress *progress);
