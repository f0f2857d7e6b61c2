#include "measure/cpu_cost.h"

#include "base/quantile.h"
#include "platform/clock.h"

#include <math.h>

// A submission with a smaller share of CPU submit hides no wait that would matter.
static const double SUSPECT_SUBMIT_SHARE = 0.03;

// NAN where there were no frames to tell.
typedef struct {
    double typical, p99, first_turn, last_turn;
} PhaseCost;

// A core that slept through a long frame would wake up cold, so the waits poll. Not on a software device,
// which needs the core.
static CpuTimes run_frame(const CpuCost *cost, FrameKind kind, uint32_t number) {
    const FrameLoop *loop = cost->loop;
    uint32_t pose = number % VARY_PERIOD_FRAMES;
    scene_move(loop->scene, pose);
    loop->alive();
    if (kind == FRAMES_REHEARSED)
        return renderer_rehearse(loop->renderer, pose);
    if (kind == FRAMES_IN_PARTS)
        return renderer_submit_in_parts(loop->renderer, pose, !cost->is_software);
    CpuTimes cpu = renderer_submit(loop->renderer, pose);
    frame_loop_discount_gpu(&cpu, renderer_retire(loop->renderer, !cost->is_software));
    return cpu;
}

void cpu_cost_warm_cores(const CpuCost *cost) {
    uint64_t start_ns = clock_now_ns();
    for (uint32_t frame = 0; !schedule_has_warm_cores(clock_seconds_since(start_ns), frame,
                                                      cost->loop->options->frames_in_flight);
         frame++)
        run_frame(cost, FRAMES_REHEARSED, frame);
}

// `from` is as for frame_times_typical().
static void add_turn(CpuCost *cost, FrameKind kind, uint32_t turn, const FrameTimes *times, double from) {
    for (MetricId id = 0; id <= METRIC_CPU; id++)
        if (times[id].seen) // A time below the clock's tick must still count as measured.
            cost->turns_ms[kind][id][turn] = fmax(frame_times_typical(&times[id], from, 1), 1e-9);
}

void cpu_cost_add_stretch(CpuCost *cost, uint32_t turn) {
    add_turn(cost, FRAMES_OF_LOOP, turn, cost->loop->times,
             (double)cost->loop->kept_before / cost->loop->kept);
}

static void run_kind(CpuCost *cost, const Schedule *schedule, uint32_t turn, FrameKind kind) {
    FrameTimes times[CPU_METRICS] = {0};
    uint64_t start_ns = clock_now_ns();
    for (uint32_t frame = 0; !schedule_has_isolated_enough(schedule, clock_seconds_since(start_ns), frame);
         frame++) {
        if (cost->loop->options->caches == CACHES_COLD)
            eviction_run(&cost->eviction, renderer_threads(cost->loop->renderer));
        CpuTimes cpu = run_frame(cost, kind, frame);
        frame_loop_add_cpu(cost->loop, cpu, times);
        frame_loop_add_cpu(cost->loop, cpu, cost->isolated[kind]);
    }
    add_turn(cost, kind, turn, times, 0);
    for (MetricId id = 0; id <= METRIC_CPU; id++)
        frame_times_clear(&times[id]);
}

// Gives how many turns had such frames.
static size_t gather_turns(const CpuCost *cost, FrameKind kind, MetricId id, double turns_ms[MOST_TURNS]) {
    size_t count = 0;
    for (size_t turn = 0; turn < MOST_TURNS; turn++)
        if (cost->turns_ms[kind][id][turn] > 0)
            turns_ms[count++] = cost->turns_ms[kind][id][turn];
    return count;
}

// The main loop's caches stay warm, since evicting them would count in its frame rate.
static bool shows_phase(const CpuCost *cost, FrameKind kind, MetricId id) {
    if (kind == FRAMES_OF_LOOP)
        return cost->loop->options->caches == CACHES_WARM;
    return kind != (id == METRIC_SUBMIT ? FRAMES_REHEARSED : FRAMES_IN_PARTS);
}

