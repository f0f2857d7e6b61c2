// Spreads independent jobs over all cores.
#pragma once

#include <stddef.h>

typedef void Job(void *context, size_t number);

// Runs the job for each number below `count`. The calling thread calls `alive` in between, unless that is
// NULL.
void jobs_run(Job *job, void *context, size_t count, void (*alive)(void));
