#include "analysis/call_prices.h"
#include "base/containers.h"
#include "base/text.h"
#include "cli/call_scene.h"
#include "cli/staged_run.h"
#include "options/sweep.h"
#include "report/diagnosis_report.h"

#include <assert.h>

typedef struct {
    StagedRun staged;
    Experiments experiments;
    Remedies remedies;
    Result shrunk, priced, remedied;
    Diagnosis diagnosis;
} Examination;

static bool has_label(const char *label, const char *name) {
    return !strcmp(strchr(name, '/') + 1, label);
}

static ExitCode price_other_calls(Examination *exam, const OtherCall *calls, Error *error) {
    SceneFile scene = {0};
    for (size_t i = 0; i < arrlenu(calls); i++)
        if (call_price_label(calls[i].name.text))
            call_scene_add(&scene, has_label, call_price_label(calls[i].name.text));
    Case *cases = NULL;
    ExitCode code = !scene.variants ? EXIT_DONE
                    : !sweep_expand(&scene, NULL, &cases, error)
                        ? EXIT_BAD_INPUT
                        : staged_run_measure(&exam->staged, cases, EFFORT_BRIEF, &exam->priced, error);
    cases_free(cases);
    scene_file_finish(&scene);
    return code;
}

// The experiments choose the remedies. The frame is measured again among those, so that the machine's drift
// cannot pass for a gain.
static ExitCode examine(Examination *exam, DiagnosisFacts *facts, Error *error) {
    ExitCode code =
        staged_run_measure(&exam->staged, exam->experiments.cases, EFFORT_BRIEF, &exam->shrunk, error);
    if (code != EXIT_DONE)
        return code;
    facts->findings = experiments_findings(&exam->experiments, &exam->shrunk);
    facts->frame = facts->findings.of[EXPERIMENT_WHOLE];
    if (exam->staged.interrupted || !diagnosis_make(facts->frame, &facts->findings, &exam->diagnosis))
        return EXIT_DONE;
    const OtherCall *other_calls = facts->spec->list ? facts->spec->list->other_calls : NULL;
    code = price_other_calls(exam, other_calls, error);
    if (code != EXIT_DONE || exam->staged.interrupted)
        return code;
    facts->findings.priced = call_prices_add_up(other_calls, &exam->priced);
    exam->remedies =
        remedies_choose(facts->spec, &exam->diagnosis, &facts->frame->device, exam->shrunk.host.cores);
    code = staged_run_measure(&exam->staged, exam->remedies.cases, EFFORT_FULL, &exam->remedied, error);
    if (code != EXIT_DONE)
        return code;
    facts->remedies = exam->remedies.remedies;
    facts->frame = facts->remedied = exam->remedied.cases;
    if (diagnosis_make(facts->frame, &facts->findings, &exam->diagnosis))
        facts->diagnosis = &exam->diagnosis;
    return EXIT_DONE;
}

static ExitCode conclude(Examination *exam, const DiagnosisFacts *facts, Error *error) {
    Result *shown = facts->remedied ? &exam->remedied : &exam->shrunk;
    Report report = staged_run_start_report(&exam->staged, shown);
    diagnosis_report(&report, facts);
    bool failed =
        result_exit_code(&exam->shrunk) == EXIT_CASE_FAILED || result_exit_code(shown) == EXIT_CASE_FAILED;
    ExitCode code = failed ? EXIT_CASE_FAILED : facts->diagnosis ? EXIT_DONE : EXIT_NOTHING_RAN;
    return staged_run_write(&exam->staged, &report, code, error);
}

// The first of those that match the filter best, so that "sorted" is not taken for "unsorted".
static const Case *choose_case(const Case *cases, const char *filter) {
    const Case *best = cases;
    for (size_t i = 1; filter && i < arrlenu(cases); i++)
        if (word_match(cases[i].name, filter) > word_match(best->name, filter))
            best = &cases[i];
    return best;
}

static char *describe_choice(const DiagnosisFacts *facts, const char *filter) {
    if (facts->matched_cases == 1)
        return NULL;
    return filter ? text_format("%zu cases match the filter, and %s was taken; more of a name picks another.",
                                facts->matched_cases, facts->spec->name)
                  : text_format("%s is the first of %zu cases; --filter picks another.", facts->spec->name,
                                facts->matched_cases);
}

static ExitCode show_case(const StagedRun *staged, const DiagnosisFacts *facts, Error *error) {
    if (facts->choice)
        error_print("%s", facts->choice);
    Case *borrowed = NULL;
    arrput(borrowed, *facts->spec);
    ExitCode code = staged_run_dry_run(staged, borrowed, error);
    arrfree(borrowed);
    return code;
}

static ExitCode diagnose_case(Examination *exam, DiagnosisFacts *facts, Error *error) {
    result_init(&exam->shrunk, &exam->staged.invocation->settings);
    result_init(&exam->priced, &exam->staged.invocation->settings);
    result_init(&exam->remedied, &exam->staged.invocation->settings);
    experiments_init(&exam->experiments, facts->spec);
    ExitCode code = examine(exam, facts, error);
    if (code == EXIT_DONE)
        code = conclude(exam, facts, error);
    remedies_finish(&exam->remedies);
    experiments_finish(&exam->experiments);
    result_finish(&exam->shrunk);
    result_finish(&exam->priced);
    result_finish(&exam->remedied);
    return code;
}

static ExitCode diagnose(const Invocation *invocation, Error *error) {
    if (arrlenu(invocation->operands) > 1) {
        error_format(error, "diagnose takes one scene, not %zu", arrlenu(invocation->operands));
        return EXIT_BAD_INPUT;
    }
    if (invocation->settings.frame_ms > 0 && invocation->settings.cpu_ms > invocation->settings.frame_ms) {
        error_format(error,
                     "--cpu-ms is longer than --frame-ms, but a render thread's work lies within its frame");
        return EXIT_BAD_INPUT;
    }
    assert(invocation->cases); // Only --shard can leave none.
    Examination exam = {0};
    ExitCode code = staged_run_start(&exam.staged, invocation, error);
    if (code != EXIT_DONE)
        return code;
    const Settings *settings = &invocation->settings;
    DiagnosisFacts facts = {.spec = choose_case(invocation->cases, settings->filter),
                            .matched_cases = arrlenu(invocation->cases),
                            .budget_ms = exam.staged.budget_ms,
                            .real_frame_ms = settings->frame_ms,
                            .real_cpu_ms = settings->cpu_ms,
                            .prices = &exam.priced,
                            .experiments = &exam.experiments};
    char *choice = describe_choice(&facts, settings->filter);
    facts.choice = choice;
    code = settings->dry_run ? show_case(&exam.staged, &facts, error) : diagnose_case(&exam, &facts, error);
    free(choice);
    return code;
}

const Command command_diagnose = {
    .name = "diagnose",
    .operands = "[OPTION...] [SCENE]",
    .summary = "Find what limits a frame, and what would help.",
    .takes_scenes = true,
    .run = diagnose,
};
