#include "analysis/diagnosis.h"

#include "analysis/figures.h"
#include "base/containers.h"
#include "base/quantile.h"
#include "base/random.h"
#include "result/median.h"

#include <math.h>

// A cause with this much of the limit's time is worth naming too.
static const double CLOSE_SHARE = 0.75;
// With this much it is level: stages overlap, so even exact times give no finer split.
static const double LEVEL_SHARE = 0.9;
// The part of the variations that an interval leaves out at each end, and that a clear limit may lose.
static const double TAIL = 0.05;
// A smaller gain is not worth changing a renderer for.
static const double SMALLEST_ADVICE = 0.03;
enum { VARIATIONS = 1000 };

const CauseInfo cause_table[CAUSE_COUNT] = {
    [CAUSE_STATE] = {"state", "state changes"},
    [CAUSE_DRAWS] = {"draws", "draw count"},
    [CAUSE_VERTICES] = {"vertices", "vertices"},
    [CAUSE_FILL] = {"fill", "fill rate"},
    [CAUSE_BANDWIDTH] = {"bandwidth", "texture bandwidth"},
    [CAUSE_LOGIC] = {"logic", "game logic"},
    [CAUSE_DESCRIPTORS] = {"descriptors", "descriptor writes"},
    [CAUSE_TRANSFERS] = {"transfers", "barriers and uploads"},
};

bool cause_applies(Cause cause, const Case *spec) {
    const Options *options = &spec->options;
    switch (cause) {
    case CAUSE_STATE:
    case CAUSE_DRAWS:
        return true;
    case CAUSE_DESCRIPTORS:
        return options->extra_sets || options_have(options, TRAIT_WRITES_AT_BIND);
    case CAUSE_TRANSFERS:
        return options->barriers || options->uploads;
    case CAUSE_LOGIC:
        return !spec->list || options->logic_ms > 0;
    default:
        return !spec->list;
    }
}

typedef struct {
    double value, low, high;
} Time;

// All that a diagnosis is worked out from.
typedef struct {
    Time cpu[EXPERIMENT_COUNT], gpu[EXPERIMENT_COUNT];
    Time frame_cpu, frame_gpu, logic;
    const CaseResult *frame;
    const Findings *findings;
    MetricId clock; // Of the GPU's times.
} Evidence;

// The experiments share their rounds, so the allowance for the machine's drift would only blur them.
static Time time_of(const CaseResult *measured, MetricId id) {
    const Metric *metric = &measured->metrics[id];
    if (measured->status != STATUS_OK || isnan(metric->value))
        return (Time){NAN, NAN, NAN};
    Median rounds = median_of(metric->rounds, arrlenu(metric->rounds));
    return (Time){rounds.value, rounds.low, rounds.high};
}

static double value_of(const CaseResult *measured, MetricId id) {
    return time_of(measured, id).value;
}

// Nothing, unless it is more than half the widths of both intervals together.
static double saved(Time before, Time after) {
    double noise = fmax((before.high - before.low + after.high - after.low) / 2, 0);
    return before.value - after.value > noise ? before.value - after.value : 0;
}

// Moving the objects is the game's work too, and shows only as what the other times leave of the frame.
static Time logic_time(const CaseResult *frame) {
    double least = frame->spec.options.logic_ms, *rounds = NULL;
    const Metric *metrics = frame->metrics;
    if (!case_contents(&frame->spec).moving || frame->status != STATUS_OK ||
        isnan(metrics[METRIC_FRAME].value))
        return (Time){least, least, least};
    for (size_t i = 0; i < arrlenu(metrics[METRIC_FRAME].rounds); i++)
        arrput(rounds, fmax(least, metrics[METRIC_FRAME].rounds[i] - metrics[METRIC_CPU].rounds[i] -
                                       metrics[METRIC_WAIT].rounds[i]));
    Median median = median_of(rounds, arrlenu(rounds));
    arrfree(rounds);
    return (Time){median.value, median.low, median.high};
}

