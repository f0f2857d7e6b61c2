#include "analysis/sequential.h"
#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"
#include "cli/side_review.h"
#include "platform/clock.h"
#include "report/output.h"
#include "report/verdicts.h"
#include "run/series.h"

typedef struct {
    Side sides[SIDE_COUNT];
    Series series[SIDE_COUNT];
    Result results[SIDE_COUNT];
    Comparison comparison;
    Progress progress;
    Checkpoint checkpoint;
    Random random;
    uint64_t start_ns;
} Trial;

// A new side without a device has lost its cases. It must not pass for a machine that has no GPU.
static ExitCode start_side(Trial *trial, int which, Error *error) {
    Error cause = {""};
    ExitCode code = series_start(&trial->series[which], &cause);
    if (code == EXIT_NOTHING_RAN && which == SIDE_NEW) {
        series_skip_unmeasured(&trial->series[which], cause.text);
        return EXIT_DONE;
    }
    if (code != EXIT_DONE)
        error_format(error, "the %s side: %s", trial->sides[which].name, cause.text);
    return code;
}

// A coin decides which side goes first in everything. That coin is what makes the test exact, whatever the
// machine does meanwhile. `cases` is as for series_run_round().
static ExitCode run_round(Trial *trial, const uint32_t *cases, size_t count, Error *error) {
    int first = (int)random_below(&trial->random, SIDE_COUNT);
    Series *sides[SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT; i++) {
        sides[i] = &trial->series[first ^ i];
        ExitCode code = sides[i]->started ? EXIT_DONE : start_side(trial, first ^ i, error);
        if (code != EXIT_DONE) {
            link_close(&sides[0]->link, &(Error){""});
            return code;
        }
    }
    if (!series_run_round(sides, SIDE_COUNT, cases, (uint32_t)count, &trial->random))
        for (int i = 0; i < SIDE_COUNT; i++)
            series_abandon(sides[i]);
    return EXIT_DONE;
}

static void run_later_rounds(Trial *trial, uint32_t fixed_rounds, Error *error) {
    SequentialTest test = sequential_start(&trial->comparison, fixed_rounds);
    while (comparison_is_complete(&trial->comparison)) {
        sequential_add_round(&test, clock_seconds_since(trial->start_ns));
        size_t count = arrlenu(test.open_cases);
        if (!count)
            break;
        trial->progress.total = trial->progress.done + sequential_rounds_left(&test) * SIDE_COUNT * count;
        run_round(trial, test.open_cases, count, error);
    }
    if (arrlenu(test.open_cases))
        sequential_interrupt(&test);
    sequential_finish(&test);
}

static ExitCode run_trial(Trial *trial, size_t count, uint32_t fixed_rounds, Error *error) {
    InterimPlan usual = interim_plan_make(count, fixed_rounds);
    trial->progress = progress_start(interim_plan_cap(&usual) * count * SIDE_COUNT, 0);
    trial->progress.is_upper_bound = !fixed_rounds;
    ExitCode code = run_round(trial, NULL, count, error);
    if (code == EXIT_DONE) {
        comparison_match(&trial->comparison);
        code = sides_had_their_drivers(trial->sides, &trial->comparison, error) ? EXIT_DONE : EXIT_BAD_INPUT;
    }
    if (code == EXIT_DONE) {
        sides_review(trial->sides, &trial->comparison);
        progress_erase(&trial->progress);
        for (size_t i = 0; i < arrlenu(trial->comparison.doubts); i++)
            error_print("%s", trial->comparison.doubts[i]);
        if (!comparison_is_of_counts(&trial->comparison))
            run_later_rounds(trial, fixed_rounds, error);
    }
    progress_erase(&trial->progress);
    return code;
}

// Verdicts come only at planned interim tests, so a saved run has its figures, but no verdict.
static void save_progress(void *context, Result *changed) {
    (void)changed;
    const Trial *trial = context;
    Result sides[SIDE_COUNT] = {result_snapshot(&trial->results[SIDE_BASE]),
                                result_snapshot(&trial->results[SIDE_NEW])};
    Comparison comparison = {.sides = sides,
                             .paired = true,
                             .threshold = trial->comparison.threshold,
                             .metrics = trial->comparison.metrics};
    comparison_match(&comparison);
    Report report = {.results = sides, .result_count = SIDE_COUNT, .json = verdicts_json(&comparison, NULL)};
    output_save_progress(&trial->sides[SIDE_BASE].settings, &report);
    report_finish(&report);
    comparison_finish(&comparison);
    for (int which = 0; which < SIDE_COUNT; which++)
        arrfree(sides[which].cases);
}

