// Runs one call in batches: a number of repetitions, and the command buffer that holds them.
#pragma once

#include "calls/catalogue.h"
#include "gpu/frame_timer.h"
#include "gpu/gpu.h"

// What all the calls on one device share.
typedef struct Fixtures Fixtures;
typedef struct CallBatches CallBatches;

typedef enum {
    BATCH_EMPTY, // It has no repetitions, and so shows what the rest of a batch costs.
    BATCH_FULL,
    BATCH_SIZES,
} BatchSize;

typedef struct {
    uint64_t submit_ns; // Without any wait for the GPU.
    FrameSpan gpu;
} BatchExecution;

// False, with the reason for a skip.
bool batches_are_possible(const Gpu *gpu, const CallEntry *entry, uint32_t threads, Error *reason);

// Makes the fixtures too, if they are still NULL.
CallBatches *batches_create(Gpu *gpu, Fixtures **fixtures, const Call *call, uint32_t threads);
void batches_destroy(CallBatches *batches);
// They may be NULL.
void batches_destroy_fixtures(Fixtures *fixtures);

uint32_t batches_repeats(const CallBatches *batches);
// Whether the calls are commands, which the GPU then executes.
bool batches_have_commands(const CallBatches *batches);

// Makes the calls, and gives the nanoseconds that it took. Commands are recorded, but not submitted. Each
// thread may do this at any time with its own number.
uint64_t batches_make_calls(CallBatches *batches, uint32_t thread, BatchSize size);
// Records the commands on thread 0, submits them and waits.
BatchExecution batches_execute(CallBatches *batches, BatchSize size);
// False, with the cause, if the device counts fewer triangles than a batch draws.
bool batches_verify(CallBatches *batches, Error *error);
