#include "base/containers.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/output.h"
#include "run/live.h"
#include "run/rounds.h"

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

static ExitCode measure(const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    size_t count = arrlenu(invocation->cases);
    if (settings->window && !settings->dry_run)
        return live_show(invocation->cases, count, settings, error);
    ExitCode code = output_check(settings, invocation->scene_paths, arrlenu(invocation->scene_paths), error);
    if (code != EXIT_DONE)
        return code;

    Result result;
    result_init(&result);
    result.command = text_copy(invocation->command_line);
    result.dry_run = settings->dry_run;
    if (settings->shard)
        arrput(result.shards, invocation->shard);
    if (!count)
        error_print("this shard has no cases");
    else if (settings->dry_run)
        for (size_t i = 0; i < count; i++)
            add_unmeasured(&result, &invocation->cases[i]);
    else
        code = rounds_measure(invocation->cases, count, settings, output_wants_thumbnails(settings), &result,
                              error);
    if (code == EXIT_DONE) {
        Report report = {.results = &result, .result_count = 1};
        code = output_write(settings, &report, error) ? result_exit_code(&result) : EXIT_CASE_FAILED;
    }
    result_finish(&result);
    return code;
}

const Command command_measure = {
    .name = "measure",
    .operands = "[OPTION...] [SCENE...]",
    .summary = "Measure what frames cost.",
    .takes_scenes = true,
    .default_scene = "patterns",
    .run = measure,
};
