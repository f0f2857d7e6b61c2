#include "run/series.h"

#include "base/containers.h"
#include "platform/interrupt.h"

static CaseResult *series_case(const Series *series, size_t index) {
    return &series->result->cases[series->first + index];
}

static void fail_all(Series *series, const char *reason) {
    for (size_t i = 0; i < series->count; i++)
        case_result_end(series_case(series, i), STATUS_FAILED, reason);
}

static void add_cases(Series *series, const DeviceInfo *device) {
    series->first = arrlenu(series->result->cases);
    series->started = true;
    for (size_t i = 0; i < series->count; i++)
        result_add_case(series->result, &series->cases[i], device);
}

ExitCode series_start(Series *series, Error *error) {
    Link *link = &series->link;
    Error cause = {0};
    ExitCode code = link_open(link, series->device, &cause);
    if (code == EXIT_CASE_FAILED) {
        add_cases(series, &UNOPENED_DEVICE);
        if (!interrupt_requested())
            fail_all(series, cause.text);
        return EXIT_DONE;
    }
    if (code != EXIT_DONE) {
        *error = cause;
        return code;
    }
    if (link->settings->require_hardware && link->device.type == DEVICE_SOFTWARE) {
        link_close(link, &cause);
        error_format(error, "--require-hardware: %s is a software device; is the GPU's driver installed?",
                     link->device.name);
        return EXIT_NOTHING_RAN;
    }
    add_cases(series, &link->device);
    return EXIT_DONE;
}

// After a GPU has dropped out, "the best device" is another one, whose rounds must not join the first's.
static bool reopen(Series *series, const DeviceInfo *expected, Error *error) {
    Link *link = &series->link;
    if (link_open(link, series->device, error) != EXIT_DONE)
        return false;
    if (device_same(&link->device, expected))
        return true;
    link_close(link, error);
    return error_set(error, "the device changed during the run, to %s (%s)", link->device.name,
                     link->device.driver);
}

static MeterPlan plan_for(const Series *series, bool first_round) {
    const Settings *settings = series->link.settings;
    return (MeterPlan){
        .frames = settings->frames,
        .warmup = settings->warmup,
        .duration_s = settings->duration,
        .fps_cap = settings->fps_cap,
        .force = settings->force,
        .verify = first_round && settings->verify,
        .screenshot = first_round && settings->screenshot,
        .thumbnail = first_round && series->thumbnails,
        .trace = first_round && settings->trace,
        .view = settings->view,
    };
}

static void measure_case(Series *series, uint32_t index) {
    CaseResult *measured = series_case(series, index);
    Sample sample = {.status = STATUS_FAILED};
    if (series->link.is_open || reopen(series, &measured->device, &sample.reason)) {
        series->failed_opens = 0;
        MeterPlan plan = plan_for(series, !case_result_rounds(measured));
        link_measure(&series->link, &series->cases[index], &plan, &sample);
    } else {
        series->failed_opens++;
    }
    if (!series->link.is_open && interrupt_requested())
        return;
    result_add_sample(measured, &sample);
    // A device that stays away would cost every other case a timeout.
    if (series->failed_opens > 1)
        fail_all(series, sample.reason.text);
}

bool series_run_round(Series *series, const uint32_t *order, size_t count) {
    Link *link = &series->link;
    size_t first_of_worker = 0;
    for (size_t i = 0; i < count && !interrupt_requested(); i++) {
        bool wanted = series_case(series, order[i])->status == STATUS_OK;
        if (wanted) {
            if (!link->is_open)
                first_of_worker = i;
            progress_begin_step(link->progress, series->cases[order[i]].name);
            measure_case(series, order[i]);
        }
        progress_end_step(link->progress, wanted);
    }
    // Nothing tells which of a worker's cases spoiled its teardown.
    Error cause = {0};
    if (!link_close(link, &cause) && !interrupt_requested()) {
        error_format_prefix(&cause, "while closing the device");
        for (size_t i = first_of_worker; i < count; i++)
            case_result_end(series_case(series, order[i]), STATUS_FAILED, cause.text);
    }
    return !interrupt_requested();
}

void series_skip_unmeasured(Series *series, const char *reason) {
    if (!series->started)
        add_cases(series, &UNOPENED_DEVICE);
    for (size_t i = 0; i < series->count; i++)
        if (!case_result_rounds(series_case(series, i)))
            case_result_end(series_case(series, i), STATUS_SKIPPED, reason);
}

void series_abandon(Series *series) {
    series_skip_unmeasured(series, "the run was interrupted before this case");
    series->result->complete = false;
}
