#include "result/result.h"

#include "base/containers.h"
#include "base/quantile.h"
#include "base/text.h"
#include "base/version.h"
#include "platform/identity.h"
#include "result/median.h"
#include "result/privacy.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>

void result_init(Result *result) {
    *result = (Result){.version = DCBENCH_VERSION, .complete = true, .wall_s = NAN};
    time_t now = time(NULL);
    struct tm utc;
    strftime(result->date, sizeof result->date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    host_describe(&result->host);
    for (char *const *variable = identity_environment(); *variable; variable++)
        result_note_variable(result, *variable);
}

void result_note_variable(Result *result, const char *assignment) {
    char *noted = privacy_variable(assignment);
    if (!noted)
        return;
    size_t name_length = strcspn(noted, "=") + 1;
    // In order of name, so that two results' lists can be compared.
    size_t at = 0, count = arrlenu(result->environment);
    while (at < count && strncmp(result->environment[at], noted, name_length) < 0)
        at++;
    if (at < count && !strncmp(result->environment[at], noted, name_length)) {
        free(result->environment[at]);
        result->environment[at] = noted;
    } else {
        arrput(result->environment, NULL);
        memmove(result->environment + at + 1, result->environment + at, (count - at) * sizeof noted);
        result->environment[at] = noted;
    }
}

void result_finish(Result *result) {
    for (size_t i = 0; i < arrlenu(result->cases); i++)
        case_result_finish(&result->cases[i]);
    texts_free(result->environment);
    texts_free(result->remarks);
    arrfree(result->cases);
    arrfree(result->shards);
    free(result->missing_shards);
    free(result->command);
    *result = (Result){0};
}

CaseResult case_result_empty(void) {
    CaseResult empty = {.picture = {.overdraw = NAN, .difference = NAN},
                        .traffic = {NAN, NAN},
                        .interval_level = NAN,
                        .measuring_s = NAN};
    for (int id = 0; id < METRIC_COUNT; id++) {
        empty.metrics[id] = (Metric){.value = NAN, .low = NAN, .high = NAN, .p99 = NAN};
        empty.sustained.start[id] = empty.sustained.end[id] = NAN;
    }
    for (int id = 0; id < COUNT_KINDS; id++)
        empty.counts[id] = COUNT_UNKNOWN;
    for (int i = 0; i < FRAME_QUANTILES; i++)
        empty.frame_quantiles_ms[i] = NAN;
    return empty;
}

void case_result_finish(CaseResult *measured) {
    case_finish(&measured->spec);
    free(measured->reason);
    free(measured->overrides);
    arrfree(measured->round_courses);
    for (int id = 0; id < METRIC_COUNT; id++) {
        arrfree(measured->metrics[id].rounds);
        arrfree(measured->metrics[id].round_p99s);
        free(measured->metrics[id].reason);
    }
    for (int id = 0; id < BLOB_KINDS; id++)
        free(measured->blobs[id].bytes);
}

size_t case_result_rounds(const CaseResult *measured) {
    size_t rounds = 0;
    for (int id = 0; id < METRIC_COUNT; id++)
        rounds = MAX(rounds, arrlenu(measured->metrics[id].rounds));
    return rounds;
}

const char *case_result_overrides(const CaseResult *measured) {
    return measured->overrides ? measured->overrides : "no flags";
}

size_t result_add_case(Result *result, const Case *spec, const DeviceInfo *device) {
    CaseResult added = case_result_empty();
    added.spec = case_copy(spec);
    case_resolve(&added.spec);
    added.list_digest = spec->list ? spec->list->digest : 0;
    added.spec.list = NULL;
    if (device) {
        added.device = *device;
        case_resolve_for_machine(&added.spec, MAX(result->host.cores, 1), device->type == DEVICE_SOFTWARE);
    }
    arrput(result->cases, added);
    return arrlenu(result->cases) - 1;
}

// What depends on the device stays `auto`.
static void add_unmeasured(Result *result, const Case *unresolved) {
    Case spec = case_copy(unresolved);
    case_resolve(&spec);
    case_resolve_for_machine(&spec, result->host.cores, false);
    Error reason;
    bool possible = case_is_possible(&spec, &reason);
    spec.options.wake = unresolved->options.wake;
    spec.options.frames_in_flight = unresolved->options.frames_in_flight;
    case_update_groups(&spec);
    size_t index = result_add_case(result, &spec, NULL);
    if (!possible)
        case_result_end(&result->cases[index], STATUS_SKIPPED, reason.text);
    case_finish(&spec);
}

void result_plan(Result *result, const Case *cases, size_t count) {
    result->dry_run = true;
    for (size_t i = 0; i < count; i++)
        add_unmeasured(result, &cases[i]);
}

// Earlier rounds' figures go too: those of a case that later failed are not to be trusted.
static void end_case(CaseResult *measured, Status status, const char *reason) {
    CaseResult ended = case_result_empty();
    ended.spec = measured->spec;
    ended.list_digest = measured->list_digest;
    ended.device = measured->device;
    ended.status = status;
    ended.reason = privacy_message(reason);
    measured->spec = (Case){0};
    case_result_finish(measured);
    *measured = ended;
}

void case_result_end(CaseResult *measured, Status status, const char *reason) {
    if (measured->status == STATUS_OK)
        end_case(measured, status, reason);
}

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
    if (id == METRIC_GPU && sample->gpu_time_reason[0])
        return sample->gpu_time_reason;
    return id == METRIC_SORT ? "nothing is sorted on the CPU" : "not measured";
}

