// A stable radix sort of draws by their keys. It passes only over the bits in which the keys differ.
#pragma once

#include "platform/thread_pool.h"
#include "scene/scene.h"

typedef struct RadixSorter RadixSorter;

RadixSorter *radix_create(ThreadPool *pool);
void radix_destroy(RadixSorter *sorter);

// Sorts by `key & mask`. Both buffers hold `count` draws; `draws` may be the second, but not the first.
// Gives whichever of the three holds the result.
const Draw *radix_sort(RadixSorter *sorter, const Draw *draws, uint32_t count, uint64_t mask,
                       Draw *buffers[2]);
