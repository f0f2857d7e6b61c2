#include "analysis/looks.h"
#include "base/containers.h"
#include "base/random.h"
#include "base/text.h"
#include "cli/side.h"
#include "platform/clock.h"
#include "report/output.h"
#include "report/verdicts.h"
#include "run/series.h"

// A look that would end later than this is only for cases that look slower; an extra one is not taken.
static const double PATIENCE_S = 50;

typedef struct {
    Side sides[SIDE_COUNT];
    Series series[SIDE_COUNT];
    Result results[SIDE_COUNT];
    Comparison comparison; // Its pairs are in the order of the cases.
    uint32_t *open_cases;  // A growable array of those that get further rounds.
    uint32_t rounds;
    double round_s; // Of the last few.
    Progress progress;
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

// Both sides take the cases in one order, and a coin decides which goes first. That coin is what makes the
// test exact, whatever the machine does meanwhile.
static ExitCode run_round(Trial *trial, Error *error) {
    uint64_t start_ns = clock_now_ns();
    uint32_t count = (uint32_t)arrlenu(trial->open_cases);
    uint32_t *order = memory_alloc(count, sizeof *order);
    random_order(&trial->random, order, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = trial->open_cases[order[i]];
    ExitCode code = EXIT_DONE;
    int which = (int)random_below(&trial->random, SIDE_COUNT);
    for (int turn = 0; turn < SIDE_COUNT && code == EXIT_DONE; turn++, which = !which) {
        if (!trial->series[which].started)
            code = start_side(trial, which, error);
        if (code == EXIT_DONE && !series_run_round(&trial->series[which], order, count)) {
            series_abandon(&trial->series[SIDE_BASE]);
            series_abandon(&trial->series[SIDE_NEW]);
            break;
        }
    }
    free(order);
    trial->round_s += (clock_seconds_since(start_ns) - trial->round_s) / MIN(trial->rounds + 1, 5);
    trial->rounds += comparison_is_complete(&trial->comparison);
    return code;
}

static bool is_in_time(const Trial *trial, const Look *look) {
    return clock_seconds_since(trial->start_ns) + trial->round_s * (look->rounds - trial->rounds) <=
           PATIENCE_S;
}

// Closes the cases that one side has lost; at a look, also those that the `next` one is not worth.
static void judge(Trial *trial, const SignedRankTest *test, const Look *next) {
    bool suspects_only = next && (next->is_extra || !is_in_time(trial, next));
    size_t kept = 0, count = arrlenu(trial->open_cases);
    for (size_t i = 0; i < count; i++) {
        CasePair *pair = &trial->comparison.pairs[trial->open_cases[i]];
        comparison_judge_rounds(&trial->comparison, pair, test);
        if (pair->outcome == OUTCOME_COMPARED &&
            (!test || (next && verdicts_want_more(pair->metrics, suspects_only))))
            trial->open_cases[kept++] = trial->open_cases[i];
    }
    arrsetlen(trial->open_cases, kept);
}

static bool is_running(const Trial *trial) {
    return arrlenu(trial->open_cases) && comparison_is_complete(&trial->comparison);
}

static void run_looks(Trial *trial, const LookPlan *plan, Error *error) {
    for (const Look *look = plan->looks, *end = look + plan->count; look < end && is_running(trial); look++) {
        if (look->is_extra && !is_in_time(trial, look))
            return;
        while (trial->rounds < look->rounds && is_running(trial)) {
            size_t rounds_left = MAX(look->rounds, looks_cap(plan)) - trial->rounds;
            trial->progress.total =
                trial->progress.done + rounds_left * SIDE_COUNT * arrlenu(trial->open_cases);
            run_round(trial, error);
            judge(trial, NULL, NULL);
        }
        // An interrupt is no planned look: it gives a ratio, but no interval and no verdict.
        SignedRankTest test =
            signed_rank_test(trial->rounds, trial->rounds == look->rounds ? look->chance : 0);
        judge(trial, &test, look + 1 < end ? look + 1 : NULL);
    }
}

static ExitCode run_trial(Trial *trial, uint32_t fixed_rounds, Error *error) {
    size_t count = arrlenu(trial->open_cases);
    LookPlan plan = looks_plan(count * GATED_METRICS, fixed_rounds);
    trial->progress = progress_start(looks_cap(&plan) * count * SIDE_COUNT, 0);
    trial->progress.is_upper_bound = !fixed_rounds;
    ExitCode code = run_round(trial, error);
    if (code == EXIT_DONE) {
        comparison_match(&trial->comparison);
        sides_review(trial->sides, &trial->comparison);
        progress_erase(&trial->progress);
        for (size_t i = 0; i < arrlenu(trial->comparison.doubts); i++)
            error_print("%s", trial->comparison.doubts[i]);
        judge(trial, NULL, NULL);
        // What cannot run takes no share of the chance of a false alarm.
        plan = looks_plan(arrlenu(trial->open_cases) * GATED_METRICS, fixed_rounds);
        trial->comparison.fewest_rounds = (uint32_t)signed_rank_fewest_pairs(plan.looks[0].chance);
        run_looks(trial, &plan, error);
    }
    progress_erase(&trial->progress);
    return code;
}

static void prepare_side(Trial *trial, int which, const Invocation *invocation) {
    const Side *side = &trial->sides[which];
    Result *result = &trial->results[which];
    result_init(result);
    result->command = text_copy(invocation->command_line);
    for (size_t i = 0; i < arrlenu(side->environment); i++)
        result_note_variable(result, side->environment[i]);
    trial->series[which] = (Series){
        .device = side->settings.device,
        .cases = side->cases,
        .count = arrlenu(side->cases),
        .result = result,
        .thumbnails = side->settings.verify,
        .link = {.settings = &side->settings, .environment = side->environment, .progress = &trial->progress},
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
                                     .threshold = settings->threshold / 100,
                                     .strict = settings->strict};
    if (settings->dry_run)
        return list_cases(trial, settings, error);
    for (uint32_t i = 0; i < arrlenu(invocation->cases); i++)
        arrput(trial->open_cases, i);
    ExitCode code = arrlenu(trial->open_cases) ? run_trial(trial, settings->rounds, error) : EXIT_DONE;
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
    arrfree(trial.open_cases);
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
    .default_scene = "patterns",
    .run = ab,
};
