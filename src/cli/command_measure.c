#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "cli/command.h"
#include "measure/live.h"
#include "report/output.h"
#include "run/rounds.h"

// A scene's names hold only what is swept, so they do not show what the other flags made of it.
static void note_flags(Result *result, const Assignment *flags) {
    Stream text;
    stream_open(&text);
    for (const Option *option = option_table; option < option_table + option_count; option++)
        for (size_t i = 0; i < arrlenu(flags); i++)
            if (flags[i].option == option && !flags[i].swept)
                stream_printf(&text, "%s%s=%s", text.size ? ", " : "", option->name, flags[i].values->text);
    bool any = *stream_close(&text);
    for (size_t i = 0; any && i < arrlenu(result->cases); i++)
        if (!result->cases[i].overrides)
            result->cases[i].overrides = text_copy(text.text);
    free(text.text);
}

static void save_progress(void *context, Result *result) {
    const Invocation *invocation = context;
    note_flags(result, invocation->flags);
    output_save_result(&invocation->settings, result);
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
    result_init(&result, settings);
    result.command = text_copy(invocation->command_line);
    result.dry_run = settings->dry_run;
    if (settings->shard)
        arrput(result.shards, invocation->shard);
    Checkpoint checkpoint =
        checkpoint_start(output_wants_progress(settings) ? save_progress : NULL, (void *)invocation);
    if (!count)
        error_print("this shard has no cases");
    else if (settings->dry_run)
        result_plan(&result, invocation->cases, count);
    else
        code = rounds_measure(invocation->cases, count, settings,
                              (RoundsRequest){output_wants_thumbnails(settings), .checkpoint = &checkpoint},
                              &result, error);
    if (code == EXIT_DONE) {
        note_flags(&result, invocation->flags);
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
    .takes_calls = true,
    .takes_stub_list = true,
    .default_scene = "patterns",
    .run = measure,
};
