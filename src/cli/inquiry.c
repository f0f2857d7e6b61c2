#include "cli/inquiry.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/clock.h"
#include "result/json.h"
#include "run/rounds.h"

#include <stdio.h>

static const double DEFAULT_BUDGET_MS = 16.6;
enum { BRIEF_ROUNDS = 3 };

static void save_progress(void *context, Result *result) {
    const Inquiry *inquiry = context;
    output_save_result(&inquiry->invocation->settings, result);
}

ExitCode inquiry_start(Inquiry *inquiry, const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    *inquiry = (Inquiry){
        .invocation = invocation,
        .budget_ms = settings->budget > 0 ? settings->budget : DEFAULT_BUDGET_MS,
        .start_ns = clock_now_ns(),
        .checkpoint = checkpoint_start(output_wants_progress(settings) ? save_progress : NULL, inquiry)};
    if (rounds_names_all_devices(settings->device)) {
        error_format(error, "--device=all: this command answers for one device; run it for each index that "
                            "dcbench devices shows");
        return EXIT_BAD_INPUT;
    }
    return output_check(settings, invocation->scene_paths, arrlenu(invocation->scene_paths), error);
}

ExitCode inquiry_dry_run(const Inquiry *inquiry, Case *cases, Error *error) {
    Invocation invocation = *inquiry->invocation;
    invocation.cases = cases;
    return command_find("measure")->run(&invocation, error);
}

ExitCode inquiry_measure(Inquiry *inquiry, const Case *cases, Step step, Result *result, Error *error) {
    Settings settings = inquiry->invocation->settings;
    if (*inquiry->device)
        settings.device = inquiry->device;
    if (step != STEP_ANSWER) {
        settings.verify = false;
        settings.rounds = step == STEP_ROUGH ? 1 : settings.rounds ? settings.rounds : BRIEF_ROUNDS;
    }
    RoundsRequest request = {.thumbnails = step == STEP_ANSWER && output_wants_thumbnails(&settings),
                             .is_brief = step != STEP_ANSWER,
                             .checkpoint = &inquiry->checkpoint};
    ExitCode code = rounds_measure(cases, arrlenu(cases), &settings, request, result, error);
    inquiry->interrupted |= !result->complete;
    if (code == EXIT_DONE && result->cases->status == STATUS_OK)
        snprintf(inquiry->device, sizeof inquiry->device, "%u", result->cases->device.index);
    return code;
}

Report inquiry_start_report(const Inquiry *inquiry, Result *result) {
    result->command = text_copy(inquiry->invocation->command_line);
    result->complete = !inquiry->interrupted;
    result->wall_s = clock_seconds_since(inquiry->start_ns);
    Report report = {.results = result, .result_count = 1, .json = result_to_json(result)};
    json_put(report.json, "budget_ms", json_figure(inquiry->budget_ms));
    return report;
}

ExitCode inquiry_write(const Inquiry *inquiry, Report *report, ExitCode code, Error *error) {
    if (inquiry->interrupted)
        report_add_check(report, "the run is complete", STATUS_FAILED, "It was interrupted.");
    bool written = output_write(&inquiry->invocation->settings, report, error);
    report_finish(report);
    return written ? code : EXIT_CASE_FAILED;
}
