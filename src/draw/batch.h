// Gives draws consecutive entries of the instance list, each of which names an object, and merges neighbours
// into instanced draws.
#pragma once

#include "platform/thread_pool.h"
#include "scene/scene.h"

typedef struct {
    StateKey merge_mask;     // Neighbours merge if their keys agree under this; with 0, none do.
    uint32_t instance_base;  // Added to an entry's number to give the batch's `object`.
    uint32_t *instance_list; // Only ever written, so it may be the device's memory.
    uint32_t first_entry;
    uint32_t *leaders; // If set, gets each batch's first object.
} Batcher;

// Writes at most `count` batches, and gives their number.
uint32_t batch_draws(ThreadPool *pool, const Batcher *batcher, const Draw *draws, uint32_t count,
                     Draw *batches);
