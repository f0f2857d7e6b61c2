// Adds a round to a case, and brings its figures and their intervals up to date.
#include "base/containers.h"
#include "base/json_build.h"
#include "base/quantile.h"
#include "base/text.h"
#include "result/median.h"
#include "result/result.h"

#include <inttypes.h>
#include <math.h>

static bool counts_hold(const CaseResult *measured, const Sample *sample, Error *reason) {
    for (int id = 0; id < COUNT_KINDS; id++)
        if (measured->counts[id] != COUNT_UNKNOWN && measured->counts[id] != sample->counts[id])
            return error_set(reason, "%s differs between rounds: %" PRIu64 ", then %" PRIu64,
                             count_table[id].name, measured->counts[id], sample->counts[id]);
    return true;
}

static bool all_known(const double *values) {
    for (size_t i = 0; i < arrlenu(values); i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static const char *absence_reason(MetricId id, const Sample *sample) {
    if (!isnan(sample->metrics[METRIC_INSTRUCTIONS]))
        return "instructions were counted in place of times";
    if (metric_needs_gpu(id) && sample->gpu_time_reason[0])
        return sample->gpu_time_reason;
    return id == METRIC_SORT ? "nothing is sorted on the CPU" : "not measured";
}

static double round_value(MetricId id, const Sample *sample) {
    double frame_ms = sample->metrics[METRIC_FRAME];
    return id == METRIC_FPS ? 1000 / frame_ms
           : id == METRIC_FPS_LOW
               ? isnan(frame_ms) ? NAN : 1000 / slow_frames_mean_ms(&sample->slow_frames, 1)
               : sample->metrics[id];
}

// A median over rounds would hide the hitches that only some of them met.
static bool is_pooled(MetricId id) {
    return id == METRIC_FRAME || id == METRIC_FPS || id == METRIC_FPS_LOW || id == METRIC_WORST_FRAME;
}

// Over all the frames of these rounds together.
static double pooled_value(const CaseResult *measured, MetricId id, size_t first, size_t end) {
    if (id == METRIC_FPS_LOW)
        return 1000 / slow_frames_mean_ms(measured->round_slow_frames + first, end - first);
    if (id == METRIC_WORST_FRAME)
        return quantile_of(measured->metrics[id].rounds + first, end - first, 1);
    double sum_ms = 0, frames = 0;
    for (size_t round = first; round < end; round++) {
        double weight = fmax(measured->round_slow_frames[round].frames_in_all, 1);
        sum_ms += weight * measured->metrics[METRIC_FRAME].rounds[round];
        frames += weight;
    }
    return id == METRIC_FPS ? 1000 * frames / sum_ms : sum_ms / frames;
}

// Each batch of rounds is about as likely to lie above the true value as below it, so the span of enough
// batches has the wanted level.
static Median pool_rounds(const CaseResult *measured, MetricId id, double level) {
    size_t rounds = arrlenu(measured->round_slow_frames);
    Median pooled = {pooled_value(measured, id, 0, rounds), NAN, NAN, level};
    size_t batches = rounds > 1 ? MIN((size_t)ceil(1 - log2(1 - level) - 1e-9), rounds) : 0;
    for (size_t i = 0; i < batches; i++) {
        double value = pooled_value(measured, id, rounds * i / batches, rounds * (i + 1) / batches);
        pooled.low = fmin(pooled.low, fmin(value, pooled.value));
        pooled.high = fmax(pooled.high, fmax(value, pooled.value));
    }
    return pooled;
}

static void summarise_rounds(CaseResult *measured, MetricId id, double clock_drift) {
    Metric *metric = &measured->metrics[id];
    size_t count = arrlenu(metric->rounds);
    Median median = median_of(metric->rounds, count);
    if (is_pooled(id))
        median = pool_rounds(measured, id, median.level);
    metric->value = json_rounded(median.value);
    median = median_widen(median, hypot(metric->drift, clock_drift));
    metric->low = json_rounded(median.low);
    metric->high = json_rounded(median.high);
    metric->p99 = all_known(metric->round_p99s) ? quantile_of(metric->round_p99s, count, 0.5) : NAN;
    measured->interval_level = median.level;
}

static void add_round(CaseResult *measured, MetricId id, const Sample *sample) {
    Metric *metric = &measured->metrics[id];
    arrput(metric->rounds, json_rounded(round_value(id, sample)));
    arrput(metric->round_p99s, metric_table[id].higher_is_better ? NAN : sample->p99[id]);
    for (size_t turn = 0; metric_has_turns(id) && turn < MOST_TURNS; turn++)
        arrput(metric->turns, sample->turns[id][turn]);
    size_t count = arrlenu(metric->rounds);
    if (!all_known(metric->rounds)) {
        metric->value = metric->low = metric->high = metric->p99 = metric->drift = NAN;
        if (!metric->reason)
            metric->reason = text_copy(absence_reason(id, sample));
        return;
    }
    metric->drift = json_rounded(((count > 1 ? metric->drift * (double)(count - 1) : 0) + sample->drift[id]) /
                                 (double)count);
    summarise_rounds(measured, id, 0);
}

void case_result_scale_to_clock(CaseResult *measured, double clock_ghz, double drift) {
    for (MetricId id = 0; id < METRIC_COUNT; id++) {
        Metric *metric = &measured->metrics[id];
        if (!metric_has_turns(id) || isnan(metric->value))
            continue;
        for (size_t round = 0; round < arrlenu(metric->rounds); round++) {
            double factor = measured->round_clocks_ghz[round] / clock_ghz;
            metric->rounds[round] = json_rounded(metric->rounds[round] * factor);
            metric->round_p99s[round] *= factor;
        }
        summarise_rounds(measured, id, drift);
    }
    measured->clock_ghz = clock_ghz;
}

// Medians, so that one stalled round does not bend the whole distribution.
static void add_distribution(CaseResult *measured, const Sample *sample) {
    const struct {
        double *medians;
        const double *values;
        size_t count;
    } parts[] = {{measured->frame_quantiles_ms, sample->frame_quantiles_ms, FRAME_QUANTILES},
                 {measured->sustained.start, sample->sustained.start, METRIC_COUNT},
                 {measured->sustained.end, sample->sustained.end, METRIC_COUNT}};
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < parts[part].count; i++)
            arrput(measured->round_distributions, parts[part].values[i]);
    size_t rounds = case_result_rounds(measured), stride = arrlenu(measured->round_distributions) / rounds;
    double *values = NULL;
    arrsetlen(values, rounds);
    for (size_t part = 0, at = 0; part < COUNT_OF(parts); part++) {
        for (size_t i = 0; i < parts[part].count; i++, at++) {
            for (size_t round = 0; round < rounds; round++)
                values[round] = measured->round_distributions[round * stride + at];
            parts[part].medians[i] = all_known(values) ? quantile_of(values, rounds, 0.5) : NAN;
        }
    }
    arrfree(values);
}

static void add_measurement(CaseResult *measured, Sample *sample) {
    // The worker knows the machine best.
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->auto_from != AUTO_FROM_CASE)
            case_copy_option(&measured->spec, option, &sample->options);
    memcpy(measured->counts, sample->counts, sizeof measured->counts);
    arrput(measured->round_slow_frames, sample->slow_frames);
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        if (metric_applies(id, &measured->spec))
            add_round(measured, id, sample);

    size_t rounds = case_result_rounds(measured);
    add_distribution(measured, sample);
    arrput(measured->round_clocks_ghz, sample->clock_ghz);
    measured->clock_ghz =
        all_known(measured->round_clocks_ghz) ? quantile_of(measured->round_clocks_ghz, rounds, 0.5) : NAN;
    measured->unsteady_rounds += sample->unsteady;
    measured->measuring_s = (rounds == 1 ? 0 : measured->measuring_s) + sample->measuring_s;
    measured->frames = (rounds == 1 ? 0 : measured->frames) + sample->frames;
    measured->bad_timestamps += sample->bad_timestamps;
    // The little that a worker keeps from earlier cases can only add to it.
    if (rounds == 1 || sample->peak_resident_bytes < measured->peak_resident_bytes)
        measured->peak_resident_bytes = sample->peak_resident_bytes;

    // A round that checks the picture also counts the overdraw, which the traffic model uses.
    if (sample->traffic.tiler_bytes > 0 && (sample->picture.checked || !measured->picture.checked))
        measured->traffic = sample->traffic;
    if (sample->picture.checked)
        measured->picture = sample->picture;
}

void result_add_sample(CaseResult *measured, Sample *sample) {
    Error reason;
    if (sample->status != STATUS_OK)
        case_result_end(measured, sample->status, sample->reason.text);
    else if (measured->status == STATUS_OK && !counts_hold(measured, sample, &reason))
        case_result_end(measured, STATUS_FAILED, reason.text);
    else if (measured->status == STATUS_OK)
        add_measurement(measured, sample);

    // A failed case keeps its picture: that is how one sees what went wrong.
    for (int id = 0; id < BLOB_KINDS; id++) {
        if (measured->blobs[id].bytes)
            free(sample->blobs[id].bytes);
        else
            measured->blobs[id] = sample->blobs[id];
        sample->blobs[id] = (Blob){0};
    }
}
