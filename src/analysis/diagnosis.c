#include "analysis/diagnosis.h"

#include "analysis/figures.h"

#include <math.h>

// A cause with this much of the limit's time is worth naming too.
static const double CLOSE_SHARE = 0.75;

const CauseInfo cause_table[CAUSE_COUNT] = {
    [CAUSE_STATE] = {"state", "state changes", "Sort by state, or use fewer shaders and materials."},
    [CAUSE_DRAWS] = {"draws", "draw count", "Merge, instance or cull objects."},
    [CAUSE_VERTICES] = {"vertices", "vertices", "Use simpler meshes; fewer draws will not help."},
    [CAUSE_FILL] = {"fill", "fill rate",
                    "Shade fewer pixels, or shade them more cheaply; fewer draws will not help."},
    [CAUSE_BANDWIDTH] = {"bandwidth", "texture bandwidth",
                         "Use mipmaps, and smaller or compressed textures."},
    [CAUSE_LOGIC] = {"logic", "game logic", "No way of drawing can shorten it."},
};

static double value_of(const CaseResult *measured, MetricId id) {
    return measured->status == STATUS_OK ? measured->metrics[id].value : NAN;
}

static double saved(double before, double after) {
    return fmax(before - after, 0);
}

// Moving the objects is the game's work too, and shows only as what the other times leave of the frame.
static double logic_time(const CaseResult *frame) {
    double unexplained =
        value_of(frame, METRIC_FRAME) - value_of(frame, METRIC_CPU) - value_of(frame, METRIC_WAIT);
    return fmax(frame->spec.options.logic_ms, case_contents(&frame->spec).moving ? unexplained : 0);
}

// Two pairs of experiments differ in their state changes alone; their mean halves the noise.
static double state_share_of_cpu(const Findings *findings) {
    const CaseResult *const *of = findings->of;
    double kept = figure_ratio(of[EXPERIMENT_STATE], of[EXPERIMENT_WHOLE], METRIC_CPU) +
                  figure_ratio(of[EXPERIMENT_DRAWS], of[EXPERIMENT_CALLS], METRIC_CPU);
    return saved(1, kept / 2);
}

static bool has_lod(const Case *spec) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (spec->groups[i].options.lod)
            return true;
    return false;
}

// A GPU's stages work side by side, so what one costs depends on what it can hide behind. Each cause gets
// the mean of what its removal saves in the whole frame, and in one that has lost its other work.
static void split_gpu(const double time[EXPERIMENT_COUNT], bool lod, double share[CAUSE_COUNT]) {
    double whole = time[EXPERIMENT_WHOLE], calls = time[EXPERIMENT_CALLS], draws = time[EXPERIMENT_DRAWS];
    double vertices = saved(whole, time[EXPERIMENT_GEOMETRY]),
           pixels = saved(time[EXPERIMENT_GEOMETRY], calls);
    // With levels of detail, a smaller picture has smaller meshes too.
    if (!lod) {
        vertices = (vertices + saved(time[EXPERIMENT_RESOLUTION], calls)) / 2;
        pixels = (pixels + saved(whole, time[EXPERIMENT_RESOLUTION])) / 2;
    }
    share[CAUSE_VERTICES] = vertices;
    share[CAUSE_BANDWIDTH] = fmin(saved(whole, time[EXPERIMENT_TEXTURES]), pixels);
    share[CAUSE_FILL] = pixels - share[CAUSE_BANDWIDTH];

    // One material also means one texture, and larger objects lose more over the screen's edge. So neither
    // saving counts beyond what the calls cost by themselves.
    double state = saved(calls, draws);
    double merging = saved(time[EXPERIMENT_STATE], time[EXPERIMENT_MERGED]) / (1 - 1.0 / MERGED_OBJECTS);
    share[CAUSE_STATE] = (state + fmin(saved(whole, time[EXPERIMENT_STATE]), state)) / 2;
    share[CAUSE_DRAWS] = isnan(time[EXPERIMENT_MERGED]) ? draws : (draws + fmin(merging, draws)) / 2;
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
    bool timed = !isnan(value_of(frame, METRIC_GPU));
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++)
        timed &= findings->of[id]->status != STATUS_OK || !isnan(value_of(findings->of[id], METRIC_GPU));
    return timed ? METRIC_GPU : in_turn ? METRIC_WAIT : METRIC_FRAME;
}

bool diagnosis_make(const CaseResult *frame, const Findings *findings, Diagnosis *diagnosis) {
    bool in_turn = frame->spec.options.frames_in_flight == 1;
    MetricId clock = gpu_clock(frame, findings, in_turn);
    double time[EXPERIMENT_COUNT];
    for (Experiment id = 0; id < EXPERIMENT_COUNT; id++) {
        time[id] = value_of(findings->of[id], clock);
        if (isnan(time[id]) && id != EXPERIMENT_MERGED && id != EXPERIMENT_TRANSPARENT)
            return false;
    }
    double cpu = value_of(frame, METRIC_CPU), gpu = value_of(frame, clock), logic = logic_time(frame);
    if (isnan(cpu + gpu))
        return false;

    static const Result uncapped;
    double state = cpu * state_share_of_cpu(findings);
    *diagnosis = (Diagnosis){
        .cpu_limit = 2 * state > cpu ? CAUSE_STATE : CAUSE_DRAWS,
        .in_turn = in_turn,
        .gpu_bound = clock == METRIC_FRAME ? result_bound(&uncapped, frame) == BOUND_GPU : gpu > cpu + logic,
        .cpu_ms = {[CAUSE_STATE] = state, [CAUSE_DRAWS] = cpu - state, [CAUSE_LOGIC] = logic},
    };
    split_gpu(time, has_lod(&frame->spec), diagnosis->gpu_ms);
    scale_to(diagnosis->gpu_ms, gpu);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        double on_cpu = diagnosis->cpu_ms[cause], on_gpu = diagnosis->gpu_ms[cause];
        diagnosis->share[cause] = in_turn ? on_cpu + on_gpu : diagnosis->gpu_bound ? on_gpu : on_cpu;
        diagnosis->gpu_ms[cause] = clock == METRIC_GPU ? on_gpu : NAN;
    }
    scale_to(diagnosis->share, 1);
    diagnosis->limit = largest_but(diagnosis->share, CAUSE_COUNT);
    Cause next = largest_but(diagnosis->share, diagnosis->limit);
    bool close = diagnosis->share[next] > CLOSE_SHARE * diagnosis->share[diagnosis->limit];
    diagnosis->runner_up = close ? next : CAUSE_COUNT;
    return true;
}

Gain gain_of(const CaseResult *changed, const CaseResult *baseline, MetricId id) {
    if (changed->status != STATUS_OK || baseline->status != STATUS_OK)
        return (Gain){NAN, NAN, NAN, false};
    const Metric *after = &changed->metrics[id], *before = &baseline->metrics[id];
    return (Gain){1 - figure_ratio(changed, baseline, id), 1 - after->high / before->low,
                  1 - after->low / before->high, figure_finding(changed, baseline, id) == FINDING_HELPS};
}

bool gain_outranks(Gain gain, Gain other) {
    if (gain.is_advice != other.is_advice)
        return gain.is_advice;
    return isnan(other.value) ? !isnan(gain.value) : gain.value > other.value;
}
