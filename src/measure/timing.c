#include "measure/timing.h"

#include "base/memory.h"
#include "base/text.h"
#include "measure/warm_up.h"
#include "platform/clock.h"

#include <math.h>

_Static_assert((int)FRAME_BLOCK % (int)VARY_PERIOD_FRAMES == 0,
               "a block of frames must hold whole swings of a varying count");

// The parent can save a run only between two parts of a turn.
static const double LONGEST_PART_S = 2;

static double kept_seconds(const FrameLoop *loop) {
    return loop->times[METRIC_FRAME].sum / 1000;
}

// Until the ring is full, a step completes no frame. The first use of each place in it also allocates.
static void fill_ring(FrameLoop *loop) {
    frame_loop_resume(loop, false);
    while (renderer_in_flight(loop->renderer) + 1 < loop->options->frames_in_flight)
        frame_loop_step(loop);
    frame_loop_step(loop);
}

static void warm_until_steady(Timing *timing, bool cold_process) {
    FrameLoop *loop = timing->loop;
    uint64_t start_ns = clock_now_ns();
    WarmUp warm_up = warm_up_start(cold_process);
    fill_ring(loop);
    // One such frame warms all that can be warmed. A first frame cannot show that it is one, since it may
    // compile.
    if (timing->plan->earlier_frame_ms >= VERY_SLOW_FRAME_MS) {
        timing->schedule.frame_ms = timing->plan->earlier_frame_ms;
        return;
    }
    WarmUpState state = WARM_UP_GOING;
    while (state == WARM_UP_GOING) {
        frame_loop_forget(loop);
        frame_loop_resume(loop, true);
        while (!warm_up_window_is_full(kept_seconds(loop), loop->kept, loop->scene->varies))
            frame_loop_step(loop);
        state = warm_up_add_window(&warm_up, clock_seconds_since(start_ns),
                                   frame_times_typical(&loop->times[METRIC_CPU], 0, 1),
                                   frame_times_typical(&loop->times[METRIC_FRAME], 0, 1));
    }
    timing->unsteady = state == WARM_UP_OUT_OF_TIME;
    timing->schedule.frame_ms = warm_up.best_frame_ms;
}

// Fewer frames than a block would show mainly the first one's allocations and compiles.
static void estimate_frame_time(Timing *timing) {
    if (isnan(timing->schedule.frame_ms) && timing->loop->kept >= FRAME_BLOCK)
        timing->schedule.frame_ms = frame_times_quantile(&timing->loop->times[METRIC_FRAME], 0.5);
}

static void warm_for_frames(Timing *timing, uint32_t count) {
    frame_loop_resume(timing->loop, true);
    while (timing->loop->kept < count)
        frame_loop_step(timing->loop);
    estimate_frame_time(timing);
}

void timing_start(Timing *timing, DeviceType device, bool cold_process) {
    FrameLoop *loop = timing->loop;
    const MeterPlan *plan = timing->plan;
    uint64_t start_ns = clock_now_ns();
    timing->cpu_cost = (CpuCost){loop, .is_software = device == DEVICE_SOFTWARE};
    timing->schedule = (Schedule){.turns = plan->turns,
                                  .frames = plan->frames,
                                  .duration_s = plan->duration_s,
                                  .seeks_hitches = plan->seeks_hitches,
                                  .varies = loop->scene->varies,
                                  .governed = device != DEVICE_DISCRETE && device != DEVICE_SOFTWARE &&
                                              device != DEVICE_STUB,
                                  .frame_ms = NAN};
    renderer_place_threads(loop->renderer, timing->cores, plan->first_core_step);
    if (plan->warmup == WARMUP_UNTIL_STEADY)
        warm_until_steady(timing, cold_process);
    else
        warm_for_frames(timing, plan->warmup);
    frame_loop_drain(loop);
    frame_loop_forget(loop);
    renderer_rest_threads(loop->renderer);
    timing->measuring_s = clock_seconds_since(start_ns);
}

static bool is_within(const FrameLoop *loop, LoopQuota quota) {
    return loop->kept < quota.frames && kept_seconds(loop) < quota.seconds;
}

// Frames of the main loop, one after another. False if it stopped short of the turn's quota.
static bool run_stretch(Timing *timing, uint32_t turn) {
    FrameLoop *loop = timing->loop;
    LoopQuota quota = schedule_loop_quota(&timing->schedule, turn);
    if (!is_within(loop, quota))
        return true;
    if (loop->options->frames_in_flight > 1)
        fill_ring(loop);
    if (!loop->kept && timing->plan->warmup == WARMUP_UNTIL_STEADY) {
        frame_loop_resume(loop, false);
        for (uint64_t start_ns = clock_now_ns();
             clock_seconds_since(start_ns) < schedule_lead_in_s(&timing->schedule);)
            frame_loop_step(loop);
    }
    if (!loop->kept && timing->plan->trace)
        timeline_init(loop->timeline = &timing->timeline, loop->renderer, loop->options->threads);
    frame_loop_resume(loop, true);
    double pause_s = kept_seconds(loop) + LONGEST_PART_S;
    while (is_within(loop, quota) && (kept_seconds(loop) < pause_s || loop->kept % FRAME_BLOCK))
        frame_loop_step(loop);
    frame_loop_drain(loop);
    cpu_cost_add_stretch(&timing->cpu_cost, turn);
    estimate_frame_time(timing);
    return !is_within(loop, quota);
}

