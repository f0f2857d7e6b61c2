// Sharing a list between threads, in order and in nearly equal parts.
#pragma once

#include "platform/thread_pool.h"

typedef struct {
    uint32_t number, first, end;
} Slice;

// Where part `number` of `parts` starts; with number == parts, the count. No part is longer than part 0.
static inline uint32_t slice_start(uint32_t count, uint32_t number, uint32_t parts) {
    return (uint32_t)(((uint64_t)count * number + parts - 1) / parts);
}

// How many slices slices_run() makes: one for a list so short that waking the pool would cost more.
uint32_t slices_count(const ThreadPool *pool, uint32_t count);

typedef void SliceTask(void *context, Slice slice);
void slices_run(ThreadPool *pool, uint32_t count, SliceTask *task, void *context);
