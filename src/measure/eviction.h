// Stands in for the work that a real program does between two frames, which leaves nothing of the driver's
// in the caches of its cores.
#pragma once

#include "platform/thread_pool.h"

#include <stdint.h>

// A zeroed one is ready.
typedef struct {
    uint8_t *memory;
} Eviction;

// Each of the pool's threads reads more memory than a core's own caches hold.
void eviction_run(Eviction *eviction, ThreadPool *threads);
void eviction_finish(Eviction *eviction);
