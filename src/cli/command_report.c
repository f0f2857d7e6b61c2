#include "base/containers.h"
#include "cli/command.h"
#include "platform/input.h"
#include "report/output.h"
#include "result/json.h"
#include "result/merge.h"

static ExitCode show(const Invocation *invocation, Result **results, Error *error) {
    const char **paths = invocation->operands;
    if (!arrlenu(paths)) {
        error_format(error, "report needs a result file; make one with --output=FILE.json");
        return EXIT_BAD_INPUT;
    }
    ExitCode code = output_check(&invocation->settings, paths, arrlenu(paths), error);
    if (code != EXIT_DONE)
        return code;
    for (size_t i = 0; i < arrlenu(paths); i++) {
        const char *left_out;
        if (!result_read_all(paths[i], results, &left_out, error))
            return EXIT_BAD_INPUT;
        if (left_out)
            error_print("%s: report leaves out %s", input_name(paths[i]), left_out);
    }
    result_merge_shards(results);
    // Not every format has room for a warning.
    for (size_t i = 0; i < arrlenu(*results); i++)
        if ((*results)[i].missing_shards)
            error_print(
                "shards are missing, or ran with other flags or on another kind of machine or device: %s",
                (*results)[i].missing_shards);
    Report report = {.results = *results, .result_count = arrlenu(*results)};
    return output_write(&invocation->settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
}

static ExitCode run(const Invocation *invocation, Error *error) {
    Result *results = NULL;
    ExitCode code = show(invocation, &results, error);
    for (size_t i = 0; i < arrlenu(results); i++)
        result_finish(&results[i]);
    arrfree(results);
    return code;
}

const Command command_report = {
    .name = "report",
    .operands = "RESULT.json...",
    .summary = "Show stored results side by side, in any format; merge shards.",
    .run = run,
};