static void prepare_side(Trial *trial, int which, const Invocation *invocation) {
    const Side *side = &trial->sides[which];
    Result *result = &trial->results[which];
    result_init(result, &side->settings);
    result->command = text_copy(invocation->command_line);
    if (side->settings.shard)
        arrput(result->shards, invocation->shard);
    for (size_t i = 0; i < arrlenu(side->environment); i++)
        result_note_variable(result, side->environment[i]);
    trial->series[which] = (Series){
        .device = side->settings.device,
        .cases = side->cases,
        .count = arrlenu(side->cases),
        .result = result,
        .checkpoint = &trial->checkpoint,
        .thumbnails = side->settings.verify,
        .link = {.settings = &side->settings,
                 .environment = side->environment,
                 .stub = side->settings.stubs,
                 .peers = SIDE_COUNT - 1,
                 .progress = &trial->progress},
    };
}

// Lists the base side's cases, under what the new side changes.
static ExitCode list_cases(Trial *trial, const Settings *settings, Error *error) {
    for (int which = 0; which < SIDE_COUNT; which++)
        result_plan(&trial->results[which], trial->sides[which].cases, arrlenu(trial->sides[which].cases));
    comparison_match(&trial->comparison);
    char ***remarks = &trial->results[SIDE_BASE].remarks;
    arrput(*remarks, text_copy("The options are the base side's."));
    for (size_t i = 0; i < arrlenu(trial->comparison.differences); i++)
        arrput(*remarks, text_format("On the new side, %s", trial->comparison.differences[i]));
    for (const CasePair *pair = trial->comparison.pairs;
         pair < trial->comparison.pairs + arrlenu(trial->comparison.pairs); pair++)
        if (pair->outcome == OUTCOME_LOST)
            arrput(*remarks, text_format("%s is %s", pair->base->spec.name, pair->reason));
    Report report = {.results = &trial->results[SIDE_BASE], .result_count = 1};
    return output_write(settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
}

static ExitCode measure_and_report(Trial *trial, const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    prepare_side(trial, SIDE_BASE, invocation);
    prepare_side(trial, SIDE_NEW, invocation);
    trial->comparison = (Comparison){.sides = trial->results,
                                     .paired = true,
                                     .threshold = comparison_threshold(settings, trial->results),
                                     .metrics = invocation->metrics,
                                     .strict = settings->strict};
    if (settings->dry_run)
        return list_cases(trial, settings, error);
    trial->checkpoint = checkpoint_start(output_wants_progress(settings) ? save_progress : NULL, trial);
    size_t count = arrlenu(invocation->cases);
    ExitCode code =
        count ? run_trial(trial, count, settings->instructions ? 1 : settings->rounds, error) : EXIT_DONE;
    trial->results[SIDE_BASE].wall_s = trial->results[SIDE_NEW].wall_s = clock_seconds_since(trial->start_ns);
    return code == EXIT_DONE ? verdicts_write(&trial->comparison, settings, error) : code;
}

static ExitCode ab(const Invocation *invocation, Error *error) {
    Trial trial = {.start_ns = clock_now_ns(), .random = {clock_now_ns()}};
    ExitCode code = EXIT_BAD_INPUT;
    if (side_make(invocation, SIDE_BASE, &trial.sides[SIDE_BASE], error) &&
        side_make(invocation, SIDE_NEW, &trial.sides[SIDE_NEW], error))
        code = output_check(&invocation->settings, invocation->scene_paths, arrlenu(invocation->scene_paths),
                            error);
    if (code == EXIT_DONE)
        code = measure_and_report(&trial, invocation, error);
    comparison_finish(&trial.comparison);
    for (int which = 0; which < SIDE_COUNT; which++) {
        side_finish(&trial.sides[which]);
        result_finish(&trial.results[which]);
    }
    return code;
}

const Command command_ab = {
    .name = "ab",
    .operands = "SIDE... [OPTION...] [SCENE...]",
    .summary = "Measure two drivers or settings in turns, and give a verdict.",
    .takes_scenes = true,
    .takes_calls = true,
    .default_scene = "patterns",
    .run = ab,
};