static double share_saved(Time before, Time after) {
    return before.value > 0 ? saved(before, after) / before.value : 0;
}

// For work that surely costs something, so that even a saving within the noise is the best estimate.
static double share_of_work(Time with, Time without) {
    return fmax(1 - without.value / with.value, 0);
}

// Two pairs of experiments differ in their state changes alone; their mean halves the noise.
static void split_cpu(const Time time[EXPERIMENT_COUNT], double total, double parts[CAUSE_COUNT]) {
    double binds = (share_saved(time[EXPERIMENT_WHOLE], time[EXPERIMENT_STATE]) +
                    share_saved(time[EXPERIMENT_CALLS], time[EXPERIMENT_DRAWS])) /
                   2;
    parts[CAUSE_DESCRIPTORS] = total * share_of_work(time[EXPERIMENT_WHOLE], time[EXPERIMENT_DESCRIPTORS]);
    parts[CAUSE_STATE] = fmax(total * binds - parts[CAUSE_DESCRIPTORS], 0);
    double rest = total - parts[CAUSE_STATE] - parts[CAUSE_DESCRIPTORS];
    parts[CAUSE_TRANSFERS] =
        fmin(total * share_of_work(time[EXPERIMENT_WHOLE], time[EXPERIMENT_TRANSFERS]), rest);
    parts[CAUSE_DRAWS] = rest - parts[CAUSE_TRANSFERS];
}

static bool has_lod(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (spec->groups[i].options.lod)
            return true;
    return false;
}

// A GPU's stages work side by side, so what one costs depends on what it can hide behind. Each cause gets
// the mean of what its removal saves in the whole frame, and in one that has lost its other work.
static void split_gpu(const Evidence *evidence, double share[CAUSE_COUNT]) {
    const Time *time = evidence->gpu;
    Time whole = time[EXPERIMENT_WHOLE], calls = time[EXPERIMENT_CALLS], stateless = time[EXPERIMENT_STATE];
    double smaller = saved(whole, time[EXPERIMENT_RESOLUTION]),
           textures = saved(whole, time[EXPERIMENT_TEXTURES]);
    double vertices = saved(whole, time[EXPERIMENT_GEOMETRY]),
           pixels = saved(time[EXPERIMENT_GEOMETRY], calls);
    // With levels of detail, a smaller picture has smaller meshes too.
    if (!has_lod(&evidence->frame->spec)) {
        vertices = (vertices + saved(time[EXPERIMENT_RESOLUTION], calls)) / 2;
        pixels = (pixels + smaller) / 2;
    }
    // A frame without state changes still has all its vertices and pixels, so neither can take longer.
    bool quads = evidence->findings->of[EXPERIMENT_GEOMETRY] == evidence->findings->of[EXPERIMENT_WHOLE];
    share[CAUSE_VERTICES] = quads ? 0 : fmin(vertices, stateless.value);
    share[CAUSE_BANDWIDTH] = fmin(textures, pixels);
    share[CAUSE_FILL] = fmin(pixels - share[CAUSE_BANDWIDTH], stateless.value);

    // One material also means one texture, and larger objects lose more over the screen's edge. So neither
    // saving counts beyond what the calls cost by themselves, but for what pixels and textures cannot
    // explain.
    double state = saved(calls, time[EXPERIMENT_DRAWS]), in_whole = saved(whole, stateless);
    share[CAUSE_TRANSFERS] = fmin(saved(whole, time[EXPERIMENT_TRANSFERS]), time[EXPERIMENT_DRAWS].value);
    double draws = time[EXPERIMENT_DRAWS].value - share[CAUSE_TRANSFERS];
    double merging = saved(stateless, time[EXPERIMENT_MERGED]) / (1 - 1.0 / MERGED_OBJECTS);
    share[CAUSE_STATE] = (state + fmax(fmin(in_whole, state), in_whole - fmax(smaller, textures))) / 2;
    share[CAUSE_DRAWS] = isnan(time[EXPERIMENT_MERGED].value) ? draws : (draws + fmin(merging, draws)) / 2;
}

