// Has a long run's figures saved as it goes, since a GPU fault can take the whole machine down. That happens
// only while every worker is idle.
#pragma once

#include "result/result.h"

// `result` is the one that was added to last.
typedef void CheckpointSave(void *context, Result *result);

typedef struct {
    CheckpointSave *save; // NULL if there is nowhere to save to.
    void *context;
    uint64_t due_ns;
} Checkpoint;

Checkpoint checkpoint_start(CheckpointSave *save, void *context);
bool checkpoint_is_due(const Checkpoint *checkpoint);
void checkpoint_take(Checkpoint *checkpoint, Result *result);