bool timing_take_turn(Timing *timing, uint32_t turn) {
    FrameLoop *loop = timing->loop;
    uint64_t start_ns = clock_now_ns();
    bool isolates = !timing->mid_turn && schedule_isolates(&timing->schedule, turn, timing->isolated_s);
    if (!isolates && !is_within(loop, schedule_loop_quota(&timing->schedule, turn))) {
        timing->mid_turn = false;
        return true;
    }
    renderer_place_threads(loop->renderer, timing->cores, timing->plan->first_core_step + turn);
    // The first frame has a metric of its own, so nothing may be recorded before it.
    if (!loop->next_frame)
        run_stretch(timing, turn);
    uint64_t isolated_ns = clock_now_ns();
    cpu_cost_warm_cores(&timing->cpu_cost);
    if (isolates) {
        core_clock_probe(&timing->clock);
        cpu_cost_isolate(&timing->cpu_cost, &timing->schedule, turn);
        core_clock_probe(&timing->clock);
    }
    timing->isolated_s += clock_seconds_since(isolated_ns);
    timing->mid_turn = !run_stretch(timing, turn);
    renderer_rest_threads(loop->renderer);
    timing->measuring_s += clock_seconds_since(start_ns);
    return !timing->mid_turn;
}

static void summarise_loop(const FrameLoop *loop, Sample *sample) {
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        static const FrameTimes none;
        const FrameTimes *times =
            id == METRIC_GPU && !frame_loop_has_gpu_time(loop) ? &none : &loop->times[id];
        // The frame rate is what a player would count, so its times leave no hitch out.
        bool whole = id == METRIC_FRAME || id == METRIC_WAIT;
        double (*summary)(const FrameTimes *, double, double) =
            whole ? frame_times_mean : frame_times_typical;
        sample->metrics[id] = summary(times, 0, 1);
        sample->p99[id] = frame_times_quantile(times, 0.99);
        sample->sustained.start[id] = summary(times, 0, 0.1);
        sample->sustained.end[id] = summary(times, 0.9, 1);
    }
    frame_times_describe(&loop->times[METRIC_FRAME], sample->frame_quantiles_ms, &sample->slow_frames);
    sample->frames = loop->kept;
    if (frame_loop_has_gpu_time(loop))
        sample->bad_timestamps = loop->bad_timestamps;
    else
        utf8_store(sample->gpu_time_reason, sizeof sample->gpu_time_reason, loop->gpu_fault);
    sample->metrics[METRIC_FIRST_FRAME] = loop->first_frame_ms;
    sample->metrics[METRIC_WORST_FRAME] = loop->options->prewarm
                                              ? loop->times[METRIC_FRAME].longest
                                              : fmax(loop->worst_of_all_ms, loop->first_frame_ms);
}

static void estimate_drift(const Timing *timing, Sample *sample) {
    const FrameTimes *times = timing->loop->times;
    double cpu = DRIFT_PER_TURN_SPREAD * cpu_cost_spread(&timing->cpu_cost);
    double gpu = DRIFT_PER_BLOCK_SPREAD * frame_times_spread(&times[METRIC_GPU]);
    double frame = DRIFT_PER_BLOCK_SPREAD * frame_times_spread(&times[METRIC_FRAME]);
    // Where the GPU sets the pace, the CPU's drift does not reach the frame.
    if (!(sample->metrics[METRIC_GPU] > sample->metrics[METRIC_CPU]))
        frame = fmax(frame, cpu * sample->metrics[METRIC_CPU] / sample->metrics[METRIC_FRAME]);
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        sample->drift[id] = id <= METRIC_CPU || id == METRIC_SETUP ? cpu : id == METRIC_GPU ? gpu : frame;
}

void timing_summarise(const Timing *timing, Sample *sample) {
    summarise_loop(timing->loop, sample);
    double *figures[] = {sample->metrics, sample->sustained.start, sample->sustained.end};
    double in_loop_ms[COUNT_OF(figures)];
    // The first frame's compiles must not pass for waiting below.
    bool compiled = !timing->loop->options->prewarm && !timing->plan->warmup;
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        in_loop_ms[i] = compiled ? 0 : figures[i][METRIC_CPU];
    cpu_cost_summarise(&timing->cpu_cost, sample);
    // What the main loop's calls took beyond that, they spent held up by the GPU.
    sample->p99[METRIC_WAIT] += fmax(in_loop_ms[0] - sample->metrics[METRIC_CPU], 0);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        figures[i][METRIC_WAIT] += fmax(in_loop_ms[i] - figures[i][METRIC_CPU], 0);
        figures[i][METRIC_FPS] = 1000 / figures[i][METRIC_FRAME];
    }
    for (MetricId id = 0; id < METRIC_COUNT && !(timing->plan->duration_s > 0); id++)
        sample->sustained.start[id] = sample->sustained.end[id] = NAN;
    estimate_drift(timing, sample);
    sample->clock_ghz = core_clock_ghz(&timing->clock);
    sample->unsteady = timing->unsteady;
    sample->measuring_s = timing->measuring_s;
}

Blob timing_finish(Timing *timing) {
    Blob trace = timing->loop->timeline ? timeline_finish(timing->loop->timeline) : (Blob){0};
    timing->loop->timeline = NULL;
    cpu_cost_finish(&timing->cpu_cost);
    return trace;
}