static void add_round(CaseResult *measured, MetricId id, const Sample *sample) {
    Metric *metric = &measured->metrics[id];
    bool inverse = id == METRIC_FPS;
    arrput(metric->rounds, inverse ? 1000 / sample->metrics[METRIC_FRAME] : sample->metrics[id]);
    arrput(metric->round_p99s, inverse ? NAN : sample->p99[id]);
    size_t count = arrlenu(metric->rounds);
    if (!all_known(metric->rounds)) {
        metric->value = metric->low = metric->high = metric->p99 = NAN;
        if (!metric->reason)
            metric->reason = text_copy(absence_reason(id, sample));
        return;
    }
    Median median = median_of(metric->rounds, count);
    // With an even count, the median of the inverses is not the inverse of the median.
    metric->value = inverse ? 1000 / measured->metrics[METRIC_FRAME].value : median.value;
    metric->low = median.low;
    metric->high = median.high;
    if (all_known(metric->round_p99s))
        metric->p99 = quantile_of(metric->round_p99s, arrlenu(metric->round_p99s), 0.5);
    else
        metric->p99 = NAN;
    measured->interval_level = median.level;
}

// Medians, like the metrics: a stalled round would drag a mean past the figure that it belongs with.
static void add_course(CaseResult *measured, const Sample *sample) {
    const struct {
        double *medians;
        const double *values;
        size_t count;
    } parts[] = {{measured->frame_quantiles_ms, sample->frame_quantiles_ms, FRAME_QUANTILES},
                 {measured->sustained.start, sample->sustained.start, METRIC_COUNT},
                 {measured->sustained.end, sample->sustained.end, METRIC_COUNT}};
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < parts[part].count; i++)
            arrput(measured->round_courses, parts[part].values[i]);
    size_t rounds = case_result_rounds(measured), stride = arrlenu(measured->round_courses) / rounds;
    double *values = NULL;
    arrsetlen(values, rounds);
    for (size_t part = 0, at = 0; part < COUNT_OF(parts); part++) {
        for (size_t i = 0; i < parts[part].count; i++, at++) {
            for (size_t round = 0; round < rounds; round++)
                values[round] = measured->round_courses[round * stride + at];
            parts[part].medians[i] = all_known(values) ? quantile_of(values, rounds, 0.5) : NAN;
        }
    }
    arrfree(values);
}

static void add_measurement(CaseResult *measured, Sample *sample) {
    // Only these depend on the machine, and the worker knows it best.
    Options *options = &measured->spec.options;
    if (sample->options.threads) {
        options->threads = sample->options.threads;
        options->wake = sample->options.wake;
        options->frames_in_flight = sample->options.frames_in_flight;
        options->command_buffers = sample->options.command_buffers;
        case_update_groups(&measured->spec);
    }
    memcpy(measured->counts, sample->counts, sizeof measured->counts);
    for (MetricId id = 0; id < METRIC_COUNT; id++)
        add_round(measured, id, sample);

    size_t rounds = case_result_rounds(measured);
    add_course(measured, sample);
    measured->unsteady_rounds += sample->unsteady;
    measured->measuring_s = (rounds == 1 ? 0 : measured->measuring_s) + sample->measuring_s;
    measured->peak_resident_bytes = MAX(measured->peak_resident_bytes, sample->peak_resident_bytes);

    // A round that checks the picture also counts the overdraw, which the traffic model uses.
    if (sample->traffic.tiler_bytes > 0 && (sample->picture.checked || !measured->picture.checked))
        measured->traffic = sample->traffic;
    if (sample->picture.checked)
        measured->picture = sample->picture;
}

void result_add_sample(CaseResult *measured, Sample *sample) {
    Error reason;
    if (sample->status != STATUS_OK && sample->status > measured->status)
        end_case(measured, sample->status, sample->reason.text);
    else if (measured->status == STATUS_OK && !counts_hold(measured, sample, &reason))
        end_case(measured, STATUS_FAILED, reason.text);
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

bool case_result_same_workload(const CaseResult *left, const CaseResult *right) {
    return left->list_digest == right->list_digest &&
           case_same_options(&left->spec, &right->spec, ROLE_WORKLOAD);
}

Bound result_bound(const Result *result, const CaseResult *measured) {
    const Metric *metrics = measured->metrics;
    double cpu = metrics[METRIC_CPU].value, gpu = metrics[METRIC_GPU].value;
    double wait = metrics[METRIC_WAIT].value, frame = metrics[METRIC_FRAME].value;
    double logic = measured->spec.options.logic_ms;
    // With one frame in flight the three take turns, and the longest is the limit. With more, the GPU works
    // beside the other two.
    bool in_turn = measured->spec.options.frames_in_flight == 1;
    if (result->fps_cap > 0 && frame * result->fps_cap < 1000 * 1.02)
        return BOUND_CAP;
    if (isnan(gpu) && !isnan(wait))
        gpu = in_turn || wait < 0.1 * frame ? wait : frame;
    if (isnan(cpu) || isnan(gpu))
        return measured->stated_bound;
    if (gpu > (in_turn ? MAX(cpu, logic) : cpu + logic))
        return BOUND_GPU;
    return logic > cpu ? BOUND_LOGIC : BOUND_CPU;
}

ExitCode result_exit_code(const Result *result) {
    size_t skipped = 0, failed = 0;
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        skipped += result->cases[i].status == STATUS_SKIPPED;
        failed += result->cases[i].status == STATUS_FAILED;
    }
    if (failed || !result->complete)
        return EXIT_CASE_FAILED;
    return skipped && skipped == arrlenu(result->cases) && !result->dry_run ? EXIT_NOTHING_RAN : EXIT_DONE;
}
