#include "run/checkpoint.h"

#include "base/memory.h"
#include "platform/clock.h"

static const uint64_t INTERVAL_NS = 2000000000;
// A large result, or a slow disk, may take no more than this part of the run.
enum { RUN_TIME_PER_SAVE_TIME = 30 };

Checkpoint checkpoint_start(CheckpointSave *save, void *context) {
    return (Checkpoint){save, context, clock_now_ns() + INTERVAL_NS};
}

bool checkpoint_is_due(const Checkpoint *checkpoint) {
    return checkpoint->save && clock_now_ns() >= checkpoint->due_ns;
}

void checkpoint_take(Checkpoint *checkpoint, Result *result) {
    uint64_t start_ns = clock_now_ns();
    checkpoint->save(checkpoint->context, result);
    uint64_t end_ns = clock_now_ns();
    checkpoint->due_ns = end_ns + MAX(INTERVAL_NS, RUN_TIME_PER_SAVE_TIME * (end_ns - start_ns));
}
