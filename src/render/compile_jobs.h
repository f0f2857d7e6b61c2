// Spreads compiles over all cores.
#pragma once

#include <stddef.h>

typedef void CompileJob(void *context, size_t number);

// Runs the job for each number below `count`. The calling thread calls `alive` in between.
void compile_jobs_run(CompileJob *job, void *context, size_t count, void (*alive)(void));
