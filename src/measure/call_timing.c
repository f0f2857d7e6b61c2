#include "measure/call_timing.h"

#include "base/quantile.h"
#include "base/text.h"
#include "measure/core_clock.h"
#include "measure/frame_times.h"
#include "measure/schedule.h"
#include "platform/clock.h"
#include "platform/thread_pool.h"

#include <math.h>
#include <stdlib.h>

// The parts of a turn. The first thread keeps its core for a whole round, so only caches need warming.
static const double WARM_UP_S = 0.0005, CALLS_S = 0.003, EXECUTIONS_S = 0.001;
enum { EMPTY_BATCHES = 4 };
// Of each size in a turn. With fewer, chance would too often pass for deferred work.
enum { FEWEST_EXECUTIONS = 2, MOST_ASKED_EXECUTIONS = 4 };

struct CallTiming {
    CallTimingSetup setup;
    ThreadPool *threads;
    double warm_up_s;
    uint32_t turn_batches; // 0 leaves it to the clock.

    // For each thread, of the turn under way.
    double *call_ns;
    uint64_t batches; // Of thread 0, in all turns.

    double turns_ns[MOST_TURNS];
    uint32_t turn_count;
    CoreClock clock;
    // In nanoseconds, of batches that were executed.
    FrameTimes submit[BATCH_SIZES], gpu[BATCH_SIZES];
    const char *gpu_fault;
    double measuring_s;
};

static void keep_alive(const CallTiming *timing, uint32_t thread) {
    if (!thread)
        timing->setup.alive();
}

static void warm_thread(void *context, uint32_t thread) {
    const CallTiming *timing = context;
    uint32_t asked = timing->setup.plan->warmup;
    uint64_t start_ns = clock_now_ns();
    for (uint32_t done = 0;
         asked == WARMUP_UNTIL_STEADY ? clock_seconds_since(start_ns) < timing->warm_up_s : done < asked;
         done++) {
        batches_make_calls(timing->setup.batches, thread, BATCH_FULL);
        keep_alive(timing, thread);
    }
}

// A batch pays for resetting the one before it, so the two sizes are not mixed.
static void time_thread(void *context, uint32_t thread) {
    CallTiming *timing = context;
    CallBatches *batches = timing->setup.batches;
    FrameTimes full = {0}, empty = {0};
    uint64_t start_ns = clock_now_ns();
    do {
        frame_times_add(&full, (double)batches_make_calls(batches, thread, BATCH_FULL));
        keep_alive(timing, thread);
    } while (timing->turn_batches ? full.seen < timing->turn_batches
                                  : clock_seconds_since(start_ns) < CALLS_S);
    batches_make_calls(batches, thread, BATCH_EMPTY);
    while (empty.seen < EMPTY_BATCHES)
        frame_times_add(&empty, (double)batches_make_calls(batches, thread, BATCH_EMPTY));
    // A stall among the few empty batches must not count against the calls.
    double calls_ns = frame_times_typical(&full, 0, 1) - frame_times_quantile(&empty, 0);
    timing->call_ns[thread] = fmax(calls_ns, 1) / batches_repeats(batches);
    if (!thread)
        timing->batches += full.seen;
    frame_times_clear(&full);
    frame_times_clear(&empty);
}

static void execute_both_sizes(CallTiming *timing) {
    for (BatchSize size = 0; size < BATCH_SIZES; size++) {
        BatchExecution execution = batches_execute(timing->setup.batches, size);
        frame_times_add(&timing->submit[size], (double)execution.submit_ns);
        if (!execution.gpu.fault)
            frame_times_add(&timing->gpu[size], execution.gpu.ns);
        else if (size == BATCH_FULL)
            timing->gpu_fault = execution.gpu.fault;
        timing->setup.alive();
    }
}

static void execute_for_a_turn(CallTiming *timing) {
    // The first submission after a pause wakes the device.
    batches_execute(timing->setup.batches, BATCH_EMPTY);
    uint64_t start_ns = clock_now_ns();
    uint32_t least = MAX(MIN(timing->turn_batches, MOST_ASKED_EXECUTIONS), FEWEST_EXECUTIONS);
    for (uint32_t done = 0;
         done < least || (!timing->turn_batches && clock_seconds_since(start_ns) < EXECUTIONS_S); done++)
        execute_both_sizes(timing);
}

static void place_threads(const CallTiming *timing) {
    const CallTimingSetup *setup = &timing->setup;
    thread_pool_place(timing->threads, setup->cores, setup->plan->first_core_step,
                      setup->options->wake == WAKE_SPIN);
}

