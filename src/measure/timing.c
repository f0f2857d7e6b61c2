#include "measure/timing.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/clock.h"

#include <math.h>

// A stretch of frames ends after `seconds` and `frames`; if frames are slow, after `slow_seconds` and
// `slow_frames`.
typedef struct {
    double seconds, slow_seconds;
    uint32_t frames, slow_frames;
} Stretch;

_Static_assert((int)FRAME_BLOCK % (int)EBB_FRAMES == 0,
               "a block of frames must hold whole swings of a varying count");

static const Stretch WARMUP_WINDOW = {0.006, 0.1, FRAME_BLOCK, 1};
static const Stretch MEASUREMENT = {0.03, 0.08, 8 * FRAME_BLOCK, FRAME_BLOCK};

// Clocks, caches and the driver's pools take this long to settle in a new process.
#define PROCESS_WARMUP_S 0.15
#define LONGEST_WARMUP_S 1.5
// Frames this long need neither many repeats nor more warm-up than one of them gives.
#define VERY_SLOW_FRAME_S 0.25
// Frames are steady once a window is not this much faster than the best before it.
#define STEADY_GAIN 0.04
enum { FEWEST_WINDOWS_TO_GIVE_UP = 4 };

static void run_stretch(FrameLoop *loop, Stretch stretch) {
    frame_loop_restart(loop);
    for (;;) {
        frame_loop_step(loop);
        double seconds = (double)(loop->step_end_ns - loop->kept_from_ns) / 1e9;
        uint32_t frames = frame_loop_kept(loop);
        if (seconds >= stretch.seconds && frames >= stretch.frames && frames % FRAME_BLOCK == 0)
            return;
        if (seconds >= stretch.slow_seconds && frames % stretch.slow_frames == 0)
            return;
        if (frames == 2 && seconds >= MAX(2 * VERY_SLOW_FRAME_S, stretch.seconds) && !loop->scene->varies)
            return;
    }
}

static void run_frames(FrameLoop *loop, uint32_t count) {
    frame_loop_restart(loop);
    while (frame_loop_kept(loop) < count)
        frame_loop_step(loop);
}

// False if time ran out first.
static bool warm_until_steady(FrameLoop *loop, double least_s, double *worst_frame_ms) {
    uint64_t start_ns = clock_now_ns();
    // The first use of each slot allocates its command memory.
    run_frames(loop, loop->options->frames_in_flight);
    static const MetricId watched[] = {METRIC_CPU, METRIC_FRAME};
    double best_ms[METRIC_COUNT] = {[METRIC_CPU] = INFINITY, [METRIC_FRAME] = INFINITY};
    for (uint32_t window = 1;; window++) {
        *worst_frame_ms = MAX(*worst_frame_ms, loop->worst_frame_ms);
        run_stretch(loop, WARMUP_WINDOW);
        bool faster = false;
        for (size_t i = 0; i < COUNT_OF(watched); i++) {
            double typical = frame_times_typical(&loop->times[watched[i]], 0, 1);
            faster |= typical < best_ms[watched[i]] * (1 - STEADY_GAIN);
            best_ms[watched[i]] = MIN(best_ms[watched[i]], typical);
        }
        double seconds = clock_seconds_since(start_ns);
        if ((!faster && seconds >= least_s) || best_ms[METRIC_FRAME] >= 1000 * VERY_SLOW_FRAME_S)
            return true;
        if (seconds >= LONGEST_WARMUP_S && window >= FEWEST_WINDOWS_TO_GIVE_UP)
            return false;
    }
}

static void run_measured(FrameLoop *loop, const MeterPlan *plan) {
    if (plan->frames)
        run_frames(loop, plan->frames);
    else if (plan->duration_s > 0)
        run_stretch(loop, (Stretch){plan->duration_s, plan->duration_s, 1, 1});
    else
        run_stretch(loop, MEASUREMENT);
    frame_loop_drain(loop);
}

static void summarise(const FrameLoop *loop, bool sustained, Sample *sample) {
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        static const FrameTimes none;
        const FrameTimes *times = i == METRIC_GPU && loop->gpu_fault ? &none : &loop->times[i];
        sample->metrics[i] = frame_times_typical(times, 0, 1);
        sample->p99[i] = frame_times_quantile(times, 0.99);
        sample->sustained.start[i] = sustained ? frame_times_typical(times, 0, 0.1) : NAN;
        sample->sustained.end[i] = sustained ? frame_times_typical(times, 0.9, 1) : NAN;
    }
    for (size_t i = 0; i < FRAME_QUANTILES; i++)
        sample->frame_quantiles_ms[i] =
            frame_times_quantile(&loop->times[METRIC_FRAME], (double)i / (FRAME_QUANTILES - 1));
    if (loop->gpu_fault)
        text_store(sample->gpu_time_reason, sizeof sample->gpu_time_reason, loop->gpu_fault);
    sample->frames = frame_loop_kept(loop);
}

void timing_run(FrameLoop *loop, const MeterPlan *plan, bool cold_process, Sample *sample) {
    uint64_t start_ns = clock_now_ns();
    double worst_warmup_ms = 0;
    if (plan->warmup == WARMUP_UNTIL_STEADY)
        sample->unsteady = !warm_until_steady(loop, cold_process ? PROCESS_WARMUP_S : 0, &worst_warmup_ms);
    else
        run_frames(loop, plan->warmup);
    worst_warmup_ms = MAX(worst_warmup_ms, loop->worst_frame_ms);

    // Until the ring is full a step completes no frame, so only the whole stretch is then a fair measure.
    bool still_filling =
        loop->options->frames_in_flight > 1 && loop->next_frame < loop->options->frames_in_flight;
    if (still_filling)
        frame_loop_drain(loop);
    Timeline timeline;
    if (plan->trace)
        timeline_init(loop->timeline = &timeline, loop->renderer, loop->options->threads, loop->next_frame);
    run_measured(loop, plan);
    uint64_t end_ns = clock_now_ns();
    if (plan->trace)
        sample->blobs[BLOB_TRACE] = timeline_finish(&timeline);
    loop->timeline = NULL;

    summarise(loop, plan->duration_s > 0, sample);
    if (still_filling)
        sample->metrics[METRIC_FRAME] = ms_from_ns(end_ns - loop->kept_from_ns) / sample->frames;
    sample->metrics[METRIC_FPS] = 1000 / sample->metrics[METRIC_FRAME];
    sample->sustained.start[METRIC_FPS] = 1000 / sample->sustained.start[METRIC_FRAME];
    sample->sustained.end[METRIC_FPS] = 1000 / sample->sustained.end[METRIC_FRAME];
    sample->metrics[METRIC_FIRST_FRAME] = loop->first_frame_ms;
    sample->metrics[METRIC_WORST_FRAME] = loop->worst_frame_ms;
    if (!loop->options->prewarm)
        sample->metrics[METRIC_WORST_FRAME] =
            MAX(MAX(loop->worst_frame_ms, worst_warmup_ms), loop->first_frame_ms);
    sample->measuring_s = (double)(end_ns - start_ns) / 1e9;
}