static void scale_to(double parts[CAUSE_COUNT], double total) {
    double sum = 0;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        sum += parts[cause];
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        parts[cause] *= sum > 0 ? total / sum : total * 0;
}

static Cause largest_but(const double parts[CAUSE_COUNT], Cause left_out) {
    Cause largest = left_out == CAUSE_STATE ? CAUSE_DRAWS : CAUSE_STATE;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (cause != left_out && parts[cause] > parts[largest])
            largest = cause;
    return largest;
}

// Without timestamps, the wait shows the GPU's time if the two take turns; otherwise the frame bounds it.
static MetricId gpu_clock(const CaseResult *frame, const Findings *findings, bool in_turn) {
    if (frame->device.type == DEVICE_STUB)
        return METRIC_CPU;
    bool timed = !isnan(value_of(frame, METRIC_GPU));
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++)
        timed &= findings->of[id]->status != STATUS_OK || !isnan(value_of(findings->of[id], METRIC_GPU));
    return timed ? METRIC_GPU : in_turn ? METRIC_WAIT : METRIC_FRAME;
}

static bool takes_turns(const CaseResult *frame) {
    return frame->spec.options.frames_in_flight == 1;
}

bool diagnosis_is_cpu_only(const CaseResult *frame) {
    return frame->list_digest || frame->device.type == DEVICE_STUB;
}

// All but what the noise leaves open.
static Diagnosis apportion(const Evidence *evidence) {
    static const Result uncapped;
    double cpu = evidence->frame_cpu.value, gpu = evidence->frame_gpu.value, logic = evidence->logic.value;
    bool cpu_only = diagnosis_is_cpu_only(evidence->frame);
    Diagnosis diagnosis = {
        .in_turn = !cpu_only && takes_turns(evidence->frame),
        .gpu_bound = !cpu_only &&
                     (evidence->clock == METRIC_FRAME ? result_bound(&uncapped, evidence->frame) == BOUND_GPU
                                                      : gpu > cpu + logic),
        .cpu_only = cpu_only,
        .cpu_ms[CAUSE_LOGIC] = logic,
    };
    split_cpu(evidence->cpu, cpu, diagnosis.cpu_ms);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        diagnosis.cpu_ms[cause] += evidence->findings->priced.ms[cause];
    diagnosis.cpu_limit = largest_but(diagnosis.cpu_ms, CAUSE_LOGIC);
    split_gpu(evidence, diagnosis.gpu_ms);
    scale_to(diagnosis.gpu_ms, gpu);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        double on_cpu = diagnosis.cpu_ms[cause], on_gpu = diagnosis.gpu_ms[cause];
        diagnosis.share[cause] = diagnosis.in_turn ? on_cpu + on_gpu : diagnosis.gpu_bound ? on_gpu : on_cpu;
        diagnosis.gpu_ms[cause] = evidence->clock == METRIC_GPU && !cpu_only ? on_gpu : NAN;
        diagnosis.share_low[cause] = diagnosis.share_high[cause] = NAN;
    }
    scale_to(diagnosis.share, 1);
    diagnosis.limit = largest_but(diagnosis.share, CAUSE_COUNT);
    Cause next = largest_but(diagnosis.share, diagnosis.limit);
    bool close = diagnosis.share[next] > CLOSE_SHARE * diagnosis.share[diagnosis.limit];
    diagnosis.runner_up = close ? next : CAUSE_COUNT;
    return diagnosis;
}

// It has no noise of its own, so a saving that was too small to credit still widens an interval.
static Time vary_time(Time time, Random *random) {
    double value = (double[]){time.low, time.value, time.high}[random_below(random, 3)];
    return (Time){value, value, value};
}