CallTiming *call_timing_start(CallTimingSetup setup) {
    uint64_t start_ns = clock_now_ns();
    uint32_t threads = setup.options->threads;
    CallTiming *timing = memory_alloc(1, sizeof *timing);
    *timing = (CallTiming){setup, thread_pool_create(threads, false),
                           setup.cold_process ? PROCESS_WARM_UP_S : WARM_UP_S,
                           (setup.plan->frames + setup.plan->turns - 1) / setup.plan->turns,
                           .call_ns = memory_alloc(threads, sizeof(double))};
    place_threads(timing);
    // Some drivers compile a pipeline when it first draws.
    if (batches_have_commands(setup.batches))
        batches_execute(setup.batches, BATCH_FULL);
    thread_pool_run(timing->threads, warm_thread, timing);
    thread_pool_set_spinning(timing->threads, false);
    timing->warm_up_s = threads > 1 ? CORE_WARM_UP_S : WARM_UP_S;
    timing->measuring_s = clock_seconds_since(start_ns);
    return timing;
}

void call_timing_take_turn(CallTiming *timing, uint32_t turn) {
    uint64_t start_ns = clock_now_ns();
    uint32_t threads = timing->setup.options->threads;
    place_threads(timing);
    if (timing->setup.plan->warmup == WARMUP_UNTIL_STEADY)
        thread_pool_run(timing->threads, warm_thread, timing);
    core_clock_probe(&timing->clock);
    thread_pool_run(timing->threads, time_thread, timing);
    core_clock_probe(&timing->clock);
    thread_pool_set_spinning(timing->threads, false);
    for (uint32_t thread = 0; thread < threads; thread++)
        timing->turns_ns[turn] += timing->call_ns[thread] / threads;
    timing->turn_count = turn + 1;
    if (batches_have_commands(timing->setup.batches))
        execute_for_a_turn(timing);
    timing->measuring_s += clock_seconds_since(start_ns);
}

// What the repetitions add to a batch, for each. NAN unless that stands clear of the noise.
static double added_by_each(const CallTiming *timing, const FrameTimes times[BATCH_SIZES]) {
    const FrameTimes *full = &times[BATCH_FULL], *empty = &times[BATCH_EMPTY];
    // A coarse timer can see no time pass in an empty batch.
    double empty_high = empty->seen ? frame_times_quantile(empty, 0.75) : 0,
           empty_typical = empty->seen ? frame_times_quantile(empty, 0.5) : 0;
    return frame_times_quantile(full, 0.25) > empty_high
               ? (frame_times_quantile(full, 0.5) - empty_typical) / batches_repeats(timing->setup.batches)
               : NAN;
}

static const char *gpu_time_fault(const CallTiming *timing, double gpu_ns) {
    if (!batches_have_commands(timing->setup.batches))
        return "the call is no command for the GPU";
    if (2 * timing->gpu[BATCH_FULL].seen <= timing->submit[BATCH_FULL].seen)
        return timing->gpu_fault;
    return isnan(gpu_ns) ? "the GPU's work is too small to tell from none" : NULL;
}

void call_timing_summarise(const CallTiming *timing, Sample *sample) {
    // There is one queue, so each thread would also wait for what the others defer to it.
    double deferred_ns = fmax(added_by_each(timing, timing->submit), 0) * timing->setup.options->threads;
    double gpu_ns = added_by_each(timing, timing->gpu);
    const char *fault = gpu_time_fault(timing, gpu_ns);
    sample_clear_figures(sample);
    for (uint32_t turn = 0; turn < timing->turn_count; turn++)
        sample->turns[METRIC_CALL][turn] = timing->turns_ns[turn] + deferred_ns;
    sample->metrics[METRIC_CALL] = quantile_middle_mean(sample->turns[METRIC_CALL], timing->turn_count);
    sample->drift[METRIC_CALL] =
        DRIFT_PER_TURN_SPREAD * quantile_spread(sample->turns[METRIC_CALL], timing->turn_count);
    sample->metrics[METRIC_GPU_CALL] = fault ? NAN : gpu_ns;
    sample->drift[METRIC_GPU_CALL] = DRIFT_PER_BLOCK_SPREAD * frame_times_spread(&timing->gpu[BATCH_FULL]);
    utf8_store(sample->gpu_time_reason, sizeof sample->gpu_time_reason, fault ? fault : "");
    sample->clock_ghz = core_clock_ghz(&timing->clock);
    sample->frames = (uint32_t)timing->batches;
    sample->measuring_s = timing->measuring_s;
}

void call_timing_finish(CallTiming *timing) {
    thread_pool_destroy(timing->threads);
    for (BatchSize size = 0; size < BATCH_SIZES; size++) {
        frame_times_clear(&timing->submit[size]);
        frame_times_clear(&timing->gpu[size]);
    }
    free(timing->call_ns);
    free(timing);
}