static PhaseCost phase_cost(const CpuCost *cost, MetricId id) {
    PhaseCost least = {NAN, NAN, NAN, NAN};
    for (FrameKind kind = 0; kind < FRAME_KINDS; kind++) {
        double turns_ms[MOST_TURNS];
        size_t count = shows_phase(cost, kind, id) ? gather_turns(cost, kind, id, turns_ms) : 0;
        double typical = quantile_middle_mean(turns_ms, count);
        const FrameTimes *frames = kind == FRAMES_OF_LOOP ? cost->loop->times : cost->isolated[kind];
        if (count && !(typical >= least.typical))
            least = (PhaseCost){typical, frame_times_quantile(&frames[id], 0.99), turns_ms[0],
                                turns_ms[count - 1]};
    }
    return least;
}

static bool submission_may_wait(const CpuCost *cost) {
    double submit_ms = phase_cost(cost, METRIC_SUBMIT).typical;
    double rest_ms = phase_cost(cost, METRIC_PREPARE).typical + phase_cost(cost, METRIC_RECORD).typical;
    return submit_ms > SUSPECT_SUBMIT_SHARE * (submit_ms + rest_ms);
}

void cpu_cost_isolate(CpuCost *cost, const Schedule *schedule, uint32_t turn) {
    run_kind(cost, schedule, turn, FRAMES_REHEARSED);
    // A software device's frames are slow, and with one in flight the main loop's find an idle queue anyway.
    const Options *options = cost->loop->options;
    if (!cost->is_software || options->frames_in_flight > 1 || options->caches == CACHES_COLD)
        run_kind(cost, schedule, turn, FRAMES_DRAINED);
    if (renderer_can_split(cost->loop->renderer) && submission_may_wait(cost))
        run_kind(cost, schedule, turn, FRAMES_IN_PARTS);
}

static void store(PhaseCost phase, MetricId id, Sample *sample) {
    sample->metrics[id] = phase.typical;
    sample->p99[id] = phase.p99;
    sample->sustained.start[id] = phase.first_turn;
    sample->sustained.end[id] = phase.last_turn;
}

// A phase that the turn's isolated frames do not show has the round's figure.
static void store_turn(const CpuCost *cost, size_t turn, Sample *sample) {
    for (MetricId id = METRIC_PREPARE; id <= METRIC_SUBMIT; id++) {
        double least = NAN;
        for (FrameKind kind = FRAMES_DRAINED; kind < FRAME_KINDS; kind++)
            if (shows_phase(cost, kind, id) && cost->turns_ms[kind][id][turn] > 0)
                least = fmin(least, cost->turns_ms[kind][id][turn]);
        sample->turns[id][turn] = isnan(least) ? sample->metrics[id] : least;
        sample->turns[METRIC_CPU][turn] += id == METRIC_SORT ? 0 : sample->turns[id][turn];
    }
}

void cpu_cost_summarise(const CpuCost *cost, Sample *sample) {
    PhaseCost sum = {0};
    for (MetricId id = METRIC_PREPARE; id <= METRIC_SUBMIT; id++) {
        PhaseCost phase = phase_cost(cost, id);
        store(phase, id, sample);
        if (id != METRIC_SORT)
            sum = (PhaseCost){sum.typical + phase.typical, sum.p99 + phase.p99,
                              sum.first_turn + phase.first_turn, sum.last_turn + phase.last_turn};
    }
    store(sum, METRIC_CPU, sample);
    for (size_t turn = 0; turn < MOST_TURNS; turn++)
        if (cost->turns_ms[FRAMES_REHEARSED][METRIC_CPU][turn] > 0)
            store_turn(cost, turn, sample);
}

double cpu_cost_spread(const CpuCost *cost) {
    double turns_ms[MOST_TURNS];
    size_t count = gather_turns(cost, FRAMES_REHEARSED, METRIC_CPU, turns_ms);
    return count >= FEWEST_FOR_A_SPREAD ? quantile_spread(turns_ms, count)
                                        : frame_times_spread(&cost->isolated[FRAMES_REHEARSED][METRIC_CPU]);
}

void cpu_cost_finish(CpuCost *cost) {
    eviction_finish(&cost->eviction);
    for (FrameKind kind = 0; kind < FRAME_KINDS; kind++)
        for (MetricId id = 0; id <= METRIC_CPU; id++)
            frame_times_clear(&cost->isolated[kind][id]);
}
