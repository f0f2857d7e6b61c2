#include "base/containers.h"
#include "cli/stored_results.h"
#include "report/output.h"
#include "result/merge.h"

static ExitCode show(const Invocation *invocation, Result **results, Error *error) {
    result_merge_shards(results);
    // Not every format has room for a warning.
    for (size_t i = 0; i < arrlenu(*results); i++)
        if ((*results)[i].missing_shards)
            error_print("shards are missing, or ran with other flags or labels, or on another kind of "
                        "machine or device: %s",
                        (*results)[i].missing_shards);
    Report report = {.results = *results, .result_count = arrlenu(*results)};
    return output_write(&invocation->settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
}

static ExitCode run(const Invocation *invocation, Error *error) {
    return stored_results_show(invocation, true, show, error);
}

const Command command_report = {
    .name = "report",
    .operands = "RESULT.json...",
    .summary = "Show stored results side by side, in any format; merge shards.",
    .run = run,
};
