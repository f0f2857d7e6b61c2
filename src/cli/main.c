#include "base/containers.h"
#include "base/json_build.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/selection.h"
#include "cli/usage.h"
#include "measure/worker.h"
#include "report/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// Older files would pass for those of this run.
static void save_without_device(const Invocation *invocation, const char *cause) {
    Result result;
    result_init(&result, &invocation->settings);
    result.command = text_copy(invocation->command_line);
    for (size_t i = 0; i < arrlenu(invocation->cases); i++) {
        result_add_case(&result, &invocation->cases[i], &UNOPENED_DEVICE);
        case_result_end(&arrlast(result.cases), STATUS_SKIPPED, cause);
    }
    output_save_progress(&invocation->settings, &(Report){.results = &result, .result_count = 1});
    result_finish(&result);
}

static ExitCode run(Arguments *arguments, Error *error) {
    if (arguments->help) {
        usage_print_help(arguments->command_named ? arguments->command : NULL);
        return EXIT_DONE;
    }
    if (arguments->version) {
        puts("dcbench " DCBENCH_VERSION);
        return EXIT_DONE;
    }
    Selection selection = {0};
    ExitCode code = EXIT_BAD_INPUT;
    if (!arguments->command->takes_scenes || selection_make(arguments, &selection, error)) {
        Invocation invocation = {
            .settings = arguments->settings,
            .operands = arguments->operands,
            .cases = selection.cases,
            .flags = arguments->flags,
            .shard = selection.shard,
            .metrics = arguments->metrics,
            .command_line = arguments->command_line,
            .scene_paths = selection.paths,
        };
        *error->text = 0;
        code = arguments->command->run(&invocation, error);
        if (code == EXIT_NOTHING_RAN && *error->text && selection.cases)
            save_without_device(&invocation, error->text);
    }
    selection_finish(&selection);
    return code;
}

int main(int argc, char **argv) {
    system_start();
    worker_main_if_asked(argc, argv);
    json_check_allocations();

    Arguments arguments;
    Error error = {""};
    ExitCode code =
        arguments_parse(argc, argv, &arguments, &error) ? run(&arguments, &error) : EXIT_BAD_INPUT;
    arguments_finish(&arguments);

    errno = 0;
    if (fflush(stdout) || ferror(stdout)) {
        if (!*error.text)
            error_format(&error, "cannot write to standard output: %s", strerror(errno ? errno : EIO));
        code = EXIT_CASE_FAILED;
    }
    if (*error.text)
        error_print("%s", error.text);
    return (int)code;
}
