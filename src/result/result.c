#include "result/result.h"

#include "base/containers.h"
#include "base/text.h"
#include "base/version.h"
#include "platform/system.h"
#include "result/privacy.h"

#include <math.h>
#include <string.h>
#include <time.h>

void result_init(Result *result, const Settings *settings) {
    *result = (Result){
        .version = DCBENCH_VERSION,
        .complete = true,
        .in_process = settings->in_process,
        .fps_cap = settings->fps_cap,
        .wall_s = NAN,
        .measurement = {MEASUREMENT_VERSION, settings->frames ? (double)settings->frames : NAN,
                        settings->warmup == WARMUP_UNTIL_STEADY ? NAN : (double)settings->warmup,
                        settings->duration > 0 ? settings->duration : NAN, settings->instructions},
    };
    time_t now = time(NULL);
    strftime(result->date, sizeof result->date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    host_describe(&result->host, &settings->core_list);
    for (char *const *variable = system_environment(); *variable; variable++)
        result_note_variable(result, *variable);
    for (size_t i = 0; i < arrlenu(settings->label); i++)
        label_list_set(&result->labels, settings->label[i]);
}

void result_note_variable(Result *result, const char *assignment) {
    char *noted = privacy_variable(assignment);
    if (!noted)
        return;
    size_t name_length = strcspn(noted, "=") + 1; // With the "=", or with the end of a bare name.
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
    label_list_free(result->labels);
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
                        .clock_ghz = NAN,
                        .frames = COUNT_UNKNOWN,
                        .measuring_s = NAN};
    for (int id = 0; id < METRIC_COUNT; id++) {
        empty.metrics[id] = (Metric){.value = NAN, .low = NAN, .high = NAN, .p99 = NAN, .drift = NAN};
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
    unknown_options_free(measured->unknown_options);
    arrfree(measured->round_distributions);
    arrfree(measured->round_slow_frames);
    arrfree(measured->round_clocks_ghz);
    for (int id = 0; id < METRIC_COUNT; id++) {
        arrfree(measured->metrics[id].rounds);
        arrfree(measured->metrics[id].round_p99s);
        arrfree(measured->metrics[id].turns);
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

const char *case_result_option(const CaseResult *measured, const Option *option, int group, ValueText *room) {
    const char *unknown = unknown_options_find(measured->unknown_options, group, option->name);
    *room = option_text(option,
                        group == NO_GROUP ? &measured->spec.options : &measured->spec.groups[group].options);
    return unknown ? unknown : room->text;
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

Result result_snapshot(const Result *result) {
    Result snapshot = *result;
    snapshot.complete = false;
    snapshot.cases = NULL;
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        CaseResult measured = result->cases[i];
        if (measured.status == STATUS_OK && !case_result_rounds(&measured)) {
            measured.status = STATUS_SKIPPED;
            measured.reason = "the run had not reached this case";
        }
        arrput(snapshot.cases, measured);
    }
    return snapshot;
}

// What depends on the device stays `auto`.
static void add_unmeasured(Result *result, const Case *unresolved) {
    Case spec = case_copy(unresolved);
    case_resolve(&spec);
    case_resolve_for_machine(&spec, result->host.cores, false);
    Error reason;
    bool possible = case_is_possible(&spec, &reason);
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->auto_from == AUTO_FROM_DEVICE)
            case_copy_option(&spec, option, &unresolved->options);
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
void case_result_end(CaseResult *measured, Status status, const char *reason) {
    if (measured->status != STATUS_OK)
        return;
    CaseResult ended = case_result_empty();
    ended.spec = measured->spec;
    ended.list_digest = measured->list_digest;
    ended.device = measured->device;
    ended.run = measured->run;
    ended.status = status;
    ended.reason = privacy_message(reason);
    measured->spec = (Case){0};
    case_result_finish(measured);
    *measured = ended;
}

bool case_result_same_workload(const CaseResult *left, const CaseResult *right) {
    return left->list_digest == right->list_digest && !left->spec.call == !right->spec.call &&
           unknown_options_same(left->unknown_options, right->unknown_options, true) &&
           case_same_options(&left->spec, &right->spec, ROLE_WORKLOAD);
}

bool case_result_stutters(const CaseResult *measured) {
    double typical_ms = measured->frame_quantiles_ms[FRAME_QUANTILES / 2];
    return 1000 / measured->metrics[METRIC_FPS_LOW].value - typical_ms >
           fmax(SMALLEST_STUTTER_SHARE * typical_ms, SMALLEST_STUTTER_MS);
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