// The evidence as another run might have found it. Experiments that are one case keep one time.
static Evidence vary(Evidence evidence, Random *random) {
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        Experiment first = 0;
        while (evidence.findings->of[first] != evidence.findings->of[id])
            first++;
        evidence.cpu[id] = vary_time(evidence.cpu[first], random);
        evidence.gpu[id] = vary_time(evidence.gpu[first], random);
    }
    evidence.frame_cpu = vary_time(evidence.frame_cpu, random);
    evidence.frame_gpu = vary_time(evidence.frame_gpu, random);
    evidence.logic = vary_time(evidence.logic, random);
    return evidence;
}

static void weigh_noise(const Evidence *evidence, Diagnosis *diagnosis) {
    double shares[CAUSE_COUNT][VARIATIONS];
    unsigned level[CAUSE_COUNT] = {0}, other_cpu_limit = 0;
    Random random = {1};
    for (int i = 0; i < VARIATIONS; i++) {
        Evidence varied = vary(*evidence, &random);
        Diagnosis other = apportion(&varied);
        other_cpu_limit += other.cpu_limit != diagnosis->cpu_limit;
        for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
            shares[cause][i] = other.share[cause];
            level[cause] += other.share[cause] >= LEVEL_SHARE * other.share[other.limit];
        }
    }
    diagnosis->cpu_limit_is_clear = other_cpu_limit <= TAIL * VARIATIONS;
    diagnosis->limit_is_clear = true;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        double share = diagnosis->share[cause];
        diagnosis->share_low[cause] = fmin(share, quantile_of(shares[cause], VARIATIONS, TAIL));
        diagnosis->share_high[cause] = fmax(share, quantile_of(shares[cause], VARIATIONS, 1 - TAIL));
        diagnosis->rival[cause] =
            cause != diagnosis->limit &&
            (level[cause] > TAIL * VARIATIONS || share >= LEVEL_SHARE * diagnosis->share[diagnosis->limit]);
        diagnosis->limit_is_clear &= !diagnosis->rival[cause];
    }
}

bool diagnosis_make(const CaseResult *frame, const Findings *findings, Diagnosis *diagnosis) {
    MetricId clock = gpu_clock(frame, findings, takes_turns(frame));
    Evidence evidence = {.frame_cpu = time_of(frame, METRIC_CPU),
                         .frame_gpu = time_of(frame, clock),
                         .logic = logic_time(frame),
                         .frame = frame,
                         .findings = findings,
                         .clock = clock};
    MetricId overall = case_result_overall_metric(frame);
    bool noise_is_known = figure_finding(frame, frame, overall) != FINDING_UNKNOWN;
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        const CaseResult *measured = findings->of[id];
        evidence.cpu[id] = time_of(measured, METRIC_CPU);
        evidence.gpu[id] = time_of(measured, clock);
        if (!isnan(evidence.gpu[id].value))
            noise_is_known &= figure_finding(measured, frame, overall) != FINDING_UNKNOWN;
        else if (id != EXPERIMENT_MERGED && id != EXPERIMENT_TRANSPARENT && id < EXPERIMENT_DESCRIPTORS)
            return false;
    }
    if (isnan(evidence.frame_cpu.value + evidence.frame_gpu.value))
        return false;
    *diagnosis = apportion(&evidence);
    if (noise_is_known)
        weigh_noise(&evidence, diagnosis);
    return true;
}

Gain gain_of(const CaseResult *changed, const CaseResult *baseline, MetricId id) {
    if (changed->status != STATUS_OK || baseline->status != STATUS_OK)
        return (Gain){NAN, NAN, NAN, false, false};
    Ratio ratio = figure_ratio(changed, baseline, id);
    Finding finding = figure_finding(changed, baseline, id);
    return (Gain){1 - ratio.value, 1 - ratio.high, 1 - ratio.low,
                  finding == FINDING_HELPS && 1 - ratio.value > SMALLEST_ADVICE, finding == FINDING_HURTS};
}

bool gain_outranks(Gain gain, Gain other) {
    if (gain.is_advice != other.is_advice)
        return gain.is_advice;
    return isnan(other.value) ? !isnan(gain.value) : gain.value > other.value;
}
