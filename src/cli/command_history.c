#include "base/containers.h"
#include "cli/stored_results.h"
#include "report/history_report.h"
#include "report/output.h"

static ExitCode show(const Invocation *invocation, Result **results, Error *error) {
    History history = history_make(*results, arrlenu(*results), invocation->metrics);
    ExitCode code = EXIT_BAD_INPUT;
    if (history.has_stray_order)
        error_print("not every result has a number as its label " ORDER_LABEL
                    ", so they are ordered by date");
    if (history.cases) {
        Report report = history_report(&history);
        code = output_write(&invocation->settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
        report_finish(&report);
    } else {
        error_format(error, "none of these results has a figure%s",
                     invocation->metrics ? " for these metrics" : "");
    }
    history_finish(&history);
    return code;
}

static ExitCode run(const Invocation *invocation, Error *error) {
    return stored_results_show(invocation, false, show, error);
}

const Command command_history = {
    .name = "history",
    .operands = "RESULT.json...",
    .summary = "Follow each case over many commits, and find where it stepped.",
    .run = run,
};
