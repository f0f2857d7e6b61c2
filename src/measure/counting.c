#include "measure/counting.h"

#include "base/containers.h"
#include "platform/callgrind.h"

#include <math.h>

// A function with less of the count cannot explain a regression.
static const double SMALLEST_SHARE = 0.0002;
enum { WARM_BATCHES = 2, COUNTED_BATCHES = 2 };

// Releases the array.
static void store(FunctionCount *functions, Sample *sample) {
    size_t count = arrlenu(functions);
    if (!count)
        fatal("callgrind counted nothing");
    double total = 0;
    function_counts_sort(functions);
    for (size_t i = 0; i < count; i++)
        total += functions[i].instructions;
    while (count > LIMIT_FUNCTIONS ||
           (count && functions[count - 1].instructions <= SMALLEST_SHARE * fabs(total)))
        count--;
    sample_clear_figures(sample);
    sample->clock_ghz = NAN;
    sample->metrics[METRIC_INSTRUCTIONS] = fmax(total, 0);
    sample->blobs[BLOB_FUNCTIONS] =
        (Blob){count ? memory_copy(functions, count, sizeof *functions) : NULL, count * sizeof *functions};
    arrfree(functions);
}

// Each is submitted to an idle queue, where no driver spins.
static void draw_frames(FrameLoop *loop, uint32_t count, bool keep) {
    frame_loop_resume(loop, keep);
    for (uint32_t i = 0; i < count; i++) {
        frame_loop_step(loop);
        frame_loop_drain(loop);
    }
}

void counting_frames(FrameLoop *loop, const MeterPlan *plan, Sample *sample) {
    // Each frame in flight has its own pools, which must have grown to their largest frame.
    uint32_t warmup = plan->warmup != WARMUP_UNTIL_STEADY
                          ? plan->warmup
                          : VARY_PERIOD_FRAMES * loop->options->frames_in_flight;
    uint32_t frames = plan->frames ? plan->frames : VARY_PERIOD_FRAMES;
    FunctionCount *functions = NULL;
    draw_frames(loop, warmup, false);
    callgrind_instrument(true);
    draw_frames(loop, frames, true);
    callgrind_collect(&functions, 1.0 / frames);
    callgrind_instrument(false);
    store(functions, sample);
    sample->frames = frames;
}

static void run_batches(CallBatches *batches, BatchSize size, uint32_t count, void (*alive)(void)) {
    for (uint32_t i = 0; i < count; i++) {
        if (batches_have_commands(batches))
            batches_execute(batches, size);
        else
            batches_make_calls(batches, 0, size);
        alive();
    }
}

void counting_calls(CallBatches *batches, const MeterPlan *plan, void (*alive)(void), Sample *sample) {
    uint32_t count = plan->frames ? plan->frames : COUNTED_BATCHES;
    double weight = 1.0 / count / batches_repeats(batches);
    FunctionCount *functions = NULL;
    callgrind_instrument(true);
    // A batch pays for resetting the one before it, so each size is warmed by itself.
    for (BatchSize size = 0; size < BATCH_SIZES; size++) {
        run_batches(batches, size, plan->warmup != WARMUP_UNTIL_STEADY ? plan->warmup : WARM_BATCHES, alive);
        callgrind_collect(&functions, 0);
        run_batches(batches, size, count, alive);
        callgrind_collect(&functions, size == BATCH_FULL ? weight : -weight);
    }
    store(functions, sample);
    sample->frames = count;
}
