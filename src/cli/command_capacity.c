#include "analysis/capacity_search.h"
#include "analysis/prices.h"
#include "base/containers.h"
#include "cli/staged_run.h"
#include "options/sweep.h"
#include "report/capacity_report.h"

// All open cases share the step's processes.
static ExitCode take_step(StagedRun *staged, CapacitySearch *searches, Effort effort, Error *error) {
    Case *cases = NULL;
    for (CapacitySearch *search = searches; search < searches + arrlenu(searches); search++) {
        if (!search->open)
            continue;
        arrput(cases, case_copy(&search->held));
        if (!case_share_draws(&arrlast(cases), search->objects, error))
            fatal("%s", error->text);
    }
    if (!cases)
        return EXIT_DONE;
    Result result;
    result_init(&result, &staged->invocation->settings);
    ExitCode code = staged_run_measure(staged, cases, effort, &result, error);
    CaseResult *measured = result.cases;
    for (CapacitySearch *search = searches; code == EXIT_DONE && search < searches + arrlenu(searches);
         search++)
        if (search->open)
            capacity_search_advance(search, measured++, effort == EFFORT_ROUGH);
    result_finish(&result);
    cases_free(cases);
    return code;
}

static ExitCode search_all(StagedRun *staged, CapacitySearch *searches, Error *error) {
    ExitCode code = EXIT_DONE;
    for (int i = 0; i < CAPACITY_MOST_ROUGH_STEPS && code == EXIT_DONE && !staged->interrupted; i++)
        code = take_step(staged, searches, EFFORT_ROUGH, error);
    for (size_t i = 0; i < arrlenu(searches); i++)
        searches[i].open = !searches[i].ended;
    for (int i = 0; i < CAPACITY_MOST_CONFIRMATIONS && code == EXIT_DONE && !staged->interrupted; i++)
        code = take_step(staged, searches, EFFORT_FULL, error);
    return code;
}

static ExitCode find_capacities(StagedRun *staged, Result *result, Error *error) {
    CapacitySearch *searches = NULL;
    for (size_t i = 0; i < arrlenu(staged->invocation->cases); i++)
        arrput(searches, capacity_search_start(&staged->invocation->cases[i], staged->budget_ms));
    ExitCode code = search_all(staged, searches, error);
    for (CapacitySearch *search = searches; search < searches + arrlenu(searches); search++) {
        if (staged->interrupted)
            case_result_end(&search->last, STATUS_SKIPPED, "the run was interrupted during the search");
        arrput(result->cases, capacity_search_finish(search));
    }
    arrfree(searches);
    return code;
}

static ExitCode conclude(const StagedRun *staged, Result *result, const Result *probes, Error *error) {
    Report report = staged_run_start_report(staged, result);
    capacity_report(&report, staged->invocation->cases, probes, staged->budget_ms);
    ExitCode code =
        result_exit_code(probes) == EXIT_CASE_FAILED ? EXIT_CASE_FAILED : result_exit_code(result);
    return staged_run_write(staged, &report, code, error);
}

// On the device that gave an answer, if any did.
static ExitCode measure_probes(StagedRun *staged, const Result *result, Result *probes, Error *error) {
    for (size_t i = 0; i < arrlenu(result->cases); i++) {
        if (result->cases[i].status != STATUS_OK)
            continue;
        Case *cases = prices_probe_cases(&result->cases[i].device);
        ExitCode code = staged_run_measure(staged, cases, EFFORT_BRIEF, probes, error);
        cases_free(cases);
        return code;
    }
    return EXIT_DONE;
}

static ExitCode capacity(const Invocation *invocation, Error *error) {
    for (size_t i = 0; i < arrlenu(invocation->cases); i++)
        if (invocation->cases[i].list) {
            error_format(error, "%s lists its draws, so their number cannot vary; try dcbench diagnose",
                         invocation->cases[i].name);
            return EXIT_BAD_INPUT;
        }
    StagedRun staged;
    ExitCode code = staged_run_start(&staged, invocation, error);
    if (code != EXIT_DONE)
        return code;
    if (invocation->settings.dry_run)
        return staged_run_dry_run(&staged, invocation->cases, error);
    Result result, probes;
    result_init(&result, &invocation->settings);
    result_init(&probes, &invocation->settings);
    code = find_capacities(&staged, &result, error);
    if (code == EXIT_DONE)
        code = measure_probes(&staged, &result, &probes, error);
    if (code == EXIT_DONE)
        code = conclude(&staged, &result, &probes, error);
    result_finish(&result);
    result_finish(&probes);
    return code;
}

const Command command_capacity = {
    .name = "capacity",
    .operands = "[--budget=MS] [OPTION...] [SCENE...]",
    .summary = "Find how many objects fit in a frame budget, and what each call costs.",
    .takes_scenes = true,
    .default_scene = "patterns",
    .run = capacity,
};
