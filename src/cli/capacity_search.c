#include "cli/capacity_search.h"

#include "analysis/capacity.h"
#include "base/containers.h"
#include "options/sweep.h"

#include <math.h>

enum { FIRST_OBJECTS = 900 };

typedef struct {
    Case held; // Resolved.
    CapacityGoal goal;
    CapacityPoint *points; // A growable array.
    uint32_t objects;      // To try next.
    bool open;             // It takes part in the next step.
    bool ended;            // It has no answer, and `last` says why.
    CaseResult last;
} Search;

static Search search_make(const Case *spec, double budget_ms) {
    Search search = {.held = case_copy(spec),
                     .goal = {budget_ms, spec->group_count, LIMIT_OBJECTS},
                     .objects = MIN(spec->options.draws, FIRST_OBJECTS),
                     .open = true,
                     .last = case_result_empty()};
    case_resolve(&search.held);
    return search;
}

static bool any_ran(const Search *search) {
    for (size_t i = 0; i < arrlenu(search->points); i++)
        if (isfinite(search->points[i].frame_ms))
            return true;
    return false;
}

static void swap_results(CaseResult *one, CaseResult *other) {
    CaseResult kept = *one;
    *one = *other;
    *other = kept;
}

// May take `measured`, and leave another in its place. A count that is skipped after a smaller one ran was
// too large for the device.
static void search_advance(Search *search, CaseResult *measured, Step step) {
    bool ran = measured->status == STATUS_OK;
    CapacityPoint point = {search->objects, ran ? measured->metrics[METRIC_FRAME].value : INFINITY,
                           step == STEP_ROUGH};
    search->ended = measured->status == STATUS_FAILED || (!ran && !any_ran(search));
    bool confirmed_before =
        search->points && !arrlast(search->points).rough && search->last.status == STATUS_OK;
    if (!confirmed_before || search->ended ||
        capacity_is_better(search->goal.budget_ms, point.frame_ms, search->last.metrics[METRIC_FRAME].value))
        swap_results(&search->last, measured);
    arrput(search->points, point);
    CapacityStep next = capacity_next(search->goal, search->points, arrlenu(search->points));
    search->objects = next.objects;
    search->open = !search->ended && !next.settled;
}

// All open cases share the step's processes.
static ExitCode take_step(Inquiry *inquiry, Search *searches, Step step, Error *error) {
    Case *cases = NULL;
    for (Search *search = searches; search < searches + arrlenu(searches); search++) {
        if (!search->open)
            continue;
        arrput(cases, case_copy(&search->held));
        if (!case_share_draws(&arrlast(cases), search->objects, error))
            fatal("%s", error->text);
    }
    if (!cases)
        return EXIT_DONE;
    Result result;
    result_init(&result, &inquiry->invocation->settings);
    ExitCode code = inquiry_measure(inquiry, cases, step, &result, error);
    CaseResult *measured = result.cases;
    for (Search *search = searches; code == EXIT_DONE && search < searches + arrlenu(searches); search++)
        if (search->open)
            search_advance(search, measured++, step);
    result_finish(&result);
    cases_free(cases);
    return code;
}

static ExitCode search_all(Inquiry *inquiry, Search *searches, Error *error) {
    ExitCode code = EXIT_DONE;
    for (int i = 0; i < CAPACITY_MOST_ROUGH_STEPS && code == EXIT_DONE && !inquiry->interrupted; i++)
        code = take_step(inquiry, searches, STEP_ROUGH, error);
    for (size_t i = 0; i < arrlenu(searches); i++)
        searches[i].open = !searches[i].ended;
    for (int i = 0; i < CAPACITY_MOST_CONFIRMATIONS && code == EXIT_DONE && !inquiry->interrupted; i++)
        code = take_step(inquiry, searches, STEP_ANSWER, error);
    return code;
}

ExitCode capacity_search(Inquiry *inquiry, Result *result, Error *error) {
    Search *searches = NULL;
    for (size_t i = 0; i < arrlenu(inquiry->invocation->cases); i++)
        arrput(searches, search_make(&inquiry->invocation->cases[i], inquiry->budget_ms));
    ExitCode code = search_all(inquiry, searches, error);
    for (Search *search = searches; search < searches + arrlenu(searches); search++) {
        if (inquiry->interrupted)
            case_result_end(&search->last, STATUS_SKIPPED, "the run was interrupted during the search");
        arrput(result->cases, search->last);
        case_finish(&search->held);
        arrfree(search->points);
    }
    arrfree(searches);
    return code;
}
