#include "analysis/capacity_search.h"

#include "base/containers.h"

#include <math.h>

enum { FIRST_OBJECTS = 900 };

CapacitySearch capacity_search_start(const Case *spec, double budget_ms) {
    CapacitySearch search = {.held = case_copy(spec),
                             .goal = {budget_ms, spec->group_count, LIMIT_OBJECTS},
                             .objects = MIN(spec->options.draws, FIRST_OBJECTS),
                             .open = true,
                             .last = case_result_empty()};
    case_resolve(&search.held);
    return search;
}

static bool any_ran(const CapacitySearch *search) {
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

void capacity_search_advance(CapacitySearch *search, CaseResult *measured, bool rough) {
    bool ran = measured->status == STATUS_OK;
    MetricId id = case_result_overall_metric(measured);
    CapacityPoint point = {search->objects, ran ? measured->metrics[id].value : INFINITY, rough};
    search->ended = measured->status == STATUS_FAILED || (!ran && !any_ran(search));
    bool confirmed_before =
        search->points && !arrlast(search->points).rough && search->last.status == STATUS_OK;
    if (!confirmed_before || search->ended ||
        capacity_is_better(search->goal.budget_ms, point.frame_ms, search->last.metrics[id].value))
        swap_results(&search->last, measured);
    arrput(search->points, point);
    CapacityStep next = capacity_next(search->goal, search->points, arrlenu(search->points));
    search->objects = next.objects;
    search->open = !search->ended && !next.settled;
}

CaseResult capacity_search_finish(CapacitySearch *search) {
    case_finish(&search->held);
    arrfree(search->points);
    return search->last;
}
