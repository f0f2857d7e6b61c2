#include "cli/staged_run.h"

#include "base/containers.h"
#include "base/text.h"
#include "platform/clock.h"
#include "result/json.h"
#include "run/rounds.h"

#include <stdio.h>

static const double DEFAULT_BUDGET_MS = 16.6;
enum { BRIEF_ROUNDS = 3 };

static void save_progress(void *context, Result *result) {
    const StagedRun *staged = context;
    output_save_result(&staged->invocation->settings, result);
}

ExitCode staged_run_start(StagedRun *staged, const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    *staged = (StagedRun){
        .invocation = invocation,
        .budget_ms = settings->budget > 0 ? settings->budget : DEFAULT_BUDGET_MS,
        .start_ns = clock_now_ns(),
        .checkpoint = checkpoint_start(output_wants_progress(settings) ? save_progress : NULL, staged)};
    if (rounds_names_all_devices(settings->device)) {
        error_format(error, "--device=all: this command answers for one device; run it for each index that "
                            "dcbench devices shows");
        return EXIT_BAD_INPUT;
    }
    return output_check(settings, invocation->scene_paths, arrlenu(invocation->scene_paths), error);
}

ExitCode staged_run_dry_run(const StagedRun *staged, Case *cases, Error *error) {
    Invocation invocation = *staged->invocation;
    invocation.cases = cases;
    return command_find("measure")->run(&invocation, error);
}

ExitCode staged_run_measure(StagedRun *staged, const Case *cases, Effort effort, Result *result,
                            Error *error) {
    Settings settings = staged->invocation->settings;
    if (*staged->device)
        settings.device = staged->device;
    if (effort != EFFORT_FULL) {
        settings.verify = false;
        settings.rounds = effort == EFFORT_ROUGH ? 1 : settings.rounds ? settings.rounds : BRIEF_ROUNDS;
    }
    RoundsRequest request = {.thumbnails = effort == EFFORT_FULL && output_wants_thumbnails(&settings),
                             .is_brief = effort != EFFORT_FULL,
                             .checkpoint = &staged->checkpoint};
    ExitCode code = rounds_measure(cases, arrlenu(cases), &settings, request, result, error);
    staged->interrupted |= !result->complete;
    if (code == EXIT_DONE && result->cases->status == STATUS_OK)
        snprintf(staged->device, sizeof staged->device, "%u", result->cases->device.index);
    return code;
}

Report staged_run_start_report(const StagedRun *staged, Result *result) {
    result->command = text_copy(staged->invocation->command_line);
    result->complete = !staged->interrupted;
    result->wall_s = clock_seconds_since(staged->start_ns);
    Report report = {.results = result, .result_count = 1, .json = result_to_json(result)};
    json_put(report.json, "budget_ms", json_figure(staged->budget_ms));
    return report;
}

ExitCode staged_run_write(const StagedRun *staged, Report *report, ExitCode code, Error *error) {
    if (staged->interrupted)
        report_add_check(report, "the run is complete", STATUS_FAILED, "It was interrupted.");
    bool written = output_write(&staged->invocation->settings, report, error);
    report_finish(report);
    return written ? code : EXIT_CASE_FAILED;
}
